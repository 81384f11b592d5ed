"""Rules for dates that are typed: "in March 2021", "since 2015", "last quarter", "on weekends"."""

import calendar
from dataclasses import dataclass, replace
from datetime import date

from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import to_date

_MONTHS = {name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names) if n}
_MONTHS["sept"] = 9
_WEEKDAYS = {name.lower(): n for names in (calendar.day_name, calendar.day_abbr) for n, name in enumerate(names, 1)}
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
_OPEN_ENDS = {"since": ">=", "from": ">=", "after": ">", "before": "<", "until": "<=", "to": "<="}


@dataclass
class _Stretch:
    """A typed period. Without a year it comes round every year, and `start` has the year 4."""

    start: date
    grain: str
    mentions: list[Mention]

    @property
    def end(self) -> date:
        return periods.shift(self.start, self.grain, 1)

    @property
    def recurs(self) -> bool:
        return self.start.year == 4


def read_relative_dates(scene: Scene) -> None:
    """ "last month", "the past 3 years", "this year", "yesterday"."""
    phrase = scene.phrase
    compared = any(cue.value == "this" for cue in phrase.each("relative"))
    for cue in phrase.each("relative", "moment"):
        number = phrase.after(cue) if phrase.after(cue).is_("number") else NOTHING
        unit = phrase.after(cue, "number")
        grain = unit.also.get("period", "") if cue.kind == "relative" else "year" if "year" in cue.value else "day"
        if grain not in periods.RELATIVE_GRAINS:
            _read_first_or_last(scene, cue, unit)
            continue
        count = min(max(int(number.number), 1), 500) if number is not NOTHING else 1
        stated = [cue, number, unit] if cue.kind == "relative" else [cue]
        field = scene.timeline(
            cue.text if cue.kind == "moment" else f"{cue.text} {unit.text}", grain not in ("year", "decade")
        )
        which = {"yesterday": "last", "today": "this", "year to date": "this"}.get(cue.value, cue.value)
        if cue.word in ("latest", "recent", "final"):
            which = "latest"
        start, end, assumed = periods.relative(field, which, grain, count)
        if compared and assumed and which == "last":  # "this year vs last year", in old data
            start, end = periods.shift(start, grain, -count), start
        condition = periods.during(field, start, end)
        words = " ".join(mention.text for mention in stated if mention.text)
        scene.reading.note(f"“{words}” was taken as {periods.spoken_range(start, end)}{assumed}.")
        before = phrase.before(cue)
        scene.place(condition, *stated, before if before.kind in ("compare", "range") else NOTHING)


def _read_first_or_last(scene: Scene, cue: Mention, after: Mention) -> None:
    """ "first class" is class 1, "the first order date" is the earliest, and "the latest price" that of the last date."""
    if after.is_("column") and after.field and after.field.is_timeline and cue.value != "this":
        cue.kind, cue.value = "aggregate", "min" if cue.value == "first" else "max"
    elif (
        cue.word == "first"
        and after.is_("column")
        and after.column.numeric
        and after.column.distinct < 10
        and cue.token
    ):
        cue.kind, cue.token = "number", replace(cue.token, number=1)
    elif after.kind == "table" and cue.value != "this" and scene.timelines():
        cue.kind, cue.value, cue.about = "extreme", "low" if cue.value == "first" else "high", ("date", "year")
    elif cue.word in ("latest", "recent", "current", "currently", "now"):
        scene.reading.tones.add("latest")
        use(cue)


def read_dates(scene: Scene) -> None:
    """ "in 2020", "March 2021", "from 2010 to 2015", "before 2020-06-01", "2019 vs 2020"."""
    stretches = _stretches(scene)
    while stretches:
        first = stretches.pop(0)
        opener, joiner = scene.phrase.before(first.mentions[0]), scene.phrase.after(first.mentions[-1])
        second = stretches[0] if stretches and scene.phrase.before(stretches[0].mentions[0]) is joiner else None
        between = opener.value == "between" and joiner.kind == "and"
        if second and (between or (joiner.kind == "range" and joiner.value in ("to", "until"))):
            _place_range(scene, first, stretches.pop(0), [opener if opener.kind == "range" else NOTHING, joiner])
        elif op := _open_end(opener, joiner):
            _place_open(scene, first, op, joiner if joiner.kind == "bound" else opener)
        else:
            listed = [first]
            while stretches and _is_listed(scene, listed[-1], stretches[0]):
                listed.append(stretches.pop(0))
            _place_list(scene, listed)


def _stretches(scene: Scene) -> list[_Stretch]:
    found: list[_Stretch] = []
    for mention in scene.phrase.each("date", "number", "word", "value"):
        if not any(mention in stretch.mentions for stretch in found) and (stretch := _stretch_at(scene, mention)):
            found.append(stretch)
    # "from January to March 2021": the year that ends a phrase belongs to all of it.
    for number in reversed(range(len(found) - 1)):
        this, following = found[number], found[number + 1]
        if (
            this.recurs
            and following.grain == this.grain
            and len(scene.phrase.between(this.mentions[-1], following.mentions[0])) < 3
        ):
            this.start = this.start.replace(year=following.start.year, day=min(this.start.day, 28))
    return found


def _stretch_at(scene: Scene, mention: Mention) -> _Stretch | None:
    phrase = scene.phrase
    after = phrase.after(mention)
    if mention.kind == "date" and mention.token:
        if (day := to_date(mention.token)) is None or day.year > 9000:
            raise Obstacle(f"{mention.text} is not a date.", "unclear")
        return _Stretch(day, "day" if mention.word.count("-") == 2 else "month", [mention])
    if mention.word == "q" and after.is_("number") and after.number in (1, 2, 3, 4):
        return _with_year(scene, _Stretch(date(4, 3 * int(after.number) - 2, 1), "quarter", [mention, after]))
    if _is_month(mention):
        return _month_at(scene, mention)
    if not _is_year(scene, mention):
        return None
    if after.word == "s" and phrase.touches(mention, after):
        return _Stretch(date(int(mention.number), 1, 1), "decade", [mention, after])
    return _Stretch(date(int(mention.number), 1, 1), "year", [mention])


def _is_month(mention: Mention) -> bool:
    return mention.text.lower() in _MONTHS and (
        mention.kind == "word" or (mention.kind == "value" and mention.column.time == "month")
    )


def _month_at(scene: Scene, mention: Mention) -> _Stretch:
    stretch = _Stretch(date(4, _MONTHS[mention.word], 1), "month", [mention])
    last = calendar.monthrange(4, stretch.start.month)[1]
    for day in (scene.phrase.after(mention), scene.phrase.before(mention)):
        ranked = scene.phrase.before(day).kind == "top"
        if (
            day.is_("number")
            and day.number in range(1, last + 1)
            and not ranked
            and len(scene.phrase.between(day, mention)) < 2
        ):
            dated = _Stretch(
                stretch.start.replace(day=int(day.number)), "day", sorted([day, mention], key=lambda m: m.start)
            )
            return _with_year(scene, dated)
    return _with_year(scene, stretch)


def _with_year(scene: Scene, stretch: _Stretch) -> _Stretch:
    year = scene.phrase.after(stretch.mentions[-1], "break")
    if not (year.is_("number") and _looks_like_year(year)):
        return stretch
    day = min(stretch.start.day, calendar.monthrange(int(year.number), stretch.start.month)[1])
    return _Stretch(stretch.start.replace(year=int(year.number), day=day), stretch.grain, [*stretch.mentions, year])


def _looks_like_year(mention: Mention) -> bool:
    return (
        mention.kind == "number"
        and len(mention.text) == 4
        and mention.text.isdigit()
        and 1500 <= mention.number <= 2200
    )


def _is_year(scene: Scene, mention: Mention) -> bool:
    """Not "weight over 2000" or "1500 calories", which are quantities."""
    if not _looks_like_year(mention):
        return False
    phrase = scene.phrase
    owner = phrase.before(mention, "compare", "range", "number", "and", "or", "not")
    opener = phrase.before(mention, "number", "and")
    if phrase.word_before(mention) in ("in", "during", "for", "of"):
        return not (owner.is_quantity and phrase.word_before(mention) == "of" and not _within_years(scene, mention))
    if owner.kind == "column" and owner.field and owner.field.is_timeline:
        return True
    if opener.kind == "compare" or opener.kind == "top":
        return (
            not opener.about
            and not owner.is_quantity
            and not phrase.after(mention).is_quantity
            and opener.kind != "top"
            and _within_years(scene, mention)
        )
    return not (owner.is_quantity and opener.kind == "range" and not _within_years(scene, mention))


def _within_years(scene: Scene, mention: Mention) -> bool:
    return any(
        first.year - 15 <= mention.number <= last.year + 15
        for first, last in map(periods.extent, scene.timelines()[:2])
    )


def _open_end(opener: Mention, joiner: Mention) -> str | None:
    if joiner.is_("bound"):
        return joiner.value
    if opener.is_("compare") and opener.value not in ("=", "<>") and opener.word != "over":
        return opener.value
    return _OPEN_ENDS.get(opener.value) if opener.is_("range") and opener.value not in ("from", "to") else None


def _is_listed(scene: Scene, last: _Stretch, following: _Stretch) -> bool:
    between = set(scene.phrase.between(last.mentions[-1], following.mentions[0]))
    return last.grain == following.grain and between <= {
        ",",
        "and",
        "or",
        "vs",
        "versus",
        ".",
        "than",
        "in",
        "to",
        "with",
        "compared",
        "&",
        "against",
    }


def _field_for(scene: Scene, stretch: _Stretch) -> tuple[Field, Mention]:
    """The field that a date is compared with, and the mention that names it."""
    named = scene.phrase.before(stretch.mentions[0], "compare", "range", "not")
    dated = stretch.grain not in ("year", "decade")
    if named.is_("column") and named.field and named.field.is_timeline and (named.field.dated or not dated):
        return named.field, NOTHING if named.role else named
    owner = scene.phrase.before(stretch.mentions[0], "compare", "range", "not")
    if owner.kind == "table" and (
        own := [f for f in schema.timelines(scene.catalog, owner.table) if f.dated or not dated]
    ):
        if not any(m.kind == "column" and m.field and m.field.is_timeline for m in scene.phrase.mentions):
            return own[0], NOTHING
    words = " ".join(mention.text for mention in stretch.mentions)
    spare = named if named.is_("period") and not named.role and named.word == named.value else NOTHING
    return scene.timeline(words, dated), spare


def _place(scene: Scene, condition: Condition, mentions: list[Mention]) -> None:
    first = min((mention for mention in mentions if mention is not NOTHING), key=lambda mention: mention.start)
    negation = scene.negation(first)
    scene.place(replace(condition, negated=negation is not None), *mentions, negation or NOTHING)


def _place_range(scene: Scene, first: _Stretch, last: _Stretch, cues: list[Mention]) -> None:
    mentions = [*first.mentions, *last.mentions, *cues]
    if first.recurs or last.recurs:
        months = [
            (first.start.month + step - 1) % 12 + 1 for step in range((last.end.month - first.start.month - 1) % 12 + 1)
        ]
        _place(scene, _cycle(scene, "month_of_year", months, mentions[0].text), mentions)
        return
    first, last = sorted((first, last), key=lambda stretch: stretch.start)
    field, named = _field_for(scene, min(first, last, key=lambda stretch: stretch.mentions[0].start))
    ends = tuple(periods.during(field, stretch.start, stretch.end, checked=False) for stretch in (first, last))
    _place(scene, replace(periods.during(field, first.start, last.end), parts=ends), [*mentions, named])


def _place_open(scene: Scene, stretch: _Stretch, op: str, cue: Mention) -> None:
    field, named = _field_for(scene, stretch)
    stretch = _in_latest_year(scene, stretch, field)
    start, end = {
        ">=": (stretch.start, None),
        ">": (stretch.end, None),
        "<": (None, stretch.start),
        "<=": (None, stretch.end),
    }[op]
    _place(scene, periods.during(field, start, end), [*stretch.mentions, cue, named])


def _in_latest_year(scene: Scene, stretch: _Stretch, field: Field) -> _Stretch:
    if not stretch.recurs:
        return stretch
    last = periods.extent(field)[1]
    start = date(
        last.year - (stretch.start.month > last.month),
        stretch.start.month,
        min(stretch.start.day, 28 + 3 * (stretch.start.month != 2)),
    )
    scene.reading.note(
        f"“{' '.join(m.text for m in stretch.mentions)}” was taken to be in {start.year}, the last in the data."
    )
    return replace(stretch, start=start)


def _place_list(scene: Scene, listed: list[_Stretch]) -> None:
    mentions = [mention for stretch in listed for mention in stretch.mentions]
    joiners = [
        m
        for m in scene.phrase.mentions
        if mentions[0].start < m.start < mentions[-1].start and m.kind in ("or", "and", "range")
    ]
    if listed[0].recurs and listed[0].grain != "day":
        months = [s.start.month + step for s in listed for step in range(3 if s.grain == "quarter" else 1)]
        condition, named = _cycle(scene, "month_of_year", months, mentions[0].text), NOTHING
        grain = "month_of_year" if listed[0].grain == "month" else "quarter_of_year"
    else:
        field, named = _field_for(scene, listed[0])
        dated = [_in_latest_year(scene, stretch, field) for stretch in listed]
        parts = tuple(periods.during(field, stretch.start, stretch.end) for stretch in dated)
        condition, grain = parts[0] if len(parts) == 1 else Condition("any", field, parts=parts), listed[0].grain
    _place(scene, condition, [*mentions, *joiners, named])
    if len(listed) > 1 and condition.field and not scene.placed[-1].condition.negated:
        field = condition.field
        scene.compare(
            replace(field, grain=grain) if field.dated else field, listed[0].mentions[-1], listed[-1].mentions[0]
        )


def read_cycles(scene: Scene) -> None:
    """ "on Mondays", "in the morning", "at weekends", "in summer"."""
    days = [mention for mention in scene.phrase.each("word") if mention.word in _WEEKDAYS]
    if days:
        numbers = [_WEEKDAYS[day.word] for day in days]
        joiner = scene.phrase.after(days[0])
        if len(days) == 2 and joiner.kind == "range":
            numbers = [(numbers[0] + step - 1) % 7 + 1 for step in range((numbers[1] - numbers[0]) % 7 + 1)]
        condition = _cycle(scene, "weekday", numbers, days[0].text)
        _place(scene, condition, [*days, joiner if joiner.kind in ("range", "or") else NOTHING])
        if len(days) > 1 and condition.field:
            scene.compare(condition.field, days[0], days[-1])
    parts = list(scene.phrase.each("part"))
    if len(parts) == 1 and parts[0].value == "weekend":
        parts += [m for m in scene.phrase.each("period") if m.word == "weekday" and not m.role]
    bands = []
    for mention in parts:
        grain, members = _PARTS.get(mention.value, _PARTS["workweek"])
        bands.append((mention.text.capitalize(), _cycle(scene, grain, list(members), mention.text)))
        scene.reading.note(f"“{mention.text}” was taken as {periods.spoken_cycle(grain, list(members))}.")
    if len(bands) == 1:
        _place(scene, bands[0][1], parts)
    elif bands:
        scene.compare_bands(bands)
        use(*parts)


def _cycle(scene: Scene, grain: str, numbers: list[int], words: str) -> Condition:
    """A condition on a date's hour, weekday or month, or on a column that holds only that."""
    own = scene.cycle(periods.COLUMN_KINDS[grain])
    dated = next((field for field in scene.timelines() if periods.has_grain(field, grain)), None)
    if own and (dated is None or dated.month or grain == "hour_of_day"):
        if own.column.numeric:
            return Condition("in", own, tuple(n for n in numbers if n <= own.column.maximum or grain != "hour_of_day"))
        names = _MONTHS if grain == "month_of_year" else _WEEKDAYS
        labels = scene.catalog.values(own.table, own.name) or {}
        if values := tuple(label for label in labels if names.get(str(label).lower()[:3]) in numbers):
            return Condition("in", own, values)
    if dated is None:
        raise Obstacle(f"“{words}” needs a date or time that {scene.tables[0]} doesn't have.", "absent")
    return Condition("in", replace(dated, grain=grain), tuple(n for n in numbers if n < 24))
