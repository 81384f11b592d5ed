"""Rows that sum up other rows.

One that is only a total is left out. One with a name of its own (a nation among its states, "Total assets") may be
what a question asks for, so it stays, and is listed as an aggregate for the checks to keep out of sums and rankings.
"""

import re
from collections import Counter

from askplot.core.notes import Note
from askplot.reading.findings import Findings, counted, quoted
from askplot.reading.grid.body import Body
from askplot.reading.grid.cells import kind
from askplot.reading.grid.sums import Numbers, hierarchy, numbers_of, sums_neighbours
from askplot.reading.names import words

_TOTAL = (
    r"(?:(?:grand|sub|overall)[- ]?)?totals?|insgesamt|zusammen|gesamt(?:summe|ergebnis)?|(?:zwischen)?summe"
    r"|(?:sous-)?total(?: général| general| geral)?|totale|totaal|totalt|i alt|razem|ogółem|итого|всего|合计|总计|小计|合計|総計|小計|総数"
)
_TOTAL_WORD = re.compile(rf"^\W*(?:{_TOTAL})(?:\W+|$)|\W+(?:{_TOTAL})\W*$", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:sum|average|mean|median|all|overall|ensemble|durchschnitt)\W*", re.IGNORECASE)
_DERIVED = re.compile(r"\b(?:change|difference|growth|average|mean|median|sum|annual|ytd)\b", re.IGNORECASE)
_FILLERS = {"all", "for", "of", "the", "in", "above", "rows", "records", "items"}
USUAL_TOTALS = ("Total", "TOTAL", "total", "Totals", "Total:", "Subtotal", "Sub-total", "Grand Total", "Grand total")

_LABELS_SEARCHED = 6
_MOST_SUMMED_ROWS = 5_000


def is_total(label: str) -> bool:
    return len(label) < 80 and _TOTAL_WORD.search(label) is not None


def settle_totals(body: Body, findings: Findings, whole: bool) -> None:
    """`whole` says that the body is the whole table, so that sums can be checked."""
    amounts = [name for name in body.measures if not body.is_period(name)]
    if not amounts or len(body.rows) < 3:
        return
    _drop(body, _among_periods(body), findings)
    candidates = _candidates(body)
    summable = whole and len(body.rows) <= _MOST_SUMMED_ROWS
    if candidates:
        numbers = numbers_of(body, amounts)
        _drop(body, _judge(body, candidates, numbers, findings), findings)
    if not summable:
        return
    _drop(body, _unlabelled(body, amounts), findings)
    _find_named(body, amounts, findings)


def _drop(body: Body, labels: dict[int, str], findings: Findings) -> None:
    if labels:
        named = f" ({quoted(filter(None, labels.values()))})" if any(labels.values()) else ""
        findings.notes.insert(
            0, Note("reading", f"Left out {counted(len(labels), 'row')} of totals or summaries{named}.")
        )
        body.drop(labels)


def _among_periods(body: Body) -> dict[int, str]:
    """ "Total" or "Percent change", where a year, a date or a number belongs."""
    found: dict[int, str] = {}
    for position, name in enumerate(list(body.columns)[:3]):
        if name in body.measures and (position == 0 or body.is_period(name)):
            cells = body.columns[name]
            odd = {c for c in set(cells) if not c[:1].isdecimal() or is_total(c) if is_total(c) or _DERIVED.search(c)}
            found |= {index: cell for index, cell in enumerate(cells) if cell in odd}
    return found


def _candidates(body: Body) -> dict[int, tuple[str, str]]:
    """Each row whose label speaks of a total, with that column and label."""
    found: dict[int, tuple[str, str]] = {}
    for name in body.labels[:_LABELS_SEARCHED]:
        cells = body.columns[name]
        labels = {cell for cell in set(cells) if is_total(cell) or _SUMMARY.fullmatch(cell)}
        for index, cell in enumerate(cells if labels and len(labels) < len(set(cells)) else ()):
            if cell in labels:
                found.setdefault(index, (name, cell))
    return found


def _judge(body: Body, candidates: dict[int, tuple[str, str]], numbers: Numbers, findings: Findings) -> dict[int, str]:
    """The candidates to leave out. Those to keep as aggregates go into `findings`; the rest are ordinary records."""
    summed = sums_neighbours(numbers, candidates.keys())
    repeats = Counter(candidates.values())
    proven = Counter(candidates[index] for index in summed)
    known = _FILLERS.union(*map(words, body.columns))
    cells = {
        cell.lower()
        for name in body.columns
        if name in body.labels or body.is_period(name)
        for cell in body.columns[name]
    }
    usually_full = [body.columns[name] for name in body.labels if body.columns[name].count("") <= len(candidates)]
    final = (
        max(index for index in range(len(body.rows)) if index not in candidates)
        if len(candidates) < len(body.rows)
        else -1
    )
    dropped = {}
    for index, (name, label) in candidates.items():
        rest = "" if _SUMMARY.fullmatch(label) else _TOTAL_WORD.sub("", label).strip(" ()")
        bare = words(rest) <= known or rest.lower() in cells
        gappy = any(not column[index] for column in usually_full)
        sums = proven[name, label] * 2 > repeats[name, label]
        at_edge = repeats[name, label] == 1 and (index == 0 or index > final)
        if len(body.labels) > 1 and not (gappy or sums or any(column[index] == max(column) for column in numbers)):
            at_edge = False  # a full record, such as that of the company Total
        if not is_total(label):  # "Average" and "All" are also ordinary labels
            drop, keep = at_edge and (sums or (gappy and index > final)), at_edge
        elif repeats[name, label] > 1 and not gappy and _is_dimension(body.columns[name], label):
            drop, keep = sums and bare and len(numbers) == 1, bare or sums
        else:
            last_of_one = len(candidates) == 1 and index > final
            drop = (bare and (sums or gappy)) or (last_of_one and (sums or gappy))
            keep = (
                sums or (at_edge and (bare or _TOTAL_WORD.match(label) is None)) or (bare and repeats[name, label] > 1)
            )
        if drop:
            dropped[index] = label
        elif keep and label not in findings.aggregates.setdefault(name, []):
            findings.aggregates[name].append(label)
    return dropped


def _is_dimension(cells: list[str], total: str) -> bool:
    """Male, Female, Total for each place: the total is one of a few members that recur."""
    counts = Counter(cells)
    return sum(count for cell, count in counts.items() if count > 1 and cell != total) * 2 > len(cells) - counts[total]


def _unlabelled(body: Body, amounts: list[str]) -> dict[int, str]:
    """Sums with no label at all, under the column that they add up."""
    keys = [body.columns[name] for name in body.columns if name not in amounts and name not in body.filled + body.added]
    bare = [index for index, cells in enumerate(zip(*keys, strict=True)) if not any(cells)]
    return dict.fromkeys(sums_neighbours(numbers_of(body, amounts), bare), "") if bare else {}


def _find_named(body: Body, amounts: list[str], findings: Findings) -> None:
    """Members such as a nation or a region, which only arithmetic gives away."""
    period = next((name for name in body.measures if body.is_period(name)), None)
    indexes = list(range(len(body.rows)))
    if period and indexes and (commonest := Counter(body.columns[period]).most_common(1)[0])[1] > 3:
        indexes = [index for index in indexes if body.columns[period][index] == commonest[0]]
    distinct = (name for name in body.labels if len({body.columns[name][i] for i in indexes}) == len(indexes))
    name = next((name for name in distinct if indexes and kind(body.columns[name][indexes[0]]) == "text"), None)
    if name is None or len(indexes) < 4:
        return
    numbers = [[column[index] for index in indexes] for column in numbers_of(body, amounts)]
    labels = [body.columns[name][index] for index in indexes]
    parents = {labels[child]: labels[parent] for child, parent in hierarchy(numbers).items()}
    if not parents:
        return
    members = list(dict.fromkeys(parents[label] for label in labels if label in parents))
    findings.aggregates[name] = list(dict.fromkeys(findings.aggregates.get(name, []) + members))
    findings.note(f"In {name}, {quoted(members)} {'is the sum' if len(members) == 1 else 'are sums'} of other rows.")
    if len(members) > 1:
        added = body.add("Part of", [parents.get(cell, "") for cell in body.columns[name]])
        findings.note(f"{added} names the row of {name} that each row adds up to.", column=added)
