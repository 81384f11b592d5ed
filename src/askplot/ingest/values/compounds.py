"""Cells that hold more than one number or mark: "42.10 DR", "123 (45%)", "7h 40min"."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from askplot.core.notes import Note
from askplot.ingest.quoting import literal
from askplot.ingest.values import amounts, sides
from askplot.ingest.values.spelling import Companion, Spelling

Numbers = Callable[[Counter[str]], Spelling | None]  # how a column of these cells would be read

_FIGURE = r"-?[0-9](?:[0-9.,]*[0-9])?"
# The first figure and the second, and what the second is called. An interval gets no column.
_PAIRS = (
    (rf"({_FIGURE}) ?[(\[] ?({_FIGURE}) ?% ?[)\]]", "%"),
    (rf"({_FIGURE} ?%) ?[(\[] ?(?:[nN] ?= ?)?({_FIGURE}) ?[)\]]", "count"),
    (rf"({_FIGURE}) ?(?:±|\+/-) ?({_FIGURE})", "margin of error"),
    (rf"({_FIGURE}) [(\[]{_FIGURE} ?(?:-|–|to|, ) ?{_FIGURE}[)\]]", ""),
)
_MINUTES_IN = {
    "d(?:ays?)?": 1_440,
    "(?:h|hrs?|hours?|std)": 60,
    "(?:m|mins?|minutes?)": 1,
    "(?:s|secs?|seconds?)": 1 / 60,
}
_AMOUNT = r"([0-9]+(?:\.[0-9]+)?) ?"
_SPAN = "(?i)P?" + "".join(rf"T?(?:{_AMOUNT}{unit}\.?,? ?)?" for unit in _MINUTES_IN)


def is_compound(cell: str) -> bool:
    if sides.of_amount(cell):
        return amounts.is_number(re.sub(f"{sides.MARK}$", "", cell))
    return _is_span(cell) or any(re.fullmatch(pattern, cell) for pattern, _ in _PAIRS)


def spelling(name: str, cells: Counter[str], numbers: Numbers) -> Spelling | None:
    if not any(cell[-1] in ")]" or cell.rstrip(".")[-1:].isalpha() or "±" in cell or "+/-" in cell for cell in cells):
        return None
    return _marked(name, cells, numbers) or _paired(name, cells, numbers) or _spans(name, cells)


def _marked(name: str, cells: Counter[str], numbers: Numbers) -> Spelling | None:
    marked = [cell for cell in cells if sides.of_amount(cell)]
    if not marked or (len(marked) == len(cells) and all(re.search(r"\bCr$", cell) for cell in cells)):  # crores
        return None
    bare = {cell: re.sub(f"{sides.MARK}$", "", cell) for cell in cells}
    found = numbers(_recounted(cells, bare))
    if found is None or found.type == "VARCHAR":
        return None
    negative = sides.negative_side(cells)
    mark = literal(r"(?i)cr[.)]?$" if negative == sides.IN else r"(?i)(dr|db|od)[.)]?$")
    stripped = _of(lambda cell: f"regexp_replace({cell}, {literal(sides.MARK + '$')}, '')", found, bare)
    unsigned = stripped.convert
    stripped.convert = lambda cell: f"if(regexp_matches({cell}, {mark}), -abs({unsigned(cell)}), {unsigned(cell)})"
    side = "credits" if negative == sides.IN else "debits"
    stripped.notes = [
        Note("reading", f'{name} marks its sides, as in "{marked[0]}". The {side} were read as negative.')
    ]
    return stripped


def _paired(name: str, cells: Counter[str], numbers: Numbers) -> Spelling | None:
    for pattern, second in _PAIRS:
        matches = {cell: match for cell in cells if (match := re.fullmatch(pattern, cell))}
        if len(matches) * 2 <= len(cells):
            continue
        firsts = {cell: matches[cell][1] if cell in matches else cell for cell in cells}
        found = numbers(_recounted(cells, firsts))
        if found is None or found.type == "VARCHAR":
            return None
        whole = literal(f"^{pattern}$")
        paired = _of(partial(_first, whole), found, firsts)
        example = next(iter(matches))
        paired.notes.append(Note("reading", f'{name} was read by its first figure: "{example}" as {firsts[example]}.'))
        if second and (other := numbers(Counter(match[2] for match in matches.values()))):
            paired.companion = _second(name, second, other, whole)
        return paired
    return None


def _first(pattern: str, cell: str) -> str:
    return f"regexp_replace({cell}, {pattern}, '\\1')"


def _second(name: str, what: str, found: Spelling, pattern: str) -> Companion:
    def convert(cell: str) -> str:
        return "try(" + found.convert(f"nullif(regexp_extract({cell}, {pattern}, 2), '')") + ")"

    return Companion(what, convert, f"is the second figure in {name}", "%" if what == "%" else None)


def _recounted(cells: Counter[str], parts: dict[str, str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for cell, count in cells.items():
        counts[parts[cell]] += count
    del counts[""]
    return counts


def _of(part: Callable[[str], str], found: Spelling, parts: dict[str, str]) -> Spelling:
    """The spelling of whole cells, from that of a part of each."""
    return Spelling(
        found.type,
        lambda cell: found.convert(part(cell)),
        lambda cell: found.fits(part(cell)),
        odd=[cell for cell, bare in parts.items() if bare in found.odd or not bare],
        unit=found.unit,
        notes=[note for note in found.notes if note.kind == "caution"],
    )


def _is_span(cell: str) -> bool:
    return any(found.groups()) if (found := re.fullmatch(_SPAN, cell)) else False


def _spans(name: str, cells: Counter[str]) -> Spelling | None:
    """In minutes. "5m" or "3D" alone may be anything, and so some cell must have two units, or two cells differ."""
    found = {cell: match.groups() for cell in cells if (match := re.fullmatch(_SPAN, cell)) and any(match.groups())}
    used = {tuple(map(bool, groups)) for groups in found.values()}
    spelled_out = any(re.search(r"(?i)^PT|min|sec|hour|hr", cell) for cell in found)
    if len(found) * 2 <= len(cells) or not (any(sum(units) > 1 for units in used) or (len(used) > 1 and spelled_out)):
        return None

    def convert(cell: str) -> str:
        terms = []
        for unit, minutes in _MINUTES_IN.items():
            figure = f"regexp_extract({cell}, {literal(f'(?i){_AMOUNT}{unit}(?:[^a-z]|T|$)')}, 1)"
            factor = " / 60" if minutes < 1 else f" * {minutes}" * (minutes > 1)
            terms.append(f"coalesce(TRY_CAST({figure} AS DOUBLE), 0){factor}")
        return f"if({cell} IS NULL, NULL, " + "\n+ ".join(terms) + ")"

    return Spelling(
        "DOUBLE",
        convert,
        lambda cell: f"regexp_full_match({cell}, {literal(_SPAN + '|0')})",
        odd=[cell for cell in cells if cell not in found and cell != "0"],
        unit="min",
        notes=[Note("reading", f'{name} holds durations such as "{next(iter(found))}", and was read in minutes.')],
    )
