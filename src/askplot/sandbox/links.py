"""A figure is drawn outside the sandbox, so an address in it could carry the data away. This takes them out."""

import re
from typing import Any

TILED_TRACES = ("scattermap", "choroplethmap", "densitymap")
BLANK_MAP = "white-bg"  # the one map style that needs no tile server

_MAP = re.compile(r"map\d*")
_FORMATTING = r"(?:b|i|em|s|u|br|sub|sup|extra|span)\s*/?>|span style=([\"'])(?:rgba?\(|[\w\s:;#.,%)-]){0,200}\1>"
# A tag that does more than format text, or a `<` that a hover template could complete into one.
_OTHER_TAG = re.compile(rf"<(?=[a-z%]|$)(?!{_FORMATTING})", re.IGNORECASE)


def without_links(figure: dict[str, Any]) -> dict[str, Any]:
    clean = {"data": [_clean(dict(trace)) for trace in figure["data"]], "layout": _clean(dict(figure["layout"]))}
    if figure.get("frames"):
        clean["frames"] = _clean(list(figure["frames"]))
    for trace in clean["data"]:
        if trace.get("type") in TILED_TRACES:
            clean["layout"].setdefault(trace.get("subplot", "map"), {})["style"] = BLANK_MAP
    return clean


def _clean(value: Any, path: tuple[str, ...] = ()) -> Any:
    if isinstance(value, str):
        return _OTHER_TAG.sub("&lt;", value) if "<" in value else value
    if isinstance(value, list):
        return [_clean(item, path) if isinstance(item, str | list | dict) else item for item in value]
    if not isinstance(value, dict):
        return value
    # Buttons and animation frames may spell a path in one key, as in "images[0].source".
    paths = {key: (*path, *re.findall(r"[^.\[\]]+", key)) for key in value}
    return {key: _clean(item, paths[key]) for key, item in value.items() if not _fetches(paths[key], item)}


def _fetches(path: tuple[str, ...], value: Any) -> bool:
    name = path[-1] if path else ""
    if "images" in path or "layers" in path:
        return True
    if name in ("source", "geojson"):  # a Sankey's sources are numbers, and outlines may be given in place
        return _holds_text(value) and not (isinstance(value, str) and value.startswith("data:image/png;"))
    if name in ("args", "args2"):  # a button's other spelling: ["images[0].source", address]
        return isinstance(value, list) and bool(value) and isinstance(value[0], str)
    return "style" in path and any(_MAP.fullmatch(step) for step in path)


def _holds_text(value: Any) -> bool:
    return any(map(_holds_text, value)) if isinstance(value, list) else isinstance(value, str)
