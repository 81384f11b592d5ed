"""The data dictionary: what a user says of their tables, in YAML. docs/dictionary.md describes the format."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, get_args

import yaml

from askplot.core.errors import DataError
from askplot.core.profile import Family, FamilyKind, Metric, PlaceKind, QuantityKind, Role, RowKindName, TimeKind
from askplot.language.spelling import fold

VERSION = 1
FOLDER_DICTIONARY = "askplot.yaml"
SUFFIX = ".askplot.yaml"
MAX_BYTES = 2_000_000

_CHOICES = {
    "role": get_args(Role),
    "place": get_args(PlaceKind),
    "time": get_args(TimeKind),
    "quantity": get_args(QuantityKind),
}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class ColumnEntry:
    label: str = ""
    description: str = ""
    synonyms: tuple[str, ...] = ()
    unit: str | None = None
    role: Role | None = None
    additive: bool | None = None
    place: PlaceKind | None = None
    time: TimeKind | None = None
    geojson: Path | None = None
    codes: dict[str, str] = field(default_factory=dict)
    order: tuple[str, ...] | None = None
    aggregates: tuple[str, ...] | None = None
    refers_to: str | None = None
    quantity: QuantityKind | None = None
    parts: tuple[str, ...] | None = None
    scale: float | None = None
    weight: str | None = None  # here and below, "" says that there is none, where None leaves it to be inferred
    repeats_in: str | None = None


@dataclass(frozen=True)
class RowsEntry:
    kind: RowKindName | None = None
    tally: str | None = None
    parent: str | None = None
    time: str | None = None


@dataclass(frozen=True)
class TableEntry:
    file: Path | None = None  # the dictionary that says this
    description: str = ""
    source: str = ""
    synonyms: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    read: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, ColumnEntry] = field(default_factory=dict)
    metrics: tuple[Metric, ...] = ()
    rows: RowsEntry = RowsEntry()
    families: tuple[Family, ...] | None = None


def beside(table_file: Path) -> list[Path]:
    """Where a table's dictionary may lie. A later one wins."""
    return [table_file.parent / FOLDER_DICTIONARY, table_file.parent / (stem(table_file) + SUFFIX)]


def stem(table_file: Path) -> str:
    packed = table_file.suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zip")
    return Path(table_file.stem).stem if packed else table_file.stem


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name as it is spelled in `names`, where only case or punctuation differ."""
    names = list(names)
    return wanted if wanted in names else next((name for name in names if fold(name) == fold(wanted)), None)


def load_dictionary(path: Path) -> dict[str, TableEntry]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise DataError(f"The dictionary {path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
        document = yaml.load(path.read_bytes(), _TextLoader)
    except OSError as error:
        raise DataError(f"The dictionary {path} can't be read: {error.strerror}.") from None
    except yaml.reader.ReaderError:
        raise DataError(f"The dictionary {path} isn't UTF-8 text. Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DataError(
            f"The dictionary {path} isn't valid YAML at line {line}: {error.problem}. "
            "Indent with plain spaces, follow each colon with one, and put text that has a colon in quotes."
        ) from None
    except RecursionError:
        raise DataError(f"The dictionary {path} is nested too deeply.") from None
    top = _Section(path, (), document).only("version", "tables")
    if top.text("version") != str(VERSION):
        found = f"has version {top.text('version')}" if top.text("version") else "has no version"
        raise DataError(f"The dictionary {path} {found}, and this askplot reads `version: {VERSION}`.")
    return {name: _table(section) for name, section in top.sections("tables").items()}


class _TextLoader(yaml.BaseLoader):
    """Keeps every scalar as text, so that the codes NO and 010 don't become false and 8. Refuses repeated keys."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            keys = [key.value for key, _ in node.value]
            repeated = next(key for position, (key, _) in enumerate(node.value) if key.value in keys[:position])
            raise yaml.MarkedYAMLError(problem=f"{repeated.value!r} is there twice", problem_mark=repeated.start_mark)
        return mapping


class _Section:
    """One mapping of the file, which knows its place there for the sake of error messages."""

    def __init__(self, file: Path, trail: tuple[str, ...], content: Any) -> None:
        self.file, self.trail = file, trail
        if content and not isinstance(content, dict):
            self.fail("expected `name: value` lines")
        self.content: dict[str, Any] = content or {}

    def fail(self, problem: str) -> NoReturn:
        place = f", under {' > '.join(self.trail)}" if self.trail else ""
        raise DataError(f"In the dictionary {self.file}{place}: {problem}.")

    def only(self, *known: str) -> _Section:
        for key in self.content.keys() - set(known):
            self.fail(f"{key!r} is not a setting. The settings here are {', '.join(known)}")
        return self

    def text(self, key: str) -> str:
        value = self.content.get(key, "")
        if not isinstance(value, str):
            self.fail(f"{key} must be text; put it in quotes")
        return "" if value in ("null", "~") else value.strip()

    def texts(self, key: str) -> tuple[str, ...] | None:
        value = self.content.get(key, "")
        if isinstance(value, str):
            return (self.text(key),) if self.text(key) else None
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self.fail(f"{key} must be a list, such as [first, second]")
        return tuple(value)

    def choice(self, key: str, choices: Iterable[str]) -> Any:
        value = self.text(key).lower()
        if value and value not in choices:
            self.fail(f"{key} is {self.text(key)!r}, and must be one of {', '.join(choices)}")
        return value or None

    def column(self, key: str) -> str | None:
        """A column's name. `none` is "", which overrules an inference."""
        return "" if self.text(key).lower() == "none" else self.text(key) or None

    def section(self, key: str) -> _Section:
        return _Section(self.file, (*self.trail, key), self.content.get(key))

    def sections(self, key: str) -> dict[str, _Section]:
        parent = self.section(key)
        return {name: parent.section(name) for name in parent.content}


def _table(section: _Section) -> TableEntry:
    section.only("description", "source", "synonyms", "key", "read", "columns", "metrics", "rows", "families")
    read, rows = section.section("read"), section.section("rows").only(*RowsEntry.__dataclass_fields__)
    families = tuple(_family(name, family) for name, family in section.sections("families").items())
    return TableEntry(
        file=section.file,
        description=section.text("description"),
        source=section.text("source"),
        synonyms=section.texts("synonyms") or (),
        key=section.texts("key") or (),
        read={option: _reading_option(option, value) for option, value in read.content.items()},
        columns={name: _column(column) for name, column in section.sections("columns").items()},
        metrics=tuple(_metric(name, metric) for name, metric in section.sections("metrics").items()),
        rows=RowsEntry(rows.choice("kind", get_args(RowKindName)), *map(rows.column, ("tally", "parent", "time"))),
        families=families if "families" in section.content else None,
    )


def _reading_option(option: str, value: Any) -> Any:
    if not isinstance(value, str) or option in ("sheet", "encoding", "missing", "text_columns"):
        return value
    return (
        int(value)
        if value.isdecimal()
        else _TRUTH.get(value.lower(), value.lower() if option == "date_order" else value)
    )


def _column(section: _Section) -> ColumnEntry:
    section.only(*ColumnEntry.__dataclass_fields__)
    codes = section.section("codes")
    label, parts, scale = section.text("label"), section.texts("parts"), section.text("scale")
    if parts and len(parts) != 2:
        section.fail("parts must be the numerator and the denominator, such as [clicks, impressions]")
    if scale and not scale.replace(".", "", 1).isdecimal():
        section.fail("scale must be a number, such as 100")
    return ColumnEntry(
        label=label,
        description=section.text("description"),
        synonyms=tuple(dict.fromkeys(filter(None, (label, *(section.texts("synonyms") or ()))))),
        unit=section.text("unit") or None,
        additive=_TRUTH.get(section.choice("additive", _TRUTH)),
        geojson=(section.file.parent / section.text("geojson")).resolve() if section.text("geojson") else None,
        codes={code: codes.text(code) for code in codes.content},
        order=section.texts("order"),
        aggregates=section.texts("aggregates"),
        refers_to=section.text("refers_to") or None,
        parts=parts,
        scale=float(scale) if scale else None,
        weight=section.column("weight"),
        repeats_in=section.column("repeats_in"),
        **{key: section.choice(key, choices) for key, choices in _CHOICES.items()},
    )


def _metric(name: str, section: _Section) -> Metric:
    section.only("sql", "description", "synonyms", "unit")
    if not section.text("sql"):
        section.fail("a metric needs `sql`, such as SUM(amount)")
    synonyms = section.texts("synonyms") or ()
    return Metric(name, section.text("sql"), section.text("description"), synonyms, section.text("unit") or None)


def _family(name: str, section: _Section) -> Family:
    section.only("kind", "columns", "labels", "write_ins")
    columns = section.texts("columns") or ()
    labels = section.texts("labels") or columns
    if len(columns) < 2 or len(labels) != len(columns):
        section.fail("a family needs two or more `columns`, and as many `labels` if it has any")
    kind: Any = section.choice("kind", get_args(FamilyKind)) or "members"
    return Family(name, kind, columns, labels, section.texts("write_ins") or ())
