"""The packaged prompts, and the versioned file that holds a tuned one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from askplot.core import output
from askplot.core.chart import Chart
from askplot.core.errors import AskplotError, ModelError
from askplot.core.plain import to_plain
from askplot.core.plan import PLAN_VERSION, Plan, Turn
from askplot.query import wishes_of

PROMPT_VERSION = 1
FOLDER = Path(__file__).with_name("prompts")
DEFAULT_PROMPT = Path(str(files("askplot.flows"))) / "viz_flow" / "prompt.yaml"


@dataclass(frozen=True)
class Prompt:
    """The planner's instructions, and worked examples: turns that each have a plan."""

    instructions: str
    examples: tuple[Turn, ...] = ()

    @staticmethod
    @cache
    def default() -> Prompt:
        return Prompt.load(DEFAULT_PROMPT)

    @staticmethod
    def load(path: str | Path) -> Prompt:
        try:
            stored = yaml.safe_load(Path(path).read_bytes())
        except (OSError, yaml.YAMLError) as error:
            raise ModelError(f"Can't read the prompt file {path}: {error}") from None
        if not isinstance(stored, dict) or stored.get("version") != PROMPT_VERSION:
            raise ModelError(f"{path} is not a prompt file that this askplot reads: it needs `version: 1`.")
        instructions = stored.get("instructions")
        if not isinstance(instructions, str) or not instructions.strip():
            raise ModelError(f"The prompt file {path} has no `instructions`.")
        try:
            examples = tuple(Turn(str(e["question"]), Plan.from_dict(e["plan"])) for e in stored.get("examples") or ())
        except (AskplotError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(f"Each example in {path} needs a `question` and a `plan`. {error}") from None
        return Prompt(instructions, examples)

    def save(self, path: str | Path, preface: str = "") -> None:
        examples = [{"question": turn.question, "plan": _brief(turn.plan)} for turn in self.examples if turn.plan]
        stored = {"version": PROMPT_VERSION, "instructions": self.instructions, "examples": examples}
        text = yaml.dump(stored, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
        output.write(path, preface + text)


@cache
def packaged(name: str) -> str:
    """A prompt that isn't tuned: python, review, rank, or a rule that is added to the planner's."""
    return (FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()


def _brief(plan: Plan) -> dict[str, Any]:
    """The stored form of a plan, without the fields that it leaves blank."""
    if plan.query is not None:
        return {"version": PLAN_VERSION, "query": to_plain(plan.query, brief=True), "chart": to_plain(wishes_of(plan))}
    stored, blank = plan.to_dict(), Plan("", Chart("table")).to_dict()
    stored["chart"] = {key: value for key, value in stored["chart"].items() if value != blank["chart"][key]}
    stored["chart"] = {"kind": plan.chart.kind, **stored["chart"]}
    return {key: value for key, value in stored.items() if key == "version" or value != blank[key]}


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, so that it can be read and compared."""


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)
