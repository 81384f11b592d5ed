"""Several files or sheets of one shape as one more table: which belong together, and how their rows combine."""

from askplot.ingest.stacks.grouping import with_stacks

__all__ = ["with_stacks"]
