"""Every meaning that single words and runs of words may have, each with its evidence."""

from __future__ import annotations

from askplot.planners.embedded.lexicon import asides, guesses, names, wording
from askplot.planners.embedded.lexicon.line import ASIDE, GUESS, GUESSED_ROWS, LIKELY_ROWS, TAUGHT, UNKNOWN, Line
from askplot.planners.embedded.parsing import Phrase, Question

__all__ = ["ASIDE", "GUESS", "GUESSED_ROWS", "LIKELY_ROWS", "TAUGHT", "UNKNOWN", "phrases_of"]


def phrases_of(question: Question) -> list[Phrase]:
    line = Line(question)
    finders = (
        names.taught,
        names.links,
        names.families,
        wording.cues,
        wording.tokens,
        names.header_words,
        names.times_in_headers,
        wording.texts,
        asides.asides,
        guesses.guesses,
    )
    return [line.in_context(phrase) for find in finders for phrase in find(line)]
