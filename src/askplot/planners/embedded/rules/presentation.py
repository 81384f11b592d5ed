"""Rules for how the answer should look: the chart, its bins, and what goes on each axis and series."""

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, SHOWN, use
from askplot.planners.embedded.reading import BY, Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_MOST_BINS = 500
_OF_GROUPS = ("area", "category", "type", "kind", "group", "level", "status", "size", "field")
_AFTER_WHICH = frozenset({"of", "the", "type", "kind", "was", "is", "are", "were"})
_NEW_CLAUSE = frozenset({"has", "have", "will", "is", "are", "do", "did", "them"})


def read_chart(scene: Scene) -> None:
    """ "as a pie chart", "grouped bars"."""
    reading, phrase = scene.reading, scene.phrase
    for mention in phrase.each("chart"):
        if mention.text.lower() == "bars" and phrase.word_before(mention) == "by" and phrase.has("direction"):
            mention.kind = "labels"  # "sort by the bars"
    named = list(phrase.each("chart"))
    # "Bars" or "line" alone may only describe a part of the chart that is named in full.
    kinds = [mention.value for mention in sorted(named, key=lambda mention: mention.length == 1)]
    reading.kind = "histogram" if "histogram" in kinds else next(iter(kinds), None)
    for mention in named:
        before = phrase.before(mention)
        if before.kind == "group" and before.value != "per":
            phrase.drop(before)  # "by a bar chart", "each bar"
        if mention.value == "bar" and phrase.word_before(mention) == "grouped":
            reading.layout.add("group")
    use(*named)


def read_layout(scene: Scene) -> None:
    """ "stacked", "horizontal", "with a trend line", "on a log scale"."""
    reading, phrase = scene.reading, scene.phrase
    if any(m.kind in ("chart", "channel") and m.text.lower().startswith("stack") for m in phrase.mentions):
        reading.layout.add("stack")
    for mention in phrase.each("layout", "points", "style"):
        if mention.kind == "layout":
            reading.layout.add(mention.value)
        elif mention.kind == "points":
            reading.tones.add("points")
        else:
            reading.note(f"“{mention.text}” was not applied: a style file sets how charts look.")
        phrase.drop(mention)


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


def refuse_empty_groups(scene: Scene) -> None:
    """ "sales by size", where nothing is a size: a vague noun can't be skipped when it is what to group by."""
    phrase = scene.phrase
    for cue in (cue for cue in phrase.each("group", "channel") if cue.value != "label"):
        following = phrase.after(cue)
        between = phrase.between(cue, following)
        qualifies = following.start == cue.end or "of" in between or (following.kind in SHOWN and len(between) == 1)
        if phrase.word_after(cue) in vocabulary().vague_nouns and not qualifies and phrase.word_after(cue) != "group":
            raise Obstacle(f"I found nothing called “{phrase.tokens[cue.end].text}” to group by.", "absent")


def refuse_empty_rankings(scene: Scene) -> None:
    """ "which area had the most", where nothing is an area, must not rank something else."""
    phrase = scene.phrase
    for cue in (cue for cue in phrase.each("which") if cue.word == "which"):
        following = phrase.after(cue)
        if phrase.word_after(cue) in _OF_GROUPS and following.kind == "extreme":
            raise Obstacle(f"I found nothing called “{phrase.tokens[cue.end].text}” to rank.", "absent")


def mark_axes(scene: Scene) -> None:
    """ "x axis weight", "weight on the x axis"."""
    phrase = scene.phrase
    phrase.drop(*(m for m in phrase.mentions if m.text in ("=", ":") and phrase.before(m).kind in ("axis", "channel")))
    for axis in phrase.each("axis"):
        opener = phrase.word_before(axis) in ("on", "as", "in", "along", "for", "(")
        follows = (opener or axis.word in ("bottom", "side", "column", "row")) and phrase.before(axis).kind in SHOWN
        introduces = phrase.after(axis).kind in SHOWN and phrase.word_after(axis) in ("is", "representing", "showing")
        nearest = phrase.preceding(axis) if follows and not introduces else phrase.following(axis)
        for mention in phrase.run(nearest, *SHOWN, "distinct"):
            if mention.kind in ("column", "period") and not mention.role:
                mention.role = axis.value
                break
        scene.reading.tones.add("axis")
        use(axis)


def mark_groups(scene: Scene) -> None:
    """ "by region and year", "for each team", "coloured by origin", "which city"."""
    tones = scene.reading.tones
    for cue in scene.phrase.each("group", "channel", "which"):
        target = _target(scene, cue)
        _mark_list(scene, target, "ranked" if cue.kind == "which" else cue.value)
        if scene.previous and target.kind in ("nothing", "break", "number"):  # it means the groups of the last answer
            tones.add("panels" if cue.value == "facet" else "of each")
        if cue.kind == "which" or cue.value == "each":
            tones.add(cue.value)
        if "group" in cue.text.lower():
            tones.add("grouped")
        use(cue)


def _target(scene: Scene, cue: Mention) -> Mention:
    phrase = scene.phrase
    target = phrase.after(cue, "group", "distinct", "labels")
    trails = cue.text.lower().startswith(("as ", "for ")) or not target.is_(*SHOWN, "value", "word")
    if cue.kind == "channel" and trails and phrase.before(cue, "range").is_("column"):
        return phrase.before(cue, "range")  # "add region to the legend"
    if target.kind == "count" and phrase.after(target).is_quantity and cue.kind != "which":
        return phrase.after(target)  # "by number of rooms"
    return target if _reaches(scene, cue, target) else NOTHING


def _reaches(scene: Scene, cue: Mention, target: Mention) -> bool:
    """Not "each of them has a price", "across all cars" or "orders which have a discount"."""
    between = set(scene.phrase.between(cue, target))
    if cue.kind == "which":
        return cue.value == "which" and not target.is_quantity and between <= _AFTER_WHICH
    if cue.word in ("across", "among") and _pools(scene, cue, target):
        target.optional = True
        return False
    if target.kind == "table" and cue.value == "by" and (target.is_plural or "all" in between):
        # "cities by accidents" counts them, but "orders by customers" lists them.
        label = schema.label_of(scene.catalog, target.table)
        others = any(mention.table not in ("", target.table) for mention in scene.phrase.mentions)
        return others and label is not None and label.is_unique and not scene.phrase.has("top", "extreme")
    return between.isdisjoint(_NEW_CLAUSE)


def _pools(scene: Scene, cue: Mention, target: Mention) -> bool:
    """ "the total across all shops" and "the mean across countries each year" don't show them apart."""
    phrase = scene.phrase
    computed = {mention.value for mention in phrase.preceding(cue)}
    if "all" in phrase.between(cue, target):
        grouped = any(m.role or m.kind == "group" for m in phrase.following(target))
        if grouped or (scene.reading.kind is None and computed & {"sum", "quantity"}):
            return True
    timed = any(m.kind == "period" or m.is_timeline for m in phrase.mentions)
    return bool(computed & {"mean", "median"}) and target.is_plural and phrase.after(target).value == "each" and timed


def _mark_list(scene: Scene, target: Mention, role: str) -> None:
    phrase = scene.phrase
    while target.is_("column", "table", "period", "value"):
        if not target.role or (target.role in BY and role not in BY):
            target.role = role
        target.optional = target.optional and role == "ranked"
        joiner = phrase.after(target)
        target = phrase.after(joiner, "and")
        ends_clause = (
            role == "ranked" or (joiner.text == "," and role == "each") or len(phrase.between(joiner, target)) > 1
        )
        as_label = (
            target.field and target.field.is_discrete and phrase.quantities == [target] and not phrase.has("aggregate")
        )
        if (
            not joiner.joins
            or ends_clause
            or (target.is_quantity and not (as_label and role == "by"))
            or target.kind == "table"
        ):
            return
        role = "by"
