"""Rules for "how many", which may count rows, count different values, or read a column that is a count."""

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, THINGS, use
from askplot.planners.embedded.reading import Field, Measure, Obstacle, Term
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_DOUBT_OF_COUNTING_MONEY = 0.1
_ANY_THINGS = ("item", "thing", "case")


def read_counts(scene: Scene) -> None:
    """ "how many orders", "number of distinct cities", "count by team", "how many rooms"."""
    for cue in scene.phrase.each("count"):
        read_count(scene, cue)


def read_count(scene: Scene, cue: Mention) -> None:
    phrase, reading = scene.phrase, scene.reading
    target = _counted(scene, cue)
    _prefer_rows_to_amounts(cue, target)
    if target.is_label and target.column.time == "weekday" and target.word == "day" and scene.timelines():
        target.kind, target.value = "period", "day"  # and not the seven of Day of Week
    passed = [m for m in (phrase.before(cue), *phrase.following(cue)) if m.start < target.start]
    distinct = any(m.kind == "distinct" or (m.word == "different" and m.start > cue.start) for m in passed)
    use(cue)
    if cue.value != "loose":
        reading.tones.add("count rows" if cue.value == "rows" else "how many")
    if target.is_quantity and not distinct and _names_the_column(scene, cue, target):
        _read_quantity(scene, cue, target)
    elif cue.value == "amount" or (cue.value == "loose" and not target.table):
        reading.tones.add("amount")
        if target.is_label and target.link and not target.link.whole and phrase.touches(cue, target):
            raise Obstacle(f"I found no amount called “{target.text}”.", "absent")
    elif target.kind == "period" and cue.value == "quantity" and not target.role:
        if phrase.word_after(target) in ("to", "until", "between", "from", "before") and not phrase.has(
            "number", "date"
        ):
            raise Obstacle(f"I can count the {target.text} that have rows, but not those from one date to another.")
        reading.add_measure(Measure("distinct", scene.tables[0], scene.period_field(target)))
        use(target)
    else:
        reading.tones.add("counted")
        _count(scene, target, distinct)


def _count(scene: Scene, target: Mention, distinct: bool) -> None:
    reading = scene.reading
    if target.kind == "column" and target.field:
        role = target.role if target.role in ("x", "color", "facet") else "distinct" if distinct else ""
        reading.terms.append(Term(target.field, role, counted=True, entity=scene.is_entity(target)))
        use(target)
    elif target.kind == "table" and distinct and (repeated := _repeated_id(scene, target)):
        reading.add_measure(Measure("distinct", target.table, repeated))
        use(target)
    elif target.kind == "table" and (distinct or "separate" in reading.words) and target.link and target.link.is_guess:
        raise Obstacle(f"I found no column that tells the “{target.text}” apart.", "absent")
    elif target.kind == "table":
        reading.add_measure(Measure("count", target.table))
        if target.link or target.word not in _ANY_THINGS:
            reading.counted_tables.add(target.table)
        use(target)


def _repeated_id(scene: Scene, noun: Mention) -> Field | None:
    """ "how many different orders", where each has a row for each item and the first column is their id."""
    first = schema.columns(scene.catalog, noun.table)[0]
    own = words_of(first.name) in (("id",), (noun.word, "id")) and first.distinct < first.count
    return Field.of(first) if own else None


def _prefer_rows_to_amounts(cue: Mention, target: Mention) -> None:
    """ "how many sales" counts them, where each has an amount of money that is called Sales."""
    table = next((rival.target.table for rival in target.rivals if rival.target.kind == "table"), None)
    counts = cue.value in ("quantity", "rows")
    if table and counts and target.is_quantity and (target.column.unit or target.column.type == "decimal"):
        target.kind, target.table = "table", table


def _names_the_column(scene: Scene, cue: Mention, target: Mention) -> bool:
    """ "number of rooms" and "room count vs rent" mean the column; "count of rooms" counts the rows by it."""
    beside_another = target.start < cue.start and len(scene.phrase.quantities) > 1
    plural_name = (
        target.column.name.lower() == f"{target.text.lower()}s"
        and target.column.type == "integer"
        and target.column.distinct > 12
    )
    return (
        cue.value != "rows"
        or beside_another
        or (plural_name and target.start < cue.start)
        or schema.tally(scene.catalog, target.table) is not None
    )


def _read_quantity(scene: Scene, cue: Mention, target: Mention) -> None:
    if (
        cue.text.lower() == "how many"
        and target.link
        and target.link.headless
        and not target.column.additive
        and target.column.type == "decimal"
        and target.word not in vocabulary().units - {"unit"}
    ):
        raise Obstacle(f"I found no count of “{target.text}”.", "absent")
    if not target.used and target.field:
        scene.reading.terms.append(Term(target.field, target.role, counted=True))
        guessed = target.link is not None and (target.link.how == "synonym" or not target.link.whole)
        if cue.value == "quantity" and guessed and target.column.type == "decimal":
            scene.reading.doubt += _DOUBT_OF_COUNTING_MONEY  # "how many did we sell" is not the revenue
    use(target)


def _counted(scene: Scene, cue: Mention) -> Mention:
    """What follows the cue, past any conditions on it; or what precedes it, as in "order count"."""
    phrase = scene.phrase
    target = next((m for m in phrase.following(cue) if not _stands_between(scene, m)), NOTHING)
    if target.value == "each" and phrase.word_before(target) == "of":  # "how many of each item did we sell"
        return next((m for m in phrase.following(target) if m.is_quantity and m.column.additive), NOTHING)
    is_panel = target.kind == "table" and len(grains.grain_of(scene.catalog, target.table)) > 1
    inverted = phrase.word_after(target) in ("did", "does", "do")  # "how many people did the storm kill"
    verb = phrase.after(target, *(("value",) if inverted else ()), *(("table",) if target.word == "person" else ()))
    verb = phrase.after(verb) if verb.optional and not verb.is_quantity else verb
    if (
        target.word == "person"
        and target.is_quantity
        and verb.is_quantity
        and verb.column.additive
        and not (verb.role or verb.used)
    ):
        use(target)
        return verb  # "how many people died" is not the population
    if (
        target.kind == "table"
        and (target.link is None or target.optional or is_panel or (inverted and verb.start == target.end + 1))
        and verb.is_quantity
        and not (verb.role or verb.used)
        and verb.column.additive
    ):
        use(target)
        return verb  # "how many people were injured"
    before = phrase.before(cue)
    compound = before.is_("table", "column") and phrase.touches(before, cue)
    if (
        target.kind in THINGS
        and not (target.optional and target.is_label)
        and not (compound and target.value == "auto")
    ):
        return target
    return before if compound and not (before.role and before.is_label) else NOTHING


def _stands_between(scene: Scene, mention: Mention) -> bool:
    if mention.kind in ("distinct", "count", "aggregate", "labels") or mention.word == "different":
        return True
    joins_values = mention.kind in ("and", "relation") and scene.phrase.before(mention).kind == "value"
    return joins_values or scene.is_placed(mention)
