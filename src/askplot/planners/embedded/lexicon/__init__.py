"""Every meaning that single words and runs of words may have, each with its evidence."""

from __future__ import annotations

from askplot.planners.embedded.lexicon import guesses, names, wording
from askplot.planners.embedded.lexicon.line import GUESS, TAUGHT, UNKNOWN, Line
from askplot.planners.embedded.parsing import Phrase, Question

__all__ = ["GUESS", "TAUGHT", "UNKNOWN", "phrases_of"]


def phrases_of(question: Question) -> list[Phrase]:
    line = Line(question)
    finders = (
        names.taught,
        names.links,
        names.families,
        wording.cues,
        wording.tokens,
        names.header_words,
        wording.texts,
        guesses.guesses,
    )
    return [phrase for find in finders for phrase in find(line)]
