"""The two ways for a model to finish: a typed plan, or a reply in words."""

from .plugin import AnswerPlugin

__all__ = ["AnswerPlugin"]
