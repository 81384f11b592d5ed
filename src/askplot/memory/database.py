"""The history file: SQLite, with numbered migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from askplot.core.errors import AskplotError

# A file's `user_version` is the number of migrations it has had. Add to the end, and never edit a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE answers (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            created TEXT NOT NULL,
            question TEXT NOT NULL,
            question_key TEXT NOT NULL,
            status TEXT NOT NULL,
            schema_key TEXT NOT NULL,
            verdict TEXT CHECK (verdict IN ('approved', 'rejected')),
            reason TEXT NOT NULL DEFAULT '',
            rank INTEGER,
            origin TEXT NOT NULL,
            plan TEXT,
            answer TEXT NOT NULL
        )""",
        "CREATE INDEX judged ON answers (schema_key, question_key) WHERE verdict IS NOT NULL",
        """CREATE TABLE examples (
            id TEXT PRIMARY KEY REFERENCES answers (id) ON DELETE CASCADE,
            schema_key TEXT NOT NULL,
            vector BLOB NOT NULL
        )""",
        "CREATE INDEX examples_by_schema ON examples (schema_key)",
    ),
    # The whole table of an answer whose JSON is cut, as an Arrow stream.
    ("CREATE TABLE results (id TEXT PRIMARY KEY REFERENCES answers (id) ON DELETE CASCADE, arrow BLOB NOT NULL)",),
    (
        """CREATE TABLE IF NOT EXISTS meanings (
            id TEXT NOT NULL REFERENCES examples (id) ON DELETE CASCADE,
            model TEXT NOT NULL,
            vector BLOB NOT NULL,
            PRIMARY KEY (id, model)
        )""",
    ),
)
LOCK_SECONDS = 30


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One connection for one transaction, so that threads, forks and other processes can all share the file."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # answers hold the user's data
        with closing(sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            _migrate(connection, path)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise AskplotError(f"Can't use the history file {path}: {error}.") from None


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    if _version(connection) == len(MIGRATIONS):
        return
    connection.execute("BEGIN IMMEDIATE")
    version = _version(connection)  # again under the lock: another process may have just migrated
    if version > len(MIGRATIONS):
        raise AskplotError(f"A newer askplot wrote {path} (history version {version}). Upgrade askplot to open it.")
    if version == 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise AskplotError(f"{path} is a database, but not an askplot history.")
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    connection.execute("COMMIT")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
