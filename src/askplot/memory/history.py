"""Record answers and the user's verdicts on them."""

import json
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.core.plan import Plan
from askplot.memory.database import transaction
from askplot.memory.results import packed, unpacked
from askplot.memory.vectors import embed, question_key

if TYPE_CHECKING:
    import pandas as pd

Verdict = Literal["approved", "rejected"]

EXAMPLE_RANK = 8  # an answer that a model ranks above this becomes an example
SUMMARY = "id, created, question, status, verdict, reason, rank, origin, plan"


@dataclass(frozen=True)
class Origin:
    """What a question was asked of, and after."""

    data: list[str] | dict[str, str] | None = None  # None where it can't be opened again, as with a DataFrame
    dictionary: str | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    schema_key: str = ""
    after: str = ""  # the query that a follow-up edited
    earlier: Sequence[str] = ()  # the questions that led up to a follow-up


@dataclass(frozen=True)
class Record:
    id: str
    created: str
    question: str
    status: str
    verdict: Verdict | None
    reason: str
    rank: int | None
    origin: Origin
    plan: Plan | None

    @staticmethod
    def from_row(row: sqlite3.Row) -> "Record":
        plan = None if row["plan"] is None else Plan.from_dict(json.loads(row["plan"]))
        return Record(**{**dict(row), "origin": Origin(**json.loads(row["origin"])), "plan": plan})


@dataclass(frozen=True)
class History:
    path: Path

    def add(
        self, answer: dict[str, Any], origin: Origin, rank: int | None = None, table: "pd.DataFrame | None" = None
    ) -> None:
        """`table` is the answer's whole table, which is kept where the JSON lists only its first rows."""
        row = {
            "id": answer["id"],
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
            "question": answer["question"],
            "question_key": question_key(answer["question"]),
            "status": answer["status"],
            "schema_key": origin.schema_key,
            "rank": rank,
            "origin": json.dumps(asdict(origin)),
            "plan": answer["plan"] and json.dumps(answer["plan"]),
            "answer": json.dumps({**answer, "usage": {**answer["usage"], "sent": []}}),  # requests are shown, not kept
        }
        with transaction(self.path, write=True) as database:
            database.execute(f"INSERT INTO answers ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
            if table is not None and len(table) > len(answer["table"]) and (arrow := packed(table)):
                database.execute("INSERT INTO results (id, arrow) VALUES (?, ?)", [answer["id"], arrow])
            if rank is not None and rank > EXAMPLE_RANK:
                _keep_example(database, _find(database, answer["id"]))

    def get(self, id: str) -> Record:
        """The record with this id, or with the only id that starts so."""
        with transaction(self.path) as database:
            return _find(database, id)

    def answer(self, id: str) -> dict[str, Any]:
        with transaction(self.path) as database:
            row = database.execute("SELECT answer FROM answers WHERE id = ?", [_find(database, id).id]).fetchone()
        return dict(json.loads(row["answer"]))

    def table(self, id: str) -> "pd.DataFrame | None":
        """The answer's whole table, where its JSON lists only the first rows."""
        with transaction(self.path) as database:
            row = database.execute("SELECT arrow FROM results WHERE id = ?", [_find(database, id).id]).fetchone()
        return unpacked(row["arrow"]) if row else None

    def files(self) -> list[str]:
        """The data and dictionaries that any recorded answer was asked of."""
        with transaction(self.path) as database:
            origins = [Origin(**json.loads(row[0])) for row in database.execute("SELECT DISTINCT origin FROM answers")]
        data = [each.data.values() if isinstance(each.data, dict) else each.data or () for each in origins]
        return sorted({*(name for names in data for name in names), *filter(None, (o.dictionary for o in origins))})

    def latest(self, limit: int | None = None, verdict: Verdict | None = None) -> list[Record]:
        query = f"SELECT {SUMMARY} FROM answers WHERE ?1 IS NULL OR verdict = ?1 ORDER BY number DESC LIMIT ?2"
        with transaction(self.path) as database:
            return [Record.from_row(row) for row in database.execute(query, [verdict, -1 if limit is None else limit])]

    def approve(self, id: str) -> Record:
        """Reuse this answer's plan for the same question from now on, in place of any plan approved before."""
        with transaction(self.path, write=True) as database:
            record = _find(database, id)
            if record.plan is None:
                raise AskplotError(f"Answer {record.id} has no plan, so there is nothing to approve.")
            for other in _same_question(database, record):
                if other.verdict == "approved" or other.plan == record.plan:
                    _judge(database, other, None)
            _judge(database, record, "approved")
            _keep_example(database, record)
            return record

    def reject(self, id: str, reason: str = "") -> Record:
        """Stop reusing this answer's plan, or showing it as an example, whichever answer it was first stored with."""
        with transaction(self.path, write=True) as database:
            record = _find(database, id)
            for other in _same_question(database, record):
                if other.plan == record.plan:
                    _judge(database, other, None)
            _judge(database, record, "rejected", reason)
            return record

    def delete(self, ids: list[str] | None) -> list[str]:
        """Delete these answers, or with None every one, and give their whole ids."""
        with transaction(self.path, write=True) as database:
            if ids is None:
                whole_ids = [row["id"] for row in database.execute("SELECT id FROM answers")]
            else:
                whole_ids = list(dict.fromkeys(_find(database, id).id for id in ids))
            database.executemany("DELETE FROM answers WHERE id = ?", [[id] for id in whole_ids])
            return whole_ids


def default_history() -> History:
    return History(home() / "history.sqlite")


def chosen_history(record: bool | str | os.PathLike[str] = True) -> History | None:
    """Where to record: nowhere, in the named file, or in the shared history unless ASKPLOT_RECORD is off."""
    if not isinstance(record, bool):
        return History(Path(record).expanduser().absolute())
    switched_off = os.environ.get("ASKPLOT_RECORD", "").strip().lower() in ("off", "0", "false", "no")
    return default_history() if record and not switched_off else None


def _find(database: sqlite3.Connection, id: str) -> Record:
    query = f"SELECT {SUMMARY} FROM answers WHERE id >= ?1 AND id < ?1 || '~' AND ?1 <> '' LIMIT 2"
    rows = database.execute(query, [id]).fetchall()
    if not rows:
        raise AskplotError(f"The history has no answer with the id {id!r}. `askplot history` lists them.")
    if len(rows) > 1:
        raise AskplotError(f"More than one answer has an id that starts with {id!r}. Give more of it.")
    return Record.from_row(rows[0])


def _same_question(database: sqlite3.Connection, record: Record) -> list[Record]:
    """Judged answers and examples that were asked in the same words, of the same schema, after the same turn."""
    query = f"""SELECT {SUMMARY} FROM answers WHERE schema_key = ? AND question_key = ?
        AND (verdict IS NOT NULL OR id IN (SELECT id FROM examples))"""
    records = map(Record.from_row, database.execute(query, [record.origin.schema_key, question_key(record.question)]))
    return [other for other in records if other.origin.after == record.origin.after]


def _judge(database: sqlite3.Connection, record: Record, verdict: Verdict | None, reason: str = "") -> None:
    database.execute("UPDATE answers SET verdict = ?, reason = ? WHERE id = ?", [verdict, reason, record.id])
    database.execute("DELETE FROM examples WHERE id = ?", [record.id])


def _keep_example(database: sqlite3.Connection, record: Record) -> None:
    if record.plan is not None and not record.plan.follows_up:  # "only Texas" teaches nothing by itself
        row = [record.id, record.origin.schema_key, embed(record.question)]
        database.execute("INSERT INTO examples (id, schema_key, vector) VALUES (?, ?, ?)", row)
