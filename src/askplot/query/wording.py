"""Fields, measures and conditions in plain words. Titles, notes, readings and choices are all made of these."""

from __future__ import annotations

import calendar as names
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from askplot.core.query import RELATIVE, Field, Filter, Group, Measure
from askplot.language import is_plural, plural, singular
from askplot.query import calendar, scope
from askplot.query.resolved import Resolved

_PERIODS = {"hour_of_day": "hour of the day", "day_of_month": "day of the month", "week_of_year": "week of the year"}
_PERIODS |= {
    "month_of_year": "month of the year",
    "quarter_of_year": "quarter of the year",
    "fiscal_year": "fiscal year",
}
_AGGREGATES = {"sum": "total", "mean": "average", "median": "median", "min": "minimum", "max": "maximum"}
_AGGREGATES |= {"deviation": "standard deviation of", "variance": "variance of", "mode": "most common"}
_AGGREGATES |= {"first": "first", "last": "last"}
_SIGNS = {">": "over", ">=": "at least", "<": "under", "<=": "at most"}
_TIME_SIGNS = {">": "after", ">=": "since", "<": "before", "<=": "up to"}
_MATCHES = {"contains": "containing", "starts": "starting with", "ends": "ending with"}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_SECONDS: dict[Any, str] = {1: "seconds", 60: "minutes", 3600: "hours", 86400: "days", 604800: "weeks"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_LISTED = 5


def spoken(name: str) -> str:
    """A header as words: "basePrice" is "base price". Acronyms and sentences keep their capitals."""
    words = re.sub(
        r"_|(?<=[A-Za-z]{2})\.(?=[A-Za-z]{2})", " ", _HUMP.sub(" ", name) if " " not in name else name
    ).split()
    if name.rstrip().endswith("?"):
        return f"“{' '.join(name.split())}”"
    if len(words) > 5:
        return " ".join(name.split())
    shouted = name.isupper() and (len(name) > 5 or len(words) > 1)
    return " ".join(word if word[1:] != word[1:].lower() and not shouted else word.lower() for word in words) or name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str], joiner: str = "and") -> str:
    shown = _MOST_LISTED if sum(map(len, items[:_MOST_LISTED])) < 80 else 2
    if len(items) > shown + 2:
        items = [*items[:shown], f"{len(items) - shown} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def rows(resolved: Resolved, table: str | None) -> str:
    """What a table's rows are called: by the dictionary, by the table's name, or by its identifier."""
    known = resolved.catalog.table(table or "")
    if known.synonyms:
        return plural(known.synonyms[0])
    last = known.name.rpartition("_")[2]
    # In a table called airlines with a column called airline, a row is something else.
    repeated = any(c.name.lower() in (last, singular(last)) and c.distinct < known.rows for c in known.columns.values())
    if repeated or resolved.catalog.rows_of(known.name).kind in ("snapshot", "line"):
        return "rows"
    if last.isalpha() and is_plural(last) and len(last) < 13 and not last.endswith(("ics", "ats", "ails")):
        return last
    if last.isalpha() and len(resolved.catalog.primary_names) > 1 and known.name.count("_") < 4:
        return plural(spoken(known.name))
    ids = (spoken(c.name) for c in known.columns.values() if c.role == "identifier" and c.distinct == known.rows)
    return next(
        (plural(found[1]) for name in ids if (found := re.fullmatch(r"(?:unique )?(\w{4,}) (id|ID)", name))), "rows"
    )


def field(resolved: Resolved, part: Field) -> str:
    if part.formula is None:
        column = resolved.profile(part)
        name = column.label or spoken(column.name)
        bare = name in ("name", "title", "id", "ID") and len(resolved.catalog.primary_names) > 1
        return f"{singular(spoken(column.table))} {name}" if bare else name
    left, op, right = part.formula.left, part.formula.op, part.formula.right
    inner = left.formula if isinstance(left, Field) else None
    if inner and inner.op == "until" and op == "/" and right in _SECONDS and isinstance(left, Field):
        return field(resolved, left).replace("seconds", _SECONDS[right], 1)
    one, other = (field(resolved, side) if isinstance(side, Field) else f"{side:,.10g}" for side in (left, right))
    return f"seconds from {one} to {other}" if op == "until" else f"{one} {_OPERATORS[op]} {other}"


def group(resolved: Resolved, part: Group) -> str:
    if part.measures:
        return spoken(resolved.members_name)
    if part.period == "fiscal_year":
        return f"fiscal year starting in {names.month_name[resolved.query.fiscal_start or 1]}"
    if part.period:
        return _PERIODS.get(part.period, part.period)
    return field(resolved, part) if part.named else "group"


def things(resolved: Resolved, part: Field) -> str:
    """ "Customer ID" counts customers."""
    name = group(resolved, part) if isinstance(part, Group) else field(resolved, part)
    head, of, tail = re.sub(r"(?<=\w)(?<!first)(?<!last) (id|ID|name|key)$", "", name).partition(" of ")
    return plural(head) + of + tail


def figure(resolved: Resolved, part: Measure) -> str:
    """A measure, with what the query goes on to do with it."""
    query, name = resolved.query, measure(resolved, part)
    if not (query.share or query.window or query.baseline) or part not in query.measures:
        return name
    return _transformed(resolved, name)


def of_members(resolved: Resolved) -> str:
    """What the measures have in common, where each is a member of a group."""
    measures = resolved.query.measures
    shared = {measure(resolved, replace(each, where=())) for each in measures if each.aggregate != "rate"}
    kinds = {each.aggregate or "" for each in measures}
    if kinds == {"rate"}:
        return f"share of {rows(resolved, measures[0].table)}"
    name = shared.pop() if len(shared) == 1 else _AGGREGATES.get(kinds.pop(), "value") if len(kinds) == 1 else "value"
    return _transformed(resolved, name.removesuffix(" of"))


def _transformed(resolved: Resolved, name: str) -> str:
    query, bare = resolved.query, name.removeprefix("total ")
    if query.share:
        name = bare = f"share of {bare.removeprefix('number of ')}"
    if query.window:
        at = scope.timeline(resolved.catalog, query)
        period = "period" if at is None else scope.period_of(resolved.catalog, query.groups[at])
        name = bare = (
            f"cumulative {bare}"
            if query.window.kind == "running"
            else f"{query.window.size}-{period} average of {bare.removeprefix('average ')}"
        )
    if query.baseline is None or query.baseline.show == "both":
        return name
    base, over_time = baseline(resolved), query.baseline.against in ("previous", "year_earlier", "first")
    return {
        "difference": f"change in {bare} from {base}" if over_time else f"difference in {bare} from {base}",
        "growth": f"growth in {bare} from {base}" if over_time else f"percent difference in {bare} from {base}",
        "ratio": f"{bare} as a multiple of {base}",
        "index": f"{bare} ({base} = 100)",
    }[query.baseline.show]


def baseline(resolved: Resolved) -> str:
    query, at = resolved.query, scope.timeline(resolved.catalog, resolved.query)
    assert query.baseline is not None
    period = "period" if at is None else scope.period_of(resolved.catalog, query.groups[at]).replace("_", " ")
    words = {"previous": f"the {period} before", "year_earlier": "a year earlier", "first": f"the first {period}"}
    return (words | {"member": str(query.baseline.member), "whole": "the whole"})[query.baseline.against]


def short_names(resolved: Resolved) -> list[str]:
    """What tells each measure from the others."""
    measures = resolved.query.measures
    if len({replace(each, where=()) for each in measures}) == 1 and all(each.where for each in measures):
        return [capital(conditions(resolved, each.where, terse=True)) for each in measures]
    if len({each.aggregate for each in measures}) == 1 and all(each.column and not each.where for each in measures):
        return [resolved.profile(each).label or each.column or "" for each in measures]
    return [capital(measure(resolved, each)) for each in measures]


def measure(resolved: Resolved, part: Measure) -> str:
    if part.aggregate == "rate":
        return f"share of {rows(resolved, part.table)} with {conditions(resolved, part.where)}"
    if part.parts and not part.column:
        name = _of_two(resolved, part)
    else:
        name = spoken(part.metric) if part.metric else _of_one(resolved, part)
    return name + _over(resolved, part.where)


def _over(resolved: Resolved, tests: Sequence[Filter]) -> str:
    periods = all(test.op == "in" and not test.measure and scope.is_timeline(resolved.catalog, test) for test in tests)
    return f" {'in' if periods else 'for'} {conditions(resolved, tests)}" if tests else ""


def _of_one(resolved: Resolved, part: Measure) -> str:
    aggregate = part.aggregate
    if aggregate in ("count", "distinct", "new"):
        counted = part.per or (part if part.named and aggregate != "count" else None)
        noun = things(resolved, counted) if counted else rows(resolved, part.table)
        return f"number of {'new ' * (aggregate == 'new')}{noun}"
    name = field(resolved, part) if part.named else f"number of {rows(resolved, part.table)}"
    if part.each in ("count", "distinct") and part.named:
        name = f"number of {things(resolved, part)}"
    is_closing = aggregate in ("first", "last") and part.column and resolved.profile(part).stock
    if (part.per and aggregate == "last") or (is_closing and resolved.query.groups):
        return name
    if part.per and part.each != "max":
        name += f" per {singular(things(resolved, part.per))}"
    if part.weight:
        name += f" weighted by {field(resolved, part.weight)}"
    if aggregate == "percentile":
        number = f"{part.percentile:g}"
        ending = "th" if number[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th")
        return f"{number}{ending} percentile of {name}"
    word = _AGGREGATES.get(aggregate or "", "")
    said = word in name.lower().split() or (word == "total" and name.lower().startswith(("number of", "count")))
    return name if not word or (said and word in ("total", "average")) else f"{word} {name}"


def _of_two(resolved: Resolved, part: Measure) -> str:
    first, second = part.parts
    if part.aggregate == "fraction" and first.where and replace(first, where=()) == replace(second, where=()):
        whole = measure(resolved, replace(second, where=())).removeprefix("total ").removeprefix("number of ")
        own = [test for test in first.where if test not in second.where]
        return f"share of {whole} with {conditions(resolved, own)}"
    ends = [[test for leaf in side.leaves() for test in leaf.where] for side in (first, second)]
    ends = [list(dict.fromkeys(t for t in own if t not in other)) for own, other in (ends, ends[::-1])]
    if all(ends) and part.aggregate != "correlation":
        name = measure(resolved, _without(first, ends[0])).removeprefix("total ")
        new, old = (conditions(resolved, end, terse=True) for end in ends)
        if part.aggregate == "growth" or (
            part.aggregate == "difference" and scope.is_timeline(resolved.catalog, ends[0][0])
        ):
            span = f", {new} against {old}" if " to " in new else f" from {old} to {new}"
            return f"{'growth' if part.aggregate == 'growth' else 'change'} in {name}{span}"
        return (
            f"difference in {name} ({new} minus {old})"
            if part.aggregate == "difference"
            else f"ratio of {name} ({new} to {old})"
        )
    one, other = (measure(resolved, each).removeprefix("total ") for each in part.parts)
    if part.aggregate == "ratio" and part.scale != 1:
        return f"{one} per {part.scale:,.0f} {other}"
    forms = {
        "fraction": "{} as a share of {}",
        "ratio": "ratio of {} to {}",
        "growth": "percent by which {} exceeds {}",
    }
    return forms.get(part.aggregate or "", f"{part.aggregate} between {{}} and {{}}").format(one, other)


def _without(part: Measure, tests: Sequence[Filter]) -> Measure:
    where = tuple(test for test in part.where if test not in tests)
    return replace(part, where=where, parts=tuple(_without(each, tests) for each in part.parts))


def conditions(resolved: Resolved, tests: Sequence[Filter], terse: bool = False) -> str:
    return " and ".join(condition(resolved, test, terse) for test in tests)


def condition(resolved: Resolved, test: Filter, terse: bool = False) -> str:
    """`terse` leaves out the column's name where the values speak for themselves."""
    no = "not " * test.exclude
    if test.parts:
        return no + listed(
            [condition(resolved, each, terse) for each in test.parts], "or" if test.op == "any" else "and"
        )
    if test.measure:
        said = f"{measure(resolved, test.measure)} {no}{_test(resolved, replace(test, column=None, formula=None))}"
        counted = measure(resolved, test.measure)
        if counted.startswith("number of ") and test.measure.aggregate in ("count", "distinct") and not test.than:
            stated = said.removeprefix(f"{counted} ") + " "
            amount = {"0 ": "no ", "over 0 ": ""}.get(stated, stated)
            said = amount + counted.removeprefix("number of ")
        return f"{things(resolved, test)} with {said}" if test.named else said
    column, name = resolved.profile(test), field(resolved, test)
    if test.op in RELATIVE or test.period in calendar.CYCLES or scope.is_timeline(resolved.catalog, test):
        main = terse or (test.field == scope.time_of(resolved.catalog, column.table) and test.op != "missing")
        return f"{f'{name} ' * (not main)}{no}{_time(resolved, test)}"
    if test.op == "in" and test.values == (scope.yes_value(column),):
        return no + (str(test.values[0]) if column.distinct == 1 and column.type == "text" else name)
    speaks = terse and test.op in ("in", "lists") and column.type == "text" and scope.yes_value(column) is None
    return f"{f'{name} ' * (not speaks)}{no}{_test(resolved, test)}"


def _test(resolved: Resolved, test: Filter) -> str:
    values = [_value(resolved, value, test) for value in test.values]
    if test.than:
        values = [f"{'the overall ' * (test.than.aggregate != 'value')}{measure(resolved, test.than)}"]
    if test.op == "missing":
        return "missing"
    if test.op == "between":
        return f"{values[0]} to {values[1]}"
    if test.op in _MATCHES:
        return f"{_MATCHES[test.op]} “{values[0]}”"
    return f"{_SIGNS[test.op]} {values[0]}" if test.op in _SIGNS else listed(list(dict.fromkeys(values)), "or")


def _value(resolved: Resolved, value: Any, test: Filter) -> str:
    column = resolved.profile(test) if test.named else None
    if column and value in column.codes:
        return column.codes[value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:,.10g}" if column is None or column.role == "measure" else f"{value:.15g}"
    return str(value)


def _time(resolved: Resolved, test: Filter) -> str:
    period, values = test.period, test.values
    if test.op in RELATIVE:
        name = _PERIODS.get(period or "", period or "")
        if test.op == "to_date" or values in ((), (1,)):
            return (
                f"{name} to date"
                if test.op == "to_date"
                else f"{'the ' * (test.op[-2:] == 'st' and test.op != 'last')}{test.op} {name}"
            )
        return f"the {test.op} {values[0]} {name}s"
    if not scope.compares(test):
        return _test(resolved, test)
    if period in calendar.CYCLES:
        labels = [_in_cycle(period or "", int(value)) for value in values]
        if period == "hour_of_day" and len(labels) > 2:
            return f"{values[0]}:00 to {values[-1]}:59"
    elif resolved.profile(test).dated:
        labels = [period_name(calendar.span_of(v, period, resolved.query.fiscal_start)[0], period) for v in values]
    else:
        labels = [
            str(int(value) + calendar.century(resolved.profile(test))) if not isinstance(value, str) else value
            for value in values
        ]
    if test.op == "in":
        return listed(labels)
    return " to ".join(labels) if test.op == "between" else f"{_TIME_SIGNS[test.op]} {labels[0]}"


def _in_cycle(cycle: str, number: int) -> str:
    if cycle == "weekday" and 1 <= number <= 7:
        return names.day_name[number - 1]
    if cycle == "month_of_year" and 1 <= number <= 12:
        return names.month_name[number]
    return {"hour_of_day": f"{number}:00", "quarter_of_year": f"Q{number}"}.get(
        cycle, f"{cycle.partition('_')[0]} {number}"
    )


def period_name(start: date, period: str | None) -> str:
    year, week, _ = start.isocalendar()
    return {
        "decade": f"the {start.year}s",
        "year": str(start.year),
        "fiscal_year": f"fiscal year {start.year}/{(start + timedelta(366)).year % 100:02}",
        "quarter": f"Q{(start.month + 2) // 3} {start.year}",
        "month": f"{start:%B} {start.year}",
        "week": f"week {week} of {year}",
    }.get(period or "", start.isoformat())
