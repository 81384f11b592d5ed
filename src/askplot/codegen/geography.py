"""From the names in a column to the shapes on a map, and what is said of those that have none."""

import html
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from askplot.catalog import places
from askplot.codegen import snippets
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Lookup
from askplot.codegen.words import listed
from askplot.core.errors import DataError, PlanError

MOST_NAMED = 6  # of the places that can't be drawn


def locate(sketch: Sketch, name: str) -> tuple[str, str]:
    """Leave the rows that can be drawn. Returns the kind of place, and the column that has each one's code."""
    labels = list(dict.fromkeys(map(snippets.label, sketch.frame[name])))
    found = {
        kind: {label: code for label in labels if (code := find(html.unescape(label)))}
        for kind, find in _finders(sketch, name).items()
    }
    kind = max(found, key=lambda kind: len(found[kind]))
    codes = found[kind]
    origin = sketch.result.origins.get(name)
    if not codes or (len(codes) < len(labels) / 2 and not (origin and origin.place == kind)):
        raise PlanError.about_schema(
            f"The values of {name!r} aren't countries or US states, and no GeoJSON file has their outlines. "
            "Draw bars, or map a longitude in `x` and a latitude in `y`."
        )
    if lost := [html.unescape(label) for label in labels if label not in codes]:
        named = [label[:40] for label in lost[:MOST_NAMED]]
        rest = [f"{len(lost) - MOST_NAMED:,} more"] if lost[MOST_NAMED:] else []
        sketch.note("unmapped", f"Not on the map: {listed(named + rest)}.")
    elif all(label == code for label, code in codes.items()) and sketch.fields[name].type == "text":
        return kind, name
    code_column = sketch.new_column("code")
    sketch.apply(snippets.locate, name, code_column, Lookup(codes))
    if len(set(codes.values())) < len(codes):
        sketch.apply(snippets.merge_spellings, name, code_column)
    return kind, code_column


def _finders(sketch: Sketch, name: str) -> dict[str, Callable[[str], str | None]]:
    origin = sketch.result.origins.get(name)
    if origin and origin.geojson:
        try:
            areas: Any = snippets.outlines(origin.geojson, origin.geojson_key or "id")["features"]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise DataError(f"The outlines in {origin.geojson} can't be read as GeoJSON polygons.") from None
        ids = {_key(html.unescape(area["id"])): area["id"] for area in areas}
        return {"region": lambda text: ids.get(_key(text))}
    finders: dict[str, Callable[[str], str | None]] = {
        "us_state": lambda text: _if_drawn(places.state_code(text), "usa", "subunits"),
        "country": lambda text: _if_drawn(places.country_code(text), "world", "countries"),
    }
    # Georgia, CA and IN could be either, so the profile of the whole column decides.
    return {origin.place: finders[origin.place]} if origin and origin.place in finders else finders


def _key(text: str) -> str:
    folded = places.fold(text)
    return folded.lstrip("0") if folded.isdigit() else folded


def _if_drawn(code: str | None, outlines: str, layer: str) -> str | None:
    return code if code in _drawn(outlines, layer) else None


@cache
def _drawn(outlines: str, layer: str) -> frozenset[str]:
    topology = json.loads((files("askplot.data") / "outlines" / f"{outlines}.json").read_bytes())
    return frozenset(shape["id"] for shape in topology["objects"][layer]["geometries"] if "id" in shape)
