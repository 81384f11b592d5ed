"""Rules for times that come round: "on Mondays", "in the morning", "at weekends", "in summer"."""

from dataclasses import replace

from askplot.planners.embedded import periods
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Obstacle
from askplot.planners.embedded.rules.scene import Scene

_PARTS = {
    "morning": ("hour_of_day", range(6, 12)),
    "afternoon": ("hour_of_day", range(12, 18)),
    "evening": ("hour_of_day", range(18, 22)),
    "night": ("hour_of_day", (22, 23, 24, 0, 1, 2, 3, 4, 5)),
    "weekend": ("weekday", (6, 7)),
    "workweek": ("weekday", range(1, 6)),
    "spring": ("month_of_year", (3, 4, 5)),
    "summer": ("month_of_year", (6, 7, 8)),
    "autumn": ("month_of_year", (9, 10, 11)),
    "winter": ("month_of_year", (12, 1, 2)),
}


def read_weekdays(scene: Scene) -> None:
    """ "on Mondays", "Friday to Sunday", "Saturday vs Sunday"."""
    days = [mention for mention in scene.phrase.each("word") if mention.word in periods.WEEKDAYS]
    days = [
        day
        for day in days
        if day.text not in ("sat", "sun", "wed") or len(days) > 1 or scene.phrase.word_before(day) == "on"
    ]
    if not days:
        return
    numbers, joiner = [periods.WEEKDAYS[day.word] for day in days], scene.phrase.after(days[0])
    if len(days) == 2 and joiner.kind == "range":
        numbers = periods.round_from(numbers[0], numbers[1], 7)
    condition = cycle_condition(scene, "weekday", numbers, days[0].text)
    scene.place_negatable(condition, [*days, joiner if joiner.kind in ("range", "or") else NOTHING])
    if len(days) > 1 and condition.field:
        scene.compare(condition.field, days[0], days[-1])


def read_parts(scene: Scene) -> None:
    """ "at night" is a condition; "weekdays vs weekends" makes two categories."""
    parts = list(scene.phrase.each("part"))
    if [part.value for part in parts] == ["weekend"]:
        parts += [m for m in scene.phrase.each("period") if m.word == "weekday"]
    bands = []
    for mention in parts:
        grain, members = _PARTS.get(mention.value, _PARTS["workweek"])
        bands.append((mention.text.capitalize(), cycle_condition(scene, grain, list(members), mention.text)))
        scene.reading.note(f"“{mention.text}” was taken as {periods.spoken_cycle(grain, list(members))}.")
    if len({condition.field for _, condition in bands}) == 1 < len(bands):
        scene.compare_bands(bands)
        use(*parts)
    else:
        for mention, (_, condition) in zip(parts, bands, strict=True):
            scene.place_negatable(condition, [mention])


def cycle_condition(scene: Scene, grain: str, numbers: list[int], words: str) -> Condition:
    """A condition on a date's hour, weekday or month, or on a column that holds only that."""
    own = scene.cycle(periods.COLUMN_KINDS[grain])
    dated = next((field for field in scene.timelines() if periods.has_grain(field, grain)), None)
    if own and (dated is None or dated.month or grain == "hour_of_day"):
        # Nothing says whether a column of numbered weekdays begins on Sunday or on Monday.
        if own.column.numeric and grain != "weekday":
            return Condition("in", own, tuple(numbers))
        names = periods.MONTHS if grain == "month_of_year" else periods.WEEKDAYS
        labels = scene.catalog.values(own.table, own.name) or {}
        if values := tuple(label for label in labels if names.get(str(label).lower()[:3]) in numbers):
            return Condition("in", own, values)
    if dated is None:
        raise Obstacle(f"“{words}” needs a date or time that {scene.tables[0]} doesn't have.", "absent")
    return Condition("in", replace(dated, grain=grain), tuple(number for number in numbers if number < 24))
