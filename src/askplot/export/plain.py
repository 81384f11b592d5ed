"""Figures and tables as plain JSON, and tables as CSV."""

import base64
import datetime
import decimal
import math
import re
from typing import Any

import numpy as np
import pandas as pd

MAX_TABLE_ROWS = 1000
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[\d.,]+%?|-")


def figure_json(figure: Any) -> dict[str, Any]:
    """A figure, or its dict, with lists for arrays, ISO dates, and null for NaN."""
    # `to_dict` would copy the template and pack each array, only for it to be copied and unpacked here.
    parts = figure if isinstance(figure, dict) else {"data": figure._data, "layout": figure._layout}
    return {"data": _plain(parts.get("data", [])), "layout": _plain(parts.get("layout", {}))}


def table_json(frame: pd.DataFrame, limit: int = MAX_TABLE_ROWS) -> list[dict[str, Any]]:
    """The first `limit` rows as records."""
    rows = frame.head(limit)
    names = [str(name) for name in rows.columns]
    columns = [
        _plain(values.to_numpy(object) if values.dtype.kind != "M" else values.array) for _, values in rows.items()
    ]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def csv(frame: pd.DataFrame) -> str:
    """Every row. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    guarded = frame.apply(lambda values: values.astype(object).map(_as_text) if values.dtype.kind == "O" else values)
    # With this line end, a lone carriage return is quoted too, and so can't start a row of its own.
    header = [_as_text(str(name)) for name in frame.columns]
    return guarded.to_csv(index=False, header=header, lineterminator="\r\n", float_format=_without_noise)


def _without_noise(number: float) -> str:
    """A sum of cents ends in binary noise, as 437608.5420000012 does. Whole numbers keep every digit."""
    short = float(f"{number:.13g}")
    return repr(short if abs(number) < 1e10 else round(float(number), 3))


def _as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, dict):
        if "bdata" in value and "dtype" in value:
            return _array(_unpacked(value))
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | pd.api.extensions.ExtensionArray):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | pd.Series | pd.Index):
        return _array(np.asarray(value))
    return _scalar(value)


def _unpacked(packed: dict[str, Any]) -> np.ndarray[Any, Any]:
    flat = np.frombuffer(base64.b64decode(packed["bdata"]), packed["dtype"])
    return flat.reshape([int(size) for size in re.findall(r"\d+", str(packed.get("shape", "")))] or -1)


def _array(array: np.ndarray[Any, Any]) -> Any:
    if array.dtype.kind in "iub":
        return array.tolist()
    if array.dtype.kind == "f":
        return _with_nulls(array, ~np.isfinite(array))
    if array.dtype.kind == "M":
        missing = np.isnat(array)
        unit = next(unit for unit in ("D", "s", "us", "ns") if ((array == array.astype(f"M8[{unit}]")) | missing).all())
        return _with_nulls(array.astype(f"M8[{unit}]").astype(str), missing)
    return [_plain(item) for item in array] if array.ndim else _plain(array.item())


def _with_nulls(array: np.ndarray[Any, Any], missing: np.ndarray[Any, Any]) -> Any:
    cells = array.astype(object)
    cells[missing] = None
    return cells.tolist()


def _scalar(value: Any) -> Any:
    if isinstance(value, float | np.floating | decimal.Decimal):
        return float(value) if math.isfinite(value) else None
    if pd.isna(value):
        return None
    if isinstance(value, datetime.date | np.datetime64):
        return pd.Timestamp(value).isoformat().removesuffix("T00:00:00")
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    return _plain(value.to_plotly_json()) if hasattr(value, "to_plotly_json") else str(value)
