"""What a column is for, from its name and its values."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import ends_with, mentions, name_words, stems, unglued
from askplot.core.profile import Role
from askplot.language import currencies, is_plural

CURRENCIES = currencies.SIGNS

BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_GLUED_ID = re.compile(r"[a-z]{1,12}id")
_ORDINARY_ID_ENDING = re.compile(r"(?:p?aid|[lpc]id|[qg]uid|fluid|void|oid|[bg]rid|ovid|umid|amid|^[bkm]id)$")
_GLUED_NUMBER = re.compile(r"[a-z]{2,5}(?:no|num|nr)|[a-z]+id")
_ANSWER_NO = re.compile(r"(?: -|:) no$|(?:vote|answer|said|yes)\w*\W*no$", re.IGNORECASE)
_FEWEST_SERIALS = 200
_PREPOSITIONS = ("of", "at", "for", "in", "on")
_SERIAL = re.compile(r"(?=.*\d)[\w./#-]{5,}")


def head_words(name: str) -> tuple[str, ...]:
    """The words of a name without its bracketed remarks or a trailing number."""
    words = stems(BRACKETS.sub("", name)) or stems(name)
    return words[:-1] if len(words) > 1 and words[-1].isdigit() else words


def infer_role(column: ColumnStatistics, rows: int) -> Role:
    """The role of a column that is neither a time nor a place."""
    if column.type in ("integer", "decimal"):
        return _number_role(column, rows)
    if column.type == "text":
        return _text_role(column)
    return "category" if column.type == "boolean" else "text"


@lru_cache(maxsize=16384)  # relations are sought between each pair of tables
def names_identifier(name: str) -> bool:
    words = head_words(name)
    if not words or _ANSWER_NO.search(name):
        return False
    if ends_with(words, "identifier") or words[0] == "id":
        return True
    if ends_with(words, "numbering") and len(words) > 1:
        return not _counts(name_words(name)[:-1])
    glued = _GLUED_ID.fullmatch(words[-1]) and not _ORDINARY_ID_ENDING.search(words[-1])
    return bool(glued) and words[-1] in name_words(name)  # "nkids" only has the stem "nkid"


def _counts(words: Sequence[str]) -> bool:
    """Whether "... number" is how many there are: "staff number", "visits number"."""
    return bool(words) and (mentions(words[:1], "totalling") or is_plural(words[-1]))


def _number_role(column: ColumnStatistics, rows: int) -> Role:
    words = unglued(head_words(column.name))
    if not column.whole_numbers:
        return "measure"
    if mentions(head_words(column.name)[:1], "totalling") and len(words) > 1 and words[-1] != "id":
        return "measure"
    if column.distinct == 2 and column.within(0, 1) and rows >= 20:  # a flag, unless it is named as an amount
        return "measure" if ends_with(words, "amount") and words[0] not in ("is", "has") else "category"
    if names_identifier(column.name) or (words == ("index",) and _numbers_the_rows(column, rows)):
        return "identifier"
    if _numbers_documents(column):
        return "identifier"
    if _is_code(column, words):
        return "category"
    if any(mentions(words, kind) for kind in ("amount", "level", "rate", "stock", "personal", "income", "nutrient")):
        return "measure"
    return _unnamed_number_role(column, head_words(column.name), rows)


def _numbers_documents(column: ColumnStatistics) -> bool:
    """A column called Receipt, with nearly every number in its range and few rows to each."""
    words = name_words(column.name)
    named = len(words) == 1 and not is_plural(words[0]) and mentions(stems(column.name), "document")
    many = column.distinct >= max(_FEWEST_SERIALS, column.count / 10)
    return named and many and column.maximum - column.minimum < 1.1 * column.distinct


def _is_code(column: ColumnStatistics, words: tuple[str, ...]) -> bool:
    """ "Type of crime" and "day of year" are, but not the plural "rooms", "mpg city" or "sales last week"."""
    typed = name_words(BRACKETS.sub("", column.name))
    subject = unglued(tuple(takewhile(lambda word: word not in _PREPOSITIONS, typed)))
    if "per" in words or (mentions(words[:1], "rate") and column.distinct > 12):
        return False
    bare = len(subject) <= 2 and not any(mentions(stems(word), "amount") or is_plural(word) for word in subject[:-1])
    small = column.within(0, 400) and (column.minimum <= 1 or column.distinct * 2 <= column.count)
    return ends_with(subject, "code") or (ends_with(subject, "numbered") and bare and small)


def _unnamed_number_role(column: ColumnStatistics, words: tuple[str, ...], rows: int) -> Role:
    """For whole numbers whose name isn't in the vocabulary. A plural counts something."""
    plural = bool(words) and is_plural(name_words(column.name)[-1])
    unique = column.distinct == rows > 1
    if not plural and (_numbers_the_rows(column, rows) or (unique and words and _GLUED_NUMBER.fullmatch(words[-1]))):
        return "identifier"
    if plural or (ends_with(words, "tally") and column.distinct > 2):
        return "measure"
    if ends_with(words, "agent") and len(words) <= 3:  # not "Would you recommend us to a friend?"
        return "identifier"
    coded = rows >= 50 and column.within(0, column.distinct) and column.distinct <= 7
    return "category" if coded or (column.count and column.within(0, 1)) else "measure"


def _numbers_the_rows(column: ColumnStatistics, rows: int) -> bool:
    unique = column.distinct == column.count == rows
    return unique and rows >= 8 and column.minimum in (0, 1) and column.maximum - column.minimum < rows


def _text_role(column: ColumnStatistics) -> Role:
    if names_identifier(column.name):
        return "identifier"
    labels = [label for label, _ in zip(column.values, range(100), strict=False)]
    if not labels or column.distinct < 0.5 * column.count:
        return "category"
    if sum(map(len, labels)) / len(labels) > 80:
        return "text"
    serial = column.count >= 50 and column.distinct >= 0.95 * column.count and all(map(_SERIAL.fullmatch, labels))
    return "identifier" if serial else "category"
