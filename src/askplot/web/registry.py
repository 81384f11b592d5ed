"""The live conversations: how many, for how long, and the threads that work for them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import anyio
from anyio import to_thread

from askplot.web.conversation import Conversation
from askplot.web.errors import Refusal
from askplot.web.settings import Settings
from askplot.web.store import Store

T = TypeVar("T")

SWEEP_SECONDS = 60
ENDED = "This conversation has ended, and its files and answers were deleted."


@dataclass
class _Entry:
    conversation: Conversation
    turn: anyio.Lock = field(default_factory=anyio.Lock)
    used: float = field(default_factory=time.monotonic)


class Registry:
    """Used only from the event loop, so it needs no lock of its own."""

    def __init__(self, settings: Settings, root: Path) -> None:
        self._settings, self.store = settings, Store(settings, root)
        self._entries: dict[str, _Entry] = {}
        # A thread for each conversation: however many wait on a model, the others don't queue behind them.
        self._threads = anyio.CapacityLimiter(settings.max_conversations)

    def start(self) -> Conversation:
        self._make_room()
        return self._open(self.store.create()).conversation

    def _make_room(self) -> None:
        if len(self._entries) >= self._settings.max_conversations:
            resting = [entry for entry in self._entries.values() if not entry.turn.locked()]
            if not resting:
                raise Refusal(429, "The server is busy with as many conversations as it can hold. Try again shortly.")
            self._remove(min(resting, key=lambda entry: entry.used))

    def _open(self, folder: Path) -> _Entry:
        self._entries[folder.name] = _Entry(Conversation(self._settings, self.store, folder))
        return self._entries[folder.name]

    def find(self, id: str) -> Conversation:
        return self._entry(id).conversation

    async def in_turn(self, id: str, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method of the conversation in a thread, after its earlier calls. Waiting takes no thread."""
        async with self._entry(id).turn:
            conversation = self.find(id)  # it may have ended during the wait
            try:
                return await to_thread.run_sync(method, conversation, *arguments, limiter=self._threads)
            finally:
                self._entry(id)  # idle time counts from the end of the work

    async def end(self, id: str) -> None:
        if id in self._entries:
            async with self._entry(id).turn:
                self._remove(self._entry(id))
        elif not self.store.find(id):
            raise Refusal(410, ENDED)
        if folder := self.store.find(id):
            self.store.delete(folder)

    async def expire_forever(self) -> None:
        while True:
            await anyio.sleep(min(SWEEP_SECONDS, self._settings.idle_seconds))
            self.expire(self._settings.idle_seconds)

    def expire(self, idle_seconds: float) -> None:
        for entry in list(self._entries.values()):
            if time.monotonic() - entry.used >= idle_seconds and not entry.turn.locked():
                self._remove(entry)

    def _entry(self, id: str) -> _Entry:
        """Looking a conversation up counts as using it."""
        if id not in self._entries:
            if (folder := self.store.find(id)) is None:
                raise Refusal(410, ENDED)
            self._make_room()
            self._open(folder)
        self._entries[id].used = time.monotonic()
        return self._entries[id]

    def _remove(self, entry: _Entry) -> None:
        """A kept conversation only leaves memory."""
        del self._entries[entry.conversation.id]
        entry.conversation.close()
        if not self._settings.keep:
            self.store.delete(entry.conversation.folder)
