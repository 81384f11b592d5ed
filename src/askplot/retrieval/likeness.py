"""The ways in which typed words can stand for a word of the data, each with how sure it is."""

import re
from collections.abc import Iterator
from typing import Literal

from askplot.retrieval.names import NameIndex
from askplot.retrieval.vocabulary import Words, stem, vocabulary

How = Literal[
    "exact", "abbreviation", "inflection", "spelling", "compound", "synonym", "place", "part", "meaning", "kind"
]

SURENESS: dict[How, float] = {
    "exact": 1.0,
    "abbreviation": 0.93,
    "place": 0.93,
    "inflection": 0.86,
    "spelling": 0.84,
    "compound": 0.78,
    "synonym": 0.76,
    "part": 0.62,
    "meaning": 0.71,
}
_ENDINGS = frozenset(
    {"er", "or", "r", "ion", "ation", "lation", "ant", "ent", "al", "i", "ic", "ment", "n", "an", "ian", "es", "ish"}
)
_VOWELS = re.compile("[aeiou]")
_DOUBLES = re.compile(r"(.)\1")


def like(words: Words, index: NameIndex) -> dict[str, How]:
    """The index's keys that these adjacent words may stand for."""
    found: dict[str, How] = {}
    for key, how in _candidates(words, index):
        if key in index.uses and SURENESS[how] > (SURENESS[found[key]] if key in found else 0):
            found[key] = how
    return found


def _candidates(words: Words, index: NameIndex) -> Iterator[tuple[str, How]]:
    known = vocabulary()
    typed = "".join(words)
    if len(words) == 1 or typed in index.words or typed.isalpha():
        yield typed, "exact"
    if not typed.isalpha():
        return
    for synonym in known.synonyms.get(words, ()):
        yield "".join(synonym), "synonym"
        if len(synonym) == 1:
            yield from ((key, "synonym") for key in known.short_forms.get(synonym, ()))
            yield from ((key, "meaning") for key in _compounds(synonym[0], index, 6))
    if len(words) == 1:
        yield from _like_word(typed, index)
    elif known.fillers.isdisjoint(words):
        if (
            len(words) == 3
            and not any(map(known.asks, words))
            and not known.knows(initials := "".join(word[0] for word in words))
        ):
            yield initials, "abbreviation"
        reaching = len(typed) - len(words[-1]) + 1
        yield from ((key, "compound") for key in _clippings(typed, index) if len(key) > reaching)


def _like_word(word: str, index: NameIndex) -> Iterator[tuple[str, How]]:
    known = vocabulary()
    yield from (("".join(full), "abbreviation") for full in known.abbreviations.get(word, ()))
    yield from ((short, "abbreviation") for short in known.short_forms.get((word,), ()))
    if len(word) < 3:
        return
    neighbours = index.by_initial.get(word[0], ())
    yield from ((key, "inflection") for key in neighbours if key in index.words and _same_root(word, key))
    if word not in index.header_words:
        yield from (
            (key, "spelling")
            for key in neighbours
            if (is_slip(word, key) or _is_slip_in_plural(word, key))
            and (word not in index.words or key in index.header_words)
        )
        shortened = (*_clippings(word, index), *_skeletons(word, index))
        yield from ((key, "compound") for key in (*shortened, *_compounds(word, index, 5)))
    if word.endswith(("ed", "ing", "er")):  # "earned" has the synonyms of "earn"
        for root in (stem(word), stem(word) + "e"):
            yield from (("".join(synonym), "synonym") for synonym in known.synonyms.get((root,), ()))


def _same_root(word: str, other: str) -> bool:
    """ "directed" and "director", "rainy" and "rain", "Canadian" and "Canada"."""
    if word[:3] != other[:3]:
        return False
    short, long = sorted((stem(word), stem(other)), key=len)
    if len(short) < 4 and vocabulary().knows(max(word, other, key=len)):
        return short == long
    bases = (short, short + short[-1], *((short[:-1],) if len(short) > 4 else ()))
    return short == long or any(long.startswith(base) and long.removeprefix(base) in _ENDINGS for base in bases)


def _clippings(word: str, index: NameIndex) -> list[str]:
    """Header words that are the beginning of this one: "prec" for precision."""
    starts = (word[:length] for length in range(3, len(word) - 1))
    return [start for start in starts if start in index.header_words and not vocabulary().knows(start)]


def _skeletons(word: str, index: NameIndex) -> list[str]:
    """Header words that are this one without its vowels: "qrtr" for quarter."""
    consonants = word[0] + _VOWELS.sub("", word[1:])
    forms = {consonants, _DOUBLES.sub(r"\1", consonants), consonants.replace("gh", "")}
    return [form for form in forms if len(form) > 2 and form in index.header_words and not vocabulary().is_word(form)]


def _compounds(word: str, index: NameIndex, shortest: int) -> list[str]:
    """Header words that begin or end with this one: "airtemperature" for temperature."""
    if len(word) < shortest:
        return []
    longer = (key for key in index.header_words if len(key) > len(word) and word in key)
    return [key for key in longer if (key.startswith(word) or key.endswith(word)) and not vocabulary().knows(key)]


def is_slip(typed: str, meant: str) -> bool:
    """Whether one is a typing error for the other. Short words are too often a letter away from another word."""
    length = max(len(typed), len(meant))
    allowed = 2 if length >= 9 else 1
    if length == 3 and typed != meant and typed == meant[0] + meant[:0:-1]:  # "mgp"
        return not vocabulary().knows(typed) and not vocabulary().is_word(typed)
    if length > 5 and typed != meant and _DOUBLES.sub(r"\1", typed) == _DOUBLES.sub(r"\1", meant):
        return not vocabulary().is_word(typed)  # "emmision"
    if (
        length < 4
        or abs(len(typed) - len(meant)) > allowed
        or typed == meant
        or len(set(typed) ^ set(meant)) > 2 * allowed
    ):
        return False
    is_real = vocabulary().is_word if length < 9 else vocabulary().knows  # long words are seldom alike by chance
    if is_real(typed) and is_real(meant):
        return False
    one_key_off = len(typed) == len(meant) and (typed[0], typed[-1]) == (meant[0], meant[-1])
    if length < 5 and sorted(typed) != sorted(meant) and not one_key_off:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, meant, score_cutoff=allowed) <= allowed


def _is_slip_in_plural(typed: str, meant: str) -> bool:
    """Making a mistyped plural singular can take it further off: "calroies" gives "calroy"."""
    if typed.endswith("y") and meant.endswith("ie"):
        return is_slip(typed[:-1] + "ie", meant)
    return meant.endswith("s") and not vocabulary().is_word(typed) and is_slip(typed + "s", meant)
