"""What single cells and rows of a grid look like."""

import re
from functools import lru_cache
from typing import Literal

from askplot.ingest.values.columns import is_value
from askplot.ingest.values.dates import is_date
from askplot.ingest.values.marks import is_mark
from askplot.language.periods import QUARTERS, is_year, month_number

Row = list[str]  # trimmed; an empty cell is ""
Kind = Literal["empty", "mark", "period", "value", "text"]

_RULE = re.compile(r"[-=_*+:~ ]*[-=_]{3}[-=_*+:~ ]*|```")
_FLAGGED_YEAR = re.compile(r"(19|20)[0-9]{2} ?([*pre]+|[(\[]\w+[)\]])")
_FLAG = re.compile(r" ?(?:\*+|[(\[](?:[a-z]|(?:est|prov|prel|rev)[a-z]*\.?)[)\]])$| [pre]$", re.IGNORECASE)
_TIME = re.compile(r"(?:time|(?:time |reference )?period|year|month|quarter|date)s?", re.IGNORECASE)
_REMARK = re.compile(
    r"[#©*†‡¹²³]|//|\(\w{1,2}\)|\[\w{1,7}\]|\w\)\s|\d/\s|sep=|copyright\b|end of\b|page \d"
    r"|(data )?(sources?|notes?|footnotes?|quelle|fuente|fonte|stand|key|legend)\s*(:|$)"
    r"|(last )?(created|generated|exported|updated|printed|downloaded|extracted|retrieved)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=8192)
def kind(cell: str) -> Kind:
    if not cell:
        return "empty"
    if cell.isdecimal():
        return "period" if is_year(cell) else "value"
    if is_value(cell):
        return "period" if is_date(cell) or _FLAGGED_YEAR.fullmatch(cell) else "value"
    return "mark" if is_mark(cell) and cell not in "xX" else "text"  # x is also a name


def filled(row: Row) -> list[int]:
    return [position for position, cell in enumerate(row) if cell]


def size(row: Row) -> int:
    return len(row) - row.count("")


def first(row: Row) -> str:
    return next(filter(None, row), "")


def is_blank(row: Row) -> bool:
    """Empty, or only a ruled line."""
    cell = first(row)
    return not cell or (_RULE.fullmatch(cell) is not None and all(_RULE.fullmatch(cell) for cell in row if cell))


def is_remark(cell: str) -> bool:
    """Starts as a comment, a footnote or a credit does."""
    return _REMARK.match(cell) is not None


def without_flag(period: str) -> str:
    """`Q3 r` and `2023/24 [p]` are only revised and provisional."""
    return _FLAG.sub("", period)


def months_in(cell: str) -> int:
    """1 for a month's name, 3 for a quarter's, and 0 for anything else."""
    name = without_flag(cell)
    return 1 if month_number(name) else 3 if name.lower() in QUARTERS else 0


def names_its_row(row: Row) -> bool:
    """The TIME of `TIME, 2020, 2021` says what the names are, and not what lies below it."""
    periods = [cell for cell in row[1:] if cell]
    return bool(_TIME.fullmatch(row[0]) and periods) and all(kind(cell) == "period" for cell in periods)
