from itertools import combinations

import numpy as np
import pytest
from tests.support.charts import draw

from askplot.core.errors import DataError
from askplot.styling import load_style
from askplot.styling.rules import KINDS

SHOPS = {"shop": ["a rather long name for a shop", "b", "c"], "n": [1000, 3000, 2000]}
YEARS = {"year": [2001, 2002, 2003, 2006], "n": [1, 4, 2, 3]}


@pytest.fixture
def style_from(tmp_path):
    def load(text):
        (tmp_path / "style.yaml").write_text(text)
        return load_style(tmp_path / "style.yaml")

    return load


@pytest.mark.parametrize("kind", KINDS)
def test_each_rule_has_a_whole_sentence_and_a_reason(kind):
    rules = load_style().rules(kind)
    assert "titles" in [rule.id for rule in rules]
    assert [rule.id for rule in rules if "{" in rule.sentence or not rule.reason.endswith(".")] == []


def test_a_style_file_changes_the_chart_and_what_a_model_is_told(style_from):
    style = style_from('version: 1\npalette: ["#112233"]\nfont: Georgia\nrules:\n  bar-limit: {limit: 2, keep: 1}')
    drawn = draw(SHOPS, "bar", "shop", "n", style=style)
    assert (drawn.bars, drawn.trace["marker"]["color"]) == ([("b", 3000)], "#112233")
    assert drawn.layout["font"]["family"] == "Georgia"
    told = " ".join(rule.sentence for rule in style.rules("bar"))
    assert all(part in told for part in ("#112233", "Georgia", "more than 2 bars"))
    assert load_style()["bar-limit"]["limit"] == 60


@pytest.mark.parametrize(
    ("rule", "columns", "kind", "shows_the_rule"),
    [
        ("ranked-bars", SHOPS, "bar", lambda drawn: drawn.bars[0][0] == "b"),
        ("horizontal-bars", SHOPS, "bar", lambda drawn: "orientation" in drawn.trace),
        ("value-labels", SHOPS, "bar", lambda drawn: "text" in drawn.trace),
        ("short-numbers", SHOPS, "bar", lambda drawn: drawn.trace["text"][0] == "3K"),
        ("ranked-boxes", SHOPS, "box", lambda drawn: drawn.layout["yaxis"]["categoryarray"][0] == "b"),
        ("donut", SHOPS, "pie", lambda drawn: "hole" in drawn.trace),
        ("mark-extremes", YEARS, "line", lambda drawn: drawn.annotations != []),
        ("visible-gaps", YEARS, "line", lambda drawn: None in drawn.trace["y"]),
        ("point-markers", SHOPS, "line", lambda drawn: "markers" in drawn.trace["mode"]),
    ],
)
def test_a_rule_can_be_turned_off(style_from, rule, columns, kind, shows_the_rule):
    style = style_from(f"version: 1\nrules: {{{rule}: off}}")
    assert shows_the_rule(draw(columns, kind, *columns))
    assert not shows_the_rule(draw(columns, kind, *columns, style=style))
    assert rule not in [rule.id for rule in style.rules(kind)]


@pytest.mark.parametrize("kind", KINDS)
def test_charts_draw_with_every_optional_rule_off(style_from, kind):
    off = [f"{rule.id}: off" for rule in load_style().by_id.values() if not rule.required]
    rows = {"place": ["Peru", "Chad"], "side": ["a", "b"], "n": [1, 2]}
    drawn = draw(rows, kind, "place", "n", color="side", style=style_from(f"version: 1\nrules: {{{', '.join(off)}}}"))
    assert (drawn.figure is None) == (kind == "table")


def test_a_rule_of_ones_own_reaches_the_model(style_from):
    style = style_from("version: 1\nrules:\n  house: {sentence: Titles are in French., kinds: [pie]}")
    assert style.rules("pie")[-1].sentence == "Titles are in French."
    assert "house" not in [rule.id for rule in style.rules("bar")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "starts with `version: 1`"),
        ("version: 2", "another format version"),
        ("version: 1\nfont: [", "not valid YAML"),
        ("version: 1\npalete: []", "the nearest is `palette`"),
        ("version: 1\npalette: [red]", "colours in quotes"),
        ("version: 1\nfont: 12", "must be text"),
        ("version: 1\nrules: [donut]", "must map"),
        ("version: 1\nrules: {bar-limits: off}", "the nearest is `bar-limit`"),
        ("version: 1\nrules: {bar-limit: {limit: 0}}", "a whole number from 1"),
        ("version: 1\nrules: {bar-limit: {most: 5}}", "not a setting of `bar-limit`"),
        ("version: 1\nrules: {bar-limit: 5}", "a mapping of its settings"),
        ("version: 1\nrules: {donut: {hole: 2}}", "from 0 to below 1"),
        ("version: 1\nrules: {bars-from-zero: off}", "can't be turned off"),
        ("version: 1\nrules: {mine: {sentence: Hello, kinds: [radar]}}", "not a chart kind"),
        pytest.param("version: 1\n#" + "x" * 100_000, "larger than", id="huge"),
    ],
)
def test_a_bad_style_file_says_what_is_wrong(style_from, text, reason):
    with pytest.raises(DataError, match=r"style\.yaml") as error:
        style_from(text)
    assert reason in str(error.value)


def test_a_missing_style_file_is_named(tmp_path):
    with pytest.raises(DataError, match=r"Can't read the style file .*absent\.yaml"):
        load_style(tmp_path / "absent.yaml")


# Viénot, Brettel and Mollon's simulation of the two red-green dichromacies, on linear RGB.
@pytest.mark.parametrize(("red", "blue"), [(0.112, 0.004), (0.293, -0.022)], ids=["protanopia", "deuteranopia"])
def test_the_colours_of_a_cut_chart_stay_apart_for_colour_blind_readers(red, blue):
    style = load_style()
    shown = [*style["palette"]["colors"][: style["series-limit"]["keep"]], style["palette"]["other"]]
    linear = (np.array([list(bytes.fromhex(color[1:])) for color in shown]) / 255) ** 2.2
    seen = 255 * (linear @ np.array([[red, 1 - red, 0], [red, 1 - red, 0], [blue, -blue, 1]]).T).clip(0) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 35
