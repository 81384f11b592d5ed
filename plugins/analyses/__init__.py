"""Tells a model what an analysis gives, and how to ask for it."""

from .plugin import AnalysesPlugin

__all__ = ["AnalysesPlugin"]
