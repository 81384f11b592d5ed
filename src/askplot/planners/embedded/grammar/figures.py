"""Aggregates and counts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from askplot.core.query import Filter, Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term
from askplot.query import scope

Meanings = Iterator[Any]


def figure(phrase: Phrase) -> Measure:
    """A measure, a column or a table's rows as a measure."""
    if isinstance(phrase.value, str):
        return Measure(table=phrase.value)
    return phrase.value if isinstance(phrase.value, Measure) else Measure(**phrase.value.place())


@production("part", "measure")
def a_measure(_: Question, measure: Phrase) -> Meanings:
    yield measure.value


@production("column", "amount unit_noun|'sold|'paid|'spent|'earned", "thing|flag|grade|time kind_noun|unit_noun")
def described_column(_: Question, column: Phrase, __: Phrase) -> Meanings:
    """ "closing price"."""
    yield column.value


@production("column", "count:quantity|count:loose|count:amount amount")
def number_of_a_quantity(question: Question, _: Phrase, column: Phrase) -> Meanings:
    """ "average number of rooms"."""
    yield Doubted(column.value, 0.1 if question.profile(column.value).role == "measure" else 0.3, "")


@production("column", "column 'column|'field|'variable", "'column|'field|'variable column", cost=-0.05)
def called_a_column(_: Question, *phrases: Phrase) -> Meanings:
    yield next(each.value for each in phrases if each.kind == "column")


@production("column", "amount share:rate|share:share", cost=0.2)
def column_that_is_a_rate(question: Question, column: Phrase, word: Phrase) -> Meanings:
    """ "robbery rate", of a column that is only called robbery."""
    profile = question.profile(column.value)
    counts = profile.additive and profile.type == "integer"
    if column.end == word.start:
        yield Doubted(column.value, 1.5 * counts + 0.6 * (word.value == "share"), f"{counts} {word.value}")


@production("column", "thing column", cost=0.2)
def modified_column(question: Question, first: Phrase, head: Phrase) -> Meanings:
    """In "order quantity" and "product category", the first noun only says whose."""
    if first.end == head.start and first.value != head.value and not first.last.is_plural and not head.value.formula:
        in_part = any(clue.name == "column link: part" for clue in first.clues)
        whole = any(link.start == first.start and link.end == head.end for link in question.linking.links)
        yield Doubted(head.value, 0.5 * (whole or not in_part), f"{in_part} {whole}", first if in_part else None)


@production("column", "amount amount", cost=0.1)
def figure_of_a_kind(_: Question, first: Phrase, kind: Phrase) -> Meanings:
    """In "May rainfall" and "gold medals", the second word only says what the column holds."""
    if first.end == kind.start and any(clue.name == "column link: part" for clue in kind.clues):
        same = first.value == kind.value
        yield Doubted(first.value, 0.2 * (not same), f"{same}", kind if same else None)


@production("column", "period amount", cost=0.5)
def figure_for_a_period(_: Question, period: Phrase, column: Phrase) -> Meanings:
    """ "hours of sleep", "annual salary"."""
    if period.end - period.start == 1 and period.value != "auto":
        yield Doubted(column.value, 0 if period.last.is_plural else 1.2, f"{period.last.is_plural}")


@production("column", "column 'of|'for|'in table", "table column")
def column_of_a_table(_: Question, *phrases: Phrase) -> Meanings:
    column, table = (phrases[0], phrases[-1]) if len(phrases) == 3 else phrases[::-1]
    if column.value.table == table.value:
        yield column.value


@production("measure", "aggregate .. column")
def aggregated(question: Question, aggregate: Phrase, column: Phrase) -> Meanings:
    profile = question.profile(column.value)
    sort = schema.sort_of(profile)
    if aggregate.value != "percentile" and (
        profile.numeric or sort == "flag" or (profile.dated and aggregate.value in ("min", "max"))
    ):
        if sort == "flag" and not profile.numeric:
            ticked = (Filter(**column.value.place(), values=(scope.yes_value(profile),)),)
            yield Measure(table=profile.table, aggregate="rate" if aggregate.value == "mean" else None, where=ticked)
            return
        measure = Measure(**column.value.place(), aggregate=aggregate.value)
        sort = "rate" if profile.rate and aggregate.value == "sum" else sort
        yield Doubted(measure, {"id": 1.2, "time": 1.0, "rate": 1.5}.get(sort, 0), sort)
        if aggregate.value == "sum" and not profile.additive:  # "total" is often said of any figure
            yield Doubted(replace(measure, aggregate=None), 1.5, "loosely")


@production("measure", "amount aggregate", cost=0.35)
def aggregate_after(_: Question, column: Phrase, aggregate: Phrase) -> Meanings:
    if aggregate.value != "percentile":
        yield Measure(**column.value.place(), aggregate=aggregate.value)


@production("part", "aggregate and|',|'/ measure", "aggregate ', aggregate ',? and measure")
def several_aggregates(_: Question, *phrases: Phrase | None) -> Meanings:
    """ "min and max price"."""
    *firsts, measure = (each.value for each in phrases if each and each.kind in ("aggregate", "measure"))
    if measure.named and not measure.parts and "percentile" not in firsts:
        yield (*(replace(measure, aggregate=each) for each in firsts), measure)


@production("numbers", "number 'th|'st|'nd|'rd?", "number 'th|'st|'nd|'rd? and|', numbers")
def numbers_listed(_: Question, number: Phrase, *rest: Phrase | None) -> Meanings:
    yield (number.value, *(rest[-1].value if len(rest) > 1 and rest[-1] else ()))


@production("part", "numbers aggregate:percentile .. amount", "quartile .. amount")
def percentiles(_: Question, first: Phrase, *rest: Phrase) -> Meanings:
    numbers = (100 * float(first.value),) if first.kind == "quartile" else first.value
    if all(0 <= number <= 100 for number in numbers):
        yield tuple(Measure(**rest[-1].value.place(), aggregate="percentile", percentile=each) for each in numbers)


@production(
    "measure",
    "'weighted aggregate:mean? amount 'weighted? 'by amount",
    "aggregate:mean? amount ',? 'weighted 'by amount",
)
def weighted_mean(_: Question, *phrases: Phrase | None) -> Meanings:
    value, weight = (each.value for each in phrases if each and each.kind == "column")
    yield Measure(**value.place(), aggregate="mean", weight=weight)


@production("part", "'weighted 'by amount", "amount 'weighted", "amount 'as 'weight", cost=0.1)
def a_weight(_: Question, *phrases: Phrase) -> Meanings:
    yield Setting("weight", next(each.value for each in phrases if each.kind == "column"))


@production("part", "aggregate:mean|aggregate:median period? aggregate:sum .. amount|table|counted", cost=-0.3)
def average_total(_: Question, average: Phrase, period: Phrase | None, __: Phrase, of: Phrase) -> Meanings:
    """ "average total per customer", "average yearly total"."""
    measure = Measure(**of.value.group.place()) if isinstance(of.value, Term) else figure(of)
    totals = replace(measure, aggregate=average.value, each="sum" if measure.named else "count")
    yield totals, *([Term(Group(period=period.value), "per")] if period else [])


@production("measure", "'weighted aggregate:mean amount")
def weighted_by_something(question: Question, _: Phrase, __: Phrase, column: Phrase) -> Meanings:
    amounts = [
        each for each in schema.quantities(question.catalog, column.value.table) if question.profile(each).additive
    ]
    for rank, weight in enumerate(amounts[:3]):
        yield Doubted(Measure(**column.value.place(), aggregate="mean", weight=weight), 0.5 * rank, "")


@production("measure", "aggregate counted")
def aggregate_of_counts(_: Question, aggregate: Phrase, counted: Phrase) -> Meanings:
    """ "average number of orders" awaits a grain, which composing gives it."""
    if aggregate.value in ("mean", "median", "min", "max"):
        of = counted.value.group if isinstance(counted.value, Term) else counted.value
        yield Measure(**of.place(), aggregate=aggregate.value, each="distinct" if of.named else "count")


@production("measure", "aggregate table", cost=0.3)
def aggregate_of_rows(_: Question, aggregate: Phrase, table: Phrase) -> Meanings:
    if aggregate.value in ("mean", "median") and table.last.is_plural:
        yield Measure(table=table.value, aggregate=aggregate.value, each="count")


@production("part", "aggregate period amount|table|counted", "period aggregate amount|table|counted")
def aggregate_of_periods(_: Question, first: Phrase, second: Phrase, of: Phrase) -> Meanings:
    """ "average daily sales" adds up each day first. "Monthly average" is more often one average a month."""
    aggregate, period = (first, second) if first.kind == "aggregate" else (second, first)
    if aggregate.value in ("sum", "percentile") or period.value == "auto" or isinstance(of.value, Term):
        return
    measure = replace(figure(of), aggregate=aggregate.value, each=None if of.kind == "column" else "count")
    yield Doubted(
        (measure, Term(Group(period=period.value), "per"), Setting("grain")), 1.2 * (period is first) - 0.8, first.kind
    )


@production("part", "'in|'on|'for aggregate:mean period|thing", cost=-0.2)
def in_an_average_one(_: Question, __: Phrase, mean: Phrase, of: Phrase) -> Meanings:
    yield (
        Setting("grain"),
        Setting("aggregate", mean.value),
        Term(Group(**of.value.place()) if of.kind == "column" else Group(period=of.value), "per"),
    )


@production("part", "aggregate:mean|aggregate:median thing", cost=0.2)
def average_of_text(question: Question, _: Phrase, thing: Phrase) -> Meanings:
    if not question.profile(thing.value).numeric:
        yield Setting("refusal", f"{thing.value.column} holds text, so it has no average.")


@production("part", "aggregate:mean|aggregate:median thing|table 'value|'size|'total|'amount", cost=0.1)
def value_of_a_thing(question: Question, aggregate: Phrase, thing: Phrase, _: Phrase) -> Meanings:
    """ "average order value" is that of whole orders, and not of their lines."""
    table = thing.value if thing.kind == "table" else thing.value.table
    parent = question.catalog.rows_of(table).parent
    is_shared = thing.kind == "column" and question.profile(thing.value).role != "text"
    name = thing.value.column if is_shared and thing.value != schema.label_of(question.catalog, table) else parent
    per = name and Group(column=name, table=table)
    for rank, amount in enumerate(schema.quantities(question.catalog, table)[:2]):
        yield Doubted(
            Measure(**amount.place(), aggregate=aggregate.value, per=per or None), 2.0 * rank - bool(per), f"{rank}"
        )


@production(
    "part",
    "number period transform:rolling|aggregate:mean",
    "transform:rolling? number period transform:rolling|aggregate:mean",
)
def rolling_window(_: Question, *phrases: Phrase | None) -> Meanings:
    size, period = (each.value for each in phrases if each and each.kind in ("number", "period"))
    if 1 < size < 1000 and size == int(size):
        yield Setting("transform", "rolling"), Setting("window", int(size)), Term(Group(period=period), "by")


@production("part", "number 'point|'period transform:rolling")
def rolling_steps(_: Question, size: Phrase, *__: Phrase) -> Meanings:
    if size.value in range(2, 1000):
        yield Setting("transform", "rolling"), Setting("window", int(size.value))


@production("part", "quality_of")
def an_adjective(_: Question, quality: Phrase) -> Meanings:
    """ "how tall", "cheaper"."""
    yield Term(Group(**quality.value[1].place())), *[Setting("comparative", "high")] * quality.value[0].endswith("er")


@production("part", "'mean .. comparative|quality|quality_of", cost=0.2)
def one_thing_means_another(_: Question, __: Phrase, more: Phrase) -> Meanings:
    """ "does more rain mean fewer visits"."""
    yield Setting("relation", "related"), *([Term(Group(**more.value[1].place()))] if more.kind == "quality_of" else [])
