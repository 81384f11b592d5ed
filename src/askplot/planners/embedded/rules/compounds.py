"""Rules for neighbouring words that name one thing."""

from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_DOUBT_OF_FOREIGN_COLUMN = 0.1
_MEASURES_OF_THEIR_OWN = ("score", "rating", "grade", "index", "fee", "speed")


def absorb_unit_nouns(scene: Scene) -> None:
    """ "closing price", "construction jobs", "staff members": a noun that only says what the word before it is."""
    for first, second in pairwise(list(scene.phrase.mentions)):
        if second.word == "count" and first.is_quantity and scene.phrase.before(first).kind == "aggregate":
            second.kind = "word" if scene.phrase.touches(first, second) else second.kind  # "average core count"
        if (
            first.is_(*DATA)
            and scene.phrase.touches(first, second)
            and second.length == 1
            and _says_what(first, second)
            and not (scene.reading.kind == "scatter" and second.is_quantity and len(scene.phrase.quantities) == 2)
        ):
            first.end = second.end
            scene.phrase.drop(second)


def _says_what(first: Mention, noun: Mention) -> bool:
    known = vocabulary()
    unknown = noun.kind == "word"
    guessed = noun.link is not None and noun.link.how != "exact" and noun.kind != "value"
    by_kind = noun.link is not None and noun.link.how == "kind"  # "destination city", where Origin has cities too
    if first.kind == "table":
        return unknown and noun.word in known.person_words
    if first.is_quantity and first.link and first.link.how == "synonym" and noun.word in _MEASURES_OF_THEIR_OWN:
        return False  # a credit score is not a credit
    if first.is_quantity:
        vague = noun.is_quantity and (noun.word in known.vague_nouns or not (noun.link is None or noun.link.whole))
        return (unknown or guessed or vague) and noun.word in known.unit_nouns | known.person_words
    if first.field and first.field.column.dated and noun.word != "day":
        return False  # pickup zones are no Pickup Time
    return (
        unknown or (guessed and (first.kind == "value" or noun.word in ("condition", "class") or by_kind))
    ) and noun.word in known.kind_nouns


def join_compounds(scene: Scene) -> None:
    """ "customer segment", "state names", "country of origin": two mentions of one thing."""
    phrase = scene.phrase
    while True:
        pairs = (pair for pair in pairwise(phrase.mentions) if all(m.is_("table", "column", "metric") for m in pair))
        if (found := next(filter(None, (_spare_and_kept(scene, *pair) for pair in pairs)), None)) is None:
            return
        spare, kept = found
        kept.start, kept.end = min(kept.start, spare.start), max(kept.end, spare.end)
        kept.named = kept.named or spare.word == "name"
        phrase.drop(spare)


def _spare_and_kept(scene: Scene, first: Mention, second: Mention) -> tuple[Mention, Mention] | None:
    between = [word for word in scene.phrase.between(first, second) if word not in ("the", "a", "all")]
    if between not in ([], ["of"]):
        return None
    if first.kind == second.kind != "metric" and (first.field, first.table) == (second.field, second.table):
        return (first, second) if first.optional or not second.optional else (second, first)
    if (
        between
        and first.is_label
        and first.word in ("kind", "type", "category")
        and (scene.is_entity(second) or (second.kind == "table" and len(scene.catalog.names) == 1))
    ):
        return second, first  # "kinds of orders"
    if between:
        return (first, second) if _is_generic(first) and second.is_label else None
    if not scene.phrase.touches(first, second):
        return None
    describes_rows = (
        first.is_label
        and first.link
        and (first.link.headless or first.link.how == "kind")
        and second.kind == "table"
        and second.is_plural
    )
    if (
        (describes_rows and len(scene.catalog.names) == 1 and scene.phrase.before(first).kind not in ("which", "group"))
        or _is_its_name(first, second)
        or _only_says_money(first, second)
    ):
        return first, second
    if _is_spare_head(first, second):
        if (
            first.kind == second.kind == "column"
            and first.column.role == "identifier"
            and second.word in ("type", "kind")
        ):
            scene.reading.doubt += _DOUBT_OF_FOREIGN_COLUMN  # "card types" are not the Card ID
        return second, first
    return (first, second) if _qualifies(scene, first, second) else None


def _is_its_name(first: Mention, second: Mention) -> bool:
    """ "station name", where Station holds codes and Name goes with it."""
    named = first.is_label and second.is_label and second.column.name.lower() == "name" and first.table == second.table
    return named and first.column.distinct == second.column.distinct


def _only_says_money(first: Mention, second: Mention) -> bool:
    """ "money raised" is what was raised, and not the revenue too."""
    guessed = first.link is not None and first.link.how != "exact"
    return guessed and first.word in ("money", "cash") and second.is_quantity


def _is_spare_head(first: Mention, second: Mention) -> bool:
    """ "fuel type"; "government employment", in a table of employment."""
    if second.kind != "table":
        one_term = second.word in ("status", "level") and (first.word, second.word) in vocabulary().synonyms
        opens_a_name = second.field and words_of(second.field.name)[:1] == (second.word,) != words_of(second.field.name)
        return first.kind == "column" and (
            one_term or (_is_generic(second) and not (opens_a_name and second.word == "label"))
        )
    measures_it = first.is_quantity and first.table == second.table and not second.is_plural
    return measures_it or (second.optional and not first.is_plural)


def _is_generic(mention: Mention) -> bool:
    return mention.kind == "column" and mention.link is not None and (mention.link.generic or mention.word == "name")


def _qualifies(scene: Scene, first: Mention, second: Mention) -> bool:
    """The first word only says whose column the second is. Not so in "each player's age"."""
    before = scene.phrase.before(first)
    if second.kind != "column" or second.optional or (before.value == "each" and second.is_quantity):
        return False
    if first.kind == "table":
        scene.reading.doubt += _DOUBT_OF_FOREIGN_COLUMN * (first.table != second.table)
        return before.kind != "count" or not first.is_plural
    names_rows = first.field is not None and first.field == schema.label_of(scene.catalog, first.table)
    return not first.is_plural and (names_rows or scene.is_entity(first) or _is_generic(first))
