"""Bring what the user approved or rejected to bear on a new question."""

import json
import re
from collections.abc import Iterator

from askplot.core.plain import to_plain
from askplot.core.plan import Plan, Rejection, Turn
from askplot.memory.database import transaction
from askplot.memory.history import SUMMARY, History, Origin, Record, Verdict
from askplot.memory.meanings import Embedder, nearest_in_meaning
from askplot.memory.vectors import nearest, question_key

MOST_EXAMPLES = 3
LEAST_SIMILARITY = 0.4

RELATIVE_TIME = re.compile(
    r"\b(last|latest|past|previous|prior|this|next|current|recent|newest|today|yesterday|now|ago|ytd|mtd|to date)",
    re.IGNORECASE,
)
FIXED_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def approved_plan(history: History, question: str, schema_key: str, after: str = "") -> Record | None:
    """The approved answer to this very question, where its plan still means the same. `after` is the last query."""
    for record in _judged(history, "approved", question, schema_key):
        if record.origin.after == after and record.plan is not None and not _dated(question, record.plan):
            return record
    return None


def rejections(history: History, question: str, origin: Origin) -> tuple[Rejection, ...]:
    """The plans that were turned down for this question, oldest first."""
    records = reversed(_judged(history, "rejected", question, origin.schema_key))
    return tuple(Rejection(old.plan, old.reason) for old in records if old.plan and old.origin.after == origin.after)


def similar_examples(
    history: History, question: str, schema_key: str, embedder: Embedder | None = None
) -> tuple[Turn, ...]:
    """Approved and highly ranked answers to like questions on the same schema, nearest first."""
    examples: dict[str, Turn] = {}
    for record in _similar(history, question, schema_key, embedder):
        examples.setdefault(question_key(record.question), Turn(record.question, record.plan, record.status))
        if len(examples) == MOST_EXAMPLES:
            break
    return tuple(examples.values())


def approved_paraphrase(history: History, question: str, schema_key: str, embedder: Embedder) -> str | None:
    """The approved question that is nearest in meaning, if one is near. Asked again, it reuses its plan."""
    for record in _similar(history, question, schema_key, embedder):
        if approved_plan(history, record.question, schema_key):
            return record.question
    return None


def _similar(history: History, question: str, schema_key: str, embedder: Embedder | None) -> Iterator[Record]:
    if embedder is not None:
        return map(history.get, nearest_in_meaning(history, question, schema_key, embedder))
    with transaction(history.path) as database:
        query = "SELECT id, vector FROM examples WHERE schema_key = ? ORDER BY rowid DESC"
        rows = database.execute(query, [schema_key]).fetchall()
    near = nearest(question, [row["vector"] for row in rows], LEAST_SIMILARITY)
    return (history.get(rows[position]["id"]) for position in near)


def _judged(history: History, verdict: Verdict, question: str, schema_key: str) -> list[Record]:
    query = f"""SELECT {SUMMARY} FROM answers
        WHERE schema_key = ? AND question_key = ? AND verdict IS NOT NULL AND verdict = ? ORDER BY number DESC"""
    with transaction(history.path) as database:
        return [Record.from_row(row) for row in database.execute(query, [schema_key, question_key(question), verdict])]


def _dated(question: str, plan: Plan) -> bool:
    """Whether the plan turned words such as "last month" into dates, which would go stale."""
    fixed = plan.sql if plan.query is None else json.dumps(to_plain(plan.query))
    return bool(RELATIVE_TIME.search(question) and set(FIXED_YEAR.findall(fixed)) - set(FIXED_YEAR.findall(question)))
