"""What each stage hands to the next."""

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from askplot.catalog import Catalog
from askplot.codegen import Script
from askplot.core.notes import Note
from askplot.core.plan import Rejection, Turn
from askplot.core.result import Result
from askplot.core.usage import Usage
from askplot.execution import Drawn
from askplot.llm import Model
from askplot.llm.embeddings import named as named_embeddings
from askplot.memory import History
from askplot.memory.words import Words, default_words
from askplot.pipeline.sources import Source
from askplot.planners.kernel.style_rules import StyleRule
from askplot.retrieval import Hints
from askplot.styling import Style

if TYPE_CHECKING:
    from askplot.sandbox import Output

MAX_TURNS = 20


@dataclass(frozen=True)
class Request:
    question: str
    source: Source | None = None  # None where the caller opened the catalog
    turns: tuple[Turn, ...] = ()
    rejected: tuple[Rejection, ...] = ()
    colors: dict[str, str] = field(default_factory=dict)  # each category's colour so far in the conversation
    history: History | None = None
    usage: Usage = field(default_factory=Usage)
    words: Words | None = field(default_factory=default_words)
    asked: str = ""  # what a planner reads, where that is not the whole question
    looks: str = ""  # and what is then done to its chart
    embeddings: str = field(default_factory=named_embeddings)  # the model that finds approved answers by meaning
    started: float = field(default_factory=time.perf_counter)

    def __post_init__(self) -> None:
        # Bytes that weren't UTF-8 reach Python as lone surrogates, which nothing downstream can store or send.
        object.__setattr__(self, "question", self.question.encode(errors="replace").decode())

    @property
    def last_query(self) -> str:
        """What a follow-up would edit."""
        return next((turn.plan.sql for turn in reversed(self.turns) if turn.plan is not None), "")


@dataclass(frozen=True)
class Retrieved:
    request: Request
    catalog: Catalog
    hints: Hints = field(default_factory=Hints)
    style_rules: tuple[StyleRule, ...] | None = None  # what a model is told; None for the rules that fit


@dataclass(frozen=True)
class Planned:
    retrieved: Retrieved
    style: Style
    model: Model | None
    result: Result
    output: "Output | None" = None  # what a model's Python made, when it was checked
    rank: int | None = None
    notes: tuple[Note, ...] = ()  # about the plan, such as its rank


@dataclass(frozen=True)
class Coded:
    planned: Planned
    script: Script
    drawn: Drawn | None = None  # a model's function has already run: that is how it was checked
