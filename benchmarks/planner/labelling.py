"""Every reading that the planner proposes for a case, with whether the judge finds it right."""

import hashlib
import shelve
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from benchmarks.planner.cases import Case, verdict
from benchmarks.planner.sketching import sketched

from askplot import pipeline
from askplot.catalog import Catalog
from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.plan import Plan
from askplot.core.query import Query
from askplot.planners.embedded import scoring
from askplot.planners.embedded.candidates import FAINTEST, readings
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved
from askplot.query.columns import RANK, Columns

_UNFINISHED = 0.3
_MOST_ROWS, _MANY_POINTS = 100_000, 250


@dataclass(frozen=True)
class Reading:
    clues: tuple[Clue, ...]
    text: str
    numbers: int  # the same for readings that differ only in order or looks
    answers: bool  # it has a plan
    only_offered: bool
    outcome: str  # the judge's verdict

    @cached_property
    def features(self) -> dict[str, float]:
        return scoring.features(self.clues)


@dataclass(frozen=True)
class Labelled:
    case: Case
    readings: list[Reading]

    @property
    def right(self) -> list[Reading]:
        return [each for each in self.readings if each.outcome == "right"]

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
    last, unfinished = None, ""
    for turn in case.turns[:-1]:
        found = readings(unfinished + turn, catalog, last, weights=scoring.FIRST_GUESS)
        if found and found[0].plan and (last or found[0].is_whole or found[0].probability > _UNFINISHED):
            last, unfinished = found[0].plan, ""
        elif last is None:
            unfinished += f"{turn}, "
    numbers: dict[Any, int] = {}
    for each in readings(unfinished + case.turns[-1], catalog, last, weights=scoring.FIRST_GUESS, faintest=FAINTEST):
        outcome = verdict(bench, {"status": "declined"}, case)
        if (plan := each.plan) and each.resolved:
            chart = plan.chart
            drawn = (
                case.name.partition("#")[0],
                plan.sql,
                chart.kind,
                chart.channels,
                chart.keep_order,
                chart.show_all,
                chart.stack,
            )
            if (key := hashlib.sha256(repr(drawn).encode()).hexdigest()) not in known:
                known[key] = _judged(plan, each.resolved, case, bench)
            outcome = "wrong" if known[key] == "right" and _is_lucky(each.resolved.query, chart, case) else known[key]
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
    if len(rows) > _MANY_POINTS and plan.chart.kind == "scatter":
        return (
            "right" if any(_same_points(rows, names, plan.chart, gold) for gold in case.record["accept"]) else "wrong"
        )
    return verdict(bench, sketched(plan.chart, names, rows), case) if _may_be_right(len(rows), case) else "wrong"


def _is_lucky(query: Query, chart: Chart, case: Case) -> bool:
    """The judge adds up stacked bars and finds a number in a list, so it passes breakdowns that nobody asked for."""
    golds = case.record["accept"]
    if (
        chart.kind == "bar"
        and len(query.groups) > 1
        and not any(len(gold.get("rows", [[]])[0]) > 2 or "says" in gold for gold in golds)
    ):
        return True
    one_number = all(len(gold.get("says", ())) == 1 and not isinstance(gold["says"][0], str) for gold in golds)
    return (
        one_number
        and not query.limit
        and (len(query.measures) > 2 or any(not group.period for group in query.groups[1:]))
    )


def _may_be_right(rows: int, case: Case) -> bool:
    """The judge is slow on thousands of rows, which can't match a few."""
    sizes = [
        len(gold["rows"]) if "rows" in gold else gold.get("histogram", {}).get("count", 100)
        for gold in case.record["accept"]
    ]
    return rows <= 300 + 3 * max(sizes)


def _same_points(rows: list[tuple[Any, ...]], names: list[str], chart: Chart, gold: dict[str, Any]) -> bool:
    """The same by their totals, with a colour or a panel where the known points have one."""
    if not gold.get("points") or len(gold["rows"][0]) - 2 > len({chart.color, chart.facet} - {None}):
        return False
    places = [names.index(name) for name in (chart.x or "", *chart.y)]
    drawn = (
        pd.DataFrame([[row[at] for at in places] for row in rows]).dropna().apply(pd.to_numeric, errors="coerce").sum()
    )
    known = pd.DataFrame(gold["rows"]).dropna().select_dtypes("number").sum()
    series = [{str(row[names.index(name)]) for row in rows} for name in (chart.color, chart.facet) if name]
    labels = [set(column) for column in zip(*gold["rows"], strict=True) if isinstance(column[0], str)]
    return all(np.isclose(total, known).any() for total in drawn) and all(
        any(own <= each for each in series) for own in labels
    )
