"""Quoting, so that names and values from the data stay text in SQL."""


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
