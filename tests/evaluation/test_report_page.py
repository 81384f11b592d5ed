"""A run's report, read in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect
from tests.support.browser import chromium
from tests.support.endpoint import Endpoint, submit

from askplot.cli import main
from askplot.evaluation import Case, write_cases
from askplot.evaluation.rubric import ATTRIBUTES


@pytest.mark.slow
def test_the_rubric_and_a_judges_scores_are_explained(tmp_path, monkeypatch):
    (table := tmp_path / "shop.csv").write_text("city,sales,units\nOslo,5,1\nRome,3,2\n")
    truths = [[["Oslo", 5], ["Rome", 3]]] * 9 + [[["Oslo", 1], ["Rome", 2]]]
    cases = [Case(str(n), f"by city {n}", {"rows": rows}, "sums", data=(str(table),)) for n, rows in enumerate(truths)]
    write_cases(cases, tmp_path / "cases.jsonl")
    verdict = json.dumps({**dict.fromkeys(ATTRIBUTES, 1), "bold": 0, "commentary": "The title is faint."})
    plan = submit("SELECT city, sales FROM shop", "bar", x="city", y=["sales"])
    with Endpoint(lambda request: verdict if request["model"] == "critic" else plan) as model:
        for name, value in model.environment().items():
            monkeypatch.setenv(name, value)
        assert main(["eval", str(tmp_path / "cases.jsonl"), "--judge", "critic", "--out", str(tmp_path / "run")]) == 0
    with chromium() as browser:
        page = browser.new_page(offline=True)
        expect.set_options(timeout=60_000)
        page.goto((tmp_path / "run" / "report.html").as_uri(), timeout=120_000)
        expect(page.locator(".tiles")).to_contain_text("88.9% from the judge")
        expect(page.get_by_role("article")).to_contain_text("8 of 9. The title is faint.")
        expect(page.get_by_role("article")).to_contain_text(ATTRIBUTES["aggregation"])
        assert re.search(r"\(9\d to 100%\)", page.locator("tr.total").inner_text())
        page.get_by_text("How the rubric scores an answer").click()
        expect(page.get_by_text(ATTRIBUTES["chart_kind"])).to_be_visible()
