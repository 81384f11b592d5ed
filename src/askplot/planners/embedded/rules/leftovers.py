"""The last rules: what is named but not yet used becomes a term, and any word still unexplained ends the reading."""

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA, use
from askplot.planners.embedded.reading import Field, Obstacle, Term
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import spelled_out, words_of

# A mention of these kinds changes the answer, so it can't be passed over.
_WEIGHTY = ("word", "number", "date", "value", "not", "bound", "sign", "missing", "quality", "match", "part", "moment")
_LOOSE_ENDS = ("compare", "comparative", "range", "relative", "state")
_IDLE_WORDS = ("over", "=", "==", "exactly", "this", "from", "to", "through", "between", "–")
_OF_THE_CHART = ("attr", "attribute", "variable", "column", "field", "graph", "chart", "plot")
_CYCLES = {"month": 12, "month_of_year": 12, "weekday": 7, "quarter": 4, "hour_of_day": 24}
_VAGUE = 0.65  # the quality of a synonym for a part of a name
_PRONOUNS = frozenset({"it", "that", "this", "them", "those", "these", "same"})
_OPENERS = {
    "pronoun": ("and", "but", "then"),
    "what": ("what",),
    "list": ("show", "list", "find", "filter", "display", "which", "what", "who", "give", "get"),
    "habit": ("do", "does", "are"),
}
_RELATIVE_CLAUSE = ("with", "that", "who", "whose", "which", "without")


def read_tones(scene: Scene) -> None:
    """ "versus", "distribution", "only", "what ...": what bears on the question as a whole."""
    phrase, tones, words = scene.phrase, scene.reading.tones, scene.reading.words
    for cue in phrase.each("relation", "distribution", "edit", "distinct", "whole", "pooled"):
        tones.add(cue.value if cue.kind in ("relation", "edit") else cue.kind)
        use(cue)
    tones.update(tone for tone, openers in _OPENERS.items() if words[:1] and words[0] in openers)
    described = [m for m in phrase.mentions[:1] if m.kind == "table" and phrase.word_after(m) in _RELATIVE_CLAUSE]
    found = {
        "pronoun": _PRONOUNS & set(words[:4]),
        "list": described,
        "spread": {"spread", "variation", "range"} & set(words),
        "add": scene.previous
        and words[:1] in (("compare",), ("vs",), ("versus",))
        and words[1:2] in (("with",), ("to",), ("against",), ("it",), ("that",)),
        "instead": scene.previous and not {"use", "try"}.isdisjoint(words[:2]),
        "single": "single" in words or any(words[at : at + 2] == ("in", "one") for at in range(len(words))),
        "all": "all" in words[-3:] or "everything" in words,
    }
    tones.update(tone for tone, present in found.items() if present)


def mark_axis_words(scene: Scene) -> None:
    """ "rent over year", "price to size": these say "by" between two columns."""
    for cue in scene.phrase.each("range", "compare"):
        before, after = scene.phrase.before(cue), scene.phrase.after(cue)
        if cue.word in ("to", "over") and before.kind in (*DATA, "count") and after.kind in ("column", "period"):
            after.role = after.role or "by"


def read_removals(scene: Scene) -> None:
    """ "drop the region", in a follow-up: a column of the last answer is taken out."""
    for negation in scene.phrase.each("not"):
        named = scene.phrase.after(negation, "group", "channel", "distribution")
        if named.is_("column") and named.field and named.field in scene.earlier_fields:
            scene.reading.terms.append(Term(named.field, "removed", optional=True))
            scene.reading.tones.add("only")
            use(negation, named)


def refuse_stray_quantities(scene: Scene) -> None:
    """ "median borrower income" is one figure. A second that only a loose match brought in casts doubt on both."""
    phrase = scene.phrase
    if (
        phrase.has("and", "or", "relation", "axis", "points")
        or scene.reading.kind == "scatter"
        or "," in scene.reading.words
    ):
        return
    named = [m for m in phrase.quantities if not m.role and not m.optional and not _is_placed(scene, m)]
    loose = [m for m in named if m.link and (m.link.how != "exact" or m.link.headless)]
    computed = phrase.has("count") or any(m.kind == "aggregate" and m.value != "sum" for m in phrase.mentions)
    if (
        (loose or (computed and not any(m.field and m.field.is_discrete for m in named)))
        and len({m.field for m in named}) > 1
        and not scene.reading.says("related", "family")
    ):
        names = " or ".join(dict.fromkeys(m.column.name for m in named))
        raise Obstacle(f"Do you mean {names}? To see both, put “and” between them.", "unclear")


def _is_placed(scene: Scene, mention: Mention) -> bool:
    parts = [part.field for measure in scene.reading.measures for part in measure.parts]
    parts += [value for placed in scene.placed for value in placed.condition.fields[1:]]
    return (
        mention.field in parts
        or (scene.reading.people is not None and mention.column.stock)
        or scene.is_placed(mention)
    )


def read_terms(scene: Scene) -> None:
    """Each column, table and period that no other rule has used."""
    readers = {"column": _column_term, "table": _table_term, "period": _period_term, "labels": _label_term}
    for mention in scene.phrase.each(*readers):
        if term := readers[mention.kind](scene, mention):
            scene.reading.terms.append(term)
        use(mention)
    scene.reading.conditions += [placed.condition for placed in scene.placed]


def _column_term(scene: Scene, mention: Mention) -> Term | None:
    assert mention.field is not None
    entity = scene.is_entity(mention)
    in_passing = entity and not mention.role and mention.word != "name" and not mention.named
    pooled = (
        scene.phrase.word_before(mention) in ("all", "both")
        and not {"combined", "added", "add", "together"}.isdisjoint(scene.reading.words)
        and not scene.previous
    )
    return Term(mention.field, mention.role, entity=entity, optional=mention.optional or in_passing or pooled)


def _label_term(scene: Scene, mention: Mention) -> Term | None:
    """ "the names of the teams", where no column is called Name."""
    owner = scene.phrase.after(mention, "group")
    label = schema.label_of(scene.catalog, owner.table if owner.kind == "table" else scene.tables[0])
    return Term(label, optional=True, entity=True) if label else None


def _table_term(scene: Scene, mention: Mention) -> Term | None:
    """ "each project" is told apart by its name, and "type of disaster" by its category."""
    catalog, table, reading = scene.catalog, mention.table, scene.reading
    label = _named_after(scene, mention) or schema.label_of(catalog, table)
    nameless = label is None or label.column.role == "identifier"
    if mention.role == "per" and any(m.table == table and m.function in ("mean", "median") for m in reading.measures):
        return None
    if mention.role == "per" and nameless and any(m.table == table for m in scene.phrase.quantities):
        reading.function = reading.function or "mean"  # "revenue per order"
        return None
    if _asks_for_kind(scene, mention):
        if category := schema.category_of(catalog, table):
            return Term(category, mention.role)
        if len(catalog.names) == 1 and mention.role and mention.link:
            raise Obstacle(f"I found no column that says what kind of {mention.text} each is.", "absent")
    if mention.word == "person" and mention.role and (agent := schema.agent_of(reading, catalog, table)):
        label = agent
    label = label or (_named_after(scene, mention, "type") if mention.role and not mention.is_plural else None)
    things = [field for field in grains.grain_of(catalog, table) if not field.is_time]
    label = label or (things[0] if len(things) == 1 else None)
    label = label or (schema.identity(catalog, table) if mention.role else None)
    guessed = mention.link is not None and mention.link.how != "exact" and mention.link.quality < _VAGUE
    if guessed and mention.role and len(catalog.names) == 1 and (nameless or label is None):
        raise Obstacle(f"I found no column that names the “{mention.text}”.", "absent")
    if label is None and mention.role in ("by", "color", "facet") and mention.link:
        raise Obstacle(f"I found no column that names the “{mention.text}”.", "absent")
    return Term(label, mention.role, entity=True, optional=not mention.role) if label else None


def _named_after(scene: Scene, noun: Mention, ending: str = "name") -> Field | None:
    """ "by cause", in a table of causes that has a Cause Name."""
    columns = schema.columns(scene.catalog, noun.table)
    return next(
        (
            Field.of(c)
            for c in columns
            if words_of(c.name)[:2] in ((noun.word, ending), (noun.word, "of")) and c.role != "measure"
        ),
        None,
    )


def _asks_for_kind(scene: Scene, mention: Mention) -> bool:
    around = scene.reading.words[max(mention.start - 2, 0) : mention.end + 1]
    linked = any(m.kind == "column" and m.link and m.link.generic for m in scene.phrase.mentions)
    return not linked and not {"type", "kind", "category", "sort"}.isdisjoint(around)


def _period_term(scene: Scene, mention: Mention) -> Term | None:
    phrase = scene.phrase
    in_passing = mention.length == 1 and not mention.role
    if in_passing and not scene.timelines():
        adjective = mention.word.endswith(("ly", "al")) or mention.word in ("time", "trend")
        if (adjective and phrase.quantities) or (mention.word == "trend" and phrase.has_role("by")):
            return None  # "annual income" is no call for years
    if (in_passing or mention.role == "ranked") and mention.is_plural and _measures_time(scene, mention):
        return None
    describes = phrase.before(mention).kind == "value" and phrase.touches(phrase.before(mention), mention)
    if (
        in_passing
        and mention.is_plural
        and (describes or phrase.word_before(mention) == "on")
        and mention.word == "day"
    ):
        return None  # "clear days", "on days with rain"
    if mention.word == "daily" and (phrase.before(mention).kind == "distribution" or scene.reading.kind == "histogram"):
        scene.reading.per_period = "day"
        return None
    return Term(scene.period_field(mention), mention.role, optional=in_passing and mention.word == "time")


def _measures_time(scene: Scene, unit: Mention) -> bool:
    """ "hours of sleep" and "total hours" are a length of time, which a column must hold in that unit."""
    phrase = scene.phrase
    spent = unit.word == "hour" and (
        phrase.before(unit).word in ("most", "least", "fewest") or (not unit.role and not phrase.quantities)
    )
    if not (
        spent
        or phrase.before(unit).value in ("sum", "mean", "median")
        or (phrase.word_after(unit) == "of" and phrase.after(unit).is_quantity)
    ):
        return False
    columns = [m.column for m in phrase.quantities]
    if not any(unit.word in spelled_out(words_of(f"{column.name} {column.unit or ''}")) for column in columns):
        raise Obstacle(f"I found no column that is measured in {unit.text}, and I don't convert.", "absent")
    return True


def account_for_words(scene: Scene) -> None:
    """A word that may name something that the data lacks is never passed over."""
    left = [m for m in scene.phrase.each(*_WEIGHTY, *_LOOSE_ENDS) if not _is_harmless(scene, m)]
    if unknown := [mention for mention in left if mention.kind == "word"]:
        raise Obstacle(f"I found nothing in the data for {_quoted(scene, unknown)}.", "absent", len(left))
    if left:
        raise Obstacle(f"I couldn't tell what {_quoted(scene, left)} applies to.", words=len(left))


def _is_harmless(scene: Scene, mention: Mention) -> bool:
    if mention.kind in _LOOSE_ENDS:
        return _is_idle(scene, mention)
    if mention.kind == "number":
        return _counts_nothing_new(scene, mention)
    plural = mention.word == "s" and scene.phrase.before(mention).kind == "number" and scene.phrase.before(mention).used
    return mention.kind == "word" and (plural or _names_a_join(scene, mention))


def _is_idle(scene: Scene, cue: Mention) -> bool:
    """Not the "over" of "which are over budget", nor the "still" of "how many still work here"."""
    phrase = scene.phrase
    if cue.kind == "state":
        return phrase.after(cue).kind == "value" or phrase.word_after(cue) in ("all", "the", "every")
    compares = phrase.word_before(cue) in ("is", "are", "was", "were", "went") and phrase.after(cue).is_quantity
    return (cue.word in _IDLE_WORDS and not compares) or (cue.word == "under" and phrase.after(cue).value == "each")


def _counts_nothing_new(scene: Scene, number: Mention) -> bool:
    """ "one line for each", "two charts", "the four regions" where there are four."""
    phrase = scene.phrase
    after = phrase.after(number, "group")
    sizes = {m.column.distinct for m in phrase.mentions if m.is_label} | {_CYCLES.get(m.value) for m in phrase.mentions}
    every_one = number.number in sizes and (phrase.word_before(number) == "all" or (after.is_thing and after.is_plural))
    charts = phrase.word_after(number) in _OF_THE_CHART or after.kind in ("chart", "channel")
    positional = phrase.before(number, "number", "break").text.lower() == "group by" and number.number < 4
    return number.word == "one" or every_one or charts or positional


def _names_a_join(scene: Scene, word: Mention) -> bool:
    """A verb between two tables says how they are joined: "coaches who trained players"."""
    phrase = scene.phrase
    verb = word.word.endswith(("ed", "ing")) and word.text.islower() and not word.is_quoted
    describes_next = phrase.touches(word, phrase.after(word, "group", "which"))
    follows_subject = phrase.before(word).kind in (*DATA, "which", "not")
    return verb and follows_subject and not describes_next and len({m.table for m in phrase.mentions if m.table}) > 1


def _quoted(scene: Scene, mentions: list[Mention]) -> str:
    runs: list[str] = []
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if previous and scene.phrase.touches(previous, mention):
            runs[-1] += f" {mention.text}"
        else:
            runs.append(mention.text)
    return " or ".join(f"“{run[:40]}”" for run in list(dict.fromkeys(runs))[:4])
