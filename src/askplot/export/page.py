"""A chart as one HTML file that works offline, and the parts of it that other pages reuse."""

import json
from functools import cache
from html import escape, unescape
from importlib.resources import files
from typing import Any

# Nothing may be fetched, whatever a figure holds. Plotly's WebGL renderer compiles code, hence the eval.
POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:"
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>body {{ margin: 0 auto; max-width: 1200px; background: white; }}</style>
<main id="chart"><noscript>{description}</noscript></main>
"""
_DRAWING = """<script>{fit}</script>
<script>
window.PlotlyGeoAssets = {{topojson: {outlines}}};
drawFigure(document.getElementById("chart"), {figure}, {text});
</script>
</html>
"""


def html(figure: dict[str, Any], text: str = "") -> bytes:
    """The page for a figure's plain JSON. Screen readers get the figure's description and then `text`."""
    title = figure.get("layout", {}).get("title") or ""
    markup = str(title.get("text", "") if isinstance(title, dict) else title)
    words = unescape(markup.replace("<br>", " ").replace("<b>", "").replace("</b>", ""))
    head = _HEAD.format(policy=POLICY, title=escape(words or "Chart"), description=escape(f"{words}. {text}"))
    drawing = _DRAWING.format(
        fit=page_js(), outlines=in_script(geo_assets(figure)), figure=in_script(figure), text=in_script(text)
    )
    return b"".join((head.encode(), b"<script>", plotly_js(), b"</script>\n", drawing.encode()))


@cache
def plotly_js() -> bytes:
    """Left as UTF-8: its 5 MB would be copied several times over as text."""
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


@cache
def page_js() -> str:
    """Defines `drawFigure(element, figure, description)`, which keeps a figure fitted to its element's width."""
    return (files("askplot.export") / "fit.js").read_text(encoding="utf-8")


def geo_assets(figure: dict[str, Any]) -> dict[str, Any]:
    """What `window.PlotlyGeoAssets.topojson` must hold for the figure's maps not to fetch their outlines."""
    layout, assets = figure.get("layout", {}), {}
    for trace in figure.get("data", []):
        if trace.get("type") in ("choropleth", "scattergeo"):
            geo = layout.get(trace.get("geo", "geo")) or {}
            scope = str(geo.get("scope", "world"))
            name = f"{scope.replace(' ', '-')}_{geo.get('resolution', 110)}m"
            assets[name] = _outlines("usa" if scope == "usa" else "world")
    return assets


def in_script(value: Any) -> str:
    """JSON that can't end the script element that it is in."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


@cache
def _outlines(name: str) -> Any:
    return json.loads((files("askplot.data") / "outlines" / f"{name}.json").read_bytes())
