import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import pytest

from askplot.core.errors import ModelError
from askplot.llm.model import OPENAI_URL, Model, escalation

LOCAL = "http://127.0.0.1:9/v1"


def test_a_key_alone_names_no_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-key")
    assert Model.resolve(None) is None
    monkeypatch.setenv("ASKPLOT_MODEL", "small")
    assert (Model.resolve(None).name, Model.resolve("large").name) == ("small", "large")
    assert (Model.resolve(None).api_key, Model.resolve(None).base_url) == ("sk-key", OPENAI_URL)


@pytest.mark.parametrize(
    ("variable", "text", "option", "value"),
    [
        ("OPENAI_API_VERSION", "2025-01-01", "api_version", "2025-01-01"),
        ("ASKPLOT_STRONGER_MODEL", "large", "stronger", "large"),
        ("ASKPLOT_REVIEW", "1", "review", True),
        ("ASKPLOT_RANK", "Yes", "rank", True),
        ("ASKPLOT_SEARCH", "0", "search", False),
        ("ASKPLOT_SCHEMA_ONLY", "true", "schema_only", True),
        ("ASKPLOT_SHOW_SENT", "on", "show_sent", True),
        ("ASKPLOT_MAX_CALLS", "3", "max_calls", 3),
        ("ASKPLOT_MAX_TOKENS", "9000", "max_tokens", 9000),
        ("ASKPLOT_PRICES", "2.5, 10", "prices", (2.5, 10)),
        ("ASKPLOT_TIMEOUT", "0.5", "timeout", 0.5),
        ("ASKPLOT_TEMPERATURE", "0", "temperature", 0),
        ("ASKPLOT_PLUGINS", "rates", "plugins", (Path("rates"),)),
        ("ASKPLOT_PROMPT", "tuned.yaml", "prompt", Path("tuned.yaml")),
        ("ASKPLOT_ALLOW_UNCONFINED", "1", "allow_unconfined", True),
    ],
)
def test_a_blank_option_comes_from_its_variable(monkeypatch, variable, text, option, value):
    monkeypatch.setenv(variable, text)
    assert getattr(Model("small"), option) == value
    assert getattr(replace(Model("small"), name="other"), option) == value


def test_an_argument_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("ASKPLOT_REVIEW", "1")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:8")
    model = Model("small", review=False, base_url=LOCAL)
    assert (model.review, model.base_url, model.azure_endpoint) == (False, LOCAL, None)


def test_each_provider_gets_only_its_own_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key\n")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:8")
    assert Model("small").api_key == "azure-key"
    assert Model("small", base_url=LOCAL).api_key == "sk-openai"


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("ASKPLOT_SCHEMA_ONLY", "ture"),
        ("ASKPLOT_MAX_CALLS", "0"),
        ("ASKPLOT_MAX_TOKENS", "many"),
        ("ASKPLOT_TIMEOUT", "nan"),
        ("ASKPLOT_PRICES", "2.5"),
        ("OPENAI_BASE_URL", "localhost:11434"),
        ("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:port"),
        ("OPENAI_API_KEY", "sk-one\ntwo"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variable, text):
    monkeypatch.setenv(variable, text)
    with pytest.raises(ModelError, match=variable) as raised:
        Model("small")
    assert "sk-one" not in str(raised.value)


def test_the_repr_shows_no_secret():
    stronger = Model("large", api_key="secret-2", base_url=LOCAL)
    model = Model("small", api_key="secret-1", base_url="http://me:secret-3@127.0.0.1:9", stronger=stronger)
    assert "secret" not in repr(model)


def test_the_stronger_model_is_bound_by_the_first_ones_privacy_and_caps():
    model = Model("small", schema_only=True, max_calls=4, stronger=Model("large", base_url=LOCAL))
    _, stronger = escalation(model)
    assert (stronger.schema_only, stronger.max_calls, stronger.base_url) == (True, 4, LOCAL)


def test_the_stronger_model_never_takes_the_first_ones_prices(monkeypatch):
    monkeypatch.setenv("ASKPLOT_PRICES", "1,2")
    assert escalation(Model("small", stronger="large"))[1].prices is None
    assert escalation(Model("small", stronger="large", prices=(1, 2, 3, 4)))[1].prices == (3, 4)


def test_every_option_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    names = [name for option in fields(Model) for name in (option.name, option.metadata.get("variable", option.name))]
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_naming_a_model_or_reading_a_prompt_imports_nothing_heavy():
    script = (
        "import sys, askplot.llm, askplot.planners.kernel.prompt\n"
        "print({'openai', 'semantic_kernel', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
