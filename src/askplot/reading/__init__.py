"""Turns files, folders and DataFrames into recipes for clean, typed tables."""

from askplot.reading.first import Recipe, fingerprint, read
from askplot.reading.options import ReadOptions

__all__ = ["ReadOptions", "Recipe", "fingerprint", "read"]
