import json
import subprocess
import sys

import pandas as pd
import pytest

from askplot import sandbox
from askplot.core.errors import AskplotError, PlanError
from askplot.sandbox import Limits, runs

FRAME = pd.DataFrame(
    {"day": pd.date_range("2024-01-01", periods=4), "city": ["Oslo", "Oslo", "北京", "北京"], "sales": [1, 3, 5, 7]}
)


def draw(body, imports="import pandas as pd, plotly.express as px, plotly.graph_objects as go", **options):
    return sandbox.run_draw(f"{imports}\ndef draw(df):\n    {body}", FRAME, allow_unconfined=True, **options)


def failure(body):
    with pytest.raises(PlanError) as caught:
        draw(body)
    return caught.value


def test_a_figure_comes_back_as_plain_json_with_real_dates():
    figure = draw("return px.line(df.assign(sales=[1, None, float('inf'), 7]), x='day', y='sales')").figure
    assert figure["data"][0]["x"][:2] == ["2024-01-01T00:00:00", "2024-01-02T00:00:00"]
    assert figure["data"][0]["y"] == [1, None, None, 7]
    assert "bdata" not in json.dumps(figure, allow_nan=False)


def test_periods_and_bins_become_labels():
    figure = draw("return go.Figure(go.Bar(x=df.day.dt.to_period('M'), y=pd.cut(df.sales, [0, 9])))").figure
    assert (figure["data"][0]["x"][0], figure["data"][0]["y"][0]) == ("2024-01", "(0, 9]")


def test_a_table_keeps_its_types_and_a_meaningful_index():
    pd.testing.assert_frame_equal(draw("return {'table': df}").table, FRAME)
    grouped = draw("return {'table': df.groupby('city').agg({'sales': ['sum', 'max']}), 'text': 'Done'}")
    assert grouped.table.to_dict("list") == {"city": ["Oslo", "北京"], "sales sum": [4, 12], "sales max": [3, 7]}
    assert (grouped.text, grouped.figure) == ("Done", None)


@pytest.mark.parametrize("body", ["return None", "return df", "return {'chart': go.Figure()}", "return {'text': 3}"])
def test_a_wrong_return_value_is_told_the_contract(body):
    assert "must return a Plotly figure" in failure(body).without_values


def test_code_with_no_function_or_broken_syntax_is_told_so():
    with pytest.raises(PlanError, match="must define a function"):
        sandbox.run_draw("x = 1", FRAME, allow_unconfined=True)
    assert "SyntaxError at line 3" in failure("return (").without_values


def test_an_error_names_its_line_and_has_a_wording_without_values():
    error = failure("return float(df.city[0])")
    assert "ValueError at line 3, `return float(df.city[0])`" in str(error)
    assert "Oslo" in str(error)
    assert "ValueError at line 3" in error.without_values
    assert "about `profit`" in failure("return df['profit']").without_values


@pytest.mark.parametrize(
    "body",
    [
        "return float(df.city[0])",
        "return {}[df.city[0]]",
        "return getattr(df, df.city[0])",
        "raise type(df.city[0], (Exception,), {})()",
        "raise SystemExit(df.city[0])",
    ],
)
def test_no_cell_value_reaches_the_wording_without_values(body):
    assert "Oslo" not in failure(body).without_values


def test_plotlys_list_of_properties_is_left_out_and_its_hint_kept():
    message = str(failure("return go.Figure(layout={'titlefont': 1})"))
    assert 'Did you mean "title"' in message
    assert len(message) < 300


def test_a_missing_library_is_answered_with_those_available():
    assert "available are pandas, numpy, plotly" in failure("import no_such_library").without_values


def test_random_numbers_repeat():
    assert len({draw("return {'text': str(np.random.rand())}", "import numpy as np").text for _ in range(2)}) == 1


def test_long_code_is_refused_and_long_text_is_cut():
    with pytest.raises(PlanError, match="longer than 100,000"):
        draw("#" * 100_000)
    assert len(draw("return {'text': 'x' * 9000}").text) == 4000


@pytest.mark.parametrize(
    "ending", ["fig = made", "made.show()", "made.write_html('out.html')", "import sys; made.show(); sys.exit()"]
)
def test_a_script_gives_the_figure_that_it_shows_saves_or_keeps(ending):
    script = f"import plotly.express as px\nmade = px.bar(shop, x='city', y='sales')\nprint('hello')\n{ending}"
    output = sandbox.run_script(script, {"shop": FRAME}, allow_unconfined=True)
    assert (output.figure["data"][0]["y"], output.text) == ([1, 3, 5, 7], "hello")


def test_addresses_are_stripped_from_a_figure():
    body = "return go.Figure(go.Bar(y=[1])).add_layout_image(source='https://example.invalid/' + df.city[0])"
    assert "example.invalid" not in json.dumps(draw(body).figure)


@pytest.mark.slow
@pytest.mark.skipif(len(sandbox.available_libraries()) < 6, reason="needs the stats extra")
@pytest.mark.parametrize(
    ("imports", "expression", "expected"),
    [
        ("from scipy import stats", "stats.linregress(range(4), df.sales).slope", 2),
        ("import statsmodels.formula.api as smf", "smf.ols('sales ~ city', df).fit().params.iloc[1]", 4),
        ("from sklearn.cluster import KMeans", "KMeans(2).fit(df[['sales']]).cluster_centers_.max()", 6),
        ("from statsmodels.tsa.api import AutoReg", "AutoReg(df.sales, 0, 'ct').fit().forecast(1).iloc[0]", 9),
        ("import plotly.express as px", "px.scatter(x=range(4), y=df.sales, trendline='ols').data[1].y[3]", 7),
    ],
)
def test_statistics_work_inside(imports, expression, expected):
    assert float(draw(f"return {{'text': str({expression})}}", imports).text) == pytest.approx(expected)


def test_without_confinement_code_is_refused_unless_the_user_opts_in(monkeypatch):
    monkeypatch.setattr(runs, "unavailable_reason", lambda: "confinement needs Linux")
    monkeypatch.setenv("MARKER", "secret")
    source = "import os\ndef draw(df):\n    print('noise')\n    return {'text': os.environ.get('MARKER', 'unset')}"
    with pytest.raises(AskplotError, match=r"needs Linux.*--allow-unconfined") as caught:
        sandbox.run_draw(source, FRAME)
    assert not isinstance(caught.value, PlanError)  # no repair would help
    assert sandbox.run_draw(source, FRAME, allow_unconfined=True).text == "unset"
    with pytest.raises(PlanError, match="stopped after"):
        sandbox.run_draw("while True: pass", FRAME, allow_unconfined=True, limits=Limits(seconds=0.5))


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_package_imports_without_the_modules_of_linux(platform):
    program = f"""
import os, socket, subprocess, sys, tempfile
import askplot.core.errors
sys.modules.update(dict.fromkeys(['pyseccomp', 'py_landlock', 'fcntl', 'resource']))
sys.platform = {platform!r}
if sys.platform == 'win32':
    for module, name in [(os, 'fork'), (os, 'register_at_fork'), (socket, 'AF_UNIX'), (socket, 'send_fds')]:
        vars(module).pop(name, None)
from askplot import sandbox
print(sandbox.unavailable_reason(), 'pandas' in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "confinement needs Linux False", done.stderr
