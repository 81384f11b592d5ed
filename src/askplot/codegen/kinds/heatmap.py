"""Heatmaps: one measure by two categories."""

from askplot.codegen import axes, numbers, text
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange, arrange_groups, one_row_each
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, literal
from askplot.core.errors import PlanError

MOST_LABELLED_ROWS = 60
MOST_COLUMNS = 12  # a phone has no room for the names of more, so they head the rows


def compile_heatmap(sketch: Sketch) -> Marks:
    x = sketch.needs("x", "the column whose values head the columns")
    down = sketch.needs("color", "the column whose values head the rows")
    value, sketch.series = sketch.measure(), None
    if len({x, down, value}) < 3:
        raise PlanError.about_schema("A heatmap needs three different columns in `x`, `color` and `y`.")
    sketch.drop_missing(value)
    one_row_each(sketch, [x, down, sketch.facet], value)
    if not sketch.fields[x].is_ordered and sketch.frame[x].nunique() > max(MOST_COLUMNS, sketch.frame[down].nunique()):
        x, down = down, x
    sketch.x, sketch.y = x, down
    for name in (x, down):
        arrange(sketch, name, value, "cell-limit")
    arrange_groups(sketch, value, x, down)

    across, rows = len(sketch.members(x)), sketch.frame[down].nunique()
    most = sketch.style["cell-labels"]["columns"] if "cell-labels" in sketch.style else 0
    has_labels = sketch.has_value_labels(across <= most / (3 if sketch.facet else 1) and rows <= MOST_LABELLED_ROWS)
    grid = Code(f"{sketch.rows}.pivot(index={literal(down)}, columns={literal(x)}, values={literal(value)})")
    written = numbers.written(sketch, value, Code("value"))
    trace = Call(
        "go.Heatmap",
        x=Code("list(grid.columns)"),
        y=Code("list(grid.index)"),
        z=Code("grid.to_numpy()"),
        text=Code(f'grid.map(lambda value: {written}, na_action="ignore").fillna("").to_numpy()')
        if has_labels
        else None,
        texttemplate="%{text}" if has_labels else None,
        **{"coloraxis": "coloraxis", "xgap": int(across <= 60), "ygap": int(rows <= 60), "hoverongaps": False},
        hovertemplate=f"%{{y}}, %{{x}}<br>{axes.hover(sketch, value, 'z')}<extra></extra>",
    )
    marks = Marks(trace)
    axes.add_color_key(sketch, marks, value)
    marks.setup = {"grid": Code(f"{grid}.sort_index().sort_index(axis=1).astype(float)")}
    yaxis, row = axes.label_axis(sketch, down)
    widest = max(text.pixels(member, sketch.style["theme"]["size"]) for member in sketch.members(down))
    xaxis, marks.below = axes.lying_axis(sketch, x, taken=min(widest, axes.LABEL_ROOM))
    marks.height = max(rows * max(row, 32 if rows <= 12 else 0), 90)
    if rows > MOST_LABELLED_ROWS and sketch.fields[down].is_ordered:
        marks.height, yaxis["dtick"] = 800, None
    marks.xaxis, marks.yaxis = xaxis | {"showgrid": False}, yaxis | {"showgrid": False}
    return marks


KIND = Kind("Heatmap", compile_heatmap)
