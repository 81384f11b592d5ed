"""A `Session` that can be taken up again, and whose charts carry their notes in the page's words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from askplot import pipeline
from askplot.answer import Answer
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan, Rejection, Turn
from askplot.core.usage import Usage
from askplot.memory import History
from askplot.memory.words import Words
from askplot.pipeline.finishing import failed
from askplot.session import Session
from askplot.web import phrasing


class PageSession(Session):
    def __init__(self, source: pipeline.Source, words: Words, colors: dict[str, str], **options: Any) -> None:
        super().__init__(source, **options)
        self._words, self._colors = words, colors

    @property
    def history(self) -> History | None:
        return self._history

    @property
    def turn_ids(self) -> list[str]:
        return [asked.id for asked in self._asked]

    def take_up(self, answers: Iterable[Answer]) -> None:
        """These answers become the conversation so far."""
        self._asked.clear()
        for answer in answers:
            self._keep(self._request(answer.question, self._turns()), answer)

    def go_back_to(self, id: str) -> None:
        """Make this answer the last turn, if it is one of them."""
        while id in self.turn_ids[:-1]:
            self._asked.pop()

    def redrawn(self, plan: Plan, question: str) -> Answer:
        """On the tables as they now are, and as no part of the conversation."""
        request = pipeline.Request(question, colors=self._colors)
        return _drawn(pipeline.check_plan(pipeline.Retrieved(request, self.catalog), plan, self._style))

    def run_as(self, stored: Any, question: str = "") -> Answer:
        """As `run`, but an approval is for `question`, and a plan that fails is no turn."""
        request = replace(self._request(question, self._turns()), usage=Usage(planner="memory"))
        try:
            catalog, plan = self.catalog, Plan.from_dict(stored)
        except AskplotError as error:
            return failed(request, AskplotError(str(error)))
        plan = replace(plan, follows_up=False)
        planned = pipeline.check_plan(pipeline.Retrieved(request, catalog), plan, self._style)
        if not question and not isinstance(planned, Answer):
            request = replace(request, question=planned.result.submitted.reading or plan.chart.title)
            planned = replace(planned, retrieved=pipeline.Retrieved(request, catalog))
        answer = _drawn(planned)
        return self._keep(request, answer) if answer.plan else answer

    def _run(self, question: str, turns: tuple[Turn, ...], rejected: tuple[Rejection, ...] = ()) -> Answer:
        request = self._request(question, turns, rejected)
        return self._keep(request, _drawn(pipeline.plan(pipeline.retrieve_tables(request), self._style, self._model)))


def _drawn(planned: pipeline.Planned | Answer) -> Answer:
    """Notes are reworded before the code is written, since some are printed on the chart."""
    if not isinstance(planned, Answer):
        notes = tuple(replace(note, text=phrasing.plain(note.text)) for note in planned.result.notes)
        planned = replace(planned, result=replace(planned.result, notes=notes))
    return pipeline.execute(pipeline.generate_code(planned))
