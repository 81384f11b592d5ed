"""Tells a model the style rules for a kind of chart."""

from .plugin import StylingPlugin

__all__ = ["StylingPlugin"]
