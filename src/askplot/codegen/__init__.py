"""Code generation: a checked result and a style become a short script, and a sentence or two."""

from askplot.codegen.colors import colors_of
from askplot.codegen.script import Script, generate
from askplot.codegen.summary import summarise

__all__ = ["Script", "colors_of", "generate", "summarise"]
