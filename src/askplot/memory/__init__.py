"""The history of answers, and what is learned from the approved ones."""

from askplot.memory.history import History, Origin, Record, chosen_history, default_history
from askplot.memory.meanings import Embedder
from askplot.memory.recall import approved_paraphrase, approved_plan, rejections, similar_examples

__all__ = [
    "Embedder",
    "History",
    "Origin",
    "Record",
    "approved_paraphrase",
    "approved_plan",
    "chosen_history",
    "default_history",
    "rejections",
    "similar_examples",
]
