import pytest
from tests.support.endpoint import KEY, Endpoint, submit

from askplot.cli import main


@pytest.fixture
def doctor(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-browser"))

    def run(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        status = main(["doctor"])
        return status, {line.split()[1]: line for line in capsys.readouterr().out.splitlines()}

    return run


def test_a_missing_browser_is_explained_and_fails_nothing(doctor):
    status, lines = doctor()
    assert status == 0 and lines["Install"].startswith("ok") and "nothing is sent" in lines["Model"]
    assert lines["Images"].startswith("absent") and ("BROWSER_PATH" in lines["Images"] or "[image]" in lines["Images"])


def test_a_model_is_asked_one_question_and_a_wrong_key_is_named_but_not_shown(doctor):
    plan = submit("SELECT fruit, sum(amount) AS total FROM fruit GROUP BY 1", "bar", x="fruit", y=["total"])
    with Endpoint([plan]) as server:
        status, lines = doctor(**server.environment())
        assert status == 0 and "answered a test question" in lines["Model"] and KEY not in str(lines)
        status, lines = doctor(OPENAI_API_KEY="sk-wrong-key")
    assert status == 1 and "Check OPENAI_API_KEY" in lines["Model"] and "sk-wrong-key" not in str(lines)


def test_a_home_that_cannot_be_written_fails(doctor, tmp_path):
    (tmp_path / "file").touch()
    status, lines = doctor(ASKPLOT_HOME=tmp_path / "file" / "home")
    assert status == 1 and "Set ASKPLOT_HOME" in lines["State"]
