"""Rules that tidy the mentions, so that each thing is mentioned once and plainly."""

from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_LITERAL_ROWS = ("row", "record", "entry", "observation", "datapoint")


def refuse_the_impossible(scene: Scene) -> None:
    """ "forecast sales", "why did sales fall": a word that asks for more than a query ends the reading."""
    for mention in scene.phrase.each("beyond"):
        raise Obstacle(f"“{mention.text}” asks for {mention.value}, which I can't give.")


def name_rows(scene: Scene) -> None:
    """ "records", "people": a general noun stands for the table's rows."""
    known = vocabulary()
    for mention in scene.phrase.each("word"):
        people = [
            t for t in scene.tables if mention.word in known.person_words and schema.describes_people(scene.catalog, t)
        ]
        if people or mention.word in known.row_words:
            mention.kind, mention.table, mention.optional = "table", (people or scene.tables)[0], True


def remember_nouns(scene: Scene) -> None:
    """What the question calls a table's rows goes into the chart's title."""
    for mention in scene.phrase.each("table"):
        if mention.is_plural or mention.table not in scene.reading.nouns:
            named = mention.is_plural and not (mention.link and mention.link.how == "spelling")
            scene.reading.nouns[mention.table] = mention.text.lower().replace("_", " ") if named else "rows"


def soften_verbs(scene: Scene) -> None:
    """ "made", "ordered": a verb may point at a column, but doesn't ask to see it."""
    for mention in scene.phrase.each("word", "column", "table"):
        if mention.end - mention.start > 1 or mention.optional or (mention.token and mention.token.quote):
            continue
        inflected = mention.word.endswith(("ed", "ing"))
        if mention.kind != "word":
            partial = mention.link is not None and (mention.link.how != "exact" or not mention.link.whole)
            mention.optional = (
                inflected and partial and scene.phrase.before(mention).kind not in ("group", "aggregate", "channel")
            )
        elif _is_verb(scene, mention) or (mention.word.endswith("ly") and len(mention.word) > 6):
            scene.phrase.drop(mention)


def _is_verb(scene: Scene, mention: Mention) -> bool:
    """Many light verbs are nouns too: "by cost", "how many visits"."""
    if not vocabulary().is_light_verb(mention.word):
        return False
    before = scene.phrase.before(mention)
    if mention.word.endswith("ed") or not vocabulary().is_noun(mention.word):
        return not (
            before.kind in ("group", "count", "aggregate") and scene.phrase.touches(before, mention)
        ) or mention.word.endswith("ed")
    subject = scene.phrase.word_before(mention) in ("i", "we", "they", "you", "to", "that", "who", "not", "do", "did")
    return subject or (
        before.kind in DATA and scene.phrase.touches(before, mention) and before.is_plural != mention.is_plural
    )


def join_compounds(scene: Scene) -> None:
    """ "customer segment", "state names", "country of origin": two mentions that name one thing."""
    phrase = scene.phrase
    merged = True
    while merged:
        pairs = (
            (first, second) for first, second in pairwise(phrase.mentions) if first.kind in DATA and second.kind in DATA
        )
        spare = next(filter(None, (_spare_of(scene, first, second) for first, second in pairs)), None)
        if merged := spare is not None:
            assert spare is not None
            kept = spare[1]
            kept.start, kept.end = min(kept.start, spare[0].start), max(kept.end, spare[0].end)
            phrase.drop(spare[0])


def _spare_of(scene: Scene, first: Mention, second: Mention) -> tuple[Mention, Mention] | None:
    """The mention that adds nothing, and the one that it belongs to."""
    between = [word for word in scene.phrase.between(first, second) if word not in ("the", "a", "all")]
    if between not in ([], ["of"]) or "value" in (first.kind, second.kind):
        return None
    if first.kind == second.kind and (first.field, first.table) == (second.field, second.table):
        return (first, second) if first.optional or not second.optional else (second, first)
    if between:
        return (first, second) if _is_generic(first) and second.kind == "column" else None
    if not scene.phrase.touches(first, second):
        return None
    if second.optional and second.kind == "table" and second.link is None:  # "faculty members", "casual riders"
        return second, first
    if first.kind == "column" and _is_generic(second):
        return second, first
    if second.kind == "column" and not second.optional and _is_qualifier(scene, first, second):
        return first, second
    if first.kind == "column" and second.kind == "table" and first.table == second.table and first.is_quantity:
        return second, first
    return None


def _is_generic(mention: Mention) -> bool:
    return mention.kind == "column" and mention.link is not None and (mention.link.generic or mention.word == "name")


def _is_qualifier(scene: Scene, first: Mention, second: Mention) -> bool:
    if first.kind == "table":
        scene.reading.doubt += 0.1 * (first.table != second.table)
        return scene.phrase.before(first).kind != "count" or not first.is_plural
    if first.field is None or first.is_plural:
        return False
    return is_entity(scene, first) or first.field == schema.label_of(scene.catalog, first.table) or _is_generic(first)


def is_entity(scene: Scene, mention: Mention) -> bool:
    typed = [token.word for token in scene.phrase.tokens[mention.start : mention.end]]
    return mention.field is not None and not mention.is_quantity and schema.is_entity(mention.field, typed)


def read_tallies(scene: Scene) -> None:
    """ "trips by month", where a row holds a count of trips: the table's noun means that column."""
    for mention in scene.phrase.each("table"):
        tally = schema.tally(scene.catalog, mention.table)
        before = scene.phrase.before(mention)
        if tally is None or mention.word in _LITERAL_ROWS or scene.phrase.word_before(mention) in ("in", "from"):
            continue
        if before.kind in ("count", "aggregate", "period", "distribution") or not any(
            m.is_quantity and m.link for m in scene.phrase.mentions
        ):
            mention.kind, mention.field, mention.link = "column", tally, None
        elif before.kind in ("relation", "and"):
            mention.kind, mention.field = "column", tally


def read_qualities(scene: Scene) -> None:
    """ "how old", "warmer": an adjective names its column."""
    for mention in scene.phrase.each("quality"):
        field = scene.about(mention)
        if field and not scene.phrase.after(mention).is_quantity:
            mention.kind, mention.field, mention.table = "column", field, field.table
            if mention.text.lower().startswith("how"):
                scene.reading.tones.add("amount")
            else:
                scene.reading.tones.add("related")
        elif field or scene.phrase.after(mention).is_quantity:
            scene.phrase.drop(mention)
