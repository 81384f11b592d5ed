"""The page in headless Chromium, used as a visitor would."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.web import serving

PATIENCE_MS = 60_000


@contextmanager
def visiting(browser, *, width=1280, refusals=(), **settings):
    """Fails on any request to another host, and on any console error but the HTTP refusals that the test expects."""
    with serving(**settings) as client, browser.new_context(viewport={"width": width, "height": 900}) as context:
        home, errors, requests = str(client.base_url), [], []
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        context.on("request", lambda request: requests.append(request.url))
        page.goto(home)
        yield page
        assert [error for error in errors if not any(f"status of {status}" in error for status in refusals)] == []
        assert [url for url in requests if not url.startswith((home, "blob:", "data:"))] == []


def settled(page):
    expect(page.locator("body[data-busy]")).to_have_count(0)


def upload(page, files):
    settled(page)
    contents = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    with page.expect_file_chooser() as chooser:
        page.locator(".pick-files:visible").last.click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": content} for name, content in contents.items()])
    settled(page)


def ask(page, question):
    settled(page)
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    settled(page)
    return last_turn(page)


def last_turn(page):
    return page.locator(".turn").nth(page.locator(".turn").count() - 1)


def drawn(turn):
    expect(turn.locator("iframe")).to_be_visible()
    expect(turn.get_by_text("Drawing…")).to_have_count(0)
    return turn.frame_locator("iframe")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def expect_bars(turn, values):
    """What Plotly has drawn, once it has: each bar's label and value, in order."""
    read = """wanted => {
        const [plot, ...others] = document.querySelectorAll("body > .js-plotly-plot[aria-busy=false]");
        const bars = (plot?.data ?? []).filter(trace => trace.type === "bar");
        const ends = bars.map(({x, y, orientation}) => orientation === "h" ? [y, x] : [x, y]);
        const pairs = ends.flatMap(([labels, values]) => labels.map((label, n) => [label, values[n]]));
        return others.length === 0 && JSON.stringify(pairs) === JSON.stringify(wanted);
    }"""
    drawn(turn)
    frame = turn.locator("iframe").element_handle().content_frame()
    frame.wait_for_function(read, arg=[list(pair) for pair in values.items()], polling=50)


def downloaded(page, within, label):
    """The file's name and text."""
    with page.expect_download() as download:
        within.get_by_role("button", name=label).click()
    return download.value.suggested_filename, Path(download.value.path()).read_text(encoding="utf-8")
