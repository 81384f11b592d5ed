"""The form for a filter, with the column's own values to pick from."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import RELATIVE, Filter
from askplot.query import Resolved, calendar, wording
from askplot.web.controls.editors import columns
from askplot.web.controls.forms import Form, written

_MOST_VALUES = 500
_PLAIN = ("in", "between", ">", ">=", "<", "<=", "contains", "missing", "last", "latest")
_STEPS = {"Days": "day", "Weeks": "week", "Months": "month", "Quarters": "quarter", "Years": "year"}

# A way to test is an operator, `exclude` and a period.
Way = tuple[str, bool, str | None]
_LISTED: dict[str, Way] = {"Is one of": ("in", False, None), "Is none of": ("in", True, None)}
_TEXT: dict[str, Way] = {"Contains": ("contains", False, None), "Doesn't contain": ("contains", True, None)}
_NUMBERS: dict[str, Way] = {
    "Is at least": (">=", False, None),
    "Is over": (">", False, None),
    "Is at most": ("<=", False, None),
    "Is under": ("<", False, None),
    "Is between": ("between", False, None),
}
_DATES: dict[str, Way] = {
    "Is in the years": ("in", False, "year"),
    "Is between the dates": ("between", False, None),
    "Is in the latest…": ("latest", False, None),
    "Is in the last…": ("last", False, None),
    "Is in the months": ("in", False, "month_of_year"),
    "Is on the weekdays": ("in", False, "weekday"),
}
_BLANKS: dict[str, Way] = {"Is empty": ("missing", False, None), "Isn't empty": ("missing", True, None)}


def condition(form: Form, resolved: Resolved, old: Filter | None, words: str) -> Filter:
    options = {
        label: Filter(**field.place()) for label, field in columns(resolved, "category", "time", "place").items()
    }
    shown = old and _as_the_form_says_it(resolved, old)
    now = Filter(**shown.place()) if shown else None
    if old and not shown:
        options, now = {wording.capital(words): old, **options}, old  # more than this form can say: it stays whole
    chosen = form.choice("column", "Only rows where", options, now)
    if chosen is old:
        return chosen
    column = resolved.profile(chosen)
    before = shown if shown and shown.field == chosen.field else None
    key = f"of {column.table}.{column.name}"  # so that another column doesn't inherit what was typed
    op, exclude, period = form.choice(f"test {key}", "Test", _ways(column), before and _way(before))
    test = replace(chosen, op=op, exclude=exclude, period=period)  # type: ignore[arg-type]
    values = before.values if before and (before.op == "in") == (op == "in") else ()
    if op == "in":
        values = values if before and before.period == period else ()
        known = _values(resolved, test, values)
        more = "These are the commonest. Choose “Contains” for others." * (len(known) >= _MOST_VALUES)
        picked = form.several(f"values {key} {period}", "Values", known, values, more)
        form.require(picked, "Tick at least one value.")
        return replace(test, values=picked)
    if op in RELATIVE:
        hint = "Up to where the data ends" if op == "latest" else "Whole ones, before the present one"
        count = form.count("count", "How many", next((v for v in values if isinstance(v, int)), 1), hint=hint)
        step = form.choice("step", "Of", _STEPS, before.period if before and before.op in RELATIVE else "month")
        return replace(test, values=(count or 1,), period=step)  # type: ignore[arg-type]
    if op == "between":
        return _range(form, test, column, values if len(values) == 2 else ("", ""), key)
    if op == "missing":
        return test
    if op == "contains":
        value: Any = form.text(f"text {key}", "Text", str(values[0]) if values else "")
    else:
        value = form.number(f"number {key}", "Number", values[0] if values else None, _extent(column))
    form.require(value not in ("", None), "Type the value to test for.")
    return replace(test, values=(value,))


def _ways(column: ColumnProfile) -> dict[str, Way]:
    if column.dated:
        return _DATES | _BLANKS
    if column.numeric:
        return (_NUMBERS | _LISTED if column.role == "measure" else _LISTED | _NUMBERS) | _BLANKS
    return _LISTED | (_TEXT if column.type == "text" else {}) | _BLANKS


def _way(test: Filter) -> Way:
    return test.op, test.exclude, None if test.op in RELATIVE else test.period


def _as_the_form_says_it(resolved: Resolved, test: Filter) -> Filter | None:
    """None where the form can't. One stretch of time, however it was said, is its first and last day."""
    if not test.column or test.measure or test.than or test.op not in _PLAIN:
        return None
    column = resolved.profile(test)
    if not column.dated:
        test = replace(test, period=None) if test.period == "year" and test.op not in RELATIVE else test
    elif test.op not in (*RELATIVE, "missing") and test.period not in calendar.CYCLES and not test.exclude:
        spans = calendar.spans(test, resolved.query.fiscal_start)
        timed = any(isinstance(value, str) and len(value) > 10 for value in test.values)
        if len(spans) == 1 and _way(test) != ("in", False, "year") and not timed:
            start, end = spans[0]
            days = (str(start or ""), str(calendar.shift(end, "day", -1)) if end else "")
            return Filter(**test.place(), op="between", values=days)
    fits = test.op not in RELATIVE or test.period in _STEPS.values()
    return test if fits and _way(test) in _ways(column).values() else None


def _range(form: Form, test: Filter, column: ColumnProfile, now: tuple[Any, ...], key: str) -> Filter:
    ends = zip(("From", "To"), (None if end == "" else end for end in now), strict=True)
    low, high = (
        form.day(f"{label} {key}", label, end)
        if column.dated
        else form.number(f"{label} {key}", label, end, _extent(column) * (label == "To"))
        for label, end in ends
    )
    given: tuple[Any, ...] = tuple(end for end in (low, high) if end is not None)
    form.require(given, "Give at least one end.")
    form.require(list(given) == sorted(given), "“From” must come before “To”.")
    return replace(test, op="between" if len(given) == 2 else "<=" if low is None else ">=", values=given)


def _extent(column: ColumnProfile) -> str:
    return f"The data runs from {column.minimum:,.6g} to {column.maximum:,.10g}" if column.count else ""


def _values(resolved: Resolved, test: Filter, chosen: tuple[Any, ...]) -> dict[str, Any]:
    column = resolved.profile(test)
    if test.period:
        first, last = calendar.extent(column) if column.count else (calendar.today(),) * 2
        size = calendar.CYCLE_SIZES.get(test.period)
        numbers = range(1, size + 1) if size else range(last.year, first.year - 1, -1)[:_MOST_VALUES]
        named = (replace(test, values=(number,)) for number in dict.fromkeys([*numbers, *chosen]))
        return {wording.condition(resolved, each, terse=True): each.values[0] for each in named}
    counted = resolved.catalog.values(column.table, column.name) or dict(column.common)
    values = [value for value in list(counted)[:_MOST_VALUES] if value is not None]
    order = {value: place for place, value in enumerate(column.order)}
    values.sort(key=lambda value: (order.get(value, len(order)), value.casefold() if type(value) is str else value))
    values = [value if isinstance(value, int | float | str) else _plain(value, column) for value in values]
    values = [*(value for value in chosen if value not in values), *values]
    labels = [column.codes.get(value) or written(value) for value in values]
    return dict(zip(labels if len(set(labels)) == len(labels) else map(written, values), values, strict=True))


def _plain(value: Any, column: ColumnProfile) -> float | str:
    return float(value) if column.numeric else str(value)
