"""Rules for yes/no columns, which may be a condition, a group, or the very thing that is measured."""

import re
from dataclasses import replace
from itertools import pairwise

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Measure
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_BOTH_SIDES = re.compile(r"with (and|or|vs|versus) without( an?| the)?$")
_LIST_WORDS = frozenset({",", "and", "vs", "versus", "&"})


def read_listed_flags(scene: Scene) -> None:
    """ "how many were late, damaged and returned": one figure for each."""
    flags = _free_flags(scene)
    distinct = list({mention.field: mention for mention in flags}.values())
    words = {word for first, second in pairwise(distinct) for word in scene.phrase.between(first, second)}
    both_at_once = len(distinct) == 2 and "and" in words and scene.reading.kind is None
    if words and words <= _LIST_WORDS and not both_at_once:
        measure_each(scene, [mention.field for mention in distinct if mention.field])
        use(*flags)


def measure_each(scene: Scene, fields: list[Field]) -> None:
    function = "rate" if scene.phrase.has("share") else "count"
    for field in fields:
        scene.reading.add_measure(Measure(function, field.table, when=_is_yes(field)))
    use(*scene.phrase.each("count", "share"))


def read_flags(scene: Scene) -> None:
    """ "insured parcels" is a condition, "smokers vs non-smokers" a group, and "churn by plan" a rate."""
    phrase, flags = scene.phrase, _free_flags(scene)
    for flag in (flag for flag in flags if flag in phrase.mentions):
        assert flag.field is not None
        after = phrase.after(flag)
        opposite = _opposite(scene, flag)
        if (
            flag.column.numeric
            and phrase.before(flag).joins
            and phrase.before(flag, "and", "break").is_quantity
            and flag.is_plural
        ):
            scene.reading.add_measure(
                Measure("sum", flag.table, flag.field)
            )  # "injuries and deaths", of which no row has two
            use(flag)
        elif _is_outcome(scene, flag):
            scene.reading.add_measure(Measure("rate", flag.table, when=_is_yes(flag.field)))
            use(flag)
        elif (
            opposite is not None
            or scene.reading.says("contrast")
            or sum(other.field == flag.field for other in flags) > 1
        ):
            flag.role = "by"
            phrase.drop(*opposite or ())
            use(*(cue for cue in phrase.each("not", "or") if abs(cue.start - flag.start) < 4))
        elif phrase.before(flag).kind != "aggregate" and not _is_all_to_chart(scene, flag):
            negation = scene.negation(flag)
            condition = replace(_is_yes(flag.field), negated=negation is not None)
            scene.place(condition, flag, after if after.word in ("yes", "true") else NOTHING, negation or NOTHING)


def _opposite(scene: Scene, flag: Mention) -> list[Mention] | None:
    """Whether both sides are asked for, and any words that name the other: "members vs regular ones"."""
    phrase = scene.phrase
    if _BOTH_SIDES.search(" ".join(scene.reading.words[max(flag.start - 5, 0) : flag.start])):
        return phrase.run(phrase.preceding(flag), "not", "and", "or", "relation")
    joiner = phrase.after(flag, "table", "period")
    if joiner.kind not in ("relation", "or") or joiner.value in ("related", "coefficient"):
        return None
    other = phrase.after(joiner)
    if other.kind == "not":
        return []
    word = phrase.word_after(joiner) if phrase.word_after(joiner) != "the" else phrase.tokens[-1].word
    if word not in vocabulary().other_sides:
        return None
    named = [other] if other.word == word else []
    noun = phrase.after(other) if named else other
    return [*named, noun] if noun.word == flag.word or noun.word == phrase.after(flag).word else named


def is_flag(field: Field) -> bool:
    return schema.yes_value(field.column) is not None


def _is_yes(field: Field) -> Condition:
    return Condition("in", field, (schema.yes_value(field.column),))


def _free_flags(scene: Scene) -> list[Mention]:
    """Those that no mention groups by."""
    grouped = {mention.field for mention in scene.phrase.mentions if mention.role not in ("", "ranked")}
    return [m for m in scene.phrase.each("column") if m.field and is_flag(m.field) and m.field not in grouped]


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
