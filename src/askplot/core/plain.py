"""Typed values as plain JSON, and back with errors that name the field."""

from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from askplot.core.errors import AskplotError

Typed = TypeVar("Typed")
_MOST_PROBLEMS = 3


def to_plain(value: Any, *, brief: bool = False) -> Any:
    """With `brief`, a field that has its default is left out."""
    if is_dataclass(value):
        shown = (item for item in fields(value) if not (brief and _is_default(getattr(value, item.name), item)))
        return {item.name: to_plain(getattr(value, item.name), brief=brief) for item in shown}
    if isinstance(value, dict):
        return {key: to_plain(item, brief=brief) for key, item in value.items()}
    return [to_plain(item, brief=brief) for item in value] if isinstance(value, tuple | list) else value


def from_plain(kind: type[Typed], plain: Any, what: str) -> Typed:
    from pydantic import ValidationError  # a first chart never needs it

    try:
        typed: Typed = _adapter(cast(type, kind)).validate_python(plain)
    except ValidationError as error:
        problems = dict.fromkeys(map(_problem, error.errors()))
        raise AskplotError(f"This is not a valid {what}. {' '.join(list(problems)[:_MOST_PROBLEMS])}") from None
    return typed


def json_schema(kind: type) -> dict[str, Any]:
    return dict(_adapter(kind).json_schema())


def rewritten(value: Typed, change: Callable[[Any, str], Any], path: str = "") -> Typed:
    """A copy with `change(part, its path)` applied to each dataclass in it, the innermost first."""
    if isinstance(value, tuple):
        return tuple(rewritten(item, change, f"{path}[{n}]") for n, item in enumerate(value))  # type: ignore[return-value]
    if not is_dataclass(value) or isinstance(value, type):
        return value
    inner = {name: item for name, item in vars(value).items() if item and (type(item) is tuple or is_dataclass(item))}
    changed = {name: rewritten(item, change, f"{path}.{name}") for name, item in inner.items()}
    result: Typed = change(replace(value, **changed) if changed != inner else value, path)
    return result


def _is_default(value: Any, item: "Field[Any]") -> bool:
    return bool(value == (item.default if item.default_factory is MISSING else item.default_factory()))


def _problem(error: Any) -> str:
    # A union's error is listed under each member's name, which is no part of the path.
    steps = (step for step in error["loc"] if isinstance(step, int) or _is_key(step))
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    message = "There is no such field" if error["type"] == "unexpected_keyword_argument" else error["msg"]
    return f"{path}: {message}." if path else f"{message}."


def _is_key(step: str) -> bool:
    return "[" not in step and step not in ("bool", "int", "float", "str", "Field")


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
