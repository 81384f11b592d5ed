"""The model that a flow's inputs and connection name."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from askplot.core.errors import ModelError
from askplot.flow.hosting import is_served
from askplot.flow.locations import user_path
from askplot.llm import Model
from askplot.llm.model import OPENAI_URL


def named_model(name: str, connection: Any, tuned_prompt: str) -> Model | None:
    deployed = os.environ.get("ASKPLOT_MODEL", "").strip()
    name = name.strip() or deployed
    if is_served() and name != deployed:  # or a caller could send the data to a model, at the deployment's cost
        raise ModelError("This deployment chooses the model, in ASKPLOT_MODEL. Leave `model` empty.")
    if not name and connection is not None:
        raise ModelError("The planner has a connection but no model. Set the flow's `model` input, or ASKPLOT_MODEL.")
    if not name:
        return None
    model = Model(name, **_endpoint(connection))
    return replace(model, prompt=_prompt(model, tuned_prompt))


def _endpoint(connection: Any) -> dict[str, Any]:
    if connection is None:
        return {}
    key = connection.secrets.get("api_key")
    if hasattr(connection, "api_base"):
        return {"api_key": key, "azure_endpoint": connection.api_base, "api_version": connection.api_version}
    return {"api_key": key, "base_url": connection.base_url or OPENAI_URL}


def _prompt(model: Model, tuned_prompt: str) -> Path:
    """The baseline variant keeps the packaged prompt whatever ASKPLOT_PROMPT says, so that variants can be compared."""
    from askplot.planners.kernel.prompt import DEFAULT_PROMPT

    if not tuned_prompt:
        return DEFAULT_PROMPT
    return Path(tuned_prompt) if model.prompt is None else user_path(str(model.prompt))
