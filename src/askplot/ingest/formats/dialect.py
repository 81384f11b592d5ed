"""How a text file separates and quotes its cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.values.amounts import is_number

_DELIMITERS = "\t;|,"  # in a tie the rarer wins, since commas also stand in numbers and prose
_LINES_TRIED = 200


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    backslashes: bool = False  # \" stands for a quote
    quoted: bool = True
    spaced: bool = False  # spaces come before a quote, or align the columns

    @property
    def arguments(self) -> dict[str, Any]:
        """For `csv.reader`."""
        arguments: dict[str, Any] = {"delimiter": self.delimiter} | ({"skipinitialspace": True} if self.spaced else {})
        return (
            arguments
            | ({"escapechar": "\\"} if self.backslashes else {})
            | ({} if self.quoted else {"quotechar": None})
        )

    def rows(self, text: str, *, strict: bool = False, most: int | None = None) -> list[list[str]]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_LINE_BYTES))
        return list(islice(csv.reader(io.StringIO(text, newline=""), strict=strict, **self.arguments), most))


def parse(text: str, delimiter: str | None, whole: bool) -> tuple[Dialect, list[list[str]]]:
    """The dialect that makes the most regular table of `text`, and its rows."""
    try:
        dialect = Dialect(delimiter or _delimiter(text[: 4 * limits.SAMPLE_BYTES]))
        dialect = replace(dialect, spaced=_is_spaced(dialect, text))
        for candidate in (dialect, replace(dialect, backslashes=True))[: 1 + ('\\"' in text)]:
            try:
                return candidate, candidate.rows(text, strict=True)
            except csv.Error as error:
                if not whole and "end of data" in str(error):  # the sample stops inside a cell of several lines
                    return candidate, candidate.rows(text)[:-1]
        return _with_stray_quotes(dialect, text)
    except csv.Error:
        raise DataError(
            f"it has a cell of more than {limits.MAX_LINE_BYTES:,} characters, or a quote that never closes"
        ) from None


def _is_spaced(dialect: Dialect, text: str) -> bool:
    if dialect.delimiter == " " or f'{dialect.delimiter} "' not in text:
        return dialect.delimiter == " "
    return any(cell.startswith(' "') for row in dialect.rows(text) for cell in row)


def _with_stray_quotes(dialect: Dialect, text: str) -> tuple[Dialect, list[list[str]]]:
    """A quote that never closes would swallow the rows after it."""
    rows = dialect.rows(text)
    swallowed = (
        n for n, row in enumerate(rows, 1) if any(cell.count("\n") and dialect.delimiter in cell for cell in row)
    )
    if (number := next(swallowed, None)) is None:
        return dialect, rows
    literal = replace(dialect, quoted=False)
    unquoted = literal.rows(text)
    if len({len(row) for row in unquoted if row}) == 1 and text.count('"') < len(unquoted):
        return literal, unquoted
    raise DataError(f"row {number} opens a quote that isn't closed where the cell ends")


def _delimiter(text: str) -> str:
    if declared := re.match(r'"?sep=(.)"?\s*$', text.partition("\n")[0][:20]):
        return declared[1]
    scores = {delimiter: _regularity(text, delimiter) for delimiter in _DELIMITERS if delimiter in text}
    best = max(scores, key=lambda delimiter: scores[delimiter], default=None)
    lines = [line for line in text.splitlines()[:_LINES_TRIED] if line.strip() and not line.startswith("#")]
    lone_numbers = len(lines) > 1 and "," not in lines[0] and all(map(is_number, lines[1:]))
    if best and scores[best] and not lone_numbers:
        return best
    widths = Counter(len(line.split()) for line in lines)
    aligned = len(lines) > 2 and min(widths) > 1 and len(widths) == 1 and any(map(is_number, lines[-1].split()))
    return " " if aligned else next((delimiter for delimiter in ",\t;|" if delimiter not in text), "\x1f")


def _regularity(text: str, delimiter: str) -> float:
    """How many rows have the commonest width. Nothing, if most rows aren't split at all."""
    rows = [
        row
        for row in Dialect(delimiter, spaced=True).rows(text, most=_LINES_TRIED)
        if any(row) and not row[0].startswith("# ")
    ]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (widths.total() * 2 < len(rows) and not _has_run(rows)):
        return 0
    width, count = widths.most_common(1)[0]
    broken = sum(any(cell.endswith('"') for cell in row) for row in rows) if '"' in text else 0  # split inside quotes
    return count - broken / 2 + (0.5 if width > 2 else 0)


def _has_run(rows: list[list[str]]) -> bool:
    """A short table among many lines of title and notes."""
    return any(len(a) == len(b) == len(c) > 2 for a, b, c in zip(rows, rows[1:], rows[2:], strict=False))
