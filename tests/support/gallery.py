"""The gallery's examples, which are both drawn for the docs and run as tests."""

from functools import cache
from pathlib import Path

import yaml

from askplot.catalog import open_catalog
from askplot.core.plan import PLAN_VERSION, Plan
from askplot.core.samples import SAMPLES
from askplot.pipeline import answer_plan
from askplot.styling import load_style

GALLERY = Path(__file__).parents[2] / "docs" / "gallery"
EXAMPLES = yaml.safe_load((GALLERY / "examples.yaml").read_bytes())
WIDTHS = (1200, 400)


@cache
def _catalogs():
    return open_catalog(GALLERY / "tables"), open_catalog(SAMPLES)


@cache
def example_answer(name):
    example = EXAMPLES[name]
    catalog = next(c for c in _catalogs() if any(f"FROM {table}" in example["sql"] for table in c.names))
    plan = Plan.from_dict({"version": PLAN_VERSION, "sql": example["sql"], "chart": example["chart"]})
    return answer_plan(plan, catalog, load_style())
