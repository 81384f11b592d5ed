"""Gives each column of text its type, from its own cells and, where they leave doubt, from the rest of the table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import islice

from askplot.core.notes import LEFT_AS_TEXT, Note
from askplot.core.sql import identifier
from askplot.ingest.findings import counted, quoted
from askplot.ingest.names import words
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import literal, literals
from askplot.ingest.values import amounts, clocks, compounds, dates, marks, numbers
from askplot.ingest.values.spelling import Companion, Spelling, as_text, cast

_HAS_DIGIT = re.compile("[0-9]")
_WIDE, _NARROW = "０１２３４５６７８９．，－", "0123456789.,-"
_IDENTIFIERS = {"id", "code", "zip", "zipcode", "postcode", "sku", "invoice", "ref", "key"}


@dataclass(frozen=True)
class Column:
    type: str
    sql: str
    fits: str | None = None  # false, or an error, for a cell that the inference doesn't hold for
    plain: bool = True  # DuckDB's own parser gives the same values
    unit: str | None = None
    notes: tuple[Note, ...] = ()
    date_order: tuple[str, bool] | None = None
    zone: str | None = None
    companion: tuple[Companion, str] | None = None  # with its SQL


@dataclass
class Evidence:
    """A table's cells, and what its file says about how they are written."""

    cells: dict[str, Counter[str]]
    options: ReadOptions
    semicolons: bool = False  # the delimiter of those who write a decimal comma
    stored_numbers: set[str] = field(default_factory=set)  # columns that a workbook holds as numbers
    fractions: set[str] = field(default_factory=set)  # those of them that it shows as percentages

    def columns(self) -> dict[str, Column]:
        return {name: self._column(name, cells) for name, cells in self.cells.items()}

    def _column(self, name: str, written: Counter[str]) -> Column:
        raw, cells = _cleaned(name, written)
        given = [cell for cell in self.options.missing if cell in cells]
        marked = given + [cell for cell in marks.among(cells) if len(cell) < 16 and cell not in given]
        values = Counter({cell: count for cell, count in cells.items() if cell not in marked}) if marked else cells
        found = as_text() if name in self.options.text_columns else self._spelling(name, values, marked)
        if found.type == "VARCHAR":
            as_written = name in self.options.text_columns
            marked = given if as_written else given + marks.missing_labels(name, cells, lambda: self._marks)
        if name in self.fractions and found.type in ("BIGINT", "DOUBLE") and not found.unit:
            found = numbers.as_percentages(name, found)
        zeros = self._dashes_for_zero(found, values, marked)
        marked = [cell for cell in marked if cell not in zeros]
        found.notes += _notes(name, cells, found, marked, zeros)
        return _built(name, raw, found, marked, zeros)

    def _spelling(self, name: str, values: Counter[str], marked: list[str]) -> Spelling:
        if not values:  # any value at all would be news
            return Spelling("VARCHAR", lambda cell: cell, lambda cell: f"{_unless(cell, marked)} IS NULL", plain=True)
        found = self._commonest_spelling(name, values) or as_text()
        return as_text(*_why_text(name, found, values)) if found.odd and not _are_slips(name, found, values) else found

    def _commonest_spelling(self, name: str, cells: Counter[str]) -> Spelling | None:
        if len(cells) <= 6 and all(cell.lower() in ("true", "false") for cell in cells):
            return cast("BOOLEAN", lambda cell: f"strlen({cell}) >= 4")  # DuckDB would also take 1, t and yes
        probe = list(islice(cells, 40))
        if len(probe) > 3 and sum(map(is_value, probe)) * 3 < len(probe):
            return None
        as_numbers = partial(numbers.spelling, name, settle=partial(self._decimal, name))
        return (
            dates.spelling(name, cells, self._date_order)
            or clocks.spelling(name, cells)
            or compounds.spelling(name, cells, as_numbers)
            or as_numbers(cells)
        )

    def _date_order(self, orders: list[str]) -> tuple[str, bool]:
        for order in (self.options.date_order, self._proven_order):
            if order in orders:
                return str(order), True
        if not {"dmy", "mdy"} <= set(orders):  # a year of two digits seldom comes first
            return orders[0], orders[0] == "ymd" or not self._dashed_short_years
        continental = self.semicolons or self._proven_decimal == ","
        return "dmy" if continental else orders[0], False

    def _decimal(self, name: str, cells: list[str]) -> tuple[str, list[Note]]:
        if settled := ("." if name in self.stored_numbers else self.options.decimal or self._proven_decimal):
            return settled, []
        # 1.500 beside 950 is likely thousands; 1.237 beside 4.518 is likely not.
        decimal = "," if self.semicolons else "."
        dotted = all("." in cell for cell in cells)
        round_ones = sum(re.search(r"0[^0-9]*$", cell) is not None for cell in cells)
        bare = any(cell.isdecimal() for cell in self.cells[name])
        if dotted and not self.semicolons and not (round_ones and bare) and round_ones * 2 <= len(cells):
            return ".", []
        if not self.semicolons and all("," in cell and re.search("[$£¥₹]", cell) for cell in cells):
            return ".", []
        other = "." if decimal == "," else ","
        text = (
            f'The numbers in {name} are ambiguous: "{cells[0]}" was read as {amounts.value(cells[0], decimal):.15g}. '
            f'If it is {amounts.value(cells[0], other):.15g}, set the reading option decimal to "{other}".'
        )
        return decimal, [Note("caution" if self.semicolons or dotted else "reading", text)]

    def _dashes_for_zero(self, found: Spelling, values: Counter[str], marked: list[str]) -> list[str]:
        """Statistics offices write a dash for nil, and dots for what is unknown."""
        dashes = [cell for cell in marked if cell in marks.DASHES and cell not in self.options.missing]
        if not dashes or found.type not in ("BIGINT", "DOUBLE") or not self._marks & {".", "..", "...", "…"}:
            return []
        return [] if any(re.fullmatch("0+", cell) for cell in values) else dashes

    @cached_property
    def _value_columns(self) -> dict[str, Counter[str]]:
        probes = {name: [c for c in islice(cells, 20) if not marks.is_mark(c)] for name, cells in self.cells.items()}
        return {name: self.cells[name] for name, probe in probes.items() if sum(map(is_value, probe)) * 2 > len(probe)}

    @cached_property
    def _marks(self) -> set[str]:
        return {cell for cells in self._value_columns.values() for cell in marks.among(cells)}

    @cached_property
    def _proven_order(self) -> str | None:
        orders = {dates.proven_order(cells) for cells in self._value_columns.values()} - {None}
        return orders.pop() if len(orders) == 1 else None

    @cached_property
    def _proven_decimal(self) -> str | None:
        written = (cells for name, cells in self._value_columns.items() if name not in self.stored_numbers)
        most = max(20, 10_000 // len(self.cells))
        found = {
            votes.most_common(1)[0][0] for cells in written if (votes := amounts.decimal_votes(islice(cells, most)))
        }
        return found.pop() if len(found) == 1 else None

    @cached_property
    def _dashed_short_years(self) -> bool:
        return any(re.match(r"\d\d-\d\d-\d\d\b", next(iter(cells))) for cells in self._value_columns.values())


@lru_cache(maxsize=8192)
def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a time, in any spelling."""
    if amounts.PLAIN.fullmatch(cell):
        return True
    if len(cell) > 48 or not (_HAS_DIGIT.search(cell) or len(cell) < 8):
        return False
    return amounts.is_number(cell) or dates.is_date(cell) or clocks.is_clock(cell) or compounds.is_compound(cell)


def _are_slips(name: str, found: Spelling, cells: Counter[str]) -> bool:
    """Whether the odd cells are stray remarks among values, and not a sign that the column holds labels."""
    share = sum(cells[cell] for cell in found.odd) / cells.total()
    distinct = len(cells) - len(found.odd)
    if found.type not in ("BIGINT", "DOUBLE"):
        return share <= 0.05 or (len(found.odd) <= 2 and share <= 0.34)
    # Codes and bands: 1, 2, 2A; 18, 19, 20-24; K, 1, 2.
    small_steps = distinct <= 100 and all(len(c) <= 2 and c.isdecimal() for c in cells.keys() - set(found.odd))
    if words(name) & _IDENTIFIERS:
        return False
    if any(_HAS_DIGIT.search(cell) and cell[0] not in "<>≤≥" for cell in found.odd):
        return not small_steps and (share <= 0.005 or (len(found.odd) == 1 and share <= 0.1 and found.type == "DOUBLE"))
    if small_steps and all(len(cell) <= 2 for cell in found.odd):
        return False
    return share <= 0.02 or (len(found.odd) <= 3 and share <= 0.25)


def _why_text(name: str, found: Spelling, cells: Counter[str]) -> list[Note]:
    if sum(cells[cell] for cell in found.odd) * 2 > cells.total():
        return []
    kind = "numbers" if found.type in ("BIGINT", "DOUBLE") else "dates or times"
    return [Note("reading", f"{name} {LEFT_AS_TEXT}, because it has {quoted(found.odd)} among its {kind}.")]


def _cleaned(name: str, cells: Counter[str]) -> tuple[str, Counter[str]]:
    """The SQL for a cell, and the cells, without what looks the same and compares otherwise."""
    sql, text = identifier(name), "\n".join(cells)
    changes: list[Callable[[str], str]] = []
    if "" in cells or " \n" in f"{text}\n" or "\n " in f"\n{text}":
        sql = f"nullif(trim({sql}), '')"
        changes.append(lambda cell: cell.strip(" \xa0"))
    if "\xa0" in text and re.search(r"[^\W\d][,.]?\xa0[^\W\d]", text):  # between words, as a web page has it
        sql = f"replace({sql}, chr(160), ' ')"
        changes.append(lambda cell: cell.replace("\xa0", " "))
    if not unicodedata.is_normalized("NFC", text):
        sql = f"nfc_normalize({sql})"
        changes.append(partial(unicodedata.normalize, "NFC"))
    if not text.isascii() and any(re.fullmatch(f"[{_WIDE}]+", cell) for cell in cells):
        sql = f"translate({sql}, '{_WIDE}', '{_NARROW}')"
        changes.append(lambda cell: cell.translate(str.maketrans(_WIDE, _NARROW)))
    for change in changes:
        earlier, cells = cells, Counter()
        for cell, count in earlier.items():
            cells[change(cell)] += count
        del cells[""]
    return sql, cells


def _built(name: str, raw: str, found: Spelling, missing: list[str], zeros: list[str]) -> Column:
    """`raw` is the SQL for a cell as it is written."""
    missing = list(dict.fromkeys(missing + found.missing + found.odd))
    cell = _unless(raw, missing + zeros)
    sql = f"if({raw} IN ({literals(zeros)}), 0, {found.convert(cell)})" if zeros else found.convert(cell)
    fits = found.fits(cell)
    plain = found.plain and cell == identifier(name)
    return Column(
        found.type,
        sql,
        None if fits == "true" else fits,
        plain,
        found.unit,
        tuple(found.notes),
        found.date_order,
        found.zone,
        (found.companion, found.companion.convert(cell)) if found.companion else None,
    )


def _unless(raw: str, cells: list[str]) -> str:
    if len(cells) > 1:
        return f"if({raw} IN ({literals(cells)}), NULL, {raw})"
    return f"nullif({raw}, {literal(cells[0])})" if cells else raw


def _notes(name: str, cells: Counter[str], found: Spelling, marked: list[str], zeros: list[str]) -> list[Note]:
    notes = []
    if zeros:
        notes.append(Note("reading", f"In {name}, {quoted(zeros)} was read as zero, as dots mark what is unknown."))
    if marked:
        notes.append(
            Note("reading", f"In {name}, {quoted(marked)} {'was' if len(marked) == 1 else 'were'} read as missing.")
        )
    if found.missing:
        notes.append(Note("caution", f"In {name}, {quoted(found.missing)} was read as a code for a missing value."))
    if found.odd:
        odd = counted(sum(cells[cell] for cell in found.odd), "cell")
        notes.append(Note("caution", f"Left out {odd} of {name} that couldn't be read: {quoted(found.odd)}."))
    return notes
