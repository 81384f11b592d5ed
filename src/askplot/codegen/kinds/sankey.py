"""Sankey diagrams: flows from sources on the left to targets on the right."""

from dataclasses import dataclass
from typing import Any

from askplot.codegen import axes, snippets, text
from askplot.codegen.colors import colors_for
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange, one_row_each
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.core.errors import PlanError

LABEL_ROOM, LABEL_SIZE = 112, 11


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
    sketch.write(colors_for(sketch, source), "colors")
    count = max(len(sketch.members(source)), len(sketch.members(target)))
    sides = [_Side.of(sketch, name) for name in (source, target)]
    pad = round(max(side.lines for side in sides) * LABEL_SIZE * 1.25) + 2
    height = min(max(sketch.style["theme"]["height"], round(count * pad * 1.6)), axes.TALLEST)
    share = min(pad / height, 0.6 / count)
    for side, name in (("left", source), ("right", target)):
        sizes = Code(f"df.groupby({literal(name)}, observed=False)[{literal(y)}].sum()")
        sketch.write(Call("middles", sizes, round(share, 5), round(1 - share * (count - 1), 5)), side)
    grey = literal(sketch.style["theme"]["muted"])
    node = {
        "label": Code("sources + targets"),
        "color": Code(f"[colors.get(name, {grey}) for name in sources] + [{grey}] * len(targets)"),
        "x": Code("[0.001] * len(sources) + [0.999] * len(targets)"),  # Plotly takes 0 for no position
        "y": Code("[max(middle, 0.0001) for middle in left + right]"),
        **{"pad": round(share * height), "thickness": 12, "line": {"width": 0}},
        "hovertemplate": f"%{{label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    }
    link = {
        "source": Code(f"[sources.index(name) for name in {column(source)}]"),
        "target": Code(f"[len(sources) + targets.index(name) for name in {column(target)}]"),
        "value": column(y),
        "color": Code(f"[faded(colors.get(name, {grey})) for name in {column(source)}]"),
        "hovertemplate": f"%{{source.label}} → %{{target.label}}<br>{axes.hover(sketch, y, 'value')}<extra></extra>",
    }
    unseen = {"shadow": "none", "size": 1, "color": "rgba(0,0,0,0)"}  # Plotly's own labels lie on the flows
    trace = Call("go.Sankey", node=node, link=link, arrangement="fixed", textfont=unseen)
    marks = Marks(trace, height=height, above=24 + pad // 2, below=pad // 2, left=sides[0].room)
    marks.right = sides[1].room + 8
    marks.annotations = [
        *sides[0].labels(0, "zip(sources, left)", axes.heading(sketch, source), pad // 2),
        *sides[1].labels(1, "zip(targets, right)", axes.heading(sketch, target), pad // 2),
    ]
    return marks


@dataclass(frozen=True)
class _Side:
    """The labels beside one column of nodes, in the margin."""

    width: int  # characters on a line
    lines: int
    room: int  # pixels

    @staticmethod
    def of(sketch: Sketch, name: str) -> "_Side":
        members = sketch.members(name)
        width = min(text.characters(member, LABEL_SIZE, LABEL_ROOM) for member in members)
        labels = [snippets.wrap(member, width).split("<br>") for member in members]
        widest = max(text.pixels(line, LABEL_SIZE) for label in labels for line in label)
        return _Side(width, max(map(len, labels)), round(widest) + 8)

    def labels(self, side: int, nodes: str, heading: str, clearance: int) -> list[Any]:
        anchor, outward = ("left", 1) if side else ("right", -1)
        label = {"xref": "paper", "yref": "paper", "x": side, "y": Code("1 - middle"), "xshift": 8 * outward}
        label |= {"xanchor": anchor, "yanchor": "middle", "align": anchor, "font": {"size": LABEL_SIZE}}
        label |= {"text": Call("wrap", Code("name"), self.width), "showarrow": False}
        above = axes.caption(heading, side) | {"xshift": self.room * outward, "yshift": clearance}
        return [above, Code(f"*[{literal(label)} for name, middle in {nodes}]")]


KIND = Kind("Flow diagram", compile_sankey)
