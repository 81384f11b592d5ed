"""The natural order of labels: weekdays, months, agreement scales, age and income bands, periods."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from askplot.catalog.words import vocabulary
from askplot.core.profile import TimeKind
from askplot.language import periods, scales
from askplot.language.spelling import fold

MAX_LABELS = 400

_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)\s?([km]\b)?", re.IGNORECASE)
_RANGE = re.compile(r"\d\s?[km%]?\s*(?:-|–|—|to|bis)\s*[$€£]?\d|\d[km%]?\s?\+|[<>≤≥]", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d(?!\d)")
_CALENDAR: dict[TimeKind, dict[str, int]] = {
    "weekday": periods.WEEKDAY_NUMBERS,
    "month": periods.MONTHS,
    "quarter": periods.QUARTERS,
}


def natural_order(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels in order, or nothing if they have none. Answers such as "Don't know" come last."""
    if not 2 <= len(labels) <= MAX_LABELS:
        return ()
    off_scale = set(vocabulary("values")["off_scale"])
    last = sorted(label for label in labels if fold(label) in off_scale)
    ranked = [label for label in labels if label not in last]
    if len(ranked) < 2:
        return ()
    ranks = _on_scale(ranked) or _as_periods(ranked) or _as_bands(ranked)
    return (*(label for _, label in sorted(zip(ranks, ranked, strict=True))), *last) if ranks else ()


def calendar_kind(labels: Sequence[str]) -> TimeKind | None:
    folded = {fold(label) for label in labels}
    return next((kind for kind, scale in _CALENDAR.items() if folded <= scale.keys()), None)


def _steps(scale: list[str]) -> dict[str, int]:
    return {spelling: rank for rank, step in enumerate(scale) for spelling in step.split("|")}


@cache
def _scales() -> list[dict[str, int]]:
    return [*_CALENDAR.values(), *map(_steps, vocabulary("values")["scales"])]


def _on_scale(labels: list[str]) -> list[Any]:
    folded = [fold(label) for label in labels]
    if len(folded) == 2 and max(map(len, folded)) == 1:  # M and S are as likely married and single
        return []
    scale = next((scale for scale in _scales() if all(label in scale for label in folded)), None)
    return [scale[label] for label in folded] if scale else []


def _as_periods(labels: list[str]) -> list[Any]:
    """Labels such as "Q3 2023", "Jan 2024" and "Fall 2010"."""
    years = [_YEAR.search(label) for label in labels]
    if not all(years):
        return []
    parts = _on_scale([_YEAR.sub("", label) for label in labels])
    return [(year[0], part) for year, part in zip(years, parts, strict=True) if year] if parts else []


def _as_bands(labels: list[str]) -> list[Any]:
    """Ranges ("18-29", "under 18", "$50k+"), and labels that differ only in a number ("Grade 9", "Grade 10")."""
    if not all(map(_NUMBER.search, labels)):
        return []
    sides = [_open_side(label) for label in labels]
    ranges = sum(bool(side or _RANGE.search(label)) for side, label in zip(sides, labels, strict=True))
    shapes = {fold(_NUMBER.sub("", label)).removesuffix("s") for label in labels}
    banded = len(labels) <= 40 and ranges >= 2 and len(shapes) <= 5 and _apart(labels)
    stepped = len(shapes) == 1 and shapes <= _stepped_shapes()
    numbered = len(labels) <= 12 and all(re.match(r"\d{1,2}\s?[-.:)=]\s?\D+$", label) for label in labels)
    if not (banded or stepped or numbered):
        return []
    return list(zip((_numbers(label)[0] for label in labels), sides, strict=True))


def _numbers(label: str) -> list[float]:
    return [float(digits.replace(",", "")) * (scales.factor(scale) or 1) for digits, scale in _NUMBER.findall(label)]


def _apart(labels: list[str]) -> bool:
    """Bands rise and don't overlap, unlike scores ("6-2") and lifespans."""
    bands = sorted(map(_numbers, labels))
    ends = [end for band in bands for end in band]
    return all(len(band) <= 2 for band in bands) and ends == sorted(ends)


@cache
def _stepped_shapes() -> frozenset[str]:
    return frozenset(vocabulary("values")["steps"])


def _open_side(label: str) -> int:
    words = f" {fold(label)} "
    if label.lstrip().startswith(("<", "≤")) or any(f" {word} " in words for word in vocabulary("values")["below"]):
        return -1
    return int(
        label.lstrip().startswith((">", "≥")) or any(f" {word} " in words for word in vocabulary("values")["above"])
    )
