"""The optimiser's own prompts, which are packaged files."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_PROMPTS = Environment(
    loader=PackageLoader("askplot.optimizer", "prompts"), trim_blocks=True, undefined=StrictUndefined
)


def wording(name: str, /, **values: Any) -> str:
    return _PROMPTS.get_template(f"{name}.jinja2").render(**values)
