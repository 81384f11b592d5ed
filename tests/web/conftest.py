import pytest
from playwright.sync_api import expect
from tests.support.browser import chromium
from tests.support.page import PATIENCE_MS


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser
