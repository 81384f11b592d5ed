"""Figures in a real browser, and a search for text that overlaps or is cut off."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from askplot import export

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]

_DRAW = """async ([figure, outlines, width, fitted]) => {
  Object.assign(PlotlyGeoAssets.topojson, outlines);
  const chart = document.getElementById("chart");
  Plotly.purge(chart);
  chart.style.width = `${width}px`;
  if (fitted) await drawFigureAt(chart, figure, width);
  else await Plotly.newPlot(chart, figure.data, {...figure.layout, width});

  const frame = chart.querySelector(".main-svg").getBoundingClientRect();
  const texts = [...chart.querySelectorAll("text")]
    .filter((text) => text.textContent.trim() && !text.closest("defs") && getComputedStyle(text).opacity !== "0")
    .map((text) => [text.textContent, text.getBoundingClientRect()])
    .filter(([, box]) => box.width > 1 && box.height > 1);
  const faults = [];
  texts.forEach(([words, a], index) => {
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 2 || a.bottom > frame.bottom + 2)
      faults.push(`cut off: ${words}`);
    for (const [others, b] of texts.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 3) faults.push(`overlap: ${words} | ${others}`);
    }
  });
  return faults;
}"""


def needs_chromium():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs chromium on PATH")


@contextmanager
def browser_page():
    """A page with no network."""
    needs_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = browser.new_page(offline=True, viewport={"width": 1200, "height": 800})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@contextmanager
def easel():
    """A page on which `layout_faults` can draw."""
    with browser_page() as page:
        page.set_content('<!doctype html><body style="margin: 0"><div id="chart"></div></body>')
        page.add_script_tag(content=export.plotly_js().decode())
        page.add_script_tag(content=export.page_js())
        yield page


def layout_faults(page, figure, width, fitted=True):
    """Unfitted, the figure is drawn as any other Plotly viewer would draw it."""
    arguments = export.page.in_script([figure, export.geo_assets(figure), width, fitted])
    return page.evaluate(f"(text) => ({_DRAW})(JSON.parse(text))", arguments)
