"""Has DuckDB scan a text file whose layout and types were inferred from a sample."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import duckdb

from askplot.core.errors import DataError
from askplot.core.sql import identifier
from askplot.reading import limits
from askplot.reading.draft import Draft, Step, tally
from askplot.reading.formats.dialect import Dialect
from askplot.reading.formats.text import Sample, TextFile
from askplot.reading.grid.cells import Row, first, size
from askplot.reading.grid.layout import Layout
from askplot.reading.grid.totals import USUAL_TOTALS
from askplot.reading.loading import Loaded, Store, Typed, inferred, load
from askplot.reading.names import unique
from askplot.reading.options import ReadOptions
from askplot.reading.periods import unpivoted
from askplot.reading.writing import enclosed, file_argument, literal, literals, packed

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_UNTIDY = "a cell is padded or a row is empty"
_NO_RECORD = "a row is a total or repeats the header"


@dataclass(frozen=True)
class Care:
    """What the scan must allow for. Each costs time and lengthens the script, so it is taken only where needed."""

    copy: bool  # another encoding, compression, or mixed line ends
    tidy: bool  # padded cells or empty rows
    ragged: bool  # short rows
    sift: bool  # totals, remarks or repeated headers among the records


@dataclass
class Scan:
    file: TextFile
    sample: Sample
    dialect: Dialect
    rows: list[Row]  # of the sample, not trimmed
    layout: Layout
    options: ReadOptions

    @cached_property
    def _records(self) -> list[Row]:
        return [row for row in self.rows[self.layout.start :] if row]

    @cached_property
    def _names(self) -> list[str]:
        """Of every field of a row, those that the layout left out included."""
        named = {position: name for name, position in self.layout.body.positions.items()}
        taken = {name.lower() for name in named.values()}
        width = max([max(named) + 1, *map(len, self._records)])
        return [named.get(position) or unique(f"Column {position + 1}", taken) for position in range(width)]

    @cached_property
    def _padded(self) -> list[str]:
        return [cell for row in self._records for cell in row if cell != cell.strip()]

    @cached_property
    def _care(self) -> Care:
        return Care(
            copy=self.file.packing is not None or not self.sample.encoding.startswith("utf-8"),
            tidy=bool(self._padded) or not all(map(any, self._records)),
            ragged=any(len(row) != len(self._names) for row in self._records),
            sift=bool(self.layout.skipped or self.layout.body.dropped),
        )

    @property
    def is_enough(self) -> bool:
        """Whether a scan gives what a grid would. A grid makes the simpler script of a small file that needs a copy."""
        care, dialect = self._care, self.dialect
        odd_spaces = any(cell.strip(" \xa0") != cell.strip() for cell in self._padded)  # DuckDB trims only spaces
        usual = dialect == Dialect(dialect.delimiter) and dialect.delimiter.isascii() and len(self._names) > 1
        unusual = odd_spaces or not usual
        sums = self.layout.findings.aggregates and not self.sample.whole and self.file.size < 2 * limits.MB
        return self.layout.is_plain and not sums and not (care.ragged or unusual or (care.copy and self.sample.whole))

    def load_plain(self, con: Connection, name: str, store: Store) -> Loaded:
        """Fails where the file turns out to need more than trimming."""
        try:
            return self._load(con, name, store, self._care)
        except duckdb.InvalidInputException as error:
            if _UNTIDY not in str(error):
                raise
        return self._load(con, name, store, replace(self._care, tidy=True))

    def load(self, con: Connection, name: str, store: Store) -> Loaded:
        """For a file that is too large for a grid: takes more care each time that the scan trips."""
        care = self._care
        while True:
            try:
                return self._load(con, name, store, care)
            except duckdb.InvalidInputException as error:
                message = str(error)
                remedy = (
                    {"tidy": True}
                    if _UNTIDY in message
                    else {"sift": True}
                    if _NO_RECORD in message
                    else {"copy": True, "ragged": True, "tidy": True}
                )
                if replace(care, **remedy) == care:
                    raise DataError(_cause(message)) from None
                care = replace(care, **remedy)

    def _load(self, con: Connection, name: str, store: Store, care: Care) -> Loaded:
        draft = self._draft(care)
        with self.file.copied(self.sample.encoding) if care.copy else nullcontext(self.file.path) as path:
            if self.sample.whole:
                typed = inferred(draft, self.options)
                store(typed.select(self._reader(file_argument(path), care, typed), parsed=not draft.steps))
            else:
                typed = load(
                    con, draft, self._watched(self._reader(file_argument(path), care), care), self.options, store
                )
        lines, imports, source = (
            self.file.copying(self.sample.encoding, name) if care.copy else ("", (), file_argument(path))
        )
        return typed.loaded(name, self._reader(source, care, typed), lines, imports, parsed=not draft.steps)

    def _draft(self, care: Care) -> Draft:
        body, findings = self.layout.body, deepcopy(self.layout.findings)
        columns = body.columns
        if body.filled or body.relabelled or body.added:
            findings.column_notes = {}
            findings.note(
                "The file is too large for its headings, merged labels and footnote marks to be resolved.", "caution"
            )
            kept = [self.rows[number] + [""] * len(self._names) for number in body.rows]
            columns = {name: [row[position].strip() for row in kept] for name, position in body.positions.items()}
        spare = [name for name in self._names if name not in body.positions]
        cells: dict[str, Counter[str] | None] = {name: tally(columns[name]) for name in body.positions}
        steps = []
        if care.tidy:
            steps.append(Step("trimmed", "nullif(trim(COLUMNS(*)), '')"))
            steps.append(Step("records", "*", "WHERE concat(*COLUMNS(*)) <> ''"))
        if care.sift:
            steps.append(Step("sifted", "*", f"WHERE NOT coalesce({self._is_no_record(seen=True)}, false)"))
            findings.note("Rows that are labelled as a total, or that repeat the header, were left out.")
        sampled = None if self.sample.whole else max(1, len(body.rows))
        draft = Draft(cells, findings, steps, self.layout.title, sampled, self.dialect.delimiter == ";", hidden=spare)
        return unpivoted(draft, self.options.unpivot)

    def _reader(self, source: str, care: Care, typed: Typed | None = None) -> str:
        """With `typed`, and no steps in between, DuckDB's parser converts the plain columns."""
        plain = {} if typed is None or typed.draft.steps else {n: c.type for n, c in typed.columns.items() if c.plain}
        columns = packed(f"{literal(name)}: '{plain.get(name, 'VARCHAR')}'" for name in self._names)
        skip = self.layout.start
        escape = "\\" if self.dialect.backslashes else '"'
        options = [source, "auto_detect = false", "header = true" if skip == 1 else f"skip = {skip}"]
        options += [f"delim = {literal(self.dialect.delimiter)}".replace("(chr(9))", "'\\t'")] * (
            self.dialect.delimiter != ","
        )
        options += [f"quote = '\"', escape = '{escape}'" if self.dialect.quoted else "quote = ''"]
        options += ["null_padding = true, parallel = false"] * care.ragged
        options += ["compression = 'none'"] * (self.file.path.suffix in (".gz", ".zst") and not care.copy)
        return enclosed("read_csv(", f"{packed(options)},\n{enclosed('columns = {', columns, '}')}", ")")

    def _watched(self, reader: str, care: Care) -> str:
        """The same rows, unless one of them needs care that isn't being taken."""
        body, cases = self.layout.body, []
        if not care.tidy:
            padded = " OR ".join(
                f"{identifier(name)} LIKE ' %' OR {identifier(name)} LIKE '% '" for name in body.labels
            )
            empty = " AND ".join(f"{identifier(name)} IS NULL" for name in self._names)
            cases.append(f"WHEN {padded or 'false'} OR ({empty}) THEN error('{_UNTIDY}')")
        if not care.sift:
            cases.append(f"WHEN {self._is_no_record(seen=False)} THEN error('{_NO_RECORD}')")
        if spare := [f"trim({identifier(name)}) <> ''" for name in self._names if name not in body.positions]:
            cases.append(f"WHEN {' OR '.join(spare)} THEN error('a column with no name has values far down the file')")
        return f"(FROM {reader} WHERE CASE {' '.join(cases)} ELSE true END)" if cases else reader

    def _is_no_record(self, *, seen: bool) -> str:
        """SQL for the usual totals and the header. With `seen`, also for the rows that were left out of the sample."""
        body = self.layout.body
        names = list(body.positions)
        tests = [" AND ".join(f"{identifier(name)} = {literal(name)}" for name in names[:3])]
        for name in (
            dict.fromkeys([names[0], *body.labels[:2]]) if body.measures and not self.options.keep_totals else ()
        ):
            if name in body.positions and not set(USUAL_TOTALS) & set(body.columns[name]):
                tests.append(f"{identifier(name)} IN ({literals(USUAL_TOTALS)})")
        left_out = [[cell.strip() for cell in self.rows[n]] for n in self.layout.skipped + body.dropped if seen]
        for row in left_out:
            cell = next((cell for cell in row if "total" in cell.lower() and size(row) > 1), first(row))
            name = self._names[row.index(cell)]
            if cell not in body.columns.get(name, ()):
                tests.append(f"{identifier(name)} = {literal(cell)}")
        return "\nOR ".join(dict.fromkeys(tests))


def _cause(message: str) -> str:
    """DuckDB's account of a bad line, without its advice on options that askplot doesn't have."""
    line = re.search(r"Line: (\d+)", message)
    if widths := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message):
        return f"line {line[1] if line else '?'} has more cells than the {widths[1]} of the header"
    reason = next((text for text in message.splitlines()[1:] if text and not text.startswith("Original Line")), message)
    return (
        f"line {line[1]} is malformed ({reason.strip()[:200]})"
        if line
        else message.removeprefix("Invalid Input Error: ")
    )
