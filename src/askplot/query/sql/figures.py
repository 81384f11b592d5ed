"""The first half of a statement: each group's figures, read from rows at whatever grain each needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from askplot.core.errors import PlanError
from askplot.core.plain import rewritten
from askplot.core.query import Field, Filter, Group, Measure
from askplot.core.sql import identifier
from askplot.query import scope
from askplot.query.sql.expressions import Expressions, call
from askplot.query.sql.statement import Select, Steps, named, over


@dataclass(frozen=True)
class _Block:
    """A grouped SELECT that lacks its figures, and how it would write each leaf."""

    select: Select
    leaves: dict[Measure, str]


@dataclass(frozen=True)
class Figures:
    write: Expressions
    steps: Steps
    groups: dict[str, Group]  # by the name of their column in the result
    filters: Sequence[Filter]

    def select(self, figures: dict[str, Measure]) -> Select:
        tests = [test for test in self.filters if test.on_groups]
        measures = (*figures.values(), *(test.measure for test in tests if test.measure))
        alike: dict[Any, list[Measure]] = {}
        for leaf in dict.fromkeys(leaf for measure in measures for leaf in measure.leaves()):
            own_rows = leaf if leaf.aggregate in ("mode", "new") else None
            alike.setdefault(None if leaf.aggregate == "value" else (leaf.table, leaf.per, own_rows), []).append(leaf)
        blocks = [self._block(leaves) for leaves in alike.values()] or [self._block([])]
        block = blocks[0] if len(blocks) == 1 else self._joined(blocks)
        columns = [named(self.write.measure(each, block.leaves.__getitem__), name) for name, each in figures.items()]
        having = [
            self.write.test(self.write.measure(t.measure, block.leaves.__getitem__), t) for t in tests if t.measure
        ]
        select = replace(block.select, columns=[*block.select.columns, *columns])
        return replace(select, having=having) if len(blocks) == 1 else replace(select, where=having)

    def _block(self, leaves: list[Measure]) -> _Block:
        first = leaves[0] if leaves else Measure(table=self.write.resolved.table)
        select = self._rows(first, leaves)
        if first.aggregate in ("mode", "new"):
            return self._by_value(first, select)
        if first.per is None:
            group = [] if first.aggregate == "value" else select.group
            return _Block(replace(select, group=group), {leaf: self.write.leaf(leaf) for leaf in leaves})
        per = self.write.position(first.per)
        inner = [named(self.write.inner(leaf), f"figure {n}") for n, leaf in enumerate(leaves, 1)]
        columns, where = [*select.columns, named(per, "each"), *inner], select.where
        if self.write.resolved.profile(first.per).nulls:
            where = [*where, f"{self.write.field(first.per)} IS NOT NULL"]
        step = self.steps.add("one_each", replace(select, columns=columns, where=where, group=[*select.group, per]))
        outer = {leaf: call(leaf.aggregate, f'"figure {n}"', leaf, '"each"') for n, leaf in enumerate(leaves, 1)}
        return _Block(self._over(step), outer)

    def _by_value(self, leaf: Measure, select: Select) -> _Block:
        """The most common value, or the values seen for the first time, start from a row for each value."""
        value, keys = self.write.field(leaf), [identifier(name) for name in self.groups]
        where = [*select.where, *map(self.write.condition, leaf.where), f"{value} IS NOT NULL"]
        columns = [*select.columns, named(value, "member"), "COUNT(*) AS times"]
        counts = self.steps.add("counts", replace(select, columns=columns, where=where, group=[*select.group, value]))
        if leaf.aggregate == "mode":
            apart, order = keys, 'times DESC, "member"'
        else:
            order = next(
                key
                for key, group in zip(keys, self.groups.values(), strict=True)
                if scope.is_timeline(self.write.resolved.catalog, group)
            )
            apart = ['"member"', *(key for key in keys if key != order)]
        place = f"ROW_NUMBER() {over(apart, order)} AS place"
        step = self.steps.add("placed", Select([*keys, '"member"', place], counts))
        figure = 'MIN("member")' if leaf.aggregate == "mode" else "COUNT(*)"
        return _Block(self._over(step), {leaf: f"{figure} FILTER (WHERE place = 1)"})

    def _over(self, step: str) -> Select:
        keys = [identifier(name) for name in self.groups]
        return Select(keys, step, group=keys)

    def _rows(self, first: Measure, leaves: list[Measure]) -> Select:
        write, table = self.write, first.table or ""
        groups = list(self.groups.values())
        tests = [test for test in (*self.filters, *write.resolved.guards) if not test.on_groups]
        if self._is_base_of_a_rate(first):
            groups, tests = self._in_parent(table, groups, tests)
        numbered = any(leaf.aggregate in ("first", "last") and not leaf.per for leaf in leaves)
        if numbered and write.resolved.catalog.engine.remote:
            raise PlanError.about_schema("A database's rows have no order. Give `first` or `last` a date in `per`.")
        keys = [write.key(group) for group in groups]
        source = write.source(table, scope.tables_of(*leaves, *groups, *tests), numbered)
        columns = [named(key, name) for key, name in zip(keys, self.groups, strict=True)]
        return Select(columns, source, [write.condition(test) for test in tests], keys)

    def _is_base_of_a_rate(self, leaf: Measure) -> bool:
        rates = (measure for measure in self.write.resolved.query.measures if measure.aggregate == "ratio")
        return any(rate.parts[1] == leaf and rate.parts[0].table != leaf.table for rate in rates)

    def _in_parent(self, table: str, groups: list[Group], tests: list[Filter]) -> tuple[list[Group], list[Filter]]:
        """A state's population is the same whichever of its events are counted, and counts where it has none."""
        keys = [each for each in self.write.resolved.catalog.relations(table) if each.parent == table]
        same = {(key.table, key.column): key.key for key in keys}

        def moved(part: Any, _: str) -> Any:
            key = same.get((part.table or "", part.column or "")) if isinstance(part, Field) else None
            return replace(part, table=table, column=key) if key else part

        own_groups, own_tests = rewritten(tuple(groups), moved), rewritten(tuple(tests), moved)
        if scope.tables_of(*own_groups) not in ([], [table]):
            return groups, tests
        return list(own_groups), [test for test in own_tests if scope.tables_of(test) == [table]]

    def _joined(self, blocks: list[_Block]) -> _Block:
        keys, leaves, steps = [identifier(name) for name in self.groups], {}, []
        for number, block in enumerate(blocks, 1):
            names = {leaf: f"figure {number}.{n}" for n, leaf in enumerate(block.leaves, 1)}
            columns = [*block.select.columns, *(named(sql, names[leaf]) for leaf, sql in block.leaves.items())]
            steps.append(self.steps.add(f"part_{number}", replace(block.select, columns=columns)))
            for leaf, name in names.items():
                leaves[leaf] = (
                    f"COALESCE({identifier(name)}, 0)" if leaf.aggregate in ("count", "distinct") else identifier(name)
                )
        joins = (f"FULL JOIN {step} USING ({', '.join(keys)})" if keys else f"CROSS JOIN {step}" for step in steps[1:])
        return _Block(Select(keys, "\n".join((steps[0], *joins))), leaves)
