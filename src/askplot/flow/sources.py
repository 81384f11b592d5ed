"""Tables by reference: where they are, with no secret, and the open source that a reference stands for."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from askplot import pipeline
from askplot.engines import without_secrets
from askplot.flow.locations import locate

OPEN_SOURCES = 16

_with_secrets: dict[str, str] = {}  # a URL's password stays in the process that was given it


def reference(data: Any, dictionary: str = "", date_order: str = "") -> dict[str, Any]:
    places = {without_secrets(place): place for place in locate(data)}
    for shown, place in places.items():
        if shown == place:
            _with_secrets.pop(shown, None)
        else:
            _with_secrets[shown] = place
    dictionary = dictionary and str(Path(dictionary).expanduser().absolute())
    return {"places": list(places), "dictionary": dictionary, "date_order": date_order}


def opened(data: dict[str, Any]) -> pipeline.Source:
    places = tuple(_with_secrets.get(place, place) for place in data["places"])
    return _source(places, data["dictionary"], data["date_order"])


@lru_cache(OPEN_SOURCES)
def _source(places: tuple[str, ...], dictionary: str, date_order: str) -> pipeline.Source:
    """Shared between nodes, lines and requests, so that each file is read and profiled once."""
    return pipeline.Source(list(places) or None, dictionary or None, date_order or None)
