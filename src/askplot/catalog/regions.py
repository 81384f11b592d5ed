"""The user's own outlines: which column of a table names the features of a GeoJSON file."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import stems
from askplot.core.errors import DataError
from askplot.language.spelling import fold

MAX_BYTES = 50_000_000
MAX_NEIGHBOURS = 10


def named_outlines(column: ColumnStatistics, path: Path) -> str:
    """The feature key that fits the column best, in a file that the dictionary names."""
    share, key = _best_key(column, _feature_keys(path))
    if not share and column.count:
        raise DataError(f"No id or property of the features in {path} matches the values of {column.name!r}.")
    return key


def outlines_beside(column: ColumnStatistics, table: str, neighbours: Iterable[Path]) -> tuple[Path, str] | None:
    """A file whose features the column's values name. Small numbers match by chance, so they need a telling name."""
    if column.distinct < 2 or not (column.type == "text" or column.whole_numbers):
        return None
    for path in neighbours:
        try:
            keys = _feature_keys(path)
        except DataError:
            continue  # nobody named this file, so it may be meant for something else
        share, key = _best_key(column, keys)
        if share >= 0.8 and (not _numbered(column) or _named_alike(column.name, table, path, key)):
            return path, key
    return None


def neighbours_of(table_file: Path) -> list[Path]:
    return sorted(table_file.resolve().parent.glob("*.geojson"))[:MAX_NEIGHBOURS]


def _numbered(column: ColumnStatistics) -> bool:
    return column.type != "text" or 2 * sum(label.isdigit() for label in column.values) > len(column.values)


def _named_alike(column: str, table: str, path: Path, key: str) -> bool:
    words = set(stems(column)) - {"id", "code", "number", "no", "num"}
    theirs = set(stems(path.stem)) | set(stems(key.removeprefix("properties.")))
    return words <= theirs if words else set(stems(table)) <= theirs


def _best_key(column: ColumnStatistics, keys: dict[str, frozenset[str]]) -> tuple[float, str]:
    labels = {_label(value) for value, _ in zip(column.values, range(100), strict=False)}
    shares = {key: len(labels & names) / max(len(labels), 1) for key, names in keys.items()}
    best = max(shares, key=shares.__getitem__)
    return shares[best], best


def _label(value: Any) -> str:
    label = fold(str(int(value) if isinstance(value, float) and value.is_integer() else value))
    return label.lstrip("0") if label.isdigit() else label


def _feature_keys(path: Path) -> dict[str, frozenset[str]]:
    try:
        status = path.stat()
        if status.st_size > MAX_BYTES:
            raise DataError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB for outlines. Simplify it.")
        return _read_keys(path, status.st_mtime_ns)
    except OSError as error:
        raise DataError(f"The outlines in {path} can't be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise DataError(f"{path} isn't a GeoJSON FeatureCollection whose features each have an id or a name.") from None


@lru_cache(maxsize=32)
def _read_keys(path: Path, _modified: int) -> dict[str, frozenset[str]]:
    """The id and each property that tells the features apart, with its values."""
    features = json.loads(path.read_bytes())["features"]
    labels: dict[str, set[str]] = {}
    for feature in features:
        properties = {f"properties.{name}": value for name, value in (feature.get("properties") or {}).items()}
        for key, value in {"id": feature.get("id"), **properties}.items():
            if isinstance(value, str | int | float):
                labels.setdefault(key, set()).add(_label(value))
    keys = {key: frozenset(names) for key, names in labels.items() if len(names) >= 0.8 * len(features)}
    if not keys:
        raise ValueError("no key")
    return keys
