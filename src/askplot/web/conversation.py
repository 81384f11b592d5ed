"""One visitor's files, session and answers. Its methods block, so the API calls them in threads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlglot

from askplot.answer import Answer
from askplot.catalog import Catalog
from askplot.core.errors import AskplotError
from askplot.memory.words import Words, default_words
from askplot.web import phrasing
from askplot.web.corrected import CorrectedSource
from askplot.web.errors import Refusal
from askplot.web.records import Answers, Correction, Entry, Record
from askplot.web.sessions import PageSession
from askplot.web.settings import Settings
from askplot.web.store import Store
from askplot.web.uploads import Upload, Uploads, safe_name

MOST_UNDONE = 30


class Conversation:
    def __init__(self, settings: Settings, store: Store, folder: Path) -> None:
        self.id, self.folder, self.settings = folder.name, folder, settings
        self.record = Record.load(folder)
        self.answers = Answers(folder)
        self.uploads = Uploads(folder, self.record.folder, self.record.files)
        self._store = store
        if not self.uploads.names and self.record.served != store.served:
            self.record.turns, self.record.corrections = [], {}  # they were about other tables
        self._words = default_words() if settings.keep else Words(None)
        self._source: CorrectedSource | None = None  # unless it shares the server's
        self._session: PageSession | None = None

    @property
    def session(self) -> PageSession:
        if self._session is None:
            self._session = self._new_session()
            self._take_up(self.record.turns)
        return self._session

    @property
    def catalog(self) -> Catalog:
        with self._errors_without_folders():
            return self.session.catalog

    def tables(self) -> dict[str, Any]:
        with self._errors_without_folders():
            described: dict[str, Any] = {
                "tables": self.session.describe()["tables"],
                "suggestions": self.session.suggestions(),
            }
        for table in described["tables"]:
            table["notes"] = [note | {"text": phrasing.plain(note["text"])} for note in table["notes"]]
            table["correctable"] = bool(table["parts"] or self.files_of(table["name"]))
        files = [{"name": name, "bytes": size} for name, size in self.uploads.sizes().items()]
        return {"files": files, **self.uploads.by_name(described)}

    def change_files(self, added: Sequence[Upload] = (), removed: str | None = None) -> dict[str, Any]:
        """Start again on the new set of files. If it can't be read, nothing changes."""
        if removed is not None and removed not in self.uploads.names:
            raise Refusal(404, "This conversation has no such file.")
        if size := sum(upload.size for upload in added):
            self._store.require_room(size)
        record, old, new = self.record, self.uploads, Uploads(self.folder)
        changed = {removed, *(safe_name(upload.name) for upload in added)}
        # A stack's parts may be others now, and a new file's columns too.
        holding = {
            table: said for table, said in record.corrections.items() if not (said.parts or changed & {*said.files})
        }
        last = next((entry for entry in record.entries if record.turns and record.turns[-1] in entry.versions), None)
        gone = [*record.gone, *(last.files if last else ())]
        try:
            with self._reopening():
                self.uploads = new
                new.fill([old.folder / name for name in old.sizes() if name != removed], added, self.settings)
                self.record = replace(
                    record,
                    folder=new.folder.name,
                    files=new.names,
                    corrections=holding if old.names and new.names else {},
                    turns=[],
                    gone=[name for name in gone if name not in new.names],
                )
        finally:
            (old if self.uploads is new else new).delete()
        self._store.used += size
        return self.tables()

    def correct(self, corrections: dict[str, Correction]) -> None:
        """If the tables can't be read so, nothing changes."""
        with self._reopening():
            self.record = replace(self.record, corrections=corrections)

    def ask(self, question: str) -> dict[str, Any]:
        self.require_room()
        return self.add(self.session.ask(question), question)

    def run(self, plan: dict[str, Any]) -> dict[str, Any]:
        self.require_room()
        return self.add(self.session.run_as(plan))

    def complete(self, text: str) -> list[str]:
        with self._errors_without_folders():
            return self.session.complete(text)

    def taught(self) -> list[dict[str, str]]:
        known = {each.word: each.meaning for each in self._words.of(self.catalog)}
        return [{"word": word, "meaning": meaning} for word, meaning in known.items()]

    def teach(self, word: str, meaning: str) -> list[dict[str, str]]:
        with self._errors_without_folders():
            self.session.teach(word, meaning)
        return self.taught()

    def forget(self, word: str) -> list[dict[str, str]]:
        if not self._words.forget(word, self.catalog):
            raise Refusal(404, "That word was not taught for these tables.")
        return self.taught()

    def alternatives(self, id: str) -> list[str]:
        self.entry(id)
        with self._errors_without_folders():
            return self.session.alternatives(self.answers.undrawn(id))

    def approve(self, id: str) -> None:
        entry = self.entry(id)
        with self._errors_without_folders():
            self.session.approve(self.answers.undrawn(id))
        self.judge(entry, "approved")

    def reject(self, id: str, reason: str) -> dict[str, Any]:
        entry = self.entry(id)
        with self._errors_without_folders():
            second_try = self.session.reject(self.answers.undrawn(id), reason)
        self.judge(entry, "rejected")
        return self.add(second_try, reason.strip() or f"Try again: {second_try.question}")

    def turn_down(self, id: str) -> None:
        """Reject an answer without planning again, since another reading was picked."""
        entry = self.entry(id)
        self.session.go_back_to(id)  # its other readings are the choices of the last turn
        if self.session.history:
            self.session.history.reject(id)
        self.judge(entry, "rejected")

    def judge(self, entry: Entry, verdict: str | None) -> None:
        """One verdict can withdraw another answer's approval."""
        history = self.session.history
        for other in self.record.entries:
            if history and other.verdict == "approved":
                with suppress(AskplotError):  # a shared history may have been cleared
                    other.verdict = history.get(other.id).verdict
        entry.verdict = verdict
        self.save()

    def entry(self, id: str) -> Entry:
        for entry in self.record.entries.copy():
            if id in entry.versions:
                return entry
        limit = "" if self.settings.keep else f" It keeps its last {self.settings.max_answers}."
        raise Refusal(404, f"This conversation has no such answer.{limit}")

    def answer(self, id: str) -> Answer:
        self.entry(id)
        return self.answers.whole(id)

    def plain(self, id: str) -> dict[str, Any]:
        self.entry(id)
        return self.answers.plain(id)

    def add(self, answer: Answer, words: str = "", to: Entry | None = None) -> dict[str, Any]:
        """Keep an answer, as a new entry or as the next version of one."""
        bare = self.uploads.by_name({"text": answer.text, "code": answer.code, "notes": answer.notes})
        plain = replace(answer, **bare).to_dict()
        self._store.used += self.answers.add(plain, answer.table)
        entry = to or Entry(answer.id, [], words.encode(errors="replace").decode())
        entry.versions.append(answer.id)
        entry.files, entry.verdict = self._files_read(answer), None
        self.record.entries += [] if to else [entry]
        self.record.gone = [] if answer.plan else self.record.gone
        if len(entry.versions) > MOST_UNDONE + 1:
            self.answers.delete(entry.versions.pop(0))
        if not self.settings.keep:
            unpinned = [each for each in self.record.entries if each.key not in self.record.pins]
            self._drop(unpinned[: -self.settings.max_answers])
        self.save()
        return plain

    def undo(self, entry: Entry) -> None:
        if len(entry.versions) < 2:
            raise AskplotError("There is nothing to undo.")
        turns = [id for id in self.session.turn_ids if id not in entry.versions[-2:]]
        self.answers.delete(entry.versions.pop())
        self._take_up([*turns, entry.id])
        history = self.session.history
        self.judge(entry, history.get(entry.id).verdict if history else None)

    def start_over(self) -> None:
        self.session.reset()
        self._drop(self.record.entries.copy())
        self.record.pins, self.record.gone = [], []
        self.save()

    def save(self) -> None:
        if self._session is not None:
            self.record.turns = self._session.turn_ids
        self.record.changed = datetime.now(UTC).isoformat(timespec="milliseconds")
        self.record.save(self.folder)

    def require_room(self) -> None:
        self._store.require_room()

    def close(self) -> None:
        if self._source is not None:
            self._source.close()

    def files_of(self, table: str) -> list[str]:
        """Added files go by their names, and the server's by their paths."""
        files = filter(None, map(self.catalog.file, self.catalog.parts(table) or [table]))
        return list(dict.fromkeys(file.name if self.uploads.names else str(file) for file in files))

    def tables_read(self, plan: dict[str, Any] | None) -> list[str]:
        tables = sqlglot.parse_one(plan["sql"], "duckdb").find_all(sqlglot.exp.Table) if plan else ()
        return [name for name in dict.fromkeys(table.name for table in tables) if name in self.catalog.names]

    def _files_read(self, answer: Answer) -> list[str]:
        tables = self.tables_read(answer.plan) if self.uploads.names else ()
        return list(dict.fromkeys(name for table in tables for name in self.files_of(table)))

    def _new_session(self) -> PageSession:
        settings, uploads = self.settings, self.uploads
        corrections = {
            table: replace(said, files=[str(uploads.folder / name) for name in said.files])
            for table, said in self.record.corrections.items()
        }
        data, dictionary = (uploads.tables, None) if uploads.names else (settings.data, settings.dictionary)
        own = uploads.names or corrections
        self._source = CorrectedSource(data, dictionary, settings.date_order, corrections, self.folder) if own else None
        return PageSession(
            self._source or settings.source,
            self._words,
            self.record.colors,
            style=settings.style,
            model=settings.model,
            record=settings.record and (settings.shared_history or self.folder / "history.sqlite"),
        )

    def _take_up(self, ids: list[str]) -> None:
        kept = {id for entry in self.record.entries for id in entry.versions}
        with suppress(AskplotError):  # a damaged answer ends the chain of follow-ups, and no more
            self.session.take_up(self.answers.undrawn(id) for id in ids if id in kept)

    @contextmanager
    def _reopening(self) -> Iterator[None]:
        """Open the tables as the block leaves them, or else put everything back."""
        before = self.record, self.uploads
        self.close()
        self._source = self._session = None
        try:
            with self._errors_without_folders():
                yield
            self.tables()
            self.save()
        except BaseException:
            self.close()
            self.record, self.uploads = before
            self._source = self._session = None
            raise

    def _drop(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.record.entries.remove(entry)
            for id in entry.versions:
                self.answers.delete(id)

    @contextmanager
    def _errors_without_folders(self) -> Iterator[None]:
        try:
            yield
        except AskplotError as error:
            error.args = (self.uploads.by_name(str(error)),)
            raise
