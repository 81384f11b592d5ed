"""What a user can say about a file, where the file itself leaves room for doubt."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from askplot.core.errors import DataError

DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ReadOptions:
    """Each option left blank is inferred from the file."""

    date_order: DateOrder | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # counted from 1; 0 says that there is no header
    header_rows: int | None = None  # how many rows the header has
    sheet: str | None = None
    missing: tuple[str, ...] = ()  # further cells that mean "no value"
    text_columns: tuple[str, ...] = ()  # columns to leave as they are written
    keep_totals: bool = False
    unpivot: bool | None = None  # turn columns that are periods into rows

    def __post_init__(self) -> None:
        _require("date_order", self.date_order in (None, "dmy", "mdy", "ymd"), "dmy, mdy or ymd")
        _require("decimal", self.decimal in (None, ".", ","), '"." or ","')
        _require("encoding", self.encoding is None or _is_encoding(self.encoding), "an encoding, such as cp1252")
        _require("delimiter", self.delimiter is None or _is_delimiter(self.delimiter), "one character")
        _require("header_row", _is_count(self.header_row, 0), "a row's number, or 0 for no header")
        _require("header_rows", _is_count(self.header_rows, 1), "a number of rows")
        _require("keep_totals", isinstance(self.keep_totals, bool), "true or false")
        _require("unpivot", isinstance(self.unpivot, bool | None), "true or false")

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> "ReadOptions":
        """Options as a dictionary file writes them. Raises DataError for one that is unknown or wrong."""
        known = [field.name for field in fields(cls)]
        if not isinstance(given, Mapping):
            raise DataError(f"Reading options are names with values. The names are {', '.join(known)}.")
        for name in given:
            if name not in known:
                raise DataError(f"There is no reading option {name!r}. The options are {', '.join(known)}.")
        values = {name: value for name, value in given.items() if value is not None}
        for name in {"missing", "text_columns"} & values.keys():
            items = values[name] if isinstance(values[name], list | tuple) else [values[name]]
            values[name] = tuple(str(item) for item in items)
        if "sheet" in values:
            values["sheet"] = str(values["sheet"])  # YAML reads a sheet named 2024 as a number
        if values.get("delimiter") in ("tab", "\\t"):
            values["delimiter"] = "\t"
        return cls(**values)


def _require(option: str, holds: bool, expected: str) -> None:
    if not holds:
        raise DataError(f"The reading option {option} must be {expected}.")


def _is_count(value: object, least: int) -> bool:
    return value is None or (type(value) is int and value >= least)


def _is_delimiter(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1 and value not in '"\r\n'


def _is_encoding(name: str) -> bool:
    try:
        "".encode(codecs.lookup(name).name)
    except (LookupError, TypeError):
        return False
    return True
