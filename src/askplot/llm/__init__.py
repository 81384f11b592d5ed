"""Talking to a chat model: its settings, and a client that counts, caps and explains every call."""

from askplot.llm.client import MalformedCallError, complete, connect, run_sync
from askplot.llm.model import Model

__all__ = ["MalformedCallError", "Model", "complete", "connect", "run_sync"]
