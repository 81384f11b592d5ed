"""Words for an endpoint's failure that name the setting to change, and never the key."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from askplot.llm.model import OLLAMA, Model

if TYPE_CHECKING:
    from openai import APIStatusError


def key_setting(model: Model) -> str:
    if model.azure_endpoint and model.entra_id:
        return "that your Entra ID identity has the role Cognitive Services OpenAI User"
    return "AZURE_OPENAI_API_KEY (api_key)" if model.azure_endpoint else "OPENAI_API_KEY (api_key)"


def url_setting(model: Model) -> str:
    if model.name.startswith(OLLAMA):
        return "OLLAMA_HOST (base_url)"
    return "AZURE_OPENAI_ENDPOINT (azure_endpoint)" if model.azure_endpoint else "OPENAI_BASE_URL (base_url)"


def address(model: Model) -> str:
    """The endpoint's URL without a password or a query."""
    parts = urlsplit(model.azure_endpoint or model.base_url or "")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def unreachable(model: Model) -> str:
    running = "Ollama is running (`ollama serve`)" if model.ollama_name else "the server is running"
    return f"Can't reach the model at {address(model)}. Check {url_setting(model)}, and that {running}."


def too_long(model: Model) -> str:
    if model.context is None:
        return f"The prompt is too long for the model {model.name!r}. Use a model with a larger context."
    return (
        f"The prompt and a reply don't fit in the context of {model.context:,} tokens. "
        "Raise ASKPLOT_CONTEXT_SIZE (context_size), or ask of fewer tables."
    )


def timed_out(model: Model) -> str:
    return (
        f"The model at {address(model)} timed out after {model.timeout:g} seconds. "
        "Try again, or raise ASKPLOT_TIMEOUT (timeout)."
    )


def not_a_model(model: Model) -> str:
    return f"{address(model)} did not answer with a chat completion. Check {url_setting(model)}."


def refused(model: Model, error: APIStatusError) -> str:
    said = detail(model, error)
    cause = _cause(model, error.status_code, f"{error.code} {said}".lower())
    # Providers quote part of a wrong key, so their words about one are not repeated.
    quoted = f": {said}" if said and error.status_code != 401 else ""
    return f"{cause} (HTTP {error.status_code}{quoted})"


def _cause(model: Model, status: int, said: str) -> str:
    where = address(model)
    if status == 401 or (status == 400 and "api key" in said):
        problem = "refused the token" if model.entra_id else "refused the key" if model.api_key else "needs a key"
        return f"{where} {problem}. Check {key_setting(model)}."
    if status == 403:
        return f"{where} does not let this key use the model {model.name!r}. Check {key_setting(model)}."
    if status == 404:
        return _not_found(model)
    if status == 402 or ("quota" in said and "rate limit" not in said):
        return f"The account at {where} has used up its quota."
    if status == 429:
        return f"The rate limit of {where} was reached. Wait, then ask again."
    if status == 413 or re.search("context[_ ](length|size)", said):
        return too_long(model)
    return _other_cause(model, status, said)


def _other_cause(model: Model, status: int, said: str) -> str:
    where = address(model)
    if "for api versions" in said:
        return f"The model {model.name!r} needs a newer OPENAI_API_VERSION (api_version). `v1` suits every model."
    if "v1/responses" in said:
        return f"The model {model.name!r} needs the Responses API. Set ASKPLOT_API (api) to auto or responses."
    if re.search("reasoning[._]effort|support thinking", said):
        return f"The model {model.name!r} refused its reasoning effort. Change or unset ASKPLOT_REASONING_EFFORT."
    if "content_filter" in said:
        return "The provider's content filter blocked the request."
    if "support tools" in said or "tool choice" in said:
        return f"The model {model.name!r} can't call functions, which askplot needs. Name another in ASKPLOT_MODEL."
    return f"The server at {where} failed. Try again later." if status >= 500 else f"{where} rejected the request."


def _not_found(model: Model) -> str:
    if model.ollama_name:
        return (
            f"Ollama at {address(model)} has no model {model.ollama_name!r}. Run `ollama pull {model.ollama_name}`. "
            "If that address is a gateway and not Ollama, set ASKPLOT_API (api) to chat."
        )
    if model.azure_endpoint:
        return (
            f"Azure has no deployment named {model.name!r} at {address(model)}. ASKPLOT_MODEL (--model) must be the "
            f"deployment's name, which may differ from its model's. Also check {url_setting(model)} and "
            "OPENAI_API_VERSION (api_version)."
        )
    return (
        f"{address(model)} has no model named {model.name!r}. Check ASKPLOT_MODEL (--model), and "
        f"{url_setting(model)}, which usually ends in /v1."
    )


def detail(model: Model, error: APIStatusError) -> str:
    said = str(error.body.get("message") or "") if isinstance(error.body, dict) else str(error.body or "")
    if said.lstrip().startswith("<"):  # a proxy's error page
        return ""
    url = urlsplit(model.azure_endpoint or model.base_url or "")
    for secret in filter(None, (model.api_key, url.password, url.query)):
        said = said.replace(secret, "[hidden]")
    return re.sub(r"\s+", " ", said).strip()[:300]
