"""Rules for rankings: "top 5 states", "the city with the highest price", "the oldest player"."""

from dataclasses import replace

from askplot.catalog.roles import CURRENCIES
from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, THINGS, use
from askplot.planners.embedded.reading import BY, Field, Measure, Obstacle, Order, Term
from askplot.planners.embedded.rules.counts import read_count
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Link, spelled_out, vocabulary, words_of

_DEFAULT_TOP = 10
_MOST_ROWS = 10_000
_OWNING = frozenset({"with", "has", "have", "had", "having", "is", "was", "are", "were", "who", "that"})
_OF_SIZE = ("biggest", "largest", "smallest", "best", "worst")
_OF_NUMBER = ("most", "least", "fewest")
_OF_FREQUENCY = ("common", "frequent", "commonest")
_DURATIONS = ("time", "duration", "pace", "minute", "second", "latency")
_SPEEDS = ("speed", "velocity", "per")
_OPPOSITE = {"high": "low", "low": "high"}


def read_top(scene: Scene) -> None:
    """ "top 5 states", "bottom 3", "top products"."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("top"):
        number = next((m for m in (phrase.after(cue), phrase.before(cue)) if m.is_("number")), NOTHING)
        if phrase.word_after(number) in ("%", "percent"):
            raise Obstacle("I can show the top few, but not a top percentage.")
        if (
            number is NOTHING
            and phrase.after(cue).is_quantity
            and phrase.has_role("each")
            and phrase.after(cue).role == ""
        ):
            cue.kind, cue.value = "aggregate", "max" if cue.value == "high" else "min"  # "the top wage for each grade"
            continue
        ranked = phrase.after(cue, "number", "extreme", "value")
        reading.extreme = cue.value
        if number is not NOTHING or ranked.is_plural:
            reading.limit = _DEFAULT_TOP if number is NOTHING else _how_many(number)
        _mark_ranked(ranked)
        use(cue, number)


def read_limits(scene: Scene) -> None:
    """ "the 3 quietest months", "5 teams with the most wins"."""
    phrase, reading = scene.phrase, scene.reading
    for number in phrase.each("number") if phrase.has("extreme") or reading.order else ():
        before, ranked = phrase.before(number), phrase.after(number, "extreme", "value")
        beside_extreme = "extreme" in (before.kind, phrase.after(number).kind)
        ordinal = phrase.word_after(number) in ("st", "nd", "rd", "th")
        if reading.limit is None and number.word != "one" and not ordinal and (beside_extreme or ranked.kind in THINGS):
            reading.limit = _how_many(number)
            _mark_ranked(ranked)
            use(number, before if before.kind == "relative" else NOTHING)


def _how_many(number: Mention) -> int:
    if number.number < 1 or number.number % 1:
        raise Obstacle(f"I can't show {number.text} of something.", "unclear")
    return min(int(number.number), _MOST_ROWS)


def _mark_ranked(mention: Mention) -> None:
    if mention.is_thing and not mention.used:
        mention.role, mention.optional = "ranked", False


def read_extremes(scene: Scene) -> None:
    """ "the highest price in each city" is an aggregate; "the city with the highest price" is a ranking."""
    for cue in scene.phrase.each("extreme"):
        after = scene.phrase.after(cue, "number", "value")
        if cue.word in _OF_FREQUENCY and after.kind == "count" and scene.phrase.after(after).is_quantity:
            scene.phrase.drop(after)  # "the most common number of rooms"
            after = scene.phrase.after(cue)
        if cue.word == "time":  # "the most times"
            scene.reading.tones |= {"counted", "count rows"}
        if cue.word in _OF_FREQUENCY and after.is_quantity:  # "the most common size"
            after.role, scene.reading.extreme = "x", cue.value
            scene.reading.add_measure(Measure("count", after.table))
            use(cue)
            continue
        _prefer_what_it_is_about(scene, cue, after)
        implied = None if after.is_quantity else _implied_column(scene, cue)
        end = _end(scene, cue, implied)
        function = "max" if end == "high" else "min"
        if _is_ranking(scene, cue, after, implied is not None):
            _rank(scene, cue, after, end, implied)
        elif implied:
            scene.reading.add_measure(Measure(function, implied.table, implied))
            use(cue)
        else:
            cue.kind, cue.value = "aggregate", function


def _rank(scene: Scene, cue: Mention, after: Mention, end: str, implied: Field | None) -> None:
    scene.reading.extreme = end
    if not scene.phrase.has_role("ranked"):
        _mark_ranked(_ranked_things(scene, cue, after))
    if cue.word in _OF_NUMBER and after.is_("column", "table") and after.is_thing and not after.role:
        read_count(scene, replace(cue, value="quantity"))  # "the most products"
    if implied and implied.is_timeline and implied.column.numeric:
        scene.reading.add_measure(Measure("max" if end == "high" else "min", implied.table, implied))
    elif implied:
        scene.reading.terms.append(Term(implied, "measure"))
    use(cue)


def _end(scene: Scene, cue: Mention, implied: Field | None) -> str:
    """The worst day for sales has the fewest, but for deaths the most. The fastest has the least time."""
    measured = [field for field in (implied, *(m.field for m in scene.phrase.quantities)) if field]
    words = {m.word for m in scene.phrase.mentions if m.table} | {w for f in measured for w in words_of(f.name)}
    named = {word for m in scene.phrase.mentions if m.kind == "value" for word in words_of(m.column.name)}
    harmful = not vocabulary().harms.isdisjoint(words | named)
    timed = not words.isdisjoint(_DURATIONS) and words.isdisjoint(_SPEEDS)
    if timed and ("speed" in cue.about or (cue.word in ("best", "worst") and "time" in words)):
        return _OPPOSITE[cue.value]
    judges = cue.word in ("best", "worst") and not cue.about
    by_birth = implied is not None and implied.is_timeline and "age" in cue.about
    return _OPPOSITE[cue.value] if (judges and harmful) or by_birth else cue.value


def _prefer_what_it_is_about(scene: Scene, cue: Mention, after: Mention) -> None:
    """ "the longest petals" is their length and not their width, and "the lowest temperature" is temp_min."""
    about = {*cue.about, *schema.ENDS[cue.value]}

    def fit(link: Link) -> int:
        return len(about.intersection(spelled_out(words_of(link.target.column))))

    for link in after.rivals if after.is_quantity and after.link else ():
        if link.target.kind == "column" and after.link and fit(link) > fit(after.link):
            after.link, after.field = link, scene.field_of(link)


def _implied_column(scene: Scene, cue: Mention) -> Field | None:
    """The column that a superlative speaks of: age for "oldest", and the table's chief amount for "biggest"."""
    phrase, catalog = scene.phrase, scene.catalog
    if cue.word in _OF_SIZE and cue.length == 1:
        if phrase.quantities or phrase.has("count", "aggregate", "share", "metric") or phrase.after(cue) is NOTHING:
            return None
        table = scene.tables[0]
        field = schema.column_about(catalog, [table], cue.about) or schema.principal_quantity(catalog, table)
        return field if field and (cue.about or field.column.additive) else None  # the dearest is not "the best"
    if field := scene.about(cue):
        return field
    if {"age", "date"} & set(cue.about) and scene.timelines():
        return scene.timelines()[0]
    if "speed" in cue.about and (field := schema.column_about(catalog, scene.tables, _DURATIONS)):
        return field
    before = phrase.before(cue)
    if "price" in cue.about and before.is_quantity and before.column.type == "decimal" and not before.column.additive:
        return None  # "when was gold dearest"
    if "price" in cue.about and before.is_quantity and before.column.unit in CURRENCIES:
        return None
    if cue.word in ("highest", "lowest") and not phrase.quantities and not phrase.has("count", "aggregate", "share"):
        things = phrase.after(cue).is_thing and not phrase.after(cue).is_timeline
        return schema.column_about(catalog, scene.tables[:1], ("elevation", "altitude")) if things else None
    if cue.about and not any(mention.role == "by" for mention in phrase.quantities):
        raise Obstacle(f"“{cue.text}” needs a column of {cue.about[0]}, and I found none.", "absent")
    return None


def _is_ranking(scene: Scene, cue: Mention, after: Mention, implied: bool) -> bool:
    phrase, reading = scene.phrase, scene.reading
    if reading.extreme or reading.limit or phrase.has_role("ranked") or reading.says("when", "where", "which"):
        return True
    if reading.words[:2] in (("what", "has"), ("what", "had")):
        return True
    before = phrase.before(cue)
    if after.kind == "and" and phrase.after(after).kind == "extreme" and not before.is_thing:
        return not phrase.after(after, "extreme").is_quantity  # "the highest and lowest price"
    if implied:  # "the longest run" ranks runs; "how long was the longest run" asks for a number
        measured = reading.says("amount") or phrase.has("count") or any(m.is_quantity for m in phrase.preceding(cue))
        things = after.kind in THINGS or before.kind in THINGS or phrase.after(cue).kind == "value"
        return things and not measured and not phrase.has_role(*BY)
    if after.is_quantity and phrase.after(after).kind == "table" and phrase.touches(after, phrase.after(after)):
        return True  # "the most densely populated place"
    owns = _OWNING & set(phrase.between(before, cue)) or cue.word in _OF_NUMBER
    if before.is_thing and before.role not in BY and owns:
        return True
    return not (phrase.after(cue, "count").is_quantity or _names_a_value(scene, cue, after))


def _names_a_value(scene: Scene, cue: Mention, after: Mention) -> bool:
    """ "the highest year", or "the lowest rating" where ratings are a table."""
    if cue.word not in ("highest", "lowest") or after.is_plural:
        return False
    if after.kind == "table":
        return schema.main_quantity(scene.catalog, after.table) is not None
    return after.is_timeline and scene.phrase.touches(cue, after)


def _ranked_things(scene: Scene, cue: Mention, after: Mention) -> Mention:
    """What comes before "with the most", or after "most common"."""
    phrase = scene.phrase
    owners = [m for m in phrase.preceding(cue) if m.is_thing and not m.used and not m.role]
    counted = cue.word in _OF_NUMBER and cue.length == 1 and scene.reading.words[0] == "who"
    if not after.is_thing or after.used or counted or (owners and cue.length == 1):
        return owners[0] if owners else NOTHING
    head = phrase.after(after)  # "the most frequent order hour"
    return (
        head if after.kind == "table" and head.kind in ("period", "column") and phrase.touches(after, head) else after
    )


def read_sorted_measure(scene: Scene) -> None:
    """ "cities sorted by population" shows the population, though only the sort names it."""
    reading = scene.reading
    by = (reading.order or Order()).by
    if isinstance(by, Measure) and not reading.measures and not any(term.counted for term in reading.terms):
        reading.add_measure(by)
    elif isinstance(by, Field):
        measured = reading.measures or reading.says("counted") or scene.phrase.quantities
        reading.terms.append(Term(by, optional=bool(measured) or not by.is_quantity))
