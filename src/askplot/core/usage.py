"""What one answer cost."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class Usage:
    planner: Literal["embedded", "kernel", "local", "memory"] = "embedded"
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None  # in the currency of the user's prices
    seconds: float = 0.0
    plugin_calls: list[dict[str, Any]] = field(default_factory=list)  # {"name": "plugin-function", "arguments": {...}}
    sent: list[dict[str, Any]] = field(default_factory=list)  # each request's body, where the user asked to see it
