"""Design rules, and the packaged set of them in `data/styles/`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, get_args

import yaml

from askplot.core.chart import ChartKind

KINDS: tuple[str, ...] = get_args(ChartKind)


@dataclass(frozen=True)
class Rule:
    id: str
    wording: str  # the sentence, with a {placeholder} for each setting that it quotes
    reason: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    kinds: tuple[str, ...] = KINDS
    required: bool = False  # a style file may change its settings, but not turn it off

    @property
    def sentence(self) -> str:
        """What a model is told."""
        sentence = self.wording
        for name, value in self.settings.items():
            sentence = sentence.replace(f"{{{name}}}", ", ".join(value) if isinstance(value, list) else str(value))
        return sentence


@dataclass(frozen=True)
class Style:
    """The rules that are on, by id."""

    by_id: Mapping[str, Rule]

    def rules(self, kind: str) -> list[Rule]:
        return [rule for rule in self.by_id.values() if kind in rule.kinds]

    def __contains__(self, rule_id: str) -> bool:
        return rule_id in self.by_id

    def __getitem__(self, rule_id: str) -> Mapping[str, Any]:
        """The settings of a rule that is on."""
        return self.by_id[rule_id].settings


@cache
def packaged_style() -> Style:
    """A rule applies to the kinds that it lists, or else to the kind that its file is named after."""
    rules = {}
    paths = [path for path in (files("askplot.data") / "styles").iterdir() if path.name.endswith(".yaml")]
    for path in sorted(paths, key=lambda path: (path.name != "common.yaml", path.name)):
        kind = path.name.removesuffix(".yaml")
        for entry in yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            kinds = tuple(entry.pop("kinds", KINDS if kind == "common" else [kind]))
            rules[entry["id"]] = Rule(wording=entry.pop("sentence"), kinds=kinds, **entry)
    return Style(rules)
