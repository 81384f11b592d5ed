"""Which model to ask, where it is, and what it may see and spend."""

from __future__ import annotations

import copy
import math
import os
import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from askplot.core.errors import ModelError

OPENAI_URL = "https://api.openai.com/v1"
AZURE_API_VERSION = "2025-04-01-preview"
OLLAMA = "ollama/"
OLLAMA_PORT = 11434
OLLAMA_CONTEXT = 8_192
OLLAMA_REPLY = 1_024


def _switch(value: Any) -> bool:
    word = str(value).lower()
    if word not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("must be true or false")
    return word in ("1", "true", "yes", "on")


def _amount(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        raise ValueError("must be a number") from None
    if not 0 <= number < math.inf:
        raise ValueError("must be zero or more")
    return number


def _seconds(value: Any) -> float:
    if _amount(value) == 0:
        raise ValueError("must be above zero")
    return float(value)


def _count(value: Any) -> int:
    if not _amount(value).is_integer() or float(value) < 1:
        raise ValueError("must be a whole number above zero")
    return int(float(value))


def _prices(value: Any) -> tuple[float, ...]:
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) not in (2, 4):
        raise ValueError("must be the prices of a million input and output tokens, such as 2.5,10")
    return tuple(_amount(part) for part in parts)


def _one_of(*words: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if value not in words:
            raise ValueError(f"must be {', '.join(words[:-1])} or {words[-1]}")
        return str(value)

    return parse


def _path(value: Any) -> Path:
    return Path(value).expanduser()


def _folders(value: Any) -> tuple[Path, ...]:
    parts = str(value).split(os.pathsep) if isinstance(value, str | Path) else value
    return tuple(_path(part) for part in parts if part)


def _option(variable: str, parse: Callable[[Any], Any], default: Any = None) -> Any:
    """A field that, left blank, comes from an environment variable."""
    return field(default=None, metadata={"variable": variable, "parse": parse, "default": default})


@dataclass(frozen=True)
class Model:
    """A chat model at OpenAI, Azure OpenAI, Ollama or a compatible URL. What is blank comes from the environment."""

    name: str  # on Azure, the deployment's name
    _: KW_ONLY
    api_key: str | None = field(default=None, repr=False)
    base_url: str | None = field(default=None, repr=False)  # a URL can hold a password
    azure_endpoint: str | None = field(default=None, repr=False)
    api_version: str = _option("OPENAI_API_VERSION", str, AZURE_API_VERSION)
    stronger: str | Model | None = _option("ASKPLOT_STRONGER_MODEL", lambda value: value)  # noqa: RUF009
    review: bool = _option("ASKPLOT_REVIEW", _switch, False)
    rank: bool = _option("ASKPLOT_RANK", _switch, False)
    search: bool = _option("ASKPLOT_SEARCH", _switch, False)
    schema_only: bool = _option("ASKPLOT_SCHEMA_ONLY", _switch, False)
    show_sent: bool = _option("ASKPLOT_SHOW_SENT", _switch, False)
    max_calls: int = _option("ASKPLOT_MAX_CALLS", _count, 12)
    max_tokens: int = _option("ASKPLOT_MAX_TOKENS", _count, 60_000)
    prices: tuple[float, ...] | None = _option("ASKPLOT_PRICES", _prices)  # a second pair is the stronger model's
    timeout: float = _option("ASKPLOT_TIMEOUT", _seconds, 120.0)
    temperature: float | None = _option("ASKPLOT_TEMPERATURE", _amount)  # unset, because reasoning models refuse it
    plugins: tuple[Path, ...] = _option("ASKPLOT_PLUGINS", _folders, ())
    prompt: Path | None = _option("ASKPLOT_PROMPT", _path)  # noqa: RUF009
    allow_unconfined: bool = _option("ASKPLOT_ALLOW_UNCONFINED", _switch, False)
    reasoning_effort: str | None = _option("ASKPLOT_REASONING_EFFORT", str)  # each service has its own words for it
    api: str = _option("ASKPLOT_API", _one_of("auto", "chat", "responses"), "auto")
    entra_id: bool = _option("ASKPLOT_ENTRA_ID", _switch, False)
    context_size: int | None = _option("ASKPLOT_CONTEXT_SIZE", _count)
    max_reply: int | None = _option("ASKPLOT_MAX_REPLY", _count)
    planning: str = _option("ASKPLOT_PLANNING", _one_of("auto", "tools", "paired", "alone"), "auto")

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ModelError("A model needs a name, such as gpt-4o-mini. On Azure it is the deployment's name.")
        for fill in (self._options, self._endpoint):
            for name, value in fill().items():
                object.__setattr__(self, name, value)

    @property
    def ollama_name(self) -> str | None:
        """Ollama's name for the model, if it is there: it is called ollama/NAME, or its URL has Ollama's port."""
        is_there = self.name.startswith(OLLAMA) or urlsplit(self.base_url or "").port == OLLAMA_PORT
        return self.name.removeprefix(OLLAMA) if is_there and self.api == "auto" else None

    @property
    def plans_by(self) -> str:
        """With `tools`, or by a short prompt: `paired` with the embedded planner, or `alone`."""
        if self.planning != "auto":
            return self.planning
        return "paired" if self.name.startswith(OLLAMA) and self.api == "auto" else "tools"

    @property
    def context(self) -> int | None:
        return self.context_size or (OLLAMA_CONTEXT if self.ollama_name else None)

    @property
    def reply_cap(self) -> int | None:
        return self.max_reply or (OLLAMA_REPLY if self.ollama_name else None)

    @property
    def azure_root(self) -> str | None:
        """The endpoint without the path that Azure's portal shows after it."""
        return self.azure_endpoint and re.sub(r"(/openai(/v1)?)?/*$", "", self.azure_endpoint, count=1)

    @property
    def azure_v1_url(self) -> str | None:
        return self.azure_root and f"{self.azure_root}/openai/v1"

    @property
    def on_azure_v1(self) -> bool:
        endpoint = self.azure_endpoint
        return endpoint is not None and (self.api_version == "v1" or endpoint.rstrip("/") == self.azure_v1_url)

    @staticmethod
    def resolve(model: str | Model | None) -> Model | None:
        """The model that was named, here or in ASKPLOT_MODEL. A key alone names none."""
        if isinstance(model, Model):
            return model
        name = model or _variable("ASKPLOT_MODEL")
        return Model(name) if name else None

    def _options(self) -> dict[str, Any]:
        return {each.name: setting(each.name, getattr(self, each.name)) for each in fields(self) if each.metadata}

    def _endpoint(self) -> dict[str, str | None]:
        base_url, azure = self.base_url or None, self.azure_endpoint or None
        if base_url and azure:
            raise ModelError("Give a model either base_url or azure_endpoint, not both.")
        if self.name.startswith(OLLAMA) and self.api == "auto":  # no other service's address or key applies
            return {"base_url": _ollama_url(base_url), "azure_endpoint": None, "api_key": self.api_key or None}
        if not base_url and not azure:
            base_url = _variable("OPENAI_BASE_URL")
            azure = None if base_url else _variable("AZURE_OPENAI_ENDPOINT")
        if not _is_http(azure or base_url or OPENAI_URL):
            setting = "AZURE_OPENAI_ENDPOINT (azure_endpoint)" if azure else "OPENAI_BASE_URL (base_url)"
            raise ModelError(f"{setting} must be a URL that starts with http:// or https://.")
        key_variable = "AZURE_OPENAI_API_KEY" if azure else "OPENAI_API_KEY"
        key = (self.api_key or "").strip() or _variable(key_variable)
        if key and not (key.isascii() and key.isprintable()):
            raise ModelError(f"{key_variable} (api_key) has a character that no key has. Copy it again.")
        return {"base_url": None if azure else base_url or OPENAI_URL, "azure_endpoint": azure, "api_key": key}


def setting(name: str, given: Any = None) -> Any:
    """One of a model's settings: as given, else from its variable, else its default."""
    option, source = Model.__dataclass_fields__[name].metadata, name
    if given is None or given == "":
        source = option["variable"]
        given = _variable(source)
    try:
        return option["default"] if given is None else option["parse"](given)
    except (TypeError, ValueError) as error:
        raise ModelError(f"The model setting {source} is {given!r}, but {error}.") from None


def escalation(model: Model) -> tuple[Model, ...]:
    """The models to try in turn. The stronger one is bound by the first one's privacy and caps."""
    if isinstance(model.stronger, Model):
        bounds = {name: getattr(model, name) for name in ("schema_only", "show_sent", "max_calls", "max_tokens")}
        return model, replace(model.stronger, **bounds)
    if model.stronger:
        stronger = sibling(model, model.stronger)
        object.__setattr__(stronger, "prices", (model.prices or ())[2:] or None)  # `replace` would refill a blank
        return model, stronger
    return (model,)


def successor(model: Model) -> Model:
    """The stronger model by itself, to take over from a small one."""
    alone = copy.copy(escalation(model)[-1])
    object.__setattr__(alone, "stronger", None)  # `replace` would refill a blank
    return alone


def sibling(model: Model, name: str) -> Model:
    """Another model with the same settings, at the same endpoint unless just one of the two is Ollama's."""
    moves = name.startswith(OLLAMA) != model.name.startswith(OLLAMA) and model.api == "auto"
    elsewhere: dict[str, Any] = dict.fromkeys(("base_url", "azure_endpoint", "api_key") if moves else ())
    return replace(model, name=name, **elsewhere)


def _ollama_url(given: str | None) -> str:
    """As Ollama reads OLLAMA_HOST, where the scheme and the port may be left out."""
    url = given or _variable("OLLAMA_HOST") or "127.0.0.1"
    if "://" not in url:
        url = f"http://{url}" if re.search(r":\d+(/|$)", url) else f"http://{url.rstrip('/')}:{OLLAMA_PORT}"
    if not _is_http(url):
        raise ModelError("OLLAMA_HOST (base_url) must be a host, such as 127.0.0.1:11434, or an http:// URL.")
    return url.replace("//0.0.0.0", "//127.0.0.1", 1)  # an address to listen on, which Windows can't connect to


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
