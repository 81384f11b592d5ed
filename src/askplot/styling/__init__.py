"""The styling index: design rules as data, and a user's changes to them."""

from askplot.styling.color_names import COLOR_PATTERN, color_named, tint
from askplot.styling.rules import Rule, Style
from askplot.styling.style_file import load_style

__all__ = ["COLOR_PATTERN", "Rule", "Style", "color_named", "load_style", "tint"]
