"""Try the likeliest meanings of a question's words, and rank the readings that they lead to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from askplot.catalog import Catalog
from askplot.core.plan import Plan
from askplot.planners.embedded import edits, followups
from askplot.planners.embedded.completion import complete
from askplot.planners.embedded.mentions import Pin, Sense, Senses
from askplot.planners.embedded.reading import Obstacle, Reading
from askplot.planners.embedded.rules import interpret
from askplot.planners.embedded.writing import write_plan
from askplot.retrieval import link

CLOSE = 0.03  # readings whose scores differ by less are equally likely
_OBSTACLE_COST = 0.3  # small, so that a refusal is never dodged by a far-fetched meaning
_MOST_TRIES = 40


@dataclass(frozen=True)
class Context:
    """What the conversation has said so far."""

    said: Reading
    unfinished: bool = False  # it wasn't enough for an answer
    foreign: bool = False  # the last plan was not this planner's
    refused: bool = False  # every question so far was declined


@dataclass
class Candidate:
    senses: list[Sense]
    pins: frozenset[Pin]
    said: Reading | None = None  # with the conversation's part, before completion
    reading: Reading | None = None
    obstacle: Obstacle | None = None
    follows_up: bool = False

    @property
    def fit(self) -> float:
        """How well the words alone are explained."""
        return sum(sense.score for sense in self.senses)

    @property
    def score(self) -> float:
        if self.reading:
            return self.fit - self.reading.doubt
        return self.fit - _OBSTACLE_COST - 0.2 * (self.obstacle.words if self.obstacle else 0)

    @cached_property
    def plan(self) -> Plan | None:
        return write_plan(self.reading, self.follows_up) if self.reading else None


class Search:
    """Starts from the best meaning of each word, and changes one at a time while that gives a better reading."""

    def __init__(self, question: str, catalog: Catalog, context: Context | None = None, lenient: bool = False) -> None:
        self.senses = Senses(link(question, catalog, tuple(context.said.tables) if context else ()), catalog)
        self._catalog = catalog
        self._context = context
        self._lenient = lenient
        self._tried: dict[tuple[Sense, ...], Candidate] = {}

    def ranked(self, margin: float = CLOSE) -> list[Candidate]:
        """The best first. Only meanings that could come within `margin` of the best are tried."""
        best, previous = self._try(frozenset()), None
        while best is not previous and len(self._tried) < _MOST_TRIES:
            previous = best
            for pin, loss in self.senses.alternatives(previous.senses):
                if previous.fit - loss < best.score - margin or len(self._tried) >= _MOST_TRIES:
                    break
                candidate = self._try(frozenset({pin, *(other for other in previous.pins if other[0] != pin[0])}))
                best = candidate if candidate.score > best.score + 1e-9 else best
        return sorted(self._tried.values(), key=lambda candidate: -round(candidate.score, 6))

    def _try(self, pins: frozenset[Pin]) -> Candidate:
        senses = self.senses.choose(pins)
        if tuple(senses) not in self._tried:
            candidate = self._tried[tuple(senses)] = Candidate(senses, pins)
            try:
                self._read(candidate)
            except Obstacle as obstacle:
                candidate.obstacle = obstacle
        return self._tried[tuple(senses)]

    def _read(self, candidate: Candidate) -> None:
        context = self._context
        mentions = self.senses.mentions(candidate.senses)
        if self._lenient:  # a reason for rejecting a plan is mostly talk: "no, I wanted the median"
            mentions = [
                m for m in mentions if m.kind not in ("word", "beyond") and not (m.word == "no" and m.start == 0)
            ]
        previous = context.said if context and not context.refused else None
        said = interpret(mentions, self.senses.linking, self._catalog, previous)
        leans = context is not None and followups.follows_up(said, context.said, context.unfinished, self._catalog)
        if previous and (self._lenient or leans):
            said, candidate.follows_up = edits.apply(said, previous), True
        elif leans or followups.needs_an_earlier_answer(said):
            raise Obstacle("There is no earlier answer to change. Please ask the whole question.", "unclear")
        candidate.said = said
        candidate.reading = complete(said, self._catalog)
