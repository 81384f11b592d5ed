"""Rules for how the answer should look: the chart, its axes and series, its bins and its order."""

from itertools import takewhile

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Measure, Obstacle, Order
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_SHOWN = ("column", "table", "metric", "period", "count", "aggregate")
_SORT_TARGET = (*_SHOWN, "axis", "labels", "share", "extreme", "distinct")
_MOST_BINS = 500


def read_chart(scene: Scene) -> None:
    """ "as a pie chart", "stacked", "with a trend line"."""
    reading, phrase = scene.reading, scene.phrase
    for mention in phrase.each("chart"):
        if (
            mention.text.lower() == "bars"
            and (phrase.before(mention).kind == "sort" or phrase.before(mention).word == "by")
            and phrase.word_before(mention) == "by"
            and phrase.has("direction")
        ):
            mention.kind = "labels"  # "sort by the bars"
    named = list(phrase.each("chart"))
    # "Bars" or "line" alone may only describe a part of the chart that is named in full.
    kinds = [mention.value for mention in sorted(named, key=lambda mention: mention.end - mention.start == 1)]
    reading.kind = "histogram" if "histogram" in kinds else next(iter(kinds), None)
    if any("bubble" in mention.text.lower() for mention in named):
        reading.tones.add("bubble")
    for mention in named:
        if phrase.before(mention).kind == "group" and phrase.before(mention).value != "per":
            phrase.drop(phrase.before(mention))  # "by a bar chart", "each bar"
        if mention.text.lower().startswith("stacked"):
            reading.layout.add("stack")
        if mention.value == "bar" and phrase.word_before(mention) == "grouped":
            reading.layout.add("group")
    for mention in phrase.each("layout", "points", "style"):
        if mention.kind == "layout":
            reading.layout.add(mention.value)
        elif mention.kind == "points":
            reading.tones.add("points")
        else:
            reading.note(f"“{mention.text}” was not applied: a style file sets how charts look.")
        phrase.drop(mention)
    if any(mention.text.lower().startswith("stack") for mention in phrase.each("channel")):
        reading.layout.add("stack")
    use(*named)


def read_bins(scene: Scene) -> None:
    """ "20 bins", "bin size 500", "binned by month"."""
    phrase, reading = scene.phrase, scene.reading
    for mention in phrase.each("bin"):
        before, after = phrase.before(mention), phrase.after(mention)
        number = next((m for m in (after, before) if m.is_("number") and m.number > 0), None)
        if number and mention.value != "width" and mention.word in ("bin", "bucket"):
            reading.bins = min(max(int(number.number), 1), _MOST_BINS)
        elif number:
            reading.width = number.number
        reading.tones.add("binned")
        phrase.drop(mention, number or NOTHING, before if number and before.kind == "count" else NOTHING)


def read_graded_order(scene: Scene) -> None:
    """ "from oldest to youngest", "cheapest first"."""
    phrase = scene.phrase
    for first in phrase.each("extreme"):
        joiner = phrase.after(first)
        last = phrase.after(joiner) if joiner.value == "to" and phrase.after(joiner).is_("extreme") else NOTHING
        if last is not NOTHING or (joiner.word == "first" and phrase.after(joiner).kind in ("nothing", "break")):
            field = scene.about(first)
            scene.reading.order = Order(first.value == "high", field or "value")
            opener = phrase.before(first)
            phrase.drop(first, joiner, last, opener if opener.value == "from" else NOTHING)


def read_order(scene: Scene) -> None:
    """ "sort by the y axis in descending order", "from low to high by name", "alphabetically"."""
    phrase = scene.phrase
    for direction in phrase.each("direction"):
        target = _target_after(scene, direction) or _target_before(scene, direction)
        descending = direction.value in ("descending", "reverse alphabetical")
        by_label = direction.value.endswith("alphabetical") or "chronological" in direction.text.lower()
        _set_order(scene, descending, "label" if by_label else None, target)
        phrase.drop(direction)
    for verb in phrase.each("sort"):
        target = _run(phrase.following(verb)) if verb.word == "by" else []
        if (
            target
            and target[0].kind == "column"
            and not target[0].is_quantity
            and phrase.word_before(verb) in ("were", "was", "are")
        ):
            verb.kind, verb.value = "group", "by"  # "how many were ordered by region"
            continue
        if target:
            _set_order(scene, None, None, target)
        elif scene.reading.order is None:
            scene.reading.order = Order()
        phrase.drop(verb)


def _run(mentions: list[Mention]) -> list[Mention]:
    return list(takewhile(lambda mention: mention.is_(*_SORT_TARGET), mentions))


def _sorts(mention: Mention) -> bool:
    return "sort" in mention.also


def _target_after(scene: Scene, direction: Mention) -> list[Mention]:
    phrase = scene.phrase
    link = phrase.after(direction)
    if link.kind == "sort" or (link.kind == "group" and link.value == "by"):
        target = _run(phrase.following(link))
        phrase.drop(link if target else NOTHING)
    else:
        introduced = phrase.word_after(direction) in ("of", "on") or phrase.before(direction).kind == "sort"
        target = _run(phrase.following(direction)) if introduced or link.kind == "axis" else []
    verb = phrase.before(direction)
    if target and _sorts(verb) and phrase.before(verb).kind in ("break", "and", "nothing", "chart"):
        phrase.drop(verb)  # a verb, even where a column is called Rank
    return target


def _target_before(scene: Scene, direction: Mention) -> list[Mention]:
    """The words before the direction are its target only if they make a clause of their own."""
    phrase = scene.phrase
    run = _run(phrase.preceding(direction))[::-1]
    if (
        len(run) > 1
        and run[-1].kind == "column"
        and {"display", "show", "list"} & set(phrase.between(run[-2], run[-1]))
    ):
        return run[-1:]
    if len(run) > 1 and _sorts(run[0]):
        phrase.drop(run[0])
        return run[1:]
    if not run:
        return []
    opener = phrase.before(run[0])
    introduced = opener.kind == "group" and opener.value == "by"
    verb = phrase.before(opener) if introduced else opener
    commanded = {"display", "show", "list"} & set(
        phrase.between(verb, opener if introduced else run[0])
    ) and verb is not NOTHING
    own_clause = (
        commanded
        or verb.kind in ("break", "chart")
        or (verb.kind == "and" and phrase.before(verb).kind in ("break", "chart"))
    )
    shown = verb.kind == "and" and bool(phrase.between(verb, opener if introduced else run[0]))
    if not (_sorts(verb) or own_clause or shown or run[0].kind == "axis"):
        return []
    phrase.drop(opener if introduced else NOTHING, verb if _sorts(verb) else NOTHING)
    return run


def _set_order(scene: Scene, descending: bool | None, by: str | None, target: list[Mention]) -> None:
    earlier = scene.reading.order or Order()
    kinds = {mention.kind: mention for mention in reversed(target)}
    column = kinds.get("column")
    meant: object = by
    if by is None and "axis" in kinds:
        meant = "label" if kinds["axis"].value == "x" else "value"
    elif by is None and column and column.field and "aggregate" in kinds and column.is_quantity:
        meant = Measure(kinds["aggregate"].value, column.table, column.field)
    elif (
        by is None and kinds.keys() & {"count", "aggregate", "share", "metric"} and not (column and column.is_quantity)
    ):
        meant = "value"
    elif by is None and target:
        meant = column.field if column and "labels" not in column.also else "label"
    if "extreme" in kinds and descending is None:
        descending = kinds["extreme"].value == "high"
    descending = earlier.descending if descending is None else descending
    scene.reading.order = Order(descending, meant or earlier.by)  # type: ignore[arg-type]
    scene.phrase.drop(*(mention for mention in target if mention.kind != "metric"))


def mark_axes(scene: Scene) -> None:
    """ "x axis weight", "weight on the x axis"."""
    phrase = scene.phrase
    for axis in phrase.each("axis"):
        follows = phrase.word_before(axis) in ("on", "as", "in", "along", "for") and phrase.before(axis).kind in (
            *_SHOWN,
            "word",
        )
        introduces = phrase.after(axis).kind in _SHOWN and phrase.word_after(axis) in ("is", "representing", "showing")
        if follows and not introduces:
            target = _run(phrase.preceding(axis))
        else:
            target = [m for m in _run(phrase.following(axis)) if m.kind != "axis"]
        shown = next((mention for mention in target if mention.kind in ("column", "period") and not mention.role), None)
        if shown:
            shown.role = axis.value
        scene.reading.tones.add("axis")
        use(axis)


def mark_groups(scene: Scene) -> None:
    """ "by region and year", "for each team", "coloured by origin", "which city"."""
    phrase = scene.phrase
    for cue in phrase.each("group", "channel", "which"):
        role = "ranked" if cue.kind == "which" else cue.value
        target = phrase.after(cue, "group", "distinct", "labels")
        postfix = cue.text.lower().startswith(("as ", "for ")) or not target.is_(*_SHOWN, "value", "word")
        if cue.kind == "channel" and postfix and phrase.before(cue, "range").is_("column"):
            target = phrase.before(cue, "range")  # "add origin to the legend"
        if target.kind == "count" and phrase.after(target).is_quantity:
            target = phrase.after(target)
        elif not _reaches(scene, cue, target):
            target = NOTHING
        if cue.kind == "which":
            scene.reading.tones.add(cue.value)
        elif cue.value == "each":
            scene.reading.tones.add("each")
        if "group" in cue.text.lower():
            scene.reading.tones.add("grouped")
        if role == "color" and target.is_quantity:
            scene.reading.tones.add("number as color")
        _mark_list(scene, target, role)
        use(cue)


def _reaches(scene: Scene, cue: Mention, target: Mention) -> bool:
    """Not "each of them has a price", "across all cars" or "orders which have a discount"."""
    between = set(scene.phrase.between(cue, target))
    if cue.kind == "which":
        return (
            cue.value == "which"
            and not target.is_quantity
            and between <= {"of", "the", "type", "kind", "was", "is", "are", "were"}
        )
    if target.kind == "table" and cue.value == "by" and (target.is_plural or "all" in between):
        # "cities by layoffs" and "affected by layoffs" count them, but "orders by customers" lists them.
        label = schema.label_of(scene.catalog, target.table)
        others = any(m.table != target.table for m in scene.phrase.mentions if m.table)
        return (
            others
            and label is not None
            and label.column.distinct == label.column.count
            and not scene.phrase.has("top", "extreme")
        )
    return between.isdisjoint({"has", "have", "will", "is", "are", "do", "did", "them"})


def _mark_list(scene: Scene, target: Mention, role: str) -> None:
    while target.is_("column", "table", "period", "value"):
        if target.role in ("", "by", "each", "per"):
            target.role = role if not target.role or role not in ("by", "each", "per") else target.role
        target.optional = target.optional and role == "ranked"
        joiner = scene.phrase.after(target)
        following = scene.phrase.after(joiner, "and")
        if not (joiner.kind == "and" or joiner.text == ",") or following.is_quantity or role == "ranked":
            return
        if (
            following.kind == "table"
            or len(scene.phrase.between(joiner, following)) > 1
            or (joiner.text == "," and role == "each")
        ):
            return
        target, role = following, "by"


def refuse_empty_groups(scene: Scene) -> None:
    """ "sales by size", where nothing is a size: a vague noun can't be skipped when it is what to group by."""
    phrase = scene.phrase
    for cue in (
        mention for mention in phrase.mentions if mention.kind in ("group", "channel") and mention.value != "label"
    ):
        word = phrase.word_after(cue)
        following = phrase.after(cue)
        if (
            word in vocabulary().vague_nouns
            and following.start != cue.end
            and "of" not in phrase.between(cue, following)
        ):
            if not (following.kind in _SHOWN and following.start == cue.end + 1):
                raise Obstacle(f"I found nothing called “{phrase.tokens[cue.end].text}” to group by.", "absent")
