"""The last rules: what is named but not yet used becomes a term, and any word still unexplained ends the reading."""

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA, use
from askplot.planners.embedded.reading import Obstacle, Term
from askplot.planners.embedded.rules.nouns import is_entity
from askplot.planners.embedded.rules.scene import Scene

# A cue of these kinds changes the answer, so it can't be passed over.
_WEIGHTY = (
    "word",
    "number",
    "date",
    "value",
    "not",
    "bound",
    "sign",
    "missing",
    "quality",
    "match",
    "part",
    "moment",
    "compare",
    "comparative",
    "range",
    "relative",
)


def read_tones(scene: Scene) -> None:
    """ "versus", "distribution", "only", "instead": cues that bear on the question as a whole."""
    for cue in scene.phrase.each("relation", "distribution", "edit", "distinct", "whole"):
        scene.reading.tones.add(cue.value if cue.kind in ("relation", "edit") else cue.kind)
        use(cue)
    words = scene.reading.words
    if {"it", "that", "this", "them", "those", "these", "same"} & set(words[:4]) or words[:1] in (
        ("and",),
        ("but",),
        ("then",),
    ):
        scene.reading.tones.add("pronoun")
    if words[:1] == ("what",):
        scene.reading.tones.add("what")
    if words[:1] and words[0] in ("show", "list", "find", "filter", "display", "which", "what", "who", "give", "get"):
        scene.reading.tones.add("list")
    if (
        scene.phrase.mentions
        and scene.phrase.mentions[0].kind == "table"
        and scene.phrase.word_after(scene.phrase.mentions[0]) in ("with", "that", "who", "whose", "which", "without")
    ):
        scene.reading.tones.add("list")
    if words[:1] in (("do",), ("does",), ("are",)):
        scene.reading.tones.add("habit")
    if "spread" in words or "variation" in words or "range" in words:
        scene.reading.tones.add("spread")
    if "all" in words[-3:] or "everything" in words:
        scene.reading.tones.add("all")
    for cue in scene.phrase.each("range", "compare"):  # "acceleration to weight", "weight over year"
        before, after = scene.phrase.before(cue), scene.phrase.after(cue)
        if before.kind in (*DATA, "count") and after.kind in ("column", "period") and cue.word in ("to", "over"):
            after.role = after.role or "by"


def read_removals(scene: Scene) -> None:
    """ "drop the region", in a follow-up: a column of the last answer is taken out."""
    shown = {each.field for each in (*scene.previous.terms, *scene.previous.measures)} if scene.previous else set()
    for negation in scene.phrase.each("not"):
        column = scene.phrase.after(negation, "group", "channel", "distribution")
        if column.is_("column") and column.field in shown and column.field:
            scene.reading.terms.append(Term(column.field, "removed", optional=True))
            scene.reading.tones.add("only")
            use(negation, column)


def read_terms(scene: Scene) -> None:
    """Each column, table and period that no other rule has used."""
    for mention in scene.phrase.each("column", "table", "period", "labels"):
        if term := _term(scene, mention):
            scene.reading.terms.append(term)
        use(mention)
    scene.reading.conditions += [placed.condition for placed in scene.placed]


def _term(scene: Scene, mention: Mention) -> Term | None:
    if mention.kind == "period":
        return _period_term(scene, mention)
    if mention.kind == "column" and mention.field:
        entity = is_entity(scene, mention)
        return Term(
            mention.field,
            mention.role,
            entity=entity,
            optional=mention.optional
            or (scene.phrase.word_before(mention) == "all" and "combined" in scene.reading.words)
            or (entity and not mention.role and mention.word != "name" and not mention.named),
        )
    if mention.kind == "labels":
        owner = scene.phrase.after(mention, "group")
        label = schema.label_of(scene.catalog, owner.table if owner.kind == "table" else scene.tables[0])
        return Term(label, optional=True, entity=True) if label else None
    return _table_term(scene, mention)


def _table_term(scene: Scene, mention: Mention) -> Term | None:
    """ "each storm" is told apart by its name, and "type of disaster" by its category."""
    catalog, table = scene.catalog, mention.table
    measured = [m for m in scene.phrase.mentions if m.is_quantity and m.table == table]
    own = schema.label_of(catalog, table)
    if (
        mention.role == "per"
        and measured
        and not scene.reading.measures
        and (own is None or own.column.role == "identifier")
    ):
        scene.reading.function = scene.reading.function or "mean"  # "revenue per order"
        return None
    words = {token.word for token in scene.phrase.tokens[max(mention.start - 2, 0) : mention.end + 1]}
    if words & {"type", "kind", "category", "sort"} and not any(
        m.kind == "column" and m.link and m.link.generic for m in scene.phrase.mentions
    ):
        if category := schema.category_of(catalog, table):
            return Term(category, mention.role)
    label = schema.label_of(catalog, table) or next(
        (field for field in schema.grain_of(catalog, table) if not field.is_time), None
    )
    if label is None and mention.role:
        label = schema.identity(catalog, table)
        if label is None and mention.role in ("by", "color", "facet") and mention.link:
            raise Obstacle(f"I found no column that names the “{mention.text}”.", "absent")
    return Term(label, mention.role, entity=True, optional=not mention.role) if label else None


def _period_term(scene: Scene, mention: Mention) -> Term | None:
    adjective = mention.word.endswith(("ly", "al")) or mention.word == "time"
    if (
        not scene.timelines()
        and not mention.role
        and (adjective or mention.word == "trend")
        and any(m.is_quantity for m in scene.phrase.mentions)
        and mention.end - mention.start == 1
    ):
        return None  # "annual income" is no call for years
    if mention.word == "trend" and not scene.timelines() and any(m.role == "by" for m in scene.phrase.mentions):
        return None
    if mention.word == "daily" and scene.phrase.before(mention).kind == "distribution":
        scene.reading.tones.add("per day")
        return None
    passing = mention.word == "time" and mention.end - mention.start == 1 and not mention.role
    return Term(scene.period_field(mention), mention.role, optional=passing)


def account_for_words(scene: Scene) -> None:
    """A word that may name something that the data lacks is never passed over."""
    phrase = scene.phrase
    left = [m for m in phrase.each(*_WEIGHTY) if not _is_harmless(scene, m)]
    if not left:
        return
    unknown = [mention for mention in left if mention.kind == "word"]
    if unknown:
        raise Obstacle(f"I found nothing in the data for {_quoted(scene, unknown)}.", "absent", len(left))
    raise Obstacle(f"I couldn't tell what {_quoted(scene, left)} applies to.", words=len(left))


def _is_harmless(scene: Scene, mention: Mention) -> bool:
    phrase = scene.phrase
    before, after = phrase.before(mention), phrase.after(mention, "group", "which")
    if mention.kind in ("compare", "range", "relative"):
        return mention.word in ("over", "=", "==", "exactly", "this", "from") or mention.value in (
            "from",
            "to",
            "between",
        )
    if mention.kind == "number":  # "one line for each", "the four regions"
        counts = after.kind == "column" and after.column.distinct == mention.number and after.is_plural
        counts = counts or phrase.word_after(mention) in (
            "attr",
            "attribute",
            "variable",
            "column",
            "field",
            "graph",
            "chart",
            "plot",
        )
        return (
            mention.word == "one" or counts or (phrase.touches(mention, after) and after.kind in ("chart", "channel"))
        )
    if mention.kind != "word" or (mention.token and mention.token.quote):
        return False
    if mention.text[0].isupper() and mention.start:
        return False
    # A verb between two tables names the key that joins them: "journalists who reported events".
    tables = {m.table for m in phrase.mentions if m.table}
    verbal = (
        mention.word.endswith(("ed", "ing"))
        and before.kind in (*DATA, "which", "not")
        and not phrase.touches(mention, after)
    )
    return verbal and len(tables) > 1


def _quoted(scene: Scene, mentions: list[Mention]) -> str:
    runs: list[str] = []
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if previous and scene.phrase.touches(previous, mention):
            runs[-1] += f" {mention.text}"
        else:
            runs.append(mention.text)
    return " or ".join(f"“{run[:40]}”" for run in list(dict.fromkeys(runs))[:4])
