"""What a server offers, and its limits."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from askplot.llm import Model
from askplot.pipeline import Source

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Settings:
    data: Any = None  # a conversation's tables until it uploads its own; None is the samples
    dictionary: Path | None = None  # of `data`
    date_order: Any = None
    style: Path | None = None
    model: Model | None = None
    record: bool = True
    shared_history: bool = False  # every conversation uses the user's own history, in place of a temporary one
    keep: bool = False  # one person's server: conversations and taught words outlive it, and can be listed
    keep_mb: int = 2000  # for all kept conversations together
    token: str | None = field(default=None, repr=False)
    upload_mb: int = 200  # for all of a conversation's files together
    max_files: int = 50
    max_conversations: int = 64
    max_answers: int = 50  # in a conversation that isn't kept; older ones can no longer be downloaded or judged
    idle_seconds: float = 2 * 3600

    @cached_property
    def source(self) -> Source:
        """`data`, read and profiled once for all conversations."""
        return Source(self.data, self.dictionary, self.date_order)
