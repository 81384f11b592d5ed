"""The shape of the answer: figures for groups, points, a spread of values, or a map."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from askplot.core.query import Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.composing.measuring import OFFERED
from askplot.planners.embedded.said import CHANNELS
from askplot.query import scope
from askplot.query.resolving.members import MOST_BINS
from askplot.retrieval import words_of

UNASKED_POINTS = "points unasked"
_MOST_SHOWN = 100  # "each" asks for every member, up to here
_LAYOUTS: dict[str, tuple[str, Any]] = {
    **{stack: ("stack", stack) for stack in ("group", "stack", "percent")},
    "vertical": ("horizontal", False),
    "horizontal": ("horizontal", True),
    "trend": ("trend", True),
    "log": ("log", ("",)),  # of the measures, whatever they come to be called
}


def hear_wishes(draft: Draft) -> Drafts:
    said, layout = draft.said, draft.said.settings.get("layout", ())
    wishes: dict[str, Any] = dict(wish for name, wish in _LAYOUTS.items() if name in layout)
    draft = draft.using("chart", "layout", "x").wishing(**wishes, **({"x": said.get("x")} if said.has("x") else {}))
    kinds = list(dict.fromkeys(said.settings.get("chart", ())))
    yield from (
        draft.wishing(kind=kind).judged("two kinds", 0.5 + 0.3 * n) if len(kinds) > 1 else draft.wishing(kind=kind)
        for n, kind in enumerate(kinds)
    )
    if not kinds:
        yield draft


def _raw(draft: Draft, kind: str) -> Draft:
    measures = tuple(replace(each, aggregate="value") for each in draft.query.measures)
    return draft.having(measures=measures, share=None).wishing(kind=kind).using("distribution", "points", "bin")


def choose_shape(draft: Draft) -> Drafts:
    query, said, kind = draft.query, draft.said, draft.kind
    bare = [measure for measure in query.measures if measure in draft.open_measures or (query.is_raw and measure.named)]
    plain = bool(bare) and len(bare) == len(query.measures) and not (query.window or query.baseline or query.limit)
    if draft.last and query.is_raw and not said.has("chart") and kind in ("map", "table"):
        yield draft
    elif said.has("relation", "coefficient") and len(bare) == 2:
        yield draft.using("relation").having(
            measures=(Measure(table=draft.table, aggregate="correlation", parts=tuple(bare)),)
        )
    elif said.has("relation", "related") and plain and len(bare) == 2 and kind is None and _is_split(draft):
        pair = Measure(table=draft.table, aggregate="correlation", parts=tuple(bare))
        named = not draft.question.words.isdisjoint(("correlation", "correlate"))
        yield (
            draft.using("relation").having(measures=(pair,)).judged(f"a coefficient each {named}", 0 if named else 2.5)
        )
        yield from _points(draft.judged(f"points for a coefficient {named}", 1.5 * named))
    elif kind == "map":
        yield from _map(draft)
    elif plain and len(bare) > 1:
        yield from _points(draft)
    elif plain:
        yield from _spread(draft)
    else:
        yield from _figures(draft)


def _is_split(draft: Draft) -> bool:
    groups = draft.with_role("each", "by", "per", "color")
    return any(
        scope.size(draft.catalog, group, draft.query) < draft.catalog.table(draft.table).rows / 3 for group in groups
    )


def _figures(draft: Draft) -> Drafts:
    query, kind = draft.query, draft.kind
    if kind == "histogram" or (kind == "box" and not query.is_raw):
        draft = draft.wishing(kind="bar").judged(f"{kind} of groups", 0.3 if kind == "histogram" else 2)
    if query.is_raw and kind not in (None, "table", "scatter"):
        draft = draft.having(measures=tuple(replace(each, aggregate=None) for each in query.measures))
    if len(query.measures) > 1 and query.groups and kind is None and draft.said.has("relation", "related"):
        yield draft.using("relation").wishing(kind="scatter")
    if len(query.measures) > 1 and not query.groups and not query.is_raw:
        alike = len({(m.aggregate, m.named and draft.profile(m).unit) for m in query.measures}) == 1
        drawn = kind not in (None, "value", "table") or (
            alike and (len(query.measures) > 2 or draft.said.has("relation"))
        )
        bars = draft.using("relation").grouped(Group(measures=True))
        yield from [bars.judged(f"figures as bars {drawn}", 0 if drawn else 1.0)] * (drawn or alike)
        draft = draft.judged(f"figures as values {drawn}", 1.0 * drawn)
    yield draft.using("distribution") if query.groups else draft


def _points(draft: Draft) -> Drafts:
    """Several numbers with no aggregate: a point for each row, or a total for each group."""
    query, said, kind = draft.query, draft.said, draft.kind
    related = (
        said.has("relation", "related") or said.has("points") or "x" in draft.wishes or bool(draft.with_role("label"))
    )
    related = related or len(said.settings.get("comparative", ())) > 1  # "do heavier cars use more fuel"
    versus, along = said.has("relation", "versus"), draft.timeline is not None
    sizes = [draft.profile(each) for each in query.measures]
    alike = len({column.unit for column in sizes}) == 1 and all(column.additive for column in sizes)
    how = f"{kind == 'scatter'} {related} {versus} {bool(query.groups)} {along} {alike}"
    if kind is None and not (related or versus) and (query.groups or draft.last):
        yield _raw(draft, "scatter").judged(UNASKED_POINTS, 2.5).judged(OFFERED)
    elif kind in (None, "scatter"):
        cost = 0 if kind or related else (0.3 if versus else 0.6) + (0.7 * bool(query.groups)) + 2 * along
        points = _raw(draft, "scatter").using("relation", "comparative", "transform")
        shared = set.intersection(*(set(words_of(column.name)) for column in sizes))
        if shared and draft.with_role("by", "each") and not (kind or related):  # "gas use vs coal use by country"
            points = points.judged("points of like figures", 1.0)
        if scope.is_series(draft.catalog, draft.table) and not (kind or related):
            points = points.judged(f"points of a series {versus} {alike}", 0.8 * (alike or not versus))
        yield points.judged(f"points {how}", cost + 0.8 * (len(query.measures) > 2))
        if any(
            group.column and draft.profile(group).distinct < 0.7 * draft.profile(group).count for group in query.groups
        ):
            each = bool(draft.with_role("label", "each", "per", "which"))
            yield (
                draft.using("relation", "points")
                .wishing(kind="scatter")
                .judged(f"a point a group {each}", cost + (0.2 if draft.with_role("label") else 1.5))
            )
    if kind == "table":
        yield _raw(draft, "table").judged("rows in a table", 0.5 * bool(query.groups))
    if kind != "scatter":
        yield from _figures(
            draft.using("relation").judged(
                f"not points {how}", 0 if kind else 1.8 * related + 0.5 * versus * (not along)
            )
        )


def _spread(draft: Draft) -> Drafts:
    query, said, kind = draft.query, draft.said, draft.kind
    in_parts = said.has("distribution", "parts") and (query.groups or draft.profile(query.measures[0]).additive)
    spread = (said.has("distribution") and not in_parts) or any(map(said.has, ("width", "bins", "bin")))
    how = f"{kind} {spread} {bool(query.groups)}"
    if said.has("width") and not query.groups and (bins := _bins(draft, query.measures[0], said.get("width"))):
        counted = draft.using("width", "distribution").having(measures=(Measure(table=draft.table),))
        yield counted.grouped(bins).wishing(kind="bar", show_all=True)
    elif (kind == "histogram" and not said.has("direction")) or (kind in (None, "bar") and spread):
        shown = (
            _raw(draft, "histogram")
            .using("bins")
            .wishing(**({"bins": int(said.get("bins"))} if said.has("bins") else {}))
        )
        yield shown.judged(f"histogram {how}", 1.0 * bool(query.groups) + 0.6 * (kind == "bar"))
    if kind == "box" or (kind is None and spread and query.groups):
        yield _raw(draft, "box").judged(f"boxes {how}", 0.3 * (kind is None))
    elif kind == "scatter" and query.groups:
        yield _raw(draft, "scatter").judged("points along a group", 0.3)
    elif not query.groups and kind is None and not spread and query.filters:
        label = schema.label_of(draft.catalog, draft.table)
        yield (draft.grouped(label) if label else _raw(draft, "table")).judged("each row's figure", 2.2)
    if kind != "box":
        yield from _figures(
            draft.judged(
                f"one figure {how}", 1.5 * ((spread or kind == "histogram") and not query.groups) + 0.4 * spread
            )
        )


def _bins(draft: Draft, measure: Measure, width: float) -> Group | None:
    column = draft.profile(measure)
    fits = measure.column and column.numeric and column.count and column.maximum - column.minimum <= width * MOST_BINS
    return Group(**measure.place(), width=width) if fits else None


def _map(draft: Draft) -> Drafts:
    query, catalog = draft.query, draft.catalog
    if any(group.column and draft.profile(group).place for group in query.groups):
        yield draft.using("distribution")
        return
    columns = schema.columns(catalog, draft.table)
    ends = [next((c for c in columns if c.place == name), None) for name in ("longitude", "latitude")]
    if ends[0] and ends[1]:
        extra = [m for m in draft.open_measures if not draft.profile(m).place]
        dots = (*(Measure(column=c.name, table=c.table) for c in ends if c), *extra[:1])
        yield _raw(draft.having(measures=dots), "map").using("which").judged("dots on a map", 0.4 * bool(query.groups))
    areas = [field for field in schema.places(catalog, draft.table) if draft.profile(field).place]
    for rank, field in enumerate(areas[:2]):
        yield draft.using("which", "distribution").grouped(field, "x").judged("areas implied", 0.3 + rank)
    if query.groups:
        yield draft.wishing(kind="bar").judged("no outlines", 1.0)
    elif not areas and not all(ends):
        yield draft.refused(f"A map needs countries, states or coordinates, and {draft.table} has none.", 0.5)


def bin_groups(draft: Draft) -> Drafts:
    """A number with many values is grouped in bins."""
    said = draft.said
    many = [g for g in draft.query.groups if g.column and not (g.bands or g.width) and draft.sort(g) == "quantity"]
    if not many or draft.query.is_raw:
        yield draft
        return
    group, column = many[0], draft.profile(many[0])
    asked = said.has("width") or said.has("bin") or said.has("bins")
    yield draft.judged(
        f"every value a group {column.distinct > 40} {asked}",
        0.8 * (column.distinct > 40 + 60 * (column.type == "integer")) + 1.5 * asked,
    )
    usual = 10 ** math.floor(math.log10(max((column.maximum - column.minimum) / 3, 1e-9))) if column.count else 1
    if (column.distinct > 40 or asked) and (bins := _bins(draft, Measure(**group.place()), said.get("width") or usual)):
        yield (
            draft.without(group)
            .grouped(bins, draft.roles.get(group, ""))
            .using("width", "bin")
            .judged("binned", 0.4 * (not asked))
        )


def assign_channels(draft: Draft) -> Drafts:
    """The groups go in the order x, colour, panel."""
    query = draft.query

    def claim(group: Group) -> tuple[float, ...]:
        role = draft.roles.get(group, "")
        order = {"x": 0, "color": 3, "y": 3, "facet": 4, "label": 5}.get(
            role, 2 - (role == "which" and not draft.timeline)
        )
        along = draft.is_timeline(group) and scope.size(draft.catalog, group, query) > 2 and draft.kind != "bar"
        inner = 0.2 * (role == "" and "stack" in draft.wishes)  # "dishes by region" has a bar for each region
        coarse = 0.2 / (1 + scope.size(draft.catalog, group, query)) * (draft.kind == "treemap")
        return order - 0.5 * along + inner + coarse, group.measures or bool(group.columns)

    groups = (
        query.groups
        if draft.last and set(query.groups) == set(draft.last.groups) and not draft.roles
        else tuple(sorted(query.groups, key=claim))
    )
    places = {n: groups.index(group) for n, group in enumerate(query.groups)}
    limit, share, measures = query.limit, query.share, query.measures
    if limit:
        limit = replace(
            limit, of=None if limit.of is None else places[limit.of], within=tuple(places[n] for n in limit.within)
        )
    if share:
        share = replace(share, within=tuple(places[n] for n in share.within))
    wishes = {name: value for name, value in draft.wishes.items() if name not in ("x", "y") or isinstance(value, str)}
    if draft.kind == "scatter":
        named = {
            wish.field: name for name, wish in draft.wishes.items() if name in CHANNELS and isinstance(wish, Measure)
        }
        if draft.said.has("relation", "versus") and not draft.last and len(measures) > 1:
            measures = (measures[1], measures[0], *measures[2:])  # y against x
        measures = tuple(
            sorted(measures, key=lambda m: {"x": 0, "y": 2, "size": 3, "color": 4}.get(named.get(m.field, ""), 1))
        )
    wishes |= {role: group for group in groups if (role := draft.roles.get(group, "")) in ("facet", "label", "color")}
    whole = all(scope.size(draft.catalog, group, query) <= _MOST_SHOWN for group in groups)
    if groups and whole and (draft.with_role("each") or query.order or draft.said.has("edit", "all")):
        wishes["show_all"] = True
    yield draft._replace(wishes=wishes).having(groups=groups, limit=limit, share=share, measures=measures)
