"""Tests that are put to whole groups or things, and not to single rows."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Field, Filter, Group, Measure
from askplot.planners.embedded.composing.binding import mentioned_tables
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.query import scope


def own_conditions(draft: Draft) -> Drafts:
    """A test on a figure is put to the groups, or to the things that the question counts or names."""
    query = draft.query
    if draft.wants("than") and query.measures:
        yield from _than_a_member(draft)
        return
    test = next((each for each in query.filters if each.on_groups), None)
    if test is None or test.measure is None:
        yield draft
        yield from _in_one_and_not_another(draft)
        yield from _with_no_such_row(draft)
        return
    figure = replace(test.measure, table=test.measure.table or draft.table)
    rest, test = draft.without(test), replace(test, measure=figure)
    if test.values == (0,) and test.op == "in":  # "no staff over 50" is about which staff, and not which teams
        own = tuple(each for each in rest.query.filters if each.named and each.table == figure.table)
        rest, test = rest.without(*own), replace(test, measure=replace(figure, where=own))
    if query.groups:
        plain = any(not measure.named for measure in query.measures) and not draft.said.has("count") and figure.named
        shown = rest.having(measures=(figure,)) if plain else rest
        yield shown.filtered(test).judged("test on groups", 1.5 * (test.values == (0,) and test.op == "in"))
    for rank, thing in enumerate(_things(draft, figure)[:2]):
        cost = 0.4 * rank + 0.5 * bool(query.groups) * draft.groups_by(thing) - 0.2 * (test.values == (0,))
        yield rest.filtered(replace(test, **thing.place())).judged(f"test on things {bool(query.groups)}", cost + 0.2)
    if figure.named and figure.aggregate in (None, "sum"):
        yield rest.filtered(replace(test, measure=None, **figure.place())).judged("test of a total on rows", 1.0)


def _things(draft: Draft, figure: Measure) -> list[Field]:
    counted = [
        m.per or m for m in draft.query.measures if m.aggregate == "distinct" or (m.per and m.aggregate == "count")
    ]
    others = [table for table in mentioned_tables(draft) if table != figure.table]
    keys = [Field(column=key[0], table=table) for table in others if len(key := draft.catalog.rows_of(table).key) == 1]
    named = [term.group for term in draft.said.terms if term.group.column and draft.sort(term.group) in ("label", "id")]
    found = [each.field for each in (*counted, *keys, *named) if not (isinstance(each, Group) and each.period)]
    return [field for field in dict.fromkeys(found) if field != figure.field]


def _than_a_member(draft: Draft) -> Drafts:
    """ "which have more sales than Chairs", "how many wards had more crimes than ward 8"."""
    sign, rival = draft.said.get("than")
    counted = [m for m in draft.query.measures if m.aggregate == "distinct" and m.field == rival.field]
    figure = next((m for m in draft.query.measures if m not in counted), Measure(table=draft.table))
    if figure.parts or figure.per or not rival.named:
        return
    others = (test for test in draft.query.filters if test.named and not (test.measure or test.than))
    test = Filter(op=sign, measure=figure, than=replace(figure, where=(*figure.where, rival, *others)))
    draft, unasked = draft.using("than"), not draft.groups_by(rival)
    if counted:
        yield draft.having(measures=tuple(counted)).filtered(replace(test, **rival.place()))
    else:
        yield draft.grouped(rival.field).filtered(test).judged("groups above a member", 0.8 * unasked)
        yield draft.grouped(rival.field).judged("a member among the rest", 0.9)


def _with_no_such_row(draft: Draft) -> Drafts:
    """Teams that don't have a player from Peru have none, where others have one who isn't."""
    shown = scope.tables_of(*draft.query.groups, *draft.query.measures)
    for test in (each for each in draft.query.filters if each.exclude and each.named and each.table not in shown):
        catalog, table = draft.catalog, test.table or ""
        key = catalog.rows_of(shown[0]).key if shown and scope.are_joined(catalog, shown[0], table) else ()
        if len(key) == 1 and scope.repeating_key(shown[0], scope.joins(catalog, shown[0], [table]), catalog):
            rows = Measure(table=table, aggregate="count", where=(replace(test, exclude=False),))
            none = Filter(column=key[0], table=shown[0], measure=rows, values=(0,))
            yield draft.without(test).filtered(none).judged("no such row", -0.3)


def _in_one_and_not_another(draft: Draft) -> Drafts:
    """ "customers who bought in 2016 but not in 2017" is about each customer's rows together."""
    filters = draft.query.filters
    labels = [test for test in filters if test.named and test.op == "in" and not draft.last]
    pairs = [(a, b) for a in labels for b in labels if (a.field, a.period) == (b.field, b.period)]
    pairs = [(a, b) for a, b in pairs if b.exclude > a.exclude and not draft.said.has("edit", "instead")]
    both = [test for test in labels if len(test.values) == 2 and draft.said.has("both")]
    tested = scope.tables_of(*filters)
    things = _things(draft, Measure()) if pairs or both else []
    repeated = [t for t in things if t.table not in tested or draft.profile(t).distinct < draft.profile(t).count]
    for thing in repeated[:1]:
        tests = pairs[0] if pairs else tuple(replace(both[0], values=(value,)) for value in both[0].values)
        others = [t for t in filters if t.named and not t.measure and t.field not in (tests[0].field, thing)]
        others = [test for test in others if test.table == tests[0].table]  # they hold for both halves
        rows = [
            (Measure(table=test.table, aggregate="count", where=(replace(test, exclude=False), *others)), test.exclude)
            for test in tests
        ]
        members = (
            Filter(**thing.place(), measure=count, op="in" if absent else ">", values=(0,)) for count, absent in rows
        )
        unasked = bool(draft.query.measures) and draft.groups_by(thing) and not draft.said.measures
        apart = draft.using("both").without(*(pairs[0] if pairs else both[:1])).filtered(*members)
        yield apart.judged(f"membership {unasked}", -2.5 + 1.5 * unasked)
