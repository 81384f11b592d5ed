"""The form for each sort of part of a query. Each gives the part as the form now reads."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import Baseline, Field, Group, Limit, Measure, Query, Share, Window
from askplot.query import Resolved, scope, wording
from askplot.query.resolving.names import has_period
from askplot.web.controls.forms import Form

_MOST_TABLES = 12
_OF_NUMBERS = {"Total": "sum", "Average": "mean", "Median": "median", "Lowest": "min", "Highest": "max"}
_OF_DATES = {"Earliest": "min", "Latest": "max"}
_OF_ANY = {"Number of different values": "distinct", "Most common value": "mode", "Each row's own value": "value"}
_TIMELINES = ("month", "year", "quarter", "week", "day", "hour", "decade")
_CYCLES = ("weekday", "month_of_year", "quarter_of_year", "day_of_month", "hour_of_day")


def columns(resolved: Resolved, *roles: str) -> dict[str, Field]:
    """Those of the query's table and then of the tables that it joins, by label. These roles come first."""
    catalog, root = resolved.catalog, resolved.table
    near = dict.fromkeys(name for link in catalog.relations(root) for name in (link.table, link.parent))
    found = {}
    for table in [root, *(name for name in near if name != root and name in catalog.primary_names)][:_MOST_TABLES]:
        for column in sorted(catalog.table(table).columns.values(), key=lambda each: each.role not in roles):
            found[column.name if table == root else f"{column.name} ({table})"] = scope.field_of(column)
    return found


def measure(form: Form, resolved: Resolved, old: Measure | None, words: str) -> Measure:
    catalog, table, query = resolved.catalog, resolved.table, resolved.query
    fields = columns(resolved, "measure")
    options = {label: Measure(**field.place()) for label, field in fields.items()}
    options = {
        **{label: each for label, each in options.items() if resolved.profile(each).role == "measure"},
        f"Number of {wording.rows(resolved, table)}": Measure(table=table),
        **{metric.name: Measure(table=table, metric=metric.name) for metric in catalog.table(table).metrics},
        **options,
    }
    if old is None:
        now = next((each for each in options.values() if all(each.field != m.field for m in query.measures)), None)
    elif (now := replace(old, aggregate=None)) not in options.values():
        options, now = {wording.capital(words): old, **options}, old  # more than this form can say: it stays whole
    chosen = form.choice("figure", "Figure", options, now)
    if chosen is old or not chosen.column:
        return chosen
    column = resolved.profile(chosen)
    usual = f"As usual ({'total' if column.additive else 'average'})"
    ways: dict[str, Any] = {usual: None, **_OF_NUMBERS} if column.numeric else _OF_DATES if column.dated else {}
    ways = {**ways, **_OF_ANY} if column.role == "measure" or column.dated else {**_OF_ANY, **ways}
    raw = "value" if query.is_raw else None
    same = old is not None and (old.field == chosen.field or old.aggregate in ("mean", "median", "value"))
    before = old.aggregate if old and same else raw or (None if column.role == "measure" else "distinct")
    return replace(chosen, aggregate=form.choice(f"how {column.role}", "Worked out as", ways, before))


def group(form: Form, resolved: Resolved, old: Group | None, words: str) -> Group:
    fields = columns(resolved, "category", "time", "place")
    options = {label: Group(**field.place()) for label, field in fields.items()}
    if old is None:
        now = next((each for each in options.values() if not resolved.groups_by(each.field)), None)
    elif (now := replace(old, period=None, width=None)) not in options.values():
        options, now = {wording.capital(words): old, **options}, old
    chosen = form.choice("group", "Break down by", options, now)
    if chosen is old:
        return chosen
    column, before = resolved.profile(chosen), old if old and old.field == chosen.field else Group()
    if column.dated:
        return replace(chosen, period=form.choice("period", "For each", _periods(resolved, column), before.period))
    if column.numeric and column.role == "measure":
        width = form.number(f"width of {column.name}", "In bands of", before.width, "Empty for each value")
        form.require(width is None or width > 0, "A band must be wider than 0.")
        return replace(chosen, width=width)
    return replace(chosen, period=before.period)


def _periods(resolved: Resolved, column: ColumnProfile) -> dict[str, Any]:
    fitting = (Group(period=name) for name in (*_TIMELINES, *_CYCLES) if has_period(column, name))  # type: ignore[arg-type]
    named = {wording.capital(wording.group(resolved, each)): each.period for each in fitting}
    return {"Whichever period fits": "auto", **named}


def limit(form: Form, query: Query) -> Limit:
    old = query.limit or Limit(count=10, of=0 if len(query.groups) > 1 else None)
    end = form.choice("end", "Keep the", {"Highest": "top", "Lowest": "bottom", "Highest and lowest": "both"}, old.end)
    return replace(old, end=end, count=form.count("count", "How many", old.count))  # type: ignore[arg-type]


def calculation(form: Form, resolved: Resolved, query: Query) -> dict[str, Any]:
    """The query's share, window and baseline, of which it picks one."""
    options: dict[str, dict[str, Any]] = {"Share of the total": {"share": Share()}}
    if len(query.groups) > 1:
        options[f"Share within each {wording.group(resolved, resolved.query.groups[0])}"] = {
            "share": Share(within=(0,))
        }
    options["Running total"] = {"window": Window(kind="running")}
    if scope.timeline(resolved.catalog, query) is not None:
        options |= {
            "Average of the last 3 periods": {"window": Window(kind="rolling", size=3)},
            "Average of the last 7 periods": {"window": Window(kind="rolling", size=7)},
            "Change from the period before": {"baseline": Baseline(against="previous")},
            "Growth from the period before": {"baseline": Baseline(against="previous", show="growth")},
            "Growth from a year earlier": {"baseline": Baseline(against="year_earlier", show="growth")},
            "Index, with the first period as 100": {"baseline": Baseline(against="first", show="index")},
        }
    now = {name: getattr(query, name) for name in ("share", "window", "baseline") if getattr(query, name)}
    if now and now not in options.values():
        options = {"As it is now": now, **options}
    return {"share": None, "window": None, "baseline": None} | form.choice("as", "Show the figures as", options, now)
