from semantic_kernel.functions import kernel_function

from askplot.catalog import Catalog
from askplot.core.errors import PlanError

from . import wording

ROOM = 3_000  # characters in one result
PREVIEW_ROWS = 30
LONGEST_CELL = 400
MAX_MATCHES = 20


class DataFramePlugin:
    """Each function returns short text, or raises a PlanError. With `schema_only`, none returns a cell value."""

    def __init__(self, catalog: Catalog, schema_only: bool = False) -> None:
        self._catalog = catalog
        self._values = not schema_only

    @kernel_function(description="All tables.")
    def list_tables(self, match: str = "") -> str:
        names = [name for name in self._catalog.names if match.casefold() in name.casefold()] or self._catalog.names
        shown = wording.within(map(wording.name, names), ROOM)
        return "\n".join([*shown, *_rest(len(names) - len(shown), "tables")])

    @kernel_function(description="Columns named like `match`, from number `start`.")
    def describe_table(self, table: str, match: str = "", start: int = 1) -> str:
        profile = self._catalog.table(self._table(table))
        columns = [column for column in profile.columns.values() if match.casefold() in column.name.casefold()]
        if not columns:
            raise PlanError.about_schema(f"No column of {profile.name} has {match!r} in its name.")
        if not 1 <= start <= len(columns):
            raise PlanError.about_schema(f"start must be from 1 to {len(columns)}.")
        columns = columns[start - 1 :]
        room = max(60, ROOM // len(columns) - 100)
        shown = wording.within((wording.column(column, values=self._values, room=room) for column in columns), ROOM)
        links = [f"Join {wording.relation(link)}" for link in self._catalog.relations(profile.name)]
        rest = _rest(len(columns) - len(shown), "columns", f"call again with start={start + len(shown)}, or ")
        return "\n".join(
            [wording.heading(profile, values=self._values), *shown, *rest, *wording.metrics(profile), *links]
        )

    @kernel_function(description="Cells that resemble a text.")
    def find_values(self, text: str, table: str = "") -> str:
        matches = self._catalog.find_values(text, self._table(table) if table else None)
        lines = [
            f"{wording.name(match.table)}.{wording.name(match.column)}"
            + (f" = {wording.cell(match.value, 200)} ({match.count} rows)" if self._values else " has a match")
            for match in matches[:MAX_MATCHES]
        ]
        return "\n".join(dict.fromkeys(lines)) or "No cell resembles that text."

    @kernel_function(description="Rows of a SELECT.")
    def preview_query(self, sql: str) -> str:
        if not self._values:  # even the count or the columns of a result can spell out a cell
            raise PlanError.about_schema("Previews are off in schema-only mode.")
        return wording.rows(self._catalog.engine.query(sql), PREVIEW_ROWS, ROOM, LONGEST_CELL)

    def _table(self, asked: str) -> str:
        for name in self._catalog.names:
            if name.casefold() == asked.strip('"').casefold():
                return name
        known = ", ".join(wording.within(self._catalog.names, 500))
        raise PlanError.about_schema(f"There is no table {asked!r}. The tables include {known}.")


def _rest(count: int, things: str, paging: str = "") -> list[str]:
    return [f"… {count} more {things}: {paging}narrow them with `match`."] if count else []
