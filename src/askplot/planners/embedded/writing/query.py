"""A complete reading as one SELECT."""

import calendar
from dataclasses import dataclass, field, replace
from datetime import timedelta

from askplot.core.sql import identifier, string
from askplot.planners.embedded.reading import Condition, Field, Measure, Reading
from askplot.planners.embedded.writing import wording
from askplot.planners.embedded.writing.expressions import Expressions, aggregate, inner_measure, lookup

_LONGEST_ALIAS = 60
MEASURE_COLUMN, VALUE_COLUMN = "Measure", "Value"  # of a result that has one row for each measure


@dataclass
class Select:
    columns: list[str]
    source: str
    where: list[str] = field(default_factory=list)
    group: list[str] = field(default_factory=list)
    having: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    limit: int | None = None

    def __str__(self) -> str:
        clauses = (
            (
                "SELECT",
                ", ".join(self.columns) if sum(map(len, self.columns)) < 80 else ",\n       ".join(self.columns),
            ),
            ("FROM", self.source),
            ("WHERE", "\n  AND ".join(self.where)),
            ("GROUP BY", ", ".join(self.group)),
            ("HAVING", " AND ".join(self.having)),
            ("ORDER BY", ", ".join(self.order)),
            ("LIMIT", self.limit or ""),
        )
        return "\n".join(f"{keyword} {body}" for keyword, body in clauses if body)


class Query:
    """`keys` and `measures` are the names of the result's columns, in the reading's order."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._write = Expressions(qualified=bool(reading.joins) or any(c.op == "absent" for c in reading.conditions))
        self._taken: set[str] = set()
        self._steps: list[tuple[str, Select]] = []
        self.keys = [self._alias(wording.column_name(key.field)) for key in reading.keys]
        self.measures = [self._alias(wording.result_name(measure, reading)) for measure in reading.measures]
        self.one_row_a_measure = (
            not reading.keys and len(reading.measures) > 1 and reading.kind in ("bar", "pie", "treemap", "line", "area")
        )
        self.sql = self._each_measure() if self.one_row_a_measure else self._whole()

    def _alias(self, name: str) -> str:
        own = {each.name for each in (*(key.field for key in self.reading.keys), *self.reading.fields)}
        base = name if len(name) <= _LONGEST_ALIAS or name in own else name[:_LONGEST_ALIAS].rstrip()
        alias = next(
            each for n in range(1, 99) if (each := base if n == 1 else f"{base} {n}").lower() not in self._taken
        )
        self._taken.add(alias.lower())
        return alias

    def _named(self, sql: str, alias: str) -> str:
        return sql if sql == identifier(alias) else f"{sql} AS {identifier(alias)}"

    def _rows(self, columns: list[str], conditions: list[Condition] | None = None) -> Select:
        reading, write = self.reading, self._write
        conditions = [*(reading.conditions if conditions is None else conditions), *reading.guards]
        source = "\n".join((identifier(reading.root), *map(write.join, reading.joins)))
        where = [write.condition(condition) for condition in conditions if not condition.measure]
        return Select(columns, source, where, having=[write.condition(c) for c in conditions if c.measure])

    def _step(self, name: str, select: Select) -> str:
        """Make a query a named step, for the next one to read."""
        while name in (table.lower() for table in self.reading.all_tables):
            name += "_"
        self._steps.append((name, select))
        return name

    def _each_measure(self) -> str:
        selects = [
            str(
                self._rows(
                    [
                        f"{string(wording.short_name(measure, self.reading))} AS {identifier(MEASURE_COLUMN)}",
                        f"{self._write.measure(measure)} AS {identifier(VALUE_COLUMN)}",
                    ]
                )
            )
            for measure in self.reading.measures
        ]
        order = self.reading.order
        direction = " DESC" if order is None or order.descending is not False else ""
        return (
            "\nUNION ALL\n".join(selects)
            + f"\nORDER BY {identifier(VALUE_COLUMN)}{direction}, {identifier(MEASURE_COLUMN)}"
            + (f"\nLIMIT {self.reading.limit}" if self.reading.limit else "")
        )

    def _whole(self) -> str:
        reading = self.reading
        # A change or a rolling mean needs the periods before the first that is shown.
        later = (
            [c for c in reading.conditions if self._waits(c)]
            if reading.transform in ("change", "growth", "rolling")
            else []
        )
        select = self._grouped([condition for condition in reading.conditions if condition not in later])
        if reading.limit and len(reading.keys) > 1 and reading.measures and not reading.within and reading.ranked:
            select.where.append(self._among_the_top(reading.ranked))
        elif reading.limit and reading.within:
            select = self._top_of_each(select)
        if reading.transform:
            select = self._transformed(select, later)
        if reading.limit and not reading.within and not (len(reading.keys) > 1 and reading.ranked):
            select = self._cut(select)
        select.order = select.order or self._order(select)
        steps = ",\n".join(f"{name} AS (\n{_indented(step)}\n)" for name, step in self._steps)
        return f"WITH {steps}\n{select}" if steps else str(select)

    def _grouped(self, conditions: list[Condition]) -> Select:
        reading, write = self.reading, self._write
        keys = [write.key(key.field) for key in reading.keys]
        if reading.kind == "histogram" and reading.width and keys:
            keys[0] += f" + {reading.width / 2:g}"
        named = [self._named(sql, alias) for sql, alias in zip(keys, self.keys, strict=True)]
        if reading.measures and (per := reading.measures[0].per):
            inner = [
                self._named(write.measure(inner_measure(m)), alias)
                for m, alias in zip(reading.measures, self.measures, strict=True)
            ]
            if all(measure.function == "count" for measure in reading.measures):
                inner = [self._named(write.field(per), self._alias(per.name))]  # the groups themselves are counted
            first = replace(
                self._rows([*named, *inner], conditions), group=list(dict.fromkeys([*keys, write.field(per)]))
            )
            aliases = list(map(identifier, self.keys))
            outer = [
                f"{aggregate(m, '*' if m.function == 'count' else identifier(a))} AS {identifier(a)}"
                for m, a in zip(reading.measures, self.measures, strict=True)
            ]
            return Select([*aliases, *outer], self._step("one_each", first), group=aliases)
        measures = [
            self._named(write.measure(m), alias) for m, alias in zip(reading.measures, self.measures, strict=True)
        ]
        compared = [part for m in reading.measures for part in reversed(m.parts) if part.when and reading.keys]
        measures += [
            self._named(write.measure(part), self._alias(wording.result_name(part, reading))) for part in compared
        ]
        select = self._rows([*named, *measures], conditions)
        select.group = [] if reading.is_raw else keys
        if compared:
            select.having.append(f"{write.measure(reading.measures[0])} IS NOT NULL")
        return select

    def _waits(self, condition: Condition) -> bool:
        time = self.reading.timeline
        if time is None or condition.field != time.bare:
            return False
        whole_years = (
            all(day is None or (day.month, day.day) == (1, 1) for day in condition.values)
            if condition.op == "during"
            else not time.dated
        )
        return time.grain != "decade" and (time.grain != "year" or whole_years) and condition.op != "any"

    def _among_the_top(self, ranked: Field) -> str:
        key, measure = self._write.field(ranked), self.reading.measures[0]
        if measure.function == "value" or measure.per:
            measure = replace(measure, function="mean", per=None)
        order = [f"{self._write.measure(measure)}{' DESC' * (self.reading.extreme != 'low')}", key]
        top = replace(self._rows([key]), group=[key], order=order, limit=self.reading.limit)
        return f"{key} IN (\n{_indented(top)}\n)"

    def _top_of_each(self, select: Select) -> Select:
        within = next(
            alias for key, alias in zip(self.reading.keys, self.keys, strict=True) if key.field == self.reading.within
        )
        columns = [identifier(alias) for alias in (*self.keys, *self.measures)]
        order = ", ".join((self._best_first(), *map(identifier, self.keys)))
        window = f"PARTITION BY {identifier(within)} ORDER BY {order}"
        place = f"ROW_NUMBER() OVER ({window}) AS place"
        ranked = Select([*columns, place], self._step("unranked", select))
        return Select(columns, self._step("ranked", ranked), [f"place <= {self.reading.limit}"])

    def _best_first(self) -> str:
        return identifier(self.measures[0]) + " DESC" * (self.reading.extreme != "low")

    def _cut(self, select: Select) -> Select:
        reading = self.reading
        ranking = [self._best_first()] if self.measures and reading.ranks else list(map(identifier, self.measures))
        cut = replace(select, order=[*ranking, *map(identifier, self.keys)], limit=reading.limit)
        order = reading.order
        if order is None or (order.by == "value" and order.descending == (reading.extreme != "low")):
            return cut
        return Select([identifier(alias) for alias in (*self.keys, *self.measures)], self._step("top_rows", cut))

    def _transformed(self, select: Select, later: list[Condition]) -> Select:
        keys = list(map(identifier, self.keys))
        columns = [f"{self._window(identifier(alias))} AS {identifier(alias)}" for alias in self.measures]
        outer = Select([*keys, *columns], self._step("totals", select))
        if self.reading.transform not in ("change", "growth") and not later:
            return outer
        time = self.reading.timeline
        alias = keys[[key.field for key in self.reading.keys].index(time)] if time else ""
        where = [self._write.condition(_in_years(c) if time and time.grain == "year" else c, alias) for c in later]
        names = list(map(identifier, self.measures))
        return Select([*keys, *names], self._step("changes", outer), [*where, f"{names[0]} IS NOT NULL"])

    def _window(self, value: str) -> str:
        reading = self.reading
        pairs = [(key.field, identifier(alias)) for key, alias in zip(reading.keys, self.keys, strict=True)]
        if reading.transform == "share":
            return f"{value} / SUM({value}) OVER ({f'PARTITION BY {pairs[0][1]}' if len(pairs) > 1 else ''})"
        field, time = next(
            (pair for pair in pairs if pair[0].is_time), max(pairs, key=lambda pair: pair[0].column.numeric)
        )
        series = [alias for _, alias in pairs if alias != time]
        if reading.step == "year" and field.dated and field.grain not in ("year", "decade"):
            series += [f"MONTH({time})"] + [f"DAY({time})"] * (field.grain in (None, "day"))
        over = f"{'PARTITION BY ' + ', '.join(series) + ' ' if series else ''}ORDER BY {self._in_order(field, time)}"
        if reading.transform == "running":
            return f"SUM({value}) OVER ({over} ROWS UNBOUNDED PRECEDING)"
        if reading.transform == "rolling":
            return f"AVG({value}) OVER ({over} ROWS BETWEEN {wording.window_of(reading) - 1} PRECEDING AND CURRENT ROW)"
        before = f"LAG({value}) OVER ({over})"
        return f"{value} - {before}" if reading.transform == "change" else f"{value} / NULLIF({before}, 0) - 1"

    def _in_order(self, field: Field, alias: str, select: Select | None = None) -> str:
        """What sorts a key in its natural order."""
        names = {"weekday": list(calendar.day_name), "month_of_year": list(calendar.month_name)[1:]}.get(
            field.grain or ""
        )
        if field.bands:
            return alias
        if names and select and select.group and not self._steps:
            return f"MIN({self._write.field(field)})"
        labels = names or (field.column.order if field.is_time and not field.column.codes else None)
        return lookup(alias, [(label, n) for n, label in enumerate(labels, 1)]) if labels else alias

    def _order(self, select: Select) -> list[str]:
        reading = self.reading
        keys = [
            self._in_order(key.field, identifier(alias), select)
            for key, alias in zip(reading.keys, self.keys, strict=True)
        ]
        if not keys or (reading.is_raw and reading.kind in ("scatter", "histogram", "box", "map")):
            return []
        first = reading.keys[0].field
        natural = first.is_time or first.is_quantity or first.column.order or not self.measures
        by = reading.order.by if reading.order else "label" if natural else "value"
        descending = reading.order.descending if reading.order else by == "value" and reading.extreme != "low"
        if by == "label":
            return [keys[0] + " DESC" * bool(descending), *keys[1:]]
        measure = by if isinstance(by, Measure) else reading.measures[0]
        value = (
            identifier(self.measures[reading.measures.index(measure)])
            if measure in reading.measures
            else self._write.measure(measure)
        )
        stacks = not reading.is_raw and not (
            measure.field and measure.field.dated and measure.function in ("min", "max")
        )
        if len(keys) > 1 and reading.order and stacks:  # bars with series are sorted by their whole height
            inner, group = (
                (value, identifier(self.keys[0])) if self._steps else (self._write.measure(measure), select.group[0])
            )
            value = f"SUM({inner}) OVER (PARTITION BY {group})" if not (self._steps and select.group) else value
        elif len(keys) > 1 and not reading.order:
            return keys
        return [value + " DESC" * bool(descending), *keys]


def _in_years(condition: Condition) -> Condition:
    start, end = condition.values
    return replace(
        condition, op="between", values=(start.year if start else 0, (end - timedelta(1)).year if end else 9999)
    )


def _indented(select: Select) -> str:
    """A line break inside quotes is part of a name or a value, and must stay as it is."""
    text = str(select)
    lines = text.split("\n")
    balanced = all(line.count('"') % 2 == 0 and line.count("'") % 2 == 0 for line in lines)
    return "\n".join(f"  {line}" for line in lines) if balanced else text
