"""Rows that sum up other rows.

One that is only a total is left out. One with a name of its own (a nation among its states, "Total assets") may be
what a question asks for, so it stays, and is listed as an aggregate for the checks to keep out of sums and rankings.
"""

import re
from collections import Counter
from typing import Literal

from askplot.core.notes import Note
from askplot.ingest.findings import Findings, counted, quoted
from askplot.ingest.grid.body import Body
from askplot.ingest.grid.cells import kind, months_in
from askplot.ingest.grid.sums import Numbers, numbers_of, sums_neighbours
from askplot.ingest.names import words
from askplot.language.periods import is_quarter, is_year
from askplot.language.totals import is_summary, says_total, without_total

_DERIVED = re.compile(r"\b(?:change|difference|growth|average|mean|median|sum|annual|ytd)\b", re.IGNORECASE)
_RESULT = re.compile(r"(?:net|gross)(?: operating)? (?:income|profit|loss|earnings)|operating profit", re.IGNORECASE)
_CARRIED = re.compile(r"(?:(?:balance|totals?) )?(?:(?:brought|carried) (?:forward|fwd|over)|[bc]/f)|übertrag", re.I)
_WHOLE_YEAR = re.compile(r"(?:full |whole )?year|annual(?: average| total)?|jahr|année|año", re.IGNORECASE)
_OF_WHICH = re.compile(r"\W*(?:(?:of which|of whom|thereof|darunter|davon|di cui|waarvan)\b|dont ?:)", re.IGNORECASE)
_FILLERS = {"all", "for", "of", "the", "in", "above", "rows", "records", "items", "page", "report"}
USUAL_TOTALS = ("Total", "TOTAL", "total", "Totals", "Total:", "Subtotal", "Sub-total", "Grand Total", "Grand total")

_LABELS_SEARCHED = 6

Label = tuple[str, str]  # a column, and a cell of it


def settle_totals(body: Body, findings: Findings) -> None:
    amounts = body.amounts
    if not amounts or len(body.rows) < 3:
        return
    _drop(body, _among_periods(body), findings)
    before = len(findings.summed)
    _drop(body, _longer_periods(body), findings)
    _drop(body, _longer_by_name(body), findings)
    findings.flows += findings.summed[before:]
    _drop(body, _carried(body), findings)
    if candidates := _candidates(body):
        judge = _Judge(body, candidates)
        verdicts = {index: judge.verdict(index) for index in candidates}
        for index, (name, label) in candidates.items():
            if verdicts[index] == "aggregate":
                findings.add_aggregates(name, [label])
        totals = {index: label for index, (_, label) in candidates.items() if verdicts[index] == "total"}
        _drop(body, totals, findings, judge.numbers)
        for name in body.labels[:2]:  # a ledger's results
            findings.add_aggregates(name, filter(_RESULT.fullmatch, body.columns[name]))
    _drop(body, _unlabelled(body), findings)


def set_parts_aside(body: Body, findings: Findings) -> None:
    """A row such as "of which: wheat" is counted in the row above too, so it stays out of sums as an aggregate does."""
    for name in body.labels[:2] if body.amounts else ():
        if not (parts := list(filter(_OF_WHICH.match, dict.fromkeys(body.columns[name])))):
            continue
        if len({*parts, *findings.aggregates.get(name, ())}) > 1:
            findings.add_aggregates(name, parts)
            findings.note(f"In {name}, rows such as {quoted(parts, 1)} are parts of other rows.", column=name)
        else:  # a column's only aggregate is taken for its whole
            findings.note(f"In {name}, {quoted(parts)} is a part of another row, so a sum counts it twice.", "caution")


def _drop(body: Body, labels: dict[int, str], findings: Findings, numbers: Numbers | None = None) -> None:
    if labels:
        columns = zip(body.amounts, numbers or numbers_of(body), strict=False)
        findings.summed += (name for name, column in columns if sums_neighbours([column], labels))
        named = f" ({quoted(filter(None, labels.values()))})" if any(labels.values()) else ""
        findings.notes.insert(
            0, Note("reading", f"Left out {counted(len(labels), 'row')} of totals or summaries{named}.")
        )
        body.drop(labels)


def _among_periods(body: Body) -> dict[int, str]:
    """A label such as "Total" or "Percent change", where a year, a date or a number belongs."""
    found: dict[int, str] = {}
    for position, name in enumerate(list(body.columns)[:3]):
        if name in body.measures and (position == 0 or name in body.periods):
            cells = body.columns[name]
            odd = {cell for cell in set(cells) if not cell[-1:].isdecimal() or not cell[:1].isdecimal()}
            odd = {cell for cell in odd if says_total(cell) or _DERIVED.search(cell)}
            found |= {index: cell for index, cell in enumerate(cells) if cell in odd}
    return found


def _longer_periods(body: Body) -> dict[int, str]:
    """Years and quarters, in a column that also has their months."""
    found = (_longer_in(body.columns[name]) for name in list(body.columns)[:6] if name in body.periods)
    return next(filter(None, found), {})


def _longer_in(cells: list[str]) -> dict[int, str]:
    if len({len(cell) for cell in cells}) == 1:
        return {}
    lengths = [12 if is_year(cell) else 3 if is_quarter(cell) else 1 if kind(cell) == "period" else 0 for cell in cells]
    shortest = min(filter(None, lengths))
    years = {
        year
        for cell, length in zip(cells, lengths, strict=True)
        if length == shortest
        for year in re.findall(r"\d{4}", cell)
    }
    longer = {index: cell for index, cell in enumerate(cells) if lengths[index] > shortest}
    covered = sum(any(year in years for year in re.findall(r"\d{4}", cell)) for cell in longer.values())
    written = {
        length: {cell for cell, own in zip(cells, lengths, strict=True) if own == length} for length in set(lengths)
    }
    is_regular = len(written[shortest]) > 2 * len(set(longer.values())) and lengths.count(shortest) > 2 * len(longer)
    return longer if is_regular and covered * 2 > len(longer) else {}


def _longer_by_name(body: Body) -> dict[int, str]:
    """The same where the year has a column of its own: "Year" after Q4, or "Q1" after March."""
    for name in body.labels[:3] if body.periods else ():
        cells = body.columns[name]
        known = {cell: 12 if _WHOLE_YEAR.fullmatch(cell) else months_in(cell) for cell in set(cells)}
        shortest, lengths = min(filter(None, known.values()), default=0), [known[cell] for cell in cells]
        if shortest and lengths.count(shortest) * 2 > len(cells):
            longer = (index for index, length in enumerate(lengths) if length > shortest)
            return {index: cells[index] for index in longer if shortest in lengths[max(index - 2, 0) : index + 3]}
    return {}


def _carried(body: Body) -> dict[int, str]:
    """A ledger's sums so far, at the foot or the head of a page. An opening balance sums nothing, and stays."""
    found: dict[int, str] = {}
    for name in body.labels[:_LABELS_SEARCHED] if body.periods else ():
        labels = set(filter(_CARRIED.fullmatch, set(body.columns[name])))
        found |= {index: cell for index, cell in enumerate(body.columns[name] if labels else ()) if cell in labels}
    return {index: found[index] for index in sorted(sums_neighbours(numbers_of(body), found))} if found else {}


def _candidates(body: Body) -> dict[int, Label]:
    """Each row whose label speaks of a total, with that column and label."""
    found: dict[int, Label] = {}
    for name in body.labels[:_LABELS_SEARCHED]:
        cells = body.columns[name]
        labels = {cell for cell in set(cells) if says_total(cell) or is_summary(cell)}
        for index, cell in enumerate(cells if labels and len(labels) < len(set(cells)) else ()):
            if cell in labels:
                found.setdefault(index, (name, cell))
    return found


class _Judge:
    """Weighs the evidence on each candidate. The word alone is not enough: Total is also a company."""

    def __init__(self, body: Body, candidates: dict[int, Label]) -> None:
        self.body, self.candidates = body, candidates
        self.numbers = numbers_of(body)
        self.repeats = Counter(candidates.values())
        self.proven = Counter(candidates[index] for index in sums_neighbours(self.numbers, candidates))
        keys = [cells for name, cells in body.columns.items() if name not in body.amounts]
        self.full_keys = [cells for cells in keys if cells.count("") <= len(candidates)]
        self.known_words = _FILLERS.union(*map(words, body.columns))
        self.known_cells = {cell.lower() for cells in keys for cell in set(cells)}
        self.last_record = max(set(range(len(body.rows))) - candidates.keys(), default=-1)
        self.greatest = {self._far_greatest(column) for column in self.numbers}
        self.dimensions = {label for label in self.repeats if self.repeats[label] > 1 and _is_dimension(body, label)}

    def _far_greatest(self, column: list[float]) -> Label | None:
        """The candidate, if any, that is well above every record."""
        records = [number for index, number in enumerate(column) if index not in self.candidates]
        return self.candidates.get(column.index(max(column))) if max(column) > 1.2 * max(records, default=0) else None

    def verdict(self, index: int) -> Literal["total", "aggregate", "record"]:
        label = self.candidates[index]
        summed = self.proven[label] * 2 > self.repeats[label]
        gappy = any(not cells[index] for cells in self.full_keys)
        last = index > self.last_record
        stands_out = summed or gappy or label in self.greatest or len(self.body.labels) == 1
        at_edge = self.repeats[label] == 1 and (index == 0 or last) and stands_out
        if not says_total(label[1]):  # "Average" and "All" are ordinary labels too
            return "record" if not at_edge else "total" if summed or (gappy and last) else "aggregate"
        bare = self._is_bare(label[1])
        if label in self.dimensions and not gappy:  # a rate for all can't be had from the rates of the members
            return (
                "total" if bare and summed and len(self.numbers) == 1 else "aggregate" if bare or summed else "record"
            )
        if (summed or gappy) and (bare or (last and len(self.candidates) == 1)):
            return "total"
        outermost = label in (self.candidates.get(0), self.candidates.get(len(self.body.rows) - 1))
        likely = summed or (bare and (at_edge or self.repeats[label] > 1)) or (outermost and label in self.greatest)
        return "aggregate" if likely else "record"

    def _is_bare(self, label: str) -> bool:
        """Whether the label adds nothing that the table doesn't say elsewhere, as "East total" or "Total sales"."""
        rest = re.sub(r"(?i)^(?:for|of) ", "", without_total(label).strip(" ()"))
        return words(rest) <= self.known_words or rest.lower() in self.known_cells


def _is_dimension(body: Body, label: Label) -> bool:
    """Male, Female, Total for each place: the total is one of a few members that recur."""
    counts = Counter(body.columns[label[0]])
    del counts[label[1]]
    return sum(count for count in counts.values() if count > 1) * 2 > counts.total()


def _unlabelled(body: Body) -> dict[int, str]:
    """Sums with no label at all, under the column that they add up."""
    unfilled = [*body.amounts, *body.filled, *body.added]
    keys = [cells for name, cells in body.columns.items() if name not in unfilled]
    bare = [index for index, cells in enumerate(zip(*keys, strict=True)) if not any(cells)]
    found: set[int] = set()
    for column in numbers_of(body) if bare else ():
        # Records that only lack their label match a few neighbours by chance, but are no larger than the others.
        summed, others = sum(column[index] for index in bare), len(column) - len(bare)
        larger = abs(summed) * others >= 1.5 * abs(sum(column) - summed) * len(bare)
        if larger and len(proven := sums_neighbours([column], bare)) * 2 >= len(bare):
            found |= proven
    return dict.fromkeys(sorted(found), "")
