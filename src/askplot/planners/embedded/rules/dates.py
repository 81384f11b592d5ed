"""Rules for conditions on dates: "in March 2021", "since 2015", "2019 vs 2020", "last quarter"."""

from dataclasses import replace

from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle
from askplot.planners.embedded.rules.cycles import cycle_condition
from askplot.planners.embedded.rules.scene import Scene
from askplot.planners.embedded.rules.stretches import Stretch, find_stretches

_OPEN_ENDS = {"since": ">=", "after": ">", "before": "<", "until": "<="}
_MOMENTS = {"yesterday": ("last", "day"), "today": ("this", "day"), "year to date": ("this", "year")}
_LIST_WORDS = frozenset({",", "and", "or", "vs", "versus", ".", "than", "in", "to", "with", "compared", "&", "against"})
_MOST_PERIODS = 500


def read_relative_dates(scene: Scene) -> None:
    """ "last month", "the past 3 years", "this year", "yesterday"."""
    phrase = scene.phrase
    for cue in phrase.each("moment"):
        _place_relative(scene, *_MOMENTS[cue.value], [cue])
    for cue in phrase.each("relative"):
        number, unit = phrase.after(cue), phrase.after(cue, "number")
        of_a_year = phrase.after(unit).kind == "number" and phrase.word_after(unit) == "of"
        if of_a_year and not (cue.word == "first" and unit.word == "quarter"):
            raise Obstacle(
                f"Please give the dates for “{cue.text} {unit.text}”, as in “March to June 2020”.", "unclear"
            )
        if unit.also.get("period") in periods.RELATIVE_GRAINS and not of_a_year:
            which = "latest" if cue.word in ("latest", "recent", "final") else cue.value
            _place_relative(
                scene, which, unit.also["period"], [cue, number, unit] if number is not unit else [cue, unit]
            )


def _place_relative(scene: Scene, which: str, grain: str, stated: list[Mention]) -> None:
    words = " ".join(mention.text for mention in stated)
    count = min(max(int(stated[1].number), 1), _MOST_PERIODS) if len(stated) == 3 else 1
    field = scene.timeline(words, dated=grain not in ("year", "decade"))
    start, end, assumed = periods.relative(field, which, grain, count)
    if assumed and which == "last" and any(m.kind == "relative" and m.value == "this" for m in scene.phrase.mentions):
        start, end = periods.shift(start, grain, -count), start  # "this year vs last year", in old data
    scene.reading.note(f"“{words}” was taken as {periods.spoken_range(start, end)}{assumed}.")
    opener = scene.phrase.before(stated[0])
    op = _open_end(opener, NOTHING)
    ends = {">=": (start, None), ">": (end, None), "<": (None, start), "<=": (None, end)}.get(op or "", (start, end))
    scene.place_negatable(
        periods.during(field, *ends), [*stated, opener if opener.kind in ("compare", "range") else NOTHING]
    )


def read_first_and_last(scene: Scene) -> None:
    """ "first class" is class 1, "the first order date" the earliest, and "the latest price" that of the last date."""
    for cue in scene.phrase.each("relative"):
        after, first = scene.phrase.after(cue, "number"), cue.value == "first"
        if after.is_timeline and cue.value != "this":
            cue.kind, cue.value = "aggregate", "min" if first else "max"
        elif cue.word == "first" and after.is_("column") and after.column.numeric and after.column.distinct < 10:
            cue.kind = "word"  # an ordinal
        elif after.kind == "table" and cue.value != "this" and scene.timelines():
            cue.kind, cue.value, cue.about = "extreme", "low" if first else "high", ("date", "year")
        elif cue.word in ("latest", "recent", "current", "currently", "now"):
            scene.reading.tones.add("latest")
            use(cue)
        elif cue.word in ("first", "last") and scene.timelines() and (asked := _asks_when(scene, cue)):
            time = asked.field or scene.timelines()[0]
            scene.reading.add_measure(Measure("min" if first else "max", time.table, replace(time, month=None)))
            use(cue, asked)


def _asks_when(scene: Scene, cue: Mention) -> Mention | None:
    """The "when" or "what year" of "when was the first race"."""
    asked = scene.phrase.preceding(cue)[-1:]
    opens = asked and (asked[0].value == "when" or (asked[0].is_timeline and scene.reading.words[0] == "what"))
    return asked[0] if opens and not scene.phrase.has("extreme", "top") else None


def read_dates(scene: Scene) -> None:
    """ "in 2020", "March 2021", "from 2010 to 2015", "before 2020-06-01", "2019 vs 2020"."""
    phrase, stretches = scene.phrase, find_stretches(scene)
    while stretches:
        first = stretches.pop(0)
        opener, joiner = phrase.before(first.mentions[0]), phrase.after(first.mentions[-1])
        if opener.word == "year" and not opener.role and phrase.before(opener).kind == "range":
            opener = phrase.before(opener)  # "from the year 2000"
        spans = joiner.value in ("to", "until") or (opener.value == "between" and joiner.kind == "and")
        if spans and stretches and phrase.before(stretches[0].mentions[0]) is joiner:
            _place_range(scene, first, stretches.pop(0), [opener if opener.kind == "range" else NOTHING, joiner])
        elif opener.value == "from" and _runs_on(scene, first, bool(stretches)):
            _place_open(scene, first, ">=", opener)
            use(joiner if joiner.kind == "bound" else NOTHING)
        elif op := _open_end(opener, joiner):
            _place_open(scene, first, op, joiner if joiner.kind == "bound" else opener)
        else:
            listed = [first]
            while stretches and _continues(scene, listed[-1], stretches[0]):
                listed.append(stretches.pop(0))
            _place_list(scene, listed)


def _runs_on(scene: Scene, stretch: Stretch, has_more: bool) -> bool:
    """ "from 2008 on" does, and so does "from 2008" where time is shown. "Films from 2008" are of that year."""
    phrase, last = scene.phrase, stretch.mentions[-1]
    if phrase.word_before(stretch.mentions[0]) == "in":
        return False  # "where did they come from in 2020"
    if has_more or phrase.after(last).kind == "bound":
        return not has_more and phrase.after(last).value == ">="
    if phrase.word_after(last) == "on" and not phrase.touches(last, phrase.after(last)):
        return phrase.after(last).kind in ("nothing", "break", "group", "chart", "period")
    periods_shown = [m.also.get("period", "year") for m in phrase.mentions if m.kind == "period" or m.is_timeline]
    periods_shown += [term.field.grain or "auto" for term in scene.earlier_terms if term.field.is_timeline]
    if grains.is_series(scene.catalog, scene.tables[0]) and not phrase.has("top", "extreme", "chart"):
        periods_shown.append("auto")
    return (
        any(grain in ("auto", stretch.grain) for grain in periods_shown)
        and phrase.before(stretch.mentions[0], "range").kind != "table"
    )


def _open_end(opener: Mention, joiner: Mention) -> str | None:
    if joiner.is_("bound"):
        return joiner.value
    if opener.is_("compare") and opener.value not in ("=", "<>") and opener.word != "over":
        return opener.value
    return _OPEN_ENDS.get(opener.value) if opener.is_("range") else None


def _continues(scene: Scene, last: Stretch, following: Stretch) -> bool:
    between = set(scene.phrase.between(last.mentions[-1], following.mentions[0]))
    return last.grain == following.grain and between <= _LIST_WORDS


def _field_for(scene: Scene, stretch: Stretch) -> tuple[Field, Mention]:
    """The field that a date is compared with, and any mention that only says so."""
    before = scene.phrase.before(stretch.mentions[0], "compare", "range", "not")
    dated = stretch.grain not in ("year", "decade")
    if before.is_timeline and before.field and not before.used and (before.field.dated or not dated):
        return before.field, NOTHING if before.role else before
    its_own = before.kind == "table" and not any(mention.is_timeline for mention in scene.phrase.mentions)
    own = (
        [field for field in schema.timelines(scene.catalog, before.table) if field.dated or not dated]
        if its_own
        else []
    )
    spare = (
        before.is_("period") and not before.role and before.word == before.value and before.length == 1
    )  # "in the year 2020"
    return own[0] if own else scene.timeline(stretch.text, dated), before if spare else NOTHING


def _place_range(scene: Scene, first: Stretch, last: Stretch, cues: list[Mention]) -> None:
    mentions = [*first.mentions, *last.mentions, *cues]
    if (first.recurs or last.recurs) and first.grain != "day":
        months = periods.round_from(first.start.month, (last.end.month - 2) % 12 + 1, 12)
        scene.place_negatable(cycle_condition(scene, "month_of_year", months, first.text), mentions)
        return
    field, named = _field_for(scene, first)
    first, last = sorted((_dated(scene, first, field), _dated(scene, last, field)), key=lambda stretch: stretch.start)
    ends = tuple(periods.during(field, stretch.start, stretch.end, checked=False) for stretch in (first, last))
    scene.place_negatable(replace(periods.during(field, first.start, last.end), parts=ends), [*mentions, named])


def _place_open(scene: Scene, stretch: Stretch, op: str, cue: Mention) -> None:
    field, named = _field_for(scene, stretch)
    stretch = _dated(scene, stretch, field)
    edge = stretch.start if op in (">=", "<") else stretch.end
    condition = periods.during(field, edge, None) if op[0] == ">" else periods.during(field, None, edge)
    scene.place_negatable(condition, [*stretch.mentions, cue, named])


def _dated(scene: Scene, stretch: Stretch, field: Field) -> Stretch:
    """A day or month with no year is the last such in the data."""
    if not stretch.recurs:
        return stretch
    last = periods.extent(field)[1]
    year = max(last.year - (stretch.start.month > last.month), 1)
    scene.reading.note(f"“{stretch.text}” was taken to be in {year}, the last in the data.")
    return stretch.in_year(year)


def _place_list(scene: Scene, listed: list[Stretch]) -> None:
    mentions = [mention for stretch in listed for mention in stretch.mentions]
    joiners = [m for m in scene.phrase.within(mentions[0], mentions[-1]) if m.kind in ("or", "and", "range")]
    grain, named = listed[0].grain, NOTHING
    if listed[0].recurs and grain != "day":
        months = [each.start.month + step for each in listed for step in range(3 if grain == "quarter" else 1)]
        condition, grain = cycle_condition(scene, "month_of_year", months, listed[0].text), f"{grain}_of_year"
    else:
        field, named = _field_for(scene, listed[0])
        dated = [_dated(scene, stretch, field) for stretch in listed]
        parts = tuple(periods.during(field, stretch.start, stretch.end) for stretch in dated)
        condition = parts[0] if len(parts) == 1 else Condition("any", field, parts=parts)
    scene.place_negatable(condition, [*mentions, *joiners, named])
    if len(listed) > 1 and condition.field and not scene.placed[-1].condition.negated:
        compared = replace(condition.field, grain=grain) if condition.field.dated else condition.field
        scene.compare(compared, listed[0].mentions[-1], listed[-1].mentions[0])
