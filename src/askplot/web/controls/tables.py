"""The forms that put a table's reading, or a column's meaning, right."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.catalog import Catalog
from askplot.web.controls.forms import Form
from askplot.web.records import Correction

_AS_READ = "As askplot read it"
_DATES = {_AS_READ: None, "Day first": "dmy", "Month first": "mdy", "Year first": "ymd"}
_DECIMALS = {_AS_READ: None, "A point, as in 1,234.5": ".", "A comma, as in 1.234,5": ","}
_ALPHABETS = {
    _AS_READ: None,
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Baltic": "cp1257",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "cp950",
    "Japanese": "cp932",
    "Korean": "cp949",
}
_ROLES = {
    "A number to calculate with": "measure",
    "A category": "category",
    "A time": "time",
    "A place": "place",
    "An ID": "identifier",
    "Free text": "text",
}
_NOT_TEXT = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet", ".sqlite", ".db", ".duckdb")


def table(form: Form, catalog: Catalog, name: str, said: Correction) -> Correction:
    stacked = said.stacked
    if said.parts:
        now = name in catalog.primary_names
        chosen = form.toggle("stacked", f"Treat the {len(said.parts)} parts as one table", now)
        stacked = stacked if chosen == now else chosen
    if not said.files:
        return replace(said, stacked=stacked)
    old, read = said.read, dict[str, Any]()
    read["date_order"] = form.choice("dates", "Dates such as 03/04/2025", _DATES, old.get("date_order"))
    read["decimal"] = form.choice("decimal", "Decimal mark", _DECIMALS, old.get("decimal"))
    hint = "Empty lets askplot find it. 0 says that there is none"
    read["header_row"] = form.count("header", "Row with the column names", old.get("header_row"), 0, hint)
    if not said.files[0].lower().endswith(_NOT_TEXT):
        read["encoding"] = form.choice("alphabet", "Alphabet", _ALPHABETS, old.get("encoding"))
    renamed = any(read.get(option) != old.get(option) for option in ("header_row", "encoding"))
    read["text_columns"] = None if renamed else old.get("text_columns")
    return replace(said, stacked=stacked, read=_given(read), columns={} if renamed else said.columns)


def column(form: Form, catalog: Catalog, table: str, name: str, said: Correction) -> Correction:
    known, settings = catalog.column(table, name), dict(said.columns.get(name, {}))
    if (label := form.text("label", "Its name in answers", known.label, "Empty for the column's own")) != known.label:
        settings["label"] = label
    as_text = said.read.get("text_columns", [])
    if said.files and (known.type != "text" or name in as_text) and not known.derived:
        types = {"Numbers or dates": False, "Text, exactly as written": True}
        if form.choice("type", "Type", types, name in as_text) != (name in as_text):
            # What was said of it as a number doesn't hold for text, nor the other way round.
            read = _given(said.read | {"text_columns": sorted({*as_text} ^ {name}) or None})
            return replace(said, read=read, columns={key: each for key, each in said.columns.items() if key != name})
    fitting = {"measure": known.numeric, "time": known.dated or known.time, "place": known.place}
    roles = {label: role for label, role in _ROLES.items() if fitting.get(role, True) or role == known.role}
    role = form.choice("role", "What it is", roles, known.role)
    if role != known.role:
        settings = _given({"role": role, "label": settings.get("label")})
    if role == "measure":
        if (unit := form.text("unit", "Unit", known.unit or "", ideas=["$", "€", "£", "%"])) != (known.unit or ""):
            settings["unit"] = unit
        additive = form.choice("additive", "Usually", {"Added up": True, "Averaged": False}, known.additive)
        if additive != known.additive or role != known.role:
            settings["additive"] = additive
    return replace(said, columns={key: each for key, each in (said.columns | {name: settings}).items() if each})


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
