"""Rules for adjectives that name a column or compare: "how old", "warmer", "more than"."""

from askplot.planners.embedded.phrase import DATA
from askplot.planners.embedded.rules.scene import Scene

_YES_OR_NO = frozenset({"than", "do", "does", "did", "are", "is"})


def read_qualities(scene: Scene) -> None:
    """ "how old", "warmer": an adjective names its column."""
    for cue in scene.phrase.each("compare"):
        if cue.about and scene.phrase.after(cue).kind == "value" and scene.reading.words[0] in _YES_OR_NO:
            cue.kind = "quality"  # "are women younger than men"
    for mention in scene.phrase.each("quality"):
        if (
            scene.reading.words[0] in _YES_OR_NO
            and len({m.field for m in scene.phrase.quantities} | {scene.about(mention)}) == 1
        ):
            scene.reading.tones |= {"contrast", "habit"}  # "are diesel cars cheaper"
        if mention.value and "get" in scene.reading.words[mention.end : mention.end + 4] and scene.about(mention):
            mention.kind = "extreme"  # "how cold did it get"
            scene.reading.tones.add("amount")
        elif scene.phrase.after(mention).is_quantity:
            scene.phrase.drop(mention)
        elif field := scene.about(mention):
            mention.kind, mention.field, mention.table = "column", field, field.table
            scene.reading.tones.add("amount" if mention.text.lower().startswith("how") else "related")
        elif mention.text.lower() == "how long" and len(scene.phrase.quantities) == 1:
            scene.reading.tones.add("amount")  # "how long does a giraffe sleep"
            scene.phrase.drop(mention)


def read_comparatives(scene: Scene) -> None:
    """ "more rooms than 3" compares; "which has more" ranks; "do higher prices mean fewer sales" relates."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("comparative"):
        named, number = phrase.after(cue), phrase.after(phrase.after(cue))
        if named.kind in DATA and number.is_("number") and phrase.word_before(number) == "than":
            cue.kind, cue.value = "compare", ">" if cue.value == "high" else "<"
            cue.start, cue.end = number.start - 1, number.start
            phrase.mentions.sort(key=lambda mention: mention.start)
        elif named.is_quantity and number.is_quantity and phrase.word_before(number) == "than" and _counts(scene):
            cue.kind, cue.value = "compare", ">" if cue.value == "high" else "<"
            cue.start, cue.end, cue.token = named.end, named.end + 1, phrase.tokens[named.end]
            phrase.mentions.sort(key=lambda mention: mention.start)
        elif len({mention.field for mention in phrase.quantities}) > 1:
            reading.tones.add("related")
            phrase.drop(cue, *(verb for verb in phrase.each("aggregate") if verb.word == "mean"))
        elif reading.words[0] == "what" or any(mention.kind == "which" for mention in phrase.preceding(cue)):
            cue.kind = "extreme"
        elif phrase.has("relation", "or") or not _YES_OR_NO.isdisjoint(reading.words):
            reading.tones.add("contrast")  # "do men tip more than women": showing both answers it
            phrase.drop(cue)


def _counts(scene: Scene) -> bool:
    return scene.phrase.has("count", "share", "which")
