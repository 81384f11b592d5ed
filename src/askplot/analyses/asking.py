"""A question, as an analysis reads it: it takes its own phrases, and the planner must explain all that is left."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from askplot.catalog import Catalog
from askplot.core.notes import Note
from askplot.core.plan import Reply
from askplot.core.profile import ColumnProfile
from askplot.core.query import Group, Measure, Query, Value
from askplot.query import scope, wording
from askplot.retrieval import Link, link, vocabulary

_SURE, _LIKELY, _AS_GOOD = 0.85, 0.55, 0.04
_MOST_CHOICES = 3
# Words that ask, link or stress, and change no figure.
_IDLE = """
    actually again all also altogether among amongst an analyse analysis analyze and answer any anything appear
    approximately are as assess based be been being both calculate can chart check column columns come comes compare
    compared comparing comparison compute conduct could data dataset determine did do does done each entire estimate
    exactly explain field fields file find get give got graph had happen happened has have having here how identify if
    indeed is it its just kind know list look looks made make many me much my need our ours overall perform please plot
    really report result results roughly run say see seem seems sheet should show so sort spreadsheet table tell
    than that the their them then there these they this those truly us use using value values variable variables
    versus vs want was we were what whats whether which who why will would yes you
"""
_COUNTS = r"number of|count|how many|volume|rows|records|entries"
_CONDITION = (
    r"\s*(?:(?:is|was|are|of)\s+)?(?:[<>=≥≤]|!=|(?:over|under|above|below|at least|at most|(?:more|less) than) \d)"
)
_COUNTED = r"(?:number of|count of|distinct|unique|different|per)\s+$"
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
NUMBER = rf"\d[\d,]*(?:\.\d+)?|{'|'.join(_NUMBERS)}|twenty|fifty"
PERCENT = r" ?(?:%|per ?cent|pct)"


@dataclass(frozen=True)
class Rest:
    """What a planner makes of some words. `rivals` are other readings that are about as likely, as words."""

    query: Query | None = None
    unknown: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    problem: str = ""
    notes: tuple[Note, ...] = ()


Reader = Callable[[str], Rest]


class Doubt(Exception):
    """The question is an analysis's own, and can't be answered as it stands."""

    def __init__(self, text: str, choices: Iterable[str] = ()) -> None:
        offered = tuple(dict.fromkeys(map(wording.capital, choices)))[:_MOST_CHOICES]
        self.reply = Reply("clarify" if offered else "declined", text, offered)


@dataclass(frozen=True)
class Mention:
    """Characters `start` to `end` name a column, or some of its values."""

    start: int
    end: int
    column: ColumnProfile
    values: tuple[Value, ...] = ()
    rivals: tuple[ColumnProfile, ...] = ()


@cache
def _phrase(pattern: str) -> re.Pattern[str]:
    """A space in a pattern stands for any spaces or hyphens."""
    spaced = pattern.replace(" ?", r"[\s-]*").replace(" ", r"[\s-]+")
    return re.compile(rf"(?<!\w)(?:{spaced})(?!\w)", re.IGNORECASE)


def number_of(text: str) -> float:
    words = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"twenty": 20, "fifty": 50}
    return words.get(text.lower()) or float(text.replace(",", ""))


def is_quantity(column: ColumnProfile) -> bool:
    return column.numeric and column.role == "measure"


def is_label(column: ColumnProfile) -> bool:
    return not is_quantity(column) and not column.dated


def values_of(columns: Iterable[ColumnProfile]) -> tuple[Measure, ...]:
    return tuple(Measure(column=each.name, table=each.table, aggregate="value") for each in columns)


def group_of(column: ColumnProfile) -> Group:
    return Group(column=column.name, table=column.table)


class Asked:
    def __init__(self, text: str, catalog: Catalog, reader: Reader, last: Query | None) -> None:
        self.text = self.left = text.replace("’", "'")
        self.catalog, self.last, self._reader = catalog, last, reader
        self.notes: list[Note] = []
        self.follows_up = False
        self._tables: list[str] = []

    def hints(self, stems: str) -> bool:
        """A cheap first look, so that an ordinary question compiles no pattern."""
        text = self.text.lower()
        return any(stem in text for stem in stems.split())

    def says(self, pattern: str) -> re.Match[str] | None:
        """In the words that are left. A column called Forecast, or the New of New York, is no phrase."""
        found = _phrase(pattern).finditer(self.left)
        return next(
            (each for each in found if not any(a <= each.start() and each.end() <= b for a, b in self._names)), None
        )

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.says(pattern):
            self.blank(*found.span())
        return found

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        return list(iter(lambda: self.take(pattern), None))

    def blank(self, start: int, end: int) -> None:
        self.left = self.left[:start] + " " * (end - start) + self.left[end:]

    def before(self, mention: Mention, pattern: str) -> bool:
        """Whether these words come just before it, taken or not."""
        return bool(re.search(rf"\b(?:{pattern})\s+(?:the\s+|our\s+)?$", self.text[: mention.start], re.IGNORECASE))

    def after(self, mention: Mention, pattern: str) -> bool:
        return bool(re.match(rf"\W*(?:{pattern})\b", self.text[mention.end :], re.IGNORECASE))

    @property
    def table(self) -> str:
        """That of the columns taken so far, or else the likeliest."""
        return (*self._tables, *link(self.text, self.catalog).tables, *self.catalog.primary_names)[0]

    def mentions(self) -> list[Mention]:
        return [each for each in self._mentions if self.left[each.start : each.end] == self.text[each.start : each.end]]

    def take_columns(self, fits: Callable[[ColumnProfile], bool], most: int = 99) -> list[ColumnProfile]:
        """Those that are named for themselves, and not in a condition or a count."""
        found: dict[tuple[str, str], ColumnProfile] = {}
        for each in self.mentions():
            fitting = [column for column in (each.column, *each.rivals) if fits(column)]
            if not fitting or each.values or not self.stands_alone(each):
                continue
            column = self._settled(each, fitting)
            if (column.table, column.name) in found or len(found) < most:
                found[column.table, column.name] = column
                self.use(each)
        return list(found.values())

    def use(self, mention: Mention) -> None:
        self.blank(mention.start, mention.end)
        self._tables.append(mention.column.table)

    def stands_alone(self, mention: Mention) -> bool:
        beside = (
            other
            for other in self._mentions
            if other.values and other.column == mention.column
            if re.fullmatch(r"\W*(is|of)?\W*", self.text[min(other.end, mention.end) : max(other.start, mention.start)])
        )
        counted = is_label(mention.column) and re.search(_COUNTED, self.left[: mention.start], re.IGNORECASE)
        return not (any(beside) or counted or re.match(_CONDITION, self.left[mention.end :], re.IGNORECASE))

    def rest(self, own: str = "") -> Query:
        """The measures, groups and filters of what is left, less the analysis's `own` words. Raises Doubt."""
        idle = {*_IDLE.split(), *own.split()}
        counts = bool(self.says(_COUNTS))
        for word in re.finditer(r"[^\W\d_]+(?:'\w+)?", self.left):
            named = any(start <= word.start() < end for start, end in self._names)
            spelled = word[0].lower().partition("'")[0]
            joins = spelled in ("and", "than", "is", "each", "this") and self._joins(word)
            if spelled in idle and not (named or joins or self._is_of_a_figure(word)):
                self.blank(*word.span())
        text = re.sub(r"[.:](?!\S)|(?<!\w),|,(?! \w)(?!\d)|[?!;()]|(?<!\S)[-–—/&%](?!\S)", " ", self.left)
        text = " ".join(text.split())
        text = re.sub(
            r"(?i)(?:\b(?:by|of|in|for|from|to|between|on|with|across|over|per|at|when|where|or|a)\b ?)+$", "", text
        )
        text = re.sub(
            r"(?i)\b(?:(?:by|of|in|for|from|to|between|on|with|across|at) )+(by|of|in|for|from|with)\b", r"\1", text
        )
        if all(word in vocabulary().fillers for word in text.lower().split()):
            return Query(table=self.table, measures=(Measure(table=self.table),) * counts)
        query = self._understood(re.sub(r"(?i)^(?:of |in |on |for (?=\D))", "", text.strip(" ,.")))
        unsaid = len(query.measures) == 1 and not counts and not self.names_rows() and _counts_rows(query.measures[0])
        groups = tuple(group for group in query.groups if not group.measures)
        table = self._tables[0] if self._tables and unsaid else query.table
        return replace(query, table=table, measures=() if unsaid else query.measures, groups=groups, order=None)

    def conditions(self, own: str = "") -> Query:
        """The same, where only conditions on rows may be left."""
        self.take_all("(?:how many|number of) (?:days|weeks|months|years)")  # those are the rows
        query = self.rest(own)
        groups = [g for g in query.groups if g.period != "auto" and all(t.field != g.field for t in query.filters)]
        named = {each.column.name for each in self.mentions()}  # the planner supplies a figure where none is left
        measures = [each for each in query.measures if each.formula or each.column in named]
        spare = [part for part in (*measures, *groups) if part.named]
        if spare := [part for part in spare if all(test.field != part.field for test in query.filters)]:
            raise Doubt(f"I couldn't tell what part {spare[0].column or 'that formula'} has in this analysis.")
        return replace(query, table=self._tables[0] if self._tables else query.table, measures=(), groups=())

    def with_figure(self, query: Query, wording_of_choice: str) -> Query:
        """Where no figure is named, it is the last answer's, or the user is asked. The wording has a {} for it."""
        if query.measures:
            return query
        if self.last and self.last.measures and not self.last.is_raw:
            self.follows_up = True
            dated = any(test.period for test in query.filters)
            kept = [
                test
                for test in self.last.filters
                if not test.on_groups
                and not (dated and test.period)
                and all(test.field != t.field for t in query.filters)
            ]
            return replace(query, table=self.last.table, measures=self.last.measures, filters=(*kept, *query.filters))
        amounts = main_quantities(self.catalog, query.table or self.table)
        if not amounts or self.names_rows():
            return replace(query, measures=(Measure(table=query.table or self.table),))
        if len(amounts) == 1:
            self.notes.append(Note("assumption", f"No figure was named, so {amounts[0].name} was used."))
            return replace(query, measures=(Measure(column=amounts[0].name, table=amounts[0].table),))
        raise Doubt("Of which figure?", (wording_of_choice.format(wording.spoken(each.name)) for each in amounts))

    def names_rows(self) -> bool:
        return any(each.target.kind == "table" for each in link(self.text, self.catalog).links)

    def _joins(self, word: re.Match[str]) -> bool:
        """Whether it still has its own neighbours, as in "more than 5" and "sales and profit"."""
        before, after = self.left[: word.start()], self.left[word.end() :]
        following = re.match(r" (\w+)", after)
        if not following or following[1].lower() in _IDLE.split():
            return False
        return word[0].lower() in ("each", "this") or bool(re.search(r"\S $", before))

    def _is_of_a_figure(self, word: re.Match[str]) -> bool:
        """The "value" of "order value" and the "number" of "number of orders" change what is worked out."""
        spelled, left = word[0].lower(), self.mentions()
        if spelled in ("number", "count"):
            return any(self.left[word.end() : each.start] == " of " for each in left)
        before = re.search(r"(\w+) $", self.left[: word.start()])
        if spelled == "value":
            return bool(before) and before[1].lower() not in vocabulary().fillers  # type: ignore[index]
        return spelled in ("rate", "rates") and any(each.end + 1 == word.start() for each in left)

    def _understood(self, text: str) -> Query:
        rest = self._reader(text)
        if rest.unknown:
            words = wording.listed([f"“{word}”" for word in rest.unknown])
            raise Doubt(f"I found nothing in the data for {words}. Name the column, or teach me the word.")
        if rest.query is None:
            raise Doubt(rest.problem or f"I couldn't tell what “{text}” means here.")
        if rest.rivals:
            raise Doubt(f"“{text}” could be {wording.listed(rest.rivals, 'or')}. Please name the column.")
        query = rest.query
        if query.share or query.window or query.baseline or query.rank or query.limit:
            raise Doubt(f"I couldn't fit “{text}” into this analysis. Try asking for one thing at a time.")
        self.notes += rest.notes
        return query

    def _settled(self, mention: Mention, columns: list[ColumnProfile]) -> ColumnProfile:
        """A thing's name and its number tell the same things apart."""
        typed = self.text[mention.start : mention.end]
        if len(columns) > 1 and not (all(map(is_label, columns)) and len({each.distinct for each in columns}) == 1):
            asked = (self.text[: mention.start] + each.name + self.text[mention.end :] for each in columns)
            raise Doubt(f"“{typed}” could be more than one column. Is it one of these?", asked)
        column = min(columns, key=lambda each: each.role == "identifier")
        if typed.lower()[:4] not in column.name.lower():
            self.notes.append(Note("assumption", f"“{typed}” was taken as {column.name}."))
        return column

    def _span(self, found: Link) -> tuple[int, int]:
        tokens = link(self.text, self.catalog).tokens
        end = tokens[found.end - 1].end
        return tokens[found.start].start, end + (self.text[end : end + 1] == ")")

    @cached_property
    def _names(self) -> list[tuple[int, int]]:
        links = (each for each in link(self.text, self.catalog).links if each.target.kind != "table")
        spans = (self._span(each) for each in links if each.whole and each.quality >= _SURE and each.how == "exact")
        return [(start, end) for start, end in spans if end - start > 3 or self.text[start:end].isupper()]

    @cached_property
    def _mentions(self) -> list[Mention]:
        linking = link(self.text, self.catalog)

        def worth(each: Link) -> float:
            elsewhere = each.target.table != linking.tables[0]
            return each.quality * (each.end - each.start - each.joiners) - 0.1 * elsewhere

        def profile(each: Link) -> ColumnProfile:
            return self.catalog.column(each.target.table, each.target.column)

        likely = (each for each in linking.links if each.quality >= _LIKELY and not each.generic)
        links, taken, found = sorted(likely, key=worth, reverse=True), set[int](), []
        for best in links:
            places, (start, end) = set(range(best.start, best.end)), self._span(best)
            if places & taken or (self.text[start:end].lower() in _IDLE.split() and (start, end) not in self._names):
                continue
            taken |= places
            if best.target.kind in ("column", "value"):
                same = (e for e in links if (e.start, e.end, e.target.kind) == (best.start, best.end, "column"))
                rivals = [profile(e) for e in same if e.target != best.target and worth(best) - worth(e) < _AS_GOOD]
                found.append(Mention(start, end, profile(best), best.target.values, tuple(rivals)))
        return sorted(found, key=lambda each: each.start)


def _counts_rows(measure: Measure) -> bool:
    return not (measure.named or measure.parts or measure.metric or measure.where or measure.per)


def main_quantities(catalog: Catalog, table: str) -> list[ColumnProfile]:
    """The table's own numbers, the likeliest subjects first: amounts, and of those money and the largest."""
    columns = [each for each in catalog.table(table).columns.values() if is_quantity(each) and not each.derived]
    columns = [each for each in columns if each.distinct > 1 and scope.yes_value(each) is None]
    return sorted(columns, key=lambda c: (not c.additive, len(c.name.split()), -abs(c.mean or 0) * c.additive))


def main_labels(catalog: Catalog, table: str, most_members: int) -> list[ColumnProfile]:
    """The columns that are worth breaking a figure down by, those with the fewest members first."""
    columns = (each for each in catalog.table(table).columns.values() if each.role in ("category", "place"))
    fitting = (c for c in columns if 1 < c.distinct <= most_members and not c.time and c.count >= 2 * c.distinct)
    return sorted((each for each in fitting if not each.derived), key=lambda each: each.distinct)
