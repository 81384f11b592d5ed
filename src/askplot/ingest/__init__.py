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

from askplot.ingest.cache import forget
from askplot.ingest.findings import Findings
from askplot.ingest.options import ReadOptions
from askplot.ingest.recipe import Recipe
from askplot.ingest.sources import fingerprint, read
from askplot.ingest.stacks import with_stacks

__all__ = ["Findings", "ReadOptions", "Recipe", "fingerprint", "forget", "read", "with_stacks"]
