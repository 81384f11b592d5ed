"""Words and letters that multiply a number."""

import re

WORDS = {"hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9, "trillion": 1e12}
# A lone m may be metres, so whoever reads it needs a currency or a capital beside it.
ABBREVIATIONS = {"k": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "b": 1e9, "bn": 1e9, "mrd": 1e9, "tn": 1e12}
SCALES = WORDS | ABBREVIATIONS

_IN_A_NAME = re.compile(
    r"(?<!per )\b(?P<word>thousand|million|billion|trillion)s?\b|(?P<zeros>(?<![\d,.])000s?\b|\bin 1[,.]?000\b)"
    r"|[$€£]\s?(?P<letters>k|m|mn|bn)\b"
)


def factor(word: str) -> float | None:
    """1,000,000 for "million", "Millions", "M" or "mn"."""
    word = word.lower()
    return SCALES.get(word) or WORDS.get(word.removesuffix("s"))


def stated_in(name: str) -> float:
    """What a column's figures are counted in: 1,000 for "Population (thousands)", and 1 where it doesn't say."""
    found = _IN_A_NAME.search(name.lower().replace("_", " "))
    if not found:
        return 1
    return 1e3 if found["zeros"] else SCALES[found["word"] or found["letters"]]
