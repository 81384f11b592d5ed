"""What a caller of a served flow can reach."""

import json

import pytest
from tests.support.sales import write_sales

from askplot import AskplotError
from askplot.core.samples import SAMPLES
from askplot.flow import locations, models


@pytest.fixture(autouse=True)
def served(monkeypatch, tmp_path):
    monkeypatch.setattr(locations, "is_served", lambda: True)
    monkeypatch.setattr(models, "is_served", lambda: True)
    monkeypatch.setattr(locations, "user_folders", lambda: [tmp_path])


def test_by_default_only_the_sample_is_served(tmp_path):
    assert locations.locate("") == ()
    assert locations.locate("crimes") == (str(SAMPLES / "crimes.csv"),)
    with pytest.raises(AskplotError, match="doesn't serve"):
        locations.locate(str(write_sales(tmp_path)))


@pytest.mark.parametrize("asked", ["../private.csv", "private.csv", "listed/../private.csv", "crimes", "-", "x://y/z"])
def test_a_caller_reaches_only_what_is_listed(asked, tmp_path, monkeypatch):
    (tmp_path / "listed").mkdir()
    sales = write_sales(tmp_path / "listed")
    write_sales(tmp_path, "private.csv")
    monkeypatch.setenv("ASKPLOT_SERVED_DATA", json.dumps(["listed"]))
    assert locations.locate("") == (str(sales.parent),)
    assert locations.locate("sales.csv") == locations.locate(["sales"]) == (str(sales),)
    with pytest.raises(AskplotError, match="doesn't serve"):
        locations.locate(["sales", asked])


def test_a_caller_cannot_choose_the_model():
    assert models.named_model("", None, "", SAMPLES) is None
    with pytest.raises(AskplotError, match="deployment chooses"):
        models.named_model("gpt-4o", None, "", SAMPLES)
