"""Has DuckDB scan a text file whose layout and types were inferred from a sample."""

from __future__ import annotations

import re
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import duckdb

from askplot.core.errors import DataError
from askplot.core.sql import identifier
from askplot.ingest import limits
from askplot.ingest.crosstabs import as_long
from askplot.ingest.draft import Draft, Step, tally
from askplot.ingest.formats.dialect import Dialect
from askplot.ingest.formats.text import Sample, TextFile
from askplot.ingest.grid.cells import first
from askplot.ingest.grid.layout import Layout
from askplot.ingest.grid.totals import USUAL_TOTALS
from askplot.ingest.loading import Store, load
from askplot.ingest.names import unique
from askplot.ingest.options import ReadOptions
from askplot.ingest.periods import unpivoted
from askplot.ingest.quoting import enclosed, file_argument, literal, literals, packed, tripwire
from askplot.ingest.view import Loaded, View
from askplot.language.totals import says_total

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_UNTIDY = "a cell is padded or a row is empty"
_NO_RECORD = "a row is a total or repeats the header"
_UNNAMED = "a column with no name has values far down the file"
_REPORT_BYTES = 2 * limits.MB


@dataclass(frozen=True)
class Care:
    """What the scan must allow for. Each costs time and lengthens the script, so it is taken only where needed."""

    copy: bool  # another encoding, compression, or mixed line ends
    tidy: bool  # padded cells or empty rows
    ragged: bool  # short rows
    sift: bool  # totals, remarks or repeated headers among the records

    def after(self, error: str) -> Care:
        if _UNTIDY in error:
            return replace(self, tidy=True)
        return replace(self, sift=True) if _NO_RECORD in error else replace(self, copy=True, tidy=True, ragged=True)


@dataclass
class Scan:
    file: TextFile
    sample: Sample
    dialect: Dialect
    rows: list[tuple[str, ...]]  # of the sample, not trimmed. The garbage collector passes over tuples of text
    layout: Layout
    options: ReadOptions

    @cached_property
    def _records(self) -> list[tuple[str, ...]]:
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

    @property
    def _is_wrapped(self) -> bool:
        """DuckDB takes the first line break for the file's kind of line end, though it be inside a name."""
        return any("\n" in cell or "\r" in cell for row in self.rows[: self.layout.start] for cell in row)

    @cached_property
    def _care(self) -> Care:
        return Care(
            copy=self.file.packing is not None or not self.sample.encoding.startswith("utf-8") or self._is_wrapped,
            tidy=bool(self._padded) or not all(map(any, self._records)),
            ragged=bool(set(map(len, self._records)) - {len(self._names)}),
            sift=bool(self.layout.skipped or self.layout.body.dropped),
        )

    @property
    def is_enough(self) -> bool:
        """Whether a scan gives what a grid would."""
        care, dialect = self._care, self.dialect
        if not self.layout.is_plain or care.ragged or len(self._names) == 1:
            return False
        if self.sample.whole and as_long(self._draft(care)):
            return False
        if dialect != Dialect(dialect.delimiter) or not dialect.delimiter.isascii():
            return False
        if any(cell.strip(" \xa0") != cell.strip() for cell in self._padded):  # DuckDB trims only spaces
            return False
        if self.sample.whole:
            return not care.copy  # a grid makes the simpler script
        # A table with sums or periods in columns was laid out for readers, and repays a look at each row.
        return self.file.size > _REPORT_BYTES or not (self.layout.findings.aggregates or self._draft(care).required)

    def header(self) -> list[str]:
        return self._draft(self._care).header()

    def load(self, con: Connection, name: str, store: Store, *, only_tidying: bool = False) -> Loaded:
        """Takes more care each time that the scan trips. With `only_tidying`, fails where a grid would do better."""
        care = self._care
        while True:
            try:
                return self._load(con, name, store, care)
            except duckdb.InvalidInputException as error:
                greater = care.after(str(error))
                if greater == care or (only_tidying and _UNTIDY not in str(error)):
                    raise DataError(_cause(str(error))) from None
                care = greater

    def _load(self, con: Connection, name: str, store: Store, care: Care) -> Loaded:
        view, encoding = View(self._draft(care), self.options), self.sample.encoding
        parsed = not view.draft.steps
        with self.file.copied(encoding) if care.copy else nullcontext(self.file.path) as path:
            source = file_argument(path)
            if self.sample.whole:
                store(view.select(self._reader(source, care, view), parsed=parsed))
            else:
                view = load(con, view, self._watched(self._reader(source, care), care), store)
        lines, imports, source = self.file.copying(encoding, name) if care.copy else ("", (), source)
        return view.loaded(name, self._reader(source, care, view), lines, imports, parsed=parsed)

    def _draft(self, care: Care) -> Draft:
        body, findings = self.layout.body, deepcopy(self.layout.findings)
        columns, steps = body.columns, []
        if body.filled or body.relabelled or body.added:
            findings.column_notes = {}
            findings.note("The file is too large for its headings, merged labels or footnotes to be read.", "caution")
            kept = [self.rows[number] + ("",) * len(self._names) for number in body.rows]
            columns = {name: [row[position].strip() for row in kept] for name, position in body.positions.items()}
        if care.tidy:
            steps.append(Step("trimmed", "nullif(trim(COLUMNS(*)), '')"))
            steps.append(Step("records", "*", "WHERE concat(*COLUMNS(*)) <> ''"))
        if care.sift:
            tests = "\nOR ".join(dict.fromkeys([*self._usual_non_records(), *self._seen_non_records()]))
            steps.append(Step("sifted", "*", enclosed("WHERE NOT coalesce(", tests, ", false)")))
            findings.notes = [note for note in findings.notes if not note.text.startswith("Left out")]  # of the sample
            findings.note("Left out the rows that are totals or remarks, or that repeat the header.")
        draft = Draft({name: tally(columns[name]) for name in body.positions}, findings, steps)
        draft.title, draft.semicolons = self.layout.title, self.dialect.delimiter == ";"
        draft.sampled_rows = None if self.sample.whole else max(1, len(body.rows))
        draft.hidden = [name for name in self._names if name not in body.positions]
        return unpivoted(draft, self.options.unpivot)

    def _reader(self, source: str, care: Care, view: View | None = None) -> str:
        """With `view`, and no steps in between, DuckDB's parser converts the plain columns."""
        parsed = view.columns if view and not view.draft.steps else {}
        types = {name: column.type for name, column in parsed.items() if column.plain}
        columns = packed(f"{literal(name)}: '{types.get(name, 'VARCHAR')}'" for name in self._names)
        skip, dialect = self.layout.start, self.dialect
        options = [source, "auto_detect = false", "header = true" if skip == 1 else f"skip = {skip}"]
        if dialect.delimiter != ",":
            options.append("delim = '\\t'" if dialect.delimiter == "\t" else f"delim = {literal(dialect.delimiter)}")
        escape = "\\" if dialect.backslashes else '"'
        options.append(f"quote = '\"', escape = '{escape}'" if dialect.quoted else "quote = ''")
        if care.ragged:
            options.append("null_padding = true, parallel = false")
        if self.file.path.suffix in (".gz", ".zst") and not care.copy:
            options.append("compression = 'none'")
        return enclosed("read_csv(", f"{packed(options)},\n{enclosed('columns = {', columns, '}')}", ")")

    def _watched(self, reader: str, care: Care) -> str:
        """The same rows, unless one of them needs care that isn't being taken."""
        body, faults = self.layout.body, []
        if not care.tidy:
            faults += [
                (f"{identifier(name)} LIKE {edge}", _UNTIDY) for name in body.labels for edge in ("' %'", "'% '")
            ]
            faults.append((" AND ".join(f"{identifier(name)} IS NULL" for name in self._names), _UNTIDY))
        if not care.sift:
            faults += [(test, _NO_RECORD) for test in self._usual_non_records()]
        faults += [(f"trim({identifier(name)}) <> ''", _UNNAMED) for name in self._names if name not in body.positions]
        return f"(FROM {reader} WHERE {tripwire(faults)})" if faults else reader

    def _usual_non_records(self) -> list[str]:
        """SQL for a repeated header, and for a plain total where the sample has no such label among its records."""
        body = self.layout.body
        names = list(body.positions)
        tests = [" AND ".join(f"{identifier(name)} = {literal(name)}" for name in names[:3])]
        if body.measures and not self.options.keep_totals:
            leading = {names[0], *body.labels[:2]}
            labels = [name for name in names if name in leading]
            free = [name for name in labels if not set(USUAL_TOTALS) & set(body.columns[name])]
            tests += [f"{identifier(name)} IN ({literals(USUAL_TOTALS)})" for name in free]
        return tests

    def _seen_non_records(self) -> list[str]:
        """SQL for rows like those that were left out of the sample. "East Total" stands for "West Total" too."""
        body, tests = self.layout.body, []
        for number in self.layout.skipped + body.dropped:
            row = [cell.strip() for cell in self.rows[number]]
            label = next(filter(says_total, row), first(row))
            name, last_word = self._names[row.index(label)], label.rpartition(" ")[2]
            if label != last_word and says_total(last_word) and number in body.dropped:
                tests.append(f"ends_with({identifier(name)}, {literal(' ' + last_word)})")
            elif label not in body.columns.get(name, ()):
                tests.append(f"{identifier(name)} = {literal(label)}")
        return tests


def _cause(message: str) -> str:
    """DuckDB's account of a bad line, without its advice on options that askplot doesn't have."""
    line = re.search(r"Line: (\d+)", message)
    if line is None:
        return message.removeprefix("Invalid Input Error: ")
    if width := re.search(r"Expected Number of Columns: (\d+)", message):
        return f"line {line[1]} has more cells than the {width[1]} of the header"
    reasons = (text for text in message.splitlines()[1:] if text and not text.startswith("Original Line"))
    return f"line {line[1]} is malformed ({next(reasons, '').strip()[:200]})"
