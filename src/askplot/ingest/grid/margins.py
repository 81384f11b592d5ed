"""The text around a table: its title above, its footnotes below, and the marks that refer to them."""

import re
from collections.abc import Callable
from statistics import median

from askplot.ingest.grid.cells import Row, filled, first, is_blank, is_remark, kind, size
from askplot.ingest.names import tidy

_DEFINED_MARK = re.compile(r"\((\w{1,2})\)|\[(\w{1,2})\]|(\d{1,2})[/).]?\s|([*†‡]+|[¹²³⁴⁵⁶⁷⁸⁹])")
_ABOUT_THE_FILE = re.compile(r"©|sep=|released|last updated|created|generated|exported|printed", re.IGNORECASE)


def title_of(rows: list[Row]) -> str:
    lines = (
        tidy(": ".join(cell.rstrip(":") for cell in row if cell)).lstrip("#/-= ") for row in rows if not is_blank(row)
    )
    kept = dict.fromkeys(line for line in lines if line and not _ABOUT_THE_FILE.match(line))
    return "; ".join(line.rstrip(":;.") for line in kept)[:400]


def footer_start(rows: list[Row], measures: list[int]) -> int:
    """Where the remarks below the last record begin."""
    typical = median([size(row) for row in rows[:200] if any(row)] or [0])
    last = len(rows)
    while last and not _is_record(rows[last - 1], measures, typical):
        last -= 1
    if last == 0:
        return len(rows)
    longest = max(len(first(row)) for row in rows[max(0, last - 200) : last])
    for number in range(last, len(rows)):
        if is_blank(rows[number]):
            return number
        if is_aside(rows[number], measures, longest):
            # Prose that is strewn over the columns began in the thin rows above it.
            strewn = len({filled(row)[0] for row in rows[last:] if any(row)}) > 2
            return last if strewn else number
    return len(rows)


def _is_record(row: Row, measures: list[int], typical: float) -> bool:
    if is_blank(row) or (is_remark(first(row)) and size(row) <= 2 and _is_out_of_place(row, measures, typical)):
        return False
    if not measures:
        return size(row) > 1 or typical < 2
    has_value = any(kind(row[position]) in ("value", "period") for position in measures)
    return (has_value and size(row) >= min(2, typical)) or size(row) > max(2, typical / 2)


def _is_out_of_place(row: Row, measures: list[int], typical: float) -> bool:
    return size(row) < typical or (bool(measures) and all(kind(row[position]) == "text" for position in measures))


def is_aside(row: Row, measures: list[int], longest_label: int) -> bool:
    """Whether a thin row is prose, and not a record with most of its values missing."""
    text = first(row)
    if is_remark(text) or text.endswith(":") or (filled(row)[0] in measures and kind(text) == "text"):
        return True
    if _DEFINED_MARK.match(text) and (text.endswith(".") or len(text.split()) >= 4):
        return True
    return len(text.split()) >= 4 and len(text) > 1.3 * longest_label


def unmarker(footer: list[Row]) -> Callable[[str], str]:
    """Takes from the end of a label those marks that a footnote explains."""
    marks = [r"\s*\[note \d+\]"]
    found = [match for row in footer if (match := _DEFINED_MARK.match(" ".join(filter(None, row))))]
    if bracketed := [match[1] or match[2] or match[3] for match in found if not match[4]]:
        one = f"(?:{'|'.join(bracketed)})"
        marks.append(rf"\s*[(\[]{one}(?: ?, ?{one})*[)\]]")
    if digits := [match[3] for match in found if match[3]]:
        one = f"(?:{'|'.join(digits)})"
        marks += [rf"(?:(?<=[a-z]{{2}})|(?<=\))|(?<=[a-z]\.)){one}(?: ?, ?{one})*", rf"\s*{one}[/)]"]
    marks += [rf"\s*{re.escape(match[4])}" for match in found if match[4]]
    pattern = re.compile(f"(?<=\\S)(?:{'|'.join(dict.fromkeys(marks))}){{1,4}}$", re.IGNORECASE)
    return lambda label: pattern.sub("", label) if len(label) < 300 else label
