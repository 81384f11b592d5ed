"""Find the tables, columns and cell values that the words of a question mean."""

from askplot.retrieval.hints import Hints, ValueHint, retrieve
from askplot.retrieval.linking import MAX_TOKENS, Linking, link
from askplot.retrieval.names import Target
from askplot.retrieval.spans import Link
from askplot.retrieval.tokens import Token, to_date, words_of
from askplot.retrieval.vocabulary import Cue, singular, stem, vocabulary

__all__ = [
    "MAX_TOKENS",
    "Cue",
    "Hints",
    "Link",
    "Linking",
    "Target",
    "Token",
    "ValueHint",
    "link",
    "retrieve",
    "singular",
    "stem",
    "to_date",
    "vocabulary",
    "words_of",
]
