"""The one short request to a small model. What never changes comes first, so that the server reads it only once."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from askplot import llm
from askplot.core.errors import PlanError
from askplot.core.plan import Turn
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.core.usage import Usage
from askplot.engines import parse_select
from askplot.llm import Model
from askplot.planners.kernel import Task, context
from askplot.planners.kernel.privacy import Mask
from askplot.planners.kernel.prompt import RULES_HEADING, Prompt, packaged
from askplot.planners.local.names import ONLY_TABLE, Names
from askplot.plugins.dataframe import wording

REPLY = {
    "type": "object",
    "properties": {"sql": {"type": "string"}},
    "required": ["sql"],
    "additionalProperties": False,
}
REPLY_TOKENS = 160
MOST_TABLES = 3
TABLES_ROOM = 1_000  # characters, as are the next
VALUES_ROOM = 200
LONGEST_EXAMPLE = 300


def tables_for(task: Task) -> list[TableProfile]:
    return context.likely_tables(task)[:MOST_TABLES]


def written_sql(task: Task, model: Model, usage: Usage) -> str:
    """In short names, and empty where the model declines. Raises PlanError for a reply that isn't in the schema."""
    messages = [*opening(task, model), _asked(task, model)]
    reply = llm.complete(capped(model, REPLY_TOKENS), messages, usage, schema=REPLY)
    try:
        sql = json.loads(reply, strict=False)["sql"].strip()
        sql.encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise PlanError.about_schema("The reply was cut off, or was not the JSON that was asked for.") from None
    usage.plugin_calls.append({"name": "answer-submit_plan", "arguments": {"sql": sql}})
    return str(sql)


def capped(model: Model, tokens: int) -> Model:
    return replace(model, max_reply=model.max_reply or tokens, temperature=model.temperature or 0)


def opening(task: Task, model: Model) -> list[dict[str, str]]:
    """The same for picking and for writing, because a local server keeps only the last prompt that it read."""
    prompt = Prompt.of(model, short=True)
    # The packaged examples are about no table of the user's, so they need no mask.
    packaged_examples = Prompt.default(short=True).examples
    listed: list[str] = []
    exchanges: list[dict[str, str]] = []
    for turn in prompt.examples:
        mask = Mask(task) if model.schema_only and turn not in packaged_examples else None
        if not turn.text:
            listed += _examples([turn], Names(()), mask)
        elif reply := _reply(turn, Names(()), mask):  # one that has its own tables looks just as the question will
            data, question = (mask.text(text) if mask else text for text in (turn.text, turn.question))
            asked = f"{context.data(data)}\nQuestion: {question}"
            exchanges += [{"role": "user", "content": asked}, {"role": "assistant", "content": reply}]
    picking = [packaged("pick")] * (model.plans_by == "paired")
    general = prompt.instructions.partition(RULES_HEADING)[0].strip()
    return [{"role": "system", "content": "\n".join([*picking, general, *listed])}, *exchanges]


def _asked(task: Task, model: Model) -> dict[str, str]:
    tables, mask = tables_for(task), Mask(task) if model.schema_only else None
    names = Names(tables)
    room = TABLES_ROOM // len(tables) if tables else 0
    known = [
        *(_table(task, table, names, room, values=not mask) for table in tables),
        *_joins(task, tables, names),
        *wording.within(_values(task, names, values=not mask), VALUES_ROOM),
        *_examples(task.examples[:1], names, mask),
    ]
    earlier = [f"Earlier question: {question}" for question in task.earlier]
    reasons = [f"Note: {rejection.reason}" for rejection in task.rejected[-1:] if rejection.reason]
    # Rules follow the examples, so that a server need not read those again for each set that tuning tries.
    rules = "".join(Prompt.of(model, short=True).instructions.partition(RULES_HEADING)[1:]).strip().splitlines()
    asked = [*rules, context.data("\n".join(known)), *earlier, *reasons, f"Question: {task.question}"]
    return {"role": "user", "content": "\n".join(asked)}


def _table(task: Task, table: TableProfile, names: Names, room: int, *, values: bool) -> str:
    """As much about each column as fits. Of too many, those that the question names come first."""
    for samples in (3, 2, 1, 0):
        lines = {name: column_line(column, names, samples * values) for name, column in table.columns.items()}
        if sum(len(line) + 2 for line in lines.values()) <= room:
            break
    named = [column for name, column in task.hints.columns if name == table.name and column in lines]
    ranked = list(dict.fromkeys([*named, *lines]))
    kept = set(ranked[: len(wording.within((lines[name] for name in ranked), room))])
    about = f" ({wording.name(table.name)})" * (names.short(table.name) == ONLY_TABLE)
    return f"Table {names.short(table.name)}{about}: {', '.join(line for name, line in lines.items() if name in kept)}"


def column_line(column: ColumnProfile, names: Names, samples: int) -> str:
    """The type is in brackets, or a small model takes "year number" for a column year_number."""
    name = names.short(column.name)
    if column.type != "text":
        return f"{name} ({'number' if column.numeric else column.type})"
    shown = [_literal(value, 20) for value, _ in column.common[: samples if column.role != "text" else 0]]
    return f"{name} ({', '.join(shown)})" if shown else f"{name} (text)"


def _joins(task: Task, tables: Sequence[TableProfile], names: Names) -> Iterator[str]:
    shown = [table.name for table in tables]
    links = (link for name in shown[: len(shown) * (len(shown) > 1)] for link in task.catalog.relations(name))
    for link in dict.fromkeys(links):
        if link.table in shown and link.parent in shown:
            yield "Join {}.{} = {}.{}".format(*map(names.short, (link.table, link.column, link.parent, link.key)))


def _values(task: Task, names: Names, *, values: bool) -> list[str]:
    """In schema-only mode, the user's own words stand for the cell."""
    hints = (hint for hint in task.hints.values if values or hint.words.casefold() in task.typed.casefold())
    lines = (f"{names.short(h.column)} has {_literal(h.value if values else h.words, 80)}" for h in hints)
    return [*context.taught(task, values=values), *dict.fromkeys(lines)]


def _literal(value: object, longest: int) -> str:
    if not isinstance(value, str):
        return wording.cell(value)
    return "'" + wording.shortened(" ".join(value.split()), longest).replace("'", "''") + "'"


def _examples(turns: Sequence[Turn], names: Names, mask: Mask | None) -> Iterator[str]:
    for turn in turns:
        if reply := _reply(turn, names, mask):
            yield f"Question: {mask.text(turn.question) if mask else turn.question}\n{reply}"


def _reply(turn: Turn, names: Names, mask: Mask | None) -> str | None:
    """What the model should have written. A plan with no SQL shows a refusal."""
    if turn.plan:
        plan = replace(turn.plan, query=None)
        with suppress(PlanError):
            sql = plan.sql and names.in_short(parse_select((mask.plan(plan) if mask else plan).sql))
            if len(sql) <= LONGEST_EXAMPLE:
                return json.dumps({"sql": sql}, ensure_ascii=False)
    return None
