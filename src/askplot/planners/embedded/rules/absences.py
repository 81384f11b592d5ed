"""Rules for what is not there: "teams that have no coach", "with no email"."""

from askplot.planners.embedded import joins
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Condition
from askplot.planners.embedded.rules.scene import Scene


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
