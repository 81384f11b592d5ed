"""What to say where there is no plan, or where another reading was nearly as likely."""

from dataclasses import replace

from askplot.catalog import Catalog, suggest_questions
from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply
from askplot.planners.embedded.mentions import Sense
from askplot.planners.embedded.ranking import CLOSE, Candidate, Search
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.writing.wording import listed, spoken
from askplot.retrieval import words_of

MODEL_HINT = "A language model can take on harder questions: name one with --model or ASKPLOT_MODEL."
_MOST_CHOICES = 5
_MOST_COLUMNS = 30
_TIE = 0.004


def refusal(obstacle: Obstacle, question: str, catalog: Catalog) -> Reply:
    if len(catalog.names) == 1 and not catalog.table(catalog.names[0]).rows:
        return Reply("declined", f"{catalog.names[0]} has column names, but no rows.")
    if obstacle.choices:
        stem = question.rstrip(" ?.!")
        return Reply(
            "clarify", obstacle.text, tuple(f"{spoken(name)}: {stem}" for name in obstacle.choices[:_MOST_CHOICES])
        )
    examples = tuple(suggest_questions(catalog, limit=4))
    if obstacle.kind == "unclear":
        return Reply("clarify", obstacle.text, examples)
    return Reply("declined", f"{obstacle.text} {MODEL_HINT if obstacle.kind == 'beyond' else _OTHER_WORDS}", examples)


_OTHER_WORDS = "If the data has it under another name, use that name, or configure a language model with --model."


def settle_doubt(ranked: list[Candidate], search: Search) -> Plan | Reply:
    """The best plan; with a note if another was close, or a question back if nothing tells two columns apart."""
    best = ranked[0]
    assert best.plan is not None
    notes = list(_loose_matches(best, search))
    close = [
        each for each in ranked[1:] if each.score > best.score - CLOSE and each.plan and each.plan.sql != best.plan.sql
    ]
    swaps = [(each, swap) for each in close if (swap := _swapped_column(best, each))]
    for own in dict.fromkeys(mine for _, (mine, _) in swaps):
        words = search.senses.linking.typed(own.start, own.end)
        rivals = [(each, other) for each, (mine, other) in swaps if mine == own]
        tied = [other for each, other in rivals if each.score > best.score - _TIE]
        if tied and _is_toss_up(own, tied[0], best):
            return _which_one(words, [own, *tied], search)
        others = listed(list(dict.fromkeys(_name(other, own) for _, other in rivals)), "or")
        text = f"“{words}” was taken as {_name(own, rivals[0][1])}. It could also mean {others}."
        notes = [*(note for note in notes if f"“{words}”" not in note.text), Note("assumption", text)]
    return replace(best.plan, notes=(*best.plan.notes, *notes))


def _swapped_column(best: Candidate, other: Candidate) -> tuple[Sense, Sense] | None:
    mine = [sense for sense in best.senses if sense not in other.senses]
    theirs = [sense for sense in other.senses if sense not in best.senses]
    return (
        (mine[0], theirs[0])
        if mine and theirs and mine[0].link and theirs[0].link and mine[0].kind == theirs[0].kind != "table"
        else None
    )


def _is_toss_up(sense: Sense, rival: Sense, best: Candidate) -> bool:
    """A wrong guess is hard to notice for a measure named by a part of its name, or a label of twin columns."""
    assert sense.link is not None and rival.link is not None and best.reading is not None
    column = sense.link.target.column
    mine, theirs = words_of(column), words_of(rival.link.target.column)
    twins = len(mine) == len(theirs) == 2 and mine[-1] == theirs[-1] and mine != theirs  # Home Team and Away Team
    if sense.kind == "value":
        return twins
    measured = any(field.is_quantity and field.name == column for field in best.reading.fields)
    return measured and not sense.link.whole and (sense.link.how == "exact" or (sense.link.how == "synonym" and twins))


def contents(catalog: Catalog) -> Reply:
    """ "what columns are there"."""
    tables = [
        f"{name} has {', '.join(list(catalog.outline(name).columns)[:_MOST_COLUMNS])}"
        for name in catalog.names[:_MOST_CHOICES]
    ]
    text = f"{'. '.join(tables)}. `askplot describe` lists everything."
    return Reply("answer", text, tuple(suggest_questions(catalog, limit=4)))


def _name(sense: Sense, rival: Sense) -> str:
    assert sense.link is not None and rival.link is not None
    target = sense.link.target
    column = target.column if target.table == rival.link.target.table else f"{target.column} of {target.table}"
    return f"a value of {column}" if target.kind == "value" else column


def _which_one(words: str, senses: list[Sense], search: Search) -> Reply:
    linking = search.senses.linking
    before = linking.question[: linking.tokens[senses[0].start].start]
    after = linking.question[linking.tokens[senses[0].end - 1].end :]
    names = list(dict.fromkeys(sense.link.target.column for sense in senses if sense.link))[:_MOST_CHOICES]
    return Reply(
        "clarify",
        f"“{words}” could mean {listed(names, 'or')}. Which one?",
        tuple(f"{before}{spoken(name)}{f' {words}' * (senses[0].kind == 'value')}{after}" for name in names),
    )


def _loose_matches(candidate: Candidate, search: Search) -> list[Note]:
    """A column that was found by meaning or by a corrected spelling is named, so that a wrong guess shows."""
    assert candidate.plan is not None
    notes = [
        Note(
            "assumption", f"“{search.senses.linking.typed(sense.start, sense.end)}” was taken as {link.target.column}."
        )
        for sense in candidate.senses
        if (link := sense.link)
        and sense.kind == "column"
        and link.how in ("synonym", "meaning", "spelling", "compound", "kind")
        if link.target.column in candidate.plan.sql and (link.whole or link.how != "kind")
    ]
    return list(dict.fromkeys(notes))
