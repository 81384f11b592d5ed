"""What a question seems to be about, for a model's first prompt."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from askplot.retrieval.linking import Linking, link
from askplot.retrieval.spans import Link
from askplot.retrieval.vocabulary import vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

_MOST_COLUMNS = 30
_MOST_VALUES = 20
_WEAKEST = 0.5


@dataclass(frozen=True)
class ValueHint:
    table: str
    column: str
    value: Any
    count: int
    how: str  # "exact", "spelling", "synonym" and so on
    words: str  # as the user typed them


@dataclass(frozen=True)
class Hints:
    tables: tuple[str, ...] = ()  # likeliest first
    columns: tuple[tuple[str, str], ...] = ()  # (table, column), likeliest first
    values: tuple[ValueHint, ...] = ()
    unmatched: tuple[str, ...] = ()  # meaningful words that name nothing in the data
    chart_kinds: tuple[str, ...] = ()  # named, or else likely

    def to_dict(self) -> dict[str, Any]:
        return {
            "tables": list(self.tables),
            "columns": [list(pair) for pair in self.columns],
            "values": [{**asdict(hint), "value": _plain(hint.value)} for hint in self.values],
            "unmatched": list(self.unmatched),
            "chart_kinds": list(self.chart_kinds),
        }


def _plain(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else str(value)


def retrieve(question: str, catalog: Catalog) -> Hints:
    linking = link(question, catalog)
    links = sorted(_credible(linking), key=lambda found: -found.quality)
    columns = [(found.target.table, found.target.column) for found in links if found.target.kind in ("column", "value")]
    values = [hint for found in links if found.target.kind == "value" for hint in _value_hints(found, linking, catalog)]
    return Hints(
        linking.tables or catalog.primary_names[:1],
        tuple(dict.fromkeys(columns))[:_MOST_COLUMNS],
        tuple(dict.fromkeys(values))[:_MOST_VALUES],
        _unmatched(linking, links),
        _chart_kinds(linking, [catalog.table(table).columns[column].role for table, column in dict.fromkeys(columns)]),
    )


def _credible(linking: Linking) -> list[Link]:
    """Links that no longer or clearly better one overlaps."""

    def worth(found: Link) -> float:
        return found.quality * (found.end - found.start)

    links = [found for found in linking.links if found.quality >= _WEAKEST]
    best = [0.0] * len(linking.tokens)
    for found in links:
        best[found.start : found.end] = [max(each, worth(found)) for each in best[found.start : found.end]]
    return [found for found in links if max(best[found.start : found.end]) <= worth(found) + 0.3]


def _value_hints(found: Link, linking: Linking, catalog: Catalog) -> list[ValueHint]:
    target, words = found.target, linking.typed(found.start, found.end)
    profile = catalog.table(target.table)
    counts = (
        dict(profile.columns[target.column].common) if profile.sampled else catalog.values(target.table, target.column)
    )
    return [
        ValueHint(target.table, target.column, value, (counts or {}).get(value, 0), found.how, words)
        for value in target.values
    ]


def _unmatched(linking: Linking, links: list[Link]) -> tuple[str, ...]:
    known = vocabulary()
    spans = [*((link.start, link.end) for link in links), *((cue.start, cue.end) for cue in linking.cues)]
    covered = {position for start, end in spans for position in range(start, end)}
    words = (token for position, token in enumerate(linking.tokens) if position not in covered and token.kind == "word")
    loose = (
        t.text for t in words if t.number is None and t.word not in known.row_words and not known.is_light_verb(t.word)
    )
    return tuple(dict.fromkeys(loose))


def _chart_kinds(linking: Linking, roles: list[str]) -> tuple[str, ...]:
    cues = sorted(linking.cues, key=lambda span: span.start - span.end)
    if named := tuple(dict.fromkeys(span.cue.value for span in cues if span.cue.kind == "chart")):
        return named
    kinds = {span.cue.kind for span in cues}
    if "period" in kinds or "time" in roles:
        return "line", "bar"
    if "relation" in kinds and roles.count("measure") > 1:
        return ("scatter",)
    if "distribution" in kinds and "measure" in roles:
        return "histogram", "box"
    return ("bar", "value") if "group" not in kinds else ("bar",)
