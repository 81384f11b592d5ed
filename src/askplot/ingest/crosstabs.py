"""A pivot table with a column for each member, as one more table with a row for each."""

import re
from copy import deepcopy
from dataclasses import replace

from askplot.ingest.draft import Draft
from askplot.ingest.findings import counted, quoted
from askplot.ingest.grid.pivots import ROW_LABELS, SUMMED
from askplot.ingest.periods import Spread, as_rows, holds_values
from askplot.language.totals import says_total

_COLUMN_LABELS = "Column Labels"
_COMPASS = re.compile(r"(?i)(?:north|south|east|west|central|mid)(?:ern)?|[ -]")


def as_long(draft: Draft) -> Draft | None:
    """A pivot table says what its figures are above its labels, and what its columns are beside that."""
    first, *others = draft.cells
    corner, _, heading = draft.title.rpartition("; ")[2].partition(": ")
    summed = SUMMED.fullmatch(corner) or SUMMED.fullmatch(first.partition(" - ")[0])
    members = [name for name in others if holds_values(draft.cells[name]) and not says_total(name)]
    if (
        draft.required
        or len(members) < 2
        or not (summed or ROW_LABELS.fullmatch(first))
        or any(map(SUMMED.fullmatch, members))
    ):
        return None
    heading = heading or (members[0].partition(" - ")[0] if all(" - " in name for name in members) else _COLUMN_LABELS)
    spread = {
        name: Spread(heading, name.removeprefix(f"{heading} - "), summed[1] if summed else "") for name in members
    }
    kept = [name for name in draft.cells if name not in spread and not says_total(name.rpartition(" - ")[2])]
    long, column = as_rows(replace(draft, findings=deepcopy(draft.findings)), spread, kept)
    long.findings.note(f"{counted(len(spread), 'column')} ({quoted(spread, 2)}) became rows, one for each {column}.")
    if not any(_COMPASS.sub("", part.period) for part in spread.values()):
        long.findings.synonyms[column] = ["region"]
    return long
