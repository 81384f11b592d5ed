"""Sentences about a measure by category or by time: who leads, who ties, and where it starts and ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from askplot.codegen.fields import Field
from askplot.codegen.positions import is_incomplete
from askplot.codegen.words import Facts, evenly, listed, lower_first, say
from askplot.core.result import Result
from askplot.language import is_plural

ROOM = 480  # characters for a list, so that a whole answer stays under about 600
SHORT_LIST = 12
MANY_PAIRS = 60
# A query that keeps only some of its groups says nothing of the far end of the ranking.
_PARTIAL = re.compile(r"\b(limit|qualify|offset|fetch|rank|dense_rank|row_number)\b", re.IGNORECASE)
_IS_A_LIST = re.compile(r"\b(having|where)\b[^()]*?(\([^()]*\))?\s*[<>]", re.IGNORECASE)  # "which have more than"
_NAMES_FIGURES = re.compile(r"measure|metric|statistic|figure", re.IGNORECASE)
_SKIPS_THE_FIRST = re.compile(r"\boffset\s+[1-9]", re.IGNORECASE)


@dataclass(frozen=True)
class _Rows:
    frame: pd.DataFrame
    keys: Sequence[Field]
    measures: Sequence[Field]

    def names(self, rows: pd.DataFrame) -> list[str]:
        """Each row's keys in words, with its time last: "Asia in 2007"."""
        keys = sorted(self.keys, key=lambda key: key.time is not None)
        cells = [[_name(key, cell, place > 0) for cell in rows[key.name]] for place, key in enumerate(keys)]
        return ["".join(parts) for parts in zip(*cells, strict=True)]

    def amounts(self, rows: pd.DataFrame) -> list[str]:
        first, *others = self.measures[:3]
        cells = [[say(first, cell) for cell in rows[first.name]]]
        cells += [[f"{lower_first(other.title)} {say(other, cell)}" for cell in rows[other.name]] for other in others]
        return ["; ".join(parts) for parts in zip(*cells, strict=True)]

    def entries(self, rows: pd.DataFrame) -> list[str]:
        return [f"{name} ({amount})" for name, amount in zip(self.names(rows), self.amounts(rows), strict=True)]


def of_ranking(facts: Facts) -> str | None:
    sentence = describe_ranking(facts.result, facts.groups, facts.measures) if facts.measures else None
    return sentence and sentence + _net(facts)


def _net(facts: Facts) -> str:
    """Gains and losses cancel out, so a ranking of them doesn't show which won."""
    y, sql = facts.measures[0], facts.result.plan.sql
    values = facts.result.frame[y.name]
    is_whole = y.additive and not _PARTIAL.search(sql) and not _IS_A_LIST.search(sql)
    if is_whole and values.min() < 0 < values.max() and not facts.groups[0].time:
        return f" Together they come to {say(evenly(y, values), values.sum())}."
    return ""


def describe_ranking(result: Result, keys: Sequence[Field], measures: Sequence[Field]) -> str | None:
    chart, sql, y = result.plan.chart, result.plan.sql, measures[0]
    frame = result.frame.dropna(subset=[y.name]) if result.frame[y.name].hasnans else result.frame
    keys = [key for key in keys if key not in measures]
    if frame.empty or not keys:
        return None
    names = [key.name for key in keys]
    if all(measure.additive for measure in measures) and frame.duplicated(names).any():  # the chart adds them up too
        frame = (
            frame.groupby(names, sort=False, dropna=False, observed=True)[[m.name for m in measures]]
            .sum()
            .reset_index()
        )
    if not chart.highlight and not _PARTIAL.search(sql) and _are_unlike(keys, y):
        return _stated(_Rows(frame, keys, measures))
    measures = [evenly(measure, frame[measure.name]) for measure in measures]
    y = measures[0]
    rows, values = _Rows(frame, keys, measures), frame[y.name]
    if len(frame) == 1 and (not chart.highlight or _SKIPS_THE_FIRST.search(sql)):
        return _one_row(rows)
    if _SKIPS_THE_FIRST.search(sql):
        return f"{y.title}: {listed(_some(rows.entries(frame.head(60)), len(frame)))}."

    is_partial = bool(_PARTIAL.search(sql))
    rising = values.is_monotonic_increasing and values.nunique() > 1 and (chart.keep_order or is_partial)
    over_time = keys[0].time is not None and not is_partial
    falls_most = values.max() > 0 and -values.min() > values.max() and not (chart.keep_order or is_partial)
    lowest = chart.highlight == "lowest" or (not chart.highlight and (rising or falls_most) and not over_time)
    ranked = frame.sort_values(y.name, ascending=lowest, kind="stable")
    tied = int((ranked[y.name] == ranked[y.name].iloc[0]).sum())
    lead = _leaders(rows, ranked.head(tied), lowest)
    if is_partial and not chart.highlight and not ranked.index.equals(frame.index):
        lead = f"Of those shown, {lead}"
    if tied == len(frame):
        return f"{lead}."

    # The least of hundreds of pairs is noise, and is pooled or too small to see in the chart.
    has_far_end = (
        len(keys) == 1 or len(frame) <= MANY_PAIRS or bool(chart.highlight) or values.min() < 0 or not y.additive
    )
    if over_time and not has_far_end:
        return f"{lead}.{_course(rows, result)}"
    if over_time and len(frame) > SHORT_LIST // 2:
        partial = is_incomplete(keys[0], ranked[keys[0].name], chart.incomplete if y.additive else ())
        if partial.iloc[-1] and not chart.highlight and not partial.all():  # it is low because it isn't over
            return (
                f"{lead}. Of the complete periods, {_far_end(rows, ranked[~partial], lowest)}.{_course(rows, result)}"
            )
        return f"{lead}, and {_far_end(rows, ranked, lowest)}.{_course(rows, result)}"
    is_a_list = is_partial or bool(_IS_A_LIST.search(sql))
    followers = fitting(rows.entries(ranked.iloc[tied : SHORT_LIST * (1 + is_a_list)]), ROOM - len(lead))
    if is_partial or len(followers) == len(frame) - tied:
        course = _course(rows, result) if over_time and len(keys) == 1 and not chart.highlight else ""
        return f"{course} {lead}, followed by {listed(_some(followers, len(frame) - tied))}.".lstrip()
    runners_up = fitting(followers[: min(4, len(frame) - tied - 1)], ROOM - len(lead) - 100)
    far_end = f"; {_far_end(rows, ranked, lowest)}" if has_far_end or lowest else ""
    return f"{lead}{', followed by ' * bool(runners_up)}{listed(runners_up)}{far_end}."


def _are_unlike(keys: Sequence[Field], y: Field) -> bool:
    """Whether the rows are figures with no name in common, such as an average and a standard deviation."""
    return y.title.lower() == "value" and any(_NAMES_FIGURES.fullmatch(key.title) for key in keys)


def _stated(rows: _Rows) -> str:
    shown = rows.frame.head(MANY_PAIRS)
    facts = [f"{name}: {amount}" for name, amount in zip(rows.names(shown), rows.amounts(shown), strict=True)]
    kept = fitting(facts)
    rest = len(rows.frame) - len(kept)
    return "; ".join(kept) + f"; and {rest:,} more" * bool(rest) + "."


def fitting(items: Sequence[str], room: int = ROOM) -> list[str]:
    """As many of the first items as fit in a list, and at least one."""
    kept: list[str] = []
    for item in items:
        room -= len(item) + 2
        if room < 0 and kept:
            break
        kept.append(item)
    return kept


def _some(items: Sequence[str], total: int) -> list[str]:
    shown = fitting(items)
    return shown if len(shown) == total else [*shown, f"{total - len(shown):,} more"]


def _name(key: Field, cell: object, follows: bool) -> str:
    """A bare number or truth value needs its column's name to mean anything."""
    words = say(key, cell)
    if words.lower() in ("true", "false", "yes", "no", "y", "n") or (
        key.time != "year" and re.fullmatch(r"[\d.,+ –-]+", words)
    ):
        words = f"{lower_first(key.title) if follows else key.title} {words}"
    return f" {_preposition(key)} {words}" if follows else words


def _preposition(key: Field) -> str:
    if key.time == "hour":
        return "on" if key.type == "date" else "at"
    return "/" if key.time is None else "on" if key.time in ("day", "weekday") else "in"


def _one_row(rows: _Rows) -> str:
    name = rows.names(rows.frame)[0]
    facts = [f"{lower_first(y.title)} {say(y, rows.frame[y.name].iloc[0])}" for y in rows.measures]
    if len(facts) > 1:
        return f"{name}: {'; '.join(fitting(facts))}."
    y = rows.measures[0]
    return f"{y.title} for {name}: {say(y, rows.frame[y.name].iloc[0])}."


def _leaders(rows: _Rows, top: pd.DataFrame, lowest: bool) -> str:
    end, what = _superlative(rows.measures[0], lowest)
    if len(top) == 1 and what in ("rows", "count") and len(rows.measures) == 1 and not rows.keys[0].time:
        amount = rows.amounts(top)[0] + (" row" if top[rows.measures[0].name].iloc[0] == 1 else " rows") * (
            what == "rows"
        )
        return f"{rows.names(top)[0]} is the {'least' if lowest else 'most'} common ({amount})"
    if len(top) == 1:
        return f"{rows.names(top)[0]} has the {end} {what} ({rows.amounts(top)[0]})"
    names = listed(_some(fitting(rows.names(top.head(60)), ROOM - 100), len(top)))
    y = rows.measures[0]
    if len(top) == len(rows.frame) and (len(top) > SHORT_LIST or rows.keys[0].time):
        examples = listed(_some(rows.names(top.head(3)), len(top)))
        return f"{y.title} is {say(y, top[y.name].iloc[0])} in every case: {examples}"
    return f"{names} tie for the {end} {what} ({say(y, top[y.name].iloc[0])} each)"


def _far_end(rows: _Rows, ranked: pd.DataFrame, lowest: bool) -> str:
    y = rows.measures[0]
    last = ranked[ranked[y.name] == ranked[y.name].iloc[-1]]
    end, amount = _superlative(y, not lowest)[0], say(y, last[y.name].iloc[0])
    if len(last) == 1:
        return f"{rows.names(last)[0]} has the {end} ({amount})"
    return f"{listed(_some(rows.names(last.head(3)), len(last)))} have the {end} ({amount} each)"


def _course(rows: _Rows, result: Result) -> str:
    time, y = rows.keys[0], rows.measures[0]
    dated = rows.frame.dropna(subset=[time.name]) if rows.frame[time.name].hasnans else rows.frame
    dated = dated.sort_values(time.name, kind="stable")
    partial = is_incomplete(time, dated[time.name], result.plan.chart.incomplete if y.additive else ())
    if is_trimmed := partial.any() and dated[time.name][~partial].nunique() > 1:
        dated = dated[~partial]
    if dated.empty or time.time in ("weekday", "hour") or (time.type == "number" and time.time != "year"):
        return ""
    (start, first), (end, last) = ((dated[time.name].iloc[i], dated[y.name].iloc[i]) for i in (0, -1))
    on = _preposition(time)
    if len(rows.keys) == 1:
        subject = y.title if rows.measures[1:] else "The series"
        comparable = last != first and (is_trimmed or not any(note.kind == "partial" for note in result.notes))
        moves = _direction(dated[y.name]) if comparable else "goes"
        return (
            f" {subject} {moves} from {say(y, first)} {on} {say(time, start)} to {say(y, last)} {on} {say(time, end)}."
        )
    latest = dated[dated[time.name] == end].sort_values(y.name, ascending=False, kind="stable")
    entries = _Rows(latest, rows.keys[1:], [y]).entries(latest.head(6))
    return f" {on.capitalize()} {say(time, end)}: {listed(_some(fitting(entries, 250), len(latest)))}."


def _direction(values: pd.Series) -> str:
    """One odd end, such as a thin first year, must not call a long fall a rise."""
    ranks = values.rank().reset_index(drop=True)
    lean, first, last = ((ranks - ranks.mean()) * ranks.index).sum(), ranks.iloc[0], ranks.iloc[-1]
    return "rises" if last > first and lean > 0 else "falls" if last < first and lean < 0 else "goes"


def _superlative(y: Field, lowest: bool) -> tuple[str, str]:
    """ "The most workers", but "the highest average price"."""
    what = lower_first(re.sub(r" \([^()]*\)$", "", y.title) if y.unit else y.title)  # the number has the unit
    things = re.sub(r"^(total )?(number|count) of ", "", what)
    are_many = re.fullmatch(r"[a-z ]+", things) and is_plural(things.rpartition(" ")[2])
    if y.additive and are_many and not y.unit and (things != what or (" " not in things and things != "sales")):
        return "fewest" if lowest else "most", things
    return "lowest" if lowest else "highest", re.sub(r"^(highest|lowest) ", "", what)
