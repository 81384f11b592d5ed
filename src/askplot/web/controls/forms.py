"""A form is a function that asks a `Form` for each value in turn. Running it lists the fields, and gives the result."""

import math
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any, TypeVar

from askplot.core.errors import AskplotError

T = TypeVar("T")
LONGEST_TEXT = 300


class Form:
    def __init__(self, sent: Mapping[str, Any] | None = None) -> None:
        """A field that is not in `sent` keeps its present value."""
        self.fields: list[dict[str, Any]] = []
        self.section = ""
        self._sent = sent or {}
        self._problems: list[str] = []

    def choice(self, name: str, label: str, options: Mapping[str, T], now: Any = None, hint: str = "") -> T:
        """Options go by their labels. The first is chosen where `now` is none of them."""
        chosen = self._sent.get(name)
        if not (isinstance(chosen, str) and chosen in options):
            chosen = next((key for key, value in options.items() if value == now), next(iter(options)))
        self._add("choice", name, label, chosen, hint, options=list(options))
        return options[chosen]

    def several(
        self, name: str, label: str, options: Mapping[str, T], now: Collection[Any] = (), hint: str = ""
    ) -> tuple[T, ...]:
        sent = self._sent.get(name)
        chosen = [key for key, value in options.items() if (key in sent if isinstance(sent, list) else value in now)]
        self._add("several", name, label, chosen, hint, options=list(options))
        return tuple(options[key] for key in chosen)

    def toggle(self, name: str, label: str, now: bool) -> bool:
        on = bool(self._sent.get(name, now))
        self._add("toggle", name, label, on)
        return on

    def text(self, name: str, label: str, now: str = "", hint: str = "", ideas: Sequence[str] = ()) -> str:
        return self._typed("text", name, label, now, hint, options=list(ideas))

    def color(self, name: str, label: str, now: str | None) -> str | None:
        return self._typed("color", name, label, now or "") or None

    def number(self, name: str, label: str, now: Any = None, hint: str = "") -> float | None:
        typed = self._typed("number", name, label, "" if now is None else written(now), hint)
        number = number_in(typed)
        self.require(not typed or number is not None, f"“{typed}” is not a number.")
        return number

    def count(self, name: str, label: str, now: int | None, least: int = 1, hint: str = "") -> int | None:
        number = self.number(name, label, now, hint)
        whole = number is None or (isinstance(number, int) and least <= number < 100_000)
        self.require(whole, f"“{label}” needs a whole number from {least} to 99,999.")
        return int(number) if whole and number is not None else None

    def day(self, name: str, label: str, now: Any = None) -> str | None:
        typed = self._typed("date", name, label, str(now or "")[:10])
        try:
            return date.fromisoformat(typed).isoformat() if typed else None
        except ValueError:
            self.require(False, f"“{typed}” is not a date.")
            return None

    def require(self, holds: Any, problem: str) -> None:
        """A half-filled form can still be listed, so a problem waits for `check`."""
        self._problems += [] if holds else [problem]

    def check(self) -> None:
        if self._problems:
            raise AskplotError(self._problems[0])

    def _typed(self, kind: str, name: str, label: str, now: str, hint: str = "", **more: Any) -> str:
        typed = str(self._sent[name]).encode(errors="replace").decode().strip() if name in self._sent else now
        self.require(typed == now or len(typed) <= LONGEST_TEXT, f"“{label}” can have {LONGEST_TEXT} characters.")
        self._add(kind, name, label, typed, hint, **more)
        return typed

    def _add(self, kind: str, name: str, label: str, value: Any, hint: str = "", **more: Any) -> None:
        field = {"type": kind, "name": name, "label": label, "value": value, "hint": hint, "section": self.section}
        self.fields.append(field | more)


def written(value: Any) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def number_in(text: str) -> float | None:
    """Digits with a decimal point. A comma is refused, since 1,500 can be read in two ways."""
    try:
        number = float(text)
    except ValueError:
        return None
    return None if not math.isfinite(number) else int(number) if number.is_integer() else number
