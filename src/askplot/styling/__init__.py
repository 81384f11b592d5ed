"""The styling index: design rules as data, and a user's changes to them."""

from askplot.styling.rules import Rule, Style
from askplot.styling.style_file import load_style

__all__ = ["Rule", "Style", "load_style"]
