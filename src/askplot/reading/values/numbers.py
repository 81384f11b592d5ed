"""Numbers with separators, signs, currencies, units and flags."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from askplot.core.notes import Note
from askplot.reading.findings import quoted
from askplot.reading.names import words
from askplot.reading.values.marks import sentinels
from askplot.reading.values.spelling import Spelling, Sql, as_text, cast
from askplot.reading.writing import literal

_CURRENCY = (
    r"(?:US|NZ|HK|[ACRS])?\$|[€£¥￥₹₩₽₺₪₱฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|INR|CNY|SEK|NOK|DKK|PLN|BRL|MXN|ZAR"
    r"|kr\.?|zł|Kč|Rs\.?|円|元"
)
_UNIT = (
    r"%|‰|°[CF]?|[kcm]m|k?m[²2³3]|m|[km]?g|t|lbs?|oz|mi|ft|sq\.? ?ft|ha|m?[lL]|km/h|mph|[kMG]Wh?|[KMGT]B|ms|min|pcs|ppm"
)
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "m": 1e6, "mn": 1e6, "million": 1e6, "B": 1e9, "bn": 1e9, "billion": 1e9}
_FLAG = r"\*{1,3}|[†‡]|\s*(?:\([a-zA-Z]{1,2}\)|\[[a-zA-Z]{1,3}\])|\s+(?:[bcdefprsu]{1,3}|[EPR])|[epr]"
_NEGATIVE = r"^[^0-9]*[-−–(]|[-−]$"
_BEFORE = re.compile(rf"[-+−–(]?\s*(?P<unit>{_CURRENCY})?\s*[-+−–(]?")
_AFTER = re.compile(
    rf"\s*(?P<scale>{'|'.join(_SCALES)})??\)?\s*(?P<unit>{_CURRENCY}|{_UNIT})?\)?[-−]?(?P<flag>{_FLAG})?"
)
_ZERO = re.compile(rf"(?:{_CURRENCY})\s*[-–]|[-–]\s*(?:{_CURRENCY})")  # as accounting formats show it

_GROUPING = " '’\xa0\u202f\u2009"
_DIGITS = rf"[.,]?[0-9](?:[0-9.,{_GROUPING}]*[0-9])?(?:[eE][-+]?[0-9]+)?"
_PARTS = re.compile(rf"([^0-9]*?(?:[A-Za-z]\.)?)({_DIGITS})([^0-9]*|\s*k?m[23])")
_BODIES = {
    decimal: rf"(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{_GROUPING}][0-9]{{3}})+{lakh})(?:[{decimal}][0-9]+)?"
    rf"|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    for decimal, group, lakh in [(".", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"), (",", ".", "")]
}
_BODY = {decimal: re.compile(pattern) for decimal, pattern in _BODIES.items()}
_EITHER = r"[0-9]+|[1-9][0-9]{0,2}[.,][0-9]{3}"
_PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_PADDED = re.compile(r"0[0-9]+")
_CALENDAR = {"month", "day", "hour", "minute", "week", "mm", "dd", "hh", "mo", "hr", "monat", "tag", "mes", "mois"}
_CODES = {"phone", "telephone", "tel", "mobile", "fax", "version", "isbn", "iban", "ssn"}
_USUAL_SENTINEL = r"-9+(\.[09]+)?"


@dataclass(frozen=True)
class _Affixes:
    negative: bool
    unit: str | None
    scale: str | None
    flag: str | None


@lru_cache(maxsize=1024)
def _affixes(before: str, after: str) -> _Affixes | None:
    head, tail = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not head or not tail or (before + after).count("(") != (before + after).count(")"):
        return None
    unit, scale = head["unit"] or tail["unit"], tail["scale"]
    if head["unit"] and tail["unit"] == "m":  # $5m
        scale = "m"
    return _Affixes(bool(re.search(_NEGATIVE, f"{before}0{after}")), unit, scale, tail["flag"])


def _split(cell: str) -> tuple[str, _Affixes] | None:
    parts = _PARTS.fullmatch(cell)
    affixes = parts and _affixes(parts[1], parts[3])
    return (parts[2], affixes) if parts and affixes else None


def is_number(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell) or _ZERO.fullmatch(cell)) or any(value(cell, mark) is not None for mark in ".,")


def value(cell: str, decimal: str) -> float | None:
    if decimal == "." and _PLAIN.fullmatch(cell):
        return float(cell)
    parts = _split(cell)
    if not parts or not _BODY[decimal].fullmatch(parts[0]):
        return None
    number = float(re.sub(rf"[^-+0-9eE{decimal}]", "", parts[0]).replace(",", "."))
    return number * (-1 if parts[1].negative else 1) * _SCALES.get(parts[1].scale or "", 1)


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells can be read with only a decimal point, and how many with only a decimal comma."""
    votes: Counter[str] = Counter()
    for cell in cells:
        if ("." in cell or "," in cell) and (parts := _split(cell)):
            marks = [mark for mark, body in _BODY.items() if body.fullmatch(parts[0])]
            votes.update(marks if len(marks) == 1 else ())
    return votes


Settle = Callable[[list[str]], tuple[str, list[Note]]]  # the decimal mark of cells that could have either


def spelling(name: str, cells: Counter[str], settle: Settle) -> Spelling | None:
    plain = all(map(_PLAIN.fullmatch, cells))
    parts = {} if plain else {cell: split for cell in cells if (split := _split(cell))}
    if not plain and not parts:
        return None
    if _is_code(name, cells):
        return as_text()
    decimal, doubtful, notes = _decimal(cells, parts, settle)
    if plain and decimal == ".":
        found, numbers = _plain(cells), {cell: float(cell) for cell in cells}
    else:
        numbers = {cell: number for cell in cells if (number := value(cell, decimal)) is not None}
        found = _decorated(name, cells, numbers, decimal)
    if found.type != "VARCHAR":
        found.notes += notes
        _add_sentinels(name, cells, numbers, found)
        if doubtful:  # any cell that settles the doubt must be seen
            _also(found, lambda cell: f"regexp_full_match({cell}, {literal(f'[^0-9]*(?:{_EITHER})[^0-9]*')})")
    return found


def _is_code(name: str, cells: Counter[str]) -> bool:
    """Digits that would lose something as a number: leading zeros, a plus sign, or the last of twenty."""
    padded = [cell for cell in cells if cell[0] == "0" and _PADDED.fullmatch(cell)]
    if padded and not (words(name) & _CALENDAR and all(len(cell) == 2 for cell in padded)):
        return True
    if words(name) & _CODES and any(cell[0] == "+" or "version" in words(name) for cell in cells):
        return True
    return any(len(cell) > 18 and cell.lstrip("-").isdecimal() and abs(int(cell[:40])) >= 2**63 for cell in cells)


def _decimal(
    cells: Counter[str], parts: dict[str, tuple[str, _Affixes]], settle: Settle
) -> tuple[str, bool, list[Note]]:
    """The decimal mark, whether the column leaves it in doubt, and what to say about that."""
    separated = [cell for cell in (parts or cells) if "." in cell or "," in cell]
    if not parts and any(not re.fullmatch(_EITHER, cell.lstrip("+-")) for cell in separated):
        return ".", False, []
    if votes := decimal_votes(separated):
        return votes.most_common(1)[0][0], False, []
    either = [cell for cell in separated if re.search(r"[0-9][.,][0-9]", cell)]
    if not either:
        return ".", False, []
    decimal, notes = settle(either)
    return decimal, True, notes


def _plain(cells: Counter[str]) -> Spelling:
    if all(cell.lstrip("+-").isdecimal() for cell in cells):
        # DuckDB would round 1.5, and take 007 and 0x1F.
        usual = all(cell == str(int(cell)) for cell in cells)
        if usual:
            return cast("BIGINT", lambda cell: f"CAST(CAST({cell} AS BIGINT) AS VARCHAR) = {cell}")
        return cast("BIGINT", lambda cell: f"regexp_full_match({cell}, '[-+]?[0-9]+')")
    if all(re.fullmatch(r"[-+]?[0-9]{1,15}(\.0+)?", cell) for cell in cells):  # whole numbers, as pandas saves them
        return cast("BIGINT", lambda cell: f"CAST({cell} AS BIGINT) = CAST({cell} AS DOUBLE)")
    # It would take inf and nan too. Comparing text is much quicker than casting twice.
    return cast("DOUBLE", lambda cell: f"({cell} < ':' AND {cell} NOT BETWEEN '-:' AND '-~')")


def _decorated(name: str, cells: Counter[str], numbers: dict[str, float], decimal: str) -> Spelling:
    parts = {cell: split for cell in numbers if (split := _split(cell))}
    affixes = {split[1] for split in parts.values()}
    units = sorted({affix.unit for affix in affixes if affix.unit})
    scales = sorted({affix.scale for affix in affixes if affix.scale})
    if len(parts) * 2 < len(cells) - 3 or not parts or (scales and not units and not _is_abbreviated(parts)):
        return as_text()
    if len(units) > 1:
        return as_text(Note("caution", f"{name} mixes the units {quoted(units)}, so it was left as text."))
    zeros = [cell for cell in cells if _ZERO.fullmatch(cell)]
    odd = [cell for cell in cells if cell not in parts and cell not in zeros]
    if not zeros and decimal == "." and all(map(_PLAIN.fullmatch, parts)):
        found = _plain(Counter(list(parts)))
    else:
        whole = all(number.is_integer() and abs(number) < 2**53 for number in numbers.values())
        found = _extracted(list(parts), decimal, "BIGINT" if whole else "DOUBLE", zeros)
        if described := _described(name, parts, decimal, zeros):
            found.notes.append(Note("reading", described))
    found.odd, found.unit = odd, units[0] if units else None
    bare = [cell for cell, (_, affix) in parts.items() if not affix.unit and numbers[cell]]
    if found.unit == "%" and bare:
        found.unit = None
        found.notes.append(Note("caution", f"{name} mixes percentages with other numbers, such as {quoted(bare, 1)}."))
    return found


def _is_abbreviated(parts: dict[str, tuple[str, _Affixes]]) -> bool:
    """1.2K and 3M are amounts; 4B and 12B are flats or seats."""
    return any(affix.scale and not body.isdecimal() for body, affix in parts.values())


def _extracted(cells: list[str], decimal: str, kind: str, zeros: list[str]) -> Spelling:
    split = [parts for cell in cells if (parts := _PARTS.fullmatch(cell))]
    befores, afters = (sorted({parts[side] for parts in split}) for side in (1, 3))
    groups = sorted(set("".join(parts[2] for parts in split)) & set(".," + _GROUPING) - {decimal})
    scaled = {p[3]: _SCALES[a.scale] for p in split if (a := _affixes(p[1], p[3])) and a.scale}
    bare = set(befores) <= {"", "-", "+"} and afters == [""]
    negative = not bare and any(re.search(_NEGATIVE, cell) for cell in cells)
    simple = r"[0-9][0-9.,]*"
    digits = (
        simple
        if all((m := re.search(simple, p[0])) and m[0] == p[2] and p[2][0] not in ".," for p in split)
        else _DIGITS
    )

    def number(cell: str) -> str:
        sql = cell if bare else f"regexp_extract({cell}, {literal(digits)})"
        for group in groups:
            sql = f"replace({sql}, {literal(group)}, '')"
        sql = f"replace({sql}, ',', '.')" if decimal == "," else sql
        sql = f"CAST({sql} AS {'DOUBLE' if scaled else kind})"
        if scaled:
            ends = sorted(scaled, key=len, reverse=True)
            cases = " ".join(f"WHEN ends_with({cell}, {literal(end)}) THEN {scaled[end]:.0f}" for end in ends)
            sql = f"CAST(round({sql} * CASE {cases} ELSE 1 END, 6) AS {kind})"
        return f"{sql} * if(regexp_matches({cell}, {literal(_NEGATIVE)}), -1, 1)" if negative else sql

    def either(texts: list[str]) -> str:
        return "(?:" + "|".join(re.sub(r"([^\w\s])", lambda m: f"\\x{{{ord(m[1]):x}}}", text) for text in texts) + ")"

    body = (
        _BODIES[decimal]
        if digits == _DIGITS or bare
        else rf"(?:[0-9]+|[1-9][0-9{'.' if decimal == ',' else ','}]+[0-9]{{3}})(?:[{decimal}][0-9]+)?"
    )
    pattern = f"{either(befores)}{body}{either(afters)}|{either(zeros or cells[:1])}"

    def fits(cell: str) -> str:
        whole = f" AND NOT regexp_matches({cell}, '[{decimal}][0-9]*[1-9]')" if kind == "BIGINT" and not scaled else ""
        return f"regexp_full_match({cell}, {literal(pattern)}){whole}"

    def convert(cell: str) -> str:
        return f"if({cell} IN ({', '.join(map(literal, zeros))}), 0, {number(cell)})" if zeros else number(cell)

    return Spelling(kind, convert, fits)


def _described(name: str, parts: dict[str, tuple[str, _Affixes]], decimal: str, zeros: list[str]) -> str | None:
    examples = [next((cell for cell in parts if not _PLAIN.fullmatch(cell) or "." in cell), next(iter(parts)))]
    examples += [cell for cell, (_, affix) in parts.items() if affix.negative and cell[0] != "-"][:1]
    examples += [cell for cell, (_, affix) in parts.items() if affix.flag][:1]
    readings = [f'"{cell}" as {value(cell, decimal):.15g}' for cell in dict.fromkeys(examples)]
    return f"{name} was read as numbers: {', '.join(readings + [f'{quoted(zeros)} as 0'] * bool(zeros))}."


def _add_sentinels(name: str, cells: Counter[str], numbers: dict[str, float], found: Spelling) -> None:
    found.missing = [] if found.unit else sentinels(name, numbers, cells)
    lowest = min(number for cell, number in numbers.items() if cell not in found.missing)
    if lowest < 0:
        return
    if found.missing:
        _also(found, lambda cell: f"{found.convert(cell)} >= 0")
    elif found.plain:
        _also(found, lambda cell: f"({cell} >= '0' OR NOT regexp_full_match({cell}, '{_USUAL_SENTINEL}'))")


def _also(found: Spelling, condition: Sql) -> None:
    fits = found.fits
    found.fits = lambda cell: f"{fits(cell)} AND {condition(cell)}"
