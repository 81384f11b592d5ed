"""Rules for talk about the drawing itself, which says nothing of the data: "with the legend on the right"."""

from itertools import takewhile

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_OF_A_DRAWING = ("chart", "axis", "channel", "points", "layout", "bin")
_ASKS_FOR_DATA = ("group", "aggregate", "count", "extreme", "top")
_OF_THE_DATA = (
    "group",
    "aggregate",
    "period",
    "date",
    "compare",
    "share",
    "transform",
    "direction",
    "sort",
    "layout",
    "extreme",
)
_BETWEEN_CLAUSES = ("break", "and")
_NARROWING = ("only", "just", "where", "by", "per", "for")
_TITLES = ("title", "titled", "heading", "caption")


def drop_chart_talk(scene: Scene) -> None:
    """Only where a chart is described, and only words that describe no rows: not "small" in "small shops"."""
    phrase = scene.phrase
    _drop_title(scene)
    if not (phrase.has(*_OF_A_DRAWING) or scene.previous or not _parts().isdisjoint(scene.reading.words)):
        return
    talk = [mention for mention in phrase.mentions if _is_talk(scene, mention)]
    phrase.drop(*talk)
    if colours := [mention.text for mention in talk if mention.word in vocabulary().colours]:
        scene.reading.note(f"“{colours[0]}” was not applied: a style file sets how charts look.")
    for cue in phrase.each("not", "number", "compare"):
        if _governs_a_part(scene, cue):
            governed = phrase.after(cue)
            phrase.drop(cue, *([governed] if cue.kind == "not" and governed.kind in ("layout", "channel") else []))


def _drop_title(scene: Scene) -> None:
    phrase = scene.phrase
    for word in (token for token in phrase.tokens if token.word in _TITLES and not token.quote):
        following = phrase.tokens[phrase.tokens.index(word) + 1 :][:1]
        named = [m for m in phrase.mentions if m.token is word]
        if following and following[0].quote and not any(m.link and m.link.how == "exact" for m in named):
            phrase.drop(*named, *(m for m in phrase.mentions if m.token and m.token.quote == following[0].quote))
            scene.reading.note("A title that you give is not applied: the title says what was computed.")


def _is_talk(scene: Scene, mention: Mention) -> bool:
    known, phrase = vocabulary(), scene.phrase
    guessed = (mention.link is not None and mention.link.how != "exact") or (
        mention.kind == "value" and mention.link is not None and not mention.link.whole
    )
    is_part = mention.word in known.chart_parts
    if mention.is_quoted or mention.length > 1 or not (mention.kind == "word" or (guessed and is_part)):
        return False
    if not (is_part or mention.word in known.chart_talk or mention.word in known.colours):
        return False
    before, after = phrase.before(mention), phrase.after(mention)
    asked_for = (
        before.kind in _ASKS_FOR_DATA and before.value != "each" and phrase.between(before, mention) in ([], ["of"])
    )
    describes = after.kind in DATA and phrase.touches(mention, after) and not mention.word.endswith(("ing", "ed"))
    restricts = phrase.word_before(mention) in ("only", "just", "is", "are", "except", "for") and not is_part
    adjective = mention.word in known.colours or mention.word in ("small", "little", "big", "large", "mini")
    return not (asked_for or restricts or (describes and adjective))


def _governs_a_part(scene: Scene, cue: Mention) -> bool:
    """ "no legend", "under the bars", "three panels", "not stacked"."""
    ahead = [word for word in scene.reading.words[cue.end : cue.end + 4] if word not in ("a", "the", "each", "any")]
    parts, after = vocabulary().chart_parts, scene.phrase.after(cue)
    if cue.kind == "number":
        small = cue.number <= 12 and scene.phrase.before(cue).kind not in ("top", "compare", "column")
        return small and not parts.isdisjoint(ahead[:2]) and after.kind not in DATA
    if cue.kind == "compare":
        return cue.word in ("under", "above", "below", "beneath") and (
            not parts.isdisjoint(ahead[:1])
            or ahead[:1] == ["one"]
            or after.value == "each"
            or after.word == "different"
        )
    return (
        not parts.isdisjoint(ahead[:1])
        or ahead[:1] == ["grouped"]
        or (after.kind == "layout" and after.start == cue.end)
    )


def drop_clauses_on_looks(scene: Scene) -> None:
    """ "..., in pastel colours": a later clause that names a part of the drawing and no data. A note quotes it."""
    phrase = scene.phrase
    for opener in [mention for mention in phrase.mentions if mention.kind in _BETWEEN_CLAUSES]:
        clause = list(takewhile(lambda mention: mention.kind not in _BETWEEN_CLAUSES, phrase.following(opener)))
        if not clause:
            continue
        tokens = phrase.tokens[opener.end : phrase.after(clause[-1]).start or None]
        words = [token.word for token in tokens]
        titles = not set(words[:2]).isdisjoint(_TITLES) and not any(m.link for m in clause if m.word in _TITLES)
        if (titles and len(words) > 2) or _is_on_looks(scene, clause, set(words)):
            said = " ".join(token.text for token in tokens)
            scene.reading.note(f"“{said}” was not applied: a style file sets how charts look.")
            phrase.drop(*clause)


def _is_on_looks(scene: Scene, clause: list[Mention], words: set[str]) -> bool:
    if _parts().isdisjoint(words) or not words.isdisjoint(_NARROWING):
        return False
    unknown = [m for m in clause if m.kind in ("word", "not", "count", "top") and not _is_talk(scene, m)]
    return bool(unknown) and not any(_may_be_data(scene, mention, clause[0], words) for mention in clause)


def _may_be_data(scene: Scene, mention: Mention, first: Mention, words: set[str]) -> bool:
    if mention.link:
        return mention.link.how == "exact" and not mention.link.generic
    return (
        mention.kind in _OF_THE_DATA
        or (mention.kind == "word" and mention.text[0].isupper() and mention is not first)
        or (mention.kind == "chart" and mention.length > 1)
        or (mention.kind == "channel" and scene.phrase.after(mention).kind == "word")
        or (mention.kind == "count" and "put" not in words)
    )


def _parts() -> frozenset[str]:
    return vocabulary().chart_parts | {"label", "bin"}
