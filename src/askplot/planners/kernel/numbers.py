"""The check that each number in a model's words has a source."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from askplot.core.errors import PlanError

SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905

# Digits that follow a letter, as in Q1 or sensor_417, are part of a name.
NUMBER = re.compile(
    r"(?<![A-Za-z_\d])(?<!\d\.)(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)"
    r"(?:e(?P<exponent>[-+]?\d{1,2})\b)?"
    rf"(?:\s?(?P<percent>%|per ?cent)|\s?(?P<scale>{'|'.join(SCALES)})\b)?",
    re.IGNORECASE,
)
# Numbers that belong to a method or to the layout of a text, and so say nothing of the data.
CONVENTIONS = re.compile(
    r"\b(?:80|90|95|99)\s?%\s+(?:confidence|prediction|credible|interval|level|band|CI\b)"
    r"|\b\d{1,2}(?:st|nd|rd|th)(?=(?:(?:,| and| to| or) (?:the )?\d{1,2}\w\w)* (?:percentile|quartile|decile))"
    r"|(?:[<>≤≥]|below|above|under|less than|alpha(?: of| =)?)\s?0?\.0(?:5|1|01)\b"
    r"|\b(?:1|5|10)\s?% (?:significance|level)|\b1\.5\s?(?:×|x|\*|times) (?:the )?(?:IQR|interquartile)"
    r"|\b[01](?:\.0)?\b(?![.,]\d|\s?(?:%|per ?cent|thousand|million|billion|trillion))"
    r"|(?:\b0%? (?:to|and)|\b(?:by|per|out of|up to|sums? to|times)|[×*]) ?100\b(?![.,]\d)|\b100\s?% stack"
    r"|\b3\.14(?:16|159\d*)\b|\b360\s?(?:°|degrees)"
    r"|(?<=\d:)(?:00|59)\b|\[\d{1,2}(?:, ?\d{1,2})*\]|https?://\S+|^\s*\d{1,2}[.)](?=\s)",
    re.IGNORECASE | re.MULTILINE,
)


class InventedNumberError(PlanError):
    """Its message quotes the number, so it is for the model, and not for the user."""


@dataclass(frozen=True)
class Stated:
    """A number as a text gives it, which stands for any value that rounds to it."""

    text: str
    value: float
    margin: float
    percent: bool
    otherwise: Stated | None = None  # "60 m" may be metres or minutes as well as millions


class Evidence:
    """The numbers that a text may state. Signs are ignored, because words such as "fell" carry them."""

    def __init__(self, *sources: Any) -> None:
        self._values = np.fromiter(_numbers(sources), float)

    def supports(self, number: Stated) -> bool:
        if number.otherwise and self.supports(number.otherwise):
            return True
        scales = (1, 100) if number.percent else (1,)
        return any((abs(abs(self._values) * scale - number.value) <= number.margin).any() for scale in scales)

    def unsupported(self, *texts: str, last_resort: pd.DataFrame | None = None) -> list[Stated]:
        """`last_resort` is a result, which can be large, so it is searched only for what nothing else explains."""
        numbers = [number for text in texts for number in stated(text) if not self.supports(number)]
        result = Evidence(last_resort if numbers else None)
        return [number for number in numbers if not result.supports(number)]


def stated(text: str) -> list[Stated]:
    """The numbers that a text claims, without those of a method's conventions."""
    conventional = [match.span() for match in CONVENTIONS.finditer(text)]
    return [
        _read(match)
        for match in NUMBER.finditer(text)
        if not any(start <= match.start() < end for start, end in conventional)
    ]


def listed(numbers: Iterable[Stated]) -> str:
    return ", ".join(list(dict.fromkeys(number.text for number in numbers))[:5])


def _read(match: re.Match[str]) -> Stated:
    digits = match["digits"].replace(",", "")
    scale = SCALES.get((match["scale"] or "").lower(), 1) * 10.0 ** int(match["exponent"] or 0)
    if "." in digits:
        step = 10.0 ** -len(digits.partition(".")[2])
    elif re.fullmatch(r"(1[5-9]|2[01])\d\d", match[0]):  # a year is never rounded
        step = 1
    else:  # 12,000 may be rounded, but to no fewer than two digits
        step = 10.0 ** min(len(digits) - len(digits.rstrip("0")), max(len(digits) - 2, 0), 20)
    is_money = any(sign in match.string[max(match.start() - 2, 0) : match.start()] for sign in "$€£")
    unscaled = Stated(match[0], float(digits), step * 0.500001, False) if match["scale"] == "m" else None
    margin = step * scale * 0.500001
    return Stated(match[0], float(digits) * scale, margin, bool(match["percent"]), None if is_money else unscaled)


def _numbers(source: Any) -> Iterator[float]:
    if isinstance(source, str):
        for match in NUMBER.finditer(source):
            yield from (_read(match).value, float(match["digits"].replace(",", "")))
        yield from map(float, re.findall(r"(?<=[A-Za-z_])\d+", source))
        yield from (WORDS.index(word) for word in re.findall(r"[a-z]+", source.lower()) if word in WORDS)
    elif isinstance(source, pd.DataFrame):
        yield from (len(source), *_numbers([str(name) for name in source.columns]))
        for _, column in source.items():
            yield from _column(column.dropna())
    elif isinstance(source, dt.date):
        yield from (source.year, source.month, source.day, getattr(source, "hour", 0), getattr(source, "minute", 0))
    elif isinstance(source, int | float | np.number):
        yield float(source)
    elif isinstance(source, Iterable):
        for item in source.items() if isinstance(source, dict) else source:
            yield from _numbers(item)


def _column(column: pd.Series[Any]) -> Iterator[float]:
    if pd.api.types.is_numeric_dtype(column):
        yield from column.astype(float).unique()
    elif pd.api.types.is_datetime64_any_dtype(column):
        for part in ("year", "month", "day", "hour", "minute"):
            yield from getattr(column.dt, part).unique()
    else:
        labels = column.astype(str).unique()
        yield len(labels)
        yield from _numbers(labels)
