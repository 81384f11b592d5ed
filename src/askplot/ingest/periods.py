"""Turns periods that are spread over columns into rows, so that they can be drawn over time."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from askplot.core.sql import identifier
from askplot.ingest.draft import Draft, Step
from askplot.ingest.findings import counted, quoted
from askplot.ingest.grid.cells import without_flag
from askplot.ingest.names import tidy, unique, words
from askplot.ingest.quoting import enclosed, literal, packed
from askplot.ingest.values.columns import is_value
from askplot.ingest.values.dates import is_date
from askplot.ingest.values.marks import is_mark
from askplot.language.periods import QUARTERS, is_year, month_number
from askplot.language.totals import says_total

_YEAR = r"(?:1[789]|20)[0-9]{2}"
# X1960, FY2020, 1960 [YR1960], 2023p, 2023 (est.)
_DRESSED_YEAR = (
    rf"(?:(?:[XYF_]|(?i:y|yr|fy|cy|year))[ _.]?)?({_YEAR})(?:\.0| \[YR....\]| ?[*pre]| ?[(\[][a-z.]{{1,11}}[)\]])?"
)
_SEASON = rf"(?:FY ?)?{_YEAR}[-–/](?:[0-9]{{2}}){{1,2}}"
_BAND = r"(?:[0-9]{1,3} ?(?:[-–]|to) ?|(?:<|[Uu]nder) ?)[0-9]{1,3}(?: years)?|[0-9]{1,3}(?: years)? ?(?:\+|and over)"
_YEAR_LAST = rf"(?P<measure>.*[^\W\d]\W?)[ _.,(-]*(?P<year>{_YEAR})\)?"
_YEAR_FIRST = rf"(?P<year>{_YEAR})[ _.-]+(?P<measure>\D.*)"

_NAMES_THE_MEASURE = {"indicator", "series", "measure", "variable", "metric"}
_SUMMARIES = {"annual", "year", "average", "avg", "mean", "sum", "ytd"}
_KEYS = {"id", "code", "year", "date", "no", "number", "fips", "rank", "lat", "latitude", "long", "lon", "longitude"}


@dataclass(frozen=True)
class Spread:
    """What a column's name says."""

    kind: str  # the name for a column of such periods
    period: str
    measure: str = ""


def unpivoted(draft: Draft, wanted: bool | None, numeric: frozenset[str] = frozenset()) -> Draft:
    """`numeric` names the typed columns that hold numbers."""
    if wanted is False:
        return draft
    draft = _with_keys_split(draft)
    amounts = [name for name, cells in draft.cells.items() if name in numeric or holds_values(cells)]
    longer = _longer_periods(amounts)
    spread = _spread_columns([name for name in amounts if name not in longer])
    if not _is_regular(spread, wanted) or len({draft.cells[name] is None for name in spread}) > 1:
        return draft
    others = [name for name in amounts if name not in spread]
    summaries = [name for name in others if name in longer or _is_summary(name, draft.cells[name])]
    repeated = [n for n in others if n not in summaries and not words(n) & _KEYS and draft.cells[n] != Counter()]
    if len(repeated) > len(spread) / 2 and not wanted:  # a table of records, a few of whose columns mention years
        return draft
    long, period = as_rows(draft, spread, [name for name in draft.cells if name not in [*spread, *summaries]])
    long.findings.note(f"{counted(len(spread), 'column')} ({quoted(spread, 2)}) became rows, one for each {period}.")
    if summaries:
        long.findings.note(f"Left out {quoted(summaries)}, which sums up those columns.")
    for name in repeated:
        text = f"{name} is repeated for each {period}, so a sum over all of them counts it many times."
        long.findings.note(text, "caution", name)
    return long


def _with_keys_split(draft: Draft) -> Draft:
    """A first column such as `unit,sex,geo\\time`, whose cells hold as many codes."""
    name, cells = next(iter(draft.cells.items()))
    keys = name.partition("\\")[0].split(",")
    are_new = len(set(keys) - {""} - draft.cells.keys()) == len(keys) > 1
    if "\\" not in name or not are_new or not cells or any(cell.count(",") != len(keys) - 1 for cell in cells):
        return draft
    parts = {key: Counter(cell.split(",")[place] for cell in cells) for place, key in enumerate(keys)}
    others = {other: found for other, found in draft.cells.items() if other != name}
    select = [f"split_part({identifier(name)}, ',', {n}) AS {identifier(key)}" for n, key in enumerate(keys, 1)]
    step = Step("keys", ",\n".join([*select, f"* EXCLUDE ({identifier(name)})"]))
    return replace(draft, cells={**parts, **others}, steps=[*draft.steps, step])


def holds_values(cells: Counter[str] | None) -> bool:
    probe = [cell for cell in islice(cells or (), 12) if not is_mark(cell)]
    return cells is not None and sum(map(is_value, probe)) * 2 >= len(probe)


def _is_summary(name: str, cells: Counter[str] | None) -> bool:
    """Beside twelve months, a column named Year may hold the year or its total."""
    return says_total(name) or (name.lower() in _SUMMARIES and cells is not None and not any(map(is_year, cells)))


def _period(text: str) -> Spread | None:
    if year := re.fullmatch(_DRESSED_YEAR, text):
        return Spread("Year", year[1])
    text = without_flag(text)
    if month_number(text):
        return Spread("Month", text)
    if re.fullmatch(r"Q[1-4]", text):
        return Spread("Quarter", text)
    joined = text.replace(" - ", " ").removesuffix(" 00:00:00")  # the levels of a header, or a workbook's date
    if is_date(joined) or re.fullmatch(_SEASON, joined):
        return Spread("Period", joined)
    return Spread("Group", text) if re.fullmatch(_BAND, text) else None


def _parsed(name: str) -> Spread | None:
    if whole := _period(name):
        return whole
    levels = name.split(" - ")
    for start in range(len(levels)):
        for end in (start + 2, start + 1):
            if found := _period(" - ".join(levels[start:end])):
                return replace(found, measure=" - ".join(levels[:start] + levels[end:]))
    edge = re.fullmatch(_YEAR_LAST, name) or re.fullmatch(_YEAR_FIRST, name)
    return edge and Spread("Year", edge["year"], re.sub(r"[ _.,(-]+$|\s(in|for)\s*$", "", edge["measure"]))


def _longer_periods(names: list[str]) -> set[str]:
    """Quarters and years that stand among all their own months or quarters."""
    parts = {name: spread for name in names if (spread := _parsed(name))}
    months = {name: {(part.measure, *month) for month in _months(part.period)} for name, part in parts.items()}
    within = {size: set().union(*(own for own in months.values() if len(own) < size)) for size in (3, 12)}
    return {name for name, own in months.items() if len(own) > 1 and own <= within[len(own)]}


def _months(period: str) -> list[tuple[str, int]]:
    """The (year, month) of each month in a year, a quarter or a month. The year may be unsaid."""
    found = re.search(_YEAR, period)
    year, rest = found[0] if found else "", re.sub(_YEAR, "", period).strip(" -/.")
    if quarter := QUARTERS.get(rest.lower()):
        return [(year, 3 * quarter - back) for back in range(3)]
    if numbered := re.fullmatch(r"M?(0[1-9]|1[0-2])(?:-01)?", rest):
        return [(year, int(numbered[1]))]
    return [(year, month) for month in range(1, 13) if not rest or month == month_number(rest)]


def _spread_columns(names: list[str]) -> dict[str, Spread]:
    """Those with the commonest kind of period, and a measure that recurs."""
    found = {name: spread for name in names if (spread := _parsed(name))}
    if any(re.fullmatch(r"Q(?:[5-9]|[1-9][0-9])", name) for name in names):  # questions, not quarters
        found = {name: spread for name, spread in found.items() if spread.kind != "Quarter"}
    kinds = Counter(spread.kind for spread in found.values())
    found = {name: spread for name, spread in found.items() if spread.kind == kinds.most_common(1)[0][0]}
    measures = Counter(spread.measure for spread in found.values())
    return {name: spread for name, spread in found.items() if measures[spread.measure] > 1}


def _is_regular(spread: dict[str, Spread], wanted: bool | None) -> bool:
    """Most measures have most periods. Two periods are enough only where they head the columns on their own."""
    if not spread or len(set(spread.values())) < len(spread):
        return False
    periods, measures = {part.period for part in spread.values()}, {part.measure for part in spread.values()}
    kind = next(iter(spread.values())).kind
    stand_alone = (kind == "Year" and measures == {""}) or (kind != "Group" and all(" - " in name for name in spread))
    return len(periods) >= (2 if wanted or stand_alone else 3) and len(spread) >= 0.7 * len(periods) * len(measures)


def as_rows(draft: Draft, spread: dict[str, Spread], kept: list[str]) -> tuple[Draft, str]:
    """The long table, and the name of its column of periods."""
    sources = {(part.measure, part.period): name for name, part in spread.items()}
    periods = list(dict.fromkeys(period for _, period in sources))
    measures = list(dict.fromkeys(measure for measure, _ in sources))
    value, namer = _value_name(draft, kept) if "" in measures else ("", None)
    cells = {name: draft.cells[name] for name in kept if name != namer}
    select, taken = [packed(map(identifier, cells))] if cells else [], {name.lower() for name in cells}

    kind = next(iter(spread.values())).kind
    period = unique("Date" if kind == "Period" and all(map(is_date, periods)) else kind, taken)
    cells[period] = Counter(periods)
    select.append(enclosed("unnest([", packed(map(literal, periods)), f"]) AS {identifier(period)}"))

    names, stored = [unique(measure or value, taken) for measure in measures], set(draft.stored_numbers)
    for measure, name in zip(measures, names, strict=True):
        columns = [sources.get((measure, label)) for label in periods]
        listed = packed(identifier(column) if column else "NULL" for column in columns)
        select.append(enclosed("unnest([", listed, f"]) AS {identifier(name)}"))
        present = list(filter(None, columns))
        cells[name] = _pooled([draft.cells[column] for column in present])
        if stored & set(present):
            stored.add(name)
        if draft.fractions.issuperset(present):
            draft.fractions.add(name)
        if unit := draft.findings.units.get(present[0]) or _unit_in(draft.title):
            draft.findings.units[name] = unit
    steps = [*draft.steps, Step("periods", ",\n".join(select))]
    sampled = draft.sampled_rows and draft.sampled_rows * len(periods)
    long = replace(
        draft, cells=cells, steps=steps, sampled_rows=sampled, stored_numbers=stored, required=names, hidden=[]
    )
    return long, period


def _pooled(columns: list[Counter[str] | None]) -> Counter[str] | None:
    pooled: Counter[str] = Counter()
    for cells in columns:
        pooled.update(cells)
    return None if columns[0] is None else pooled


def _value_name(draft: Draft, kept: list[str]) -> tuple[str, str | None]:
    """What the numbers are, and the column that says so in every row, if one does."""
    for name in kept if draft.sampled_rows is None else ():
        cells = draft.cells[name]
        if cells and len(cells) == 1 and words(name) & _NAMES_THE_MEASURE and "code" not in words(name):
            return tidy(next(iter(cells))), name
    lines = [re.sub(r"(?i)^(table|tab\.)\s*[\w.-]*\d\w*\W*", "", line) for line in draft.title.split("; ")]
    named = [line.partition(": ")[2] for line in lines if re.match(r"(?i)(dataset|(series )?title|indicator): ", line)]
    named = named or [line for line in lines if line and (": " not in line or len(lines) == 1)]
    named = [line for line in named if not re.match(r"(?i)(data )?source\b|last updated", line)]
    subject = re.split(r",|:| by | \[", named[0])[0].strip() if len(named) == 1 else ""
    return (subject if 2 < len(subject) <= 60 else "Value"), None


def _unit_in(title: str) -> str | None:
    found = re.search(r"(?i)(?:^|; )units?(?: of measure(?:ment)?)?: ([^;]{1,40})(?:;|$)", title)
    return found and found[1]
