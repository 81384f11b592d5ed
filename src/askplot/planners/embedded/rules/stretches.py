"""Find the dates and periods that are typed: "2020", "March 2021", "Q3", "the 1990s", "2020-06-01"."""

import calendar
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from askplot.planners.embedded import periods
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Token, to_dates, vocabulary

_NO_YEAR = 4  # a leap year, so that 29 February exists
_YEARS = range(1500, 2201)
_NEAR = 15  # years; a number this close to the data's years is one of them


@dataclass
class Stretch:
    start: date
    grain: str
    mentions: list[Mention]

    @property
    def end(self) -> date:
        return periods.shift(self.start, self.grain, 1)

    @property
    def recurs(self) -> bool:
        """Whether it was typed without a year."""
        return self.start.year == _NO_YEAR

    @property
    def text(self) -> str:
        return " ".join(mention.text for mention in self.mentions)

    def in_year(self, year: int, *mentions: Mention) -> "Stretch":
        day = min(self.start.day, calendar.monthrange(year, self.start.month)[1])
        return Stretch(date(year, self.start.month, day), self.grain, [*self.mentions, *mentions])


def find_stretches(scene: Scene) -> list[Stretch]:
    found: list[Stretch] = []
    for mention in scene.phrase.each("date", "number", "word", "value", "relative"):
        if not any(mention in stretch.mentions for stretch in found) and (stretch := _stretch_at(scene, mention)):
            found.append(stretch)
    # "from January to March 2021": the year that ends a phrase belongs to all of it.
    for this, following in reversed(list(pairwise(found))):
        close = len(scene.phrase.between(this.mentions[-1], following.mentions[0])) < 3
        if this.recurs and close and following.grain == this.grain:
            this.start = this.in_year(following.start.year).start
    return found


def _stretch_at(scene: Scene, mention: Mention) -> Stretch | None:
    after = scene.phrase.after(mention)
    if mention.kind == "date" and mention.token:
        return Stretch(_typed_day(scene, mention.token), "day" if mention.word.count("-") == 2 else "month", [mention])
    if mention.word == "q" and after.is_("number") and after.number in (1, 2, 3, 4):
        return _with_year(scene, Stretch(date(_NO_YEAR, 3 * int(after.number) - 2, 1), "quarter", [mention, after]))
    quarter = vocabulary().ordinals.get(mention.word, 5)
    if quarter < 5 and after.word == "quarter" and scene.phrase.touches(mention, after):
        return _with_year(scene, Stretch(date(_NO_YEAR, 3 * quarter - 2, 1), "quarter", [mention, after]))
    month = periods.MONTHS.get(mention.text.lower())
    if month and (mention.kind == "word" or (mention.kind == "value" and mention.column.time == "month")):
        return _with_year(scene, _with_day(scene, Stretch(date(_NO_YEAR, month, 1), "month", [mention])))
    if (
        after.word == "s"
        and mention.is_("number")
        and mention.text in ("60", "70", "80", "90")
        and scene.reading.words[mention.start - 1] == "the"
        and scene.timelines()
    ):
        return Stretch(date(1900 + int(mention.number), 1, 1), "decade", [mention, after])
    if not (_looks_like_year(mention) and _is_year(scene, mention)):
        return None
    decade = after.word == "s" and scene.phrase.touches(mention, after)
    return Stretch(
        date(int(mention.number), 1, 1), "decade" if decade else "year", [mention, after] if decade else [mention]
    )


def _typed_day(scene: Scene, token: Token) -> date:
    """Of the two days that 3/4/2020 can be, the one that the data covers."""
    days = [day for day in to_dates(token) if day.year in _YEARS]
    if not days:
        raise Obstacle(f"{token.text} is not a date that I can use.", "unclear")
    extents = [periods.extent(field) for field in scene.timelines()[:1]]
    covered = [day for day in days if any(first <= day <= last for first, last in extents)]
    if len(covered) > 1:
        raise Obstacle(f"{token.text} could be {covered[0]} or {covered[1]}. Please type the one you mean.", "unclear")
    if len(days) > 1 and covered:
        scene.reading.note(f"{token.text} was taken as {covered[0]}, which the data covers.")
    return (covered or days)[0]


def _with_day(scene: Scene, month: Stretch) -> Stretch:
    phrase, name = scene.phrase, month.mentions[0]
    days = range(1, calendar.monthrange(_NO_YEAR, month.start.month)[1] + 1)
    for day in (phrase.after(name), phrase.before(name)):
        beside = len(phrase.between(day, name)) < 2 and phrase.before(day).kind != "top"
        if day.is_("number") and day.number in days and beside:
            return Stretch(month.start.replace(day=int(day.number)), "day", sorted([day, name], key=lambda m: m.start))
    return month


def _with_year(scene: Scene, stretch: Stretch) -> Stretch:
    year = scene.phrase.after(stretch.mentions[-1], "break")
    return stretch.in_year(int(year.number), year) if _looks_like_year(year) else stretch


def _looks_like_year(mention: Mention) -> bool:
    return mention.is_("number") and len(mention.text) == 4 and mention.text.isdigit() and mention.number in _YEARS


def _is_year(scene: Scene, number: Mention) -> bool:
    """Not "weight over 2000" or "more than 1500 calories", which are quantities."""
    phrase = scene.phrase
    owner = phrase.before(number, "compare", "range", "number", "and", "or", "not")
    opener = phrase.before(number, "number", "and")
    extents = map(periods.extent, scene.timelines()[:2])
    in_data = any(first.year - _NEAR <= number.number <= last.year + _NEAR for first, last in extents)
    if owner.is_timeline or phrase.word_before(number) in ("in", "during", "for"):
        return True
    if opener.kind == "compare":
        return in_data and not (opener.about or owner.is_quantity or phrase.after(number).is_quantity)
    of_quantity = owner.is_quantity and (opener.kind == "range" or phrase.word_before(number) == "of")
    return opener.kind != "top" and (in_data or not of_quantity)
