"""askplot describe [DATA ...] [--json] [--write-dictionary] [--out FILE]"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.cli import options, terminal

if TYPE_CHECKING:
    from rich.console import Console

_KINDS = {"us_state": "US state", "moment": "date"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_options(parser)
    parser.add_argument("--json", action="store_true", help="print the description as JSON")
    parser.add_argument(
        "--write-dictionary", action="store_true", help="write a starter dictionary beside the data; never overwrites"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="write the starter dictionary to this file instead")


def run(args: argparse.Namespace) -> int:
    from askplot.catalog import write_starter

    with terminal.waiting():
        session = options.session_from(args)
        described = session.describe()
        written = write_starter(session.catalog, args.out) if args.write_dictionary or args.out else None
    if args.json:
        print(json.dumps(described, allow_nan=False))
    else:
        _show(terminal.console(), described)
    if written:
        print(f"Wrote {terminal.plain(written)}", file=sys.stderr if args.json else sys.stdout)
    return 0


def _show(out: Console, described: dict[str, Any]) -> None:
    for table in described["tables"]:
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
    _show_list(out, "Metrics", [f"{metric['name']} = {metric['sql']}" for metric in table["metrics"]])
    _show_list(out, "Notes", [note["text"] for note in table["notes"]])


def _show_list(out: Console, heading: str, lines: list[str]) -> None:
    if lines:
        out.print(heading, style="bold")
        out.print("".join(f"  {terminal.plain(line)}\n" for line in lines))


def _meaning(column: dict[str, Any]) -> str:
    kind = column["place"] or column["time"]
    if column["role"] == "measure":
        unit = f" in {column['unit']}" if column["unit"] else ""
        return f"measure{unit}, {'summed' if column['additive'] else 'averaged'}"
    return str(_KINDS.get(kind, kind) or ("ordered category" if column["order"] else column["role"]))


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
