import os

import pytest

MODEL_SETTINGS = ("ASKPLOT_", "OPENAI_", "AZURE_OPENAI_", "SERPER_")
os.environ["APPLICATIONINSIGHTS_CONTROLPLANE_DISABLED"] = "true"  # or importing Prompt Flow calls Azure Monitor


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Each test has its own state, and none of the developer's models or keys."""
    for name in [name for name in os.environ if name.startswith(MODEL_SETTINGS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ASKPLOT_HOME", str(tmp_path_factory.mktemp("home")))
