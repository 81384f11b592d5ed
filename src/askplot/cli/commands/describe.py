"""askplot describe [DATA ...] [--json] [--write-dictionary] [--out FILE] [--draft --model NAME]"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.cli import options, terminal
from askplot.core.errors import AskplotError

if TYPE_CHECKING:
    from rich.console import Console

    from askplot.catalog import Catalog

_OF_THE_DATA = ("data", "dictionary", "date_order")
_KINDS = {"us_state": "US state", "moment": "date"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_options(parser)
    parser.add_argument("--json", action="store_true", help="print the description as JSON")
    parser.add_argument(
        "--write-dictionary", action="store_true", help="write a starter dictionary beside the data; never overwrites"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="write the starter dictionary to this file instead")
    parser.add_argument("--draft", action="store_true", help="write the starter dictionary, as a model drafts it")
    options.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from askplot.catalog import write_starter

    with terminal.waiting():
        session = options.session_from(argparse.Namespace(**{name: getattr(args, name) for name in _OF_THE_DATA}))
        described = session.describe()
        if args.draft:
            written, remarks = _drafted(session.catalog, args)
        elif args.model:
            raise AskplotError("--model is for drafting a dictionary. Add --draft.")
        else:
            written, remarks = (
                write_starter(session.catalog, args.out) if args.write_dictionary or args.out else None,
                [],
            )
    if args.json:
        print(json.dumps(described, allow_nan=False))
    else:
        _show(terminal.console(), described)
    if written:
        lines = map(terminal.plain, [*remarks, f"Wrote {written}"])
        print(*lines, sep="\n", file=sys.stderr if args.json else sys.stdout)
    return 0


def _drafted(catalog: Catalog, args: argparse.Namespace) -> tuple[Path | None, list[str]]:
    from askplot.catalog.starter import free_path, write_starter
    from askplot.planners.kernel.drafting import draft_dictionary

    if (model := options.model_from(args)) is None:
        raise AskplotError("--draft needs a model. Name one with --model or ASKPLOT_MODEL.")
    path = free_path(catalog, args.out)  # before paying for a draft that could not be kept
    draft, calls = draft_dictionary(catalog, model)
    sent = [json.dumps(body, ensure_ascii=False) for usage in calls for body in usage.sent]
    done = f"{model.name} drafted the lines marked `drafted`. Review them."
    return write_starter(catalog, path, draft.tables, model.name), [
        *sent,
        *(f"Left out for {why}" for why in draft.refused),
        done,
    ]


def _show(out: Console, described: dict[str, Any]) -> None:
    parts = {part for table in described["tables"] if table["primary"] for part in table["parts"]}
    for table in described["tables"]:
        if table["name"] not in parts:
            _show_table(out, table)
    joins = [f"{each['table']}.{each['column']} → {each['parent']}.{each['key']}" for each in described["relations"]]
    _show_list(out, "Joins", joins)
    _show_list(out, "You could ask", described["questions"])


def _show_table(out: Console, table: dict[str, Any]) -> None:
    from rich.table import Table

    size = f"{table['rows']:,} row{'s' * (table['rows'] != 1)}, {len(table['columns']):,} columns"
    out.print(f"{terminal.plain(table['name'])}: {size}", style="bold")
    if about := table["description"] or table["title"]:
        out.print(terminal.plain(about))
    out.print(terminal.plain(_row(table["row"])))
    if table["parts"]:
        out.print(terminal.plain(f"Its parts can be asked by name too: {_some(table['parts'], len(table['parts']))}."))
    if table["sampled"]:
        out.print("Means, frequent values and the number of different values are estimated from a sample.")
    grid = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    for heading in ("Column", "Read as", "Missing", "Values"):
        grid.add_column(heading, justify="right" if heading == "Missing" else "left", overflow="fold")
    for column in table["columns"]:
        share = column["nulls"] / max(table["rows"], 1)
        missing = "" if not share else "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
        grid.add_row(*(terminal.plain(cell) for cell in (column["name"], _meaning(column), missing, _values(column))))
    out.print(grid, soft_wrap=False)
    out.print()
    _show_list(out, "Families of columns", [_family(family) for family in table["families"]])
    _show_list(out, "Metrics", [f"{metric['name']} = {metric['sql']}" for metric in table["metrics"]])
    _show_list(out, "Notes", [note["text"] for note in table["notes"]])


def _show_list(out: Console, heading: str, lines: list[str]) -> None:
    if lines:
        out.print(heading, style="bold")
        out.print("".join(f"  {terminal.plain(line)}\n" for line in lines))


def _row(row: dict[str, Any]) -> str:
    key = " and ".join(row["key"])
    what = {
        "event": "an event" + (f", dated by {row['time']}" if row["time"] else " or a record"),
        "line": f"a line of one {row['parent']}",
        "tally": "a tally",
        "snapshot": "a snapshot",
        "entity": "one thing",
    }[row["kind"]]
    facts = [f"Each row {'is' if row['sure'] else 'seems to be'} {what}."]
    facts += [f"There is one for each {key}."] * bool(key)
    facts += [f"{row['tally']} says how many it stands for."] * bool(row["tally"])
    return " ".join(facts)


def _family(family: dict[str, Any]) -> str:
    each = {"members": "member", "periods": "period", "ticks": "ticked answer"}[family["kind"]]
    apart = "; write-ins are kept apart" * bool(family["write_ins"])
    return f"{family['name']}: a column for each {each} ({_some(family['labels'], len(family['labels']))}){apart}"


def _meaning(column: dict[str, Any]) -> str:
    kind = column["place"] or column["time"]
    if column["role"] == "measure":
        unit = f" in {column['unit']}" if column["unit"] else ""
        return f"measure{unit}, {_combining(column['quantity'])}"
    if column["items"]:
        return "list of items"
    return str(_KINDS.get(kind, kind) or ("ordered category" if column["order"] else column["role"]))


def _combining(quantity: dict[str, Any]) -> str:
    if quantity["parts"]:
        return " / ".join(quantity["parts"])
    how = {"amount": "summed", "stock": "summed at one time", "running": "a running total"}.get(quantity["kind"])
    once = f", once for each {quantity['repeats_in']}" if quantity["repeats_in"] else ""
    return f"averaged by {quantity['weight']}" if quantity["weight"] else (how or "averaged") + once


def _values(column: dict[str, Any]) -> str:
    if not column["count"] or column["type"] == "other":
        return ""
    if column["codes"]:
        return _some([f"{code} = {meaning}" for code, meaning in column["codes"].items()], len(column["codes"]))
    if column["type"] not in ("text", "boolean"):
        ends = (_short(column[end]) for end in ("minimum", "maximum"))
        return " to ".join(ends) + (f", mean {_short(column['mean'])}" if column["role"] == "measure" else "")
    labels = column["order"] or [each["value"] for each in column["common"]]
    totals = column["aggregates"]
    return _some(labels, column["distinct"]) + (f"; totals: {_some(totals, len(totals))}" if totals else "")


def _some(labels: list[Any], count: int) -> str:
    first = [_short(label) for label in labels[:3]]
    return ", ".join(first) + (f" and {count - len(first):,} more" if count > len(first) else "")


def _short(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.5g}"
    text = " ".join(str(value).removesuffix("T00:00:00").split())
    return text if len(text) <= 24 else text[:23] + "…"
