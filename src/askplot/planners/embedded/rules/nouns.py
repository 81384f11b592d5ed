"""Rules for single words: what stands for the rows, which verbs are idle, and what an adjective means."""

from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_SUBJECTS = ("i", "we", "they", "you", "to", "that", "who", "which", "not", "do", "did", "does")
_INTRODUCERS = ("group", "count", "aggregate", "channel", "top", "extreme", "distribution", "share")
_YES_OR_NO = frozenset({"than", "do", "does", "did", "are", "is"})


def refuse_the_impossible(scene: Scene) -> None:
    """ "forecast sales", "price times quantity": a word that asks for more than I can write ends the reading."""
    for first, second in pairwise(scene.phrase.quantities):
        if scene.phrase.between(first, second) in (["time"], ["plus"]):
            raise Obstacle(f"I can't do arithmetic on {first.column.name} and {second.column.name}, except to divide.")
    for mention in scene.phrase.each("beyond"):
        raise Obstacle(f"“{mention.text}” asks for {mention.value}, which I can't give.")


def keep_counted_words(scene: Scene) -> None:
    """ "how many draws": a word that is counted is a noun, even if it could be a filler."""
    for cue in (cue for cue in scene.phrase.each("count") if cue.counts and cue.end < len(scene.phrase.tokens)):
        token, known = scene.phrase.tokens[cue.end], vocabulary()
        skipped = scene.phrase.after(cue).start != cue.end
        if skipped and token.is_plural and token.word in known.fillers - known.function_words - known.vague_nouns:
            raise Obstacle(f"I found nothing in the data for “{token.text}”.", "absent")


def name_rows(scene: Scene) -> None:
    """ "records", "people": a general noun stands for the table's rows."""
    phrase = scene.phrase
    for mention in phrase.each("word"):
        if mention.word in vocabulary().row_words:
            _stand_for_rows(mention, scene.tables[0])
        elif mention.word in ("person", "folk", "individual"):
            own_noun = any(
                m.is_plural and m.link and (m.kind == "table" or scene.is_entity(m)) for m in phrase.mentions
            )
            people = [table for table in scene.tables if schema.describes_people(scene.catalog, table)]
            if people and (not own_noun or phrase.before(mention).value == "each"):
                _stand_for_rows(mention, people[0])
            elif any(m.column.additive for m in phrase.quantities):
                phrase.drop(mention)  # "which flood killed the most people"


def _stand_for_rows(mention: Mention, table: str) -> None:
    mention.kind, mention.table, mention.optional = "table", table, True


def remember_nouns(scene: Scene) -> None:
    """What the question calls a table's rows or a column's values goes into the chart's title."""
    nouns = scene.reading.nouns
    for mention in scene.phrase.each("table", "column"):
        usable = mention.is_plural and not mention.is_quantity and not (mention.link and mention.link.how == "spelling")
        name = f"{mention.table}.{mention.column.name}" if mention.field else mention.table
        if usable:
            nouns[name] = mention.text.lower().replace("_", " ")
        if mention.kind == "table":
            nouns.setdefault(name, "rows")


def weigh_guessed_nouns(scene: Scene) -> None:
    """A noun that only fits the kind of rows names them in passing. "Sales" that nobody counts are an amount."""
    for mention in (m for m in scene.phrase.each("table") if m.link and m.link.is_guess):
        mention.optional = True
        scene.reading.guessed_tables.add(mention.table)
        measured = scene.phrase.quantities or scene.phrase.has("count", "extreme")
        if mention.word in vocabulary().principal_names and not measured:
            mention.kind, mention.table = "word", ""


def soften_verbs(scene: Scene) -> None:
    """ "made", "ordered": a verb may point at a column, but doesn't ask to see it."""
    for mention in scene.phrase.each("word", "column", "table"):
        if mention.length > 1 or mention.optional or mention.is_quoted:
            continue
        if mention.link is None and (_is_light_verb(scene, mention) or vocabulary().is_adverb(mention.word)):
            scene.phrase.drop(mention)
        elif mention.link and _points_in_passing(scene, mention) and not _is_introduced(scene, mention):
            mention.optional = not (mention.is_quantity and _is_all_there_is(scene, mention))


def _points_in_passing(scene: Scene, mention: Mention) -> bool:
    assert mention.link is not None
    word, exact = mention.word, mention.link.how == "exact"
    if exact and mention.link.whole:
        return False
    if word == "person":  # "where do people live the longest" is not about population
        return scene.phrase.has("aggregate") or any(other.about for other in scene.phrase.mentions)
    participle = (
        word.endswith(("ed", "ing")) and not word.endswith("eed") and not (exact and vocabulary().is_noun(word))
    )
    return participle or (not exact and not mention.is_quantity and _is_light_verb(scene, mention))


def _is_all_there_is(scene: Scene, quantity: Mention) -> bool:
    """ "how much was spent": the verb is the only thing to measure."""
    others = (m for m in scene.phrase.mentions if m is not quantity)
    return not any(m.is_quantity or (m.about and quantity.word == "person") or m.counts for m in others)


def _is_introduced(scene: Scene, mention: Mention) -> bool:
    before = scene.phrase.before(mention)
    return before.kind in _INTRODUCERS and scene.phrase.between(before, mention) in ([], ["of"], ["the"])


def _is_light_verb(scene: Scene, mention: Mention) -> bool:
    """Many light verbs are nouns too: "by cost", "how many visits"."""
    known, phrase = vocabulary(), scene.phrase
    before, after = phrase.before(mention), phrase.after(mention)
    if mention.word in known.outcome_verbs:  # "won the most medals", but not "how many games did they win"
        tallied = mention.word[0] == "w" and schema.tally(scene.catalog, scene.tables[0]) is not None
        return tallied or after.kind in ("extreme", "comparative") or (mention.word == "hit" and after.kind == "group")
    if not known.is_light_verb(mention.word):
        return False
    if mention.word in known.amount_verbs and after.kind == "extreme" and not phrase.after(after).table:
        return False
    if mention.word.endswith("ed") or (mention.word in known.past_forms and before.kind in ("count", "share")):
        return True
    if _is_introduced(scene, mention) and (before.kind != "group" or after.kind not in DATA):
        return False
    if mention.word in known.past_forms or mention.word.endswith("ing"):
        return mention.start > 0 or after.kind != "group"
    follows_subject = before.kind in (*DATA, "share", "state") and phrase.between(before, mention) in (
        [],
        ["have"],
        ["has"],
        ["each"],
    )
    return follows_subject or phrase.word_before(mention) in _SUBJECTS


def read_tallies(scene: Scene) -> None:
    """ "trips by month", where a row holds a count of trips: the table's noun means that column."""
    phrase = scene.phrase
    for mention in (m for m in phrase.each("table", "column") if _is_table_noun(scene, m)):
        tally, before = schema.tally(scene.catalog, mention.table), phrase.before(mention)
        alone = all(other.field == tally for other in phrase.quantities)
        measured = alone or before.kind in ("count", "aggregate", "period") or phrase.has("relation", "comparative")
        if tally and measured and before.kind != "group":
            mention.kind, mention.field, mention.optional = "column", tally, False


def _is_table_noun(scene: Scene, mention: Mention) -> bool:
    phrase = scene.phrase
    if mention.kind == "table":
        return mention.word not in vocabulary().literal_rows and phrase.word_before(mention) not in (
            "in",
            "from",
        )
    counted = phrase.before(mention, "value").counts or phrase.before(mention).word == "most"
    return (
        mention.is_plural
        and mention.word in words_of(mention.table)
        and (counted or phrase.after(mention).kind == "group")
    )


def read_qualities(scene: Scene) -> None:
    """ "how old", "warmer": an adjective names its column."""
    for mention in scene.phrase.each("quality"):
        if scene.phrase.after(mention).is_quantity:
            scene.phrase.drop(mention)
        elif field := scene.about(mention):
            mention.kind, mention.field, mention.table = "column", field, field.table
            scene.reading.tones.add("amount" if mention.text.lower().startswith("how") else "related")


def read_comparatives(scene: Scene) -> None:
    """ "more rooms than 3" compares; "which has more" ranks; "do higher prices mean fewer sales" relates."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("comparative"):
        named, number = phrase.after(cue), phrase.after(phrase.after(cue))
        if named.kind in DATA and number.is_("number") and phrase.word_before(number) == "than":
            cue.kind, cue.value = "compare", ">" if cue.value == "high" else "<"
            cue.start, cue.end = number.start - 1, number.start
            phrase.mentions.sort(key=lambda mention: mention.start)
        elif len({mention.field for mention in phrase.quantities}) > 1:
            reading.tones.add("related")
            phrase.drop(cue, *(verb for verb in phrase.each("aggregate") if verb.word == "mean"))
        elif reading.words[0] == "what" or any(mention.kind == "which" for mention in phrase.preceding(cue)):
            cue.kind = "extreme"
        elif phrase.has("relation", "or") or not _YES_OR_NO.isdisjoint(reading.words):
            reading.tones.add("contrast")  # "do men tip more than women": showing both answers it
            phrase.drop(cue)
