"""A word that the user gave a meaning."""

from dataclasses import dataclass

from askplot.core.query import Field, Filter, Measure


@dataclass(frozen=True)
class Taught:
    word: str
    meaning: str  # in words
    part: Field | Filter | Measure  # a column or a formula, a value, or a figure
