"""Rules that tidy the mentions, so that each thing is mentioned once and plainly."""

from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_LITERAL_ROWS = ("row", "record", "entry", "observation", "datapoint")
_SUBJECTS = ("i", "we", "they", "you", "to", "that", "who", "which", "not", "do", "did", "doe", "does")
_INTRODUCERS = ("group", "count", "aggregate", "channel", "top", "extreme", "distribution", "share")


def refuse_the_impossible(scene: Scene) -> None:
    """ "forecast sales", "price times quantity": a word that asks for more than I can write ends the reading."""
    for first, middle, last in zip(*(scene.phrase.mentions[n:] for n in range(3)), strict=False):
        if (
            first.is_quantity
            and last.is_quantity
            and middle.text.lower() in ("times", "x", "plus")
            and middle.kind != "axis"
        ):
            middle.kind, middle.value = "beyond", "arithmetic on columns"
    for mention in scene.phrase.each("beyond"):
        raise Obstacle(f"“{mention.text}” asks for {mention.value}, which I can't give.")


def absorb_unit_nouns(scene: Scene) -> None:
    """ "closing price", "construction jobs", "casual riders": a noun that only says what a column's numbers are."""
    phrase, known = scene.phrase, vocabulary()
    for first, second in pairwise(list(phrase.mentions)):
        if (
            first.kind == "table"
            and second.kind == "word"
            and second.word in known.person_words
            and phrase.touches(first, second)
        ):
            first.end = second.end
            phrase.drop(second)  # "faculty members"
        named = first.kind == "value" or (first.kind == "column" and second.word not in first.column.name.lower())
        weak = (
            second.kind == "word"
            or (second.word in known.vague_nouns and first.is_quantity and second.is_quantity)
            or (second.link is not None and second.link.how != "exact" and second.kind != "value")
        )
        nouns = known.unit_nouns | known.person_words | {"size"} if first.is_quantity else known.kind_nouns
        if named and weak and not first.used and phrase.touches(first, second) and second.word in nouns:
            if second.kind == "word" or (
                (first.is_quantity or first.kind == "value") and second.end - second.start == 1
            ):
                first.end = second.end
                phrase.drop(second)


def name_rows(scene: Scene) -> None:
    """ "records", "people": a general noun stands for the table's rows."""
    phrase, known = scene.phrase, vocabulary()
    for mention in phrase.each("word"):
        if mention.word in known.row_words:
            mention.kind, mention.table, mention.optional = "table", scene.tables[0], True
        elif mention.word in ("person", "folk", "individual"):
            own_noun = any(
                m.kind == "table" and m.link and m.is_plural and not phrase.touches(m, mention) for m in phrase.mentions
            )
            people = [table for table in scene.tables if schema.describes_people(scene.catalog, table)]
            if people and not own_noun:
                mention.kind, mention.table, mention.optional = "table", people[0], True
            elif any(m.is_quantity and m.column.additive for m in phrase.mentions):
                phrase.drop(mention)  # "which flood killed the most people"


def remember_nouns(scene: Scene) -> None:
    """What the question calls a table's rows goes into the chart's title."""
    for mention in scene.phrase.each("table"):
        if mention.is_plural and not (mention.link and mention.link.how == "spelling"):
            scene.reading.nouns[mention.table] = mention.text.lower().replace("_", " ")
        scene.reading.nouns.setdefault(mention.table, "rows")
        if mention.link and mention.link.quality < 0.6:
            mention.optional = True
    for mention in scene.phrase.each("column"):
        if mention.is_plural and not mention.is_quantity and mention.link and mention.link.how != "spelling":
            scene.reading.nouns.setdefault(f"{mention.table}.{mention.column.name}", mention.text.lower())


def soften_verbs(scene: Scene) -> None:
    """ "made", "ordered": a verb may point at a column, but doesn't ask to see it."""
    for mention in scene.phrase.each("word", "column", "table"):
        if mention.end - mention.start > 1 or mention.optional or (mention.token and mention.token.quote):
            continue
        if mention.kind == "word":
            if _is_verb(scene, mention) or vocabulary().is_adverb(mention.word):
                scene.phrase.drop(mention)
        elif mention.link and (mention.link.how != "exact" or not mention.link.whole):
            verbal = (
                mention.word.endswith(("ed", "ing"))
                and not mention.word.endswith("eed")
                and (not vocabulary().is_noun(mention.word) or mention.link.how != "exact")
            ) or (not mention.is_quantity and _is_verb(scene, mention) and mention.link.how != "exact")
            verbal = verbal or (
                mention.word == "person"
                and not mention.role
                and (scene.phrase.has("aggregate") or any(m.about for m in scene.phrase.mentions))
            )
            mention.optional = (
                verbal
                and not _is_introduced(scene, mention)
                and not (mention.is_quantity and _is_only_quantity(scene, mention))
            )


def _is_only_quantity(scene: Scene, mention: Mention) -> bool:
    others = [
        m
        for m in scene.phrase.mentions
        if m is not mention
        and (m.is_quantity or (m.about and mention.word == "person") or (m.kind == "count" and m.value != "amount"))
    ]
    return not others


def _is_introduced(scene: Scene, mention: Mention) -> bool:
    before = scene.phrase.before(mention)
    return before.kind in _INTRODUCERS and scene.phrase.between(before, mention) in ([], ["of"], ["the"])


def _is_verb(scene: Scene, mention: Mention) -> bool:
    """Many light verbs are nouns too: "by cost", "how many visits"."""
    known, phrase = vocabulary(), scene.phrase
    if not known.is_light_verb(mention.word):
        return False
    if mention.word.endswith("ed"):
        return True
    before = phrase.before(mention)
    if _is_introduced(scene, mention) and (before.kind != "group" or phrase.after(mention).kind not in DATA):
        return False
    if mention.word in known.past_forms or mention.word.endswith("ing"):
        return mention.start > 0 or phrase.after(mention).kind != "group"
    follows_subject = before.kind in DATA and phrase.between(before, mention) in ([], ["have"], ["has"], ["each"])
    return follows_subject or phrase.word_before(mention) in _SUBJECTS


def join_compounds(scene: Scene) -> None:
    """ "customer segment", "state names", "country of origin": two mentions that name one thing."""
    phrase = scene.phrase
    while True:
        pairs = (pair for pair in pairwise(phrase.mentions) if pair[0].is_(*DATA) and pair[1].is_(*DATA))
        found = next(filter(None, (_spare_of(scene, *pair) for pair in pairs)), None)
        if found is None:
            return
        spare, kept = found
        kept.start, kept.end = min(kept.start, spare.start), max(kept.end, spare.end)
        kept.named = kept.named or spare.word == "name"
        phrase.drop(spare)


def _spare_of(scene: Scene, first: Mention, second: Mention) -> tuple[Mention, Mention] | None:
    """The mention that adds nothing, and the one that it belongs to."""
    between = [word for word in scene.phrase.between(first, second) if word not in ("the", "a", "all")]
    if between not in ([], ["of"]) or "value" in (first.kind, second.kind):
        return None
    if first.kind == second.kind and (first.field, first.table) == (second.field, second.table):
        return (first, second) if first.optional or not second.optional else (second, first)
    if between:
        return (first, second) if _is_generic(first) and second.kind == "column" and not second.is_quantity else None
    if not scene.phrase.touches(first, second):
        return None
    if _is_spare_head(first, second):
        return second, first
    return (
        (first, second)
        if second.kind == "column" and not second.optional and _is_qualifier(scene, first, second)
        else None
    )


def _is_spare_head(first: Mention, second: Mention) -> bool:
    """ "faculty members", "decor type", "government employment" in a table of employment."""
    if second.kind == "table":
        return (second.optional and not first.is_plural) or (
            first.is_quantity and first.table == second.table and not second.is_plural
        )
    return first.kind == "column" and _is_generic(second)


def _is_generic(mention: Mention) -> bool:
    return mention.kind == "column" and mention.link is not None and (mention.link.generic or mention.word == "name")


def _is_qualifier(scene: Scene, first: Mention, second: Mention) -> bool:
    before = scene.phrase.before(first)
    if before.value == "each" and second.is_quantity:
        return False  # "each editor's age"
    if first.kind == "table":
        scene.reading.doubt += 0.1 * (first.table != second.table)
        return before.kind != "count" or not first.is_plural
    if first.field is None or first.is_plural:
        return False
    return is_entity(scene, first) or first.field == schema.label_of(scene.catalog, first.table) or _is_generic(first)


def is_entity(scene: Scene, mention: Mention) -> bool:
    if mention.field is None or mention.is_quantity:
        return False
    typed = [token.word for token in scene.phrase.tokens[mention.start : mention.end]]
    table_noun = any(rival.target.kind == "table" and rival.target.table == mention.table for rival in mention.rivals)
    if table_noun and mention.field == schema.label_of(scene.catalog, mention.table):
        return True
    return mention.named or schema.is_entity(mention.field, typed)


def read_tallies(scene: Scene) -> None:
    """ "trips by month", where a row holds a count of trips: the table's noun means that column."""
    phrase = scene.phrase
    for mention in phrase.each("table", "column"):
        if (
            mention.kind == "column"
            and not (mention.is_plural and any(rival.target.kind == "table" for rival in mention.rivals))
            and not (mention.is_plural and mention.word in words_of(mention.table))
        ):
            continue
        counted = (
            phrase.before(mention, "value").kind == "count"
            or phrase.before(mention).word == "most"
            or phrase.after(mention).kind == "group"
        )
        if mention.kind == "column" and (not counted or phrase.before(mention).kind == "group"):
            continue
        tally = schema.tally(scene.catalog, mention.table)
        if tally is None or mention.word in _LITERAL_ROWS or phrase.word_before(mention) in ("in", "from"):
            continue
        before = phrase.before(mention)
        others = [m for m in phrase.mentions if m.is_quantity and m.field != tally]
        if before.kind != "group" and (
            not others or before.kind in ("count", "aggregate", "period") or phrase.has("relation", "comparative")
        ):
            mention.kind, mention.field, mention.optional = "column", tally, False


def read_qualities(scene: Scene) -> None:
    """ "how old", "warmer": an adjective names its column."""
    for mention in scene.phrase.each("quality"):
        field = scene.about(mention)
        if scene.phrase.after(mention).is_quantity:
            scene.phrase.drop(mention)
        elif field:
            mention.kind, mention.field, mention.table = "column", field, field.table
            scene.reading.tones.add("amount" if mention.text.lower().startswith("how") else "related")


def read_comparatives(scene: Scene) -> None:
    """ "more rooms than 3" compares; "which has more" ranks; "do higher prices mean fewer sales" relates."""
    phrase = scene.phrase
    for cue in phrase.each("comparative"):
        column, number = phrase.after(cue), phrase.after(phrase.after(cue))
        if column.kind in DATA and number.is_("number") and phrase.word_before(number) == "than":
            cue.kind, cue.value = "compare", ">" if cue.value == "high" else "<"
            cue.start, cue.end = number.start - 1, number.start
            phrase.mentions.sort(key=lambda mention: mention.start)
        elif len({m.field for m in phrase.mentions if m.is_quantity}) > 1:
            scene.reading.tones.add("related")
            phrase.drop(cue, *(m for m in phrase.each("aggregate") if m.word == "mean"))
        elif any(m.kind == "which" for m in phrase.preceding(cue)) or scene.reading.words[0] == "what":
            cue.kind = "extreme"
        elif phrase.has("relation", "or") or {"than", "do", "does", "did", "are", "is"} & set(scene.reading.words):
            phrase.drop(cue)  # "do men tip more than women": showing both answers it
            scene.reading.tones.add("contrast")
