"""Whether a question is about a stack or about its parts."""

from collections.abc import Mapping

from askplot.catalog.words import mentions, stems
from askplot.engines import TableSource

_MEASURES = ("amount", "level", "rate", "stock", "scenario")


def primary_names(tables: Mapping[str, TableSource]) -> tuple[str, ...]:
    """A stack stands for its parts, unless they hold different measures, as a budget and its actuals do."""
    aside = {name for table in tables.values() if not table.parts for name in table.summaries}
    for stack in (table for table in tables.values() if table.parts):
        words = [set(stems(part.name)) for part in stack.parts]
        shared = set.intersection(*words)
        measures = sum(any(mentions([word], kind) for word in own - shared for kind in _MEASURES) for own in words)
        aside |= (
            {stack.name} if measures * 2 >= len(words) else {*(part.name for part in stack.parts), *stack.summaries}
        )
    return tuple(name for name in tables if name not in aside)
