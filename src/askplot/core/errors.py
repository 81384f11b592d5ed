"""Failures that are expected, and worded for whoever can fix them."""


class AskplotError(Exception):
    """A problem whose message names the cause, and is shown to the user without a traceback."""


class DataError(AskplotError):
    """A source, dictionary or style file can't be read."""


class ModelError(AskplotError):
    """The model's endpoint failed, or is set up wrongly."""


class PlanError(AskplotError):
    """A query, check or script failed. The message tells a planner how to repair the plan.

    `without_values` says the same with no cell value in it, for schema-only mode. Whoever raises the error vouches for
    that wording: left out, it is a fixed sentence, so that forgetting it can't leak anything.
    """

    def __init__(self, message: str, *, without_values: str | None = None) -> None:
        super().__init__(message)
        self.without_values = without_values or "The plan failed. The reason is withheld because it may quote the data."

    @classmethod
    def about_schema(cls, message: str) -> "PlanError":
        """An error whose message quotes only names, types and the plan's own text."""
        return cls(message, without_values=message)


class EmptyResultError(PlanError):
    """The plan is sound, but no row meets its conditions."""


def how_to_install(extra: str) -> str:
    """In double quotes, which every shell takes."""
    return f'In askplot\'s folder, run: uv sync --inexact --extra {extra} (or pip install ".[{extra}]")'
