"""What a column is for, from its name and its values: its role, and for a measure whether it adds up."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import ends_with, mentions, name_words, stems, vocabulary
from askplot.core.profile import Role

Quantity = Literal["amount", "stock", "level", "rate"]

CURRENCIES = ("$", "€", "£", "¥")

_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_GLUED_ID = re.compile(r"[a-z]{1,12}id")
_ORDINARY_ID_ENDING = re.compile(r"(?:p?aid|[lpc]id|[qg]uid|fluid|void|oid|[bg]rid|ovid|umid|amid|^[bkm]id)$")
_GLUED_NUMBER = re.compile(r"[a-z]{2,5}(?:no|num|nr)|[a-z]+id")
_ANSWER_NO = re.compile(r"(?: -|:) no$|(?:vote|answer|said|yes)\w*\W*no$", re.IGNORECASE)
_PREPOSITIONS = ("of", "at", "for", "in", "on")
_SERIAL = re.compile(r"(?=.*\d)[\w./#-]{5,}")


def head_words(name: str) -> tuple[str, ...]:
    """The words of a name without its bracketed remarks or a trailing number."""
    words = stems(_BRACKETS.sub("", name)) or stems(name)
    return words[:-1] if len(words) > 1 and words[-1].isdigit() else words


def infer_role(column: ColumnStatistics, rows: int) -> Role:
    """The role of a column that is neither a time nor a place."""
    if column.type in ("integer", "decimal"):
        return _number_role(column, rows)
    if column.type == "text":
        return _text_role(column)
    return "category" if column.type == "boolean" else "text"


def infer_quantity(column: ColumnStatistics, unit: str | None, context: str) -> Quantity:
    """`context` is what the table says of itself, which speaks for a column that is only called "value"."""
    words = stems(column.name)
    if ends_with(head_words(column.name), "generic") and len(head_words(column.name)) <= 2:
        words = (*words, *stems(context))
    fractional = not column.whole_numbers
    if unit == "%" or "/" in (unit or "") or mentions(words, "rate") or _compound(words, "rate_ending"):
        return "rate"
    if fractional and mentions(words, "share") and column.within(-100, 100) and not unit and words[0] != "amount":
        return "rate"
    if mentions(words, "level") and not (mentions(words[:1], "totalling") or ends_with(words, "totalling")):
        return "amount" if _amount_is_head(column.name) else "level"
    if mentions(words, "stock") or mentions(words, "running"):
        return "stock"
    if mentions(words, "amount") or mentions(words[:1], "totalling") or unit in CURRENCIES:
        return "amount"
    # Of numbers with an unknown name, whole ones are mostly counts and the others mostly readings.
    return "level" if fractional else "amount"


def infer_unit(column: ColumnStatistics, context: str) -> str | None:
    known = vocabulary("columns")
    name = context if head_words(column.name) and ends_with(head_words(column.name)[:2], "generic") else ""
    for remark in _BRACKETS.findall(column.name):
        if remark.strip().lower() in known["bracketed_units"]:
            return str(remark.strip())
    words = stems(f"{column.name} {name}")
    if "per" in words:  # "people per km" is not in kilometres
        words = tuple(word for word in words if known["units"].get(word) in (*CURRENCIES, "%"))
    unit: str | None = next((known["units"][word] for word in words if word in known["units"]), None)
    # A "percentage" that never passes 1 is a fraction, and would be shown a hundred times too small.
    return None if unit == "%" and "%" not in words and column.within(-1, 1) else unit


def is_running_total(name: str, siblings: Iterable[str]) -> bool:
    """`total_cases` is one where `new_cases` stands beside it."""
    words = stems(name)
    subject = tuple(word for word in words if word != "total")
    increments = (each for each in map(stems, siblings) if mentions(each[:1], "increment"))
    return words != subject and any(each[1:] == subject for each in increments)


@lru_cache(maxsize=16384)  # relations are sought between each pair of tables
def names_identifier(name: str) -> bool:
    words = head_words(name)
    if not words or _ANSWER_NO.search(name):
        return False
    if ends_with(words, "identifier") or words[0] == "id":
        return True
    if ends_with(words, "numbering") and len(words) > 1:
        return not _counts(name_words(name)[:-1])
    return bool(_GLUED_ID.fullmatch(words[-1])) and not _ORDINARY_ID_ENDING.search(words[-1])


def _compound(words: Sequence[str], kind: str) -> bool:
    return any(word.endswith(tuple(vocabulary("columns")[kind])) for word in words)


def _counts(words: Sequence[str]) -> bool:
    """Whether "... number" is how many there are: "staff number", "visits number"."""
    return bool(words) and (mentions(words[:1], "totalling") or words[-1] in ("staff", "people") or _plural(words[-1]))


def _plural(word: str) -> bool:
    return stems(word) != (word,)


def _amount_is_head(name: str) -> bool:
    """ "Open orders" are orders, but "order size" and "max orders" are levels."""
    words = head_words(name)
    extreme = words[0] in ("min", "max", "minimum", "maximum", "highest", "lowest")
    return (
        ends_with(words, "amount") and not ends_with(words, "level") and not extreme and _plural(name_words(name)[-1])
    )


def _number_role(column: ColumnStatistics, rows: int) -> Role:
    words = head_words(column.name)
    if not column.whole_numbers:
        return "measure"
    if mentions(words[:1], "totalling") and len(words) > 1:
        return "measure"
    if names_identifier(column.name):
        return "identifier"
    subject = list(takewhile(lambda word: word not in _PREPOSITIONS, name_words(_BRACKETS.sub("", column.name))))
    if ends_with(subject, "code") and "per" not in words:  # "type of crime", but not the plural "rooms"
        return "category"
    if any(mentions(words, kind) for kind in ("amount", "level", "rate", "stock")):
        return "measure"
    return _unnamed_number_role(column, words, rows)


def _unnamed_number_role(column: ColumnStatistics, words: tuple[str, ...], rows: int) -> Role:
    """For whole numbers whose name isn't in the vocabulary. A plural counts something."""
    plural = bool(words) and _plural(name_words(column.name)[-1])
    unique = column.distinct == rows > 1
    if _numbers_the_rows(column, rows) or (unique and words and _GLUED_NUMBER.fullmatch(words[-1]) and not plural):
        return "identifier"
    if plural:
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
