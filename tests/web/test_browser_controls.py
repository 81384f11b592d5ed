"""Changing, finishing and keeping a chart in headless Chromium, with no model."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tests.support.page import ask, downloaded, drawn, expect_bars, last_turn, press, settled, upload, visiting
from tests.support.web import SHOP

from askplot.reports import Report

BY_REGION = "total sales by region"
PICTURE = Path(__file__).parents[2] / "docs" / "images" / "chart.png"


def test_a_chart_is_built_changed_by_controls_and_words_and_undone(browser):
    with visiting(browser) as page:
        upload(page, {"shop.csv": SHOP})
        press(page, "Build")
        page.get_by_label("Break down by").select_option("region")
        press(page, "Draw")
        turn = last_turn_once(page, 1)
        expect_bars(turn, {"North": 42, "South": 25, "West": 8})

        press(turn, "+ Add")
        press(turn, "A filter")
        turn.get_by_label("Only rows where").select_option("product")
        turn.get_by_label("Tea").check()
        press(turn, "Apply")
        expect_bars(turn, {"South": 20, "North": 12, "West": 8})

        turn.get_by_role("button", name="Bars").focus()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(turn.get_by_label("Figure")).to_be_focused()
        turn.get_by_label("Figure").select_option("units")
        turn.get_by_role("button", name="Apply").press("Enter")
        expect_bars(turn, {"West": 9, "North": 4, "South": 4})
        expect(turn.get_by_role("button", name="total units")).to_be_focused()
        press(turn, "Undo")
        expect_bars(turn, {"South": 20, "North": 12, "West": 8})

        followed = ask(page, "only 2025")
        expect_bars(followed, {"West": 8, "North": 2})
        press(followed, "product Tea")
        press(followed, "Remove")
        expect_bars(followed, {"West": 8, "South": 5, "North": 2})


def last_turn_once(page, count):
    expect(page.locator(".turn")).to_have_count(count)
    settled(page)
    return last_turn(page)


def test_a_chart_is_finished_on_a_phone_and_downloaded(browser):
    with visiting(browser, width=375) as page:
        upload(page, {"shop.csv": SHOP})
        turn = ask(page, BY_REGION)
        press(turn, "Finish chart")
        turn.get_by_label("Title", exact=True).fill("Where we sell")
        turn.get_by_label("Source").fill("Our ledger")  # while the title is on its way
        turn.get_by_text("Colours").click()
        turn.get_by_label("Main colour", exact=True).fill("#aa3300")
        turn.get_by_text("Order and labels").click()
        turn.get_by_label("Sort").select_option("Lowest first")
        turn.get_by_text("Lines and notes").click()
        turn.get_by_label("Add a line at a value").fill("average")
        page.keyboard.press("Enter")
        turn.get_by_label("Its label").fill("Usual")
        press(turn, "Download")
        name, script = downloaded(page, turn, "Python")
        assert (name, "Usual" in script) == ("where-we-sell.py", True)

        expect_bars(turn, {"West": 8, "South": 25, "North": 42})
        for text in ("Usual", "Where we sell", "Our ledger"):
            expect(drawn(turn).locator("body")).to_contain_text(text)
        expect(drawn(turn).locator(".point path").first).to_have_css("fill", "rgb(170, 51, 0)")
        assert page.locator("#scroller").evaluate("part => part.scrollWidth - part.clientWidth") == 0


@pytest.mark.slow
def test_asking_is_guided(browser):
    with visiting(browser) as page:
        upload(page, {"shop.csv": SHOP})
        unknown = ask(page, "average wonga by product")
        unknown.get_by_label("Remember what I mean by “wonga”").check()
        unknown.get_by_role("button", name="Average units by product", exact=True).click()
        expect_bars(last_turn_once(page, 2), {"Tea": 4.25, "Coffee": 1.5})
        expect(page.get_by_role("list", name="Your words")).to_contain_text("“wonga” is units")

        page.get_by_label("Your question").fill("total sales by reg")
        expect(page.get_by_role("option").first).to_have_text(BY_REGION)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect_bars(last_turn_once(page, 3), {"North": 42, "South": 25, "West": 8})

        rejected = last_turn(page)
        press(rejected, "Not right")
        other = rejected.locator(".why .choices button").first
        expect(other).to_be_focused()
        other.press("Enter")
        expect(last_turn_once(page, 4).locator(".card")).to_have_class(re.compile("chart|answer"))
        expect(rejected).to_contain_text("You marked this as not right")


@pytest.mark.slow
def test_dates_and_a_column_are_put_right_and_files_are_not_lost(browser):
    till = "day,sales\n03/04/2025,1\n03/05/2025,2\n04/04/2025,4\n04/09/2025,8\n"
    with visiting(browser, refusals=[422]) as page:
        upload(page, {"till.csv": till, "photo.png": PICTURE.read_bytes()})
        expect(page.get_by_role("alert")).to_contain_text("photo.png")
        turn = ask(page, "sales by month")
        turn.get_by_role("tab", name="Table").click()
        expect(turn.get_by_role("cell")).to_have_text(["2025-03", "3", "2025-04", "12"])
        press(turn, "Read them day first")
        expect(turn.get_by_role("cell")).to_have_text(["2025-04", "5", "2025-05", "2", "2025-09", "8"])

        page.get_by_role("list", name="Columns of till").get_by_role("button", name="sales").click()
        page.get_by_label("Usually").select_option("Averaged")
        press(page, "Apply")
        expect(turn.get_by_role("cell")).to_have_text(["2025-04", "2.5", "2025-05", "2", "2025-09", "8"])

        upload(page, {"till.csv": "day,sales\n2025-01-01,1\n"})
        press(page.get_by_role("dialog", name="Replace till.csv?"), "Cancel")
        expect(page.get_by_role("complementary")).to_contain_text("4 rows")
        expect(page.get_by_role("complementary")).to_contain_text("Nothing is kept here")


@pytest.mark.slow
def test_work_outlives_the_server_and_can_be_reopened_and_deleted(browser):
    with visiting(browser, keep=True) as page:
        upload(page, {"shop.csv": SHOP})
        ask(page, BY_REGION)
    with visiting(browser, keep=True) as page:
        expect_bars(last_turn_once(page, 1), {"North": 42, "South": 25, "West": 8})
        press(page, "Conversations")
        press(page, "New conversation")
        expect(page.get_by_text("What would you like to know?")).to_be_visible()
        press(page, "Conversations")
        page.get_by_role("button", name="1 answer").click()
        last_turn_once(page, 1)
        expect_bars(ask(page, "only Coffee"), {"North": 30, "South": 5})

        press(page, "Conversations")
        press(page, f"Delete {BY_REGION}")
        press(page, "Delete")
        expect(page.get_by_role("dialog")).to_contain_text("Nothing is kept yet")
        expect(page.locator(".turn")).to_have_count(0)


@pytest.mark.slow
def test_answers_are_pinned_ordered_and_downloaded_as_a_report(browser, tmp_path):
    with visiting(browser) as page:
        upload(page, {"shop.csv": SHOP})
        for question in (BY_REGION, "total units by product"):
            press(ask(page, question), "Pin to report")
        press(page, "Report (2)")
        page.get_by_role("dialog").get_by_label("Title").fill("Shop review")
        press(page, "Move up: Total units by product")
        expect(page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Total units by product")
        name, stored = downloaded(page, page, "Report file")
        (tmp_path / name).write_text(stored, encoding="utf-8")
        press(page, "Report (2)")
        name, html = downloaded(page, page, "Web page")
    assert name == "shop-review.html"
    assert html.index("Tea has the highest") < html.index("North has the highest")
    (tmp_path / "shop.csv").write_text(SHOP + "2025-04-01,West,Coffee,100,1\n")
    again = Report.read(tmp_path / "shop-review.yaml").run(tmp_path / "shop.csv")
    assert [answer.table.iloc[0].tolist() for answer in again.answers] == [["Tea", 17], ["West", 108]]
