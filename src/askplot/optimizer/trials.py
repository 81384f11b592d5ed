"""Every paid step of an optimisation: counted against the budget, and kept in a journal.

The search is deterministic given its steps' results. So to resume is to run it again, from the journal.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from askplot import llm
from askplot.core.chart import Chart
from askplot.core.errors import AskplotError, ModelError
from askplot.core.plan import Plan
from askplot.core.usage import Usage
from askplot.evaluation.cases import Case
from askplot.evaluation.examiner import Examiner
from askplot.evaluation.journal import Journal, digest
from askplot.evaluation.marks import Json
from askplot.llm.model import escalation
from askplot.optimizer.scores import Outcome
from askplot.planners.kernel.prompt import Prompt
from askplot.session import Session


class OutOfCalls(Exception):
    """The next step doesn't fit in what may still be spent."""


class Trials:
    def __init__(self, examiner: Examiner, model: llm.Model, folder: Path, on_spend: Callable[[int], None]) -> None:
        self.model = model
        self.limit = 0  # of `spent`; each phase sets its own
        self.spent = 0
        self.resumed = 0  # the part of `spent` that an earlier run paid for
        self._teacher = escalation(model)[-1]
        self._examiner, self._folder, self._on_spend = examiner, folder, on_spend
        self._unaided = replace(examiner, model=None)
        try:
            (folder / "prompts").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AskplotError(f"Can't keep a journal in {folder}: {error.strerror}.") from None
        self._journal = Journal(folder / "steps.jsonl")
        self._counted: set[str] = set()

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def answer(self, prompt: Prompt, case: Case, *, by_teacher: bool = False) -> Outcome:
        model = self._teacher if by_teacher else self.model
        if prompt.short:  # the model's own reading is all that this prompt decides
            model = replace(model, planning="alone")
        key = digest(repr(prompt), case.id, model.name)
        cap = min(model.max_calls, self.left // (1 + len(case.history)))

        def ask() -> Json:
            if cap < 1:
                raise OutOfCalls
            prompt.save(path := self._folder / "prompts" / f"{digest(repr(prompt))}.yaml")
            return self._examine(replace(model, prompt=path, max_calls=cap), case, cut_short=cap < model.max_calls)

        step = self._step(key, ask)
        kept = ("verdict", "rubric", "lost", "reasons", "plan", "called")
        return Outcome(case, **{name: step[name] for name in kept if name in step})

    def session(self, case: Case) -> Session:
        """On the case's tables, with no model, so that it costs nothing."""
        session = self._unaided.session(case)
        session.reset()
        return session

    def write(self, request: str) -> str:
        """The teacher's reply to a request for new instructions."""

        def ask() -> Json:
            return {"calls": 1, "text": llm.complete(self._teacher, [{"role": "user", "content": request}], Usage())}

        return str(self._step(digest(request), ask)["text"])

    def _examine(self, model: llm.Model, case: Case, cut_short: bool) -> Json:
        if self._examiner.model != model:
            self._examiner = replace(self._examiner, model=model)
        line = self._examiner.examine(case)
        answer, rubric = line["answer"], line["rubric"]
        if self._examiner.went_unheard(line):
            raise ModelError(f"{answer['text']} The optimisation is stopped. The same command resumes it.")
        if cut_short and answer["status"] == "error" and answer["usage"]["model_calls"] >= model.max_calls:
            return {"calls": line["calls"], "cut_short": True}
        right = line["accuracy"]["verdict"] == "right"
        return {
            "calls": line["calls"],
            "verdict": line["accuracy"]["verdict"],
            "rubric": rubric["score"],
            "lost": rubric["lost"] if rubric["score"] else [],
            "reasons": rubric["reasons"] if right else line["accuracy"]["reasons"],
            "plan": _as_written(answer) if model.plans_by == "alone" else answer["plan"],
            "called": [call["name"] for call in answer["usage"]["plugin_calls"]],
        }

    def _step(self, key: str, pay: Callable[[], Json]) -> Json:
        if key in self._counted:
            return self._journal.entries[key]
        # An answer that the budget cut short says nothing of the prompt, and stands only for that very budget.
        short_key = digest(key, self.left)
        step = self._journal.entries.get(key) or self._journal.entries.get(short_key)
        if self.left < (step["calls"] if step else 1):
            raise OutOfCalls
        if step:
            self.resumed += step["calls"]
        else:
            step = pay()
            self._journal.add(short_key if step.get("cut_short") else key, step)
        self.spent += step["calls"]
        self._on_spend(self.spent)
        if step.get("cut_short"):
            raise OutOfCalls
        self._counted.add(key)
        return step


def _as_written(answer: Json) -> Json | None:
    """A small model learns from its own SQL, and not from what that was compiled to."""
    written = [call["arguments"]["sql"] for call in answer["usage"]["plugin_calls"]]
    return Plan(written[-1], Chart("table")).to_dict() if written else None
