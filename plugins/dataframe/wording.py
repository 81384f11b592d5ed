"""Tables, columns and rows in few characters. With `values=False`, nothing that was read from a cell is written."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from os.path import commonprefix
from typing import TYPE_CHECKING, Any

from askplot.core.profile import ColumnProfile, Relation, TableProfile
from askplot.core.sql import identifier

if TYPE_CHECKING:
    import pandas as pd

LONGEST_VALUE = 48
LONGEST_DESCRIPTION = 300
SHARED_BEGINNING = 30


def name(text: str) -> str:
    """A name as SQL needs it, on one line."""
    if text.isascii() and text.isidentifier():
        return text
    return identifier(text) if text.isprintable() else json.dumps(text, ensure_ascii=False)


def names(texts: Sequence[str], room: int) -> str:
    """As many names as fit. Neighbours with a long beginning in common are written as "Beginning {one|two}"."""
    runs = [(stem, list(run)) for stem, run in groupby(texts, _stem)]
    groups = [group for stem, run in runs for group in ([run] if stem else [[text] for text in run])]
    shown = within((_folded(group, room) for group in groups), room)
    left_out = sum(map(len, groups[len(shown) :]))
    return ", ".join([*shown, *([f"and {left_out} more"] if left_out else [])])


def _stem(text: str) -> str:
    return text[:SHARED_BEGINNING] if len(text) > SHARED_BEGINNING else ""


def _folded(group: list[str], room: int) -> str:
    if len(group) == 1:
        return shortened(name(group[0]), room // 2)
    shared = commonprefix(group)  # noqa: RUF071 (these are not paths)
    stem = shared[: shared.rfind(" ") + 1] or shared
    return shortened(name(stem + "{" + "|".join(text[len(stem) :] for text in group) + "}"), room // 2)


def cell(value: Any, longest: int = LONGEST_VALUE) -> str:
    """A value on one line. Text is quoted and cut short, so that it reads as data."""
    if isinstance(value, str):
        return json.dumps(shortened(value, longest), ensure_ascii=False)
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1e6 else f"{value:.6g}"
    if isinstance(value, dt.date | dt.time):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value) if isinstance(value, int) else cell(str(value), longest)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def within(parts: Iterable[str], room: int) -> list[str]:
    """The first parts that fit in `room` characters, with a separator between them."""
    kept = []
    for part in parts:
        room -= len(part) + 2
        if room < 0:
            break
        kept.append(part)
    return kept


def heading(table: TableProfile, *, values: bool) -> str:
    parts = [f"Table {name(table.name)}, {table.rows} rows"]
    if values and table.title:
        parts.append(f"titled {cell(table.title, 160)}")
    if table.description:
        parts.append(cell(table.description, LONGEST_DESCRIPTION))
    if table.synonyms:
        parts.append(f"also called {', '.join(table.synonyms)}")
    return "; ".join(parts)


def metrics(table: TableProfile) -> list[str]:
    return [
        f"Metric {' / '.join((metric.name, *metric.synonyms))} = {metric.sql}"
        + (f"; {cell(metric.description, LONGEST_DESCRIPTION)}" if metric.description else "")
        for metric in table.metrics
    ]


def relation(link: Relation) -> str:
    return f"{name(link.table)}.{name(link.column)} -> {name(link.parent)}.{name(link.key)}"


def column(profile: ColumnProfile, *, values: bool, room: int) -> str:
    """One line: the name and type, what the dictionary says, and about `room` characters of values."""
    kind = f"{name(profile.name)} {profile.type}" + (f" ({profile.unit})" if profile.unit else "")
    parts = [kind]
    if values and room and profile.count:
        parts.append(_spread(profile, room))
    if profile.nulls and room:
        parts.append(f"{profile.nulls} null")
    if profile.aggregates:
        shown = within(map(cell, profile.aggregates), max(3 * room, LONGEST_VALUE + 10)) if values else []
        more = len(profile.aggregates) - len(shown)
        totals = f" ({', '.join(shown)}{f' and {more} more' if more else ''})" if shown else ""
        parts.append(f"totals of other rows{totals} are left out for you unless you name one")
    return "; ".join([*parts, *_meaning(profile)])


def rows(frame: pd.DataFrame, limit: int, room: int, longest: int = LONGEST_VALUE) -> str:
    """The first rows of a result, a line each."""
    head = frame.head(limit).astype(object)
    lines = (
        ", ".join("NULL" if missing else cell(value, longest) for value, missing in zip(row, gaps, strict=True))
        for row, gaps in zip(head.to_numpy(), head.isna().to_numpy(), strict=True)
    )
    header = shortened(", ".join(name(str(label)) for label in frame.columns), room // 2)
    shown = within((shortened(line, room // 2) for line in lines), room)
    more = [f"… {len(frame) - len(shown)} more rows"] if len(shown) < len(frame) else []
    return "\n".join([header, *shown, *more])


def _spread(profile: ColumnProfile, room: int) -> str:
    members: Sequence[Any] = profile.order or [value for value, _ in profile.common]
    if profile.type not in ("text", "boolean", "other") and profile.minimum is not None:
        span = f"{cell(profile.minimum)} to {cell(profile.maximum)}"
        return f"{span}, {profile.distinct} distinct" if profile.role != "measure" else span
    shown = within(map(cell, members), room) or [cell(value, 30) for value in members[:1]]
    if len(shown) == profile.distinct:
        return ", ".join(shown)
    count = "unique" if profile.distinct == profile.count else f"{profile.distinct} distinct"
    return f"{count}: {', '.join(shown)}…" if shown else count


def _meaning(profile: ColumnProfile) -> list[str]:
    """What the user's dictionary says."""
    parts = []
    if profile.description:
        parts.append(cell(profile.description, LONGEST_DESCRIPTION))
    if profile.synonyms:
        parts.append(f"also called {', '.join(profile.synonyms)}")
    if profile.codes:
        codes = within((f"{cell(code)}={cell(meaning)}" for code, meaning in profile.codes.items()), 400)
        parts.append(f"codes {', '.join(codes)}" + ("…" if len(codes) < len(profile.codes) else ""))
    return parts
