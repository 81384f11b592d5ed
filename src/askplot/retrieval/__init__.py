"""Find the tables, columns and cell values that the words of a question mean."""

from askplot.retrieval.hints import Hints, ValueHint, retrieve
from askplot.retrieval.linking import MAX_TOKENS, Linking, link
from askplot.retrieval.names import Target, spelled_out, subjects_of
from askplot.retrieval.senses import nearness, sense_of
from askplot.retrieval.spans import Link
from askplot.retrieval.tokens import Token, to_dates, tokenize, words_of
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
    "nearness",
    "retrieve",
    "sense_of",
    "singular",
    "spelled_out",
    "stem",
    "subjects_of",
    "to_dates",
    "tokenize",
    "vocabulary",
    "words_of",
]
