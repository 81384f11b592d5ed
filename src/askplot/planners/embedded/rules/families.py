"""Rules for one word that names several like columns: "the languages", "all three exams", "which fuel"."""

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Field, Obstacle, Order, Term
from askplot.planners.embedded.rules.flags import is_flag, measure_each
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Link, stem, words_of

_MOST_COLUMNS = 40


def read_families_of_flags(scene: Scene) -> None:
    """ "which languages are the most popular", where each has a column of ticks."""
    phrase = scene.phrase
    for mention in (mention for mention in phrase.each("column") if mention.link and not mention.link.whole):
        rivals = _rivals(mention)
        ticks = [field for field in (mention.field, *map(scene.field_of, rivals)) if field and is_flag(field)]
        if len(ticks) < 3:
            continue
        tied = mention.link is not None and max(link.quality for link in rivals) > mention.link.quality - 0.02
        if any(other.kind == "value" and other.field in ticks for other in phrase.mentions):
            phrase.drop(mention)  # "the Rust language"
        elif tied and (mention.is_plural or mention.role or phrase.has("extreme")):
            measure_each(scene, ticks)
            use(mention, *phrase.each("extreme"))


def read_families_of_figures(scene: Scene) -> None:
    """ "all three exams" and "which fuel" set the columns side by side, as if they were the labels of one."""
    phrase = scene.phrase
    for noun in phrase.each("table"):
        _as_every_column(scene, noun)
    for mention in phrase.each("column"):
        if not (mention.is_quantity and mention.link) or mention.link.whole or mention.link.target.kind != "column":
            continue
        by_kind, rivals = mention.link.how == "kind", _rivals(mention)
        fields = [field for field in map(scene.field_of, (mention.link, *rivals)) if field.is_quantity]
        number = phrase.before(mention) if phrase.before(mention).is_("number") else NOTHING
        others = [other for other in phrase.quantities if other is not mention]
        named = [other for other in others if other.field in fields or len(_having(other, fields)) > 1]
        if by_kind and any(len(_having(other, fields)) < 2 for other in named):
            phrase.drop(mention)  # "the gold medals"
        elif 1 < len(fields) <= _MOST_COLUMNS and (by_kind or _asks_for_all(scene, mention, number, len(fields))):
            _show_each(scene, _narrowed(fields, named), number, [mention, *named])
        elif by_kind:
            raise Obstacle(f"“{mention.text}” names too many columns to show at once.")


def _as_every_column(scene: Scene, noun: Mention) -> None:
    """ "each lake", in a table called lakes that has only dates and a column for each."""
    phrase, fields = scene.phrase, schema.quantities(scene.catalog, noun.table)
    number = phrase.before(noun) if phrase.before(noun).is_("number") else NOTHING
    only_dates = all(c.time or c.role == "measure" for c in schema.columns(scene.catalog, noun.table))
    named = noun.link is not None and noun.link.how == "exact" and not noun.link.is_guess and not phrase.quantities
    if named and only_dates and 1 < len(fields) <= _MOST_COLUMNS and _asks_for_all(scene, noun, number, len(fields)):
        _show_each(scene, fields, number, [noun])


def _show_each(scene: Scene, fields: list[Field], number: Mention, stated: list[Mention]) -> None:
    phrase, ordered = scene.phrase, list(scene.catalog.table(fields[0].table).columns)
    scene.reading.terms += [Term(field, "measure") for field in sorted(fields, key=lambda f: ordered.index(f.name))]
    scene.reading.tones.add("family")
    phrase.drop(*stated, *(m for m in phrase.each("table") if m.optional or phrase.before(m).counts))
    _rank_columns(scene, number, len(fields))


def _rivals(mention: Mention) -> list[Link]:
    return [link for link in mention.rivals if link.target.kind == "column" and link.target.table == mention.table]


def _asks_for_all(scene: Scene, mention: Mention, number: Mention, size: int) -> bool:
    counted = number is not NOTHING and number.number == size
    before = scene.reading.words[max(mention.start - 3, 0) : mention.start]
    return counted or before[-1:] in (("each",), ("every",), ("both",), ("which",)) or "all" in before[-2:]


def _narrowed(fields: list[Field], named: list[Mention]) -> list[Field]:
    """ "drugs by use" are the columns of use, and not those of frequency."""
    for mention in named:
        fields = narrowed if len(narrowed := _having(mention, fields)) > 1 else fields
    return fields


def _having(mention: Mention, fields: list[Field]) -> list[Field]:
    return [field for field in fields if stem(mention.word) in map(stem, words_of(field.name))]


def _rank_columns(scene: Scene, number: Mention, size: int) -> None:
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("top", "extreme"):
        reading.order = Order(cue.value == "high", "value")
        if number is not NOTHING and 1 <= number.number < size:
            reading.limit = int(number.number)
            use(number)
        phrase.drop(cue)
    if number is not NOTHING and number.number == size:
        use(number)
    phrase.drop(*phrase.each("count"))
