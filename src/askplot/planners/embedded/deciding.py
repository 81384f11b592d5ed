"""Answer, offer the best few readings as questions, or decline."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply
from askplot.planners.embedded.candidates import Candidate
from askplot.planners.embedded.composing.text_figures import TEXT_FIGURES
from askplot.planners.embedded.lexicon import ASIDE, GUESS, GUESSED_ROWS, LIKELY_ROWS, TAUGHT, UNKNOWN
from askplot.planners.embedded.said import Clue
from askplot.planners.embedded.scoring import SHORT
from askplot.query import sentences
from askplot.query.wording import capital, listed

SURE = 0.65  # the least probability at which a reading is answered; docs/accuracy.md shows what it buys
SURE_IF_SHORT = 0.6
SURE_DESPITE_A_WORD = 0.9  # where a word matched nothing, since that may be the very thing that is asked about
MOST_CHOICES = 3
MODEL_HINT = "A language model can take on harder questions."
_NOT_UNDERSTOOD = "I couldn't tell what to show. Name a column to count, add up or compare."
_UNPLACED = (UNKNOWN, GUESS, GUESSED_ROWS, "skipped number", "quality with no column")


def is_sure(candidates: Sequence[Candidate]) -> bool:
    return any(
        best.plan and not best.is_only_offered and best.probability >= bar(best.clues) for best in candidates[:1]
    )


def has_unplaced_word(clues: Sequence[Clue]) -> bool:
    return any(clue.name in _UNPLACED for clue in clues)


def bar(clues: Sequence[Clue], sure: float = SURE) -> float:
    """The least probability at which a reading with these clues is answered."""
    is_short = any(clue.name == SHORT for clue in clues)
    if not has_unplaced_word(clues):
        return min(sure, SURE_IF_SHORT) if is_short else sure
    return math.inf if is_short else max(sure, SURE_DESPITE_A_WORD)  # in a short question, every word matters


def decide(candidates: Sequence[Candidate], follows: bool = False) -> Plan | Reply:
    """`follows` says that there is an answer before this one, which stays as it is if this is not understood."""
    if not candidates:
        return Reply("clarify", _NOT_UNDERSTOOD if not follows else "I didn't understand that, so nothing was changed.")
    best = candidates[0]
    if is_sure(candidates):
        return owned_up(best)
    offered = offers(candidates)
    choices, lessons = tuple(offered), tuple(map(_lesson, offered.values()))
    if best.problem and not _unknown(best):
        return Reply("declined", best.problem, choices)
    if why := next((clue.words for clue in best.clues if clue.name == TEXT_FIGURES), None):
        return Reply("declined", f"{why} Until those cells are mended, I can't add it up or rank by it.", choices)
    unchanged = " Nothing was changed." * follows
    if words := _unknown(best):
        other = "If it goes by another name, pick one of these, or teach me the word." if choices else MODEL_HINT
        return Reply(
            "declined",
            f"I found nothing in the data for {listed([f'“{word}”' for word in words])}.{unchanged} {other}",
            choices,
            lessons=lessons,
        )
    return Reply(
        "clarify",
        f"I'm not sure what you mean.{unchanged} Is it {'this' if len(choices) == 1 else 'one of these'}?",
        choices,
    )


def offers(candidates: Iterable[Candidate], most: int = MOST_CHOICES) -> dict[str, Candidate]:
    """The likeliest readings with different numbers, each as a question in the table's own words."""
    found: dict[str, Candidate] = {}
    seen = set()
    for candidate in candidates:
        if candidate.plan and candidate.resolved and candidate.numbers not in seen and len(found) < most:
            seen.add(candidate.numbers)
            found.setdefault(capital(sentences.question(candidate.resolved, candidate.plan.chart)), candidate)
    return found


def owned_up(candidate: Candidate) -> Plan:
    """The plan, with a note for each word that was guessed at or passed over, so that a wrong guess shows."""
    plan = candidate.plan
    assert plan is not None
    meant = [clue for clue in candidate.clues if clue.meaning and clue.words and clue.name != TAUGHT]
    texts = [f"“{clue.words}” was taken as {clue.meaning}." for clue in meant if clue.meaning in plan.sql]
    texts += [
        f"No column was named for that, so {c.meaning} was used." for c in candidate.clues if c.meaning and not c.words
    ]
    rows = (clue.words for clue in candidate.clues if clue.name in (GUESSED_ROWS, LIKELY_ROWS))
    texts += [f"“{words}” was taken as the table's rows." for words in rows]
    units = (clue.words for clue in candidate.clues if clue.name == "skipped unit")
    texts += [f"The data doesn't say that it is in “{unit}”, and nothing was converted." for unit in units]
    if passed := [f"“{clue.words}”" for clue in candidate.clues if clue.name in (UNKNOWN, ASIDE, "skipped number")]:
        texts.append(f"{listed(passed)} matched nothing in the data, and had no effect.")
    taught = [f"“{clue.words}” means {clue.meaning}" for clue in candidate.clues if clue.name == TAUGHT]
    reading = f"{plan.reading[:-1]} ({listed(taught)}, as taught)." if taught else plan.reading
    guessed = (clue for clue in candidate.clues if clue.name != TAUGHT and "link to value" not in clue.name)
    unsure = tuple(dict.fromkeys(clue.meaning for clue in guessed if clue.meaning))
    return replace(
        plan,
        reading=reading,
        unsure=unsure,
        notes=(*plan.notes, *(Note("assumption", text) for text in dict.fromkeys(texts))),
    )


def _unknown(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys(clue.words for clue in candidate.clues if clue.name in _UNPLACED))[:3]


def _lesson(candidate: Candidate) -> dict[str, str] | None:
    """What taking this choice says that a word means."""
    guesses = [clue for clue in candidate.clues if clue.name == GUESS]
    return {"word": guesses[0].words, "meaning": guesses[0].meaning} if len(guesses) == 1 else None
