"""Lets a model look at the tables: list and describe them, find values and preview a query."""

from .plugin import DataFramePlugin

__all__ = ["DataFramePlugin"]
