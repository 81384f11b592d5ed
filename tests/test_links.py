import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"\s:]+)[)"]', prose(page)):
        name, _, anchor = link.partition("#")
        yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose(page))
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    assert [(to, at) for to, at in links(page) if not to.exists() or (at and at not in anchors(to))] == []


def test_the_readme_lists_every_page():
    assert set(ROOT.resolve().glob("docs/*.md")) - {to for to, _ in links(ROOT / "README.md")} == set()
