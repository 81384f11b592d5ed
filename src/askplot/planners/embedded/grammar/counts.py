"""How many rows, or how many different things."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Field, Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term
from askplot.retrieval import vocabulary, words_of


@production(
    "counted",
    "aggregate:sum? count distinct|'different|'separate? .. table|rows|column|term",
    "aggregate:sum distinct? table|rows|thing",
)
def count_of(question: Question, *phrases: Phrase | None) -> Meanings:
    *cues, noun = (each for each in phrases if each)
    yield from _counts(question, cues, noun)


@production("part", "count distinct? filter table|rows|thing", cost=0.1)
def count_of_some(question: Question, *phrases: Phrase | None) -> Meanings:
    """ "number of diesel cars"."""
    *cues, test, noun = (each for each in phrases if each)
    for count in _counts(question, cues, noun) if noun.last.is_plural else ():
        yield count._replace(value=(test.value, count.value)) if isinstance(count, Doubted) else (test.value, count)


def _counts(question: Question, cues: list[Phrase], noun: Phrase) -> Meanings:
    distinct = any(cue.kind in ("distinct", "'different", "'separate") for cue in cues)
    if noun.kind == "column":
        term = Term(Group(**noun.value.place()), "distinct" if distinct else "counted", noun.last.is_plural)
        summed = cues[0].kind == "aggregate" and question.profile(noun.value).role == "measure"
        cost = 0.3 * (cues[-1].value == "amount") - 0.3 * distinct + 0.8 * summed
        yield Doubted(term, cost, f"{cues[-1].value or 'different'} {summed}")
    elif noun.kind == "term":
        yield from [replace(noun.value, role="counted")] * (
            noun.value.role == "" and not noun.value.group.named and not noun.value.is_rows
        )
    else:
        parent = question.catalog.rows_of(noun.value).parent
        of_parents = (
            parent is not None and noun.kind == "table" and noun.last.word not in ("line", "item")
        )  # orders, where a row is a line of one
        yield from [Measure(column=parent, table=noun.value, aggregate="distinct")] * of_parents
        names = schema.repeated_names(question.catalog, noun.value)[:2]
        if not distinct:  # where an id comes again and again, it may be that of the people who are counted
            names = [name for name in names if noun.last.word in vocabulary().person_words and _is_an_id(name)]
        for rank, name in enumerate(names):
            yield Doubted(Measure(**name.place(), aggregate="distinct"), 0.3 + rank, f"different rows {distinct}")
        rows = Measure(table=noun.value, aggregate="count" if noun.kind == "rows" else None)
        is_amount = cues[-1].value == "amount"  # "how much did the repairs cost"
        yield Doubted(
            rows, 2.0 * of_parents + 0.5 * distinct + 1.5 * is_amount, f"rows {of_parents} {distinct} {is_amount}"
        )


def _is_an_id(field: Field) -> bool:
    words = set(words_of(field.column or ""))
    return "id" in words and words - {"id"} <= vocabulary().person_words


@production(
    "counted",
    "table|rows|thing count:rows|aggregate:sum|'number",
    "distinct thing",
    cost=0.25,
)
def count_after(_: Question, *phrases: Phrase) -> Meanings:
    """ "order count", "unique customers"."""
    noun = phrases[0] if phrases[0].kind in ("table", "rows", "column") else phrases[-1]
    if noun.kind != "column":
        yield Measure(table=noun.value)
    else:
        yield Term(Group(**noun.value.place()), "counted" if noun is phrases[0] else "distinct", True)


@production("part", "share:share thing|period", cost=0.1)
def share_of_things(_: Question, share: Phrase, noun: Phrase) -> Meanings:
    """ "what percent of customers" counts them."""
    if noun.last.is_plural:
        group = Group(**noun.value.place()) if noun.kind == "column" else Group(period=noun.value)
        yield Setting("share", share.value), Term(group, "counted", True)


@production("measure", "count? 'new thing", cost=0.1)
def newcomers(_: Question, __: Phrase | None, ___: Phrase, thing: Phrase) -> Meanings:
    yield Measure(**thing.value.place(), aggregate="new")


@production("part", "count:quantity 'person", cost=0.3)
def headcount(_: Question, *__: Phrase) -> Meanings:
    """ "how many people were hurt" may be a column of whole numbers."""
    yield Setting("headcount")


@production("part", "counted")
def a_count(_: Question, counted: Phrase) -> Meanings:
    yield counted.value
