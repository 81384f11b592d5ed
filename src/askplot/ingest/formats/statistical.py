"""Stata and SPSS files. Their codes are read as the labels that they stand for."""

from __future__ import annotations

import struct
import warnings
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.core.errors import DataError
from askplot.ingest.findings import Findings
from askplot.ingest.formats.typed import load_frame
from askplot.ingest.names import tidy
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import python
from askplot.ingest.recipe import Table

if TYPE_CHECKING:
    import pandas as pd

READERS = {".dta": "read_dta", ".sav": "read_sav", ".zsav": "read_sav"}


def tables(path: Path, reader: str, options: ReadOptions) -> list[Table]:
    import pyreadstat

    try:
        with warnings.catch_warnings(action="ignore"):
            frame, about = getattr(pyreadstat, reader)(str(path))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError, struct.error) as error:
        raise DataError(f"it is damaged, or is no Stata or SPSS file ({error})") from None
    findings = Findings(labels={name: tidy(text) for name, text in about.column_names_to_labels.items() if text})
    lines = f"frame, about = pyreadstat.{reader}({python(path)})"
    for name, labels in about.variable_value_labels.items():
        if name in frame and _are_all_labelled(frame[name], labels):
            frame[name] = frame[name].map(labels)
            lines += f"\nframe[{python(name)}] = frame[{python(name)}].map(about.variable_value_labels[{python(name)}])"
            present = set(frame[name].dropna())
            findings.orders[name] = [label for label in dict.fromkeys(labels.values()) if label in present]
        elif name in frame:  # as an age is, with 99 for "Refused"
            codes = ", ".join(f"{code} is {label}" for code, label in list(labels.items())[:5])
            findings.note(
                f"Only some values of {name} have labels, and all were read as numbers: {codes}.", "caution", name
            )
    load = partial(
        load_frame, frame=frame, options=options, lines=lines, imports=("import pyreadstat",), about=findings
    )
    return [Table(load, title=about.file_label or "", header=partial(list, frame.columns))]


def _are_all_labelled(column: pd.Series[Any], labels: dict[Any, str]) -> bool:
    return bool(column.dropna().isin(list(labels)).all())
