"""Tune the kernel planner's prompt against evaluation cases, within a budget of model calls."""

from askplot.optimizer.search import Settings
from askplot.optimizer.tuning import Tuned, optimize

__all__ = ["Settings", "Tuned", "optimize"]
