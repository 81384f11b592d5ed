import ast
import json
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from tests.support.charts import NO_ENGINE, draw, draw_result, result_of, run_draw, words

import askplot
from askplot import codegen, export
from askplot.codegen import snippets
from askplot.core.chart import NumberFormat
from askplot.core.notes import Note
from askplot.styling import load_style

SALES = {"year": [2020, 2020, 2021, 2021], "shop": ["a", "b", "a", "b"], "n": [4, 1, 5, 2]}


def test_draw_computes_from_its_frame():
    script = draw({"fruit": ["fig", "pear"], "n": [1, 2]}, "bar", "fruit", "n").script
    [bars] = export.figure_json(run_draw(script, pd.DataFrame({"fruit": ["kiwi", "plum"], "n": [7, 9000]})))["data"]
    assert (bars["x"], bars["text"]) == (["plum", "kiwi"], ["9,000", "7"])
    assert script.draw_source in script.source


@pytest.mark.parametrize("kind", ["bar", "line", "scatter", "pie", "heatmap", "treemap", "sankey", "box", "value"])
@pytest.mark.parametrize("text", ['"]); marker() #', "'''\"\"\"\\\nmarker()\n", '<a href="x">{marker()}</a> %{y}'])
def test_text_stays_text_in_the_code_and_on_the_chart(kind, text):
    x, y, color = (f"{channel} {text}" for channel in "xyc")
    named = {"title": text, "subtitle": text, "units": {y: text}, "notes": (Note("caution", text),), "color": color}
    result = result_of({x: [text], y: [1], color: [text]}, kind, x, y, **named)
    drawn = draw_result(replace(result, plan=replace(result.plan, steps=(text, "coding: utf-16"))))
    tree = ast.parse(drawn.script.source.encode())
    assert not any(isinstance(node, ast.Name) and node.id == "marker" for node in ast.walk(tree))
    del drawn.layout["meta"]  # read by screen readers as plain text
    assert "<a " not in json.dumps(drawn.figure)
    assert words(drawn.layout["title"]["text"]) == f"<b>{' '.join(text.split())}</b>"


def test_the_heading_and_the_notes_that_change_the_reading_are_on_the_chart():
    notes = (Note("partial", "2021 is incomplete."), Note("assumption", "Took n as sales."))
    drawn = draw(
        SALES, "bar", "year", "n", color="shop", title="Sales", subtitle="Leeds", notes=notes, units={"n": "kg"}
    )
    assert (drawn.layout["title"]["text"], drawn.layout["title"]["subtitle"]["text"]) == ("<b>Sales</b>", "Leeds")
    assert (drawn.annotations, drawn.layout["yaxis"]["title"]["text"]) == (["2021 is incomplete."], "N (kg)")
    assert drawn.layout["meta"]["description"] == "Bar chart of year, N and shop. Sales. Leeds."
    assert drawn.layout["template"]["layout"]["plot_bgcolor"] == "white"


def test_a_category_keeps_its_colour_through_a_conversation():
    memory = {}
    first = codegen.colors_of(draw(SALES, "line", "year", "n", color="shop", colors=memory).figure)
    later = codegen.colors_of(draw({"shop": ["c", "b"], "n": [9, 1]}, "pie", "shop", "n", colors=memory).figure)
    assert later["b"] == first["b"] != later["c"]
    assert memory == first | later


def test_two_categories_of_one_chart_never_share_a_remembered_colour():
    first = load_style()["palette"]["colors"][0]
    drawn = draw(SALES, "line", "year", "n", color="shop", colors={"a": first, "b": first})
    assert len(set(codegen.colors_of(drawn.figure).values())) == 2


@pytest.mark.parametrize("junk", [None, "x", {"data": 3}, {"data": [7, {"name": "a", "marker": {"color": "url(x)"}}]}])
def test_junk_has_no_colours(junk):
    assert codegen.colors_of(junk) == {}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0, "0"),
        (0.004567, "0.00457"),
        (999.4, "999"),
        (999.6, "1K"),
        (999_999, "1M"),
        (-12_345, "−12.3K"),
        (2.5e9, "2.5B"),
        (1305, "1.31K"),
        (-2.675, "−2.68"),
    ],
)
def test_short_numbers(value, written):
    assert snippets.short(value) == written


@pytest.mark.parametrize(
    ("values", "options", "labels"),
    [
        ([2505, 1305, 1115], {}, ["2.51K", "1.31K", "1.12K"]),
        ([2.675, 1.1249999, -0.125], {}, ["2.68", "1.12", "−0.13"]),
        ([102.5, 100.5, 100.49], {"numbers": NumberFormat(decimals=0)}, ["103", "101", "100"]),
        (
            [0.285, 0.145, 0.005],
            {"numbers": NumberFormat(decimals=0), "formats": {"y": "fraction"}},
            ["29%", "15%", "1%"],
        ),
        ([2.675, 1.125, 1], {"formats": {"y": "plain"}}, ["2.68", "1.13", "1"]),
    ],
)
def test_labels_round_halves_up(values, options, labels):
    assert draw({"x": ["A", "B", "C"], "y": values}, "bar", "x", "y", **options).trace["text"] == labels


def test_every_helper_rounds_halves_up_and_leaves_other_digits_alone():
    assert snippets.in_full(1234.5) == "1,235"
    assert snippets.changes_since(pd.Series([425, 400]), pd.Series(["now", "then"])) == "<br>▲ 6.3% on then"
    assert snippets.fixed(123456.5, 10) == "123,456.5000000000"
    assert snippets.rounded(2**60 + 1, 2) == 2**60 + 1


def test_a_big_number_rounds_as_its_sentence_does():
    assert f"{draw({'y': [2.675]}, 'value', y='y').trace['value']:.2f}" == "2.68"
    assert draw({"y": [12.35]}, "value", y="y").trace["value"] == 12.35


def test_a_models_function_is_untrusted_and_its_figure_gets_the_style_and_the_notes():
    result = result_of(SALES, "table", notes=(Note("source", "Invented."),))
    python = "def draw(df):\n    return {'figure': go.Figure(go.Bar(y=df['n'])), 'text': 'Rising.'}"
    script = codegen.generate(replace(result, plan=replace(result.plan, python=python)), NO_ENGINE, load_style())
    saved = {"__name__": "saved", "frame": result.frame}
    exec(script.source.replace("def load(): ...", "def load(): return frame"), saved)
    figure = script.finish(run_draw(script, result.frame)["figure"])
    assert not script.trusted
    assert figure == saved["fig"]
    assert (figure.layout.annotations[0].text, figure.layout.colorway[0]) == ("Invented.", "#0072B2")


def test_a_chart_comes_with_its_numbers_and_code_that_runs_by_itself(tmp_path):
    (tmp_path / "sales.csv").write_text("region,sales\nNorth,5\nSouth,7\nNorth,4\n")
    answer = askplot.ask("plot total sales by region and give me the numbers", tmp_path / "sales.csv")
    assert answer.table.to_numpy().tolist() in ([["North", 9], ["South", 7]], [["South", 7], ["North", 9]])
    assert list(answer.figure.data[0].y) == [9, 7]
    answer.save(tmp_path / "chart.py")
    check = "import sys, chart; print(chart.fig.data[0].y.tolist(), {'askplot', 'plotly.express'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=tmp_path, text=True) == "[9, 7] set()\n"


def test_a_pie_of_hundreds_is_the_largest_few_and_other_with_a_note():
    customers = pd.DataFrame({"customer": [f"Buyer {n}" for n in range(800)], "sales": range(1, 801)})
    answer = askplot.ask("pie of sales by customer", customers)
    [pie] = answer.to_dict()["figure"]["data"]
    assert pie["labels"] == [*(f"Buyer {n}" for n in range(799, 792, -1)), "Other (793)"]
    assert (sum(pie["values"]), len(answer.table)) == (customers["sales"].sum(), 800)
    [note] = [note["text"] for note in answer.notes if note["kind"] == "truncated"]
    assert "7 largest of 800" in note
    assert note in words(answer.figure.layout.annotations[-1].text)
