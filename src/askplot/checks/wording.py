"""Lists, shares and dates as notes and messages word them."""

from collections.abc import Iterable
from datetime import date
from typing import Any


def listed(items: Iterable[Any], most: int = 4, conjunction: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(value: Any) -> str:
    if not isinstance(value, str):
        return shown(value)
    return f'"{value[:59]}…"' if len(value) > 60 else f'"{value}"'


def shown(value: Any) -> str:
    if isinstance(value, date):
        return f"{value.day} {value:%B} {value.year}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def rows(part: int, whole: int) -> str:
    """ "12 of 400 rows (3%)". A share is never rounded to none or all."""
    share = part / whole
    percent = "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
    return f"{part:,} of {whole:,} rows ({percent})"
