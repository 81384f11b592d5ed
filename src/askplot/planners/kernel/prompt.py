"""The packaged prompts, and the versioned file that holds a tuned one."""

from __future__ import annotations

from dataclasses import dataclass, field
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
from askplot.llm import Model
from askplot.query import wishes_of

PROMPT_VERSION = 1
RULES_HEADING = "\nRules for these tables:\n"  # in the instructions, above the rules that tuning found
FOLDER = Path(__file__).with_name("prompts")
DEFAULT_PROMPT = Path(str(files("askplot.flows"))) / "viz_flow" / "prompt.yaml"


@dataclass(frozen=True)
class Prompt:
    """The planner's instructions, and worked examples: turns that each have a plan."""

    instructions: str
    examples: tuple[Turn, ...] = ()
    descriptions: dict[str, str] = field(default_factory=dict, hash=False)  # in place of the plugin functions' own
    short: bool = False  # for a small model. A file keeps it apart, and its examples are bare SQL

    @staticmethod
    @cache
    def default(short: bool = False) -> Prompt:
        return Prompt.load(DEFAULT_PROMPT, short)

    @staticmethod
    def of(model: Model, short: bool = False) -> Prompt:
        return Prompt.load(model.prompt, short) if model.prompt else Prompt.default(short)

    @staticmethod
    def load(path: str | Path, short: bool = False) -> Prompt:
        """A file that has only the other of the two prompts leaves this one as packaged."""
        try:
            stored = yaml.safe_load(Path(path).read_bytes())
        except (OSError, yaml.YAMLError) as error:
            raise ModelError(f"Can't read the prompt file {path}: {error}") from None
        if not isinstance(stored, dict) or stored.get("version") != PROMPT_VERSION:
            raise ModelError(f"{path} is not a prompt file that this askplot reads: it needs `version: 1`.")
        if {"instructions", "short"} & set(stored) == {"instructions" if short else "short"}:
            return Prompt.default(short)
        if short:
            stored = stored["short"] if isinstance(stored.get("short"), dict) else {}
        instructions = stored.get("instructions")
        if not isinstance(instructions, str) or not instructions.strip():
            raise ModelError(f"The prompt file {path} has no `instructions`.")
        try:
            examples = tuple(_example(each, short) for each in stored.get("examples") or ())
        except (AskplotError, KeyError, TypeError, AttributeError) as error:
            needed = "`sql`" if short else "a `plan`"
            raise ModelError(f"Each example in {path} needs a `question` and {needed}. {error}") from None
        descriptions = stored.get("descriptions") or {}
        if not isinstance(descriptions, dict) or not all(isinstance(text, str) for text in descriptions.values()):
            raise ModelError(f"`descriptions` in {path} must give a text for each function's name.")
        return Prompt(instructions, examples, descriptions, short)

    def save(self, path: str | Path, preface: str = "") -> None:
        examples = [
            {"question": turn.question, **(_bare(turn.plan, turn.text) if self.short else {"plan": _brief(turn.plan)})}
            for turn in self.examples
            if turn.plan
        ]
        own: dict[str, Any] = {"instructions": self.instructions, "examples": examples}
        own |= {"descriptions": self.descriptions} if self.descriptions else {}
        stored = {"version": PROMPT_VERSION, **({"short": own} if self.short else own)}
        text = yaml.dump(stored, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
        output.write(path, preface + text)


def _example(stored: Any, short: bool) -> Turn:
    if short:
        return short_example(str(stored["question"]), stored["sql"].strip(), stored.get("data", "").strip())
    return Turn(str(stored["question"]), Plan.from_dict(stored["plan"]))


def short_example(question: str, sql: str, data: str = "") -> Turn:
    """`data` describes the example's own tables. Empty `sql` shows a refusal."""
    return Turn(question, Plan(sql, Chart("table")), text=data)


def _bare(plan: Plan, data: str) -> dict[str, str]:
    return ({"data": data} if data else {}) | {"sql": plan.sql}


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
