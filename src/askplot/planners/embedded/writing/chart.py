"""The chart of a query's result: its channels, title, labels and formats."""

from typing import Any, cast

from askplot.core.chart import Chart, ChartKind, Format
from askplot.planners.embedded import periods
from askplot.planners.embedded.completion.layout import size_of
from askplot.planners.embedded.reading import Field, Measure, Reading
from askplot.planners.embedded.writing import wording
from askplot.planners.embedded.writing.query import MEASURE_COLUMN, VALUE_COLUMN, Query

_MOST_SHOWN = 100  # "each" asks for every category, up to here
_PERIOD_FORMATS: dict[str, Format] = {
    "quarter": "quarter",
    "month": "month",
    "week": "week",
    "day": "day",
    "hour": "hour",
}


def chart_of(query: Query) -> Chart:
    reading = query.reading
    columns: list[tuple[str, Field | Measure]] = [
        *zip(query.keys, (key.field for key in reading.keys), strict=True),
        *zip([VALUE_COLUMN] if query.one_row_a_measure else query.measures, reading.measures, strict=False),
    ]
    layout = reading.layout
    stack = next((each for each in ("percent", "stack", "group") if each in layout), None)
    whole = all(size_of(key.field, reading) <= _MOST_SHOWN for key in reading.keys)
    return Chart(
        cast(ChartKind, reading.kind),
        title=wording.capital(_title(reading)),
        subtitle=wording.capital("; ".join(wording.condition_text(c, reading) for c in reading.conditions)),
        labels={name: label for name, source in columns if (label := _label(source, query)) != name},
        formats={name: format_ for name, source in columns if (format_ := _format(source, reading))},
        units={name: unit for name, source in columns if (unit := _unit(source, reading))},
        stack=cast(Any, stack) if reading.kind in ("bar", "area") else None,
        horizontal=True if "horizontal" in layout else False if "vertical" in layout else None,
        keep_order=bool(
            reading.order
            or (reading.limit and len(reading.keys) == 1)
            or (reading.extreme == "low" and not _is_natural(reading))
        ),
        show_all=bool(reading.limit)
        or "all" in reading.tones
        or (whole and ("each" in reading.tones or reading.order is not None)),
        trend="trend" in layout and reading.kind == "scatter",
        log=tuple(query.measures) if "log" in layout and not query.one_row_a_measure else (),
        bins=reading.bins if reading.kind == "histogram" else None,
        highlight={"high": "highest", "low": "lowest"}.get(reading.extreme or ""),  # type: ignore[arg-type]
        **_channels(query),
    )


def _is_natural(reading: Reading) -> bool:
    return any(key.field.is_time or key.field.column.order for key in reading.keys[:1])


def _channels(query: Query) -> dict[str, Any]:
    reading = query.reading
    if reading.kind == "table":
        return {}
    if query.one_row_a_measure:
        return {"x": MEASURE_COLUMN, "y": (VALUE_COLUMN,)}
    channels: dict[str, Any] = {key.role: name for key, name in zip(reading.keys, query.keys, strict=True)}
    measures = list(query.measures)
    if reading.kind == "histogram" and reading.is_raw:
        return {**channels, "x": measures[0]}
    if reading.kind in ("scatter", "map") and "x" not in channels and len(measures) > 1:
        first, second = (measure.field for measure in reading.measures[:2])
        flipped = (first and reading.axes.get("y") == first) or (second and reading.axes.get("x") == second)
        x, y, *extra = [measures[1], measures[0], *measures[2:]] if flipped else measures
        spare = ["color", "size"] if "color" in reading.axes and len(extra) == 1 else ["size", "color"]
        return {"x": x, "y": (y,), **dict(zip(spare, extra, strict=False)), **channels}
    return {**channels, "y": tuple(measures)}


def _title(reading: Reading) -> str:
    names = [wording.measure_title(measure, reading) for measure in reading.measures]
    keys = [wording.field_name(key.field) for key in reading.keys if key.role != "label" or not reading.is_raw]
    by = f" by {wording.listed(keys)}" if keys else ""
    if reading.kind == "table" and not keys:
        return wording.rows_noun(reading, reading.root)
    if not names:
        return wording.listed([wording.things(key.field, reading) for key in reading.keys])
    if reading.kind == "map" and len(names) > 1:
        return f"locations of {wording.rows_noun(reading, reading.root)}{by}"
    if reading.kind == "scatter" and len(names) > 1:
        return f"{names[1]} against {names[0]}{by}"
    if reading.kind in ("histogram", "box") and reading.is_raw:
        return f"distribution of {names[0]}{by}"
    if (when := reading.measures[0].when) and when.op == "lists" and when.field:
        counted = "share" if reading.measures[0].function == "rate" else "number"
        rows = wording.rows_noun(reading, reading.root)
        return f"{counted} of {rows} by {wording.listed([*keys, wording.field_name(when.field)])}"
    if len(names) > 1 and all(measure.when for measure in reading.measures):
        names = [wording.short_name(measure, reading) for measure in reading.measures]
    if reading.limit and not reading.keys and len(names) > 1:
        end = "top" if reading.order and reading.order.descending else "bottom"
        return f"{end} {reading.limit} of {wording.listed(names)}"
    if reading.limit and reading.limit > 1 and reading.keys:
        ranked = reading.ranked or reading.keys[0].field
        others = [wording.field_name(key.field) for key in reading.keys if key.field != ranked]
        end = "bottom" if reading.extreme == "low" else "top"
        return f"{end} {reading.limit} {wording.things(ranked, reading)} by {wording.listed(names)}" + (
            f", {'for each' if reading.within else 'by'} {wording.listed(others)}" if others else ""
        )
    return wording.listed(names) + by


def _label(source: Field | Measure, query: Query) -> str:
    if isinstance(source, Field):
        return wording.capital(wording.field_name(source))
    if query.one_row_a_measure:
        functions = {measure.function for measure in query.reading.measures}
        named = {
            "count": f"Number of {wording.rows_noun(query.reading, source.table)}",
            "rate": "Share",
            "sum": "Total",
            "mean": "Average",
        }
        return named.get(source.function, VALUE_COLUMN) if len(functions) == 1 else VALUE_COLUMN
    return wording.capital(wording.measure_title(source, query.reading))


def _format(source: Field | Measure, reading: Reading) -> Format | None:
    if isinstance(source, Field):
        if source.grain in _PERIOD_FORMATS:
            return _PERIOD_FORMATS[source.grain]
        if source.column.dated and source.grain is None:
            return (
                "month"
                if all(day.day == 1 for day in periods.extent(source))
                and source.column.distinct * 27 < (source.column.maximum - source.column.minimum).days + 28
                else None
            )
        numbered = source.column.numeric or source.grain in (
            "year",
            "decade",
            "hour_of_day",
            "day_of_month",
            "quarter_of_year",
        )
        return "plain" if numbered and not source.is_quantity and not source.column.codes and not source.bands else None
    if source.function in ("rate", "growth", "fraction") or reading.transform in ("share", "growth"):
        return "fraction"
    if (
        source.field
        and source.field.column.numeric
        and not source.field.is_quantity
        and source.function in ("value", "min", "max", "median")
    ):
        return "plain"
    return "percent" if _own_unit(source) == "%" and reading.transform != "change" else None


def _own_unit(measure: Measure) -> str | None:
    if measure.metric:
        return measure.metric.unit
    if measure.function == "difference":
        unit = _own_unit(measure.parts[0])
        return "points" if unit == "%" else unit
    return (
        measure.field.column.unit
        if measure.field and measure.function not in ("count", "distinct", "variance")
        else None
    )


def _unit(source: Field | Measure, reading: Reading) -> str | None:
    if isinstance(source, Field):
        return source.column.unit if source.is_quantity and source.column.unit != "%" else None
    unit = _own_unit(source)
    return None if unit == "%" or reading.transform in ("share", "growth") else unit
