"""The ends of a ranking, and the order in which things are shown."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings, figure
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Said, Setting, Term
from askplot.query import scope
from askplot.retrieval import spelled_out, vocabulary, words_of

_COMMON = ("common", "frequent", "popular", "commonest", "often", "frequently")


def _count(number: Phrase | None) -> tuple[Setting, ...] | None:
    if number is None:
        return ()
    return (Setting("limit", int(number.value)),) if number.value in range(1, 1001) else None


@production("end", "extreme", "top", "comparative")
def an_end(_: Question, cue: Phrase) -> Meanings:
    judged = [Setting("judged")] * (cue.last.word in ("best", "worst"))  # of a harm or a rank, the best is the least
    sized = [Setting("sized")] * (cue.last.word in ("biggest", "largest", "smallest", "highest", "lowest", "greatest"))
    common = [Setting("common")] * (cue.last.word in _COMMON)
    yield Doubted(
        (Setting("extreme", cue.value), *judged, *sized, *common), 0.8 * (cue.kind == "comparative"), cue.kind
    )


@production("end", "extreme_of")
def end_of_a_quality(_: Question, quality: Phrase) -> Meanings:
    end, field = quality.value
    yield Setting("extreme", end), Setting("ranked by", Measure(**field.place())), Setting("single")


@production("end", "'single|'individual end", "end 'single|'individual", cost=-0.8)
def end_of_single_rows(_: Question, *phrases: Phrase) -> Meanings:
    yield *next(each.value for each in phrases if each.kind == "end"), Setting("single", "said")


@production("end", "top number", "number end", "end number", "relative:earliest number")
def counted_end(_: Question, first: Phrase, second: Phrase) -> Meanings:
    number, end = (first, second) if first.kind == "number" else (second, first)
    said = end.value if end.kind == "end" else (Setting("extreme", end.value if end.kind == "top" else "high"),)
    if (count := _count(number)) and not any(part.name == "limit" for part in said):
        yield Doubted(
            (*said, *count),
            0.8 * (end.kind == "relative" or (end is first and end.kind == "end")),
            f"{end.kind} {end is first}",
        )


@production("end", "top number? end", cost=-0.05)
def top_of_an_end(_: Question, top: Phrase, number: Phrase | None, end: Phrase) -> Meanings:
    """ "top 5 cheapest" is the low end."""
    if top.value == "high" and (count := _count(number)) is not None:
        yield (*end.value, *count)


@production("end", "ordinal end", "number 'th|'st|'nd|'rd end")
def nth_from_the_end(_: Question, place: Phrase, *rest: Phrase) -> Meanings:
    if place.value in range(2, 1000):
        yield (*rest[-1].value, Setting("skip", int(place.value) - 1))


@production("end", "'come|'came|'rank|'ranked|'place|'placed ordinal")
def in_nth_place(_: Question, __: Phrase, place: Phrase) -> Meanings:
    yield Setting("extreme", "high"), *[Setting("skip", place.value - 1)] * (place.value > 1)


@production("part", "table|rows 'with|'that|'who|'whose", cost=-0.1)
def one_row(question: Question, row: Phrase, _: Phrase) -> Meanings:
    """ "the town of the person with the highest pay" is not the town whose people are best paid."""
    if not row.last.is_plural and "extreme" in question.cues:
        yield Term(Group(table=row.value)), Setting("single", "said")


@production("part", "amount .. end", cost=0.1)
def ranked_by_the_figure_before(question: Question, figure: Phrase, end: Phrase) -> Meanings:
    """ "when sales peaked"."""
    if all(token.kind == "symbol" for token in question.linking.tokens[end.end :]) and end.start > figure.end - 1:
        said = (part for part in end.value if part.name != "ranked by")
        yield *said, Setting("ranked by", Measure(**figure.value.place()))


@production("part", "relative:earliest|relative:last table|rows? 'listed?", "'listed relative:earliest|relative:last")
def end_of_the_list(_: Question, *phrases: Phrase | None) -> Meanings:
    """ "the first row", "listed last"."""
    found = {each.kind: each.value for each in phrases if each}
    if len(found) > 1:
        yield Setting("relative", found["relative"]), *[Setting("listed")] * ("table" not in found or len(found) > 2)


@production("part", "'what")
def what_on(question: Question, _: Phrase) -> Meanings:
    """ "what do I spend on" asks for a kind of thing."""
    if [token.word for token in question.linking.tokens if token.kind == "word"][-1] in ("on", "about"):
        yield Doubted(Setting("which", "what"), -1.0)


@production("part", "end")
def a_ranking(_: Question, end: Phrase) -> Meanings:
    yield end.value


@production("part", "end .. term", "which:which|'what number? .. term", "number term", cost=-0.05)
def ranked_things(question: Question, first: Phrase, *rest: Phrase | None) -> Meanings:
    """ "top 5 states", "which team", "10 countries with the most"."""
    number, term = first if first.kind == "number" else rest[0] if len(rest) == 2 else None, rest[-1]
    assert term is not None
    count, group = _count(number), term.value.group
    sort = schema.sort_of(question.profile(group)) if group.named else "rows" if term.value.is_rows else "period"
    common = first.last.word in _COMMON
    if (
        count is None
        or (sort == "quantity" and not (common or first.kind == "which" or question.linking.after(term.end) == "by"))
        or (first.kind == "number" and not term.last.is_plural)
    ):
        return
    if first.kind == "number" and group.named and first.value == question.profile(group).distinct:
        yield term.value  # "the four regions" are all of them
        return
    said = first.value if first.kind == "end" else ()
    # "the most orders" counts them, where "the top products" ranks them.
    counts = first.last.word in ("most", "fewest", "least", "more", "fewer") and first.kind == "end"
    cost = (
        1.2 * counts
        + (0.5 * (sort == "grade") + 1.2 * (sort == "quantity")) * (not common)
        + 0.3 * (first.kind == "number")
        + 0.15 * (first.kind == "'what")
    )
    yield Doubted((*said, *count, replace(term.value, role="which")), cost, f"{first.kind} {sort} {counts}")


@production("part", "end amount|measure|counted|table|thing", cost=-0.1)
def ranked_by(question: Question, end: Phrase, of: Phrase) -> Meanings:
    """ "the highest price", "the most orders"."""
    said = tuple(part for part in end.value if part.name != "ranked by")
    counts = end.last.word in ("most", "fewest", "least", "more", "fewer")
    if of.kind == "column" and "amount" not in schema.sorts_of(question.profile(of.value)):
        yield from [(*said, Term(Group(**of.value.place()), "counted", True))] * (counts and of.last.is_plural)
    elif isinstance(of.value, Term):
        yield (*said, of.value)
    elif of.kind != "table" or counts:
        yield (*said, Setting("ranked by", figure(of)))


@production("measure", "extreme|top amount", "extreme_of amount?", cost=0.15)
def extreme_value(_: Question, end: Phrase, column: Phrase | None) -> Meanings:
    """ "the highest price in each region"."""
    which, field = (
        (end.value[0], column.value if column else end.value[1])
        if end.kind == "extreme_of"
        else (end.value, column.value if column else None)
    )
    if field and end.last.word not in ("most", "best", "worst", *_COMMON):
        yield Measure(**field.place(), aggregate="max" if which == "high" else "min")


@production("measure", "relative:earliest|relative:latest|relative:last date|time", cost=0.2)
def first_or_last_time(_: Question, which: Phrase, column: Phrase) -> Meanings:
    yield Measure(**column.value.place(), aggregate="min" if which.value == "earliest" else "max")


@production("measure", "relative:earliest|relative:last|relative:latest .. thing|amount|flag", cost=0.9)
def first_or_last_listed(question: Question, which: Phrase, column: Phrase) -> Meanings:
    """By the order of the rows, or of their dates."""
    backwards = not question.catalog.engine.remote and scope.is_newest_first(question.catalog, column.value.table)
    yield Measure(**column.value.place(), aggregate="first" if (which.value == "earliest") != backwards else "last")


@production("part", "loss_making")
def biggest_losses(question: Question, _: Phrase) -> Meanings:
    """ "lose the most money" is the lowest profit."""
    for field in schema.columns_about(question.catalog, question.linking.tables, ("profit", "net", "earning"))[:1]:
        yield Setting("extreme", "low"), Setting("ranked by", Measure(**field.place()))


def is_harm(name: str) -> bool:
    return not (vocabulary().harms | {"rank", "position", "place"}).isdisjoint(spelled_out(words_of(name)))


@production(
    "sort_key",
    "axis",
    "labels|'bar|'category",
    "aggregate:sum? count|'number|'value|'total|'height",
    "column",
    "measure",
    "counted",
    "aggregate",
    "period",
    "table",
)
def sort_key(_: Question, *phrases: Phrase | None) -> Meanings:
    key = phrases[-1]
    assert key is not None
    if key.kind in ("column", "measure"):
        yield key.value
    elif key.kind in ("axis", "labels", "period", "table") or key.last.word in ("bar", "category"):
        counted = key.kind == "table" and key.last.is_plural
        yield Doubted("value" if key.value == "y" or counted else "label", 1.0 * (key.kind == "table"), key.kind)
    else:
        yield "value"


@production("part", "sort .. group:by? .. sort_key ..direction?", "direction group:by|'of|'on .. sort_key", cost=-0.15)
def sorted_by(_: Question, *phrases: Phrase | None) -> Meanings:
    """ "rank the teams by wins" names what is shown; "sort by wins" and "sort wins downwards" name the key."""
    found = {each.kind: each.value for each in phrases if each}
    said = (
        Setting("sort by", found["sort_key"]),
        *[Setting("direction", found.get("direction"))] * ("direction" in found),
    )
    bare = len(found) == 2 and "sort" in found
    yield Doubted(said, 0.9 * bare, "bare" * bare)


@production("part", "group:by? sort_key .. direction", cost=-0.2)
def key_in_a_direction(_: Question, __: Phrase | None, key: Phrase, direction: Phrase) -> Meanings:
    yield Doubted(
        (Setting("sort by", key.value), Setting("direction", direction.value)),
        0.1 * (not isinstance(key.value, str)),
        "",
    )


@production("part", "range:from? end range:to end", "end 'bar|'one? 'first", cost=-0.2)
def graded_order(_: Question, *phrases: Phrase | None) -> Meanings:
    """ "from oldest to youngest", "cheapest first"."""
    first, *last = (Said(each.value) for each in phrases if each and each.kind == "end")
    if not first.has("limit") and all(other.get("extreme") != first.get("extreme") for other in last):
        keys = [Setting("sort by", measure.field) for measure in first.settings.get("ranked by", ())]
        yield *keys, Setting("direction", "descending" if first.has("extreme", "high") else "ascending")


@production(
    "part",
    "which:where|'how .. value|span 'rank|'come",
    "'rank 'of|'for value",
    "value 'rank",
    "'what 'rank value",
    cost=-0.4,
)
def place_in_a_ranking(_: Question, *phrases: Phrase) -> Meanings:
    value = next(each.value for each in phrases if each.kind in ("value", "span"))
    if value.op == "in" and value.period in (None, "year"):
        among = Term(Group(**value.place(), period=value.period), "by")
        yield Doubted((Setting("rank of", value.values), among), 0.8 * (phrases[0].kind != "which"), "")
