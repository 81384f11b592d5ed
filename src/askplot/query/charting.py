"""The chart that a query's result calls for: its kind, channels, title, labels and formats."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, cast

from askplot.core.chart import Chart, ChartKind, Format
from askplot.core.errors import PlanError
from askplot.core.query import Group, Measure
from askplot.query import calendar, scope, sentences, wording
from askplot.query.columns import Columns
from askplot.query.resolved import Resolved

CHANNELS = ("x", "y", "color", "size", "label", "facet")
_MOST_SERIES, _MOST_CELLS_ACROSS = 12, 40
_ENDS: dict[str, Any] = {"top": "highest", "bottom": "lowest"}
_POINT_KINDS = ("scatter", "map")
# The channels that take a kind's groups, in order, and how many of them must be filled.
_SLOTS: dict[str, tuple[tuple[str, ...], int]] = {
    **dict.fromkeys(("bar", "line", "area", "scatter"), (("x", "color", "facet"), 1)),
    **dict.fromkeys(("pie", "map"), (("x", "facet"), 1)),
    "heatmap": (("x", "color", "facet"), 2),
    "treemap": (("x", "color"), 1),
    "sankey": (("x", "color"), 2),
    "box": (("x", "color", "facet"), 0),
    "histogram": (("color", "facet"), 0),
    "value": ((), 0),
}


def suitable_kind(resolved: Resolved) -> ChartKind:
    query, catalog = resolved.query, resolved.catalog
    numbers = all(scope.is_number(catalog, measure) for measure in query.measures)
    if not query.measures or len(query.groups) > 3 or (query.rank and query.rank.members):
        return "table"
    if not query.groups:
        return "value" if not query.is_raw or (numbers and _is_one_row(resolved)) else "table"
    if not numbers:
        return "table"
    sizes = [scope.size(catalog, group, query) for group in query.groups]
    lines = [scope.is_timeline(catalog, group) for group in query.groups]
    cycles = [scope.is_time(catalog, group) and not line for group, line in zip(query.groups, lines, strict=True)]
    crowded = not any(lines) and all(_MOST_SERIES < size <= _MOST_CELLS_ACROSS for size in sizes)
    if len(sizes) == 2 and len(query.measures) == 1 and not query.limit and (all(cycles) or crowded):
        return "heatmap"
    flows = (lines[0] and sizes[0] > 2) or (cycles[0] and len(sizes) > 1 and sizes[0] > 7)
    ranks = (query.order and query.order.by == "value") or (query.limit and query.limit.count and not query.limit.of)
    return "line" if flows and not ranks else "bar"


def _is_one_row(resolved: Resolved) -> bool:
    pinned = {
        test.column for test in resolved.query.filters if test.pins and test.column and test.table == resolved.table
    }
    return bool(pinned) and scope.identifies_rows(resolved.catalog, resolved.table, pinned)


def draft(resolved: Resolved, columns: Columns, kind: ChartKind, wished: Mapping[str, Any]) -> Chart:
    """`wished` are channels that were chosen by name. The other columns take the channels that are left."""
    query, limit = resolved.query, resolved.query.limit
    channels = {} if kind == "table" else _channels(resolved, columns, kind, wished)
    parts: dict[str, Group | Measure] = {**columns.groups, **columns.measures, **columns.parts}
    parts |= dict(zip(columns.baselines, columns.measures.values(), strict=False))
    own_order = bool(query.groups) and scope.has_own_order(resolved.catalog, query.groups[0])
    cut = bool(limit and limit.count)
    return Chart(
        kind,
        title=wording.capital(_title(resolved, columns, kind, channels)),
        subtitle=sentences.subtitle(resolved),
        labels={name: label for name in parts if (label := _label(resolved, columns, name)) != name},
        formats={name: shown for name, part in parts.items() if (shown := _format(resolved, part))},
        units={name: unit for name, part in parts.items() if (unit := _unit(resolved, part)) not in (None, "%")},
        keep_order=bool(
            query.order or (limit and len(query.groups) == 1 and (cut or (limit.end == "bottom" and not own_order)))
        ),
        show_all=cut,
        highlight=_ENDS.get(limit.end) if limit and not limit.skip else None,
        **channels,
    )


def _channels(resolved: Resolved, columns: Columns, kind: str, wished: Mapping[str, Any]) -> dict[str, Any]:
    groups, measures = list(columns.groups), [*columns.measures, *columns.baselines]
    if not measures or not all(
        scope.is_number(resolved.catalog, m) or kind in ("value", "scatter", "line") for m in columns.measures.values()
    ):
        raise PlanError.about_schema(f"A {kind} chart needs a figure to draw.")
    slots, fewest = _SLOTS.get(kind, _SLOTS["bar"])
    channels: dict[str, Any] = {"y": tuple(measures)}
    if kind in _POINT_KINDS and len(measures) > 1 and (kind == "scatter" or resolved.query.is_raw):
        spare = ("color", "size") if wished.get("color") in measures else ("size", "color")
        channels = {"x": measures[0], "y": (measures[1],), **dict(zip(spare, measures[2:], strict=False))}
        many = [
            name for name in groups if scope.size(resolved.catalog, columns.groups[name], resolved.query) > _MOST_SERIES
        ]
        if label := next((name for name in many if name not in wished.values()), None):
            wished = {"label": label, **wished}
        slots, fewest = tuple(slot for slot in ("color", "facet", "label") if slot not in channels), 0
    elif kind == "histogram":
        channels, slots = ({"x": measures[0]}, slots) if resolved.query.is_raw else (channels, ("x", *slots))
    elif len(measures) > 1:
        if kind not in ("bar", "line", "area", "value", "box"):
            raise PlanError.about_schema(f"A {kind} chart shows one figure at a time.")
        slots = tuple(slot for slot in slots if slot != "color")
    if not fewest <= len(groups) <= len(slots):
        raise PlanError.about_schema(
            f"A {kind} chart of these figures takes {fewest} to {len(slots)} groups, not {len(groups)}."
        )
    placed = {slot: name for slot, name in wished.items() if slot in slots and name in groups}
    placed = {slot: name for name, slot in {name: slot for slot, name in placed.items()}.items()}
    rest = [name for name in groups if name not in placed.values()]
    placed |= dict(zip((slot for slot in slots if slot not in placed), rest, strict=False))
    return channels | (
        placed if all(slot in placed for slot in slots[:fewest]) else dict(zip(slots, groups, strict=False))
    )


def _title(resolved: Resolved, columns: Columns, kind: str, channels: Mapping[str, Any]) -> str:
    query = resolved.query
    names = [wording.figure(resolved, measure) for measure in query.measures]
    groups = [wording.group(resolved, group) for name, group in columns.groups.items() if name != channels.get("label")]
    by = f" by {wording.listed(groups)}" if groups else ""
    if kind == "map" and len(columns.measures) > 1:
        return f"locations of {wording.rows(resolved, resolved.table)}{by}"
    if kind == "scatter" and len(columns.measures) > 1:
        return f"{names[1]} against {names[0]}{by}"
    if kind in ("histogram", "box") and query.is_raw:
        return f"distribution of {names[0]}{by}"
    if kind == "table" and query.is_raw and len(names) > 3:
        return wording.rows(resolved, resolved.table)
    return sentences.subject(resolved).removesuffix(", lowest first").replace(" of the year", "")


def _label(resolved: Resolved, columns: Columns, name: str) -> str:
    if group := columns.groups.get(name):
        return wording.capital(wording.group(resolved, group).removesuffix(" of the year"))
    measure = columns.measures.get(name) or columns.parts.get(name)
    return wording.capital(wording.figure(resolved, measure)) if measure and not columns.members else name


def _format(resolved: Resolved, part: Group | Measure) -> Format | None:
    if isinstance(part, Measure):
        return _measure_format(resolved, part)
    if part.bands or not part.named or part.period in ("weekday", "month_of_year"):
        return None
    column, period = resolved.profile(part), part.period
    if column.dated and period not in (*calendar.CYCLES, *calendar.YEARS):
        return cast(Format, period or calendar.own_period(column))
    return "plain" if (period or column.numeric) and column.role != "measure" and not column.codes else None


def _measure_format(resolved: Resolved, measure: Measure) -> Format | None:
    query = resolved.query
    show = query.baseline.show if query.baseline and measure in query.measures else None
    if show in ("ratio", "index"):
        return None
    if measure.aggregate in ("rate", "growth", "fraction") or query.share or show == "growth":
        return "fraction"
    if measure.aggregate == "difference" and measure.parts[0].aggregate in ("rate", "fraction"):
        return "fraction"
    if measure.column and measure.aggregate in ("value", "min", "max", "median", "mode", "first", "last"):
        column = resolved.profile(measure)
        if column.numeric and column.role != "measure" and column.place is None:
            return "plain"
    return "percent" if _unit(resolved, measure) == "%" else None


def _unit(resolved: Resolved, part: Group | Measure) -> Any:
    if isinstance(part, Group):
        return resolved.profile(part).unit if part.named and not (part.bands or part.period) else None
    query = resolved.query
    show = query.baseline.show if query.baseline else "both"
    if query.share or show in ("growth", "ratio", "index"):
        return None
    changes = part.aggregate == "difference" or show == "difference"
    part = part.parts[0] if part.aggregate == "difference" else part
    if part.metric:
        unit = scope.metric_of(resolved.catalog, part).unit
    else:
        counts = part.aggregate in ("count", "distinct", "new", "variance") or part.each in ("count", "distinct")
        unit = resolved.profile(part).unit if part.named and not counts else None
    return "points" if unit == "%" and changes else unit
