"""The members of a category: how many are shown, in what order, and in what colours."""

import re
from collections.abc import Sequence

from askplot.codegen import snippets
from askplot.codegen.colors import is_pooled
from askplot.codegen.fields import PERIOD_CODES, Field
from askplot.codegen.positions import find_members, labels_of
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Lookup
from askplot.codegen.words import lower_first
from askplot.core.errors import PlanError

_AGGREGATES = ("Total", "Average", "Median")
# Past these, not even a request for all of them is followed.
MOST_MEMBERS = {"series-limit": 60, "facet-limit": 30}
MOST_OF_ANYTHING = 1000
_ON_AN_AXIS = ("bar-limit", "box-limit", "cell-limit")


def arrange(
    sketch: Sketch,
    name: str,
    value: str,
    rule: str,
    *,
    keys: Sequence[str | None] = (),
    how: str | None = None,
    ranked: bool = True,
) -> None:
    """Cut a column's members to the rule's limit, and turn them into labels in the order that they are read.

    Members are measured by `how` on `value`; "size" is for raw rows, which are never added up. `keys` are the other
    columns that tell marks apart.
    """
    how = how or ("sum" if sketch.fields[value].additive else "mean")
    leads = rule not in ("series-limit", "facet-limit")  # an order in the question is about the main marks
    asked = leads and sketch.chart.keep_order
    direction = _direction(sketch, name, value, how) if asked else None
    lowest_first = direction == "rising" if asked else leads and sketch.chart.highlight == "lowest"
    if asked and sketch.chart.sort != "natural":
        follow_the_query(sketch, name)
    field = sketch.fields[name]
    if field.codes:
        sketch.convert(name, snippets.decode, Lookup(field.codes))

    limit, keep = _limits(sketch, rule, whole=field.is_ordered and rule in _ON_AN_AXIS)
    count = sketch.frame[name].nunique(dropna=False) if len(sketch.frame) > limit else 0
    if count > limit:
        adds_up = rule == "series-limit" if how == "size" else sketch.fields[value].additive and rule != "cell-limit"
        # Beside the lowest few, the sum of all the rest would flatten them; in another order it has no place.
        pools = adds_up and not lowest_first and (not asked or direction == "falling" or rule not in _ON_AN_AXIS)
        _rank(sketch, name, value, how, lowest_first)
        which = "with the most rows" if how == "size" else "lowest" if lowest_first else "largest"
        rest = f"the other {count - keep:,} are {'combined as Other' if pools else 'left out'}"
        sketch.note("truncated", f"{field.title}: showing the {keep:,} {which} of {count:,}; {rest}.")
        if pools:
            _pool(sketch, name, keep, None if how == "size" else value, keys)
            _as_labels(sketch, name, value, how, leads)
            return
        sketch.apply(snippets.keep_first, name, keep)
        if asked and direction is None:
            sketch.method("sort_index")

    if not asked and field.is_ordered:
        sort_naturally(sketch, field)
    elif not asked and ranked and count <= limit:
        _rank(sketch, name, value, how, lowest_first)
    if field.type == "date" and field.time in PERIOD_CODES and rule not in _ON_AN_AXIS:
        sketch.convert(name, snippets.to_period, PERIOD_CODES[field.time])
    _as_labels(sketch, name, value, how, leads)


def is_reordered(sketch: Sketch, name: str) -> bool:
    """Whether the finishing takes a column of numbers or dates off its scale."""
    return sketch.chart.sort in ("ascending", "descending", "z-a") or bool(
        find_members(sketch, name, sketch.chart.order)
    )


def _as_labels(sketch: Sketch, name: str, value: str | None, how: str, leads: bool) -> None:
    """The last step: the order that the finishing asks for, with Other at the end."""
    field, sort = sketch.fields[name], sketch.chart.sort if leads else None
    if sort in ("ascending", "descending") and value:
        _rank(sketch, name, value, how, sort == "ascending")
    elif sort == "natural" and field.is_ordered:
        sort_naturally(sketch, field)
    elif sort and field.type != "text" and not field.codes:
        sketch.method("sort_values", name, ascending=sort != "z-a", kind="stable")
    elif sort:
        sketch.apply(snippets.alphabetical, name, **({"ascending": False} if sort == "z-a" else {}))
    first = list(find_members(sketch, name, sketch.chart.order).values())
    last = [label for label in labels_of(sketch, name) if is_pooled(label) and label not in first] if sort else []
    if first or last:
        sketch.apply(snippets.move, name, first, last)
    if first or sort:
        follow_the_query(sketch, name)
    sketch.convert(name, snippets.categories)


def arrange_groups(sketch: Sketch, value: str, *positions: str | None, how: str | None = None) -> None:
    """Arrange the series and the panels. `positions` are the other columns that tell marks apart."""
    keys = [*positions, sketch.series, sketch.facet]
    for name, rule in ((sketch.series, "series-limit"), (sketch.facet, "facet-limit")):
        if name and not sketch.is_arranged(name):
            arrange(sketch, name, value, rule, keys=keys, how=how)
    for name in filter(None, dict.fromkeys(keys)):  # a cut of one column can empty a member of another
        if sketch.notes and sketch.is_arranged(name) and sketch.frame[name].nunique() < len(sketch.members(name)):
            sketch.convert(name, snippets.still_present)


def as_positions(sketch: Sketch, name: str, value: str | None = None) -> None:
    """Make labels of a column whose members are all shown, and ranked by `value` only on request."""
    if sketch.chart.keep_order and sketch.chart.sort != "natural":
        follow_the_query(sketch, name)
    field = sketch.fields[name]
    if field.codes:
        sketch.convert(name, snippets.decode, Lookup(field.codes))
    if field.is_ordered and not sketch.chart.keep_order:
        sort_naturally(sketch, field)
    _as_labels(sketch, name, value, "mean", leads=True)


def follow_the_query(sketch: Sketch, name: str) -> None:
    """Members that the query took out of their natural order are plain names: each needs its label."""
    field, members = sketch.fields[name], sketch.frame[name].dropna().drop_duplicates()
    if field.order:
        members = members.astype(object).map({member: place for place, member in enumerate(field.order)})
    if field.is_ordered and not (members.is_monotonic_increasing or members.is_monotonic_decreasing):
        sketch.redescribe(name, order=(), identifier=True)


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
    sketch.apply(snippets.add_up, names, value)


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
        sketch.facet, sketch.own_scales, sketch.panels_across = which, not comparable, 2 if comparable else 1
    else:
        sketch.series = which
    titles = {field.name: field.title if alike or field.format == "fraction" else field.axis_title for field in fields}
    shared = _shared_aggregate(list(titles.values())) if sketch.series == which else ""
    if shared:  # the axis says it once
        titles = {name: text[len(shared) + 1].upper() + text[len(shared) + 2 :] for name, text in titles.items()}
    sketch.convert(which, snippets.decode, Lookup(titles))
    sketch.fields[which] = Field(which, "text", "", codes=titles)  # finishing may name a measure by its column
    _as_labels(sketch, which, None, "sum", leads=False)
    title = shared or (f"{fields[0].title} and {lower_first(fields[1].title)}" if len(fields) == 2 else "Value")
    form, unit = (fields[0].format, fields[0].unit) if alike else ("number", "")
    additive = all(field.additive for field in fields)
    sketch.fields[value] = Field(value, "number", title, form, unit, additive, numbers=sketch.chart.numbers)
    sketch.y = value
    return value


def _shared_aggregate(titles: list[str]) -> str:
    return next((word for word in _AGGREGATES if all(re.match(rf"{word} \S", title) for title in titles)), "")


def _limits(sketch: Sketch, rule: str, whole: bool) -> tuple[int, int]:
    most = MOST_MEMBERS.get(rule, MOST_OF_ANYTHING)
    if whole or sketch.chart.show_all or rule not in sketch.style:
        return most, most
    return min(sketch.style[rule]["limit"], most), min(sketch.style[rule]["keep"], most)


def _pool(sketch: Sketch, name: str, keep: int, value: str | None, keys: Sequence[str | None]) -> None:
    sketch.convert(name, snippets.name_the_rest, keep)
    if value:
        sketch.apply(snippets.add_up, list(dict.fromkeys(filter(None, [name, *keys]))), value)
    sketch.redescribe(name, type="text", order=(), time=None)


def _rank(sketch: Sketch, name: str, value: str, how: str, lowest_first: bool) -> None:
    if how != "size" and sketch.frame[name].is_unique:
        sketch.method("sort_values", value, ascending=lowest_first, kind="stable")
    else:
        sketch.apply(snippets.rank, name, value, how, **({"ascending": True} if lowest_first else {}))


def _direction(sketch: Sketch, name: str, value: str, how: str) -> str | None:
    sizes = sketch.frame.groupby(name, sort=False, dropna=False, observed=True)[value].agg(how)
    return "falling" if sizes.is_monotonic_decreasing else "rising" if sizes.is_monotonic_increasing else None


def sort_naturally(sketch: Sketch, field: Field) -> None:
    if field.order:
        sketch.apply(snippets.in_order, field.name, [field.codes.get(member, member) for member in field.order])
    else:
        sketch.method("sort_values", field.name, kind="stable")
