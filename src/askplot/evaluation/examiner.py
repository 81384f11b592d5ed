"""Ask a case's question, and grade the answer in every way."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from askplot import llm
from askplot.catalog import Catalog
from askplot.core.errors import ModelError
from askplot.core.usage import Usage
from askplot.engines import without_secrets
from askplot.evaluation.accuracy import grade_accuracy
from askplot.evaluation.cases import Case
from askplot.evaluation.judge import judge_brief, judge_messages, read_judgement, settled_grade, unjudged
from askplot.evaluation.marks import Json
from askplot.evaluation.plugin_use import grade_plugins
from askplot.evaluation.rubric import grade_rubric
from askplot.evaluation.running import execute
from askplot.session import Session
from askplot.styling import load_style


@dataclass
class Examiner:
    model: llm.Model | None = None
    judge: llm.Model | None = None
    dictionary: Path | None = None
    style: Path | None = None
    date_order: Any = None
    _sessions: dict[tuple[str, ...], Session] = field(default_factory=dict, init=False, repr=False)

    def session(self, case: Case) -> Session:
        if case.data not in self._sessions:
            # With no record there is no reuse of approved plans, which would grade themselves.
            options = {"dictionary": self.dictionary, "style": self.style, "date_order": self.date_order}
            self._sessions[case.data] = Session(list(case.data) or None, model=self.model, record=False, **options)
        return self._sessions[case.data]

    def open_data(self, cases: Iterable[Case]) -> list[Catalog]:
        """So that data that can't be read stops the work before it has cost anything."""
        return [self.session(case).catalog for case in {case.data: case for case in cases}.values()]

    def examine(self, case: Case) -> Json:
        """One line of a run: the case, its answer and the grades."""
        session = self.session(case)
        session.reset()
        answers = [session.ask(question) for question in (*case.history, case.question)]
        answer = answers[-1].to_dict()
        unconfined = bool(self.model and self.model.allow_unconfined)
        run = partial(execute, catalog=session.catalog, style=load_style(self.style), allow_unconfined=unconfined)
        return {
            "case": replace(case, data=tuple(map(without_secrets, case.data))).to_dict(),
            "answer": answer,
            "calls": sum(turn.usage.get("model_calls", 0) for turn in answers),
            "accuracy": grade_accuracy(case.truths, answer),
            "rubric": grade_rubric(case, answer, run),
            "plugins": grade_plugins(case.plugins, answer["usage"]),
            "judge": self.judge and (settled_grade(case, answer) or _judgement(self.judge, case, answer)),
        }

    def went_unheard(self, line: Json) -> bool:
        """Whether the model never replied, so that the line says nothing of the planner."""
        answer = line["answer"]
        return self.model is not None and answer["status"] == "error" and not answer["usage"].get("prompt_tokens")


def _judgement(judge: llm.Model, case: Case, answer: Json) -> Json:
    try:
        return read_judgement(case.category, llm.complete(judge, judge_messages(judge_brief(case, answer)), Usage()))
    except ModelError as error:
        return unjudged(case.category, str(error))
