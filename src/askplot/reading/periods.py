"""Turns periods that are spread over columns into rows, so that they can be drawn over time."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from askplot.core.sql import identifier
from askplot.reading.draft import Draft, Step
from askplot.reading.findings import counted
from askplot.reading.grid.totals import is_total
from askplot.reading.names import unique, words
from askplot.reading.values.calendar import is_year, month_number
from askplot.reading.values.columns import is_value
from askplot.reading.values.dates import is_date
from askplot.reading.values.marks import is_mark
from askplot.reading.writing import enclosed, literal, packed

_YEAR = r"(?:1[789]|20)[0-9]{2}"
# A year as exports dress it: X1960, FY2020, 1960 [YR1960], 2023p, 2023 (est.)
_DRESSED_YEAR = re.compile(
    rf"(?:[XYF_]|YR|FY|CY|Year) ?({_YEAR})|({_YEAR})(?:\.0| \[YR....\]| ?[*pre]| ?[(\[][a-z.]{{1,11}}[)\]])?"
)
_SEASON = re.compile(rf"(?:FY ?)?{_YEAR}[-–/](?:[0-9]{{2}}){{1,2}}")
_BAND = re.compile(
    r"[0-9]{1,3} ?(?:[-–]|to) ?[0-9]{1,3}(?: years)?|[0-9]{1,3}(?: years)? ?(?:\+|and over|or more)|(?:<|[Uu]nder) ?[0-9]{1,3}(?: years)?"
)
_EDGES = (
    re.compile(rf"(?P<measure>.*[^\W\d]\W?)[ _.,(-]*(?P<period>{_YEAR})\)?"),
    re.compile(rf"(?P<period>{_YEAR})[ _.-]+(?P<measure>\D.*)"),
)
_NAMES_THE_MEASURE = {"indicator", "series", "measure", "variable", "metric"}
_SUMMARIES = {"annual", "year", "average", "avg", "mean", "sum", "ytd"}

Period = tuple[str, str]  # the name of its kind, and its label


def unpivoted(draft: Draft, wanted: bool | None, numeric: set[str] | None = None) -> Draft:
    """`numeric` names the typed columns that hold numbers."""
    if wanted is False:
        return draft
    draft = _keys_split(draft)
    amounts = [name for name, cells in draft.cells.items() if name in (numeric or ()) or _holds_values(cells)]
    spread = _spread(amounts)
    if not spread:
        return draft
    kind = next(iter(spread.values()))[1][0]
    periods = list(dict.fromkeys(label for _, (_, label) in spread.values()))
    measures = list(dict.fromkeys(measure for measure, _ in spread.values()))
    others = [name for name in draft.cells if name not in spread]
    summaries = [name for name in others if name in amounts and (is_total(name) or _is_summary(name, draft))]
    repeated = [name for name in others if name in amounts and name not in summaries and _is_amount(name, draft)]
    regular = (
        len(spread) >= 0.7 * len(periods) * len(measures) and len({draft.cells[name] is None for name in spread}) == 1
    )
    least = (
        2
        if wanted
        or (kind == "Year" and measures == [""])
        or (kind != "Group" and all(" - " in name for name in spread))
        else 3
    )
    if not regular or len(periods) < least or (not wanted and len(repeated) > len(spread) / 2):
        return draft
    return _as_rows(draft, spread, [name for name in others if name not in summaries], summaries, repeated)


def _keys_split(draft: Draft) -> Draft:
    """A first column such as `unit,sex,geo\\time`, whose cells hold as many codes."""
    name, cells = next(iter(draft.cells.items()))
    keys = name.partition("\\")[0].split(",")
    if (
        "\\" not in name
        or len(keys) < 2
        or not cells
        or any(cell.count(",") != len(keys) - 1 for cell in cells)
        or len(set(keys) - {""} - draft.cells.keys()) < len(keys)
    ):
        return draft
    parts: dict[str, Counter[str] | None] = {
        key: Counter(cell.split(",")[n] for cell in cells) for n, key in enumerate(keys)
    }
    select = [f"split_part({identifier(name)}, ',', {n}) AS {identifier(key)}" for n, key in enumerate(keys, 1)]
    others = {other: found for other, found in draft.cells.items() if other != name}
    return replace(
        draft,
        cells=parts | others,
        steps=[*draft.steps, Step("keys", ",\n".join([*select, f"* EXCLUDE ({identifier(name)})"]))],
    )


def _holds_values(cells: Counter[str] | None) -> bool:
    probe = [cell for cell in islice(cells or (), 12) if not is_mark(cell)]
    return cells is not None and sum(map(is_value, probe)) * 2 >= len(probe)


def _is_summary(name: str, draft: Draft) -> bool:
    cells = draft.cells[name]
    return name.lower() in _SUMMARIES and bool(cells) and not any(map(is_year, islice(cells or (), 1)))


def _is_amount(name: str, draft: Draft) -> bool:
    """Not a key, which may well be repeated for each period."""
    keys = {"id", "code", "year", "date", "no", "number", "fips", "rank", "lat", "latitude", "long", "lon", "longitude"}
    return not words(name) & keys and draft.cells[name] != Counter()


def _period(text: str) -> Period | None:
    if year := _DRESSED_YEAR.fullmatch(text):
        return "Year", year[1] or year[2]
    if month_number(text):
        return "Month", text
    if re.fullmatch(r"Q[1-4]", text):
        return "Quarter", text
    joined = text.replace(" - ", " ").removesuffix(" 00:00:00")  # the levels of a header, or a workbook's date
    if is_date(joined) or _SEASON.fullmatch(joined):
        return "Period", joined
    return ("Group", text) if _BAND.fullmatch(text) else None


def _parts(name: str) -> tuple[str, Period] | None:
    """The measure, which may be "", and the period in a column's name."""
    if period := _period(name):
        return "", period
    levels = name.split(" - ")
    for place in range(len(levels) if len(levels) > 1 else 0):
        for end in (place + 2, place + 1):
            if end <= len(levels) and (period := _period(" - ".join(levels[place:end]))):
                return " - ".join(levels[:place] + levels[end:]), period
    edge = _EDGES[0].fullmatch(name) or _EDGES[1].fullmatch(name)
    if edge is None:
        return None
    measure = re.sub(r"[ _.,(-]+$|\s(in|for)\s*$", "", edge["measure"])
    return measure, ("Year", edge["period"])


def _spread(names: list[str]) -> dict[str, tuple[str, Period]]:
    parts = {name: found for name in names if (found := _parts(name))}
    if not parts:
        return {}
    kind = Counter(period[0] for _, period in parts.values()).most_common(1)[0][0]
    parts = {name: found for name, found in parts.items() if found[1][0] == kind}
    counts = Counter(measure for measure, _ in parts.values())
    parts = {name: found for name, found in parts.items() if counts[found[0]] > 1}
    return parts if len(set(parts.values())) == len(parts) else {}


def _as_rows(
    draft: Draft, spread: dict[str, tuple[str, Period]], kept: list[str], summaries: list[str], repeated: list[str]
) -> Draft:
    columns = {(measure, label): name for name, (measure, (_, label)) in spread.items()}
    labels = list(dict.fromkeys(label for _, label in columns))
    measures = list(dict.fromkeys(measure for measure, _ in columns))
    value, source = _value_name(draft, kept) if "" in measures else ("", None)
    kept = [name for name in kept if name != source]
    taken = {name.lower() for name in kept}
    kind = next(iter(spread.values()))[1][0]
    period = unique(
        "Date"
        if kind == "Period"
        and all(
            (is_date(label) and not _SEASON.fullmatch(label)) or re.fullmatch(r"\d{4}-(0\d|1[0-2])", label)
            for label in labels
        )
        else kind,
        taken,
    )
    names = {measure: unique(measure or value, taken) for measure in measures}

    cells = {name: draft.cells[name] for name in kept} | {period: Counter(labels)}
    select = [packed(map(identifier, kept))] * bool(kept)
    select.append(enclosed("unnest([", packed(map(literal, labels)), f"]) AS {identifier(period)}"))
    findings, stored = draft.findings, set(draft.stored_numbers)
    for measure, name in names.items():
        sources = [columns.get((measure, label)) for label in labels]
        listed = packed(identifier(source) if source else "NULL" for source in sources)
        select.append(enclosed("unnest([", listed, f"]) AS {identifier(name)}"))
        present = [source for source in sources if source]
        cells[name] = None if draft.cells[present[0]] is None else _pooled([draft.cells[source] for source in present])
        stored |= {name} if stored & set(present) else set()
        if unit := findings.units.get(present[0]):
            findings.units[name] = unit
    findings.note(
        f'{counted(len(spread), "column")}, from "{labels[0]}" to "{labels[-1]}", became rows, with the columns {", ".join([period, *names.values()])}.'
    )
    if summaries:
        findings.note(f"Left out {', '.join(summaries)}, which sums up those columns.")
    for name in repeated:
        findings.note(
            f"{name} is repeated for each {period}, so a sum over all of them counts it many times.", "caution", name
        )
    return replace(
        draft,
        cells=cells,
        steps=[*draft.steps, Step("periods", ",\n".join(select))],
        sampled_rows=draft.sampled_rows and draft.sampled_rows * len(labels),
        stored_numbers=stored,
        hidden=[],
        required=list(names.values()),
    )


def _pooled(columns: list[Counter[str] | None]) -> Counter[str]:
    pooled: Counter[str] = Counter()
    for cells in columns:
        pooled.update(cells)
    return pooled


def _value_name(draft: Draft, kept: list[str]) -> tuple[str, str | None]:
    """What the numbers are, and the column that says so in every row, if one does."""
    for name in kept:
        cells = draft.cells[name]
        if cells and len(cells) == 1 and words(name) & _NAMES_THE_MEASURE and "code" not in words(name):
            return " ".join(next(iter(cells)).split()), name
    lines = [
        re.sub(r"^(table|tab\.)\s*[\w.-]*\d\w*\W*", "", line, flags=re.IGNORECASE) for line in draft.title.split("; ")
    ]
    subjects = [re.split(r",|:| by ", line)[0].strip() for line in lines if line]
    return (subjects[0] if len(subjects) == 1 and 2 < len(subjects[0]) <= 40 else "Value"), None
