"""The library's front door."""

from __future__ import annotations

import copy
import os
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from askplot import memory, pipeline
from askplot.answer import Answer
from askplot.catalog import Catalog, describe, suggest_questions
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan, Rejection, Turn
from askplot.llm import Model
from askplot.llm.embeddings import named as named_embeddings
from askplot.memory.words import default_words
from askplot.planners import embedded
from askplot.styling import load_style

PathLike = str | os.PathLike[str]


@dataclass
class _Asked:
    id: str
    request: pipeline.Request
    status: str
    text: str
    plan: dict[str, Any] | None
    choices: tuple[str, ...]

    @cached_property  # a session that asks only one question never parses a plan
    def turn(self) -> Turn:
        plan = Plan.from_dict(self.plan) if self.plan else None
        return Turn(self.request.question, plan, self.status, self.text, self.choices)


class Session:
    """A conversation about some tables. They are opened on first use, and again whenever they change.

    data         a path, folder, database URL, Spark session or DataFrame, or a list or dict of them; None is the sample
    model        a model's name or a `Model`; with none here or in ASKPLOT_MODEL, the embedded planner answers
    schema_only  send the model no cell value that the user didn't type
    dictionary   a data dictionary, where it isn't beside the table
    style        a style file
    date_order   how to read dates such as 03/04/2025, where the data doesn't settle it
    record       keep answers in the history and reuse approved ones; a path names a history file of its own
    embeddings   a model that finds approved answers by meaning: local/NAME, or one at the chat model's endpoint
    """

    def __init__(
        self,
        data: Any = None,
        *,
        model: str | Model | None = None,
        schema_only: bool = False,
        dictionary: PathLike | None = None,
        style: PathLike | None = None,
        date_order: Literal["dmy", "mdy", "ymd"] | None = None,
        record: bool | PathLike = True,
        embeddings: str | None = None,
    ) -> None:
        shared = isinstance(data, pipeline.Source)  # the page's visitors share the tables that it was started with
        self._source = data if shared else pipeline.Source(data, dictionary, date_order)
        self._model = Model.resolve(model)
        if schema_only and self._model is not None:
            self._model = replace(self._model, schema_only=True)
        self._embeddings = embeddings or named_embeddings()
        self._style = load_style(None if style is None else Path(style))
        self._history = memory.chosen_history(record)
        self._words = default_words()
        self._colors: dict[str, str] = {}
        self._asked: deque[_Asked] = deque(maxlen=pipeline.MAX_TURNS)

    def ask(self, question: str) -> Answer:
        """Answer a question, or a follow-up to the last one. A problem comes back as a status, not an exception."""
        if not isinstance(question, str):
            raise TypeError(f"The question must be a str, not {type(question).__name__}.")
        return self._run(question, self._turns())

    def run(self, plan: dict[str, Any]) -> Answer:
        """Check and draw a plan, such as an edited `answer.plan`, with no planner. It becomes the last turn.

        Its "query" wins over its "sql", and needs nothing beside it. A bad plan comes back as an error.
        """
        return self._keep(*pipeline.run_given(plan, self._request("", self._turns()), self._style))

    def teach(self, word: str, meaning: str) -> None:
        """From now on a word means a column, a value or a formula, in any table with these columns."""
        self._words.add(embedded.taught(word, meaning, self.catalog), self.catalog)

    def complete(self, text: str) -> list[str]:
        """Likely ways to go on with a question, each one whole and answerable."""
        return embedded.completions(text, self.catalog, self._words.of(self.catalog))

    def approve(self, answer: Answer) -> None:
        """Reuse this answer's plan for the same question from now on, and show it to a model for similar ones."""
        if self._history is None:
            raise AskplotError("An approval is kept in the history, and recording is turned off.")
        self._history.approve(answer.id)

    def reject(self, answer: Answer, reason: str = "") -> Answer:
        """Forget this answer's plan, and plan its question again. The new answer takes its place as the last turn."""
        if answer.plan is None:
            raise AskplotError("This answer has no plan to reject. Ask the question in other words.")
        rejection = Rejection(Plan.from_dict(answer.plan), reason)
        turns, earlier = self._rewind(answer)
        if self._history is not None:
            origin = self._history.reject(answer.id, reason).origin
            earlier = earlier or memory.rejections(self._history, answer.question, origin)
        return self._run(answer.question, turns, (*(old for old in earlier if old.plan != rejection.plan), rejection))

    def alternatives(self, answer: Answer) -> list[str]:
        """Other readings of this answer's question, the likeliest first. Asked next, each gives that reading."""
        asked = next((each for each in self._asked if each.id == answer.id), None)
        if asked is None or asked.turn.plan is None:
            return []
        asked.choices = tuple(pipeline.alternatives(asked.request, asked.turn.plan, self.catalog))
        del asked.turn
        return list(asked.choices)

    def reset(self) -> None:
        """Forget the conversation, so that the next question stands alone."""
        self._asked.clear()
        self._colors.clear()

    def describe(self) -> Any:
        """What askplot understood of each table, as plain JSON."""
        return describe(self.catalog)

    def suggestions(self) -> list[str]:
        """Questions that these tables can answer."""
        return suggest_questions(self.catalog)

    @property
    def catalog(self) -> Catalog:
        """For askplot's own use: its interface may change."""
        return self._source.catalog()

    def _turns(self) -> tuple[Turn, ...]:
        return tuple(asked.turn for asked in self._asked)

    def _request(
        self, question: str, turns: tuple[Turn, ...], rejected: tuple[Rejection, ...] = ()
    ) -> pipeline.Request:
        known: dict[str, Any] = {"words": self._words, "embeddings": self._embeddings}
        return pipeline.Request(question, self._source, turns, rejected, self._colors, self._history, **known)

    def _run(self, question: str, turns: tuple[Turn, ...], rejected: tuple[Rejection, ...] = ()) -> Answer:
        request = self._request(question, turns, rejected)
        return self._keep(request, pipeline.run(request, self._style, self._model))

    def _keep(self, request: pipeline.Request, answer: Answer) -> Answer:
        if answer.status != "error":
            plan = copy.deepcopy(answer.plan)  # the caller may edit the answer's own
            self._asked.append(_Asked(answer.id, request, answer.status, answer.text, plan, tuple(answer.choices)))
        return answer

    def _rewind(self, answer: Answer) -> tuple[tuple[Turn, ...], tuple[Rejection, ...]]:
        """Take an answer out of the conversation, and give the turns and rejections that it was planned with."""
        for asked in self._asked:
            if asked.id == answer.id:
                self._asked.remove(asked)
                return asked.request.turns, asked.request.rejected
        if answer.plan is not None and answer.plan["follows_up"]:
            raise AskplotError("This answer followed up a conversation that has ended. Ask it as a whole question.")
        return (), ()


def ask(question: str, data: Any = None, **options: Any) -> Answer:
    """Answer one question. `data` and the options are those of `Session`."""
    return Session(data, **options).ask(question)
