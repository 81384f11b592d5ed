"""Give each term its use: a group, a measure, something counted, or only a way of speaking."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Filter, Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.said import Setting, Term
from askplot.query import calendar, scope
from askplot.retrieval import words_of

_GROUPING = ("by", "each", "per", "which", "color", "facet", "label")
_STRENGTH = ("", "by", "per", "each", "x", "y", "label", "size", "color", "facet", "which")
_SAID_OF_SOME = ("who", "that", "which", "was", "were", "are", "have", "has", "had", "from")  # "those who returned"
EDITING = ("removed", "replaced", "all")


def place_term(draft: Draft) -> Drafts:
    """The next one. Those that say how they are used go first, so that a bare repeat of one is known for that."""
    waiting = [term for term in draft.terms if term.role not in EDITING]
    if not waiting:
        yield draft
        return
    term = min(waiting, key=lambda each: (each.role in ("counted", "distinct"), each.is_rows))
    at = draft.terms.index(term)
    draft = draft._replace(terms=(*draft.terms[:at], *draft.terms[at + 1 :]))
    what = "period" if term.group.period else "figure" if draft.sort(term.group) == "quantity" else "label"
    what, (before, after), was = "rows" if term.is_rows else what, term.beside, draft.query
    for each in _placed(draft, term):
        use = "grouped" if each.query.groups != was.groups else "measured" if each.query != was else "idle"
        how = f"{term.role or 'bare'} {what} {use}"
        yield each.judged(f"{how} after {before}").judged(f"{how} before {after}") if before else each


def _placed(draft: Draft, term: Term) -> Drafts:
    group = term.group
    if term.role in ("counted", "distinct"):
        yield from _counted(draft, term)
    elif term.is_rows:
        yield from _rows(draft, term)
    elif twin := next((each for each in draft.query.groups if group.named and each.field == group.field), None):
        yield from _again(draft, term, twin)
    elif group.period or group.bands or group.columns:
        yield from _period(draft, term)
    elif draft.sort(group) in ("quantity", "grade"):
        yield from _number(draft, term)
    else:
        yield from _label(draft, term)


def _stronger(one: str, other: str) -> str:
    return max(one, other, key=_STRENGTH.index)


def _again(draft: Draft, term: Term, twin: Group) -> Drafts:
    """A second mention may say more: "order date, by month"."""
    group, role = term.group, _stronger(term.role, draft.roles.get(twin, ""))
    vague = (None, "auto")
    if group.period in vague or group.period == twin.period:
        yield draft.grouped(twin, role)
    elif twin.period in vague:
        yield draft.without(twin).grouped(group, role)
    else:
        yield draft.without(twin).grouped(group, role).judged("the later period", 0.5 - 0.4 * (twin.period == "day"))
        yield draft.judged("the earlier period", 0.8)
        coarse, fine = sorted((twin, group), key=lambda each: each.period not in calendar.YEARS)
        fine = replace(fine, period=calendar.CYCLE_OF.get(fine.period, fine.period))
        if fine.period in calendar.CYCLES:
            both = draft.without(twin).grouped(fine, "by").grouped(coarse, role if coarse is group else "by")
            yield both.judged("two periods", 0.1 + 0.9 * (twin.period == "day"))


def _period(draft: Draft, term: Term) -> Drafts:
    group = term.group
    what = "cycle" if group.period in calendar.CYCLES else "period"
    what = "family" if group.columns else "bands" if group.bands else what
    if draft.said.has("pooled") and what == "period":
        draft = draft.judged("a timeline of pooled years", 2.5)
    yield draft.grouped(group, term.role).judged(
        f"{what} {term.role} as a group", 0.5 * (term.role == "" and what == "period")
    )
    if group.period:
        settled = any(test.field == group.field for test in draft.query.filters)
        yield draft.judged(f"{what} {term.role} ignored {settled}", (2.6 if term.role else 1.6) - 0.9 * settled)


def _label(draft: Draft, term: Term) -> Drafts:
    group, sort, role = term.group, draft.sort(term.group), term.role
    column = draft.profile(group)
    conditions = (*draft.query.filters, *(test for measure in draft.query.measures for test in measure.where))
    tests = [test for each in conditions for test in each.tests()]
    pinned = any(test.field == group.field and (test.pins or test.op != "in") for test in tests)
    measured = any(measure.field == group.field for measure in draft.query.measures)
    name = f"{sort} {role} {'pinned' * pinned}"
    cost = 0.15 * (role == "") + (1.0 if role == "" else 0.4) * (pinned or measured)
    cost += 1.2 * (sort == "flag" and not role and term.beside[0] in _SAID_OF_SOME)
    if sort == "date":
        spread = not calendar.own_period(column) and not scope.is_series(draft.catalog, column.table)
        looks_up = draft.said.has("which", "when") and not draft.said.has("extreme") and bool(tests)
        yield draft.grouped(replace(group, period="auto"), role).judged(
            f"{name} over time", cost + 0.5 * (role == "which") + 1.5 * looks_up
        )
        if looks_up:
            yield draft.grouped(group, "which").using("which").judged("a date looked up")
        elif spread:
            yield draft.grouped(group, role).judged(f"{name} as it is {draft.said.has('chart')}", cost + 0.4)
    elif group.column and column.type == "text" and not pinned and scope.items_of(draft.catalog, group):
        yield draft.grouped(replace(group, items=True), role).judged(f"{name} as a group", cost)
        yield draft.grouped(group, role).judged("lists as they are", cost + 2)
    else:
        yield draft.grouped(group, role).judged(f"{name} as a group", cost)
    unique, is_parent = column.distinct > 0.9 * column.count, draft.catalog.rows_of(column.table).parent == column.name
    ignored = 1.0 if (unique or sort == "id") and role in ("", "per", "each") else 3.0 if role else 2.2
    ignored = 0.1 if (pinned or measured) and not role else ignored
    ignored -= 0.5 * (unique and term.is_plural and role == "")  # "the total for counties that ..."
    yield draft.judged(f"{name} ignored {unique} {bool(draft.query.groups)} {term.is_plural}", max(ignored, 0.1))
    if is_parent and term.is_plural and role == "" and not draft.query.measures:  # "orders by region"
        yield draft.measuring(Measure(**group.place(), aggregate="distinct")).judged("whole documents counted", 0.1)
    if column.numeric and role in ("", "y", "x"):
        yield draft.measuring(Measure(**group.place())).judged(f"{name} as a measure", 1.6)


def _number(draft: Draft, term: Term) -> Drafts:
    group, sort, role = term.group, draft.sort(term.group), term.role
    if not role and draft.profile(group).additive and draft.profile(group).role == "measure":
        sort = "quantity"  # units sold, though they are always from 1 to 5
    query, name = draft.query, f"{sort} {role}"
    if any(leaf.field == group.field for leaf in query.leaves()) and role not in _GROUPING:
        yield draft
        return
    others = any(
        each.group.named and each.group != group and draft.sort(each.group) == "quantity" for each in draft.terms
    )
    rivals = bool(query.measures) or others or draft.said.has("count") or any(t.role == "counted" for t in draft.terms)
    ranks = draft.said.has("extreme") or draft.said.has("sort")
    if role in _GROUPING:
        column, counts = draft.profile(group), any(t.role == "counted" for t in draft.terms) or draft.said.has("count")
        counts = counts or (not query.measures and not others and any(t.is_rows and t.is_plural for t in draft.terms))
        reduces = (counts or any(m.aggregate or not m.named for m in query.measures)) and not ranks
        steps = sort == "grade" or reduces or role in ("each", "which")
        repeats = column.type == "integer" and column.count > 4 * column.distinct
        as_group = (0 if sort == "grade" else 0.3 if steps else 1.0 - 0.4 * repeats) + 0.8 * (not rivals and ranks)
        as_measure = 0.1 if ranks and not query.measures and role == "by" else 1.6 if steps else 0.7
        name += f" {steps} {repeats}"
    else:
        as_group = (0.3 if sort == "grade" else 1.8) + 0.8 * (not rivals)
        as_measure = (0.5 if draft.profile(group).role == "measure" else 1.2) * (sort == "grade" and rivals)
    measure = Measure(**group.place())
    wishes = {role: measure} if role in ("x", "y", "size", "color") else {"x": measure} if role == "by" else {}
    yield draft.measuring(measure).wishing(**wishes).judged(f"{name} as a measure {rivals} {ranks}", as_measure)
    if group.column:
        yield draft.grouped(group, role).judged(f"{name} as a group {rivals}", as_group)
    if role == "per" and sort == "quantity" and "per" not in words_of(group.column or ""):
        yield draft.hearing(Setting("base", (group.field, 1))).judged("per a quantity", 0.3)
    tested = any(test.field == group.field for each in query.filters for test in each.tests())
    yield draft.judged(f"{name} ignored {tested}", 0.8 if tested and not role else 3.0)


def _rows(draft: Draft, term: Term) -> Drafts:
    """A table's name is mostly only the subject. After "by" or "which", its rows are what is shown."""
    table, role = term.group.table or "", term.role
    label = schema.label_of(draft.catalog, table)
    own = any(group.table == table for group in draft.query.groups)
    cost = {"": 0, "per": 0.4, "label": 0.2, "each": 1.3 - own, "which": 2.0 - 0.3 * own}.get(role, 2.0 - own)
    if role == "by" and term.is_plural and draft.said.has("extreme"):  # "top cities by orders"
        role, cost = "ranked by", 0.1
    if role == "which" and draft.said.has("extreme") and not label:  # "the town of the oldest person"
        yield draft.hearing(Setting("single", "said")).judged("single rows ranked", -0.4)
    else:
        yield draft.judged(f"rows {role} ignored {own}", cost)
    if label and not draft.groups_by(label) and role != "ranked by":
        named = draft.profile(label).type == "text"
        yield draft.grouped(label, role).judged(
            f"rows {role} by label {own} {named}", (0.2 if role else 1.4) + own * (role != "which") + 0.5 * (not named)
        )


def _counted(draft: Draft, term: Term) -> Drafts:
    """ "number of nationalities" counts the different ones, or with a chart and no other group, the rows of each."""
    group, query = term.group, draft.query
    if group.period or group.columns:
        yield from _counted_periods(draft, term)
        return
    sort, column, rows = draft.sort(group), draft.profile(group), Measure(table=group.table)
    grouped, others = draft.groups_by(group), any(each.field != group.field for each in query.groups)
    unique, drawn = column.distinct == column.count, draft.said.has("chart") or draft.said.has("sort by")
    name = f"{term.role} {sort} {'among groups' if others else 'alone'}"
    if grouped:
        yield draft.measuring(rows).judged(f"{name}, grouped already")
        return
    if group.column and column.type == "text" and scope.items_of(draft.catalog, group):  # whole cells mean nothing
        yield draft.measuring(rows).grouped(replace(group, items=True), "by").judged("listed items counted", 0.5)
        return
    said_so = term.role == "distinct"
    name += f" {term.is_plural}"
    if sort == "flag" and not said_so:
        ticked = Filter(**group.place(), values=(scope.yes_value(column),))
        yield draft.measuring(rows).filtered(ticked).judged(f"{name} as ticked", 0.2 + 0.8 * (drawn and not others))
    if sort in ("quantity", "grade") and not said_so:
        is_money = term.is_plural and column.type == "decimal" and schema.is_money(column)  # "number of payments"
        yield draft.measuring(Measure(**group.place())).judged(
            f"{name} as itself {is_money}", (0.1 if column.role == "measure" else 0.9) + 1.5 * is_money
        )
    is_code = term.is_plural and column.role != "measure"  # "how many wards"
    # Then it is no name for the rows.
    few = column.distinct < 0.2 * column.count or draft.catalog.rows_of(column.table).parent == column.name
    costs = {"quantity": 1.8, "grade": 1.2 - 0.8 * is_code, "flag": 2.5}
    vague = 0 if said_so else costs.get(sort, 0.2 if term.is_plural else 0.8)
    if not unique or column.nulls:
        yield draft.measuring(Measure(**group.place(), aggregate="distinct")).judged(
            f"{name} as different values {drawn}", vague + drawn * (not others)
        )
    yield draft.measuring(rows).judged(
        f"{name} as rows {unique} {few}",
        0.8 * (sort == "quantity") if unique and not column.nulls else 0.9 + 2 * said_so + (not others) + few,
    )
    if group.column:
        asked = len(draft.with_role("")) < len(query.groups)
        by_itself = draft.measuring(rows).grouped(group, "")
        cost = (0.1 if drawn else 0.4 + 1.4 * term.is_plural + 2 * said_so) + (1.4 if asked else 0.4) * others
        yield by_itself.judged(f"{name} as its own group {drawn}", cost + 0.6 * (sort == "quantity"))


def _counted_periods(draft: Draft, term: Term) -> Drafts:
    """ "in how many months"."""
    group = term.group
    if group.column and group.period in calendar.TIMELINES:
        column = draft.profile(group)
        if column.distinct == column.count and group.period == (calendar.own_period(column) or "day"):
            yield draft.measuring(Measure(table=group.table, aggregate="count"))
        else:
            yield draft.measuring(Measure(table=group.table, aggregate="count", per=group)).judged("periods counted")
            yield draft.measuring(Measure(table=group.table, aggregate="count")).judged("periods counted as rows", 0.7)
    elif group.columns:
        yield draft.measuring(Measure(table=group.table)).grouped(group)
