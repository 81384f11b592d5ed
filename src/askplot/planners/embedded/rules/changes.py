"""Rules for change over time: "cumulative", "7-day average", "year-on-year growth", "how many more"."""

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import use
from askplot.planners.embedded.reading import BY
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import words_of

_LONGEST_WINDOW = 1000


def read_windows(scene: Scene) -> None:
    """ "7-day average", "moving average over 3 months"."""
    phrase = scene.phrase
    for cue in phrase.each("aggregate", "transform"):
        unit = phrase.before(cue)
        short_for_rolling = cue.value == "mean" and not unit.is_plural and _is_window(phrase.before(unit), unit)
        if cue.value != "rolling" and not short_for_rolling:
            continue
        scene.reading.transform = "rolling"
        numbers = sorted(phrase.each("number"), key=lambda number: abs(number.start - cue.start))
        if number := next((each for each in numbers if _is_window(each, phrase.after(each))), None):
            unit = phrase.after(number)
            unit.kind, unit.value, unit.role = "period", unit.also["period"], "by"
            scene.reading.window = int(number.number)
            use(number)
        phrase.drop(cue)


def _is_window(number: Mention, unit: Mention) -> bool:
    return number.is_("number") and "period" in unit.also and 1 <= number.number < _LONGEST_WINDOW


def read_steps(scene: Scene) -> None:
    """ "year on year" compares with the year before, unless the column is such a change already."""
    for cue in scene.phrase.each("step"):
        how = scene.reading.words[0] == "how" and "much" not in scene.reading.words and "to" in cue.text
        if (how or scene.reading.words[0] in ("is", "are", "has", "have")) and scene.phrase.has("transform"):
            cue.kind, cue.role = "period", "x"  # "are sales rising year on year": the line itself shows that
            continue
        if not any({"change", "growth"} & set(words_of(m.column.name)) for m in scene.phrase.quantities):
            scene.reading.step, scene.reading.transform = cue.value, "change"
        use(cue)


def read_changes(scene: Scene) -> None:
    """ "monthly change" is from each month to the next; a bare "changed" only asks to see time."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("transform"):
        before = phrase.before(cue)
        if cue.value in ("running", "growth"):
            reading.transform = cue.value
        elif cue.value == "difference":
            reading.tones.add("difference")
        else:
            stepped = reading.step or (before.kind == "period" and before.word.endswith(("ly", "al")))
            by_period = any(
                m.role in BY and (m.kind == "period" or m.is_timeline) and m.value != "auto" for m in phrase.mentions
            )
            if (stepped or (cue.word == "growth" and by_period)) and reading.transform != "growth":
                reading.transform = "growth" if cue.value == "grow" else "change"
            reading.tones |= {"changed", cue.value}
        phrase.drop(cue)
