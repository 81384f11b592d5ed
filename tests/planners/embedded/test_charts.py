"""Every kind of chart can be asked for, and is labelled."""

import pytest
from tests.support.company import catalog, converse

from askplot import pipeline, styling


@pytest.mark.parametrize(
    ("question", "settings"),
    [
        ("horizontal bars of revenue by state", {"kind": "bar", "horizontal": True}),
        ("100% stacked bar of revenue by region and state", {"stack": "percent", "x": "region", "color": "state"}),
        (
            "revenue per month on a log scale",
            {"kind": "line", "log": ("Total revenue",), "formats": {"Month": "month"}},
        ),
        ("stacked area of revenue by quarter and region", {"kind": "area", "color": "region", "x": "Quarter"}),
        ("revenue vs qty, sized by unit price, with a trend line", {"x": "qty", "size": "unit_price", "trend": True}),
        ("histogram of revenue with 20 bins", {"kind": "histogram", "x": "revenue", "bins": 20}),
        ("box plot of revenue by product", {"kind": "box", "x": "product", "y": ("revenue",)}),
        ("pie of orders by region, one chart per state", {"kind": "pie", "x": "region", "facet": "state"}),
        ("heatmap of qty by region and product", {"kind": "heatmap", "x": "region", "color": "product"}),
        ("treemap of revenue by state and customer", {"kind": "treemap", "x": "customer", "color": "state"}),
        ("sankey from region to product", {"kind": "sankey", "x": "region", "color": "product"}),
        ("map of revenue", {"kind": "map", "x": "state"}),
        (
            "what percent of orders were returned",
            {"kind": "value", "formats": {"Share of orders with returned": "fraction"}},
        ),
        ("list the orders with qty over 57", {"kind": "table"}),
        ("which product has the lowest revenue", {"highlight": "lowest", "keep_order": True}),
        ("revenue for each customer, alphabetically", {"show_all": True, "keep_order": True}),
    ],
)
def test_the_chart_is_set_up_as_asked_and_can_be_drawn(question, settings):
    plan = converse("orders", question)
    assert {name: getattr(plan.chart, name) for name in settings} == settings
    assert pipeline.answer_plan(plan, catalog("orders"), styling.load_style()).status in ("chart", "answer")
