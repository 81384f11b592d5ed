"""A column of numbers, and the SQL that converts it."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from askplot.core.notes import LEFT_AS_TEXT, Note
from askplot.ingest.findings import quoted
from askplot.ingest.names import words
from askplot.ingest.quoting import literal, literals
from askplot.ingest.values import amounts
from askplot.ingest.values.amounts import PLAIN, Affixes, value
from askplot.ingest.values.marks import sentinels
from askplot.ingest.values.spelling import Spelling, Sql, as_text, cast

_EITHER = r"[0-9]+|[1-9][0-9]{0,2}[.,][0-9]{3}"  # digits that fit both decimal marks
_USUAL_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_SIMPLE_DIGITS = r"[0-9][0-9.,]*"
_CALENDAR = {"month", "day", "hour", "minute", "week", "mm", "dd", "hh", "mo", "hr", "monat", "tag", "mes", "mois"}
_PHONES = {"phone", "telephone", "tel", "mobile", "fax"}

Parts = dict[str, tuple[str, Affixes]]  # by cell
Settle = Callable[[list[str]], tuple[str, list[Note]]]  # the decimal mark of cells that could have either


def spelling(name: str, cells: Counter[str], settle: Settle) -> Spelling | None:
    plain = all(map(PLAIN.fullmatch, cells))
    if not plain and not any(map(amounts.split, cells)):
        return None
    if _is_code(name, cells):
        return as_text()
    decimal, notes = _decimal(cells, plain, settle)
    if plain and decimal == ".":
        found, numbers = _plain(cells), dict(zip(cells, map(float, cells), strict=True))
    else:
        numbers = {cell: number for cell in cells if (number := value(cell, decimal)) is not None}
        found = _decorated(name, cells, numbers, decimal)
    if found.type != "VARCHAR":
        found.notes += notes
        _add_sentinels(name, cells, numbers, found)
        if notes:  # any cell that settles the doubt must be seen
            _also(found, lambda cell: f"regexp_full_match({cell}, '[^0-9]*(?:{_EITHER})[^0-9]*')")
    return found


def as_percentages(name: str, found: Spelling) -> Spelling:
    """A workbook shows 0.025 as 2.5%, and saves it so as CSV."""
    return replace(
        found,
        type="DOUBLE",
        convert=lambda cell: f"round({found.convert(cell)} * 100, 10)",
        plain=False,
        unit="%",
        notes=[*found.notes, Note("reading", f"{name} is shown as percentages, and was read so: 0.025 as 2.5.")],
    )


def _is_code(name: str, cells: Counter[str]) -> bool:
    """Digits that would lose something as a number: leading zeros, a plus sign, or the last of twenty."""
    named = words(name)
    padded = [cell for cell in cells if cell[0] == "0" and len(cell) > 1 and cell.isdecimal()]
    if padded and not (named & _CALENDAR and all(len(cell) == 2 for cell in padded)):
        return True
    if (
        named & {"version", "ver"}
        or _has_minor_ten(named, cells)
        or (named & _PHONES and any(cell[0] == "+" for cell in cells))
    ):
        return True
    long = [cell for cell in cells if len(cell) > 18]
    return any(cell.lstrip("-").isdecimal() and abs(float(cell)) >= 2**63 for cell in long)


def _has_minor_ten(named: set[str], cells: Counter[str]) -> bool:
    """Release 2.10 is not release 2.1."""
    numbered = named & {"release", "build", "firmware", "section", "clause", "chapter", "os", "sdk"}
    return bool(numbered) and any(re.fullmatch(r"[0-9]+[.][1-9]0", cell) and cell[:-1] in cells for cell in cells)


def _decimal(cells: Counter[str], plain: bool, settle: Settle) -> tuple[str, list[Note]]:
    """The decimal mark, and a note if it is in doubt."""
    separated = [cell for cell in cells if "." in cell or "," in cell]
    if plain and separated:
        fits_both = re.compile(f"[-+]?(?:{_EITHER})").fullmatch
        return settle(separated) if all(map(fits_both, separated)) else (".", [])
    if votes := amounts.decimal_votes(separated):
        return votes.most_common(1)[0][0], []
    either = [cell for cell in separated if re.search(r"[0-9][.,][0-9]", cell) and value(cell, ".") is not None]
    return settle(either) if either else (".", [])


def _plain(cells: Collection[str]) -> Spelling:
    """DuckDB's cast would round 1.5, and take 007, inf and nan. Comparing text is quicker than casting twice."""
    if all(map(_USUAL_INTEGER.fullmatch, cells)):
        return cast("BIGINT", _is_usual_integer)
    if all(cell.lstrip("+-").isdecimal() for cell in cells):
        return cast("BIGINT", lambda cell: f"regexp_full_match({cell}, '[-+]?[0-9]+')")
    whole = r"[-+]?[0-9]{1,15}(\.0+)?"  # as pandas saves whole numbers with gaps
    if all(re.fullmatch(whole, cell) for cell in cells):
        return cast("BIGINT", lambda cell: f"regexp_full_match({cell}, '{whole}')")
    return cast("DOUBLE", lambda cell: f"if({cell} < '.', {cell} < '-:', {cell} < ':')")


def _is_usual_integer(cell: str) -> str:
    suspect = f"{cell} < '1' OR contains({cell}, '.') OR contains({cell}, '-')"
    return f"if({suspect}, CAST(CAST({cell} AS BIGINT) AS VARCHAR) = {cell}, true)"


def _decorated(name: str, cells: Counter[str], numbers: dict[str, float], decimal: str) -> Spelling:
    parts = {cell: split for cell in numbers if (split := amounts.split(cell))}
    units = sorted({affixes.unit for _, affixes in parts.values() if affixes.unit})
    scaled = [digits for digits, affixes in parts.values() if affixes.scale != 1]
    are_seats = scaled and not units and all(map(str.isdecimal, scaled))  # 4B and 12B, unlike 1.2K
    if not parts or len(parts) * 2 < len(cells) - 3 or are_seats:
        return as_text()
    if len(units) > 1:
        return as_text(Note("caution", f"{name} mixes the units {quoted(units)}, so it {LEFT_AS_TEXT}."))
    zeros = list(filter(amounts.is_zero, cells))
    if not zeros and decimal == "." and all(map(PLAIN.fullmatch, parts)):
        found = _plain(parts)
    else:
        kind = "BIGINT" if all(n.is_integer() and abs(n) < 2**53 for n in numbers.values()) else "DOUBLE"
        found = Spelling(kind, _converter(parts, decimal, kind, zeros), _test(parts, decimal, kind, zeros))
        found.notes.append(Note("reading", f"{name} was read as numbers: {_examples(parts, decimal, zeros)}."))
    if (share := sum(cells[cell] for cell in zeros) / cells.total()) >= 0.01:
        text = (
            f'{share:.0%} of {name} is "{zeros[0]}", which counts as 0. That lowers an average, if it means "unknown".'
        )
        found.notes.append(Note("caution", text))
    found.odd = [cell for cell in cells if cell not in parts and cell not in zeros]
    found.unit = units[0] if units else None
    bare = [cell for cell, (_, affixes) in parts.items() if not affixes.unit and numbers[cell]]
    if found.unit == "%" and bare:
        found.unit = None
        found.notes.append(Note("caution", f"{name} mixes percentages with other numbers: {quoted(bare, 1)}."))
    return found


def _separators(parts: Parts, decimal: str) -> str:
    seen = set("".join(digits for digits, _ in parts.values()))
    return "".join(sorted(seen & set(".," + amounts.SPACERS) - {decimal}))


def _converter(parts: Parts, decimal: str, kind: str, zeros: list[str]) -> Sql:
    """SQL with only the steps that these cells need."""
    affixes = {found for _, found in parts.values()}
    bare = all(found.before in ("", "-", "+") and not found.after for found in affixes)
    simple = all(re.fullmatch(_SIMPLE_DIGITS, digits) and "." not in found.after for digits, found in parts.values())
    scales = sorted({(found.after, found.scale) for found in affixes if found.scale != 1})

    def convert(cell: str) -> str:
        sql = cell if bare else f"regexp_extract({cell}, {literal(_SIMPLE_DIGITS if simple else amounts.DIGITS)})"
        for separator in _separators(parts, decimal):
            sql = f"replace({sql}, {literal(separator)}, '')"
        if decimal == ",":
            sql = f"replace({sql}, ',', '.')"
        if scales:
            cases = " ".join(f"WHEN ends_with({cell}, {literal(after)}) THEN {scale:.0f}" for after, scale in scales)
            sql = f"round(CAST({sql} AS DOUBLE) * CASE {cases} ELSE 1 END, 6)"
        sql = f"CAST({sql} AS {kind})"
        if not bare and any(found.negative for found in affixes):
            sql += f" * if(regexp_matches({cell}, {literal(amounts.NEGATIVE)}), -1, 1)"
        return f"if({cell} IN ({literals(zeros)}), 0, {sql})" if zeros else sql

    return convert


def _test(parts: Parts, decimal: str, kind: str, zeros: list[str]) -> Sql:
    """Passes only cells that are spelled as some of these are, since the converter knows no other spelling."""

    def escaped(text: str) -> str:
        return re.sub(r"[^\w\s]", lambda match: f"\\x{{{ord(match[0]):x}}}", text)

    digits = amounts.digits_pattern(decimal, _separators(parts, decimal))
    shapes = sorted({escaped(found.before) + digits + escaped(found.after) for _, found in parts.values()})
    pattern = literal("|".join([*shapes, *map(escaped, zeros)]))
    rare = "[0-9][eE][-+0-9]|(^|[^0-9])[.,][0-9]"  # an exponent, or no digit before the mark
    unseen = [] if any(re.search(rare, cell) for cell in parts) else [rare]
    if kind == "BIGINT" and all(found.scale == 1 for _, found in parts.values()):
        unseen.append(f"[{decimal}][0-9]*[1-9]")
    return lambda cell: " AND NOT ".join(
        [f"regexp_full_match({cell}, {pattern})", *(f"regexp_matches({cell}, '{other}')" for other in unseen)]
    )


def _examples(parts: Parts, decimal: str, zeros: list[str]) -> str:
    cells = [next((cell for cell in parts if not cell.lstrip("+-").isdecimal()), next(iter(parts)))]
    cells += [cell for cell, (_, affixes) in parts.items() if affixes.negative and cell[0] != "-"][:1]
    cells += [cell for cell, (_, affixes) in parts.items() if affixes.flagged][:1]
    return ", ".join(f'"{cell}" as {value(cell, decimal) or 0:.15g}' for cell in dict.fromkeys(cells + zeros[:1]))


def _add_sentinels(name: str, cells: Counter[str], numbers: dict[str, float], found: Spelling) -> None:
    found.missing = [] if found.unit else sentinels(name, numbers, cells)
    if any(cell not in found.missing for cell, number in numbers.items() if number < 0):
        return
    if found.missing:  # another negative number would show that they are values
        _also(found, lambda cell: f"{found.convert(cell)} >= 0")
    elif found.plain:
        _also(found, lambda cell: f"if({cell} < '0', NOT regexp_full_match({cell}, '-9+([.][09]+)?'), true)")


def _also(found: Spelling, condition: Sql) -> None:
    fits = found.fits
    found.fits = lambda cell: f"if(NOT ({fits(cell)}), false, {condition(cell)})"
