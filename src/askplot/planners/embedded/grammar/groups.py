"""What figures are broken down by, and how a follow-up speaks of the parts of the last answer."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Band, Filter, Group, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.grammar.labels import opposite
from askplot.planners.embedded.grammar.times import part_of_time
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Part, Setting, Term


@production("term", "column", "table|rows")
def a_name(question: Question, name: Phrase) -> Meanings:
    group = Group(**name.value.place()) if name.kind == "column" else Group(table=name.value)
    yield Term(group, "", name.last.is_plural, (question.linking.before(name.start), question.linking.after(name.end)))


@production("term", "table labels", "labels 'of|'for .. table", "labels")
def names_of_rows(question: Question, *phrases: Phrase) -> Meanings:
    tables = [each.value for each in phrases if each.kind == "table"]
    for table in tables or question.linking.tables[:2]:
        if label := schema.label_of(question.catalog, table):
            yield Doubted(Term(Group(**label.place())), 0.4 if tables else 0.9, "named" * bool(tables))


@production("term", "'kind|'type|'category|'sort table?", cost=0.7)
def kind_of_row(question: Question, kind: Phrase, table: Phrase | None) -> Meanings:
    kinds = schema.kinds(question.catalog, table.value if table else question.linking.tables[0])
    of_a_name = not table and (question.linking.after(kind.end), question.linking.after(kind.end + 1)) == ("of", "name")
    for rank, field in enumerate(kinds[:3]):
        yield Doubted(Term(Group(**field.place())), 0.9 * rank + 1.5 * of_a_name, f"{rank} {of_a_name}")


@production("term", "id")
def name_for_an_id(question: Question, column: Phrase) -> Meanings:
    """ "customers" are shown by name, where the table has one."""
    if (
        column.last.word not in ("id", "code", "number", "key")
        and (name := schema.readable(question.catalog, column.value)) != column.value
    ):
        yield Doubted(Term(Group(**name.place())), -0.1, "")


@production("flags", "flag ',? and|or|',|relation:versus flag|flags")
def flags_listed(_: Question, first: Phrase, *rest: Phrase) -> Meanings:
    fields = (first.value, *(rest[-1].value if rest[-1].kind == "flags" else [rest[-1].value]))
    if len({field.table for field in fields}) == 1 and len(set(fields)) == len(fields):
        yield fields


@production("term", "flags")
def flags_apart(_: Question, flags: Phrase) -> Meanings:
    """ "how many were running, climbing and eating" counts each."""
    family = Group(table=flags.value[0].table, columns=tuple(field.column for field in flags.value))
    yield Doubted(Term(family), 0.8 * (len(flags.value) == 2), f"{len(flags.value) == 2}")


@production("part", "term")
def a_term(_: Question, term: Phrase) -> Meanings:
    yield term.value


@production("terms", "term", "term ',? and|', terms")
def terms_listed(_: Question, term: Phrase, *rest: Phrase | None) -> Meanings:
    more = rest[-1].value if rest and rest[-1] else ()
    if len(more) < 3 and not (more and term.value.is_rows):
        yield (term.value, *more)


@production("part", "group .. terms", "channel .. terms")
def grouped_by(question: Question, cue: Phrase, terms: Phrase) -> Meanings:
    first, *rest = terms.value
    others = (replace(term, role="by" if cue.kind == "channel" else cue.value) for term in rest)
    within = [Setting("within", first.group)] * (question.linking.tokens[cue.start].word in ("within", "in", "for"))
    yield Doubted((replace(first, role=cue.value), *others, *within), -0.3 * bool(rest), "several" * bool(rest))


@production("part", "group:by measure|counted", cost=0.2)
def by_a_figure(_: Question, __: Phrase, figure: Phrase) -> Meanings:
    """ "top teams by number of wins"."""
    yield figure.value


@production("part", "'across|'over edit:all term", "aggregate 'across term")
def pooled_over(question: Question, first: Phrase, _: Phrase, term: Phrase) -> Meanings:
    """ "across all regions" may be one figure for them all."""
    if term.value.group.named:
        column = question.profile(term.value.group)
        aggregate = [Setting("aggregate", first.value)] * (first.kind == "aggregate")
        yield Doubted((*aggregate, replace(term.value, role="all")), -0.6 * (column.distinct == column.count), "")


@production("part", "term 'wise", "term 'as|'on|'in|'to|'for channel", "term channel:size")
def grouped_after(_: Question, term: Phrase, *rest: Phrase) -> Meanings:
    yield replace(term.value, role=rest[-1].value or "by")


@production("part", "group:by|group:each|group:per .. value", cost=1.0)
def grouped_by_labels(_: Question, __: Phrase, value: Phrase) -> Meanings:
    if len(value.value.values) > 1:
        yield value.value, Term(Group(**value.value.place()), "by")


@production("part", "'a period", cost=0.4)
def once_a_period(_: Question, __: Phrase, period: Phrase) -> Meanings:
    yield Term(Group(period=period.value), "per")


@production(
    "sides",
    "span|value relation:versus|and|or|'than .. span|value|'weekday|'workday|other_side",
    "'weekday relation:versus|and|or|'than .. span",
)
def two_sides(question: Question, first: Phrase, _: Phrase, second: Phrase) -> Meanings:
    """ "weekends vs weekdays", "Ohio against the rest"."""
    tests = [part_of_time("workweek") if each.value is None else each.value for each in (first, second)]
    names = [question.linking.typed(each.start, each.end) for each in (first, second)]
    bands = [
        Band(name=name[0].upper() + name[1:], where=(test,) if isinstance(test, Filter) else ())
        for name, test in zip(names, tests, strict=True)
    ]
    own = [test for test in tests if isinstance(test, Filter)]
    alike = len({(test.field, test.period) for test in own}) == 1
    sets = len(own) == 1 or not all(test.pins for test in own)
    if alike and sets and "value" not in {first.kind} & {second.kind}:
        yield tuple(bands)


@production("part", "comparative amount|table? .. part_of_time", cost=-0.6)
def more_at_some_times(question: Question, more: Phrase, of: Phrase | None, times: Phrase) -> Meanings:
    """ "do I walk more at weekends" is against the other times."""
    name = question.linking.typed(times.start, times.end).capitalize()
    sides = Group(bands=(Band(name=name, where=(part_of_time(times.value),)), Band(name="Other times")))
    figures = [Term(Group(**of.value.place()))] if of and of.kind == "column" else []
    yield *figures, Term(sides, "by"), Setting("comparative", more.value)


@production("part", "sides", cost=0.3)
def compared_sides(_: Question, sides: Phrase) -> Meanings:
    yield Term(Group(bands=sides.value), "by")


@production(
    "part",
    "amount group:by|'in|'into|'with? bin:width figure",
    "bin:width figure amount?",
    "figure bin:any",
    "figure amount bin:any",
)
def bins(_: Question, *phrases: Phrase | None) -> Meanings:
    found = {each.kind: each for each in phrases if each}
    role = "by" * (phrases[0] is found["bin"])  # "in bands of 10 years"
    if (number := found["figure"].value) > 0:
        name = (
            "width"
            if found["bin"].value == "width"
            or not found["bin"].last.is_plural
            or found["figure"].end - found["figure"].start > 1
            else "bins"
        )
        yield (
            *(Term(Group(**each.value.place()), role) for each in found.values() if each.kind == "column"),
            Setting(name, number),
        )


@production("part", "'take|'leave|'cut .. term|measure|filter edit:part? 'off|'out|'away")
def taken_out(question: Question, _: Phrase, what: Phrase, *__: Phrase | None) -> Meanings:
    if what.kind == "filter":
        yield opposite(question, what.value)
    elif not (term := Term(_as_group(what.value), "removed")).is_rows:
        yield term


def _as_group(part: Term | Measure) -> Group:
    return Group(**part.place()) if isinstance(part, Measure) else part.group


@production("part", "edit:remove|not .. term|measure edit:part?", "edit:all .. term")
def removed(_: Question, cue: Phrase, what: Phrase, part: Phrase | None = None) -> Meanings:
    """ "drop the year filter", "all regions again"."""
    unfiltered = cue.value == "all" or (part and part.last.word not in ("split", "breakdown", "grouping", "series"))
    term = Term(_as_group(what.value), "all" if unfiltered else "removed")
    if not term.is_rows:
        yield Doubted(term, 0.5 * (cue.kind == "not" or cue.value == "all") * (part is None), cue.value)


@production("part", "edit:remove|not .. value|span edit:part")
def removed_filter(_: Question, __: Phrase, test: Phrase, ___: Phrase) -> Meanings:
    yield Term(Group(**test.value.place(), period=test.value.period), "all")


@production(
    "part",
    "edit:rather group? term|measure|filter|aggregate|chart|count",
    "edit:swap term|measure|filter 'for|'with|'to",
    "not aggregate",
)
def replaced(_: Question, *phrases: Phrase | None) -> Meanings:
    """What gives way in "profit instead of sales"."""
    old = next(
        each for each in phrases if each and each.kind in ("term", "measure", "filter", "aggregate", "chart", "count")
    )
    gone: tuple[Part, ...] = ()
    if old.kind in ("term", "measure"):
        gone = (Term(_as_group(old.value), "replaced"),)
    elif old.kind == "aggregate":
        gone = (Setting("another aggregate"),)
    elif old.kind == "filter" and old.value.op == "in" and not old.value.exclude:
        gone = (replace(old.value, exclude=True),)
    yield Setting("edit", "instead"), *gone


@production("part", "'with and 'without flag|thing|grade")
def with_and_without(_: Question, *phrases: Phrase) -> Meanings:
    yield Term(Group(**phrases[-1].value.place()), "by"), Setting("edit", "split")
