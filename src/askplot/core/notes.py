"""What the user should know about an answer: each assumption, and each thing left out."""

from dataclasses import dataclass
from typing import Literal

NoteKind = Literal[
    "reading",  # a decision made while reading a file
    "source",  # what the dictionary says of the data's origin, such as that it is synthetic
    "assumption",  # how words of the question were understood
    "computed",  # what was computed, in words
    "tasks",  # the steps of a vague or many-step question
    "missing",  # rows left out for missing values
    "duplicates",  # exact duplicate rows
    "excluded",  # totals and aggregate members kept out
    "truncated",  # the largest few were kept, or the rest became Other
    "sampled",  # points were sampled or binned
    "partial",  # an incomplete first or last period, or a gap
    "unmapped",  # places that the map can't draw
    "caution",  # anything else that could mislead
    "memory",  # an approved plan was reused, or a recorded one replayed
    "rank",  # a model's score of the answer
]

# These change how a chart should be read, so they are printed on it.
SHOWN_ON_CHART: frozenset[NoteKind] = frozenset(
    {"source", "missing", "excluded", "truncated", "sampled", "partial", "unmapped", "caution"}
)

LEFT_AS_TEXT = "was left as text"  # in each note on why a column's numbers or dates weren't read as such


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    text: str
