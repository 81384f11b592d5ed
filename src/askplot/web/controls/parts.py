"""The reading as a row of parts, each of which can be changed or removed, and what can be added to it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from askplot.catalog import Catalog
from askplot.core.chart import ChartKind
from askplot.core.errors import AskplotError, PlanError
from askplot.core.plan import Plan
from askplot.core.query import Field, Measure, Query
from askplot.query import Resolved, charting, plan_of, resolve, scope, wishes_of, wording
from askplot.query.columns import Columns
from askplot.query.edits import Edit, edited
from askplot.query.resolving.names import bind
from askplot.web.controls import conditions, editors
from askplot.web.controls.forms import Form

_LISTS: dict[str, Any] = {"measures": editors.measure, "groups": editors.group, "filters": conditions.condition}
_CALCULATION = ("share", "window", "baseline")
_ONLY_REMOVED = ("order", "rank")
_KINDS = {"bar": "Bars", "box": "Box plot", "sankey": "Flows", "value": "Number", "scatter": "Scatter plot"}
_OF_ROWS = ("histogram", "box")  # these draw each row's own value
_ALIKE = ("bar", "line", "area", "pie")  # these take the same channels, so they need no query to switch between


class Reading:
    """Raises PlanError where the plan's query no longer fits the tables."""

    def __init__(self, plan: Plan, catalog: Catalog) -> None:
        assert plan.query is not None
        self._plan, self._catalog = plan, catalog
        self._query = bind(plan.query, catalog)
        # An analysis fills the blanks in its own way, and may have no measure at all.
        self._resolved = Resolved(self._query, catalog) if self._query.analysis else resolve(self._query, catalog)
        self._as_asked = replace(self._resolved, query=self._query)

    def row(self, unsure: list[str]) -> dict[str, Any]:
        query = self._query
        additions = {"measures": "A figure", "groups": "A breakdown", "filters": "A filter"}
        if query.measures and not query.limit and (query.groups or query.is_raw):
            additions["limit"] = "Only the top or bottom few"
        if query.measures and query.groups and not any(getattr(query, name) for name in _CALCULATION):
            additions["calculation"] = "A share, running total or change"
        if query.analysis:
            additions = {"filters": additions["filters"]}
        parts = [
            {
                "slot": slot,
                "index": index,
                "lead": lead,
                "words": words,
                "unsure": any(field.column in unsure for field in _fields(part)),
                "removable": slot not in ("measures", "groups") or len(query.measures) + len(query.groups) > 1,
            }
            for slot, index, lead, words, part in self._parts()
        ]
        return {"parts": parts, "additions": [{"slot": slot, "label": label} for slot, label in additions.items()]}

    def kinds(self) -> list[str]:
        if self._query.analysis:
            return []
        found, columns = [], Columns(self._resolved)
        for kind in get_args(ChartKind):
            with suppress(PlanError):
                if self._suits(kind):
                    if kind not in _OF_ROWS:
                        charting.draft(self._resolved, columns, kind, {})
                    found.append(kind)
        return found

    def changed(self, form: Form, slot: str, index: int | None, remove: bool = False) -> Query:
        query = self._query
        if slot in _LISTS:
            parts = getattr(query, slot)
            if index is not None and index not in range(len(parts)):
                raise AskplotError("That part is no longer in the reading.")
            old = None if index is None else parts[index]
            words = "" if index is None else self._words(slot, index)
            new = None if remove else _LISTS[slot](form, self._as_asked, old, words)
            return edited(query, Edit(old, new)) if old or new else query
        if slot == "limit":
            return replace(query, limit=None if remove else editors.limit(form, query))
        if slot == "calculation":
            none: dict[str, Any] = dict.fromkeys(_CALCULATION)
            return replace(query, **(none if remove else editors.calculation(form, self._resolved, query)))
        if slot not in _ONLY_REMOVED:
            raise AskplotError("The reading has no such part.")
        without: dict[str, Any] = {slot: None}
        return replace(query, **without) if remove else query

    def with_query(self, query: Query) -> Plan:
        """The chart keeps its finishing, and its kind if that can still draw the figures."""
        if query.analysis:
            return replace(self._plan, query=query, notes=(), reading="")
        wishes = wishes_of(self._plan)
        with suppress(PlanError):
            return plan_of(query, self._catalog, wishes)
        return plan_of(query, self._catalog, _unplaced(wishes))

    def with_kind(self, kind: str) -> Plan:
        query = self._query
        if kind in _OF_ROWS or (self._plan.chart.kind in _OF_ROWS and query.is_raw and kind != "table"):
            aggregate: Any = "value" if kind in _OF_ROWS else None
            query = replace(query, measures=tuple(replace(each, aggregate=aggregate) for each in query.measures))
        return plan_of(query, self._catalog, _unplaced(wishes_of(self._plan)) | {"kind": kind})

    def _suits(self, kind: str) -> bool:
        query, profile = self._query, self._resolved.profile
        if kind in _OF_ROWS:
            alone = query.measures[0] if len(query.measures) == 1 else Measure()
            simple = replace(alone, aggregate=None) == Measure(**alone.place()) and alone.named
            bare = (
                Query(table=query.table, measures=query.measures, groups=query.groups, filters=query.filters) == query
            )
            few = all(scope.size(self._catalog, group, query) <= 12 for group in self._resolved.query.groups)
            return simple and bare and few and len(query.groups) <= 2 and profile(alone).role == "measure"
        if kind == "map":
            first = query.measures[:2] if query.is_raw and len(query.measures) > 1 else query.groups[:1]
            return any(part.column and profile(part).place for part in first)
        return {"scatter": len(query.measures) > 1, "value": not query.is_raw}.get(kind, True)

    def _parts(self) -> Iterator[tuple[str, int | None, str, str, Any]]:
        query, resolved = self._query, self._resolved
        for slot, lead in (("measures", "of"), ("groups", "by" if query.measures else "of"), ("filters", "for")):
            for index, part in enumerate(getattr(query, slot)):
                yield slot, index, "and" if index else lead, self._words(slot, index), part
        if any(getattr(query, name) for name in _CALCULATION) and resolved.query.measures:
            yield "calculation", None, "as", wording.figure(resolved, resolved.query.measures[0]), None
        if limit := resolved.query.limit:
            end = {"top": "highest", "bottom": "lowest", "both": "highest and lowest"}[limit.end]
            yield "limit", None, "", f"{limit.count} {end}" if limit.count else f"{end} first", None
        if query.order:
            way = "descending" if query.order.descending else "ascending"
            yield "order", None, "", f"{way} by {query.order.by}", None
        if query.rank:
            yield "rank", None, "with", "ranks", None

    def _words(self, slot: str, index: int) -> str:
        """Resolving says which aggregate or period a blank stood for, where it left the parts in their places."""
        asked, filled = getattr(self._query, slot), getattr(self._resolved.query, slot)
        stays_relative = slot == "filters" and not asked[index].measure
        part = filled[index] if len(filled) == len(asked) and not stays_relative else asked[index]
        if slot == "measures":
            part = part if part.aggregate or part.named or part.metric else replace(part, aggregate="count")
            return wording.measure(self._resolved, part)
        if slot == "filters":
            return wording.condition(self._resolved, part)
        return wording.group(self._resolved, part) + (f" in bands of {part.width:,.10g}" if part.width else "")


def kind_choices(plan: Plan, reading: Reading | None) -> dict[str, str]:
    """By label."""
    now = plan.chart.kind
    if plan.query and plan.query.analysis:
        return {wording.capital(wording.spoken(plan.query.analysis.name)): now}
    kinds = reading.kinds() if reading else _ALIKE if now in _ALIKE and not plan.python else ()
    return {_KINDS.get(kind, kind.capitalize()): kind for kind in dict.fromkeys([*kinds, now])}


def first_query(form: Form, catalog: Catalog) -> Query:
    """A chart from no sentence at all."""
    tables = {name: name for name in catalog.primary_names}
    table = form.choice("table", "Table", tables) if len(tables) > 1 else next(iter(tables))
    resolved = Resolved(Query(table=table), catalog)
    measure = editors.measure(form, resolved, None, "")
    groups = (editors.group(form, resolved, None, ""),) if form.toggle("split", "Break it down", True) else ()
    return Query(table=table, measures=(measure,), groups=groups)


def _unplaced(wishes: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in wishes.items() if name not in ("kind", *charting.CHANNELS)}


def _fields(part: Field | None) -> Iterator[Field]:
    if part is not None:
        yield from part.columns_used()
        for inner in (*getattr(part, "parts", ()), *getattr(part, "where", ())):
            yield from _fields(inner)
