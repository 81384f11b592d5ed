"""Pies."""

from askplot.codegen import axes, numbers, snippets
from askplot.codegen.colors import colors_for
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import as_bars
from askplot.codegen.members import arrange, arrange_groups
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column


def compile_pie(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column that names each slice"), sketch.measure()
    sketch.drop_missing(y)
    if sketch.frame[y].min() < 0 or sketch.frame[y].max() == 0:
        return as_bars(sketch, x, y)
    if sketch.series != x:
        sketch.facet = sketch.facet or sketch.series
    sketch.series = None
    keys = list(dict.fromkeys(filter(None, [x, sketch.facet])))
    additive = sketch.fields[y].additive
    if sketch.frame.duplicated(keys).any():
        sketch.apply(*((snippets.add_up, keys, y) if additive else (snippets.distinct, keys)))
        if not additive:
            sketch.redescribe(x, type="text", time=None, order=())
    arrange(sketch, x, y, "slice-limit", keys=keys)
    arrange_groups(sketch, y, x)
    # Shares of the slices that are left would pass for shares of the whole.
    is_whole = additive or not any(note.kind == "truncated" for note in sketch.notes)

    sketch.write(colors_for(sketch, x), "colors")
    width = axes.wrap_width(sketch, x, axes.LEGEND_ROOM)
    names = sketch.values(x)
    is_labelled = sketch.has_value_labels(True) or sketch.chart.legend is False
    hole = sketch.style["donut"]["hole"] if "donut" in sketch.style else 0
    trace = Call(
        "go.Pie",
        labels=Code(f"[wrap(name, {width}) for name in {names}]") if width else names,
        values=sketch.values(y),
        text=numbers.all_written(sketch, y),
        marker={"colors": Code(f"[colors.get(name) for name in {names}]"), "line": {"color": "white", "width": 2}},
        **{"hole": hole or None, "sort": False, "direction": "clockwise"},
        texttemplate=_slice_text(sketch, y, is_whole),
        **{"textposition": "inside" if is_labelled else "none", "insidetextorientation": "horizontal"},
        hovertemplate="%{label}<br>" + axes.hover(sketch, y, "value") + " (%{percent})" * is_whole + "<extra></extra>",
    )
    marks = Marks(trace, layout={"uniformtext": {"minsize": 11, "mode": "hide"}}, legend=sketch.members(x))
    marks.cell, marks.height = "domain", 220 if sketch.facet else None
    if hole >= 0.35 and additive and not sketch.facet and sketch.fields[y].format == "number":
        total = numbers.written(sketch, y, Code(f"{column(y)}.sum()"), [sketch.frame[y].sum()])
        middle = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5, "showarrow": False, "font": {"size": 18}}
        marks.annotations = [{"text": Code(f'"<b>" + {total} + "</b><br>together"'), **middle}]
    return marks


def _slice_text(sketch: Sketch, y: str, is_whole: bool) -> str:
    if sketch.chart.legend is False:  # nothing else names the slices
        return "%{label}" + "<br>%{percent:.0%}" * (is_whole and sketch.has_value_labels(True))
    if not is_whole or sketch.fields[y].format in ("fraction", "percent"):
        return "%{text}"
    decimals = numbers.asked_decimals(sketch, y)
    share = f"%{{percent:.{int(not sketch.facet) if decimals is None else decimals}%}}"
    return share if sketch.facet else f"<b>{share}</b><br>%{{text}}"


KIND = Kind("Pie chart", compile_pie)
