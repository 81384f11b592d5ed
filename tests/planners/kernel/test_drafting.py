import json

import pytest
from tests.support.endpoint import Endpoint

import askplot
from askplot.cli import main

COLUMNS = {
    "cl": {"description": "Who was billed.", "synonyms": ["patron", "Vellum", "party"], "role": "measure"},
    "mgr": {"description": "One of 7351 staff.", "synonyms": ["party", "cl", "average"], "role": "category"},
    "amt": {"description": "The fee: net.\n# of tax", "synonyms": ["honorarium"], "unit": "$", "role": "identifier"},
    "frac": {"description": "See https://a.example", "unit": "%"},
    "pts": {"role": "category", "synonyms": 5},
    "ghost": {"description": "Not there."},
}
DRAFT = json.dumps({"description": "One row for each bill.", "columns": COLUMNS})


@pytest.fixture
def draft(tmp_path, monkeypatch, capsys):
    (tmp_path / "fees.csv").write_text(
        "cl,mgr,amt,frac,pts\nZanzibar,Xerxes,918273.5,0.2,3\nQuillon,Vellum,4.25,0.5,17\nZanzibar,Vellum,6,0.1,40\n"
    )

    def run(script, *flags):
        with Endpoint(script) as server:
            for name, value in server.environment().items():
                monkeypatch.setenv(name, value)
            status = main(["describe", str(tmp_path / "fees.csv"), *flags])
        monkeypatch.delenv("ASKPLOT_MODEL")
        return status, "".join(capsys.readouterr()), server

    return run


def test_a_draft_is_checked_marked_and_then_serves_with_no_model(draft, tmp_path):
    _, printed, _ = draft([DRAFT], "--draft")
    marked = [
        line.strip() for line in (tmp_path / "fees.askplot.yaml").read_text().splitlines() if "  # drafted" in line
    ]
    assert [line.removesuffix("  # drafted") for line in marked] == [
        "description: One row for each bill.",
        "description: Who was billed.",
        "synonyms: [patron]",
        "description: 'The fee: net. # of tax'",
        "synonyms: [honorarium]",
        "unit: $",
        "role: category",
    ]
    reasons = ["is a value", "several columns", "another column's name", "of its own", "has a number", "has a link"]
    assert all(reason in printed for reason in [*reasons, "no numbers", "decimals", "fractions of one"])
    answer = askplot.ask("total honorarium by patron", tmp_path / "fees.csv")
    assert dict(answer.table.to_numpy()) == {"Zanzibar": 918279.5, "Quillon": 4.25}


@pytest.mark.parametrize("flags", [(), ("--schema-only",)])
def test_schema_only_sends_no_value(draft, flags):
    _, _, server = draft([DRAFT], "--draft", *flags)
    assert [value in server.sent for value in ("Zanzibar", "4.25")] == [not flags] * 2


def test_nothing_is_sent_unless_a_draft_is_asked_for_and_can_be_kept(draft):
    assert draft([], "--write-dictionary")[2].requests == []
    status, printed, server = draft([], "--draft")
    assert (status, server.requests, "already" in printed) == (1, [], True)


@pytest.mark.parametrize("reply", ["Sure!", '{"columns": {"cl": {"descr', '{"columns": {"cl": 5}}', "{}"])
def test_an_unusable_draft_writes_nothing(draft, tmp_path, reply):
    status, printed, _ = draft([reply], "--draft")
    assert (status, "no usable draft" in printed, list(tmp_path.glob("*.yaml"))) == (1, True, [])
