"""Rules for yes/no columns, which may be a condition, a group, or the very thing that is measured."""

from dataclasses import replace
from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Measure
from askplot.planners.embedded.rules.scene import Scene

_LIST_WORDS = frozenset({",", "and", "vs", "versus", "&"})


def read_families(scene: Scene) -> None:
    """ "which languages are the most popular", where each has a column of ticks."""
    phrase = scene.phrase
    for mention in (mention for mention in phrase.each("column") if mention.link and not mention.link.whole):
        rivals = [
            link for link in mention.rivals if link.target.kind == "column" and link.target.table == mention.table
        ]
        ticks = [field for field in (mention.field, *map(scene.field_of, rivals)) if field and _is_flag(field)]
        if len(ticks) < 3:
            continue
        tied = mention.link is not None and max(link.quality for link in rivals) > mention.link.quality - 0.02
        if any(other.kind == "value" and other.field in ticks for other in phrase.mentions):
            phrase.drop(mention)  # "the Rust language"
        elif tied and (mention.is_plural or mention.role or phrase.has("extreme")):
            _measure_each(scene, ticks)
            use(mention, *phrase.each("extreme"))


def read_listed_flags(scene: Scene) -> None:
    """ "how many were late, damaged and returned": one figure for each."""
    flags = _free_flags(scene)
    distinct = list({mention.field: mention for mention in flags}.values())
    words = {word for first, second in pairwise(distinct) for word in scene.phrase.between(first, second)}
    both_at_once = len(distinct) == 2 and "and" in words and scene.reading.kind is None
    if words and words <= _LIST_WORDS and not both_at_once:
        _measure_each(scene, [mention.field for mention in distinct if mention.field])
        use(*flags)


def _measure_each(scene: Scene, fields: list[Field]) -> None:
    function = "rate" if scene.phrase.has("share") else "count"
    for field in fields:
        scene.reading.add_measure(Measure(function, field.table, when=_is_yes(field)))
    use(*scene.phrase.each("count", "share"))


def read_flags(scene: Scene) -> None:
    """ "insured parcels" is a condition, "smokers vs non-smokers" a group, and "churn by plan" a rate."""
    phrase, flags = scene.phrase, _free_flags(scene)
    for flag in flags:
        assert flag.field is not None
        after = phrase.after(flag)
        opposed = after.kind in ("relation", "or") and phrase.after(after).kind == "not"
        if _is_outcome(scene, flag):
            scene.reading.add_measure(Measure("rate", flag.table, when=_is_yes(flag.field)))
            use(flag)
        elif opposed or scene.reading.says("contrast") or sum(other.field == flag.field for other in flags) > 1:
            flag.role = "by"
            use(*(cue for cue in phrase.each("not", "or") if abs(cue.start - flag.start) < 4))
        elif phrase.before(flag).kind != "aggregate" and not _is_all_to_chart(scene, flag):
            negation = scene.negation(flag)
            condition = replace(_is_yes(flag.field), negated=negation is not None)
            scene.place(condition, flag, after if after.word in ("yes", "true") else NOTHING, negation or NOTHING)


def _is_flag(field: Field) -> bool:
    return schema.yes_value(field.column) is not None


def _is_yes(field: Field) -> Condition:
    return Condition("in", field, (schema.yes_value(field.column),))


def _free_flags(scene: Scene) -> list[Mention]:
    """Those that no mention groups by."""
    grouped = {mention.field for mention in scene.phrase.mentions if mention.role not in ("", "ranked")}
    return [m for m in scene.phrase.each("column") if m.field and _is_flag(m.field) and m.field not in grouped]


def _is_outcome(scene: Scene, flag: Mention) -> bool:
    phrase = scene.phrase
    computes = phrase.has("count", "share", "aggregate", "distribution", "not", "chart", "table")
    if computes or any(not mention.role for mention in phrase.quantities):
        return False
    if scene.reading.says("contrast"):  # "did women survive more than men"
        return phrase.has("value")
    abstract = not flag.is_plural and not flag.word.endswith("ed")
    return abstract and flag is phrase.mentions[0] and phrase.after(flag).kind in ("group", "period")


def _is_all_to_chart(scene: Scene, flag: Mention) -> bool:
    """Whether a chart is asked for, and this column is the only thing that it could be broken down by."""
    phrase, kind = scene.phrase, scene.reading.kind
    if not (kind or phrase.has("distribution")):
        return False
    others = [m for m in phrase.each("column", "period", "table") if m is not flag and (m.kind != "table" or m.role)]
    needs_no_key = flag.is_plural or kind in ("scatter", "histogram", "map")
    return all(other.is_quantity for other in others) and not (others and needs_no_key)
