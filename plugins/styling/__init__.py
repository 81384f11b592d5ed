"""Tells a model the style rules for a kind of chart."""

from askplot.plugins.styling.plugin import StylingPlugin

__all__ = ["StylingPlugin"]
