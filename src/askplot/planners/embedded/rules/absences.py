"""Rules for what is there or not: "teams that have no coach", "with no email", "days with snow"."""

from askplot.planners.embedded import joins
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Condition
from askplot.planners.embedded.rules.scene import Scene

_HAVING = ("had", "has", "have", "with", "involved", "include", "included", "caused", "saw")


def read_absences(scene: Scene) -> None:
    """After "no" or "never": another table has no row for this one, or a column is blank or zero."""
    phrase = scene.phrase
    for negation in phrase.each("not"):
        other = phrase.after(negation, "word", "group")
        owners = _owners(scene, negation, other.table) if other.kind == "table" or scene.is_entity(other) else []
        if owner := next(iter(owners), None) or owner_of_many(scene, negation, other.table):
            _place_absence(scene, negation, other, owner)
        elif other.is_("column") and negation.word in ("no", "without", "not"):
            if other.column.numeric and other.column.minimum == 0:
                scene.place(Condition("in", other.field, (0,)), negation, other)
            elif other.column.nulls:
                scene.place(Condition("missing", other.field), negation, other)


def read_presences(scene: Scene) -> None:
    """ "how many bookings had children", "on how many days did it rain": an amount that is above zero."""
    phrase = scene.phrase
    for mention in phrase.each("column"):
        if _says_it_happened(scene, mention) or _says_it_has_one(scene, mention):
            scene.place(Condition("missing", mention.field, negated=True), mention)
            scene.reading.note(f"“{mention.text}” was taken as the rows that have a {mention.column.name}.")
            continue
        if not mention.is_quantity or mention.role or mention.column.minimum != 0:
            continue
        words = [word for word in scene.reading.words[max(mention.start - 2, 0) : mention.start] if word != "a"]
        had = words[-1:] in (["any"], ["some"]) or words == ["did", "it"] or (bool(words) and words[-1] in _HAVING)
        counted = any(cue.kind in ("count", "share") for cue in phrase.preceding(mention))
        if phrase.before(mention).word == "day" and "it" in phrase.between(phrase.before(mention), mention):
            had = counted = True  # "on days it rained"
        continues = phrase.after(mention).kind in ("compare", "range", "number", "and", "or", "relation", "column")
        if had and counted and not continues and not scene.negation(mention):
            scene.place(Condition(">", mention.field, (0,)), mention)
            scene.reading.note(f"“{mention.text}” was taken as {mention.column.name} above 0.")


def _says_it_happened(scene: Scene, verb: Mention) -> bool:
    """ "those who died", where only some rows have a date of death."""
    sparse = verb.column.dated and verb.column.nulls > verb.column.count / 4
    told = scene.phrase.word_before(verb) in ("who", "that", "were", "was", "have", "been")
    return verb.optional and sparse and told and not scene.negation(verb)


def _says_it_has_one(scene: Scene, noun: Mention) -> bool:
    """ "how many orders used a coupon", where the others have none."""
    words = scene.reading.words[max(noun.start - 2, 0) : noun.start]
    had = len(words) == 2 and words[0] in (*_HAVING, "use", "used") and words[1] in ("a", "an", "any")
    counted = any(cue.kind in ("count", "share") for cue in scene.phrase.preceding(noun))
    last = scene.phrase.after(noun).kind in ("nothing", "break", "group")
    return had and counted and last and noun.is_label and noun.column.nulls > 0 and not scene.negation(noun)


def _owners(scene: Scene, negation: Mention, table: str) -> list[str]:
    """The other tables that are named before a "not" and joined to this one, the first named first."""
    named = (m.table for m in reversed(scene.phrase.preceding(negation)) if table and m.table not in ("", table))
    return [owner for owner in dict.fromkeys(named) if joins.are_connected(scene.catalog, owner, table)]


def owner_of_many(scene: Scene, negation: Mention, table: str) -> str | None:
    """The table, named as such before a "not", whose rows may each have many rows in this one."""
    catalog = scene.catalog
    owners = (owner for owner in _owners(scene, negation, table) if owner in scene.reading.nouns)
    return next((o for o in owners if joins.repeating_key(catalog, o, joins.connect(catalog, o, [table]))), None)


def _place_absence(scene: Scene, negation: Mention, other: Mention, owner: str) -> None:
    """Later conditions on the absent table say which of its rows must be absent."""
    phrase, reading = scene.phrase, scene.reading
    passed = {join.table for join in joins.connect(scene.catalog, owner, [other.table])}
    later = (placed for placed in scene.placed if placed.start > negation.start)
    inner = [placed for placed in later if {field.table for field in placed.condition.fields} == {other.table}]
    scene.placed = [placed for placed in scene.placed if placed not in inner]
    about_it = [m for m in phrase.following(negation) if m.table in passed and (not m.role or m is other)]
    absent = Condition("absent", values=(other.table, owner), parts=tuple(placed.condition for placed in inner))
    scene.place(absent, negation, *phrase.within(negation, other), *about_it)
    reading.named_tables = [table for table in reading.named_tables if table not in passed]
    reading.tables = [table for table in reading.tables if table not in passed]
