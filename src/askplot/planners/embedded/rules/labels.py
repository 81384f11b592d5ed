"""Rules for conditions on labels: "in Texas", "except cash", "from LAX to PHX"."""

from dataclasses import replace

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Obstacle, Term
from askplot.planners.embedded.rules.absences import owner_of_many
from askplot.planners.embedded.rules.scene import Scene
from askplot.planners.embedded.writing.wording import listed as in_words
from askplot.retrieval import Link, vocabulary, words_of

_LIST_JOINERS = ("and", "or", "break", "relation", "range", "not", "compare")
_MANY_PARTS = 30  # where more labels than this hold a word, the list of them may not be whole


def choose_columns_of_values(scene: Scene) -> None:
    """Where two columns hold a label, the one named beside it is meant, or the one that "from" or "to" points at."""
    phrase = scene.phrase
    for mention in phrase.each("value"):
        ends = vocabulary().routes.get(phrase.word_before(mention), frozenset())
        beside = [m.field for m in (phrase.before(mention), phrase.after(mention)) if m.kind == "column"]
        links = [link for link in (mention.link, *mention.rivals) if link and link.target.kind == "value"]
        named = [link for link in links if scene.field_of(link) in beside]
        named = named or _told_apart(scene, links)
        for link in (named or [link for link in links if not ends.isdisjoint(words_of(link.target.column))])[:1]:
            mention.link, mention.field, mention.table = link, scene.field_of(link), link.target.table


def _told_apart(scene: Scene, links: list[Link]) -> list[Link]:
    """Of Home Team and Away Team, the one whose own word is in the question."""
    names = [set(words_of(link.target.column)) for link in links]
    shared = set.intersection(*names)
    found = [link for link, words in zip(links, names, strict=True) if (words - shared) & set(scene.reading.words)]
    return found if shared and len(found) == 1 else []


def read_values(scene: Scene) -> None:
    """ "in Texas", "Ohio or Utah", "except cash", "Peru vs Chile"."""
    phrase = scene.phrase
    for first in phrase.each("value"):
        assert first.field is not None
        _choose_by_direction(scene, first)
        listed = _list_from(scene, first)
        equals = phrase.before(first) if phrase.before(first).value in ("=", "<>") else NOTHING
        negation = scene.negation(first) or (equals if equals.value == "<>" else None)
        if negation and owner_of_many(scene, negation, first.table):
            negation = None  # "customers with no late order" is an absence
        if len(listed) > 1 and _are_examples(scene, listed[-1]):
            scene.reading.terms.append(Term(first.field, "by"))
            use(*listed)
            continue
        if len(listed) > 1 and negation is None:
            scene.compare(first.field, first, listed[-1])
        joiners = [m for m in phrase.within(first, listed[-1]) if m.kind in ("or", "not", "range") or m.word == "than"]
        condition = replace(_condition(listed), negated=negation is not None)
        scene.place(condition, *listed, *joiners, *_its_column(scene, listed), equals, negation or NOTHING)
        for mention in listed:
            _say_how_matched(scene, mention)


def _choose_by_direction(scene: Scene, mention: Mention) -> None:
    """The labels ">50K" and "<=50K" have the same words. "Over 50K" is the first."""
    assert mention.link is not None
    values, cue = mention.link.target.values, scene.phrase.before(mention)
    if len(values) < 2 or not all(str(value).lstrip()[:1] in ("<", ">") for value in values):
        return
    kept = tuple(value for value in values if cue.kind == "compare" and str(value).lstrip()[0] == cue.value[0])
    if not kept:
        raise Obstacle(f"Over or under {mention.text}?", "unclear")
    mention.link = replace(mention.link, target=replace(mention.link.target, values=kept))
    scene.phrase.drop(cue)


def _are_examples(scene: Scene, last: Mention) -> bool:
    """ "paperback, hardcover etc" stand for all the labels."""
    following = [word for word in scene.reading.words[last.end : last.end + 4] if word != ","]
    return following[:1] == ["etc"]


def _list_from(scene: Scene, first: Mention) -> list[Mention]:
    phrase, listed = scene.phrase, [first]
    while (following := phrase.after(listed[-1], *_LIST_JOINERS)).is_("value") and following.field == first.field:
        if any(m.kind == "not" and m.word != "nor" for m in phrase.within(listed[-1], following)):
            break
        listed.append(following)
    return listed


def _condition(listed: list[Mention]) -> Condition:
    first = listed[0]
    parts = tuple(Condition("in", first.field, mention.link.target.values) for mention in listed if mention.link)
    if len(parts) > 1:
        return Condition("in", first.field, tuple(dict.fromkeys(v for part in parts for v in part.values)), parts=parts)
    if first.link and first.link.how == "part" and len(parts[0].values) >= _MANY_PARTS:
        return Condition("contains", first.field, (first.text,))
    return parts[0]


def _its_column(scene: Scene, listed: list[Mention]) -> list[Mention]:
    """The column named beside its values only says where they are: "status Delivered", "diesel fuel"."""
    phrase, field = scene.phrase, listed[0].field
    before, after = phrase.before(listed[0], "not", "compare"), phrase.after(listed[-1])
    if after.word == "to" and phrase.after(after).field == field and phrase.after(after).is_("column"):
        return [phrase.after(after)]  # "walk to school"
    own = [m for m in (before, after) if m.is_("column") and m.field == field and (not m.role or len(listed) == 1)]
    own = [m for m in own if not (m.role and scene.negation(listed[0]))]  # "by country, except Peru"
    if not after.is_("column") or after.role or not phrase.touches(listed[-1], after):
        return own
    vague = "filler" in after.also or (after.link is not None and after.link.generic)
    return (
        [*own, after]
        if after.word in listed[0].column.name.lower() or (vague and after.is_label and not after.is_plural)
        else own
    )


def _say_how_matched(scene: Scene, mention: Mention) -> None:
    link = mention.link
    if link and not (link.how in ("exact", "inflection") and link.whole) and not mention.column.codes:
        values = in_words([f"“{value}”" for value in link.target.values])
        scene.reading.note(f"“{mention.text}” was taken as {values} in {link.target.column}.")
