"""A follow-up, as edits of the last query."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from askplot.core.query import Filter, Group, Measure, Query
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.said import CHANNELS, Said, Setting, Term
from askplot.query import calendar
from askplot.query.edits import Edit, edited
from askplot.retrieval import words_of

Options = Iterator[tuple[list[Edit], str, float]]  # edits, the name of that choice, and its cost
_LEANING = ("instead", "add", "clear", "again", "those")
_DIRECTIONS = {">": "above", ">=": "above", "<": "below", "<=": "below"}
STANDS_ALONE = "a whole question"


def leans(said: Said) -> str:
    """How much a question needs the one before: "editing", "fragment", "figure" or "whole"."""
    if said.has("afresh"):
        return "whole"
    leaning = (
        said.has("edit", *_LEANING) or said.has("shift") or (said.has("edit", "split", "ever") and not said.measures)
    )
    if leaning or any(term.role in ("removed", "replaced") for term in said.terms):
        return "editing"
    counted = any(term.role in ("counted", "distinct") or (term.is_rows and not said.filters) for term in said.terms)
    counted = counted or said.has("count") or said.has("ranked by") or any(not m.named for m in said.measures)
    bare = [term for term in said.terms if term.role == "" and not term.is_rows]
    is_of_rows = any(term.is_rows for term in said.terms) and not said.has("edit", "only")
    counted = counted or (is_of_rows and any(term.role for term in said.terms))
    grouped = any(term.role not in ("", "counted", "distinct", "all") for term in said.terms)
    ranks = said.has("extreme") and any(term.role == "which" for term in said.terms)
    asks = said.has("asking") or said.has("which") or said.has("listing")
    names_a_figure = said.measures or counted or bare
    is_a_question = asks and (said.terms or (said.has("share") and said.filters))
    if not (names_a_figure or is_a_question or (ranks and not said.has("edit"))):
        return "fragment"
    if ranks and not (names_a_figure or asks):
        return "figure"
    return "whole" if grouped or len(bare) > 1 or asks or counted else "figure"


def weigh_freshness(draft: Draft, has_last: bool) -> Drafts:
    said, how, only = draft.said, leans(draft.said), draft.said.has("edit", "only")
    bare = [term.group for term in said.terms if term.role == "" and term.group.named]
    if how == "figure" and bare and not said.measures and all(draft.sort(each) in ("label", "flag") for each in bare):
        how = "fragment"
    narrows = only and Setting("edit", "only") in (said.parts[0], said.parts[-1])
    how = "editing" if narrows and has_last else how
    if draft.last:
        costs = {"editing": 0, "fragment": 0, "figure": 0.9 - 0.9 * only, "whole": 4.5 - 2.5 * only}
        yield draft.judged(f"follows up: {how}", costs[how])
    elif has_last:
        yield draft.judged(
            f"starts afresh: {how}", {"editing": 3.5, "fragment": 4, "figure": 0.6 + only, "whole": 0}[how]
        )
    elif (
        said.has("edit", "only", "instead", "again")
        and said.parts[0] == Setting("edit", said.get("edit"))
        and not (said.measures or said.has("count") or said.has("share") or said.terms)
    ):
        yield draft.refused("There is no earlier answer to change. Please ask the whole question.", 0)
    else:
        axes = any(term.role in CHANNELS for term in said.terms) or said.has("axes")
        yield draft.judged(
            STANDS_ALONE if how == "whole" and (said.has("chart") or not axes) else f"asked first: {how}",
            1.0 * (how == "fragment"),
        )


def hear_all_of(draft: Draft) -> Drafts:
    """ "all regions" lifts a condition on the region, and "all the orders" lifts every one."""
    said, last = draft.said, draft.last
    if last is None or not last.filters or not (said.has("edit", "all") or said.has("both")):
        yield draft
        return
    tested = {test.field for each in last.filters for test in each.tests()}
    lifted = [term for term in draft.terms if term.group.named and term.group.field in tested and not term.role]
    label = schema.label_of(draft.catalog, draft.table)
    things = [term for term in draft.terms if term.is_rows or term.group.field == label]
    if lifted:
        yield draft._replace(terms=tuple(replace(t, role="all") if t in lifted else t for t in draft.terms)).using(
            "both"
        )
    elif things and not draft.query.filters:
        terms = tuple(term for term in draft.terms if term not in things)
        yield draft._replace(terms=terms).hearing(Setting("edit", "clear")).judged("all the rows", -0.3)
    yield draft.judged(f"all lifts nothing {bool(lifted)}", 2.0 * bool(lifted))


def edit_last(draft: Draft) -> Drafts:
    """What the follow-up names takes the place of its like, or joins it."""
    last, new = draft.last, draft.query
    assert last is not None
    removals = [edit for term in draft.terms for edit in _removals(last, term)]
    if draft.said.has("edit", "clear"):
        removals += [Edit(old=test) for test in last.filters]
    if draft.said.has("edit", "ever") or any(t.role == "all" and draft.is_timeline(t.group) for t in draft.terms):
        removals += [Edit(old=test) for test in last.filters if test.named and draft.is_timeline(test)]
    if any(term.role == "removed" and not _removals(last, term) for term in draft.terms):
        draft = draft.judged("nothing to remove", 3)
    replaced = [term.group for term in draft.terms if term.role == "replaced"]
    base = edited(
        last, *(edit for edit in removals if not any(edit.old and edit.old.field == each.field for each in replaced))
    )
    if draft.said.has("edit", "all") and not draft.terms and not new.filters:
        base = replace(base, limit=None)
    elif draft.wants("shift"):
        draft, base = _shifted(draft, base)
    elif draft.wants("number") and not draft.said.terms:
        draft, base = _renumbered(draft, base)
    for filters, filter_how, filter_cost in _filters(draft, base, new.filters):
        for measures, measure_how, measure_cost in _measures(draft, base, new.measures, replaced):
            for groups, group_how, group_cost in _groups(draft, base, new.groups, replaced):
                query = edited(base, *filters, *measures, *groups)
                judged = draft.judged(f"edit {filter_how}", filter_cost).judged(f"edit {measure_how}", measure_cost)
                judged = judged.judged(f"edit {group_how}", group_cost)
                if draft.said.has("edit", "only") and (groups or (measures and filters)) and not query.limit:
                    judged = judged.judged(f"only, and yet more {bool(groups)}", 1.5)
                yield from _reaggregated(judged._replace(query=query, terms=()).using("edit", "count", "again"))


def _removals(last: Query, term: Term) -> list[Edit]:
    group = term.group

    def is_it(part: Measure | Group | Filter) -> bool:
        return part.named and part.field == group.field

    tests = [Edit(old=test) for test in last.filters if any(map(is_it, test.tests()))]
    parts: list[Group | Measure] = [*last.groups, *last.measures]
    shown = [Edit(old=part) for part in parts if is_it(part)]
    return tests if term.role == "all" else shown or tests


def _renumbered(draft: Draft, last: Query) -> tuple[Draft, Query]:
    """ "make it 300" changes the last number that was said."""
    number = draft.said.get("number")
    tests = [test for test in last.filters if test.op in _DIRECTIONS and test.values and not test.period]
    if last.limit and last.limit.count and number in range(1, 51):
        last = replace(last, limit=replace(last.limit, count=int(number)))
    elif tests and not isinstance(tests[-1].values[0], str):
        last = edited(last, Edit(tests[-1], replace(tests[-1], values=(int(number) if number % 1 == 0 else number,))))
    else:
        return draft, last
    is_year = number in range(1900, 2100)
    return draft.using("number").judged(f"the last number changed {is_year}", 1 if is_year else -1), last


def _shifted(draft: Draft, last: Query) -> tuple[Draft, Query]:
    """ "and the year before"."""
    years = (test for test in last.filters if test.named and test.pins and draft.is_timeline(test))
    for test in (each for each in years if isinstance(each.values[0], int)):
        moved = replace(test, values=(int(test.values[0]) + draft.said.get("shift"),))
        return draft.using("shift"), edited(last, Edit(test, moved))
    return draft, last


def _filters(draft: Draft, last: Query, tests: tuple[Filter, ...]) -> Options:
    """A test takes the place of one on the same column. Where the two can stand together, that is a reading too."""
    said = draft.said
    adds = said.has("edit", "add") or said.has("rival") or said.has("relation")
    named = [test.field for test in tests if test.named and not test.exclude and test.op == "in"]
    gone = [test for test in tests if test.exclude and test.field in named]  # "Ohio, not Texas"
    pairs = [(_like(draft, last, test), test) for test in tests if test not in gone]
    pairs = [(old, _in_place_of(gone, old, test)) for old, test in pairs]
    adds = adds and not gone
    clash = said.has("edit", "add") and any(
        old is None and test.op == "in" and test.named and draft.profile(test).type == "text" for old, test in pairs
    )
    yield [_joined(old, test, adds) for old, test in pairs], "filter" * bool(tests), 1.0 * clash
    if any(old and _narrows(old, test) and not test.exclude for old, test in pairs):
        yield [Edit(*pair) for pair in pairs], f"filter swapped {said.has('edit', 'instead')}", 0.6


def _in_place_of(gone: list[Filter], old: Filter | None, test: Filter) -> Filter:
    """The other labels of the last list stay."""
    values = {value for each in gone if each.field == test.field for value in each.values}
    if old is None or old.op != "in" or old.exclude or values.isdisjoint(old.values):
        return test
    return replace(test, values=tuple(dict.fromkeys((*(v for v in old.values if v not in values), *test.values))))


def _like(draft: Draft, last: Query, test: Filter) -> Filter | None:
    same = [old for old in last.filters if old.field == test.field and bool(old.measure) == bool(test.measure)]
    same = [old for old in same if old.named or old.measure]
    if test.named and draft.is_timeline(test):
        same += [old for old in last.filters if old.named and draft.is_timeline(old)]
    return next((old for old in same if old.period == test.period), same[0] if same else None)


def _narrows(old: Filter, test: Filter) -> bool:
    bounds = _DIRECTIONS.get(test.op, test.op) != _DIRECTIONS.get(old.op, old.op) and not (test.pins or old.pins)
    return test.exclude or bounds or (test.period != old.period and test.period in calendar.CYCLES)


def _joined(old: Filter | None, test: Filter, adds: bool) -> Edit:
    if old and old.op == test.op == "in" and (old.field, old.period) == (test.field, test.period):
        if old.exclude != test.exclude and (test.exclude or adds):
            kept = tuple(value for value in old.values if value not in test.values)
            return Edit(old, replace(old, values=kept) if kept else None if old.exclude else test)
        if old.exclude == test.exclude and (adds or test.exclude):
            return Edit(old, replace(old, values=tuple(dict.fromkeys((*old.values, *test.values)))))
    return Edit(None if old and _narrows(old, test) else old, test)


def _measures(draft: Draft, last: Query, measures: tuple[Measure, ...], replaced: list[Group]) -> Options:
    said = draft.said
    if not measures and said.has("count", "rows", "quantity"):
        measures = (Measure(table=last.table),)
    if not measures:
        yield [], "", 0
        return
    olds = [old for old in last.measures if any(old.field == each.field for each in replaced)]
    model = (olds or [old for old in last.measures if old.named and not old.parts] or [Measure()])[0]
    kept = model.aggregate if model.aggregate not in ("distinct", "count", "rate") else None
    news = [
        replace(m, aggregate=kept, percentile=model.percentile, per=model.per) if m.named and m.aggregate is None else m
        for m in measures
    ]
    typed, before = draft.question.words, set(words_of(model.column or ""))
    # What wasn't typed of the new name is as before: "add gas", to coal use.
    alike = any(before >= (rest := set(words_of(new.column or "")) - typed) and bool(rest) for new in news)
    adds = said.has("edit", "add") or (last.is_raw and "size" in draft.wishes)
    gone = olds or (_axis_that_gives_way(draft, last, news) if last.is_raw else list(last.measures))
    swaps = zip_longest((old for old in gone if old not in news), (new for new in news if new not in gone))
    yield [Edit(*pair) for pair in swaps], f"measure swapped {alike}", 2.5 * (adds or said.has("sort")) - 0.9 * alike
    if not olds:
        cost = 0 if adds else 2.5 if said.has("edit") else 1.3
        yield [Edit(new=new) for new in news], f"measure added {alike}", cost - 0.9 * alike


def _axis_that_gives_way(draft: Draft, last: Query, news: list[Measure]) -> list[Measure]:
    """The one that is named, or whose column is named like the new one. Or else y."""
    if len(news) > 1:
        return list(last.measures[-len(news) :])
    if "x" in draft.wishes or draft.said.has("relation", "versus"):
        return list(last.measures[:1])
    words = set() if "y" in draft.wishes else set(words_of(news[0].column or ""))
    return [max(reversed(last.measures), key=lambda old: len(words & set(words_of(old.column or ""))))]


def _groups(draft: Draft, last: Query, groups: tuple[Group, ...], replaced: list[Group]) -> Options:
    said, news = draft.said, [group for group in groups if group not in last.groups]
    if not news:
        yield [], "", 0
        return
    olds = [old for old in last.groups if any(old.field == each.field for each in replaced)]
    same = [old for old in last.groups for new in news if old.field == new.field]
    splits = said.has("edit", "add", "split") or any(
        draft.roles.get(new) in ("color", "facet", "label") for new in news
    )
    instead = said.has("edit", "instead", "again") and (not splits or "instead" in draft.question.words)
    if not (olds or same) and len(last.groups) + len(news) <= 3:
        cost = 0 if not last.groups else 1.8 if instead else 0 if splits else 0.9
        yield [Edit(new=new) for new in news], f"group added {splits} {instead}", cost
    timed = [old for old in last.groups if draft.is_timeline(old) == draft.is_timeline(news[0])]
    for rank, old in enumerate(olds or same or (timed or list(last.groups))[::-1]):
        cost = 0 if instead else (2.0 if splits else 0.3) + (not timed and draft.is_timeline(old))
        cost = 0 if olds or same else cost + 0.7 * rank
        yield [Edit(old, news[0]), *(Edit(new=new) for new in news[1:])], f"group swapped {splits} {instead}", cost


def _reaggregated(draft: Draft) -> Drafts:
    """ "make it the median"."""
    query, aggregate = draft.query, draft.said.get("aggregate")
    at_an_end = all(m.aggregate in ("min", "max") for m in query.measures) and not (query.limit or draft.said.terms)
    if (at_an_end or draft.said.has("another aggregate")) and draft.said.has("extreme") and not aggregate:
        aggregate = "min" if draft.said.has("extreme", "low") else "max"
        draft = draft.using("extreme", "judged", "sized")
    if aggregate and aggregate != "percentile" and any(m.named and not m.parts for m in query.measures):
        changed = [replace(m, aggregate=aggregate) if m.named and not m.parts else m for m in query.measures]
        kept = query.measures if draft.said.has("edit", "add") else ()
        draft = draft.using("aggregate").having(measures=tuple(dict.fromkeys((*kept, *changed))))
    if draft.said.has("count", "rows", "quantity", "loose") and not draft.said.has("share"):
        draft = draft.having(share=None)
    yield draft
