"""One cell as a number: its digits, and the signs, currencies, units and flags around them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from askplot.language import currencies, scales, units

_CURRENCY, _UNIT = currencies.PATTERN, units.PATTERN
_SCALES = {word: scales.SCALES[word.lower()] for word in ("k", "K", "M", "m", "mn", "million", "B", "bn", "billion")}
_FLAG = r"\*{1,3}|[†‡]|\s*(?:\([a-zA-Z]{1,2}\)|\[[a-zA-Z]{1,3}\])|\s+(?:[bcdefprsu]{1,3}|[EPR])|[epr]"
_BEFORE = rf"[-+−–(]?\s*(?P<unit>{_CURRENCY})?\s*[-+−–(]?"
_AFTER = rf"\s*(?P<scale>{'|'.join(_SCALES)})??\)?\s*(?P<unit>{_CURRENCY}|{_UNIT})?\)?[-−]?(?P<flag>{_FLAG})?"
_ZERO = rf"(?:{_CURRENCY})\s*[-–]|[-–]\s*(?:{_CURRENCY})"

SPACERS = " '’\xa0\u202f\u2009"  # between thousands, whatever the decimal mark
NEGATIVE = r"^[^0-9]*[-−–(]|[-−]$"
DIGITS = rf"[.,]?[0-9](?:[0-9.,{SPACERS}]*[0-9])?(?:[eE][-+]?[0-9]+)?"
PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_PARTS = re.compile(rf"([^0-9]*?(?:[A-Za-z]\.)?)({DIGITS})([^0-9]*|\s*k?m[23])")


def digits_pattern(decimal: str, separators: str) -> str:
    """For digits with this decimal mark, and these separators between thousands."""
    whole = ["[0-9]+"]
    if separators:
        whole.append(f"[1-9][0-9]{{0,2}}(?:[{separators}][0-9]{{3}})+")
    if "," in separators:
        whole.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # lakhs and crores
    return f"(?:(?:{'|'.join(whole)})(?:[{decimal}][0-9]+)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?"


_DIGITS_BY_MARK = {mark: re.compile(digits_pattern(mark, other + SPACERS)) for mark, other in (".,", ",.")}


@dataclass(frozen=True)
class Affixes:
    before: str
    after: str
    negative: bool
    unit: str | None
    scale: float
    flagged: bool


@lru_cache(maxsize=1024)
def _affixes(before: str, after: str) -> Affixes | None:
    head, tail = re.fullmatch(_BEFORE, before), re.fullmatch(_AFTER, after)
    if not head or not tail or (before + after).count("(") != (before + after).count(")"):
        return None
    scale = "m" if head["unit"] and tail["unit"] == "m" else tail["scale"]  # $5m, but 5m
    negative = re.search(NEGATIVE, f"{before}0{after}") is not None
    return Affixes(before, after, negative, head["unit"] or tail["unit"], _SCALES.get(scale, 1), bool(tail["flag"]))


def split(cell: str) -> tuple[str, Affixes] | None:
    parts = _PARTS.fullmatch(cell)
    affixes = parts and _affixes(parts[1], parts[3])
    return (parts[2], affixes) if parts and affixes else None


def is_zero(cell: str) -> bool:
    """A currency and a dash, as accounting formats show nothing."""
    return len(cell) < 16 and ("-" in cell or "–" in cell) and re.fullmatch(_ZERO, cell) is not None


def is_number(cell: str) -> bool:
    return value(cell, ".") is not None or value(cell, ",") is not None or is_zero(cell)


def value(cell: str, decimal: str) -> float | None:
    if decimal == "." and PLAIN.fullmatch(cell):
        return float(cell)
    parts = split(cell)
    if not parts or not _DIGITS_BY_MARK[decimal].fullmatch(parts[0]):
        return None
    digits, affixes = parts
    number = float(re.sub(rf"[^-+0-9eE{decimal}]", "", digits).replace(",", "."))
    return number * affixes.scale * (-1 if affixes.negative else 1)


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells can be read with only a decimal point, and how many with only a decimal comma."""
    votes: Counter[str] = Counter()
    for cell in cells:
        if ("." in cell or "," in cell) and (parts := split(cell)):
            marks = [mark for mark, pattern in _DIGITS_BY_MARK.items() if pattern.fullmatch(parts[0])]
            votes.update(marks if len(marks) == 1 else ())
    return votes
