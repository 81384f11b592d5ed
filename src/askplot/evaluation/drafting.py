"""Draft cases for a user's own tables. Each truth comes from a query of its own, never from askplot's answer."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader

from askplot import export, llm
from askplot.catalog import Catalog
from askplot.core.errors import AskplotError, DataError
from askplot.core.profile import TableProfile
from askplot.core.usage import Usage
from askplot.engines import without_secrets
from askplot.evaluation.cases import Case, split_of
from askplot.evaluation.judge import json_within
from askplot.evaluation.patterns import Draft, answerable_drafts, taking_turns, unanswerable_drafts

MOST_ROWS = 200
MOST_TABLES, MOST_COLUMNS = 8, 40  # in a model's prompt
DRAFTS_PER_CALL = 10


def draft_cases(catalog: Catalog, data: Sequence[str], count: int, model: llm.Model | None = None) -> list[Case]:
    """Up to `count` cases. A draft whose query fails, or gives nothing that can be checked, is dropped."""
    names = sorted(catalog.primary_names, key=lambda name: -catalog.engine.tables[name].size_bytes)[:MOST_TABLES]
    tables = [catalog.table(name) for name in names]
    if model:
        checked = list(islice(_checked(_model_drafts(tables, count, model), catalog), count))
    else:
        refusals = list(islice(_checked(unanswerable_drafts(tables, catalog), catalog), count // 5))
        drafts = taking_turns(answerable_drafts(table, len(catalog.primary_names) > 1) for table in tables)
        checked = [*islice(_checked(drafts, catalog), count - len(refusals)), *refusals]
    if not checked:
        raise AskplotError(
            "No case could be drafted" + (": the model wrote none with a query that runs." if model else ".")
        )
    sources = tuple(map(without_secrets, data))
    return [
        Case(
            f"draft-{number:03}",
            draft.question,
            truth,
            draft.category,
            split_of(draft.question),
            sources,
            (),
            draft.chart,
        )
        for number, (draft, truth) in enumerate(checked, start=1)
    ]


def _checked(drafts: Iterable[Draft], catalog: Catalog) -> Iterator[tuple[Draft, Any]]:
    seen = set()
    for draft in drafts:
        if draft.question.casefold() not in seen:
            seen.add(draft.question.casefold())
            with suppress(AskplotError):
                truth = _truth(draft, catalog)
                Case.from_dict({"question": draft.question, "groundtruth": truth, "chart": list(draft.chart)})
                yield draft, truth


def _truth(draft: Draft, catalog: Catalog) -> Any:
    if draft.sql is None:
        return {"decline": True}
    frame = catalog.engine.query(draft.sql, max_rows=MOST_ROWS)
    rows = [list(record.values()) for record in export.table_json(frame)]
    if len(rows) == 1:
        return {"states": rows[0], "sql": draft.sql}
    if draft.top:
        if len(rows) > draft.top and rows[draft.top - 1][-1] == rows[draft.top][-1]:
            raise DataError("A tie at the cut leaves more than one right answer.")
        rows = rows[: draft.top]
    leeway = {} if "line" in draft.chart or "limit" in draft.sql.lower() else {"largest": True}
    fractions = all(isinstance(row[-1], float) and 0 <= row[-1] <= 1 for row in rows)
    leeway |= {"share": True} if fractions else {}
    return {"columns": list(map(str, frame.columns)), **leeway, "sql": draft.sql, "rows": rows}


def _model_drafts(tables: list[TableProfile], count: int, model: llm.Model) -> Iterator[Draft]:
    template = Environment(loader=PackageLoader("askplot.evaluation"), trim_blocks=True).get_template("draft.jinja2")
    described = "\n".join(_described(table, model.schema_only) for table in tables)
    asked: list[str] = []
    for _ in range(count // DRAFTS_PER_CALL + 2):  # a call or two more, for the drafts that are dropped
        request = template.render(count=min(count, DRAFTS_PER_CALL), tables=described, asked=asked[-50:])
        listed = (json_within(llm.complete(model, [{"role": "user", "content": request}], Usage())) or {}).get("cases")
        for item in listed if isinstance(listed, list) else ():
            match item:
                case {"question": str(question), "sql": str() | None as sql}:
                    asked.append(question)
                    chart = (str(item["chart"]),) if sql and item.get("chart") else ()
                    yield Draft(str(item.get("category") or "general"), question, sql, chart)


def _described(table: TableProfile, schema_only: bool) -> str:
    columns = {
        column.name: [column.type, *([] if schema_only else (str(value)[:40] for value, _ in column.common[:3]))]
        for column in islice(table.columns.values(), MOST_COLUMNS)
    }
    return f"{table.name}: {json.dumps(columns, ensure_ascii=False)}"
