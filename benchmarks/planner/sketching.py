"""An answer's values as the judge reads them, without the cost of drawing tens of thousands of charts."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Any

from askplot.core.chart import Chart

_TRACES = {
    "bar": "bar",
    "pie": "pie",
    "treemap": "treemap",
    "histogram": "histogram",
    "box": "box",
    "value": "indicator",
}
_MOST_STATED = 12


def sketched(chart: Chart, names: list[str], result: list[tuple[Any, ...]]) -> dict[str, Any]:
    rows = [dict(zip(names, map(_plain, row), strict=False)) for row in result]
    if not rows or all(cell is None for cell in rows[0].values()):
        return {"status": "declined"}
    layout = {"xaxis": {"type": "category"}} if chart.keep_order else {}
    return {"status": "chart", "text": _text(chart, rows), "figure": {"data": _traces(chart, rows), "layout": layout}}


def _plain(cell: Any) -> Any:
    return cell.isoformat() if isinstance(cell, date) else float(cell) if isinstance(cell, Decimal) else cell


def _traces(chart: Chart, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if chart.kind == "table":
        return []
    if chart.kind == "value":
        return [{"type": "indicator", "value": rows[0][name]} for name in chart.y]
    series = defaultdict(list)
    for row in rows:
        series[row.get(chart.color or chart.facet or "")].append(row)
    return [
        _trace(chart, own, y, name if name is not None else y) for name, own in series.items() for y in chart.y or [""]
    ]


def _trace(chart: Chart, rows: list[dict[str, Any]], y: str, name: Any) -> dict[str, Any]:
    xs, ys = ([row.get(column or "") for row in rows] for column in (chart.x, y))
    if chart.kind == "heatmap":
        return {"type": "heatmap", "x": xs, "y": [name], "z": [ys]}
    if chart.kind == "map":
        return {"type": "scattergeo", "lon": xs, "lat": ys}
    cells = {"labels": xs, "values": ys} if chart.kind in ("pie", "treemap") else {"x": xs, "y": ys if y else []}
    return {
        "type": _TRACES.get(chart.kind, "scatter"),
        "mode": "markers" if chart.kind == "scatter" else "lines",
        "name": name,
        **cells,
    }


def _text(chart: Chart, rows: list[dict[str, Any]]) -> str:
    if chart.kind in ("scatter", "histogram", "box"):
        return ""
    if chart.y and len(rows) > 1:
        known = [row for row in rows if isinstance(row[chart.y[0]], int | float)]
        rows = sorted(known, key=lambda row: row[chart.y[0]], reverse=chart.highlight != "lowest")
    percent = {name for name, shown in chart.formats.items() if shown == "fraction"}

    def stated(name: str, cell: Any) -> str:
        return f"{100 * cell:.4f}%" if name in percent else f"{cell:.6f}" if isinstance(cell, float) else str(cell)

    lines = [" ".join(stated(*item) for item in row.items() if item[1] is not None) for row in rows[:_MOST_STATED]]
    return "; ".join(lines) if not chart.y else f"{''.join(lines[:1])}, followed by {'; '.join(lines[1:])}"
