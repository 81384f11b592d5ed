"""Passes on what is known of where the data came from and how it was read, for the tables and columns used."""

from sqlglot import exp

from askplot.checks.parsed import Query, distinct_columns
from askplot.core.notes import Note

MOST_READING_NOTES = 4


def provenance(query: Query) -> list[Note]:
    used = [column for node in query.tree.find_all(exp.Column) if (column := query.origin(node))]
    for source in (source for select in query.selects if select is query.tree for source in query.starred(select)):
        used += source.table.columns.values() if source.table else ()
    sources = query.catalog.engine.tables
    notes = [
        note for column in distinct_columns(used) for note in sources[column.table].column_notes.get(column.name, ())
    ]
    notes = list(dict.fromkeys([*notes, *(note for table in query.tables for note in table.notes)]))
    # What concerns the columns used comes first, and a doubt about the reading is never held back.
    routine = [note for note in notes if note.kind == "reading"]
    if len(routine) <= MOST_READING_NOTES + 1:
        return notes
    rest = routine[MOST_READING_NOTES:]
    more = Note("reading", f"`askplot describe` lists {len(rest)} more decisions made while reading the data.")
    return [*(note for note in notes if note not in rest), more]
