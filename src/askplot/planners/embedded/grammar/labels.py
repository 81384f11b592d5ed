"""Conditions on labels, flags and texts."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Filter
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.conditions import compared
from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.query import scope
from askplot.retrieval import vocabulary, words_of

_EVENTS = ("it", "any", "has", "have", "had", "with", "name")  # "how many days did it snow"
_BEING = ("is", "are", "was", "were", "have", "has", "been", "got")
_LEADING = ("for", "only", "just", "among", "with", "who", "that")  # a flag after one of these is a condition


@production("filter", "value")
def a_label(_: Question, value: Phrase) -> Meanings:
    yield value.value


@production("filter", "'among|'amongst .. filter", "'under value", cost=0.1)
def among(_: Question, __: Phrase, test: Phrase) -> Meanings:
    yield test.value


@production("value", "value kind_noun")
def described_label(_: Question, value: Phrase, __: Phrase) -> Meanings:
    yield value.value


@production("value", "column compare:=? .. value", "value column", cost=-0.15)
def label_of_a_column(_: Question, *phrases: Phrase | None) -> Meanings:
    column, value = (next(each.value for each in phrases if each and each.kind == kind) for kind in ("column", "value"))
    if value.field == column:
        yield value


@production("value", "value ',? and|or|',|'/ 'in|'from|'for|'of? value", cost=-0.1)
def labels_listed(_: Question, first: Phrase, *rest: Phrase | None) -> Meanings:
    other = rest[-1].value if rest[-1] else None
    if other and other.field == first.value.field and not set(other.values) <= set(first.value.values):
        yield replace(first.value, values=tuple(dict.fromkeys((*first.value.values, *other.values))))


@production("value", "range:from|range:to value", cost=-0.1)
def end_of_a_route(_: Question, way: Phrase, value: Phrase) -> Meanings:
    """ "from LAX" is about the origin, where the destination has that label too."""
    if not vocabulary().routes.get(way.last.word, frozenset()).isdisjoint(words_of(value.value.column)):
        yield Doubted(value.value, -0.6, "")


@production("filter", "flag", "flag compare:=? 'yes|'true", "amount")
def said_yes(question: Question, flag: Phrase, *rest: Phrase | None) -> Meanings:
    """ "returned orders", and "had injuries" of a count that is often 0."""
    column = question.profile(flag.value)
    if (yes := scope.yes_value(column)) is not None:
        before = [token.word for token in question.linking.tokens[: flag.start]]
        listed = not rest and "by" in before and before[-1] in ("by", "and")  # "by sex and smoker"
        led = any(word in _LEADING for word in [word for word in before if word not in _BEING][-1:])
        doubt = 0 if rest else 0.25 + listed - 0.5 * led
        yield Doubted(Filter(**flag.value.place(), values=(yes,)), doubt, "listed" * listed + "led" * led)
    elif column.count and column.minimum == 0 and column.common and column.common[0][0] == 0:
        is_event = question.linking.before(flag.start) in _EVENTS and bool(question.cues & {"count", "share"})
        yield Doubted(compared(">", 0, **flag.value.place()), 0.7 if is_event else 1.5, f"above zero {is_event}")


@production("filter", "'with|'has|'have|'had|'used|'use|'a|'an thing", cost=0.9)
def has_one(question: Question, _: Phrase, thing: Phrase) -> Meanings:
    """ "with a coupon", of a column that is often blank."""
    column = question.profile(thing.value)
    if column.nulls > 0.1 * column.count:
        yield Filter(**thing.value.place(), op="missing", exclude=True)


@production("filter", "'no|'not|'without .. thing|amount|date", cost=0.5)
def has_none(question: Question, _: Phrase, name: Phrase) -> Meanings:
    """ "with no email"."""
    column = question.profile(name.value)
    if name.value.column and column.nulls:
        yield Doubted(Filter(**name.value.place(), op="missing"), 0.8 * (column.numeric and column.minimum == 0), "")


@production("filter", "flag compare:=? 'no|'false")
def said_no(question: Question, flag: Phrase, *_: Phrase | None) -> Meanings:
    yield opposite(question, Filter(**flag.value.place(), values=(scope.yes_value(question.profile(flag.value)),)))


@production("filter", "not .. filter", "column compare:<>|not .. value")
def negated(question: Question, *phrases: Phrase) -> Meanings:
    test = phrases[-1].value
    if len(phrases) == 2 or phrases[0].value == test.field:
        yield opposite(question, test)
        if test.pins and not opposite(question, test).exclude:
            yield Doubted(replace(test, exclude=True), 0.6, "as left out")  # "has women but no men"


def opposite(question: Question, test: Filter) -> Filter:
    """A blank is neither a yes nor a no."""
    column = question.profile(test) if test.named and test.pins else None
    others = (
        [value for value, _ in column.common if value not in test.values] if column and column.distinct == 2 else []
    )
    return replace(test, values=tuple(others)) if len(others) == 1 else replace(test, exclude=not test.exclude)


@production("value", "column compare:=? figure", "figure column")
def column_equal_to(question: Question, *phrases: Phrase | None) -> Meanings:
    """ "4 cylinders", "ward 8"."""
    field, number = (
        next(each.value for each in phrases if each and each.kind == kind) for kind in ("column", "figure")
    )
    column = question.profile(field)
    known = question.catalog.values(column.table, column.name) if field.column and column.distinct < 5000 else None
    stored = next((each for each in (number, f"{number:g}") if each in (known or ())), None)
    if stored is not None or (column.numeric and any(each and each.kind == "compare" for each in phrases)):
        plain = schema.sort_of(column) == "quantity"
        yield Doubted(
            compared("=", number if stored is None else stored, **field.place()), 0.2 + 0.5 * plain, "quantity" * plain
        )


@production("value", "value ',? and|or|',|relation:versus figure")
def more_numbers(question: Question, value: Phrase, *rest: Phrase) -> Meanings:
    """ "wards 8 and 9"."""
    column = question.profile(value.value)
    if column.numeric and column.count and column.minimum <= rest[-1].value <= column.maximum:
        yield compared("=", *value.value.values, rest[-1].value, **value.value.place())


@production("value", "figure", cost=1.0)
def number_as_a_label(question: Question, figure: Phrase) -> Meanings:
    """A zip code, a route or "60 months" speaks for itself."""
    number, has_unit = figure.value, figure.end - figure.start > 1
    for table in question.linking.tables if number >= 100 or has_unit else ():
        for column in schema.columns(question.catalog, table):
            coded = schema.sort_of(column) in ("grade", "id", "label") and column.distinct < 5000
            known = question.catalog.values(table, column.name) if coded else None
            for stored in [each for each in (number, f"{number:.15g}") if each in (known or ())][:1]:
                yield Doubted(
                    compared("=", stored, column=column.name, table=table),
                    0.6 * (number < 100) + 1.5 * (1900 < number < 2100),
                    f"{has_unit}",
                )


@production("filter", "thing .. match .. text", "thing 'has|'have|'with|'like|'include text")
def text_match(_: Question, column: Phrase, how: Phrase, text: Phrase) -> Meanings:
    yield Doubted(
        Filter(**column.value.place(), op=how.value or "contains", values=(text.value,)), 0.5 * (how.value is None), ""
    )


@production("filter", "match .. text 'in thing")
def text_in_a_column(_: Question, how: Phrase, text: Phrase, __: Phrase, column: Phrase) -> Meanings:
    yield Filter(**column.value.place(), op=how.value, values=(text.value,))


@production("filter", "match .. text", cost=0.5)
def name_match(question: Question, how: Phrase, text: Phrase) -> Meanings:
    for table in question.linking.tables[:2]:
        if label := schema.label_of(question.catalog, table):
            yield Filter(**label.place(), op=how.value, values=(text.value,))
