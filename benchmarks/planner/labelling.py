"""Every reading that the planner proposes for a case, with whether the judge finds it right."""

import hashlib
import shelve
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarks.planner.cases import Case, verdict
from benchmarks.planner.sketching import sketched

from askplot import pipeline
from askplot.catalog import Catalog
from askplot.core.errors import PlanError
from askplot.core.plan import Plan
from askplot.planners.embedded import scoring
from askplot.planners.embedded.candidates import readings
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved
from askplot.query.columns import RANK, Columns

_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Reading:
    clues: tuple[Clue, ...]
    text: str
    numbers: int  # the same for readings that differ only in order or looks
    answers: bool  # it has a plan
    only_offered: bool
    outcome: str  # the judge's verdict


@dataclass(frozen=True)
class Labelled:
    case: Case
    readings: list[Reading]

    @property
    def has_no_answer(self) -> bool:
        return any("decline" in gold for gold in self.case.record["accept"])


def label(cases: Sequence[Case], bench: Path, cache: Path) -> Iterator[Labelled]:
    """The readings don't depend on the weights that are being fitted. `cache` keeps verdicts between runs."""
    with shelve.open(str(cache)) as known:
        for tables, alike in groupby(sorted(cases, key=lambda case: case.tables), lambda case: case.tables):
            catalog = pipeline.Source(list(tables)).catalog()
            for case in alike:
                yield Labelled(case, list(_readings(case, catalog, bench, known)))
            catalog.engine.close()


def _readings(case: Case, catalog: Catalog, bench: Path, known: Any) -> Iterator[Reading]:
    last = None
    for turn in case.turns[:-1]:
        found = readings(turn, catalog, last, weights=scoring.FIRST_GUESS)
        last = found[0].plan if found and found[0].plan and not found[0].is_only_offered else last
    numbers: dict[Any, int] = {}
    for each in readings(case.turns[-1], catalog, last, weights=scoring.FIRST_GUESS):
        outcome = verdict(bench, {"status": "declined"}, case)
        if (plan := each.plan) and each.resolved:
            chart = plan.chart
            drawn = (case.name, plan.sql, chart.kind, chart.channels, chart.keep_order, chart.show_all, chart.stack)
            if (key := hashlib.sha256(repr(drawn).encode()).hexdigest()) not in known:
                known[key] = _judged(plan, each.resolved, case, bench)
            outcome = known[key]
        text = f"{plan.chart.kind}: {plan.reading}" if plan else each.problem
        yield Reading(
            each.clues, text, numbers.setdefault(each.numbers, len(numbers)), bool(plan), each.is_only_offered, outcome
        )


def _judged(plan: Plan, resolved: Resolved, case: Case, bench: Path) -> str:
    columns = Columns(resolved)
    names = [*columns.groups, *columns.measures, *columns.parts, *columns.baselines, RANK]
    try:
        rows = resolved.catalog.engine.rows(f"SELECT * FROM ({plan.sql}) LIMIT {_MOST_ROWS}")
    except PlanError:
        return "error"
    return verdict(bench, sketched(plan.chart, names, rows), case) if _may_be_right(len(rows), case) else "wrong"


def _may_be_right(rows: int, case: Case) -> bool:
    """The judge is slow on thousands of rows, which can't match a few."""
    sizes = [
        len(gold["rows"]) if "rows" in gold else gold.get("histogram", {}).get("count", 100)
        for gold in case.record["accept"]
    ]
    return rows <= 300 + 3 * max(sizes)
