import csv
import datetime
import decimal
import io
import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from askplot import export


def test_a_figure_is_plain_json():
    days = pd.Series(pd.to_datetime(["2024-01-05", None]))
    figure = go.Figure([go.Bar(x=days, y=np.array([1.5, np.nan])), go.Heatmap(z=np.array([[1, 2], [3, 4]]))])
    figure.add_annotation(x=pd.Timestamp("2024-01-05 13:30"), y=np.int64(3))
    plain = json.loads(json.dumps(export.figure_json(figure), allow_nan=False))
    bars, cells = plain["data"]
    assert (bars["x"], bars["y"], cells["z"]) == (["2024-01-05", None], [1.5, None], [[1, 2], [3, 4]])
    assert plain["layout"]["annotations"] == [{"x": "2024-01-05T13:30:00", "y": 3}]
    assert export.figure_json(plain) == plain


def test_plotlys_private_parts_hold_what_its_dict_does():
    figure = go.Figure(go.Scatter(x=np.arange(3), y=pd.Series([0.5, None, 2])), {"template": "plotly_white"})
    figure.update_traces(marker_color="red").update_xaxes(title="x").add_hline(1)
    assert export.figure_json(figure) == export.figure_json(figure.to_dict())


def test_a_table_is_plain_json():
    frame = pd.DataFrame(
        {
            "whole": pd.array([2**60 + 1, None], dtype="Int64"),
            "real": [np.inf, 0.5],
            "day": pd.to_datetime(["2024-01-05", None]),
            "moment": pd.to_datetime(["2024-01-05 00:00Z", "2024-01-05 09:30Z"]),
            "flag": [True, False],
            "other": [decimal.Decimal("1.5"), datetime.time(9, 30)],
            "list": [np.array([1, 2]), {"a": np.nan}],
        }
    )
    assert [list(row.values()) for row in json.loads(json.dumps(export.table_json(frame), allow_nan=False))] == [
        [2**60 + 1, None, "2024-01-05", "2024-01-05T00:00:00+00:00", True, 1.5, [1, 2]],
        [None, 0.5, None, "2024-01-05T09:30:00+00:00", False, "09:30:00", {"a": None}],
    ]


def test_a_long_table_is_capped_in_json_and_whole_in_csv():
    frame = pd.DataFrame({"n": range(2500)})
    assert len(export.table_json(frame)) == export.MAX_TABLE_ROWS
    assert len(export.csv(frame).splitlines()) == 2501


def cells_of(frame):
    return list(csv.reader(io.StringIO(export.csv(frame), newline="")))


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1"])
@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_formula_stays_text(formula, dtype):
    assert cells_of(pd.DataFrame({formula: pd.Series([formula], dtype=dtype)})) == [[f"'{formula}"], [f"'{formula}"]]


def test_numbers_and_ordinary_text_are_untouched():
    frame = pd.DataFrame({"n": [-5, 3], "text": ["-7.5", "地区, a=b"]})
    assert cells_of(frame) == [["n", "text"], ["-5", "-7.5"], ["3", "地区, a=b"]]
