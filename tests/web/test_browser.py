"""The page in headless Chromium, used as a visitor would."""

import threading

import pytest
from playwright.sync_api import expect
from tests.support.endpoint import Endpoint, failure, reply, submit
from tests.support.page import ask, downloaded, drawn, expect_bars, last_turn, press, settled, upload, visiting

# A title above the header, semicolons, decimal commas, day-first dates and a total row.
MESSY = """Shop report;;
;;
Date;Region;Sales
03/01/2025;North;1.200,50
13/01/2025;South;300,25
21/02/2025;North;99,50
22/02/2025;West;10,00
Total;;1.610,25
"""
MARKUP = '<img src="https://example.invalid/x" onerror="document.title=1">'
LINK = "<a href='https://example.invalid'>West</a>"


def test_upload_ask_follow_up_approve_download_and_reload(browser):
    with visiting(browser) as page:
        upload(page, {"shop report.csv": MESSY})
        expect(page.get_by_role("complementary")).to_contain_text("4 rows, 3 columns")

        first = ask(page, "total sales by region")
        expect(drawn(first).locator(".barlayer .point")).to_have_count(3)
        first.get_by_role("tab", name="Table").click()
        expect(first.get_by_role("cell")).to_have_text(["North", "1,300", "South", "300.25", "West", "10"])
        page.keyboard.press("ArrowRight")
        expect(first.get_by_role("tabpanel", name="Code")).to_contain_text("shop report.csv")

        second = ask(page, "as a pie chart")
        expect(drawn(second).locator(".slice")).to_have_count(3)
        second.get_by_role("button", name="Looks right").click()
        expect(second).to_contain_text("Approved")
        expect(page.get_by_label("Your question")).to_be_focused()
        press(second, "Download")
        name, text = downloaded(page, second, "CSV")
        assert (name, "South,300.25" in text) == ("total-sales-by-region.csv", True)

        page.reload()
        expect(page.locator(".question")).to_have_text(["total sales by region", "as a pie chart"])
        expect(last_turn(page)).to_contain_text("Approved")
        settled(page)
        page.get_by_role("button", name="Start over").click()
        press(page.get_by_role("dialog"), "Cancel")
        expect(page.locator(".turn")).to_have_count(2)
        press(page, "Start over")
        press(page.get_by_role("dialog"), "Delete them")
        expect(page.get_by_text("What would you like to know?")).to_be_visible()


def test_html_in_a_header_a_cell_or_a_question_shows_as_text(browser):
    quoted = MARKUP.replace('"', '""')
    with visiting(browser) as page:
        upload(page, {"shop.csv": f'region,sales,<b>note</b>\n"{quoted}",5,a\n{LINK},3,b\nEast,1,b\n'})
        expect(page.get_by_role("complementary")).to_contain_text("<b>note</b>")
        turn = ask(page, "total sales by region")
        chart = drawn(turn)
        expect(chart.locator("svg").first).to_contain_text("<img")
        expect(chart.locator("svg a, img")).to_have_count(0)
        press(turn, "Finish chart")
        turn.get_by_label("Title", exact=True).fill(LINK)
        page.keyboard.press("Enter")
        expect(chart.locator(".gtitle").last).to_contain_text("<a href")
        expect(chart.locator("svg a, img")).to_have_count(0)
        turn.get_by_role("tab", name="Table").click()
        expect(turn.get_by_role("cell")).to_contain_text([MARKUP, LINK])
        expect(ask(page, MARKUP).locator(".question")).to_have_text(MARKUP)
        expect(page.locator("main :is(img, a, b), aside :is(img, a, b)")).to_have_count(0)
        assert page.title() == "askplot"


def test_choices_rejection_and_failure_on_a_phone_by_keyboard(browser, tmp_path):
    (tmp_path / "shop.csv").write_text("region,sales\nNorth,5\nSouth,3\n")
    query = "SELECT region, sum(sales) AS sales FROM shop GROUP BY 1"
    script = [
        reply("clarify", "Best by what?", choices=["sales by region"]),
        submit(query, "bar", x="region", y=["sales"]),
        submit(query, "pie", x="region", y=["sales"]),
        failure(400, "The model is broken"),
    ]
    with (
        Endpoint(script) as model,
        visiting(browser, width=375, refusals=[503], data=tmp_path, model=model.model(show_sent=True)) as page,
    ):
        expect(page.get_by_role("banner")).to_contain_text("are sent to scripted")
        ask(page, "which is best").get_by_role("button", name="sales by region").press("Enter")
        settled(page)
        rejected = last_turn(page)
        expect(rejected).to_be_focused()
        expect(rejected).to_have_css("outline-style", "solid")
        rejected.get_by_role("tab", name="Sent").click()
        expect(rejected.get_by_role("tabpanel")).to_contain_text("which is best")
        rejected.get_by_role("button", name="Not right").press("Enter")
        reason = rejected.get_by_label("What should be different?")
        page.route("**/reject", lambda route: route.fulfill(status=503), times=1)
        reason.fill("slices please")
        reason.press("Enter")
        page.get_by_role("button", name="Dismiss").press("Enter")
        expect(page.get_by_label("Your question")).to_be_focused()
        expect(reason).to_have_value("slices please")
        reason.press("Enter")
        settled(page)
        expect(drawn(last_turn(page)).locator(".slice")).to_have_count(2)
        expect(rejected).to_contain_text("You marked this as not right")
        assert "slices please" in model.sent
        expect(ask(page, "and now")).to_contain_text("Something went wrong")
        page.reload()
        expect(page.locator(".question")).to_have_text(["which is best", "sales by region", "slices please", "and now"])

        page.get_by_role("button", name="Your data").press("Enter")
        expect(page.get_by_role("complementary")).to_be_visible()
        for part in ("html", "#scroller", "#data"):
            assert page.locator(part).evaluate("part => part.scrollWidth - part.clientWidth") == 0


@pytest.mark.slow
def test_a_slow_model_shows_progress(browser, tmp_path):
    (tmp_path / "shop.csv").write_text("region,sales\nNorth,5\nSouth,3\n")
    release = threading.Event()

    def slowly(_):
        release.wait(60)
        return submit("SELECT region, sales FROM shop", "bar", x="region", y=["sales"])

    with Endpoint(slowly) as model, visiting(browser, data=tmp_path, model=model.model()) as page:
        page.get_by_label("Your question").fill("sales by region")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Working it out…")).to_be_visible()
        release.set()
        settled(page)
        turn = last_turn(page)
        expect_bars(turn, {"North": 5, "South": 3})
        press(turn, "Bars")
        press(turn, "Pie")
        expect(drawn(turn).locator(".slice")).to_have_count(2)


def test_maps_and_webgl_draw_under_the_policy(browser, tmp_path):
    (tmp_path / "shop.csv").write_text("country,sales\nNorway,5\nBrazil,3\nJapan,4\n")
    dense = "SELECT sales + a.n AS x, b.n AS y FROM shop, range(60) a(n), range(60) b(n)"
    script = [
        submit("SELECT country, sales FROM shop", "map", x="country", y=["sales"]),
        submit(dense, "scatter", x="x", y=["y"]),
    ]
    with Endpoint(script) as model, visiting(browser, data=tmp_path, model=model.model()) as page:
        expect(drawn(ask(page, "map of sales")).locator(".choroplethlocation")).to_have_count(3)
        scatter = drawn(ask(page, "scatter"))
        expect(scatter.locator("canvas.gl-canvas-context")).to_have_count(1)
        expect(scatter.locator(".no-webgl")).to_have_count(0)


def test_a_token_a_dropped_file_a_bad_file_and_an_ended_conversation(browser):
    token = "a-long-enough-secret"
    with visiting(browser, refusals=(401, 410, 422), token=token, max_conversations=1) as page:
        for attempt, hint in (("wrong", "Whoever started"), (token, "isn't right")):
            expect(page.get_by_role("dialog")).to_contain_text(hint)
            page.get_by_placeholder("Access token").fill(attempt)
            page.keyboard.press("Enter")
        upload(page, {"empty.csv": ""})
        expect(page.get_by_role("alert")).to_contain_text("empty.csv")

        make = "text => { const drag = new DataTransfer(); drag.items.add(new File([text], 'shop.csv')); return drag }"
        page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(make, MESSY)})
        expect(page.get_by_role("list", name="Your files")).to_contain_text("shop.csv")
        settled(page)

        page.request.post(f"{page.url}api/conversations", headers={"Authorization": f"Bearer {token}"})
        ask(page, "total sales by region")
        expect(page.get_by_role("alert")).to_contain_text("has ended")
        expect(page.get_by_label("Your question")).to_have_value("total sales by region")
