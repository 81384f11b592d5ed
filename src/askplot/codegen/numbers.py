"""How a column's numbers are written on its ticks and beside its marks: in one format for the whole chart."""

import math
from typing import Any

import numpy as np
import pandas as pd

from askplot.codegen import text
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Call, Code

SHORT_TICKS = {"exponentformat": "B", "minexponent": 2, "tickfont": {"textcase": "upper"}}  # Plotly's k becomes K
SMALL_SHORT_TICKS = {"tickformat": "~s", "tickfont": {"textcase": "upper"}}  # 200 and 1K, where the other has 0.2K
MOST_DECIMALS = 10
_PILED = ("bar", "area", "histogram")
_RUNNING = ("waterfall", "pareto")  # their axes reach a running total
_LETTERS = ("", "K", "M", "B", "T")


def is_compact(sketch: Sketch, name: str) -> bool:
    asked = sketch.fields[name].numbers.compact
    return "short-numbers" in sketch.style if asked is None else asked


def asked_decimals(sketch: Sketch, name: str) -> int | None:
    asked = sketch.fields[name].numbers.decimals
    return None if asked is None else min(max(asked, 0), MOST_DECIMALS)


def written(sketch: Sketch, name: str, value: Code, among: Any = None) -> Code:
    """The expression that writes one number of a column, as all of `among` are written: by default, the column."""
    field, decimals = sketch.fields[name], asked_decimals(sketch, name)
    if field.format == "plain" and decimals is None:
        return Code(f"label(rounded({value}, 2))")
    sizes = np.abs(pd.Series(sketch.frame[name] if among is None else among).to_numpy(float, na_value=0))
    if field.format == "fraction":
        value, sizes = Code(f"100 * {value}"), 100 * sizes
    signs = {"prefix": text.escape(field.prefix) or None, "suffix": text.escape(field.suffix) or None}
    compact, shared = is_compact(sketch, name), None
    if not sketch.own_scales or decimals is not None:  # panels of different measures have no format in common
        shared = _notation(sizes[np.isfinite(sizes) & (sizes > 0)], compact, decimals)
    if shared is None:
        return Code(str(Call("short" if compact else "in_full", value, **signs)))
    return Code(str(Call("fixed", value, shared[0], letter=shared[1] or None, **signs)))


def all_written(sketch: Sketch, name: str, values: Code | None = None, among: Any = None) -> Code:
    return Code(f"[{written(sketch, name, Code('value'), among)} for value in {values or sketch.values(name)}]")


def _notation(sizes: Any, compact: bool, asked: int | None) -> tuple[int, str] | None:
    """The decimals and the letter that give the largest three digits or so, and round none to zero."""
    if not len(sizes):
        return asked or 0, ""
    most = min(max(int(math.log10(sizes.max() / 0.9995)) // 3, 0), len(_LETTERS) - 1) if compact else 0
    for power in range(most, -1 if most == 0 else max(most - 2, 0), -1):
        scaled = sizes / 1000**power
        if asked is not None:
            return asked, _LETTERS[power]
        digits = math.floor(math.log10(scaled.max())) + 1
        decimals = max(3 - digits, 0)
        if scaled.min() * 10**decimals < 10 and digits >= 3 and power:  # 437K and 1.8K
            decimals += 1
        if scaled.min() * 10**decimals < 0.5:
            decimals += 1
        if scaled.min() * 10**decimals >= (0.5 if power <= 1 else 2) and decimals <= 6:
            while decimals and np.allclose(scaled.round(decimals), scaled.round(decimals - 1), rtol=0, atol=1e-9):
                decimals -= 1  # all would end in a zero
            return decimals, _LETTERS[power]
    return None


def number_ticks(sketch: Sketch, name: str) -> dict[str, Any]:
    field, values = sketch.fields[name], sketch.frame[name]
    largest = values.abs().max()
    if field.format == "plain":
        return {"tickformat": "~f", "hoverformat": ".2~f"}
    if field.format == "fraction":
        return {"tickformat": ",.2~%" if largest >= 0.001 else ".2~p", "hoverformat": ",.2~%"}
    axis: dict[str, Any] = {"hoverformat": ",.2~f" if largest >= 10 else ".4~g"}
    if field.suffix:
        axis["ticksuffix"] = text.escape(field.suffix)
    if field.prefix and (values.min() >= 0 or field.numbers.prefix):  # Plotly puts a minus after it
        axis["tickprefix"] = text.escape(field.prefix)
    axis |= _abbreviation(sketch, name, axis.get("tickprefix"), axis.get("ticksuffix"))
    if any(letter.islower() for letter in field.numbers.suffix + field.prefix):
        axis.pop("tickfont", None)  # "kg" is no "KG"
    if 1 <= largest <= 4 and pd.api.types.is_integer_dtype(values) and not sketch.series:
        axis["dtick"] = 1
    return axis


def _abbreviation(sketch: Sketch, name: str, prefix: str | None, suffix: str | None) -> dict[str, Any]:
    """Capitals would turn the m of a thousandth into the M of a million, so no axis of small numbers gets them."""
    values = sketch.frame[name]
    largest = values.abs().max()
    sizes = np.array([largest], float)
    if sketch.own_scales:
        sizes = values.abs().groupby(sketch.frame[sketch.facet], observed=True).max().dropna().to_numpy(float)
    if not is_compact(sketch, name) or not (sizes >= 1).all():
        return {"tickformat": ",~r"}
    if largest < 1000 and not sketch.fields[name].additive:
        return {"tickformat": ",~r"}
    least = sizes.min(initial=largest)
    if least >= 100 and largest < 10_000:
        return SMALL_SHORT_TICKS
    return short_ticks(sketch, name, least, prefix, suffix)


def short_ticks(
    sketch: Sketch, name: str, least: float, prefix: str | None = None, suffix: str | None = None
) -> dict[str, Any]:
    """Ticks in K, M and B, for an axis that ends at `least` or later. The format "~s" would write billions as G."""
    sizes = sketch.frame[name].abs().astype(float)
    piled = sketch.frame[sketch.series].nunique() if sketch.series and sketch.kind in _PILED else 1
    most = 2 * (sizes.sum() if sketch.kind in _RUNNING else piled * sizes.max())  # with room for labels
    letters = "".join(letter for power, letter in enumerate("kMBT", 1) if least / 10 < 1000**power <= most)
    aliases = Call("smaller_ticks", letters, prefix=prefix, suffix=suffix)
    return {**SHORT_TICKS, "labelalias": aliases} if letters else SHORT_TICKS
