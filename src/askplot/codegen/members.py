"""The members of a category: how many are shown, in what order, and in what colours."""

from collections.abc import Sequence

import pandas as pd

from askplot.codegen import helpers
from askplot.codegen.fields import Field
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Lookup
from askplot.codegen.words import lower_first
from askplot.core.errors import PlanError

# Past these, not even a request for all of them is followed.
MOST_MEMBERS = {"series-limit": 60, "facet-limit": 30, "bar-limit": 1000}
MOST_OF_ANYTHING = 1000
_PERIOD_CODES = {"year": "Y", "quarter": "Q", "month": "M"}


def arrange(
    sketch: Sketch,
    name: str,
    value: str,
    rule: str,
    *,
    keys: Sequence[str | None] = (),
    how: str | None = None,
    ranked: bool = True,
    leads: bool = False,
    on_axis: bool = False,
) -> None:
    """Cut a column's members to the rule's limit, and turn them into labels in the order that they are read.

    Members are measured by `how` on `value`; "size" is for raw rows, which are never added up. `keys` are the other
    columns that tell marks apart. The column that `leads` is the one that an order in the question is about.
    """
    field = sketch.fields[name]
    how = how or ("sum" if sketch.fields[value].additive else "mean")
    asked = leads and sketch.chart.keep_order
    lowest_first = leads and (_rises(sketch, name, value, how) if asked else sketch.chart.highlight == "lowest")
    if field.codes:
        sketch.convert(name, helpers.decode, Lookup(field.codes))

    is_cut = (rule != "cell-limit" or not field.is_ordered) and _cut(sketch, name, value, rule, how, lowest_first)
    if is_cut and _can_pool(sketch, value, how, rule):
        _pool(sketch, name, value, rule, how, [key for key in keys if key and key != name])
    elif is_cut:
        sketch.apply(helpers.keep_first, name, _limits(sketch, rule)[1])

    if not asked and field.is_ordered and not is_cut:
        sort_naturally(sketch, field)
    elif not asked and not is_cut and ranked:
        _rank(sketch, name, value, how, lowest_first)
    if field.type == "date" and field.time in _PERIOD_CODES and not on_axis and not is_cut:
        sketch.convert(name, helpers.to_period, _PERIOD_CODES[field.time])
    if is_cut:
        sketch.redescribe(name, type="text", order=(), time=None)
    sketch.convert(name, helpers.categories)


def arrange_groups(sketch: Sketch, value: str, x: str | None = None, how: str | None = None) -> None:
    """Arrange the series and the panels."""
    keys = [x, sketch.series, sketch.facet]
    for name, rule in ((sketch.series, "series-limit"), (sketch.facet, "facet-limit")):
        if name and not isinstance(sketch.frame[name].dtype, pd.CategoricalDtype):
            arrange(sketch, name, value, rule, keys=keys, how=how)
    for name in filter(None, dict.fromkeys(keys)):  # a cut of one column can empty a member of another
        values = sketch.frame[name]
        if isinstance(values.dtype, pd.CategoricalDtype) and values.nunique() < len(values.cat.categories):
            sketch.convert(name, helpers.still_present)


def one_row_each(sketch: Sketch, keys: Sequence[str | None], value: str) -> None:
    """For marks that have room for one value each, such as cells and countries."""
    names = list(dict.fromkeys(filter(None, keys)))
    if not sketch.frame.duplicated(names).any():
        return
    if not sketch.fields[value].additive:
        raise PlanError.about_schema(
            f"A {sketch.kind} needs one row for each {' and '.join(names)}, but some repeat, and {value!r} can't be "
            "added up. Aggregate it in the query, or filter to one period."
        )
    sketch.apply(helpers.add_up, names, value)


def one_measure(sketch: Sketch) -> str:
    """The column to draw. Several measures become its series, or its panels where their scales differ."""
    measures = sketch.measures()
    if len(measures) == 1:
        return measures[0]
    if sketch.series and sketch.facet:
        raise PlanError.about_schema("Several measures in `y` can go with `color` or with `facet`, but not with both.")
    fields = [sketch.fields[name] for name in measures]
    sizes = sketch.frame[measures].abs().max().dropna()
    alike = len({(field.format, field.unit) for field in fields}) == 1
    comparable = alike and (sketch.chart.stack is not None or sizes.max() <= 25 * sizes.min())
    which, value = sketch.new_column("measure"), sketch.new_column("value")
    kept = [name for name in sketch.chart.channels if name not in measures]
    sketch.method("melt", kept, measures, var_name=which, value_name=value)

    if sketch.series or (not comparable and not sketch.facet):
        sketch.facet, sketch.own_scales = which, not comparable
    else:
        sketch.series = which
    titles = Lookup({field.name: field.title if alike else field.axis_title for field in fields})
    sketch.convert(which, helpers.decode, titles)
    sketch.convert(which, helpers.categories)
    sketch.fields[which] = Field(which, "text", "")
    title = f"{fields[0].title} and {lower_first(fields[1].title)}" if len(fields) == 2 else "Value"
    form, unit = (fields[0].format, fields[0].unit) if alike else ("number", "")
    sketch.fields[value] = Field(value, "number", title, form, unit, all(field.additive for field in fields))
    return value


def _limits(sketch: Sketch, rule: str) -> tuple[int, int]:
    most = MOST_MEMBERS.get(rule, MOST_OF_ANYTHING)
    if sketch.chart.show_all or rule not in sketch.style:
        return most, most
    return min(sketch.style[rule]["limit"], most), min(sketch.style[rule]["keep"], most)


def _cut(sketch: Sketch, name: str, value: str, rule: str, how: str, lowest_first: bool) -> bool:
    """Whether there are too many members. If so, they are ranked for the cut, and the note is made."""
    limit, keep = _limits(sketch, rule)
    count = sketch.frame[name].nunique(dropna=False) if len(sketch.frame) > limit else 0
    if count <= limit:
        return False
    _rank(sketch, name, value, how, lowest_first)
    which = "with the most rows" if how == "size" else "lowest" if lowest_first else "largest"
    rest = f"the other {count - keep:,} are " + (
        "combined as Other" if _can_pool(sketch, value, how, rule) else "left out"
    )
    sketch.note("truncated", f"{sketch.fields[name].title}: showing the {keep:,} {which} of {count:,}; {rest}.")
    return True


def _can_pool(sketch: Sketch, value: str, how: str, rule: str) -> bool:
    if how == "size":
        return rule == "series-limit"
    # Beside the lowest few, the sum of all the rest would flatten them.
    return sketch.fields[value].additive and sketch.chart.highlight != "lowest" and rule != "cell-limit"


def _pool(sketch: Sketch, name: str, value: str, rule: str, how: str, keys: list[str]) -> None:
    sketch.convert(name, helpers.name_the_rest, _limits(sketch, rule)[1])
    if how != "size":
        sketch.apply(helpers.add_up, [name, *dict.fromkeys(keys)], value)


def _rank(sketch: Sketch, name: str, value: str, how: str, lowest_first: bool) -> None:
    if how != "size" and sketch.frame[name].is_unique:
        sketch.method("sort_values", value, ascending=lowest_first, kind="stable")
    else:
        sketch.apply(helpers.rank, name, value, how, **({"ascending": True} if lowest_first else {}))


def _rises(sketch: Sketch, name: str, value: str, how: str) -> bool:
    sizes = sketch.frame.groupby(name, sort=False, dropna=False)[value].agg(how)
    return len(sizes) > 1 and sizes.is_monotonic_increasing


def sort_naturally(sketch: Sketch, field: Field) -> None:
    if field.order:
        sketch.apply(helpers.in_order, field.name, [field.codes.get(member, member) for member in field.order])
    else:
        sketch.method("sort_values", field.name, kind="stable")
