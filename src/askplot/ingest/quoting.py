"""Writes the SQL and Python of a recipe, so that text from the data stays text in both."""

import glob
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from askplot.core.sql import string

_WIDTH = 100


def literal(text: str) -> str:
    """A SQL string on one line: a script is indented, which would change a line break inside a string."""
    if text.isprintable():
        return string(text)
    parts = re.split(r"([\x00-\x1f\x7f\x85\u2028\u2029])", text)
    joined = " || ".join(f"chr({ord(part)})" if n % 2 else string(part) for n, part in enumerate(parts) if part)
    return f"({joined})" if len(parts) > 1 else joined


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def file_argument(path: Path) -> str:
    """A path that DuckDB takes as it is, with no wildcards and no columns made of `key=value` folders."""
    return literal(glob.escape(str(path))) + (", hive_partitioning = false" if "=" in str(path) else "")


def tripwire(faults: Iterable[tuple[str, str]]) -> str:
    """A condition that is true, or fails with the message of the first test that holds. OR would be twice as slow."""
    cases = " ".join(f"WHEN {test} THEN error({string(message)})" for test, message in faults)
    return cases and f"CASE {cases} ELSE true END"


def packed(items: Iterable[str]) -> str:
    """Items with commas between them, in as few lines as fit."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) < _WIDTH and "\n" not in item + lines[-1]:
            lines[-1] += ", " + item
        else:
            lines.append(item)
    return ",\n".join(lines)


def enclosed(opening: str, body: str, closing: str) -> str:
    if "\n" not in body and len(opening + body) < _WIDTH:
        return opening + body + closing
    return f"{opening.rstrip()}\n{textwrap.indent(body, '    ')}\n{closing.lstrip()}".rstrip()


def execution(sql: str) -> str:
    """The Python statement that runs `sql`."""
    if '"""' in sql or not sql.replace("\n", "").isprintable():
        return enclosed("con.execute(", "\n".join(repr(line + "\n") for line in sql.split("\n")), ")")
    prefix = "r" if "\\" in sql else ""
    return f'con.execute({prefix}"""\n{textwrap.indent(sql, "    ")}\n""")'


def python(value: str | Path) -> str:
    """A Python string, in double quotes where that needs no escaping."""
    text = repr(str(value))
    return f'"{text[1:-1]}"' if '"' not in text and "\\'" not in text else text
