"""What people say around a question: why they ask, or whom it is for."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from askplot.planners.embedded.lexicon.line import ASIDE, Line
from askplot.planners.embedded.parsing import Phrase
from askplot.planners.embedded.said import Clue
from askplot.retrieval import vocabulary

_BREAKS = frozenset(",.?!:;−")
_SPEAKER = frozenset({"i", "we", "my", "our", "it"})
_CONDITIONS = ("not", "compare", "chart", "aggregate", "count", "share", "which")  # kinds of cue


def asides(line: Line) -> Iterator[Phrase]:
    tokens, purposes = line.tokens, vocabulary().purposes
    clauses = [
        list(run) for breaks, run in groupby(range(len(tokens)), lambda at: tokens[at].word in _BREAKS) if not breaks
    ]
    for clause in clauses if len(clauses) > 1 else ():
        start, end = clause[0], clause[-1] + 1
        words = {tokens[at].word for at in clause}
        is_sentence = end < len(tokens) and tokens[end].word in ".?!" and len(clause) > 2
        if (is_sentence or words & _SPEAKER) and words.isdisjoint({"only", "just"}) and _is_idle(line, clause):
            line.aside.update(clause if is_sentence else ())
            yield line.phrase("skip", start, end, (), Clue(ASIDE, 0.9, line.linking.typed(start, end)))
    for end in (at + 1 for at, token in enumerate(tokens) if token.word in purposes and line.naming[at] < 0.9):
        for start in (at for at in range(max(end - 5, 0), end - 1) if tokens[at].word == "for"):
            if end - start < 4 or tokens[start + 1].word in ("a", "the", *_SPEAKER):
                yield line.phrase("skip", start, end, (), Clue("a purpose", 0.2), *line.passing(start, end, 0.5))


def _is_idle(line: Line, clause: list[int]) -> bool:
    """It names nothing in the data, no name or number that the data may lack, and no condition."""
    for at in clause:
        token = line.tokens[at]
        is_name = token.quote or (token.text[0].isupper() and at > clause[0] and token.word != "i")
        if is_name or token.kind != "word" or line.naming[at] > 0.8 or line.cued.get(at) in _CONDITIONS:
            return False
    return True
