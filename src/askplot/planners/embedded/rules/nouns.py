"""Rules for single words: what stands for the rows, and which words are idle."""

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import subjects_of, vocabulary, words_of

_SUBJECTS = ("i", "we", "they", "you", "to", "that", "who", "which", "not", "one", "do", "did", "does")
_INTRODUCERS = ("group", "count", "aggregate", "channel", "top", "extreme", "distribution", "share")


def refuse_the_impossible(scene: Scene) -> None:
    """ "forecast sales": a word that asks for more than I can write ends the reading."""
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
        if mention.word in vocabulary().row_words or (
            mention.word in ("person", "respondent", "resident") and schema.tally(scene.catalog, scene.tables[0])
        ):
            _stand_for_rows(mention, scene.tables[0])
        elif mention.word in ("person", "folk", "individual"):
            own_noun = any(
                m.is_plural and m.link and (m.kind == "table" or scene.is_entity(m)) for m in phrase.mentions
            )
            people = [table for table in scene.tables if schema.describes_people(scene.catalog, table)]
            if people and (not own_noun or phrase.before(mention).value == "each"):
                _stand_for_rows(mention, people[0])
            elif any(m.column.additive for m in phrase.quantities) or phrase.word_before(mention) in ("do", "did"):
                phrase.drop(mention)  # "which flood killed the most people"


def prefer_rows(scene: Scene) -> None:
    """ "how many orders" are the rows and not their Order Hour, nor are "staff" their Job Role."""
    phrase = scene.phrase
    for mention in phrase.each("column"):
        link, before, after = mention.link, phrase.before(mention), phrase.after(mention)
        if (
            link is None
            or mention.length > 1
            or len(scene.catalog.names) > 1
            or schema.yes_value(mention.column) is not None
        ):
            continue
        if (
            before.kind in ("group", "channel", "which", "top", "extreme", "number", "distinct")
            and not mention.is_quantity
        ):
            continue
        if phrase.word_before(mention) == "of" and before.word in ("kind", "type"):
            continue
        describes = link.headless and mention.is_plural and mention.is_label and not scene.is_entity(mention)
        subject = phrase.before(mention, *DATA).counts or after.kind == "group" or phrase.word_before(mention) == "of"
        subject = subject or (mention.start == 0 and phrase.has("period"))
        events = (
            mention.is_plural
            and mention.column.dated
            and phrase.word_before(mention) == "for"
            and mention.word != "date"
        )
        vague = link.headless or link.how in ("meaning", "kind", "inflection") or (mention.is_label and not link.whole)
        numbered = (
            mention.is_plural
            and mention.column.role == "identifier"
            and words_of(mention.column.name) == (mention.word,)
        )
        all_of_a_kind = (
            link.how == "kind"
            and link.whole
            and mention.is_plural
            and not before.counts
            and not phrase.has("chart", "distribution", "sort")
        )
        if (
            all_of_a_kind
            or events
            or (mention.word == "person" and link.how == "synonym" and _rows_are_people(scene, mention.table))
            or (describes and subject and link.how == "exact")
            or (mention.rows_of and (numbered or (vague and link.how != "exact")))
        ):
            mention.field, mention.link = None, None
            _stand_for_rows(mention, mention.table)


def _rows_are_people(scene: Scene, table: str) -> bool:
    sexed = any(name.lower() in ("sex", "gender") for name in scene.catalog.table(table).columns)
    label = schema.label_of(scene.catalog, table)
    return sexed and label is not None and label.is_unique


def drop_given_words(scene: Scene) -> None:
    """ "road deaths", in a table of crashes: a word that is true of every row sets no condition."""
    phrase = scene.phrase
    for mention in phrase.each("word"):
        if (
            mention.word == "new"
            and phrase.after(mention).kind == "table"
            and phrase.has("period")
            and not phrase.quantities
            and not grains.is_series(scene.catalog, scene.tables[0])
        ):
            phrase.drop(mention)  # "new members each year"
        if mention.word not in _given(scene) or mention.is_quoted:
            continue
        after = phrase.after(mention)
        modifies = phrase.touches(mention, after) and after.kind in (*DATA, "word", "period")
        if modifies or not (_is_introduced(scene, mention) or mention.is_plural):
            phrase.drop(mention)


def _given(scene: Scene) -> frozenset[str]:
    table = scene.catalog.table(scene.tables[0])
    return scene.catalog.remember(
        ("given", table.name), lambda: frozenset(word for subject in subjects_of(table) for word in subject.given)
    )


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
        narrows = not mention.is_plural and scene.phrase.after(mention).value == "only"  # "approved data only"
        if narrows or (mention.word in vocabulary().principal_names and not measured):
            mention.kind, mention.table = "word", ""


def soften_verbs(scene: Scene) -> None:
    """ "made", "ordered": a verb may point at a column, but doesn't ask to see it."""
    for mention in scene.phrase.each("word", "column", "table"):
        if mention.length > 1 or mention.optional or mention.is_quoted:
            continue
        stray = mention.link is None or (
            mention.link.headless and mention.link.how == "inflection" and not mention.is_plural and mention.is_quantity
        )
        if stray and (_is_light_verb(scene, mention) or vocabulary().is_adverb(mention.word)):
            scene.phrase.drop(mention)
        elif mention.link and _points_in_passing(scene, mention) and not _is_introduced(scene, mention):
            listed = scene.phrase.before(mention).joins and scene.phrase.before(mention, "and", "break").is_quantity
            mention.optional = not (mention.is_quantity and (listed or _is_all_there_is(scene, mention)))


def _points_in_passing(scene: Scene, mention: Mention) -> bool:
    assert mention.link is not None
    word, exact = mention.word, mention.link.how == "exact"
    if exact and mention.link.whole:
        return False
    if word == "person":  # "where do people live the longest" is not about population
        return scene.phrase.has("aggregate") or any(other.about for other in scene.phrase.mentions)
    participle = (
        word.endswith(("ed", "ing"))
        and len(word) > 3 + 2 * word.endswith("ing")
        and not word.endswith("eed")
        and not (exact and vocabulary().is_noun(word))
    )
    return (
        participle
        or word in vocabulary().past_forms
        or (
            not exact
            and (
                mention.link.headless
                or not mention.is_quantity
                or (
                    not mention.link.whole
                    and scene.phrase.touches(scene.phrase.before(mention), mention)
                    and scene.phrase.before(mention).is_plural
                    and word not in vocabulary().amount_verbs
                )
            )
            and _is_light_verb(scene, mention)
        )
    )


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
        counted = mention.word == "won" and before.is_plural and before.kind in DATA and after.value == "by"
        asked = (
            mention.word == "win" and not mention.is_plural and any(m.is_quantity for m in phrase.preceding(mention))
        )
        return (
            tallied
            or counted
            or asked
            or after.kind in ("extreme", "comparative")
            or (mention.word == "won" and phrase.after(mention, "not", "compare", "number").is_quantity)
            or (mention.word == "hit" and after.kind in ("group", "compare"))
        )
    if not known.is_light_verb(mention.word):
        return False
    inverted = not {"do", "does", "did"}.isdisjoint(scene.reading.words[: mention.start])
    if before.field and phrase.touches(before, mention) and mention.word in known.unit_nouns and not inverted:
        return False  # "credit score"
    if (
        mention.word in known.amount_verbs
        and inverted
        and before.is_quantity
        and before.is_plural
        and len(phrase.quantities) == 1
        and "much" in scene.reading.words
    ):
        return False  # "how much did tourists spend" is not their number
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
