"""Web search through Serper, for a question that the tables can't answer."""

from .plugin import SearchPlugin

__all__ = ["SearchPlugin"]
