"""The model that a flow's inputs and connection name."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from askplot.core.errors import ModelError
from askplot.flow.hosting import is_served
from askplot.flow.locations import user_path
from askplot.flow.project import project_plugins
from askplot.llm import Model
from askplot.llm.model import OPENAI_URL

TUNED = "tuned_prompt.yaml"
TO_TUNE = f"`askplot optimize CASES --model NAME --out flows/viz_flow/{TUNED}` writes its prompt."


def named_model(name: str, connection: Any, prompt: str, flow_folder: Path | None = None) -> Model | None:
    """A flow written by askplot 0.1 gives no folder, and has no plugins of its own."""
    deployed = os.environ.get("ASKPLOT_MODEL", "").strip()
    name = name.strip() or deployed
    if is_served() and name != deployed:  # or a caller could send the data to a model, at the deployment's cost
        raise ModelError("This deployment chooses the model, in ASKPLOT_MODEL. Leave `model` empty.")
    if not name and connection is not None:
        raise ModelError("The planner has a connection but no model. Set the flow's `model` input, or ASKPLOT_MODEL.")
    if not name and prompt == TUNED:
        raise ModelError(f"The tuned variant needs a model. Set the flow's `model` input, or ASKPLOT_MODEL. {TO_TUNE}")
    if not name:
        return None
    model = Model(name, **_endpoint(connection))
    plugins = (*(project_plugins(flow_folder) if flow_folder else ()), *model.plugins)
    return replace(model, prompt=_prompt(model, prompt, flow_folder or Path.cwd()), plugins=plugins)


def _endpoint(connection: Any) -> dict[str, Any]:
    if connection is None:
        return {}
    key = connection.secrets.get("api_key")
    if hasattr(connection, "api_base"):
        azure = {"azure_endpoint": connection.api_base, "api_version": connection.api_version}
        return {"api_key": key, "entra_id": connection.auth_mode == "meid_token", **azure}
    return {"api_key": key, "base_url": connection.base_url or OPENAI_URL}


def _prompt(model: Model, name: str, flow_folder: Path) -> Path | None:
    """ASKPLOT_PROMPT, or else the variant's own file."""
    if model.prompt is not None:
        return user_path(str(model.prompt))
    if name == TUNED and not (flow_folder / name).exists():
        raise ModelError(f"The flow's folder has no {TUNED} yet. {TO_TUNE}")
    return flow_folder / name if name else None
