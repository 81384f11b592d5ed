"""Find the tables, columns and cell values that the words of a question mean."""

from askplot.retrieval.hints import Hints, ValueHint, retrieve

__all__ = ["Hints", "ValueHint", "retrieve"]
