"""What a figure is set against: another label, another time, or the whole."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Group
from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.parsing import Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term


@production("part", "compare|'than .. value|span", "compare_of .. value|span", cost=0.2)
def than_another(_: Question, cue: Phrase, other: Phrase) -> Meanings:
    """ "do men earn more than women", "how many wards had more than ward 8"."""
    sign, *about = cue.value if cue.kind == "compare_of" else (cue.value or ">",)
    if sign in (">", "<") and other.value.op == "in":
        yield *(Term(Group(**field.place())) for field in about), Setting("than", (sign, other.value))


@production("part", "comparative|quality:higher|quality:lower amount|table|thing .. 'than .. value|span", cost=0.1)
def more_than_another(_: Question, more: Phrase, of: Phrase, __: Phrase, other: Phrase) -> Meanings:
    """ "which had fewer visits than Oslo"."""
    if other.value.op == "in":
        term = Term(Group(**of.value.place()) if of.kind == "column" else Group(table=of.value))
        yield term, Setting("than", (">" if more.value.startswith("high") else "<", other.value))


@production(
    "all_of",
    "'overall aggregate:mean? amount?",
    "aggregate:mean amount? 'of|'for|'across? edit:all term?",
    "aggregate:mean thing|table",
    "thing|table aggregate:mean",
)
def the_whole(_: Question, *phrases: Phrase | None) -> Meanings:
    """ "the overall average", "the average of all shops", "the average shop"."""
    yield "mean" if any(each and each.kind == "aggregate" for each in phrases) else "any"


@production("part", "compare|'than|relation:versus|range:from|range:to? all_of", cost=0.3)
def than_the_whole(question: Question, cue: Phrase | None, whole: Phrase) -> Meanings:
    if cue or question.cues & {"ratio", "transform"}:
        named = (link.target for link in question.linking.links if whole.start <= link.start and link.end == whole.end)
        columns = [Group(column=each.column, table=each.table) for each in named if each.kind == "column"]
        figures = [Term(each) for each in columns[:1] if question.profile(each).role == "measure"]
        yield Setting("against all", whole.value), *figures


@production("part", "compare|'than|relation:versus|and|'with|range:to .. other_side")
def than_the_rest(_: Question, cue: Phrase, __: Phrase) -> Meanings:
    yield Setting("rival", "the rest") if cue.kind in ("compare", "'than") else Setting("relation", "versus")


@production("part", "period:year range:before|range:after|'earlier|'later", cost=0.3)
def the_year_beside(_: Question, year: Phrase, side: Phrase) -> Meanings:
    if not year.last.is_plural:
        yield Setting("shift", -1 if side.last.word in ("before", "earlier") else 1)


@production("part", "ratio:any", cost=0.7)
def a_ratio_of_what_follows(_: Question, __: Phrase) -> Meanings:
    yield Setting("ratio of labels")


@production("part", "value operator:- value", "ratio:any value 'to value")
def one_label_on_another(_: Question, *phrases: Phrase) -> Meanings:
    """ "women minus men", "the ratio of wins to losses"."""
    one, other = (each.value for each in phrases if each.kind == "value")
    if one.field == other.field and len(one.values) == len(other.values) == 1:
        how = Setting("ratio of labels") if phrases[0].kind == "ratio" else Setting("transform", "difference")
        yield replace(one, values=one.values + other.values), how


@production(
    "part",
    "span|value|all_of .. compare:=|'as|'at? number",
    "number 'in|'at|'for span|value",
    "relative:earliest period? 'as|'at|compare:=? number",
    cost=0.3,
)
def base_of_an_index(question: Question, *phrases: Phrase | None) -> Meanings:
    """ "with 2010 = 100"."""
    found = {each.kind: each.value for each in phrases if each}
    if found["number"] == 100 and any(span.cue.value == "index" for span in question.linking.cues):
        yield Setting("index base", found.get("span") or found.get("value") or ("whole" if "all_of" in found else ""))


@production("part", "transform:index number")
def index_of_100(_: Question, __: Phrase, number: Phrase) -> Meanings:
    if number.value == 100:
        yield Setting("transform", "index")
