"""The second half of a statement: shares, windows, baselines, ranks, limits and order, each a step on the figures."""

from __future__ import annotations

import calendar as names
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

from askplot.core.errors import PlanError
from askplot.core.query import Baseline, Filter, Limit, Query
from askplot.core.sql import identifier, string
from askplot.query import calendar, scope
from askplot.query.columns import RANK, Columns
from askplot.query.resolved import Resolved
from askplot.query.sql.expressions import Expressions, literal, lookup
from askplot.query.sql.figures import Figures
from askplot.query.sql.statement import Select, Steps, indented, named, over

_SORT_KEY = "Sorted by"
_IN_A_YEAR = {"hour": 8760, "day": 365, "week": 52, "month": 12, "quarter": 4}
_CYCLE_NAMES = {"weekday": list(names.day_name), "month_of_year": list(names.month_name)[1:]}


class Compiler:
    def __init__(self, resolved: Resolved) -> None:
        self.resolved, self.query, self.columns = resolved, resolved.query, Columns(resolved)
        figures = [each for test in self.query.filters for each in (test.measure, test.than) if each]
        sorting = [self.query.order.measure] if self.query.order and self.query.order.measure else []
        tables = scope.tables_of(*self.query.measures, *self.query.groups, *self.query.filters, *figures, *sorting)
        self._write = Expressions(resolved, qualified=len({resolved.table, *tables}) > 1)
        self._steps = Steps(resolved.catalog.names)
        self._keys = [identifier(name) for name in self.columns.groups]
        self._values = [identifier(name) for name in self.columns.measures]
        self._extras = [identifier(name) for name in self.columns.parts]
        self._time = scope.timeline(resolved.catalog, self.query)

    @cached_property
    def sql(self) -> str:
        query = self.query
        later = [test for test in query.filters if self._waits(test)]
        select = self._figures([test for test in query.filters if test not in later])
        if query.share:
            apart = [self._keys[n] for n in query.share.within]
            select = self._step("totals", select, (f"{v} / NULLIF(SUM({v}) {over(apart)}, 0)" for v in self._values))
        if query.window:
            select = self._step("periods", select, map(self._window, self._values))
        if query.baseline:
            select = self._against(select, query.baseline)
        unknown = query.baseline or (query.groups and len(query.measures) == 1 and query.measures[0].parts)
        if later or unknown:
            select = self._step("figures", select)
            select.where = [*map(self._on_time, later), *[f"{self._values[0]} IS NOT NULL"] * bool(unknown)]
        if query.rank:
            select = self._ranked(select)
        if query.limit and query.limit.count:
            select = self._cut(select, query.limit)
        return self._steps.ending_with(self._sorted(select))

    def _step(self, name: str, select: Select, values: Iterable[str] | None = None) -> Select:
        """A SELECT of the same columns from this one, with new `values` for the measures."""
        pairs = zip(values or self._values, self.columns.measures, strict=True)
        return Select([*self._keys, *(named(*pair) for pair in pairs), *self._extras], self._steps.add(name, select))

    def _figures(self, filters: list[Filter]) -> Select:
        query, columns = self.query, self.columns
        groups = {name: group for name, group in columns.groups.items() if not group.measures}
        figures = Figures(self._write, self._steps, groups, filters)
        if len(groups) == len(query.groups):
            shown = {**columns.measures, **columns.parts}
            if query.window and query.window.kind == "running":  # a customer counts once, however often they return
                shown = {
                    n: replace(m, aggregate="new") if m.aggregate == "distinct" and self._time is not None else m
                    for n, m in shown.items()
                }
            if query.order and query.order.measure and query.order.measure not in shown.values():
                shown[_SORT_KEY] = (
                    replace(query.order.measure, aggregate="value") if query.is_raw else query.order.measure
                )
                self._extras.append(identifier(_SORT_KEY))
            return figures.select(shown)
        step = self._steps.add("wide", figures.select({f"member {n}": m for n, m in enumerate(query.measures, 1)}))
        rows = []
        for n, label in enumerate(columns.members, 1):
            keys = [
                named(string(label), name) if group.measures else identifier(name)
                for name, group in columns.groups.items()
            ]
            rows.append(str(Select([*keys, f'"member {n}" AS {self._values[0]}'], step)))
        return Select([*self._keys, *self._values], self._steps.add("members", "\nUNION ALL\n".join(rows)))

    def _waits(self, test: Filter) -> bool:
        """A change, a rolling mean or a count of newcomers needs the periods before the first that is shown."""
        query = self.query
        looks_back = (
            (query.baseline and query.baseline.against in ("previous", "year_earlier"))
            or (query.window and query.window.kind == "rolling")
            or any(leaf.aggregate == "new" for leaf in query.leaves())
        )
        if not looks_back or self._time is None or not scope.compares(test) or test.period in calendar.CYCLES:
            return False
        time = query.groups[self._time]
        if test.field != time.field or time.period in ("decade", "fiscal_year"):
            return False
        ends = [day for span in calendar.spans(test, query.fiscal_start) for day in span if day] if time.period else []
        return all(calendar.floor(day, time.period or "day") == day for day in ends)

    def _on_time(self, test: Filter) -> str:
        at = self._time or 0
        if self.query.groups[at].period == "year":
            return self._write.during(f"MAKE_DATE({self._keys[at]}, 1, 1)", test)
        dated = self.resolved.profile(test).dated
        return self._write.during(self._keys[at], test) if dated else self._write.test(self._keys[at], test)

    def _along(self) -> tuple[list[str], str]:
        """The series, and a number that rises by one with each period of the calendar."""
        at = self._time
        if at is None:
            at = next((n for n, g in enumerate(self.query.groups) if scope.is_time(self.resolved.catalog, g)), 0)
            return [key for key in self._keys if key != self._keys[at]], self._in_order(at)
        group, key = self.query.groups[at], self._keys[at]
        period, column = scope.period_of(self.resolved.catalog, group), self.resolved.profile(group)
        if column.type == "text":
            position = f"CAST(LEFT(REPLACE({key}, 'FY', ''), 4) AS INTEGER)"
        elif group.period in calendar.YEARS or not column.dated:
            position = f"CAST({key} / 10 AS INTEGER)" if period == "decade" else key
        else:
            position = f"DATE_DIFF({string(period)}, DATE '0001-01-01', {key})"
        return [each for each in self._keys if each != key], position

    def _window(self, value: str) -> str:
        window, (series, position) = self.query.window, self._along()
        if window is None or window.kind == "running":
            return f"SUM({value}) {over(series, position, 'ROWS UNBOUNDED PRECEDING')}"
        frame = f"RANGE BETWEEN {(window.size or 1) - 1} PRECEDING AND CURRENT ROW"
        return f"AVG({value}) {over(series, position, frame)}"

    def _against(self, select: Select, baseline: Baseline) -> Select:
        bases = [self._baseline(name, baseline) for name in self.columns.measures]
        forms = {"difference": "{0} - {1}", "growth": "({0} - {1}) / NULLIF(ABS({1}), 0)", "both": "{0}"}
        form = (forms | {"ratio": "{0} / NULLIF({1}, 0)", "index": "100 * {0} / NULLIF({1}, 0)"})[baseline.show]
        select = self._step("levels", select, (form.format(*pair) for pair in zip(self._values, bases, strict=True)))
        select.columns += [named(base, name) for base, name in zip(bases, self.columns.baselines, strict=False)]
        self._extras += map(identifier, self.columns.baselines)
        return select

    def _baseline(self, name: str, baseline: Baseline) -> str:
        value, query = identifier(name), self.query
        if baseline.against == "whole":
            whole = Query(
                table=query.table,
                measures=(self.columns.measures[name],),
                via=query.via,
                fiscal_start=query.fiscal_start,
            )
            kept = [t for t in query.filters if not t.on_groups and not self.resolved.groups_by(t.field)]
            whole = replace(whole, filters=tuple(kept))
            if query.is_raw:
                return f"AVG({value}) OVER ()"
            return self._of(replace(self.resolved, query=whole), lambda inner: inner._values[0])
        if baseline.against == "member":
            at = next((n for n in range(len(self._keys)) if n != self._time), 0)
            others = [key for key in self._keys if key != self._keys[at]]
            return f"MAX(CASE WHEN {self._keys[at]} = {literal(baseline.member)} THEN {value} END) {over(others)}"
        series, position = self._along()
        if baseline.against == "first":
            return f"FIRST_VALUE({value}) {over(series, position)}"
        group, back = query.groups[self._time or 0], 1
        period = scope.period_of(self.resolved.catalog, group)
        if baseline.against == "year_earlier" and period == "day":  # a leap year has a day more
            key = self._keys[self._time or 0]
            series, position = [*series, f"MONTH({key})", f"DAY({key})"], f"YEAR({key})"
        elif baseline.against == "year_earlier":
            back = _IN_A_YEAR.get(period, 1)
        elif group.period is None:
            back = scope.rhythm(self.resolved.catalog, group)
        return f"MAX({value}) {over(series, position, f'RANGE BETWEEN {back} PRECEDING AND {back} PRECEDING')}"

    @staticmethod
    def _of(resolved: Resolved, column: Callable[[Compiler], str]) -> str:
        """One column of another query, as a subquery."""
        inner = Compiler(resolved)
        return f"(SELECT {column(inner)} FROM (\n{indented(inner.sql)}\n) AS other)"

    def _ranked(self, select: Select) -> Select:
        rank = self.query.rank
        assert rank is not None
        select = self._step("unranked", select)
        order = self._values[0] + " DESC" * (not rank.ascending)
        select.columns.append(named(f"RANK() {over(self._keys[1:], order)}", RANK))
        self._extras.append(identifier(RANK))
        if rank.members:
            select = self._step("ranked", select)
            select.where = [f"{self._keys[0]} IN ({', '.join(map(literal, rank.members))})"]
        return select

    def _best_first(self, end: str) -> list[str]:
        keys = self._keys if not self._values else [self._values[0], *self._keys]
        return [keys[0] + " DESC" * (end != "bottom"), *keys[1:]]

    def _cut(self, select: Select, limit: Limit) -> Select:
        if limit.of is not None and len(self._keys) > 1:
            return self._among_the_top(select, limit, limit.of)
        if not limit.within and limit.end != "both":
            cut = replace(select, order=self._best_first(limit.end), limit=limit.count, offset=limit.skip)
            return cut if self.query.order is None else self._step("kept", cut)
        select, apart = self._step("unplaced", select), [self._keys[n] for n in limit.within]
        ends = ("top", "bottom") if limit.end == "both" else (limit.end,)
        select.columns += [
            f"ROW_NUMBER() {over(apart, ', '.join(self._best_first(end)))} AS from_{end}" for end in ends
        ]
        select = self._step("placed", select)
        places = (f"from_{end} BETWEEN {limit.skip + 1} AND {limit.skip + (limit.count or 1)}" for end in ends)
        select.where = [f"({' OR '.join(places)})"]
        return select

    def _among_the_top(self, select: Select, limit: Limit, of: int) -> Select:
        query = self.query
        if any(group.measures for group in query.groups):
            raise PlanError.about_schema("Those columns can be ranked at one time or for one thing. Say which.")
        measures = tuple(
            replace(m, aggregate=scope.usual(self.resolved.catalog, m)) if query.is_raw else m
            for m in query.measures[:1]
        )
        leaders = replace(query, measures=measures, groups=(query.groups[of],), limit=replace(limit, of=None))
        leaders = replace(leaders, share=None, window=None, baseline=None, order=None, rank=None)
        select = self._step("all_members", select)
        select.where = [
            f"{self._keys[of]} IN {self._of(replace(self.resolved, query=leaders), lambda inner: inner._keys[0])}"
        ]
        return select

    def _in_order(self, at: int) -> str:
        """What sorts a group in its natural order."""
        group, key = self.query.groups[at], self._keys[at]
        labels = self.columns.members if group.measures else [band.name for band in group.bands]
        if group.named and not labels:
            column = self.resolved.profile(group)
            labels = _CYCLE_NAMES.get(group.period or "") or list(
                column.order if column.time and not column.codes else ()
            )
        return lookup(key, ((label, n) for n, label in enumerate(labels, 1))) if labels else key

    def _sorted(self, select: Select) -> Select:
        query = self.query
        if (
            select.order
            or not self._keys
            or (query.is_raw and len(self._values) > 1 and not (query.order or query.limit))
        ):
            return select
        keys = [self._in_order(n) for n in range(len(self._keys))]
        terms = self._order(keys)
        hidden = identifier(_SORT_KEY) in self._extras
        if hidden or not {term.removesuffix(" DESC") for term in terms} <= {*self._keys, *self._values, *self._extras}:
            self._extras = [name for name in self._extras if name != identifier(_SORT_KEY)]
            select = self._step("unsorted", select)
        return replace(select, order=terms)

    def _order(self, keys: list[str]) -> list[str]:
        query, order, limit = self.query, self.query.order, self.query.limit
        if order is None and limit and self._values:
            within = [keys[n] for n in limit.within]
            return [*within, *self._best_first(limit.end)] if limit.of is None or len(keys) == 1 else keys
        if order is None:
            by_value = (
                self._values and len(keys) == 1 and not scope.has_own_order(self.resolved.catalog, query.groups[0])
            )
            return [f"{self._values[0]} DESC", *keys] if by_value else keys
        direction = " DESC" * order.descending
        if order.by == "label" or not (self._values or order.measure):
            return [keys[0] + direction, *keys[1:]]
        shown = {measure: name for name, measure in self.columns.measures.items()}
        value = identifier(shown.get(order.measure, _SORT_KEY)) if order.measure else self._values[0]
        if len(keys) > 1 and scope.is_number(self.resolved.catalog, order.measure or query.measures[0]):
            value = f"SUM({value}) {over(self._keys[:1])}"  # bars with series are sorted by their whole height
        return [value + direction, *keys]
