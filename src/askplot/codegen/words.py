"""Values and names as they are written in a sentence."""

import calendar
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from askplot.codegen.fields import Field, describe, in_words, is_coordinate
from askplot.codegen.snippets import rounded, significant
from askplot.core.result import Result

LONGEST_VALUE = 120
_MOST_SHARED = 4
_MOST_COMPARED = 200  # values, so that a long result stays quick
_DATES = {"year": "%Y", "quarter": "Q%q %Y", "month": "%B %Y"}


@dataclass(frozen=True)
class Facts:
    """What a sentence about a chart is made from."""

    result: Result
    fields: dict[str, Field]
    x: Field | None
    measures: list[Field]  # those of `y` that have numbers
    groups: list[Field]  # `x`, `color` and `facet`

    @staticmethod
    def of(result: Result) -> "Facts":
        chart = result.plan.chart
        fields = {name: describe(result, name) for name in chart.channels}
        numbers = [fields[name] for name in dict.fromkeys(chart.y) if fields[name].type == "number"]
        measures = [field for field in numbers if result.frame[field.name].notna().any()]
        groups = [fields[name] for name in dict.fromkeys((chart.x, chart.color, chart.facet)) if name]
        return Facts(result, fields, fields.get(chart.x or ""), measures, groups)


def say(field: Field, value: Any, decimals: int | None = None) -> str:
    """A cell in full: a sentence has room for the digits that a chart leaves out."""
    if pd.isna(value) is True:
        return "(missing)"
    if field.codes and value in field.codes:
        return field.codes[value]
    if field.type == "date":
        return _date(pd.Timestamp(value), field.time)
    if field.type == "text":
        words = " ".join(str(value).split()) or "(blank)"
        return words if len(words) <= LONGEST_VALUE else words[: LONGEST_VALUE - 1] + "…"
    if field.time == "month" and value in range(1, 13):
        return calendar.month_name[int(value)]
    if field.format == "plain":
        return number(value).replace(",", "")
    decimals = decimals or field.decimals
    if field.format in ("fraction", "percent"):
        return number(value * (100 if field.format == "fraction" else 1), decimals) + "%"
    if field.prefix:
        amount = number(abs(value), decimals)
        return f"{'-' * int(value < 0)}{field.prefix}{amount}{'0' * (amount[-2:-1] == '.')}"
    is_a_word = not re.search(r"[\d=]", field.unit[:-1])  # "2015=100" is for the axis title only
    return f"{number(value, decimals)} {field.unit * is_a_word}".rstrip()


def say_column(field: Field, values: pd.Series) -> list[str]:
    """A column's numbers have as many decimals as one another, so that their digits line up."""
    decimals = shared_decimals(field, values.dropna()) if field.type == "number" else None
    return ["" if pd.isna(cell) is True else say(field, cell, decimals) for cell in values]


def shared_decimals(field: Field, values: Iterable[Any]) -> int | None:
    """As many as any of them is said with. None where that would be too many for the others."""
    written = [number(value * (100 if field.format == "fraction" else 1)) for value in values]
    most = max((len(each.partition(".")[2]) for each in written), default=0)
    return most if most <= _MOST_SHARED and not any("e" in each for each in written) else None


def evenly(field: Field, values: pd.Series) -> Field:
    """The field that says these values with the same decimals. One under 1 adds none to larger ones."""
    if field.type != "number":
        return field
    sizes = values.dropna().abs().drop_duplicates().head(_MOST_COMPARED)
    large = sizes[sizes >= (0.01 if field.format == "fraction" else 1)]
    return replace(field, decimals=shared_decimals(field, sizes if large.empty else large) or 0)


def number(value: Any, decimals: int | None = None) -> str:
    """With `decimals`, it has at least that many."""
    if not math.isfinite(value):
        return "undefined"
    size, fewest = abs(value), decimals or 0
    if value == int(value):
        return f"{int(value):,}.{'0' * fewest}".rstrip(".")
    most = max(fewest, 0 if size >= 100_000 else 2 if size >= 1 else 2 - math.floor(math.log10(size)))
    if most > 9:
        return significant(value)
    whole, _, part = f"{rounded(value, most):,.{most}f}".partition(".")
    return f"{whole}.{part.rstrip('0').ljust(fewest, '0')}".rstrip(".")


def listed(items: Sequence[str]) -> str:
    return " and ".join(items) if len(items) <= 2 else f"{', '.join(items[:-1])} and {items[-1]}"


def lower_first(title: str) -> str:
    """A title for the middle of a sentence. Acronyms keep their capitals, and so do names, except in Title Case."""
    words = title.split()
    lowered = len(words) if all(word[0].isupper() for word in words if len(word) > 3) else 1
    return " ".join(
        word.lower() if place < lowered and word[1:].islower() else word for place, word in enumerate(words)
    )


def default_title(result: Result) -> str:
    chart = result.plan.chart
    x, *measures = (chart.labels.get(name) or in_words(name) if name else "" for name in (chart.x, *chart.y))
    what = listed([*measures[:1], *map(lower_first, measures[1:])])
    if not what or chart.kind == "histogram":
        return f"Distribution of {lower_first(x)}"
    if not x or chart.kind == "value":
        return what
    if chart.kind == "map" and chart.x and is_coordinate(result, describe(result, chart.x)):
        return "Locations"
    if chart.kind == "scatter":
        return f"{what} against {lower_first(x)}"
    groups = dict.fromkeys(name for name in (chart.x, chart.color, chart.facet) if name and name not in chart.y)
    return f"{what} by {listed([lower_first(chart.labels.get(name) or in_words(name)) for name in groups])}"


def _date(moment: pd.Timestamp, period: str | None) -> str:
    if period in _DATES:
        return pd.Period(moment.date(), "D").strftime(_DATES[period])
    day = f"{moment.day} {moment:%B %Y}"
    if period == "hour":
        return f"{day} at {moment:%H:%M}"
    return f"the week of {day}" if period == "week" else day


def spread_of(frame: pd.DataFrame, field: Field) -> str | None:
    values = frame[field.name].dropna()
    if values.empty:
        return None
    marks = values.quantile([0, 0.25, 0.5, 0.75, 1])
    field = evenly(field, marks)
    low, first, median, third, high = (say(field, value) for value in marks)
    return (
        f"The median {lower_first(field.title)} is {median}, and the middle half lies between {first} and {third}. "
        f"The values run from {low} to {high}."
    )
