"""Rules that need the shape of the sentence: what a follow-up replaces, and which part of speech a word is."""

from itertools import pairwise

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, SHOWN
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import words_of

_COMMANDS = frozenset({"show", "use", "plot", "give"})
_SWAPS = ("swap", "replace", "change", "switch")
_PRONOUNS = ("i", "we", "they", "you", "he", "she")
_BEFORE_A_SEASON = ("in", "during", "for", "vs", "versus", "and", "or", "only", "each", "last", "this", ",", "")
_LEVELS = ("number", "column")


def drop_what_is_replaced(scene: Scene) -> None:
    """ "weight instead of the count", "swap age for height", "mean, not total": one side is what to stop showing."""
    phrase = scene.phrase
    for cue in phrase.each("edit"):
        if (cue.word, phrase.word_after(cue)) in (("instead", "of"), ("rather", "than"), ("place", "of")):
            replaced = phrase.run(phrase.following(cue), *SHOWN, "chart", "value", "share", "number", "layout")
            _replace(scene, [m for m in replaced if _COMMANDS.isdisjoint(phrase.between(cue, m))])
    if scene.previous is None:
        return
    for cue in phrase.each("not"):
        after = phrase.after(cue)
        if cue.word == "no" and cue.start == 0 and after.kind == "break":
            phrase.drop(cue, after)
            scene.reading.tones.add("instead")
        elif after.kind in ("aggregate", "chart") and phrase.before(cue, "break").kind == after.kind:
            phrase.drop(cue, after)
    phrase.drop(*(cue for cue in phrase.each("transform") if cue.start == 0 and phrase.after(cue).kind == "axis"))
    phrase.drop(*(cue for cue in phrase.each("range") if phrase.before(cue).kind == "axis"))  # "change x to weight"
    old = next(phrase.each("column"), NOTHING)
    if phrase.word_before(old) in _SWAPS and phrase.word_after(old) in ("for", "with", "to", "by"):
        joiner = [m for m in phrase.following(old) if m.start == old.end and m.kind != "column"]
        _replace(scene, [old, *(m for m in phrase.preceding(old)[:1] if m.word in _SWAPS), *joiner])
        scene.reading.tones.add("instead")


def _replace(scene: Scene, mentions: list[Mention]) -> None:
    scene.reading.replaced = next((m.field for m in mentions if m.kind == "column"), None)
    scene.phrase.drop(*mentions)


def settle_homonyms(scene: Scene) -> None:
    """ "did sales fall" is not about autumn, "did I order" doesn't sort, and "ever reached" compares with nothing."""
    phrase = scene.phrase
    phrase.drop(
        *(m for m in phrase.each("transform") if m.word == "fell" and phrase.word_before(m) in ("rain", "snow"))
    )
    for cue in phrase.each("part", "sort", "compare", "not", "count"):
        before, after = phrase.word_before(cue), phrase.after(cue)
        if (cue.word == "fall" and before not in _BEFORE_A_SEASON and _has_auxiliary(scene, cue)) or (
            cue.word == "drop" and (_has_auxiliary(scene, cue) or phrase.before(cue).kind in ("extreme", "share"))
        ):
            cue.kind, cue.value = "transform", "fall"
        elif cue.word == "counted" and any(m.kind == "count" or m.is_quantity for m in phrase.preceding(cue)):
            phrase.drop(cue)  # "how many bikes were counted"
        elif cue.word == "number" and after.kind in ("nothing", "break") and _relates(scene):
            cue.kind, cue.value = "relation", "coefficient"  # "are they correlated? give me the number"
        elif (cue.word == "order" and before in _PRONOUNS) or (
            cue.word.startswith("reach") and after.kind not in _LEVELS
        ):
            phrase.drop(cue)


def drop_units_and_adjectives(scene: Scene) -> None:
    """ "years of life expectancy" and "the average daily high by city" ask for no years or days."""
    phrase = scene.phrase
    for period in phrase.each("period"):
        after = phrase.after(period)
        before = phrase.before(period)
        if before.kind == "number" and phrase.between(before, period) in (["a"], ["an"]) and not scene.timelines():
            phrase.drop(period)  # "over 100k a year"
        rated = (words_of(m.column.name) for m in phrase.quantities)
        if before.value == "per" and any(("per", period.word) in pairwise(words) for words in rated):
            phrase.drop(before, period)  # "hours worked per week", where that is the column
        if after.is_quantity and period.word.endswith("ly") and period.value in words_of(after.column.name):
            phrase.drop(period)  # "weekly hours", where the column has the hours of a week
        if not after.is_quantity or after.column.additive or phrase.before(period).kind == "group":
            continue
        unit = period.word == "year" and period.is_plural and phrase.word_after(period) == "of"
        averaged = any(other.value in ("mean", "median") for other in phrase.preceding(period)) and phrase.has("group")
        if unit or (period.word == "daily" and averaged):
            phrase.drop(period)


def _has_auxiliary(scene: Scene, verb: Mention) -> bool:
    return not {"do", "does", "did"}.isdisjoint(scene.reading.words[: verb.start])


def _relates(scene: Scene) -> bool:
    return any(mention.value == "related" for mention in scene.phrase.mentions)
