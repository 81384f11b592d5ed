"""Figures that are worked out from others: ratios, rates, durations and units."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.query import Field, Filter, Formula, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings, figure
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Setting
from askplot.query import scope
from askplot.retrieval import stem, vocabulary, words_of

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}


@production(
    "measure", "transform:difference|distribution range:between? extreme|aggregate and extreme|aggregate amount"
)
def gap_between_ends(_: Question, *phrases: Phrase | None) -> Meanings:
    ends = {each.value for each in phrases if each and each.kind in ("extreme", "aggregate")}
    if phrases[-1] and ends in ({"high", "low"}, {"max", "min"}):
        place = phrases[-1].value.place()
        parts = Measure(**place, aggregate="max"), Measure(**place, aggregate="min")
        yield Measure(table=parts[0].table, aggregate="difference", parts=parts)


@production("measure", "flag|value share:rate|share:share", "share:rate flag|value")
def rate_of(question: Question, *phrases: Phrase) -> Meanings:
    """ "return rate"."""
    noun = next(each for each in phrases if each.kind != "share")
    test = noun.value
    if noun.kind == "column":
        test = Filter(**test.place(), values=(scope.yes_value(question.profile(test)),))
    is_verb = noun is phrases[0] and noun.last.is_plural  # "which do couples rate best"
    is_rate = any(each.value == "rate" for each in phrases)
    yield Doubted(
        Measure(table=test.table, aggregate="rate", where=(test,)),
        (0 if is_rate else 0.5) + 1.5 * is_verb,
        f"{noun.kind} {is_rate}",
    )


@production(
    "column",
    "amount operator amount|number",
    "'difference|'gap|'range|'spread 'between amount and amount",
    "amount 'lead|'advantage 'over amount",
)
def arithmetic(_: Question, *phrases: Phrase) -> Meanings:
    left, right = (each.value for each in phrases if each.kind in ("column", "number"))
    op: Any = phrases[1].value if phrases[1].kind == "operator" else "-"
    alike = not isinstance(right, Field) or left.table == right.table
    is_a_test = phrases[1].last.word == "over" and not isinstance(right, Field)
    if alike and not is_a_test and left != right and not (isinstance(right, Field) and right.formula):
        yield Doubted(Field(table=left.table, formula=Formula(left=left, op=op, right=right)), 0.3 * (op == "/"), op)


@production(
    "measure",
    "measure|amount|table operator:/|group:per measure|amount",
    "ratio:any measure|amount|table 'to|and|relation:versus|'/ measure|amount|table",
    "amount 'to|'/ amount ratio:any",
    "amount .. 'for 'every amount",
    "amount 'relative 'to amount",
)
def ratio(question: Question, *phrases: Phrase) -> Meanings:
    """Of the totals, so that a large row counts for more than a small one."""
    top, bottom = (figure(each) for each in phrases if each.kind in ("measure", "column", "table"))
    if top == bottom or top.parts or bottom.parts or top.each or bottom.each:
        return
    few = bottom.named and schema.sort_of(question.profile(bottom)) == "grade" and phrases[1].kind == "group"
    if top.aggregate in ("mean", "median", "min", "max") and top.named and bottom.named and top.table == bottom.table:
        each_row = Formula(left=top.field, op="/", right=bottom.field)
        yield Doubted(replace(top, column=None, formula=each_row), 0.2 + few, "of rows")
        if top.aggregate != "mean":
            return
        top = replace(top, aggregate=None)
    yield Doubted(Measure(table=top.table, aggregate="ratio", parts=(top, bottom)), 0.3 + few, "grade" * few)


@production("measure", "measure|amount 'as? share:share measure|amount")
def as_a_share_of(_: Question, part: Phrase, said_as: Phrase | None, __: Phrase, whole: Phrase) -> Meanings:
    top, bottom = figure(part), figure(whole)
    if top.field != bottom.field and not (top.parts or bottom.parts or top.each or bottom.each):
        yield Doubted(Measure(table=top.table, aggregate="fraction", parts=(top, bottom)), 0 if said_as else 0.4, "")


@production("part", "group:per number table|amount|'person|'resident|'inhabitant|'population?", "ratio:capita")
def per_head(question: Question, first: Phrase, *rest: Phrase | None) -> Meanings:
    scale = rest[0].value if rest and rest[0] else 1
    named = [rest[1].value] if rest and rest[1] and rest[1].kind == "column" else []
    people = named or schema.columns_about(
        question.catalog, question.catalog.primary_names[:8], ("population", "pop", "resident", "inhabitant")
    )
    for rank, base in enumerate((people[:3] or [None]) if scale in (1, 100, 1e3, 1e4, 1e5, 1e6) else ()):
        yield Doubted(Setting("base", (base, scale)), 0.8 * rank, f"{rank}")


@production("measure", "amount? known_ratio")
def known_ratio(question: Question, named: Phrase | None, name: Phrase) -> Meanings:
    """Ratios that a trade knows by name, such as a margin."""
    for table in question.linking.tables:
        sides = (schema.columns_about(question.catalog, [table], side.split()) for side in name.value.split(" / "))
        tops, bottoms = ([field for field in side if question.profile(field).additive] for side in sides)
        if tops and bottoms and tops[0] != bottoms[0] and (named is None or named.value == tops[0]):
            parts = tuple(Measure(**side[0].place()) for side in (tops, bottoms))
            yield Measure(table=table, aggregate="fraction", parts=parts)


@production("column", "takings? unit|'money unit_noun?", cost=0.7)
def money(question: Question, _: Phrase | None, word: Phrase, __: Phrase | None) -> Meanings:
    """ "dollar volume", "how much money"."""
    for table in question.linking.tables[:1] if word.last.word in (*vocabulary().currencies, "money") else ():
        sums = [
            field for field in schema.quantities(question.catalog, table) if schema.is_money(question.profile(field))
        ]
        yield from (
            Doubted(field, 0.8 * rank + 0.4 * (len(sums) > 1), f"{rank}") for rank, field in enumerate(sums[:3])
        )


@production("column", "takings", cost=0.7)
def price_times_quantity(question: Question, word: Phrase) -> Meanings:
    links = (link for link in question.linking.links if (link.start, link.end) == (word.start, word.end))
    is_a_column = any(link.target.kind == "column" and link.whole and link.how == "exact" for link in links)
    is_one = word.last.word == "sale" and not word.last.is_plural  # "the biggest sale"
    for table in () if is_a_column or is_one else question.linking.tables:
        prices, counts = (
            schema.columns_about(question.catalog, [table], about)
            for about in (("price",), ("quantity", "qty", "unit"))
        )
        if prices and (counts := [each for each in counts if each not in prices and question.profile(each).additive]):
            yield Field(table=table, formula=Formula(left=prices[0], op="*", right=counts[0]))


@production("measure", "aggregate:sum? takings", cost=1.2)
def sum_of_prices(question: Question, *_: Phrase | None) -> Meanings:
    """Where each row is one thing sold."""
    for table in question.linking.tables:
        if not schema.columns_about(question.catalog, [table], ("quantity", "qty", "unit")):
            prices = schema.columns_about(question.catalog, [table], ("price", "fare"))[:1]
            yield from (Measure(**price.place(), aggregate="sum") for price in prices)


@production("column", "period|unit range:between|range:from date and|range:to date")
def time_between(question: Question, unit: Phrase, _: Phrase, start: Phrase, __: Phrase, end: Phrase) -> Meanings:
    if unit.last.word in _SECONDS and start.value != end.value:
        yield _duration(question, start.value, end.value, unit.last.word)


@production("column", "duration", "unit", cost=0.8)
def length_of_an_interval(question: Question, word: Phrase) -> Meanings:
    """ "trip duration" and "hours", where there is only a start and an end."""
    is_time = word.kind == "duration" or (word.last.is_plural and word.value in _SECONDS)
    for table in question.linking.tables if is_time else ():
        dates = [field for field in schema.timelines(question.catalog, table) if question.profile(field).dated]
        for pair in vocabulary().intervals:
            starts, ends = ([f for f in dates if stem(end) in map(stem, words_of(f.column or ""))] for end in pair)
            if starts and ends:
                usual = "minute" if question.profile(starts[0]).type == "datetime" else "day"
                length = _duration(question, starts[0], ends[0], word.value if word.kind == "unit" else usual)
                yield Doubted(length, 0.5 * (word.kind == "unit"), word.kind)


@production("column", "unit", cost=0.4)
def named_by_a_unit(question: Question, unit: Phrase) -> Meanings:
    """ "hours by project", of a duration in minutes."""
    for table in question.linking.tables[:1] if unit.last.is_plural else ():
        stated = [field for field in schema.quantities(question.catalog, table) if question.profile(field).unit]
        fields = (_converted(question, field, unit.value) for field in stated[:20])
        for rank, field in enumerate([each for each in fields if each and each.formula][:2]):
            yield Doubted(field, 0.8 * rank + 0.6 * (unit.value in ("day", "week", "year")), f"{rank}")


@production("column", "amount 'in unit")
def in_another_unit(question: Question, column: Phrase, _: Phrase, unit: Phrase) -> Meanings:
    field = column.value
    inner = field.formula.left if field.formula else None
    if isinstance(inner, Field) and inner.formula and inner.formula.op == "until" and unit.value in _SECONDS:
        yield replace(field, formula=replace(field.formula, right=_SECONDS[unit.value]))
    elif converted := field.column and _converted(question, field, unit.value):
        yield converted
    elif field.column and unit.value in vocabulary().currencies:
        yield Doubted(field, 0.2, "not stated")


def _converted(question: Question, field: Field, unit: str) -> Field | None:
    factor = schema.size_of_unit(unit, question.profile(field))
    if factor is None or factor == 1:
        return field if factor else None
    formula = Formula(left=field, op="/", right=factor) if factor > 1 else Formula(left=field, op="*", right=1 / factor)
    return Field(table=field.table, formula=formula)


def _duration(question: Question, start: Field, end: Field, unit: str) -> Field:
    """Clocks in two places can't be subtracted, so the same moments in UTC are, where they are known."""
    start, end = (replace(each, column=question.profile(each).in_utc or each.column) for each in (start, end))
    seconds = Field(table=start.table, formula=Formula(left=start, op="until", right=end))
    return Field(table=start.table, formula=Formula(left=seconds, op="/", right=_SECONDS[unit]))
