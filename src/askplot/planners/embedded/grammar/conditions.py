"""Conditions on numbers."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import Band, Field, Filter, Group, Measure
from askplot.language import scales
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings, figure
from askplot.planners.embedded.grammar.times import OPEN_ENDS
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term

_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_UNLESS: dict[str, Any] = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}


def compared(op: Any, *values: Any, **rest: Any) -> Filter:
    whole = tuple(
        int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value
        for value in values
    )
    return Filter(op="in" if op in ("=", "<>") else op, values=whole, exclude=op == "<>", **rest)


def on_column(question: Question, field: Field, test: Filter) -> Meanings:
    """A test put to a column, where it suits the column."""
    column = question.profile(field)
    if test.than and not test.than.named:
        test = replace(test, than=replace(test.than, **field.place()))
    if test.op == "missing":
        yield replace(test, **field.place())
    elif column.numeric:
        numbers = [float(value) for value in test.values]
        is_known = column.maximum is not None
        if is_known and column.type == "decimal" and column.maximum <= 1 < max(numbers, default=0) <= 100:
            yield replace(test, **field.place(), values=tuple(number / 100 for number in numbers))
            return
        scale = scales.stated_in(column.name)
        if scale > 1 and is_known and min(numbers, default=0) >= scale and max(numbers) > column.maximum:
            numbers = [number / scale for number in numbers]
            test = replace(test, values=tuple(numbers))
        outside = is_known and not all(column.minimum <= number <= column.maximum for number in numbers)
        far = outside and max(numbers) > 20 * abs(column.maximum)
        yield Doubted(replace(test, **field.place()), 1.2 * (outside + far), f"out of range {far}" * outside)
    elif column.type == "text" and test.values and (labels := _labels_passing(question, column, test)):
        yield Doubted(Filter(**field.place(), values=labels, exclude=test.exclude), 0.3, "in labels")


def _labels_passing(question: Question, column: ColumnProfile, test: Filter) -> tuple[str, ...]:
    """Of bands such as "18 - 29", those that lie wholly inside the test. A label that is one number is a band too."""
    labels = question.catalog.values(column.table, column.name) if column.distinct <= 120 else None
    bounds = {label: [float(n.replace(",", "")) for n in _NUMBER.findall(label)] for label in labels or ()}
    if sum(map(bool, bounds.values())) < 0.7 * len(bounds):
        return ()
    low, high = float(test.values[0]), float(test.values[-1])
    inside = {">": lambda n: n >= low, ">=": lambda n: n >= low, "<": lambda n: n < low, "<=": lambda n: n <= low}
    passes = inside.get(test.op, lambda n: low <= n <= high)
    return tuple(
        label
        for label, numbers in bounds.items()
        if numbers and all(map(passes, numbers)) and not (test.op == ">" and max(numbers) == low and "+" not in label)
    )


def _is_stranded(question: Question, test: Phrase) -> bool:
    """In "over 50 orders", the number belongs to the noun after it."""
    nouns = (link for link in question.linking.links if link.start == test.end and not link.is_guess)
    return test.last.kind == "number" and any(question.linking.tokens[link.end - 1].is_plural for link in nouns)


@production("part", "filter")
def a_filter(_: Question, test: Phrase) -> Meanings:
    yield test.value


@production("test", "not .. test")
def negated_test(_: Question, __: Phrase, test: Phrase) -> Meanings:
    yield replace(test.value, exclude=not test.value.exclude)


@production("filter", "not|'zero amount", "'with|'has|'have|'had|'any amount", cost=0.3)
def some_or_none(question: Question, word: Phrase, amount: Phrase) -> Meanings:
    """ "no children", "have a fireplace"."""
    column, some = question.profile(amount.value), word.kind != "not" and word.last.word != "zero"
    if amount.value.column and column.count and column.minimum == 0:
        often = any(value == 0 for value, _ in column.common[:2])
        yield Doubted(
            compared(">" if some else "=", 0, **amount.value.place()), (0.2 if often else 1.2) * some, f"{some} {often}"
        )


@production("filter", "filter or .. filter", cost=0.2)
def either(_: Question, first: Phrase, __: Phrase, second: Phrase) -> Meanings:
    one, other = first.value, second.value
    if one.named and (other.named or other.parts) and not (one.field == other.field and one.op == other.op == "in"):
        yield Filter(op="any", parts=(one, *(other.parts if other.op == "any" else (other,))))


@production("figure", "number unit|'th|'st|'nd|'rd?")
def number_with_unit(_: Question, number: Phrase, __: Phrase | None) -> Meanings:
    yield number.value


@production("test", "compare figure", "figure bound")
def against_a_number(_: Question, first: Phrase, second: Phrase) -> Meanings:
    sign, number = (first, second) if first.kind == "compare" else (second, first)
    yield compared(sign.value, number.value)


@production("test", "range:after|range:before|'past figure", cost=0.9)
def later_than_a_number(_: Question, cue: Phrase, number: Phrase) -> Meanings:
    yield compared("<" if cue.value == "before" else ">", number.value)


@production("filter", "range:after|range:before|range:since|range:until column figure")
def later_than_a_numbered_one(question: Question, cue: Phrase, column: Phrase, number: Phrase) -> Meanings:
    """ "after week 20"."""
    yield from on_column(question, column.value, compared(OPEN_ENDS[cue.value], number.value))


@production("filter", "comparative|quality:higher|quality:lower amount 'than 'overall? aggregate:mean|aggregate:median")
def more_than_the_average(question: Question, more: Phrase, column: Phrase, *rest: Phrase) -> Meanings:
    test = compared(">" if more.value.startswith("high") else "<", than=Measure(aggregate=rest[-1].value))
    yield from on_column(question, column.value, test)


@production("filter", "test .. both amount and amount", "both amount and amount .. test", cost=-0.1)
def both_tested(_: Question, *phrases: Phrase) -> Meanings:
    test = next(each.value for each in phrases if each.kind == "test")
    if not test.than:
        yield Filter(op="all", parts=tuple(replace(test, **c.value.place()) for c in phrases if c.kind == "column"))


@production("filter", "comparative|quality:higher|quality:lower amount 'than figure")
def more_than_a_number(question: Question, more: Phrase, column: Phrase, _: Phrase, number: Phrase) -> Meanings:
    yield from on_column(question, column.value, compared(">" if more.value.startswith("high") else "<", number.value))


@production("test", "range:between figure and|range:to figure", "range:from? figure range:to figure")
def number_range(_: Question, opening: Phrase | None, low: Phrase, __: Phrase, high: Phrase) -> Meanings:
    yield Doubted(compared("between", *sorted((low.value, high.value))), 0 if opening else 0.2, "")


@production("test", "sign:>|sign:<|sign:<>", "missing")
def sign_or_blank(_: Question, cue: Phrase) -> Meanings:
    yield Filter(op="missing") if cue.kind == "missing" else compared(cue.value, 0)


@production("test", "compare 'overall? aggregate:mean|aggregate:median")
def against_the_average(_: Question, sign: Phrase, __: Phrase | None, average: Phrase) -> Meanings:
    yield compared(sign.value, than=Measure(aggregate=average.value))


@production("part", "test", cost=0.5)
def test_with_no_column(question: Question, test: Phrase) -> Meanings:
    stranded = _is_stranded(question, test)
    yield Doubted(Setting("test", (test.value, test.last.is_money)), 1.2 * stranded, f"{stranded}")


@production("part", "not? figure", cost=0.3)
def a_lone_amount(_: Question, negation: Phrase | None, number: Phrase) -> Meanings:
    """ "excluding zeros", "sold for $100"."""
    if (negation and number.value == 0) or number.last.is_money:
        yield Setting("test", (compared("<>" if negation else "=", number.value), number.last.is_money))
    if not negation:
        yield Doubted(Setting("number", number.value), 1.2, "")


@production("filter", "column .. test", "test .. column")
def tested_column(question: Question, first: Phrase, second: Phrase) -> Meanings:
    column, test = (first, second) if first.kind == "column" else (second, first)
    if column is first or test.value.op != "missing" or second.start - first.end < 4:
        size = schema.size_of_unit(test.last.word, question.profile(column.value)) if test.last.kind == "word" else None
        values = tuple(round(value * size, 9) for value in test.value.values) if size else test.value.values
        for each in on_column(question, column.value, replace(test.value, values=values)):
            is_apart = column is first and _is_stranded(question, test) and isinstance(each, Doubted)
            yield Doubted(each.value, each.cost + 1.2, "stranded") if is_apart else each


@production("filter", "number|test 'year? 'old", "'aged number|test", "'at number", cost=0.1)
def of_an_age(question: Question, *phrases: Phrase | None) -> Meanings:
    age = next(each for each in phrases if each and each.kind in ("number", "test"))
    named = (link.target.column for link in question.linking.links if link.start == age.end)
    if any(each and each.kind == "'at" for each in phrases) and (any(named) or age.value > 110):
        return  # "at 5 bedrooms"
    for field in schema.columns_about(question.catalog, question.linking.tables, ["age"])[:1]:
        yield from on_column(question, field, age.value if age.kind == "test" else compared("=", age.value))


@production("filter", "number and|or 'older|'younger", cost=-1.2)
def from_an_age(question: Question, age: Phrase, _: Phrase, end: Phrase) -> Meanings:
    for field in schema.columns_about(question.catalog, question.linking.tables, ["age"])[:1]:
        yield from on_column(question, field, compared(">=" if end.last.word == "older" else "<=", age.value))


@production("filter", "filter and|or test", cost=0.1)
def tested_twice(question: Question, first: Phrase, joiner: Phrase, test: Phrase) -> Meanings:
    """ "price over 5 and under 10"."""
    one = first.value
    if one.named and not one.measure and one.op in _UNLESS and test.value.op in _UNLESS and not test.value.than:
        yield Filter(op="all" if joiner.kind == "and" else "any", parts=(one, replace(test.value, **one.place())))


@production("filter", "number bound amount", "number amount bound")
def bounded_column(question: Question, number: Phrase, *rest: Phrase) -> Meanings:
    column, bound = sorted(rest, key=lambda phrase: phrase.kind != "column")
    yield from on_column(question, column.value, compared(bound.value, number.value))


@production("filter", "compare_of figure", "compare_of 'overall? aggregate:mean")
def more_of_a_quality(question: Question, quality: Phrase, *rest: Phrase) -> Meanings:
    """ "older than 50"."""
    sign, field = quality.value
    than = rest[-1]
    yield from on_column(
        question,
        field,
        compared(sign, than.value) if than.kind == "figure" else compared(sign, than=Measure(aggregate="mean")),
    )


@production(
    "filter",
    "amount .. compare .. amount|measure",
    "comparative|quality:higher|quality:lower amount|table? .. amount 'than .. amount",
)
def against_a_column(_: Question, *found: Phrase | None) -> Meanings:
    """In "more rain in May than in June", the first noun is what both columns hold."""
    phrases = [each for each in found if each]
    *_held, left, right = (each for each in phrases if each.kind in ("column", "measure"))
    sign = phrases[1].value if phrases[1].kind == "compare" else ">" if phrases[0].value.startswith("high") else "<"
    than = right.value if right.kind == "measure" else replace(figure(right), aggregate="value")
    if (left.value != than.field or right.kind == "measure") and not than.parts and not than.each:
        yield Doubted(compared(sign, than=than, **left.value.place()), 0.4 * (phrases[1].last.word == "over"), "")


@production("filter", "measure|counted .. test", "test measure|table|rows|thing")
def tested_figure(question: Question, first: Phrase, second: Phrase) -> Meanings:
    """ "total sales over 100", "at least 7 orders". Composing finds what the figure is taken for."""
    test, of = (first, second) if first.kind == "test" else (second, first)
    noun = of.value.group if isinstance(of.value, Term) else of.value
    measure = (
        Measure(**noun.place(), aggregate="distinct") if of.kind == "column" or noun is not of.value else figure(of)
    )
    if test.value.op != "missing" and not (measure.each or measure.per or (noun is not of.value and not measure.named)):
        than = test.value.than and replace(test.value.than, **measure.place())
        if than is None or measure.named:
            apart = of is first and _is_stranded(question, test)
            yield Doubted(replace(test.value, measure=measure, than=than), 0.2 + 1.2 * apart, f"{of.kind} {apart}")


@production("filter", "not .. term .. filter", cost=0.2)
def things_left_out(_: Question, __: Phrase, things: Phrase, test: Phrase) -> Meanings:
    """ "skip teams with fewer than 5 games"."""
    kept = test.value
    if things.last.is_plural and not things.value.role:
        yield replace(kept, op=_UNLESS[kept.op]) if kept.op in _UNLESS else replace(kept, exclude=not kept.exclude)


@production("filter", "compare 'once|'twice", "test 'time")
def more_than_once(_: Question, first: Phrase, times: Phrase) -> Meanings:
    test = first.value if first.kind == "test" else compared(first.value, 1 if times.last.word == "once" else 2)
    if test.values:
        yield replace(test, measure=Measure())


@production("filter", "not .. table", cost=0.4)
def with_none(question: Question, _: Phrase, table: Phrase) -> Meanings:
    """ "teams with no staff"."""
    if len(question.linking.tables) > 1:
        yield compared("=", 0, measure=Measure(table=table.value))


@production("part", "sign:loss")
def at_a_loss(question: Question, _: Phrase) -> Meanings:
    for field in schema.columns_about(
        question.catalog, question.linking.tables, ("profit", "net", "margin", "earning")
    )[:1]:
        yield compared("<", 0, measure=Measure(**field.place()))
    yield Doubted(
        Setting("refusal", "A loss needs a column of profits, and I found none in the data."), 1.5, "of nothing"
    )


@production("tests", "test ',? and|',|relation:versus test|tests")
def tests_listed(_: Question, first: Phrase, *rest: Phrase) -> Meanings:
    more = rest[-1].value if rest[-1].kind == "tests" else (rest[-1].value,)
    if all(test.values and not test.exclude for test in (first.value, *more)):
        yield (first.value, *more)


@production("term", "amount|time bin? .. tests", cost=0.15)
def bands(_: Question, column: Phrase, __: Phrase | None, tests: Phrase) -> Meanings:
    """ "weight under 2500, 2500 to 3499, and 3500 or more"."""
    names = {">": "Over {}", ">=": "{} or more", "<": "Under {}", "<=": "Up to {}", "between": "{} to {}", "in": "{}"}
    place = column.value.place()
    found = (
        Band(name=names[t.op].format(*(f"{value:,}" for value in t.values)), where=(replace(t, **place),))
        for t in tests.value
    )
    yield Term(Group(**place, bands=tuple(found)), "by")
