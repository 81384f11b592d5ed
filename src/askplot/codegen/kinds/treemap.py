"""Treemaps: tiles, within their parents where there are any."""

from askplot.codegen import axes
from askplot.codegen.colors import colors_for
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import as_bars
from askplot.codegen.members import arrange, arrange_groups, one_row_each
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal


def compile_treemap(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column that names each tile"), sketch.measure()
    sketch.drop_missing(y)
    if sketch.frame[y].min() < 0 or sketch.frame[y].max() == 0:
        return as_bars(sketch, x, y)
    parent = next((name for name in (sketch.series, sketch.facet) if name and name != x), None)
    sketch.series, sketch.facet = parent, None
    one_row_each(sketch, [x, parent], y)
    arrange(sketch, x, y, "tile-limit", keys=[parent])
    arrange_groups(sketch, y, x)
    sketch.series = None  # the parents are tiles of the same trace

    sketch.write(Call("tiles_of", Code("df"), x, y, parent), "tiles")
    if parent:
        sketch.write(colors_for(sketch, sketch.members(parent)), "colors")
        color = Code('[colors.get(group) for group in tiles["group"]]')
    else:
        color = Code(f"[{literal(sketch.style['palette']['colors'][0])}] * len(tiles)")
    trace = Call(
        "go.Treemap",
        **{part: column(part, "tiles") for part in ("ids", "labels", "parents", "values")},
        text=axes.all_written(sketch, y, column("values", "tiles")),
        texttemplate="<b>%{label}</b><br>%{text}",
        marker={"colors": color, "line": {"color": "white", "width": 1}, "pad": {"l": 2, "r": 2, "b": 2}},
        **{"branchvalues": "total", "pathbar": {"visible": False}, "tiling": {"pad": 0}},
        hovertemplate=f"%{{label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    )
    height = sketch.style["theme"]["height"] + 80
    return Marks(trace, layout={"uniformtext": {"minsize": 10, "mode": "hide"}}, height=height)


KIND = Kind("Treemap", compile_treemap)
