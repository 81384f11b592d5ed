"""Find the table, and a column for each period and each test that named none."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import Band, Field, Filter, Group, Measure, Query
from askplot.language import periods
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.grammar.conditions import on_column
from askplot.planners.embedded.parsing import Doubted
from askplot.planners.embedded.said import Setting, Term
from askplot.query import calendar, scope
from askplot.query.resolving.names import has_period
from askplot.retrieval import words_of


def mentioned_tables(draft: Draft) -> list[str]:
    said = draft.said
    ranked = said.settings.get("ranked by", ())
    parts = (*said.measures, *ranked, *(term.group for term in said.terms), *said.filters)
    return list(dict.fromkeys(part.table for part in parts if part.table))


def choose_table(draft: Draft) -> Drafts:
    said, tables = draft.said, mentioned_tables(draft)
    measures = (*said.settings.get("ranked by", ())[:1], *said.measures)
    draft = draft._replace(query=Query(measures=tuple(dict.fromkeys(measures)), filters=said.filters), terms=said.terms)
    draft = draft.using("ranked by")
    if said.has("refusal"):
        yield draft.refused(said.get("refusal"), 0.5)
    elif said.has("beyond"):
        yield draft.refused(f"That asks for {said.get('beyond')}, which I can't do without a language model.", 0)
    elif draft.last and all(scope.are_joined(draft.catalog, draft.last.table or "", table) for table in tables):
        yield draft.having(table=draft.last.table)
    elif tables and not draft.last:
        apart = [table for table in tables if not scope.are_joined(draft.catalog, tables[0], table)]
        yield (draft.judged("unjoined table", 2.0 * len(apart)) if apart else draft).having(table=tables[0])
    elif not draft.last:
        searched = draft.question.linking.tables
        yield from (
            draft.having(table=t).judged("no table named", 0.3 + 1.5 * (len(searched) > 1)) for t in searched[:3]
        )


def bind_times(draft: Draft) -> Drafts:
    """Periods go to a date that the question names, or else to the table's main one."""
    parts: list[Group | Filter] = [term.group for term in draft.terms]
    parts += [test for each in draft.query.filters for test in each.tests()]
    parts += [band.where[0] for term in draft.terms for band in term.group.bands if band.where]
    parts += [test for _, test in draft.said.settings.get("than", ())]
    loose = [part for part in parts if part.period and part.column is None]
    if not loose:
        yield draft
        return
    named = [term.group.field for term in draft.terms if term.group.column and draft.sort(term.group) == "date"]
    named += [group.field for group in (draft.last or Query()).groups if draft.is_timeline(group)]
    tables = list(dict.fromkeys([draft.table, *mentioned_tables(draft)]))
    if len(draft.catalog.names) > 1:
        tables += [t for t in draft.question.linking.tables if scope.are_joined(draft.catalog, draft.table, t)]
    others = [time for table in tables for time in schema.timelines(draft.catalog, table)]
    others.sort(key=lambda time: (time.table != draft.table, -_hints(draft, time)))  # "exports", for Date Exported
    times = list(dict.fromkeys([*named, *others]))
    if all(part.period == "hour_of_day" for part in loose):  # an export may have the time beside the date
        times += [scope.field_of(c) for c in schema.columns(draft.catalog, draft.table) if c.type == "time"]
    found = 0
    for time in [*times[:4], None]:
        bound = {part: _bound(draft, part, time, time in named) for part in loose}
        if all(bound.values()) and (time or not found):
            told = time is None or len(times) == 1 or time in named or _hints(draft, time) > 0
            how = f"time column {min(found, 1)} {told} {time in named}"
            yield _rebound(draft, bound).judged(how, (0.6 if told else 1.1) * bool(found) + 0.3 * found)
            found += 1
    kept = tuple(term for term in draft.terms if term.group not in loose or term.role not in ("", "counted", "per"))
    if not found and kept != draft.terms:
        rows = [Measure(table=draft.table)] * any(term.role == "counted" for term in draft.terms if term not in kept)
        things = all(term.is_plural and not term.role for term in draft.terms if term not in kept)  # "on days when"
        doubt = f"a period with no column {bool(rows)} {things}", 0.6 if rows or things else 2.5
        yield from bind_times(draft._replace(terms=kept).measuring(*rows).judged(*doubt))
    if not found:
        period = (loose[0].period or "").replace("auto", "date").replace("_", " ")
        yield draft.refused(f"That needs the {period}, and {draft.table} has no column for it.", 1.0)


def _hints(draft: Draft, time: Field) -> int:
    return draft.question.overlap(" ".join({*words_of(time.column or "")} - {"date", "time", *calendar.TIMELINES}))


def _bound(draft: Draft, part: Group | Filter, time: Field | None, was_named: bool) -> Group | Filter | None:
    period = part.period or ""
    table = time.table or "" if time else draft.table
    cycle = calendar.CYCLE_OF.get(period, period)
    own = next((c for c in schema.columns(draft.catalog, table) if c.time == calendar.OWN_COLUMNS.get(cycle, "")), None)
    if own and period in calendar.CYCLES and not was_named and (labelled := _in_own_column(draft, part, own)):
        return labelled
    if time and has_period(draft.profile(time), period):
        return replace(part, **time.place())
    if isinstance(part, Filter):
        return None
    days = schema.columns(draft.catalog, table) if period == "day" else []
    written = (c for c in days if "date" in words_of(c.name) or c.time == "weekday")
    own = (own if period != "year" else None) or next(written, None)  # a date with no year is only a label
    return _in_own_column(draft, part, own) if own else None


def _in_own_column(draft: Draft, part: Group | Filter, column: ColumnProfile) -> Group | Filter | None:
    """A weekday's number means different days in different tables, so only its name is trusted."""
    moved = replace(part, column=column.name, table=column.table, period=None)
    if isinstance(moved, Group) or (column.numeric and column.time != "weekday"):
        return moved
    number_of = {"weekday": periods.weekday_number, "month": periods.month_number}.get(
        column.time or "", periods.QUARTERS.get
    )
    labels = draft.catalog.values(column.table, column.name) or {}
    found = tuple(label for label in labels if number_of(str(column.codes.get(label, label)).lower()) in moved.values)
    return replace(moved, values=found) if found and moved.op == "in" else None


def _rebound(draft: Draft, bound: dict[Any, Any]) -> Draft:
    def test(each: Filter) -> Filter:
        found: Filter = bound.get(each, each)
        return replace(found, parts=tuple(map(test, each.parts))) if each.parts else found

    def term(each: Term) -> Term:
        bands = tuple(Band(name=band.name, where=tuple(map(test, band.where))) for band in each.group.bands)
        return replace(each, group=replace(bound.get(each.group, each.group), bands=bands))

    than = tuple(
        Setting("than", (p.value[0], test(p.value[1]))) if isinstance(p, Setting) and p.name == "than" else p
        for p in draft.said.parts
    )
    draft = draft._replace(
        terms=tuple(map(term, draft.terms)),
        said=replace(draft.said, parts=than) if draft.said.has("than") else draft.said,
    )
    return draft.having(
        filters=tuple(map(test, draft.query.filters)), fiscal_start=draft.said.get("fiscal start")
    ).using("fiscal start")


def bind_rival(draft: Draft) -> Drafts:
    """What follows "than" is the other side of a comparison, or the bar that groups must pass."""
    if not draft.wants("than"):
        yield draft
        return
    rival = draft.said.get("than")[1]
    if draft.last or any(test.field == rival.field for test in draft.query.filters):
        yield draft.using("than").filtered(rival).hearing(Setting("rival", rival))
    else:
        yield draft.judged("than a member", 0.2)


def merge_filters(draft: Draft) -> Drafts:
    """No row is in Texas and in Ohio, so labels of one column are alternatives."""
    merged: dict[Any, Filter] = {}
    for test in draft.query.filters:
        joins = test.op == "in" and test.named and not (test.measure or test.than)
        key = (test.field, test.period, test.exclude) if joins else test
        before = merged[key].values if joins and key in merged else ()
        merged[key] = replace(test, values=tuple(dict.fromkeys((*before, *test.values)))) if before else test
    filters = []
    for test in merged.values():
        is_label = test.op == "in" and test.column and draft.profile(test).type == "text"
        items = [value for value in test.values if is_label and value in scope.items_of(draft.catalog, test)]
        tests = tuple(replace(test, op="lists", values=(item,), exclude=False) for item in items)
        either = Filter(op="any", parts=tests) if len(tests) > 1 else tests[0] if tests else test
        filters.append(replace(either, exclude=test.exclude))
    yield draft.having(filters=tuple(filters))


def bind_tests(draft: Draft, at: int = 0) -> Drafts:
    """ "over 100" is about a figure that the question names, or else the table's main one."""
    tests = draft.said.settings.get("test", ())
    if at >= min(len(tests), 3):
        yield draft.using("test")
        return
    test, is_money = tests[at]
    measures = [*draft.query.measures, *(draft.last.measures if draft.last else ())]
    bounded = [each for each in (draft.last.filters if draft.last else ()) if each.op != "in" and not each.period]
    own, before = [each for each in draft.query.measures if each.named], [each for each in measures if each.named]
    named = [each.field for each in (*own, *bounded[-1:], *before) if each.named and not getattr(each, "measure", None)]
    terms = (term.group.field for term in draft.terms if term.group.named)
    named += [field for field in terms if draft.sort(field) in ("quantity", "grade") or test.op == "missing"]
    of_people = schema.describes_people(draft.catalog, draft.table) and not is_money
    ages = schema.columns_about(draft.catalog, [draft.table], ["age"])[:of_people]
    fields = list(dict.fromkeys([*named, *ages, *schema.quantities(draft.catalog, draft.table)[:4]]))
    for rank, field in enumerate(fields):
        how = "a named" if field in named else "the age" if field in ages else "an unnamed"
        cost = 0.3 * rank + (0 if field in named else 0.4 if field in ages else 0.8 + 0.5 * len(ages))
        cost += 1.5 * (is_money and not schema.is_money(draft.profile(field)))
        for meaning in on_column(draft.question, field, test):
            bound, doubt = meaning[:2] if isinstance(meaning, Doubted) else (meaning, 0)
            judged = draft.judged(f"test on {how} column {len(fields) > 2} {bool(rank)}", cost + doubt)
            if any(m.field == field and m.aggregate in ("mean", "sum") for m in own) and draft.said.has("which"):
                judged = judged.judged("test on the rows of an aggregate", 1.2)
            if bounded and field == bounded[-1].field:
                judged = judged.judged("test on the last condition's column", -0.8)
            yield from bind_tests(judged.filtered(bound), at + 1)
    if test.values and (draft.last or any(term.role for term in draft.terms) or draft.said.has("which")):
        figures = [*(each.measure for each in bounded if each.measure), *measures]
        figure = next(iter(figures), Measure(**named[0].place()) if named else Measure(table=draft.table))
        cost = 0.2 if figure.aggregate or test.values == (0,) else 0.5 if figure.named else 1.2
        cost -= 0.5 * (test.values == (0,) and test.op == "<")
        yield from bind_tests(draft.filtered(replace(test, measure=figure)).judged("test on the figure", cost), at + 1)
