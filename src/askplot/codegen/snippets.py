"""Functions that are copied, as written here, into the scripts that use them.

The compiler calls them too, so it sees the frame that the script will see. They may use only each other and the
modules imported here.
"""

import html
import itertools
import json
import textwrap
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go


def label(value: Any) -> str:
    """A value as text that Plotly won't read as HTML."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "(missing)" if pd.isna(value) is True else str(value).removesuffix(" 00:00:00")
    return html.escape(text, quote=False) if text.strip() else "(blank)"


def categories(values: pd.Series) -> pd.Categorical:
    """The values as labels, which keep their present order from here on."""
    labels = [label(value) for value in values]
    return pd.Categorical(labels, list(dict.fromkeys(labels)))


def rounded(value: float, decimals: int) -> float:
    """Halves go away from zero. `round` takes 0.125 to the even digit, and 2.675 is a little less as a float."""
    if float(value).is_integer():
        return value
    nudge = min(abs(value) * 1e-14, 0.001 / 10**decimals)
    return round(float(value + nudge if value > 0 else value - nudge), decimals)


def significant(value: float, digits: int = 3) -> str:
    """A number's first digits, with halves going away from zero."""
    return f"{value * (1 + 1e-14):,.{digits}g}"


def short(value: float, prefix: str = "", suffix: str = "") -> str:
    """A number in about three digits: 12345 is 12.3K."""
    sign, size = "−" if value < 0 else "", abs(value)
    for step, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K")):
        if size >= step * 0.9995:
            return f"{sign}{prefix}{significant(size / step)}{letter}{suffix}"
    return f"{sign}{prefix}{significant(size)}{suffix}"


def fixed(value: float, decimals: int, letter: str = "", prefix: str = "", suffix: str = "") -> str:
    """A number in the format of its neighbours: with one decimal and K, 12345 is 12.3K. But 390 is 390."""
    if value == 0:
        return f"{prefix}0{suffix}"
    size = abs(value) / 1000 ** " KMBT".index(letter or " ")
    if letter and size < 0.9995:
        return short(value, prefix, suffix)
    return f"{'−' if value < 0 else ''}{prefix}{rounded(size, decimals):,.{decimals}f}{letter}{suffix}"


def smaller_ticks(letters: str, prefix: str = "", suffix: str = "") -> dict[str, str]:
    """Plotly gives an axis one letter. With these aliases, a tick under one of it reads 500M and not 0.5B."""
    smaller = {"k": "", "M": "k", "B": "M", "T": "B"}
    hundredths = [*range(5, 75, 5), *range(75, 100)]  # only an axis that starts near one has finer ticks
    return {
        f"{prefix}{sign}{size / 100:g}{letter}{suffix}": f"{prefix}{sign}{10 * size}{smaller[letter]}{suffix}"
        for letter, sign, size in itertools.product(letters, ("", "−"), hundredths)
    }


def wrap(text: str, width: int, lines: int = 3) -> str:
    """A label broken into lines, and shortened if it needs more of them."""
    words = html.unescape(text).split()
    text = " ".join(word.replace("/", "/ ").replace("(", " (") if len(word) > 1.5 * width else word for word in words)
    is_endless = any(len(word) > 1.5 * width or not word.isascii() for word in text.split() if len(word) > width)
    parts = textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=is_endless)
    shown = "\n".join(parts[:lines]) + ("…" if parts[lines:] else "")
    return html.escape(shown, quote=False).replace("\n", "<br>")


def finite(df: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """The rows that have a number in each of these columns."""
    return df[np.isfinite(df[columns].to_numpy(float, na_value=np.nan)).all(axis=1)].copy()


def distinct(df: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Pad the first key with spaces where the keys repeat, so that each row keeps a mark of its own."""
    repeats = df.groupby(keys, dropna=False, observed=True).cumcount()
    names = [html.unescape(label(name)) + " " * count for name, count in zip(df[keys[0]], repeats, strict=True)]
    return df.assign(**{keys[0]: names})


def rank(df: pd.DataFrame, column: str, value: str, how: Any = "sum", ascending: bool = False) -> pd.DataFrame:
    """Sort the rows by how large their member of `column` is."""
    sizes = df.groupby(column, dropna=False, observed=True)[value].transform(how)
    return df.loc[sizes.sort_values(ascending=ascending, kind="stable").index]


def in_order(df: pd.DataFrame, column: str, order: list[object]) -> pd.DataFrame:
    """Sort the rows as `order` lists the members of `column`, with any others last."""
    places = {member: place for place, member in enumerate(order)}
    return df.sort_values(column, key=lambda values: values.astype(object).map(places), kind="stable")


def alphabetical(df: pd.DataFrame, column: str, ascending: bool = True) -> pd.DataFrame:
    return df.sort_values(column, ascending=ascending, key=lambda values: values.astype(str).str.casefold())


def move(df: pd.DataFrame, column: str, first: list[str], last: list[str]) -> pd.DataFrame:
    """Put the rows that have these labels first or last."""
    places = {name: place - len(first) for place, name in enumerate(first)} | dict.fromkeys(last, 1)
    return df.iloc[np.argsort([places.get(label(value), 0) for value in df[column]], kind="stable")].copy()


def keep_first(df: pd.DataFrame, column: str, keep: int) -> pd.DataFrame:
    """The rows of the first few members of `column`."""
    return df[df[column].isin(df[column].drop_duplicates().head(keep))].copy()


def name_the_rest(values: pd.Series, keep: int) -> pd.Series:
    """Keep the first few members, and call all the others Other."""
    members = values.drop_duplicates()
    return values.astype(object).where(values.isin(members.head(keep)), f"Other ({len(members) - keep:,})")


def name_the_rest_within(df: pd.DataFrame, column: str, parent: str, keep: int) -> pd.DataFrame:
    """Keep the first few rows, and call the others of each parent Other, where it has several."""
    is_rest = pd.Series(np.arange(len(df)) >= keep, df.index)
    counts = is_rest.groupby(df[parent], observed=True).transform("sum")
    names = df[column].astype(object).mask(is_rest & (counts > 1), counts.map("Other ({:,})".format))
    return df.assign(**{column: names})


def add_up(df: pd.DataFrame, keys: list[str], value: str) -> pd.DataFrame:
    """One row for each combination of the keys, in the order that they come."""
    return df.groupby(keys, sort=False, dropna=False, observed=True)[[value]].sum(min_count=1).reset_index()


def count_rows(df: pd.DataFrame, keys: list[str], name: str) -> pd.DataFrame:
    return df.groupby(keys, sort=False, dropna=False, observed=True).size().rename(name).reset_index()


def as_shares(df: pd.DataFrame, keys: list[str], value: str) -> pd.DataFrame:
    """Each value as a percentage of the total of the rows that share its keys."""
    totals = df.groupby(keys, observed=True)[value].transform("sum")
    return df.assign(**{value: (100 * df[value] / totals).fillna(0)})


def to_period(dates: pd.Series, period: str) -> pd.Series:
    return dates.dt.tz_localize(None).dt.to_period(period)


def decode(values: pd.Series, meanings: dict[object, str]) -> pd.Series:
    return values.astype(object).map(lambda value: meanings.get(value, value))


def broken_at_gaps(x: pd.Series, y: pd.Series, longest: float | pd.Timedelta) -> dict[str, pd.Series]:
    """The points, with an empty one before each step that is too long, so that no line crosses it."""
    points = pd.DataFrame({"x": x, "y": y.astype(float)})
    empty = points.loc[x.diff().gt(longest).fillna(False), ["x"]]
    points = pd.concat([empty, points]).sort_values("x", kind="stable")
    return {"x": points["x"], "y": points["y"]}


def spread(heights: pd.Series, gap: float) -> pd.Series:
    """The heights, moved apart until `gap` lies between any two, and the lowest never down."""
    heights = heights.astype(float).sort_values()
    steps = gap * np.arange(len(heights))
    return (heights - steps).cummax() + steps


def middles(sizes: pd.Series, pad: float, filled: float) -> list[float]:
    """Where the nodes of a column lie, as shares of its height, when together they take up `filled` of it."""
    heights = filled * sizes.astype(float) / sizes.sum()
    top = (1 - filled - pad * (len(sizes) - 1)) / 2
    return list(top + heights.cumsum() - heights / 2 + pad * np.arange(len(sizes)))


def fitted_line(x: pd.Series, y: pd.Series, points: int = 2) -> dict[str, list[object]]:
    """Points along the least-squares line, or none where there is no slope to find."""
    x, y = x[y.notna()], y.dropna()
    if x.nunique() < 2:
        return {"x": [], "y": []}
    start, span, steps = x.min(), x.max() - x.min(), np.linspace(0, 1, points)
    line = np.polyfit(((x - start) / span).astype(float), y.astype(float), 1)
    return {"x": [start + span * step for step in steps], "y": list(np.polyval(line, steps))}


def outlines(path: str, key: str) -> dict[str, object]:
    """A GeoJSON file's areas, with `key` as their id and their rings turning the way that Plotly needs."""
    features = []
    for feature in json.loads(Path(path).read_bytes())["features"]:
        shape = feature.get("geometry") or {}
        polygons: dict[str, Any] = {"Polygon": [shape.get("coordinates")], "MultiPolygon": shape.get("coordinates")}
        for rings in polygons.get(shape.get("type", "")) or []:
            for number, ring in enumerate(rings):
                clockwise = sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in itertools.pairwise(ring)) > 0
                if clockwise != (number == 0):
                    ring.reverse()
        name = feature.get("id") if key == "id" else (feature.get("properties") or {}).get(key.split(".", 1)[-1])
        if shape.get("type") in polygons and name is not None:
            features.append({"type": "Feature", "id": label(name), "geometry": shape})
    return {"type": "FeatureCollection", "features": features}


def locate(df: pd.DataFrame, column: str, into: str, codes: dict[str, str]) -> pd.DataFrame:
    """Add each place's code on the map, and leave out the places that have none."""
    return df.assign(**{into: df[column].astype(object).map(label).map(codes)}).dropna(subset=[into]).copy()


def merge_spellings(df: pd.DataFrame, column: str, code: str) -> pd.DataFrame:
    """Give the rows of one place the same name."""
    return df.assign(**{column: df.groupby(code)[column].transform("first")})


def still_present(values: pd.Series) -> pd.Series:
    return values.cat.remove_unused_categories()


def in_full(value: float, prefix: str = "", suffix: str = "") -> str:
    """A number with all its whole digits: 12345.6 is 12,346."""
    digits = f"{rounded(abs(value), 0):,.0f}" if abs(value) >= 100 else significant(abs(value))
    return f"{'−' if value < 0 else ''}{prefix}{digits}{suffix}"


def on_earth(df: pd.DataFrame, longitude: str, latitude: str) -> pd.DataFrame:
    return df[df[longitude].between(-180, 180) & df[latitude].between(-90, 90)].copy()


def tiles_of(df: pd.DataFrame, leaf: str, value: str, parent: str | None) -> pd.DataFrame:
    """A row for each leaf of a treemap, and one for each parent."""
    leaves = pd.DataFrame({"labels": df[leaf].astype(str), "values": df[value].astype(float), "parents": ""})
    leaves["ids"] = [f"<{number}>" for number in range(len(df))]  # no label has angle brackets
    if parent is None:
        return leaves
    leaves["parents"] = leaves["group"] = df[parent].astype(str)
    parents = leaves.groupby("group", as_index=False)[["values"]].sum()
    return pd.concat([leaves, parents.assign(ids=parents["group"], labels=parents["group"], parents="")])


def largest_steps(df: pd.DataFrame, name: str, value: str, keep: int) -> pd.DataFrame:
    """A waterfall's first and last rows and its largest steps, with one step for all the others."""
    steps = df.iloc[1:-1]
    large = steps.index.isin(steps[value].abs().nlargest(keep).index)
    other = pd.DataFrame({name: [f"Other ({(~large).sum():,})"], value: [steps.loc[~large, value].sum()]})
    return pd.concat([df.head(1), steps[large], other, df.tail(1)], ignore_index=True)[[name, value]]


def changes_since(values: pd.Series, names: pd.Series, points: float | None = None) -> str:
    """A line for how far the first value lies from each of the others: in percent, or for a share in points."""
    lines = ""
    for base, name in zip(values.iloc[1:], names.iloc[1:], strict=True):
        if pd.notna(base):
            change = values.iloc[0] - base
            size = f"{rounded(abs(change) / base, 3):.1%}" if base > 0 else significant(abs(change), 4)
            size = f"{rounded(abs(change) * points, 1):,.1f} points" if points else size
            lines += f"<br>{'▲' if change > 0 else '▼' if change else '='} {size} on " + label(name)
    return lines


def faded(color: str) -> str:
    red, green, blue = bytes.fromhex(color.lstrip("#"))
    return f"rgba({red}, {green}, {blue}, 0.35)"


def panel_cells(count: int, across: int, gap: float) -> list[dict[str, list[float]]]:
    """Each panel's part of the figure, row by row. `make_subplots` takes several times as long."""
    down = -(-count // across)
    width, height = 1.11 / across, (1 + gap) / down
    return [
        {"x": [x * width, min((x + 1) * width - 0.11, 1)], "y": [y * height, min((y + 1) * height - gap, 1)]}
        for y, x in itertools.product(reversed(range(down)), range(across))
    ]


def panel_titles(titles: list[str], cells: list[Any], size: float) -> list[dict[str, Any]]:
    style = {"font": {"size": size, "weight": "bold"}, "showarrow": False, "yshift": 4}
    style |= {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom"}
    return [
        {"text": title, "x": sum(cell["x"]) / 2, "y": cell["y"][1], **style}
        for title, cell in zip(titles, cells, strict=False)
    ]


def panel_axes(cells: list[Any], letter: str, axis: dict[str, Any], shared: bool) -> dict[str, Any]:
    """The x or y axis of each panel. A shared one has one scale, and its title only at the figure's edge."""
    other, axes = "y" if letter == "x" else "x", {}
    names = ["", *map(str, range(2, len(cells) + 1))]
    corner = next(name for name, cell in zip(names, cells, strict=True) if cell["x"][0] == cell["y"][0] == 0)
    for name, cell in zip(names, cells, strict=True):
        own = axes[f"{letter}axis{name}"] = {**axis, "domain": cell[letter], "anchor": other + name}
        if shared and name != corner:
            own["matches"] = letter + corner
        if shared and cell[other][0] > 0:
            del own["title"]
            own.setdefault("showticklabels", False)
    return axes


def house_style(fig: go.Figure, font: str, colors: list[str], notes: dict[str, object] | None = None) -> go.Figure:
    """Give a figure the style's font and palette, and print the notes under it."""
    fig.update_layout(font_family=font, colorway=colors)
    if notes:
        extra = 15 * str(notes["text"]).count("<br>") + 24
        fig.update_layout(height=(fig.layout.height or 500) + extra, margin_b=max(fig.layout.margin.b or 0, 80) + extra)
        fig.add_annotation(notes)
    return fig
