"""The two ways for a model to finish: a typed plan, or a reply in words."""

from askplot.plugins.answer.plugin import AnswerPlugin

__all__ = ["AnswerPlugin"]
