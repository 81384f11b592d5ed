"""Rules for aggregates: "average price", "min and max age", "90th percentile", "average orders per day"."""

from dataclasses import replace

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, THINGS, use
from askplot.planners.embedded.reading import BY, Condition, Measure, Obstacle
from askplot.planners.embedded.rules.counts import read_count
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import words_of

_DOUBT_OF_AVERAGING_LABELS = 0.25


def read_metrics(scene: Scene) -> None:
    """A metric of the dictionary, by its name or a synonym."""
    for mention in scene.phrase.each("metric"):
        assert mention.link is not None
        metric = next(m for m in scene.catalog.table(mention.table).metrics if m.name == mention.link.target.column)
        scene.reading.add_measure(Measure("metric", mention.table, metric=metric))
        use(mention)


def free_aggregate_words(scene: Scene) -> None:
    """A column may be called Total, but not in "total sales"."""
    phrase = scene.phrase
    for mention in phrase.each("column"):
        following = phrase.after(mention, "count")
        adjacent = phrase.between(mention, phrase.after(mention)) in ([], ["of"])
        if "aggregate" in mention.also and adjacent and following.is_quantity and following.field != mention.field:
            mention.kind, mention.value = "aggregate", mention.also["aggregate"]


def read_aggregates(scene: Scene) -> None:
    """An aggregate applies to the column after it. With none there, it applies to whatever is measured."""
    reading = scene.reading
    for cue in scene.phrase.each("aggregate", "quartile"):
        before = scene.phrase.before(cue)
        if cue.word == "total" and before.kind == "aggregate" and scene.phrase.touches(before, cue):
            use(cue)  # "median total pay"
            continue
        function, fraction = _function(scene, cue)
        period, target = _target(scene, cue, function)
        if (
            target.is_("period")
            and scene.phrase.touches(cue, target)
            and scene.phrase.word_before(cue) in ("in", "on")
            and target.word == target.value
        ):
            _read_typical_period(scene, function, target)
        elif _can_aggregate(target, function):
            _aggregate_list(scene, Measure(function, target.table, number=fraction), target, period)
        elif not _aggregate_counts(scene, cue, function, target, period):
            _refuse_averages_of_text(scene, cue, target)
            if function != "sum" or not reading.function:
                reading.function, reading.fraction = function, fraction
            reading.doubt += _DOUBT_OF_AVERAGING_LABELS * (function != "sum" and target.kind == "column")
        use(cue)


def _refuse_averages_of_text(scene: Scene, cue: Mention, target: Mention) -> None:
    phrase = scene.phrase
    named = target.is_label and target.column.type == "text" and phrase.touches(cue, target) and not target.role
    if (
        cue.value in ("mean", "median")
        and named
        and not (phrase.quantities or phrase.has("count") or scene.is_entity(target))
    ):
        raise Obstacle(f"{target.column.name} holds text, so it has no {cue.text}.", "absent")


def _read_typical_period(scene: Scene, function: str, period: Mention) -> None:
    """ "in an average month"."""
    scene.reading.function = function
    if scene.phrase.quantities:
        scene.reading.per_period = _grain(period)
        use(period)
    else:
        period.role = "per"


def _function(scene: Scene, cue: Mention) -> tuple[str, float]:
    if cue.kind == "quartile":
        return "percentile", float(cue.value)
    if cue.value != "percentile":
        return cue.value, 1
    number = scene.phrase.before(cue)
    if not (number.is_("number") and 0 <= number.number <= 100):
        raise Obstacle("Which percentile? Ask for one, such as “the 90th percentile”.", "unclear")
    use(number)
    return "percentile", number.number / 100


def _target(scene: Scene, cue: Mention, function: str) -> tuple[Mention, Mention]:
    """The "daily" and the "sales" of "average daily sales"."""
    phrase, period = scene.phrase, NOTHING
    target = phrase.after(cue, "count", "aggregate", "distinct", "value", "break", "share")
    while target.kind in ("and", "number") and phrase.after(target, "number").kind in ("aggregate", "quartile"):
        target = phrase.after(target, "number", "aggregate", "quartile", "count", "break")  # "min and max age"
    if target.is_("period") and not target.role and phrase.after(target, "count").kind in ("column", "table"):
        period, target = target, phrase.after(target, "count")
    head = phrase.after(target)
    if (target.optional or target.used) and head.is_quantity and phrase.touches(target, head):
        return period, head
    one_row = target.is_("table") and not target.is_plural and phrase.after(cue) is target and function != "sum"
    if one_row and (
        quantity := schema.main_quantity(scene.catalog, target.table) or grains.figure_of(scene.catalog, target.table)
    ):
        target.kind, target.field = "column", quantity  # "average rating", in a table of ratings
    return period, target


def _can_aggregate(target: Mention, function: str) -> bool:
    """An identifier or a year is summed only where it is named in full."""
    if target.kind != "column":
        return False
    column = target.column
    if target.is_quantity or (column.dated and function in ("min", "max")):
        return True
    if function == "mean" and schema.yes_value(column) is not None:
        return True
    in_full = target.link and target.link.whole and not target.is_plural and target.word in words_of(column.name)[-1:]
    return column.numeric and bool(in_full) and not (function == "sum" and column.time)


def _aggregate_list(scene: Scene, measure: Measure, target: Mention, period: Mention) -> None:
    """An aggregate reaches along a list: "average price and weight"."""
    phrase, reading = scene.phrase, scene.reading
    if period is not NOTHING and measure.function != "sum" and target.column.additive:
        reading.per_period = _grain(period)
        use(period)
    while True:
        yes = schema.yes_value(target.column)
        if yes is not None and measure.function == "mean":
            reading.add_measure(Measure("rate", target.table, when=Condition("in", target.field, (yes,))))
        else:
            reading.add_measure(replace(measure, table=target.table, field=target.field))
        if target.role in ("x", "y") and target.field:
            reading.axes[target.role] = target.field
        use(target, *(m for m in phrase.preceding(target)[:2] if _introduces(scene, m, target)))
        joiner = phrase.after(target)
        target = phrase.after(joiner, "and")
        summed = measure.function == "sum" and target.is_quantity and target.column.additive and reading.kind is None
        if not (
            (joiner.joins or (joiner.value == "versus" and summed and not phrase.has_role(*BY)))
            and target.is_quantity
            and not target.used
            and not target.role
        ):
            return


def _grain(period: Mention) -> str:
    return "day" if period.value in ("date", "auto") else period.value


def _introduces(scene: Scene, cue: Mention, target: Mention) -> bool:
    return cue.kind in ("count", "share") and scene.phrase.after(cue, "count") is target


def _aggregate_counts(scene: Scene, cue: Mention, function: str, target: Mention, period: Mention) -> bool:
    """ "total orders" counts them; "average number of orders per day" counts them, then averages."""
    phrase = scene.phrase
    count = phrase.after(cue) if phrase.after(cue).kind == "count" else NOTHING
    if target.kind == "table" and not target.is_plural and count is NOTHING and phrase.after(target).kind != "count":
        return False  # "total order value", "average turnout"
    if count is NOTHING and target.kind != "table" and not scene.is_entity(target):
        return False
    if function == "sum":
        if count is NOTHING:
            read_count(scene, replace(cue, value="total"))
        return True
    units = (m for m in phrase.following(cue) if m.is_(*THINGS) and m.role in ("per", "each"))
    unit = next(units, NOTHING) if period is NOTHING else period
    if unit is NOTHING:
        return False
    per = (
        scene.period_field(unit) if unit.kind == "period" else unit.field or schema.identity(scene.catalog, unit.table)
    )
    if per is None:
        return False
    scene.reading.add_measure(Measure(function, target.table or scene.tables[0], per=per, inner="count"))
    use(unit, count, target if target.table else NOTHING)
    return True
