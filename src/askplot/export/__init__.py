"""An answer's figure and table in the formats that leave askplot: JSON, CSV, HTML and images."""

from askplot.export.page import geo_assets, html, page_js, plotly_js
from askplot.export.pictures import image, images, printed
from askplot.export.plain import MAX_TABLE_ROWS, csv, figure_json, table_json

__all__ = [
    "MAX_TABLE_ROWS",
    "csv",
    "figure_json",
    "geo_assets",
    "html",
    "image",
    "images",
    "page_js",
    "plotly_js",
    "printed",
    "table_json",
]
