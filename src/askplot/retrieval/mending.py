"""Rewrite the words that nothing explains, where they are typing errors or negations of words that it would."""

from dataclasses import replace

from askplot.retrieval.likeness import is_slip
from askplot.retrieval.tokens import Token
from askplot.retrieval.vocabulary import vocabulary

_NEGATING = ("un", "non")


def respell(tokens: list[Token], loose: list[int]) -> list[Token]:
    """ "avrage", "bar grpah", "bedrom"."""
    known = vocabulary()
    mended = list(tokens)
    for position in loose:
        token = tokens[position]
        named = token.text[0].isupper() and position and tokens[position - 1].kind != "symbol" and len(token.word) < 7
        if token.quote or named or known.knows(token.word):
            continue
        mistyped = not known.is_word(token.word)  # "evacuated" is no slip for "evaluated"
        near = (_slips(token.word, known.cue_words_by_initial) if mistyped else []) or _completions(tokens, position)
        if not near and mistyped and len(token.word) > 5 and token.text.islower():
            near = _slips(token.word, known.other_words_by_initial)
        if near:
            mended[position] = replace(token, word=near[0])
    return mended


def respell_cues(tokens: list[Token], positions: list[int]) -> list[Token]:
    """Only what is no word, and is close to one that says what to do."""
    known, mended = vocabulary(), list(tokens)
    for position in positions:
        token = tokens[position]
        if token.text.islower() and len(token.word) > 6 and not token.quote and not known.is_word(token.word):
            mended[position] = replace(
                token, word=next(iter(_slips(token.word, known.cue_words_by_initial)), token.word)
            )
    return mended


def _slips(typed: str, by_initial: dict[str, list[str]]) -> list[str]:
    return [word for word in by_initial.get(typed[0], ()) if is_slip(typed, word)]


def _completions(tokens: list[Token], position: int) -> list[str]:
    """A short word is mended only where that completes a phrase: "bart chart"."""
    from rapidfuzz.distance import OSA

    word = tokens[position].word
    before, after = (tuple(token.word for token in tokens[at : at + 1]) for at in (position - 1, position + 1))
    close = [each for each in vocabulary().cue_words_by_initial.get(word[0], ()) if OSA.distance(word, each) == 1]
    return [
        each
        for each in close
        if any(len(pair) > 1 and pair in vocabulary().cues for pair in ((*before, each), (each, *after)))
    ]


def split_negation(token: Token) -> list[Token]:
    """ "uninsured" is "not insured"."""
    for prefix in _NEGATING:
        rest, cut = token.word.removeprefix(prefix), token.start + len(prefix)
        if rest != token.word and len(rest) > 3 and vocabulary().is_word(rest):
            negation = Token("word", token.text[: len(prefix)], "not", token.start, cut)
            return [negation, Token("word", token.text[len(prefix) :], rest, cut, token.end)]
    return [token]
