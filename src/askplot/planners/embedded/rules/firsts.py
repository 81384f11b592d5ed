"""Rules for when a figure first crossed a level: "when did it first pass 400"."""

from dataclasses import replace

from askplot.planners.embedded import periods
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Field, Measure, Obstacle
from askplot.planners.embedded.rules.scene import Scene

_CROSSING = {"pass": ">", "passed": ">", "top": ">", "cross": ">", "crossed": ">", "break": ">", "hit": ">="}
_DAYS_IN = {"annual": 365, "yearly": 365, "quarterly": 90, "monthly": 28, "weekly": 7}


def read_first_crossings(scene: Scene) -> None:
    """The earliest time among the rows that meet the comparison."""
    phrase = scene.phrase
    first = next((m for m in phrase.each("relative") if m.word == "first" and m.length == 1), None)
    if first is None or not scene.timelines() or phrase.after(first).kind == "number":
        return
    verb = phrase.after(first)
    if verb.word in _CROSSING and phrase.after(verb).kind == "number":
        verb.kind, verb.value, verb.link, verb.field = "compare", _CROSSING[verb.word], None, None
    asking = [m for m in phrase.each("which", "period", "column") if m.kind != "column" or m.column.time]
    asking = [m for m in asking if m.start < first.start or m is verb]
    if not asking or phrase.has("extreme", "count") or not any(m.kind == "compare" for m in phrase.following(first)):
        return
    time = scene.timelines()[0]
    _refuse_coarser_figures(asking, time)
    by_year = any(m.word == "year" for m in asking) and time.month is not None
    scene.reading.add_measure(Measure("min", time.table, replace(time, month=None) if by_year else time))
    unknown_verb = [verb] if verb.kind == "word" and phrase.after(verb).kind == "compare" else []  # "close above"
    phrase.drop(first, *asking, *unknown_verb)


def _refuse_coarser_figures(asking: list[Mention], time: Field) -> None:
    for mention in asking:
        if _DAYS_IN.get(mention.word, 0) > 1.2 * periods.days_apart(time):
            raise Obstacle(f"I can find the first row that meets a condition, but not the first {mention.text} figure.")
