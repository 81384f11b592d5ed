"""Sets of like columns that stand for the values of one: a column for each member, period or ticked answer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from askplot.catalog.arithmetic import is_sum
from askplot.catalog.tables import Tables
from askplot.catalog.words import mentions, stems
from askplot.core.profile import ColumnProfile, Family, FamilyKind, TableProfile
from askplot.language import periods, totals
from askplot.language.spelling import fold

Labelled = list[tuple[ColumnProfile, str]]

_YES = frozenset({"yes", "y", "true", "t", "1", "x", "✓", "✔", "checked", "selected", "ja", "oui", "si"})
_NO = frozenset({"no", "n", "false", "f", "0", "unchecked", "not selected", "nein", "non"})
# "Question - Answer", "Question: Answer", "Question [Answer]", "Question? Answer", "Question (choice=Answer)"
_LEVELS = re.compile(r"(.+)(?: - |: | \[| \(choice=)(.+?)|(.+\?)[ /]+(.+)")
_CODE = re.compile(r"^Q[0-9]\w* - ")
_CHOICE = re.compile(r" - (?:Selected Choice|Other\b.*)$")  # Qualtrics puts these after the question
_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![^\W\dA-Z_])|\d+|[%$€£]")
_PERIOD = re.compile(
    r"(?:fy ?)?(?:19|20)\d\d(?: \d\d)?|(?:fy|week|wk|w|day|month|year|h) ?\d{1,2}|(?:this|last|prior) year"
)
_EDGES = " _-.:,/()[]"
_MOST_WORDS = 4  # of what names share, where nothing separates it from the rest
_MOST_PARTS = 12  # of a total


def families_of(tables: Tables, name: str) -> tuple[Family, ...]:
    if (said := tables.said(name).families) is not None:
        return said
    table = tables.table(name)
    found: dict[frozenset[str], Family] = {}
    for family in (*_by_levels(table), *_by_words(table), *_by_sums(tables, table), *_side_by_side(table)):
        found.setdefault(frozenset(family.columns), family)
    places = {column: place for place, column in enumerate(table.columns)}
    return tuple(sorted(found.values(), key=lambda family: (places[family.columns[0]], -len(family.columns))))


def tick_of(column: ColumnProfile) -> Any:
    """What a yes-or-no column holds for yes; None for any other column. A box may hold its own label, or nothing."""
    if column.type == "boolean":
        return True
    if not 0 < column.distinct <= 2 or column.time:
        return None
    spelled = {str(value).lower().removesuffix(".0"): value for value, _ in column.common}
    if spelled.keys() <= _YES | _NO and (len(spelled) == 2 or column.nulls):
        return next((value for text, value in spelled.items() if text in _YES), None)
    is_box = column.distinct == 1 and column.nulls and column.type == "text"
    return column.common[0][0] if is_box and set(stems(column.common[0][0])) <= set(stems(column.name)) else None


def _likeness(column: ColumnProfile) -> tuple[Any, ...] | None:
    """What columns must share to be compared. None for one that is in no family."""
    if tick_of(column) is not None:
        return ("ticks",)
    if column.role == "measure":
        return "figures", column.unit, column.rate
    return ("scale",) if column.order and column.role == "category" else None


def _by_levels(table: TableProfile) -> Iterator[Family]:
    """Names in two levels: a question and its answers, or a heading over several columns."""
    under: dict[str, Labelled] = defaultdict(list)
    for column in table.columns.values():
        heading = _CODE.sub("", column.label or column.name)
        if found := _LEVELS.fullmatch(heading):
            label = found[2] or found[4]
            opened = heading[: -len(label)].endswith(("[", "="))
            under[_CHOICE.sub("", found[1] or found[3]).strip()].append((column, label[:-1] if opened else label))
    for name, columns in under.items():
        boxes = [(c, label) for c, label in columns if _is_box(c) or tick_of(c) is not None or not c.count]
        if sum(column.count > 0 for column, _ in boxes) >= 2:
            ticked = {column.name for column, _ in boxes}
            written = [column.name for column, _ in columns if column.type == "text" and column.name not in ticked]
            yield _ticks(name, boxes, written)
        else:
            yield from _like_sets(name, columns, 2)


def _is_box(column: ColumnProfile) -> bool:
    return column.type == "text" and column.distinct == 1 and column.nulls > 0


def _ticks(name: str, boxes: Labelled, written: Sequence[str]) -> Family:
    """One person's write-in looks like a box, but doesn't hold the box's label."""
    wrote = [c.name for c, label in boxes if mentions(stems(label), "write_in") and tick_of(c) is None]
    boxes = [(column, label) for column, label in boxes if column.name not in wrote]
    labels = (re.sub(r"(?i)\W*\(?please (?:specify|state|describe).*", "", label) or label for _, label in boxes)
    return Family(name, "ticks", tuple(column.name for column, _ in boxes), tuple(labels), (*written, *wrote))


def _by_words(table: TableProfile) -> Iterator[Family]:
    """Names that begin or end alike: `math score` and `reading score`, `Sales 2023` and `Sales 2024`."""
    sharing: dict[tuple[bool, str], Labelled] = defaultdict(list)
    for column in table.columns.values():
        name = column.name
        words = list(_WORD.finditer(name)) if "?" not in name else []  # questions begin alike, and ask different things
        for count in range(1, min(len(words) - 1, _MOST_WORDS) + 1):
            end, start = words[count - 1].end(), words[-count].start()
            sharing[True, name[:end]].append((column, _trimmed(name[end:])))
            sharing[False, name[start:]].append((column, _trimmed(name[:start])))
    levelled = {name for name in table.columns if _LEVELS.fullmatch(name)}
    for (leads, shared), columns in sorted(sharing.items(), key=lambda item: -len(item[0][1])):
        if len(columns) < 2 or (leads and all(column.name in levelled for column, _ in columns)):
            continue
        only_modifies = all(mentions([word], "modifier") or word.isdecimal() for word in stems(shared))
        for family in _like_sets(_trimmed(shared), columns, 3):
            if family.kind == "ticks":
                texts = [(c, label) for c, label in columns if c.type == "text" and tick_of(c) is None]
                written = [column.name for column, label in texts if mentions(stems(label), "write_in")]
                yield _ticks(family.name, [(c, label) for c, label in columns if tick_of(c) is not None], written)
            elif family.kind == "periods" or not (only_modifies or _name_measures(family.labels)):
                yield family


def _like_sets(name: str, columns: Labelled, fewest: int) -> Iterator[Family]:
    alike: dict[tuple[Any, ...], Labelled] = defaultdict(list)
    for column, label in columns:
        if (likeness := _likeness(column)) and label and not _is_total(label):
            alike[(*likeness, _is_period(label))].append((column, label))
    for likeness, members in alike.items():
        kind: FamilyKind = "ticks" if likeness[0] == "ticks" else "periods" if likeness[-1] else "members"
        if len(members) >= (2 if kind == "periods" else fewest):
            yield Family(name, kind, tuple(column.name for column, _ in members), tuple(label for _, label in members))


def _by_sums(tables: Tables, table: TableProfile) -> Iterator[Family]:
    """Neighbours that add up to the column before or after them."""
    head = tables.head(table.name)
    for adds_up, run in groupby(table.columns.values(), key=lambda column: column.additive):
        names = [column.name for column in run] if adds_up else []
        for place, total in enumerate(names):
            if not mentions(stems(total), "totalling") and not _is_total(total):
                continue
            sizes = range(2, _MOST_PARTS + 1)
            runs = [names[place - size : place] for size in sizes if size <= place]
            runs += [names[place + 1 : place + 1 + size] for size in sizes if place + size < len(names)]
            if parts := next((each for each in runs if is_sum(head[total], [head[name] for name in each])), None):
                yield Family(total, "members", tuple(parts), tuple(parts))


def _side_by_side(table: TableProfile) -> Iterator[Family]:
    """Neighbours whose names share nothing: boxes, periods, or all the figures of a table that has one label."""
    plain = [
        column for column in table.columns.values() if not _LEVELS.fullmatch(column.name) and "?" not in column.name
    ]
    only_figures = sum(column.role != "measure" and not column.time for column in table.columns.values()) <= 1
    for likeness, run in groupby(plain, key=_likeness):
        columns = [(column, column.name) for column in run] if likeness else []
        for family in _like_sets(table.name.replace("_", " "), columns, 3):
            is_all = only_figures and len(columns) == sum(c.role == "measure" for c in table.columns.values())
            if family.kind != "members" or (is_all and not _name_measures(family.labels)):
                yield family


def _name_measures(labels: Sequence[str]) -> bool:
    """Sales, cost and price are different things, where North, South and West are members of one."""
    kinds = ("amount", "level", "rate", "stock", "nutrient")
    return sum(any(mentions(stems(label), kind) for kind in kinds) for label in labels) * 3 > len(labels)


def _is_period(label: str) -> bool:
    text = fold(label)
    named = periods.month_number(text) or periods.weekday_number(text) or text in periods.QUARTERS
    return bool(named or periods.is_quarter(text) or _PERIOD.fullmatch(text))


def _is_total(label: str) -> bool:
    return totals.says_total(label.replace("_", " ")) or totals.is_only_total(label)


def _trimmed(text: str) -> str:
    """Without what separated it from the rest of a name. A pair of brackets stays."""
    bare = text.strip(_EDGES)
    return (bare + ")" * (bare.count("(") - bare.count(")"))).replace("_", " ")
