"""One visitor's files, session and answers. Its methods block, so the API calls them in threads."""

import pickle
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from askplot.answer import Answer
from askplot.core.errors import AskplotError
from askplot.session import Session
from askplot.web.errors import Refusal
from askplot.web.settings import Settings
from askplot.web.uploads import Upload, Uploads


class Conversation:
    def __init__(self, settings: Settings, root: Path) -> None:
        self.id = secrets.token_urlsafe(18)  # whoever knows it can use the conversation
        self.verdicts: dict[str, str | None] = {}  # by answer id, oldest first
        self._settings = settings
        self._folder = Path(tempfile.mkdtemp(dir=root)).resolve()
        self._uploads = Uploads(self._folder)
        self._session = self._new_session()

    def tables(self) -> dict[str, Any]:
        with self._errors_without_folders():
            described = {"tables": self._session.describe()["tables"], "suggestions": self._session.suggestions()}
        files = [{"name": name, "bytes": size} for name, size in self._uploads.sizes.items()]
        return {"files": files, **self._uploads.by_name(described)}

    def change_files(self, added: Sequence[Upload] = (), removed: str | None = None) -> dict[str, Any]:
        """Start again on the new set of files. If it can't be read, nothing changes."""
        if removed is not None and removed not in self._uploads.sizes:
            raise Refusal(404, "This conversation has no such file.")
        earlier = self._uploads, self._session
        kept = [self._uploads.folder / name for name in self._uploads.sizes if name != removed]
        self._uploads = discarded = Uploads(self._folder)
        try:
            with self._errors_without_folders():
                self._uploads.fill(kept, added, self._settings)
                self._session = self._new_session()
            tables = self.tables()
            discarded = earlier[0]
        except BaseException:
            self._uploads, self._session = earlier
            raise
        finally:
            discarded.delete()
        return tables

    def ask(self, question: str) -> dict[str, Any]:
        return self._keep(self._session.ask(question))

    def approve(self, id: str) -> None:
        with self._errors_without_folders():
            self._session.approve(self.answer(id))
        self.verdicts[id] = "approved"

    def reject(self, id: str, reason: str) -> dict[str, Any]:
        with self._errors_without_folders():
            second_try = self._session.reject(self.answer(id), reason)
        self.verdicts[id] = "rejected"
        return self._keep(second_try)

    def answer(self, id: str) -> Answer:
        try:
            if id in self.verdicts:
                return pickle.loads(self._answer_file(id).read_bytes())
        except FileNotFoundError:  # dropped a moment ago, by another request
            pass
        raise Refusal(404, f"This conversation has no such answer. It keeps its last {self._settings.max_answers}.")

    def start_over(self) -> None:
        self._session.reset()
        self._drop_answers(keep=0)

    def close(self) -> None:
        self._uploads.delete()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _new_session(self) -> Session:
        settings = self._settings
        return Session(
            self._uploads.source or settings.source,
            style=settings.style,
            model=settings.model,
            record=settings.record and (settings.shared_history or self._folder / "history.sqlite"),
        )

    def _keep(self, answer: Answer) -> dict[str, Any]:
        """Answers wait on disk, out of the uploads' reach, so that memory doesn't grow with their number or size."""
        words = self._uploads.by_name({"text": answer.text, "code": answer.code, "notes": answer.notes})
        answer = replace(answer, **words)
        self._answer_file(answer.id).write_bytes(pickle.dumps(answer))
        self.verdicts[answer.id] = None
        self._drop_answers(keep=self._settings.max_answers)
        return answer.to_dict()

    def _drop_answers(self, keep: int) -> None:
        while len(self.verdicts) > keep:
            oldest = next(iter(self.verdicts))
            del self.verdicts[oldest]
            self._answer_file(oldest).unlink()

    def _answer_file(self, id: str) -> Path:
        return self._folder / f"{id}.pickle"

    @contextmanager
    def _errors_without_folders(self) -> Iterator[None]:
        try:
            yield
        except AskplotError as error:
            error.args = (self._uploads.by_name(str(error)),)
            raise
