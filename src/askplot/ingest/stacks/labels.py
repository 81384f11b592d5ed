"""What tells the parts of a stack apart: "jan" and "feb", for till_jan_2024.csv and till_feb_2024.csv."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from askplot.language import periods

_TOKEN = re.compile(r"[Qq][1-4](?![0-9])|[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![^\W\dA-Z_])|[0-9]+")
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_MONTH, _DAY = r"(?P<month>0[1-9]|1[0-2])", r"(?P<day>0[1-9]|[12][0-9]|3[01])"
_DATED = (
    rf"{_YEAR}[-_. ]?{_MONTH}[-_. ]?{_DAY}",
    rf"{_YEAR}{_MONTH}",
    rf"{_YEAR}[-_. ]M?(?P<month>0?[1-9]|1[0-2])",
    rf"{_MONTH}[-_. ]{_YEAR}",
    _YEAR,
)
_GRAINS = ("year", "quarter", "month", "day")


@dataclass(frozen=True)
class Period:
    grain: str
    year: int | None
    month: int = 1
    day: int = 1

    @property
    def start(self) -> date | None:
        try:
            return date(self.year or 0, self.month, self.day)
        except ValueError:
            return None

    def covers(self, other: "Period") -> bool:
        longer = _GRAINS.index(self.grain) < _GRAINS.index(other.grain)
        months = {"year": 12, "quarter": 3}.get(self.grain, 1)
        same_year = None in (self.year, other.year) or self.year == other.year
        return longer and same_year and 0 <= other.month - self.month < months


@dataclass(frozen=True)
class Label:
    text: str
    period: Period | None

    @property
    def is_serial(self) -> bool:
        """It is only a number, or marks a copy: "2", "part 3", "(1)", "copy"."""
        return re.fullmatch(r"(?i)[\W\d_]*(?:copy|part|page|batch|week|wk|w|v|sheet)?[\W\d_]*", self.text) is not None


def tokens(text: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(text)]


def labelled(names: Sequence[str]) -> tuple[str, list[Label]]:
    """What the names share, but for any year, and what is each one's own."""
    words = [tokens(name) for name in names]
    before = _shared(words)
    after = _shared([each[before:][::-1] for each in words])
    labels = []
    for name in names:
        own = list(_TOKEN.finditer(name))
        own = own[before : len(own) - after]
        labels.append(_label(name, name[own[0].start() : own[-1].end()] if own else ""))
    shared = words[0][:before] + words[0][len(words[0]) - after :]
    return " ".join(word for word in shared if not word.isdecimal()), labels


def without_periods(text: str) -> list[str]:
    return [
        word for word in tokens(text) if not (word.isdecimal() or word in periods.MONTHS or word in periods.QUARTERS)
    ]


def _shared(words: list[list[str]]) -> int:
    columns = list(zip(*words, strict=False))
    return next((place for place, column in enumerate(columns) if len(set(column)) > 1), len(columns))


def _label(name: str, own: str) -> Label:
    dated = next(filter(None, (re.search(rf"(?<![0-9]){pattern}(?![0-9])", name) for pattern in _DATED)), None)
    words, text = tokens(own), own.replace("_", " ")
    if named := [word for word in words if word in periods.MONTHS or word in periods.QUARTERS]:
        short = re.fullmatch(r"[^\W\d]+[-_ ']?([2-9][0-9])", own)
        year = int(dated["year"]) if dated else 2000 + int(short[1]) if short else None
        month = periods.MONTHS.get(named[0])
        return Label(
            text, Period("month", year, month) if month else Period("quarter", year, periods.QUARTERS[named[0]] * 3 - 2)
        )
    if dated is None or not any(word in dated[0] for word in words if word.isdecimal()):
        return Label(text, None)
    fields = {field: int(number) for field, number in dated.groupdict().items()}
    grain = "day" if "day" in fields else "month" if "month" in fields else "year"
    return Label(dated[0].replace("_", "-") if own in dated[0] else text, Period(grain, **fields))
