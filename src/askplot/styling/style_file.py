"""A user's style file: changes to the packaged rules, checked before any chart is drawn with them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from askplot.core.errors import DataError
from askplot.styling.rules import KINDS, Rule, Style, packaged_style

STYLE_VERSION = 1
MAX_STYLE_BYTES = 100_000
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")
_RANGES = {"size": (6, 200), "height": (100, 2000), "diameter": (4, 200), "bins": (1, 500)}


class _Invalid(Exception):
    """What is wrong, without the file's name."""


def load_style(path: Path | str | None = None) -> Style:
    """The packaged rules, with the changes in the style file at `path`."""
    if path is None:
        return packaged_style()
    file = Path(path).expanduser()
    try:
        if file.stat().st_size > MAX_STYLE_BYTES:
            raise _Invalid(f"it is larger than {MAX_STYLE_BYTES:,} bytes")
        return _restyled(yaml.safe_load(file.read_bytes()))
    except OSError as error:
        raise DataError(f"Can't read the style file {file}: {error.strerror}.") from None
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise DataError(f"The style file {file} is not valid YAML: {error}") from None
    except _Invalid as error:
        raise DataError(f"The style file {file} can't be used: {error}.") from None


def _restyled(document: Any) -> Style:
    if not isinstance(document, dict) or "version" not in document:
        raise _Invalid(f"it must be a mapping that starts with `version: {STYLE_VERSION}`")
    if document["version"] != STYLE_VERSION:
        raise _Invalid(f"it has another format version than {STYLE_VERSION}, which is the one that this askplot reads")
    _check_names(document, ("version", "palette", "font", "rules"), "key")
    changes = document.get("rules") or {}
    if not isinstance(changes, dict):
        raise _Invalid("`rules` must map each rule's id to its changes")

    rules = dict(packaged_style().by_id)
    if "palette" in document:
        rules["palette"] = _changed(rules["palette"], {"colors": document["palette"]})
    if "font" in document:
        rules["theme"] = _changed(rules["theme"], {"font": document["font"]})
    for rule_id, change in changes.items():
        if rule_id not in rules and isinstance(change, dict) and "sentence" in change:
            rules[rule_id] = _added(str(rule_id), change)
            continue
        _check_names([rule_id], rules, "rule")
        if change is False and rules[rule_id].required:
            raise _Invalid(f"the rule `{rule_id}` can't be turned off")
        if change is False:
            del rules[rule_id]
        elif change is not True:
            rules[rule_id] = _changed(rules[rule_id], change)
    return Style(rules)


def _changed(rule: Rule, change: Any) -> Rule:
    if not isinstance(change, dict):
        raise _Invalid(f"the rule `{rule.id}` must be `off`, or a mapping of its settings")
    texts = {"sentence": rule.wording, "reason": rule.reason}
    _check_names(change, [*rule.settings, *texts], f"setting of `{rule.id}`")
    values = {**texts, **rule.settings}
    for name, value in change.items():
        if wanted := _unmet(name, value, values[name]):
            raise _Invalid(f"`{name}` of `{rule.id}` must be {wanted}")
        values[name] = value
    if "keep" in values:
        values["keep"] = min(values["keep"], values["limit"])
    return replace(rule, wording=values.pop("sentence"), reason=values.pop("reason"), settings=values)


def _added(rule_id: str, entry: dict[str, Any]) -> Rule:
    """A rule of the user's own. It has no settings, so only a model can follow it."""
    kinds = entry.get("kinds", list(KINDS))
    if not isinstance(kinds, list) or not all(isinstance(kind, str) for kind in kinds):
        raise _Invalid(f"`kinds` of `{rule_id}` must be a list of chart kinds")
    _check_names(kinds, KINDS, "chart kind")
    texts = {name: value for name, value in entry.items() if name != "kinds"}
    return _changed(Rule(rule_id, "", "", kinds=tuple(kinds)), texts)


def _unmet(name: str, value: Any, default: Any) -> str | None:
    """What a setting has to be, where `value` isn't that. The packaged value shows the type."""
    if isinstance(default, list):
        fewest = 1 if name == "colors" else 2
        valid = isinstance(value, list) and len(value) >= fewest and all(map(_is_color, value))
        return None if valid else f'a list of {fewest} or more colours in quotes, such as ["#0072B2", "#E69F00"]'
    if _is_color(default):
        return None if _is_color(value) else 'a colour in quotes, such as "#0072B2"'
    if isinstance(default, str):
        return None if isinstance(value, str) and value.strip() else "text"
    if isinstance(default, float):
        return None if type(value) in (int, float) and 0 <= value < 1 else "a number from 0 to below 1"
    low, high = _RANGES.get(name, (1, 1_000_000))
    return None if type(value) is int and low <= value <= high else f"a whole number from {low} to {high:,}"


def _is_color(value: Any) -> bool:
    return isinstance(value, str) and _COLOR.fullmatch(value) is not None


def _check_names(names: Iterable[Any], known: Iterable[str], what: str) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            close = get_close_matches(str(name), choices, n=1)
            hint = f"the nearest is `{close[0]}`" if close else f"the choices are {', '.join(choices)}"
            raise _Invalid(f"`{name}` is not a {what}; {hint}")
