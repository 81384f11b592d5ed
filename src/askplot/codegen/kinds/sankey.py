"""Sankey diagrams: flows from sources on the left to targets on the right."""

from askplot.codegen import axes
from askplot.codegen.colors import colors_for
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange, one_row_each
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.core.errors import PlanError

LABEL_ROOM = 150


def compile_sankey(sketch: Sketch) -> Marks:
    source = sketch.needs("x", "the column that the flows start from")
    target, y = sketch.needs("color", "the column that the flows lead to"), sketch.measure()
    if len({source, target, y}) < 3:
        raise PlanError.about_schema("A sankey needs three different columns in `x`, `color` and `y`.")
    sketch.series = sketch.facet = None
    sketch.drop_missing(y)
    if sketch.frame[y].min() < 0 or sketch.frame[y].max() == 0:
        raise PlanError.about_schema("A sankey can't show flows of less than zero. Draw bars instead.")
    one_row_each(sketch, [source, target], y)
    for name in (source, target):
        arrange(sketch, name, y, "node-limit", keys=[source, target])

    # A name on both sides gets a node on each, so that no flow loops back.
    sketch.write(Call("list", Code(f"{column(source)}.cat.categories")), "sources")
    sketch.write(Call("list", Code(f"{column(target)}.cat.categories")), "targets")
    sketch.write(colors_for(sketch, sketch.members(source)), "colors")
    width = min(filter(None, (axes.wrap_width(sketch, name, LABEL_ROOM) for name in (source, target))), default=None)
    lines = max(axes.label_lines(sketch, name, LABEL_ROOM) for name in (source, target))
    grey = literal(sketch.style["theme"]["muted"])
    node = {
        "label": Code(f"[wrap(name, {width}) for name in sources + targets]" if width else "sources + targets"),
        "color": Code(f"[colors.get(name, {grey}) for name in sources] + [{grey}] * len(targets)"),
        **{"pad": 17 * lines, "thickness": 14, "line": {"width": 0}},
        "hovertemplate": f"%{{label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    }
    link = {
        "source": Code(f"[sources.index(name) for name in {column(source)}]"),
        "target": Code(f"[len(sources) + targets.index(name) for name in {column(target)}]"),
        "value": column(y),
        "color": Code(f"[faded(colors.get(name, {grey})) for name in {column(source)}]"),
        "hovertemplate": f"%{{source.label}} → %{{target.label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    }
    nodes = max(len(sketch.members(source)), len(sketch.members(target)))
    height = min(max(sketch.style["theme"]["height"], nodes * (17 * lines + 20)), axes.TALLEST)
    marks = Marks(
        Call("go.Sankey", node=node, link=link, textfont={"shadow": "none"}), height=height, above=24, below=8 * lines
    )
    marks.annotations = [axes.caption(axes.heading(sketch, source), 0), axes.caption(axes.heading(sketch, target), 1)]
    return marks


KIND = Kind("Flow diagram", compile_sankey)
