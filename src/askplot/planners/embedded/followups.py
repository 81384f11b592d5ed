"""Tell a follow-up from a new question."""

from askplot.catalog import Catalog
from askplot.planners.embedded import joins
from askplot.planners.embedded.edits import CHANNELS, EDITS, only_groups
from askplot.planners.embedded.reading import Reading


def follows_up(new: Reading, previous: Reading, unfinished: bool, catalog: Catalog) -> bool:
    """A follow-up leans on the question before: it says so, or it lacks a subject of its own."""
    related = (
        not new.tables
        or any(joins.are_connected(catalog, new.tables[0], table) for table in previous.tables[:1])
        or not previous.tables
    )
    numbers = [term for term in new.terms if term.field.is_quantity and not term.optional and term.role not in CHANNELS]
    measured = bool(new.measures or numbers or "counted" in new.tones)
    keyed = (
        any(not term.field.is_quantity and not term.optional and term.role not in ("listed", "") for term in new.terms)
        or len(numbers) + len(new.measures) > 1
    )
    if (related and only_groups(previous)) or any(term.role == "removed" for term in new.terms):
        return True
    if not related or (measured and keyed and not new.tones & {"instead", "add"} and not (unfinished and not new.kind)):
        return False
    if _is_empty(new):
        return False  # "thanks"
    if new.says("of each") or new.replaced or (new.layout and not measured):
        return True  # "how many of each"
    if new.tones & EDITS or unfinished or (not measured and any(term.role in CHANNELS for term in new.terms)):
        return True
    if not measured and (new.function or new.words[:1] in (("for",), ("among",))):
        return True  # "monthly average", "for staff over 50"
    bare = [term for term in new.terms if not term.role and not term.optional]
    return not (measured or bare or any(table in new.nouns for table in new.tables))


def needs_an_earlier_answer(new: Reading) -> bool:
    """ "only Texas", "what about 2020"."""
    leans = new.words[:1] in (("only",), ("just",), ("same",), ("and",), ("for",)) or new.words[1:2] == ("about",)
    return leans and not (new.measures or new.terms or new.nouns or new.says("counted", "amount"))


def _is_empty(new: Reading) -> bool:
    settings = (new.kind, new.order, new.extreme, new.function, new.transform, new.people, new.bins, new.width)
    return not (
        any(settings)
        or new.terms
        or new.measures
        or new.conditions
        or new.layout
        or new.notes
        or new.says("all", "clear", "counted", "points", "latest", "distribution", "binned", "panels")
    )
