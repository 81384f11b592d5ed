"""Runs a plan under checks that need no model, and gathers what the user should know of its result."""

from askplot.checks.run import run_plan

__all__ = ["run_plan"]
