"""The DataFrame index: what each table and column holds and means, and how the tables join."""

from askplot.catalog.catalog import Catalog, open_catalog
from askplot.catalog.description import describe
from askplot.catalog.families import tick_of
from askplot.catalog.starter import write_starter
from askplot.catalog.suggestions import suggest_questions
from askplot.core.profile import Outline, ValueMatch
from askplot.language import places

__all__ = [
    "Catalog",
    "Outline",
    "ValueMatch",
    "describe",
    "open_catalog",
    "places",
    "suggest_questions",
    "tick_of",
    "write_starter",
]
