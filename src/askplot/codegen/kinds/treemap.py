"""Treemaps: tiles, within their parents where there are any."""

from askplot.codegen import axes, numbers, snippets
from askplot.codegen.colors import colors_by_member, colors_for, main_color
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import as_bars
from askplot.codegen.members import arrange, arrange_groups, one_row_each
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, Lookup, column, literal


def compile_treemap(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column that names each tile"), sketch.measure()
    sketch.drop_missing(y)
    if sketch.frame[y].min() < 0 or sketch.frame[y].max() == 0:
        return as_bars(sketch, x, y)
    parent = next((name for name in (sketch.series, sketch.facet) if name and name != x), None)
    sketch.series, sketch.facet = parent, None
    one_row_each(sketch, [x, parent], y)
    arrange_groups(sketch, y, x)
    if parent and sketch.fields[y].additive and not sketch.fields[x].codes:
        _pool_within(sketch, x, y, parent)
    arrange(sketch, x, y, "tile-limit", keys=[parent])
    sketch.series = None  # the parents are tiles of the same trace

    sketch.write(Call("tiles_of", Code("df"), x, y, parent), "tiles")
    if parent:
        sketch.write(colors_for(sketch, parent), "colors")
        color = Code('[colors.get(group) for group in tiles["group"]]')
    else:
        sketch.write(colors_by_member(sketch, x) or Lookup(), "colors")
        color = Code(f'[colors.get(name, {literal(main_color(sketch))}) for name in tiles["labels"]]')
    amount = f' + "<br>" + {numbers.written(sketch, y, Code("value"))}' * sketch.has_value_labels(True)
    trace = Call(
        "go.Treemap",
        **{part: column(part, "tiles") for part in ("ids", "labels", "parents", "values")},
        text=Code(
            f'["<b>" + wrap(name, 11) + "</b>"{amount} for name, value in zip(tiles["labels"], tiles["values"])]'
        ),
        texttemplate="%{text}",
        marker={"colors": color, "line": {"color": "white", "width": 1}, "pad": {"l": 2, "r": 2, "b": 2}},
        **{"branchvalues": "total", "pathbar": {"visible": False}, "tiling": {"pad": 0}},
        hovertemplate=f"%{{label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    )
    height = sketch.style["theme"]["height"] + 80
    return Marks(trace, layout={"uniformtext": {"minsize": 9, "mode": "hide"}}, height=height)


def _pool_within(sketch: Sketch, x: str, y: str, parent: str) -> None:
    """Each parent gets an Other of its own, which counts its own tiles."""
    if "tile-limit" not in sketch.style or sketch.chart.show_all:
        return
    count, limit, keep = len(sketch.frame), sketch.style["tile-limit"]["limit"], sketch.style["tile-limit"]["keep"]
    if count > limit:
        sketch.method("sort_values", y, ascending=False, kind="stable")
        sketch.apply(snippets.name_the_rest_within, x, parent, keep)
        sketch.apply(snippets.add_up, [x, parent], y)
        sketch.redescribe(x, type="text", order=(), time=None)
        rest = f"the other {count - keep:,} are combined as Other within their groups"
        sketch.note("truncated", f"{sketch.fields[x].title}: showing the {keep:,} largest of {count:,}; {rest}.")


KIND = Kind("Treemap", compile_treemap)
