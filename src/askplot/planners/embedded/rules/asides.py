"""Rules for what only leads up to the request, or explains it."""

from itertools import takewhile

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.rules.scene import Scene

_AUXILIARIES = frozenset({"do", "does", "did", "is", "are", "was", "were", "has", "have"})
_CONDITIONS = ("value", "number", "date", "not", "part", "table")
_REQUESTS = ("show", "plot", "give", "draw", "chart", "could", "can", "how", "which", "what")
_NARROWING = frozenset({"only", "just", "not", "want", "need", "care", "interested"})


def drop_preambles(scene: Scene) -> None:
    """ "Do big flats cost more? Plot size against rent": the second sentence is the request."""
    phrase = scene.phrase
    mark = next((mention for mention in phrase.mentions if mention.text == "?"), None)
    if mark is None or scene.reading.words[0] not in _AUXILIARIES:
        return
    asked, request = phrase.preceding(mark), phrase.following(mark)
    if any(mention.kind == "number" for mention in asked):
        return
    if len({mention.field for mention in request if mention.is_quantity}) > 1:
        phrase.drop(*(mention for mention in asked if mention.kind not in _CONDITIONS and not mention.is_label))
        scene.reading.tones.add("related")
    elif phrase.word_after(mark) in _REQUESTS and any(mention.kind == "period" for mention in request):
        measured = any(mention.is_quantity for mention in request)  # "Is it dearer in summer? Show it by month"
        phrase.drop(
            *(m for m in asked if m.kind not in DATA or (m.kind != "value" and (measured or not m.is_quantity)))
        )


def drop_background(scene: Scene) -> None:
    """ "I'm writing about strikes. Show ...", "..., because it dwarfs the rest". A note quotes what is passed over."""
    phrase, words = scene.phrase, scene.reading.words
    stop = next((m for m in phrase.mentions if m.text == "." and phrase.word_after(m) in _REQUESTS), None)
    if stop and words[0] in ("i", "my", "we", "our") and _NARROWING.isdisjoint(words[: stop.start]):
        said = phrase.preceding(stop)[::-1]
        refers_back = not {"it", "there", "those", "them", "they"}.isdisjoint(words[stop.end :])
        if not any(m.kind == "word" and m.text[0].isupper() and m.start for m in said):
            _pass_over(scene, [m for m in said if not (refers_back and m.kind in (*DATA, "number"))])
    for reason in (
        m for m in phrase.each("word") if m.word == "because" and phrase.word_after(m) in ("it", "they", "i")
    ):
        _pass_over(scene, [reason, *takewhile(lambda mention: mention.kind != "break", phrase.following(reason))])


def _pass_over(scene: Scene, mentions: list[Mention]) -> None:
    if mentions:
        text = " ".join(token.text for token in scene.phrase.tokens[mentions[0].start : mentions[-1].end])
        scene.reading.note(f"“{text}” was taken as background, and not as a condition.")
        scene.phrase.drop(*mentions)
