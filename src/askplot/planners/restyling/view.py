"""The last chart and its result, as the user sees them: which member, place or axis some words mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal

import pandas as pd
from pandas.api import types

from askplot.core.chart import Chart, Place
from askplot.language import periods, singular
from askplot.planners.restyling import values

Channel = Literal["x", "y"]
UPRIGHT_CHARACTERS = 40  # about where the style rules turn bars horizontal
MOST_MEMBERS = 5000  # of a column, that are searched by name
_NO_AXES = ("pie", "treemap", "sankey", "map", "value", "table")
_KINDS = {"box": "A box plot", "value": "A single value", "area": "An area chart", "scatter": "A scatter plot"}
_MARK = r"(?:bar|column|line|point|dot|slice|wedge|area|box|tile|row|bubble|series|one|value|segment|category|group)s?"
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_HIGH = "top|most|highest|largest|biggest|tallest|longest|best|max|maximum|peak|leader|winner|leading"
_LOW = "bottom|least|fewest|lowest|smallest|shortest|worst|min|minimum|trough"
_COUNT = rf"\d+|{'|'.join(_COUNTS)}"
_AN_END = re.compile(rf"(?:({_COUNT}) )?(?:({_HIGH})|{_LOW})(?: ({_COUNT}))?(?:[ -][a-z]+){{0,2}}")
_SPAN = re.compile(r"(?:(?:the \w+ )?from )?(.+) (?:to|through|until) (.+)", re.IGNORECASE)
_BEYOND = re.compile(
    r"(?:(?:[a-z-]+ ){1,3}?)?(?:(above|over|more than|greater than|>)|below|under|less than|<) ?(?:the )?(.+)"
)


@dataclass(frozen=True)
class Member:
    column: str  # "" for one of several measures
    name: str  # as a chart's finishing names it


@dataclass(frozen=True)
class View:
    chart: Chart
    frame: pd.DataFrame
    quotes: Sequence[str] = ()
    _members: dict[str, dict[str, str]] = field(default_factory=dict)

    def unquoted(self, words: str) -> str:
        """With the quoted texts put back; the marks stay only where they are within a longer text."""
        is_whole = len(words) == 2
        return re.sub("\ue000(.)", lambda mark: self.quotes[ord(mark[1]) - 0xE100][is_whole : -is_whole or None], words)

    @property
    def kind_in_words(self) -> str:
        kind = self.chart.kind
        return _KINDS.get(kind) or f"A {kind}" + " chart" * (kind in ("bar", "line", "pie"))

    @property
    def has_axes(self) -> bool:
        return self.chart.kind not in _NO_AXES

    @property
    def has_series(self) -> bool:
        return len(self.chart.y) > 1 or self.chart.color not in (None, *self.chart.y)

    @property
    def is_horizontal(self) -> bool:
        if self.chart.kind not in ("bar", "box") or self.chart.horizontal is not None:
            return bool(self.chart.horizontal) and self.chart.kind in ("bar", "box")
        names = list(self.members(self.chart.x).values()) if self.type_of(self.chart.x) == "text" else []
        if not names or self.is_calendar:
            return False
        longest = sorted(map(len, names))[-2:]
        return sum(longest) / len(longest) * len(names) > UPRIGHT_CHARACTERS

    @property
    def is_calendar(self) -> bool:
        names = self.members(self.chart.x).values()
        return all(periods.month_number(name) or periods.weekday_number(name) for name in names)

    def column(self, channel: Channel) -> str | None:
        return self.chart.x if channel == "x" else next(iter(self.chart.y), None)

    def title(self, column: str | None) -> str:
        return self.chart.labels.get(column or "") or (column or "count").replace("_", " ")

    def type_of(self, column: str | None) -> Literal["number", "date", "text"]:
        if column not in self.frame.columns:
            return "number" if column is None else "text"
        cells = self.frame[column]
        if types.is_datetime64_any_dtype(cells):
            return "date"
        return "number" if types.is_numeric_dtype(cells) and not types.is_bool_dtype(cells) else "text"

    def is_named(self, column: str | None, words: str) -> bool:
        """Whether the words are the column's name, or part of it: "sales" is total_sales."""
        said = set(key(words).split()) - {"the", "total", "their", "of"}
        return bool(column and said) and said <= {*key(column or "").split(), *key(self.title(column)).split()}

    def channel(self, axis: str) -> Channel:
        """The channel on the axis that the user sees as "x" or "vertical"."""
        word = re.split(r"[- ]|axis", axis.lower())[0]
        if word in ("value", "category", "date", "time"):
            return "y" if word == "value" and self.chart.kind != "histogram" else "x"
        return "x" if (word in ("x", "horizontal", "bottom")) != self.is_horizontal else "y"

    def members(self, column: str | None) -> dict[str, str]:
        """The names of a column's members, by the form in which words are compared."""
        if column is None or column not in self.frame.columns:
            return {}
        if column not in self._members:
            names = map(_name, self.frame[column].drop_duplicates().head(MOST_MEMBERS))
            self._members[column] = {key(name) or name: name for name in names}
        return self._members[column]

    @property
    def groups(self) -> list[str]:
        chart = self.chart
        x = None if chart.kind in ("scatter", "histogram") and self.type_of(chart.x) != "text" else chart.x
        named = (x, chart.color, chart.label, chart.facet)
        return [name for name in dict.fromkeys(named) if name in self.frame.columns and name and name not in chart.y]

    def find(self, words: str) -> list[Member]:
        """The members that a list names, or none if any of it is unknown. A member may have "and" in its name."""
        if found := self._exactly(words):
            return found
        if (span := _SPAN.fullmatch(words)) and self.type_of(self.chart.x) == "date":
            first, last = self.period(span[1]), self.period(span[2])
            if first and last:
                return self._between(first, last)
        parts = re.split(r"(\s*(?:,? and then |,? then |,? and |,? followed by |[,;>&/→]|\s)\s*)", words.strip())
        found, start = [], 0
        while start < len(parts):
            ends = range(min(len(parts), start + 23), start, -2)
            spans = ((end, self._exactly("".join(parts[start:end]))) for end in ends)
            end, members = next(((end, members) for end, members in spans if members), (0, []))
            if not members:
                break
            found, start = found + members, end + 1
        else:
            return list(dict.fromkeys(found))
        each = [self._loosely(part) for part in re.split(r",? and |,? then |\s*[,;&]\s*", words) if part]
        return list(dict.fromkeys(member for members in each for member in members)) if all(each) else []

    def _exactly(self, words: str) -> list[Member]:
        for column in self.groups:
            if name := self.members(column).get(key(words) or words):
                return [Member(column, name)]
        x = self.chart.x
        if x in self.groups and self.type_of(x) == "date" and (span := self.period(words)):
            return self._between(span, span)
        return []

    def _between(self, first: pd.Period, last: pd.Period) -> list[Member]:
        starts = self.dates[self.dates.between(first.start_time, last.end_time)]
        return [Member(self.chart.x or "", _name(start)) for start in starts]

    def _loosely(self, words: str) -> list[Member]:
        """Without the words around it, by its size, by a part of its name, or despite a slip."""
        words = re.sub(
            rf"^(?:only |just |both )?(?:the |all )?(?:{_MARK} (?:for|of) (?:the )?)?|['’]s\b", "", words, flags=re.I
        )
        shorter = re.sub(rf" {_MARK}$| only$", "", words, flags=re.IGNORECASE)
        first, _, others = shorter.partition(" ")
        most, _, last = shorter.rpartition(" ")
        bare = [
            text for text, noun in ((others, first), (most, last)) if any(self.is_named(g, noun) for g in self.groups)
        ]
        for text in filter(None, (words, shorter, *bare)):
            if found := self._exactly(text):
                return found
        measures = [name for name in self.chart.y if self.is_named(name, shorter)]
        if len(measures) == 1 < len(self.chart.y):
            return [Member("", measures[0])]
        return self._by_size(words.lower()) or self._nearly(shorter)

    def _nearly(self, words: str) -> list[Member]:
        said = key(words)
        for column in self.groups if len(said) > 2 else []:
            names = self.members(column) if self.type_of(column) == "text" else {}
            near = [name for name in names if f" {said} " in f" {name} " or _same_in_calendar(said, name)]
            near = near or get_close_matches(said, [name for name in names if not re.search(r"\d", name)], 2, 0.8)
            if len(near) == 1:
                return [Member(column, names[near[0]])]
        if self.chart.x and self.type_of(self.chart.x) == "number" and (month := periods.month_number(words)):
            return self._exactly(str(month)) if "month" in self.chart.x.lower() else []
        return []

    def _by_size(self, words: str) -> list[Member]:
        chart, y = self.chart, self.column("y")
        is_series = (
            chart.kind in ("line", "area") and chart.color and not re.search("peak|trough|point|month|year", words)
        )
        column = chart.label or (chart.color if is_series else chart.x)
        if column not in self.groups or y not in self.frame.columns or self.type_of(y) != "number":
            return []
        sizes = self.frame.groupby(column, observed=True)[y or ""].agg("median" if chart.kind == "box" else "sum")
        chosen: Any = []
        if end := _AN_END.fullmatch(re.sub(r"^[a-z -]+ (?:with|that has|having) the ", "", words)):
            count = end[1] or end[3] or "1"
            chosen = (sizes.nlargest if end[2] else sizes.nsmallest)(_COUNTS.get(count) or int(count), keep="all").index
        elif re.fullmatch(r"(?:negatives?|loss(?:es)?|positives?|gains?)(?: [a-z]+)?", words):
            chosen = sizes.index[sizes > 0 if words.startswith(("positive", "gain")) else sizes < 0]
        elif re.fullmatch(r"(?:last|latest|most recent|final)(?: [a-z]+)?", words) and self.type_of(column) != "text":
            chosen = sizes.index[-1:]
        elif beyond := _BEYOND.fullmatch(words):
            limit = sizes.mean() if beyond[2] in ("average", "mean") else self.number(beyond[2], "y")
            chosen = [] if limit is None else sizes.index[sizes > limit if beyond[1] else sizes < limit]
        return [Member(column or "", _name(member)) for member in chosen]

    @property
    def dates(self) -> pd.Series:
        return self.frame[self.chart.x].dropna().drop_duplicates().dt.tz_localize(None)

    def period(self, words: str) -> pd.Period | None:
        """On an `x` of dates."""
        words = re.sub(r"^(?:the )?(?:(?:start|beginning) of |year )?", "", words, flags=re.IGNORECASE)
        return values.period(words, sorted(set(self.dates.dt.year)))

    def number(self, words: str, channel: Channel) -> float | None:
        return values.number(words, self.chart.formats.get(self.column(channel) or "") == "fraction")

    def place(self, words: str, channel: Channel) -> Place | None:
        column = self.column(channel)
        kind = self.type_of(column)
        if kind == "date" and (span := self.period(words)):
            return _name(span.start_time)
        if kind == "number" and (number := self.number(words, channel)) is not None:
            return number
        members = self.find(words) if channel == "x" else []
        if not members and kind == "text" and (span := values.period(words, [])):
            members = self._exactly(str(span))  # a period that the query wrote as text
        return members[0].name if len(members) == 1 and members[0].column in (column, self.chart.label) else None

    def covers(self, place: Place, channel: Channel) -> bool:
        """Whether a place lies among a channel's values."""
        column = self.column(channel)
        if column not in self.frame.columns or self.type_of(column) == "text":
            return isinstance(place, str)
        if self.type_of(column) == "date":
            slack = (self.dates.max() - self.dates.min()) / 2
            return bool(self.dates.min() - slack <= pd.Timestamp(place) <= self.dates.max() + slack)
        return isinstance(place, str) or bool(self.frame[column].min() <= place <= self.frame[column].max())

    def not_found(self, words: str) -> str:
        columns = [column for column in self.groups if self.type_of(column) != "date"]
        names = [name for column in columns for name in self.members(column).values()]
        shown = f" It shows {listed([*names[:6], *['more'] * bool(names[6:])])}." if names else ""
        return f"I can't find “{words}” in this chart.{shown}"


def key(words: str) -> str:
    return " ".join(singular(word) for word in re.findall(r"[^\W_]+|[+<>]|(?<!\w)-(?=\d)", words.casefold()))


def listed(items: Sequence[str]) -> str:
    return " and ".join(items) if len(items) <= 2 else f"{', '.join(items[:-1])} and {items[-1]}"


def names_of(members: Sequence[Member]) -> str:
    names = [member.name for member in members]
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5:,} more"])


def _name(cell: Any) -> str:
    if pd.isna(cell) is True:
        return "(missing)"
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).removesuffix(" 00:00:00")


def _same_in_calendar(said: str, name: str) -> bool:
    return any(find(said) and find(said) == find(name) for find in (periods.month_number, periods.weekday_number))
