"""Reads a source as the engine does, and checks on the way that its saved script gives the same table."""

import textwrap
from dataclasses import dataclass
from functools import cache

import duckdb

from askplot.ingest import ReadOptions, Recipe, read


@dataclass
class Read:
    recipe: Recipe
    types: dict
    rows: list

    @property
    def names(self):
        return list(self.types)

    def column(self, name):
        return [row[self.names.index(name)] for row in self.rows]

    def said(self, kind=None):
        """The text of every note, or of those of one kind."""
        notes = [*self.recipe.notes, *(note for notes in self.recipe.column_notes.values() for note in notes)]
        return " ".join(note.text for note in notes if kind in (None, note.kind))


def read_all(data, variables=None, **options):
    recipes = read(data, lambda _: ReadOptions.from_dict(options))
    with _database().cursor() as con:
        con.execute("DROP SCHEMA IF EXISTS engine CASCADE; DROP SCHEMA IF EXISTS saved CASCADE")
        con.execute("CREATE SCHEMA engine; CREATE SCHEMA saved")
        return {recipe.name: _read(recipe, con, variables or {}) for recipe in recipes}


@cache
def _database():
    return duckdb.connect(config={"python_enable_replacements": False, "threads": 1})


def read_one(data, variables=None, **options):
    (table,) = read_all(data, variables, **options).values()
    return table


def _read(recipe, con, variables):
    select = f'FROM "{recipe.name}"'
    con.execute("USE engine")
    recipe.attach(con)
    relation = con.sql(select)
    table = Read(recipe, dict(zip(relation.columns, map(str, relation.types), strict=True)), relation.fetchall())
    con.execute("USE saved")
    body = textwrap.indent(
        f"{recipe.script()}\nsaved = con.sql({select!r})\nreturn list(map(str, saved.types)), saved.fetchall()", "    "
    )
    scope = {"con": con, **variables}
    exec("\n".join([*recipe.imports, "def load():", body]), scope)
    assert scope["load"]() == (list(table.types.values()), table.rows)
    assert "import askplot" not in recipe.script()
    return table
