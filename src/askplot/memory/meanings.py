"""The approved questions that mean most nearly the same as a new one, by an embedding model's vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from askplot.memory.database import transaction
from askplot.memory.history import History

LEAST_SIMILARITY = 0.45  # docs/reusing.md shows what it finds


@dataclass(frozen=True)
class Embedder:
    name: str  # the vectors of two models can't be compared
    embed: Callable[[Sequence[str]], Any]  # gives a matrix of unit vectors


def nearest_in_meaning(history: History, question: str, schema_key: str, embedder: Embedder) -> list[str]:
    """The ids of examples, nearest first. Each is embedded once, when it is first compared."""
    import numpy as np

    query = """SELECT id, question, meanings.vector FROM examples JOIN answers USING (id)
        LEFT JOIN (SELECT id, vector FROM meanings WHERE model = ?) AS meanings USING (id)
        WHERE examples.schema_key = ? ORDER BY number DESC"""
    with transaction(history.path) as database:
        rows = database.execute(query, [embedder.name, schema_key]).fetchall()
    if not rows:
        return []
    (asked,) = embedder.embed([question])
    # Another length means that the name now stands for another model.
    vectors = {row["id"]: row["vector"] for row in rows if len(row["vector"] or b"") == asked.nbytes}
    if new := [row for row in rows if row["id"] not in vectors]:
        made = zip(new, embedder.embed([row["question"] for row in new]), strict=True)
        vectors |= {row["id"]: vector.tobytes() for row, vector in made}
        with transaction(history.path, write=True) as database:
            keep = "INSERT OR REPLACE INTO meanings SELECT id, ?, ? FROM examples WHERE id = ?"
            database.executemany(keep, [[embedder.name, vectors[row["id"]], row["id"]] for row in new])
    cosines = {row["id"]: float(np.frombuffer(vectors[row["id"]], dtype=np.float32) @ asked) for row in rows}
    return sorted((id for id in cosines if cosines[id] >= LEAST_SIMILARITY), key=lambda id: -cosines[id])
