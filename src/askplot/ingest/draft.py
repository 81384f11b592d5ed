"""A table whose rows and columns are known, but whose text has no types yet."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from askplot.core.sql import identifier
from askplot.ingest.findings import Findings
from askplot.ingest.grid.body import Body
from askplot.ingest.grid.layout import Layout
from askplot.ingest.grid.naming import ROW
from askplot.ingest.landmarks import Landmarks
from askplot.ingest.quoting import enclosed, literal, packed


@dataclass(frozen=True)
class Step:
    """One SELECT from the step before."""

    name: str
    select: str
    clauses: str = ""


@dataclass
class Draft:
    cells: dict[str, Counter[str] | None]  # each column's cells; None where the source has typed it
    findings: Findings = field(default_factory=Findings)
    steps: list[Step] = field(default_factory=list)
    title: str = ""
    sampled_rows: int | None = None  # None where `cells` holds every cell
    span: range = range(0)  # of a table in a grid, the rows that its steps need
    width: int = 0  # and the columns
    landmarks: Landmarks | None = None  # and what must not move for them to be right
    sampled_whole: bool = False  # the sample of a typed source held every row
    semicolons: bool = False
    stored_numbers: set[str] = field(default_factory=set)
    fractions: set[str] = field(default_factory=set)  # numbers that a workbook shows as percentages
    typed: dict[str, tuple[str, Counter[str]]] = field(
        default_factory=dict
    )  # where `cells` has None: a type and a sample
    hidden: list[str] = field(default_factory=list)  # columns that the steps need, but the table doesn't
    required: list[str] = field(default_factory=list)  # a row that is blank in all of these is left out

    def header(self) -> list[str]:
        return list(self.cells)


def tally(cells: list[str]) -> Counter[str]:
    counts = Counter(cells)
    del counts[""]
    return counts


def draft_of_grid(layout: Layout) -> Draft:
    """Repeats in SQL what was done to the layout's body. The source has the columns `_row`, `c1`, `c2` and so on."""
    body = layout.body
    picked = packed([ROW, *(f"{_source(body, name)} AS {identifier(name)}" for name in body.positions)])
    needed = sorted(body.rows + body.dropped)
    steps = [Step("records", picked, f"WHERE {_among(needed)}")]
    changed = [
        f"{_label(body, name)} AS {identifier(name)}"
        for name in body.positions
        if name in [*body.filled, *body.relabelled]
    ]
    select = [enclosed("* REPLACE (", ",\n".join(changed), ")") if changed else "*"]
    select += [f"{_by_row(body, name)} AS {identifier(name)}" for name in body.added]
    if changed or body.added or body.dropped:
        totals = enclosed(f"{ROW} NOT IN (", packed(str(row + 1) for row in sorted(body.dropped)), ")")
        clauses = [f"{'QUALIFY' if body.filled else 'WHERE'} {totals}"] * bool(body.dropped)
        steps.append(Step("labelled", ",\n".join(select), "\n".join(clauses + [f"ORDER BY {ROW}"] * bool(body.filled))))
    cells: dict[str, Counter[str] | None] = {name: tally(column) for name, column in body.columns.items()}
    span = range(needed[0], needed[-1] + 1) if needed else range(0)
    width = 1 + max(
        [*body.positions.values(), *(place for places in body.joined.values() for place in places)], default=0
    )
    marks = Landmarks.of(layout)
    return Draft(cells, layout.findings, steps, layout.title, span=span, width=width, landmarks=marks, hidden=[ROW])


def _source(body: Body, name: str) -> str:
    columns = [f"c{position + 1}" for position in body.joined.get(name, [body.positions[name]])]
    return f"coalesce({', '.join(columns)})" if len(columns) > 1 else columns[0]


def _among(rows: list[int]) -> str:
    if not rows:
        return "false"
    gaps = sorted(set(range(rows[0], rows[-1])) - set(rows))
    span = f"{ROW} BETWEEN {rows[0] + 1} AND {rows[-1] + 1}"
    return enclosed(f"{span} AND {ROW} NOT IN (", packed(str(row + 1) for row in gaps), ")") if gaps else span


def _label(body: Body, name: str) -> str:
    sql = identifier(name)
    if changes := body.relabelled.get(name):
        cases = "\n".join(f"WHEN {literal(old)} THEN {literal(new)}" for old, new in changes.items())
        sql = enclosed(f"CASE {sql} ", f"{cases}\nELSE {sql}", " END")
    return f"last_value({sql} IGNORE NULLS) OVER (ORDER BY {ROW})" if name in body.filled else sql


def _by_row(body: Body, name: str) -> str:
    runs = groupby(zip(body.columns[name], body.rows, strict=True), key=lambda pair: pair[0])
    cases = [f"WHEN {ROW} <= {list(run)[-1][1] + 1} THEN {literal(cell) if cell else 'NULL'}" for cell, run in runs]
    return enclosed("CASE ", "\n".join(cases), " END") if cases else "CAST(NULL AS VARCHAR)"
