"""Web search through Serper, for a question that the tables can't answer."""

from askplot.plugins.search.plugin import SearchPlugin

__all__ = ["SearchPlugin"]
