"""Turns files, folders and DataFrames into recipes for clean, typed tables.

sources, files   what the user named, and what kind of file each is
formats/         bytes to cells, for each kind
grid/            the table in a grid of cells: header, totals, footnotes
draft, periods   that table as SQL steps, with periods moved from columns to rows
values/          each column's type, inferred from a sample
derived/         columns worked out from others: a date, money in and out, a state
view, loading    the typed SELECT, verified on every row
recipe           what the engine and a saved script share
stacks/          several tables of one shape as one
"""

from askplot.reading.cache import forget
from askplot.reading.findings import Findings
from askplot.reading.options import ReadOptions
from askplot.reading.recipe import Recipe
from askplot.reading.sources import fingerprint, read
from askplot.reading.stacks import with_stacks

__all__ = ["Findings", "ReadOptions", "Recipe", "fingerprint", "forget", "read", "with_stacks"]
