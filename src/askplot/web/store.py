"""The folder of all conversations: temporary, or kept under ASKPLOT_HOME up to a limit."""

import json
import re
import secrets
import shutil
from pathlib import Path
from typing import Any

from askplot import ingest
from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.web.errors import Refusal
from askplot.web.records import RECORD, Record, bytes_in
from askplot.web.settings import MEGABYTE, Settings

_ID = re.compile(r"[\w-]{24}", re.ASCII)


def kept_folder() -> Path:
    folder = home() / "conversations"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise AskplotError(
            f"Can't keep conversations in {folder}: {error.strerror}. Set ASKPLOT_HOME, or pass --no-record."
        ) from None
    return folder


class Store:
    def __init__(self, settings: Settings, root: Path) -> None:
        self._settings, self._root = settings, root.resolve()
        self.served = json.dumps(settings.source.origin().data)
        self.used = bytes_in(root)  # it grows with each write, and is counted again before anything is refused

    def create(self) -> Path:
        folder = self._root / secrets.token_urlsafe(18)  # its name is the id: whoever knows it can use it
        folder.mkdir(mode=0o700)
        Record(served=self.served).save(folder)
        return folder

    def find(self, id: str) -> Path | None:
        return self._root / id if _ID.fullmatch(id) and (self._root / id / RECORD).exists() else None

    def delete(self, folder: Path) -> None:
        for path in folder.glob("*/*"):
            ingest.forget(path)  # a large file has a converted copy in the cache
        shutil.rmtree(folder, ignore_errors=True)

    def require_room(self, more: int = 0) -> None:
        limit = self._settings.keep_mb * MEGABYTE
        if self._settings.keep and self.used + more > limit:
            self.used = bytes_in(self._root)
            if self.used + more > limit:
                raise Refusal(
                    413, f"Kept conversations can take up to {self._settings.keep_mb:,} MB. Delete one to make room."
                )

    def listed(self) -> list[dict[str, Any]]:
        """Those with anything in them, the latest first."""
        found = (self._summary(path.parent) for path in self._root.glob(f"*/{RECORD}"))
        return sorted(filter(None, found), key=lambda each: each["changed"], reverse=True)

    def _summary(self, folder: Path) -> dict[str, Any] | None:
        try:
            record = Record.load(folder)
            if not (record.entries or record.files):
                return None
            title = next((entry.words for entry in record.entries if entry.words), "")
        except AskplotError as error:  # listed all the same, so that it can be deleted
            record, title = Record(), str(error)
        return {
            "id": folder.name,
            "title": title,
            "changed": record.changed,
            "files": record.files,
            "answers": len(record.entries),
            "bytes": bytes_in(folder),
            "same_data": record.served == self.served,
        }
