"""Writing Python source. Every value passes through `render`, so text can reach a script only as a string literal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

WIDTH = 100
INDENT = "    "


@dataclass(frozen=True)
class Code:
    """An expression that the compiler wrote. Format only other `Code`, and numbers, into its text."""

    text: str

    def __str__(self) -> str:
        return self.text


class Call:
    """A call, laid out to fit the line. Keywords whose value is None are left out, and the keyword `**` unpacks."""

    def __init__(self, function: str, /, *arguments: Any, **keywords: Any) -> None:
        self.function, self.arguments, self.keywords = function, arguments, keywords

    def __str__(self) -> str:
        return _written(self).flat


class Lookup(dict[Any, Any]):
    """A dict whose keys are data, and so are written as literals. A plain dict is written as `dict(key=value)`."""


def literal(value: Any) -> Code:
    return Code(_written(value).flat)


def column(name: str, frame: str = "df") -> Code:
    return Code(f"{frame}[{literal(name)}]")


def render(value: Any, depth: int = 0, prefix: str = "") -> str:
    """`prefix` and the value, indented to `depth`, on as few lines as fit."""
    return _fitted(_written(value), depth, prefix)


class _Written(NamedTuple):
    """A value on one line, and its parts in case the line is too long."""

    value: Any
    flat: str
    opening: str = ""
    items: Sequence[tuple[str, "_Written"]] = ()


def _fitted(written: _Written, depth: int, prefix: str) -> str:
    value, flat, opening, items = written
    margin = INDENT * depth
    line = f"{margin}{prefix}{flat}"
    if len(line) < WIDTH or not opening:
        return line
    inside = margin + INDENT + flat[len(opening) : -1]
    if len(inside) > WIDTH and not isinstance(value, Call) and type(value) is not dict and _all_short(items):
        inside = _filled([f"{key}{item.flat}," for key, item in items], margin + INDENT)
    elif len(inside) > WIDTH:
        inside = "\n".join(_fitted(item, depth + 1, key) + "," for key, item in items)
    return f"{margin}{prefix}{opening}\n{inside}\n{margin}{flat[-1]}"


def comment(text: str) -> str:
    return "# " + " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _all_short(items: Sequence[tuple[str, _Written]]) -> bool:
    return all(isinstance(item.value, str | int | float) for _, item in items)


def _filled(items: list[str], margin: str) -> str:
    """Several items to a line, so that a list of countries doesn't bury the code."""
    lines = [margin + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) < WIDTH:
            lines[-1] += " " + item
        else:
            lines.append(margin + item)
    return "\n".join(lines)


def _written(value: Any) -> _Written:
    if isinstance(value, Code):
        return _Written(value, value.text)
    if isinstance(value, str):
        quoted = repr(str(value))
        return _Written(value, quoted if '"' in value or "'" in value else f'"{quoted[1:-1]}"')
    if value is None or type(value) in (bool, int, float):
        return _Written(value, repr(value))
    opening, parts, closing = _parts(value)
    items = [(key, _written(part)) for key, part in parts]
    return _Written(value, opening + ", ".join([key + item.flat for key, item in items]) + closing, opening, items)


def _parts(value: Any) -> tuple[str, list[tuple[str, Any]], str]:
    if isinstance(value, Lookup):
        return "{", [(f"{_written(key).flat}: ", item) for key, item in value.items()], "}"
    if isinstance(value, dict):
        value = Call("dict", **value)
    if isinstance(value, Call):
        keywords = [
            (key if key == "**" else f"{key}=", item) for key, item in value.keywords.items() if item is not None
        ]
        return f"{value.function}(", [("", item) for item in value.arguments] + keywords, ")"
    if isinstance(value, list | tuple):
        return "[", [("", item) for item in value], "]"
    raise TypeError(f"{type(value).__name__} has no literal")
