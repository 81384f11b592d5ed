"""The page and its JSON API."""

from askplot.web.app import create_app
from askplot.web.settings import Settings

__all__ = ["Settings", "create_app"]
