"""Maps: shaded countries, US states or the user's own areas, and points by longitude and latitude."""

import math
from typing import Any

from askplot.codegen import axes, numbers, points, snippets, text
from askplot.codegen.fields import is_coordinate
from askplot.codegen.geography import locate
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange_groups, one_row_each
from askplot.codegen.positions import find_members
from askplot.codegen.rankings import describe_ranking, of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.words import Facts
from askplot.core.errors import PlanError

LAND, BORDER = "#EDEDED", "#FFFFFF"
NO_DATA = "#C4C4C4"  # darker than zero on any scale, and of no hue
KM_IN_A_DEGREE = 111
MOST_TO_ZOOM_IN_ON = 60  # about a continent
FAR_FLUNG = {"RUS", "USA", "FJI", "NZL"}  # at or across the date line, where fitting the map to them goes wrong
SMALLEST_SPAN = 4  # degrees; closer in, the outlines are too coarse to say on which side of a shore a point lies


def compile_map(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column of places, or of longitudes"), sketch.measure()
    origin = sketch.result.origins.get(x)
    if is_coordinate(sketch.result, sketch.fields[x]):
        marks = _points(sketch, *((y, x) if origin and origin.place == "latitude" else (x, y)))
    else:
        marks = _areas(sketch, x, y)
    marks.cell = "geo"
    has_lakes = marks.layout["geo"].get("scope") == "usa"  # else the Great Lakes look like land with no data
    marks.layout["geo"] |= {
        "showframe": False,
        "showlakes": has_lakes,
        "lakecolor": "white",
    }
    marks.layout["geo"].setdefault("bgcolor", "rgba(0,0,0,0)")
    marks.height = 190 if sketch.facet else None
    return marks


def _areas(sketch: Sketch, x: str, y: str) -> Marks:
    if sketch.series not in (None, x, y) and sketch.frame[x].duplicated().any():
        sketch.facet = sketch.facet or sketch.series
    sketch.series = None
    sketch.drop_missing(y)
    kind, code = locate(sketch, x)
    one_row_each(sketch, [code, x, sketch.facet], y)
    arrange_groups(sketch, y, code, x)

    origin = sketch.result.origins.get(x)
    where: dict[str, Any] = {"locationmode": "USA-states" if kind == "us_state" else "ISO-3"}
    geo: dict[str, Any] = {"scope": "usa", "landcolor": NO_DATA, "subunitcolor": BORDER}
    if kind == "region" and origin:
        where = {"geojson": sketch.write(Call("outlines", origin.geojson, origin.geojson_key or "id"), "areas")}
        geo = {"visible": False, "fitbounds": "geojson", "projection": {"type": "mercator"}}
    elif kind == "country":
        geo = {**_land(), "projection": {"type": "natural earth"}, "lataxis": {"range": [-56, 84]}, "fitbounds": False}
        geo["landcolor"] = NO_DATA
        if sketch.frame[code].nunique() <= MOST_TO_ZOOM_IN_ON and not FAR_FLUNG & set(sketch.frame[code]):
            geo |= {"fitbounds": "locations", "lataxis": None}
    trace = Call(
        "go.Choropleth",
        locations=sketch.values(code),
        z=sketch.values(y),
        **where,
        hovertext=Code(f"{sketch.values(x)}.map(label)"),
        coloraxis="coloraxis",
        marker={"line": _outline(sketch, x)},
        hovertemplate=f"<b>%{{hovertext}}</b><br>{axes.hover(sketch, y, 'z')}<extra></extra>",
    )
    marks = Marks(trace, layout={"geo": geo})
    axes.add_color_key(sketch, marks, y)
    _explain_gaps(
        sketch, x, kind, sketch.frame.groupby(sketch.facet or (lambda row: 0), observed=True)[code].nunique().min()
    )
    if "mark-extremes" in sketch.style and sketch.has_value_labels(True) and not sketch.facet:
        end = sketch.chart.highlight or "highest"
        sketch.write(Code(f"df.loc[{column(y)}.{'idxmax' if end == 'highest' else 'idxmin'}()]"), end)
        name, amount = (
            f"wrap(label({column(x, end)}), 32, lines=1)",
            numbers.written(sketch, y, column(y, end), [sketch.frame[y].agg("max" if end == "highest" else "min")]),
        )
        if sketch.fields[x].type == "number":  # a bare number names nothing
            name = f"{literal(text.escape(sketch.fields[x].title) + ' ')} + {name}"
        marks.annotations = [axes.caption(Code(f'"{end.capitalize()}: <b>" + {name} + "</b>, " + {amount}'), 0)]
        marks.above = 20
    return marks


def _outline(sketch: Sketch, x: str) -> dict[str, Any]:
    """The shade is taken, so an area stands out by its outline."""
    if not (marked := list(find_members(sketch, x, sketch.chart.highlighted).values())):
        return {"color": "#8A8A8A", "width": 0.5}
    is_marked = f"{sketch.values(x)}.map(label).isin({literal(marked)})"
    return {
        "color": Code(f'np.where({is_marked}, "black", "#8A8A8A")'),
        "width": Code(f"np.where({is_marked}, 3, 0.5)"),
    }


def _explain_gaps(sketch: Sketch, x: str, kind: str, drawn: int) -> None:
    origin = sketch.result.origins.get(x)
    if kind == "region" and origin and origin.geojson:
        areas: Any = snippets.outlines(origin.geojson, origin.geojson_key or "id")["features"]
        if (count := len({area["id"] for area in areas})) > drawn:
            sketch.captions.append(f"Not shaded, for lack of data: {count - drawn:,} of the {count:,} areas.")
    elif kind == "country" or drawn < 50:
        sketch.captions.append("Grey: no data.")


def _points(sketch: Sketch, lon: str, lat: str) -> Marks:
    off_map = (sketch.frame[lon].abs() > 180) | (sketch.frame[lat].abs() > 90)
    if off_map.sum() > len(off_map) / 2:
        raise PlanError.about_schema("A map needs places in `x`, or else a longitude in `x` and a latitude in `y`.")
    if off_map.any():
        sketch.apply(snippets.on_earth, lon, lat)
        sketch.note("unmapped", f"{off_map.sum():,} of {len(off_map):,} points have impossible coordinates.")
    shade = points.prepare(sketch, lon, lat, "map-point-limit")
    trace = Call(
        "go.Scattergeo",
        lon=sketch.values(lon),
        lat=sketch.values(lat),
        mode="markers",
        marker=points.marker(sketch, shade),
        **points.hover(sketch, shade, "%{lat:.4f}°, %{lon:.4f}°"),
    )
    (west, east), (south, north) = (sketch.frame[name].agg(["min", "max"]) for name in (lon, lat))
    geo: dict[str, Any] = {**_land(), "projection": {"type": "natural earth"}, "fitbounds": "locations"}
    marks = Marks(trace, layout={"geo": geo})
    if max(east - west, north - south) < SMALLEST_SPAN and sketch.frame[lon].nunique() > 2:
        marks.layout["geo"] = {"visible": False, "fitbounds": "locations", "projection": {"type": "mercator"}}
        marks.layout["geo"]["bgcolor"] = "#F4F4F4"
        wide, tall = (east - west) * math.cos(math.radians(north)), north - south
        extent = " km from west to east and ".join(
            f"{float(f'{side * KM_IN_A_DEGREE:.2g}'):g}" for side in (wide, tall)
        )
        sketch.captions.append(f"The points span {extent} km from south to north. No outlines are drawn at this scale.")
    elif _within_the_states(sketch, lon, lat):
        marks.layout["geo"] = {"scope": "usa", "landcolor": LAND, "subunitcolor": BORDER, "fitbounds": False}
    elif max(east - west, north - south) < SMALLEST_SPAN:
        geo["fitbounds"] = False
    axes.add_color_key(sketch, marks, shade)
    if not sketch.facet:
        marks.annotations, marks.above = [axes.caption(Code('f"Points: {len(df):,}"'), 0)], 20
    return marks


def _within_the_states(sketch: Sketch, lon: str, lat: str) -> bool:
    """Plotly's map of the US drops every point outside these boxes, so all must lie within them."""
    across, up = sketch.frame[lon], sketch.frame[lat]
    mainland = across.between(-125, -66.5) & up.between(24.4, 49.4)
    alaska, hawaii = (
        across.between(-168, -130) & up.between(54, 71.5),
        across.between(-160, -154) & up.between(18.8, 22.3),
    )
    return bool((mainland | alaska | hawaii).all())


def _land() -> dict[str, Any]:
    return {"showland": True, "landcolor": LAND, "showcountries": True, "countrycolor": BORDER, "showcoastlines": False}


def _sentence(facts: Facts) -> str | None:
    result, chart, fields = facts.result, facts.result.plan.chart, facts.fields
    if not (facts.measures and facts.x and is_coordinate(result, facts.x)):
        return of_ranking(facts)
    count = len(result.frame.dropna(subset=[chart.x, chart.y[0]]))
    if any(note.kind == "sampled" for note in result.notes):
        return f"The map shows a sample of {count:,} locations."
    sentence = f"The map shows {count:,} {'location' if count == 1 else 'locations'}."
    amount = next((fields[name] for name in (chart.size, chart.color) if name and fields[name].type == "number"), None)
    if amount and chart.label and result.frame[amount.name].notna().any():
        return f"{sentence} {describe_ranking(result, [fields[chart.label]], [amount])}"
    return sentence


KIND = Kind("Map", compile_map, _sentence)
