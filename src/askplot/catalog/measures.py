"""What a measure's name and shape say: whether it adds up, its unit, and which other columns say what it measures."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from askplot.catalog.roles import BRACKETS, CURRENCIES, head_words
from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import ends_with, is_entry, mentions, name_words, stems, unglued, vocabulary
from askplot.core.profile import QuantityKind
from askplot.language import currencies, is_plural, units

_ENOUGH_VALUES = 30  # fewer have no shape
_MOST_MEASURES = 60
_PER_MANY = re.compile(r"\bper (?:10[0,. ]*0|1[,. ]000|capita|cent)\b", re.IGNORECASE)
_STATED_RATE = re.compile(r"\d ?%")


@dataclass(frozen=True)
class Setting:
    """What the rest of a table says about its measures."""

    words: str  # its title, its name and its constant columns
    individuals: bool  # each row describes one person, house or car
    ledger: bool
    dated: bool
    timed: bool  # by dates or by years
    populations: bool  # its rows stand for very different numbers of people
    mixed: bool  # its one column of values holds rates in some rows
    summed: Collection[str] = ()  # the columns that its own row of totals adds up

    @classmethod
    def of(cls, columns: Sequence[ColumnStatistics], *names: str, summed: Collection[str] = ()) -> "Setting":
        constants = [str(column.minimum) for column in columns if column.type == "text" and column.distinct == 1]
        constants = [text for text in constants if text != "PER"]  # the code for persons
        named = [(column, unglued(stems(column.name))) for column in columns if column.distinct > 1]
        numbers = [(column, words) for column, words in named if column.mean is not None]
        traits = [column for column, words in named if _is_trait(words)]
        asked = [column for column, words in named if "you" in words or "your" in words]
        dated = any(column.type in ("date", "datetime") for column, _ in named)
        periods = [words for column, words in named if column.type != "decimal" or column.whole_numbers]
        saying = {name for each, _ in numbers if _says_nothing(each) for name in qualifiers(each, "", columns)}
        return cls(
            " ".join([*constants, *names]),
            individuals=(len(traits) > 1 and any(column.mean is not None for column in traits)) or len(asked) > 1,
            ledger=any(mentions(words, "ledger") for _, words in numbers),
            dated=dated,
            timed=dated or any(ends_with(words, "year") or ends_with(words, "month") for words in periods),
            populations=any(ends_with(words, "populace") and _tail(each) > 4 for each, words in numbers),
            mixed=any(_names_a_rate(label) for each in columns if each.name in saying for label in each.values),
            summed=summed,
        )


def infer_quantity(column: ColumnStatistics, unit: str | None, setting: Setting) -> QuantityKind:
    words = unglued(stems(column.name))
    if setting.mixed and _says_nothing(column):
        return "level"
    if _is_generic(column.name):
        words = words if mentions(words, "stock") else (*words, *stems(setting.words))
    if unit == "%" or "/" in (unit or "") or mentions(words, "rate"):
        return "level" if {"you", "rate"} <= set(words) else "rate"  # "How would you rate it?"
    if mentions(words, "share") and column.within(-100, 100) and not unit and not _is_counted(column.name):
        return "level" if column.whole_numbers else "rate"
    return _of_no_rate(column, words, unit, setting)


def _of_no_rate(column: ColumnStatistics, words: tuple[str, ...], unit: str | None, setting: Setting) -> QuantityKind:
    if mentions(words, "nutrient") and not setting.timed:  # of one dish; in a diary they add up
        return "level"
    totalled = mentions(words[:1], "totalling") or ends_with(words, "totalling")
    if (
        mentions(stems(" ".join(BRACKETS.findall(column.name.lower()))), "bulk_unit")
        and setting.timed
        and not mentions(words, "stock")
    ):
        return "amount"
    if words[-1:] == ("level",) and mentions(words[-2:-1], "stock"):
        return "stock"
    if mentions(words, "level") and not totalled:
        return "amount" if _amount_is_head(column.name) else "level"
    if not totalled and _is_personal(words, setting):
        return "level"
    if not column.whole_numbers and column.within(-100, 100) and not _is_generic(column.name):
        # A part of a word is too little to make small fractions add up. A later N is nitrogen or north.
        words = tuple(word for place, word in enumerate(stems(column.name)) if word != "n" or not place)
    if (mentions(words, "stock") and not mentions(words, "flow")) or mentions(words, "running"):
        return "stock"
    named = mentions(words, "amount") or mentions(words[:1], "totalling")
    if named or unit in CURRENCIES or (is_entry(words, "bare_amount") and not setting.individuals):
        # Much the same in large places and in small ones, so it is a figure for each head.
        even = setting.populations and column.count >= _ENOUGH_VALUES and 0 < _tail(column) < 1.5
        return "level" if even and not column.whole_numbers else "amount"
    guess = _by_shape(column, setting)
    return "amount" if guess == "level" and column.name in setting.summed else guess


def infer_unit(column: ColumnStatistics, setting: Setting) -> str | None:
    known = vocabulary("columns")
    name = setting.words if head_words(column.name) and ends_with(head_words(column.name)[:2], "generic") else ""
    for remark in (re.sub(r"^in (?=\w)", "", remark) for remark in BRACKETS.findall(column.name)):
        if units.unit(remark) and remark.strip().lower() not in ("d", "day", "year", "week", "hour", "pounds"):
            return str(remark.strip())
    words = stems(f"{column.name} {name}")
    named = {word: known["units"].get(word) or currencies.sign(word) for word in words}
    named["pound"] = None  # as often a weight
    if "per" in words:  # "people per km" is not in kilometres
        words = tuple(word for word in words if named[word] in (*CURRENCIES, "%"))
    unit: str | None = next(filter(None, map(named.get, words)), None)
    # A "percentage" that never passes 1 is a fraction, and would be shown a hundred times too small.
    return None if unit == "%" and "%" not in words and column.within(-1, 1) else unit


def is_running_total(name: str, siblings: Iterable[str]) -> bool:
    """`total_cases` is one where `new_cases` stands beside it."""
    words = stems(name)
    subject = tuple(word for word in words if word != "total")
    return words != subject and any(
        each[1:] == subject and mentions(each[:1], "increment") for each in map(stems, siblings)
    )


def qualifiers(column: ColumnStatistics, unit: str | None, siblings: Iterable[ColumnStatistics]) -> tuple[str, ...]:
    """The columns that say what a row of this one measures, as an indicator or a currency does."""
    counted = _is_broken_count(column)
    generic = counted or ends_with(stems(column.name), "generic")
    money = unit is None and mentions(stems(column.name), "money")
    found = []
    for other in siblings if generic or money else ():
        if other.type != "text" or other.distinct < 2:
            continue
        words = stems(other.name)
        named = len(words) <= 3 and ends_with(words, "qualifier") and (len(words) == 1 or words[-1] != "unit")
        if money if named and "currency" in words else generic and (named or _names_measures(other, counted)):
            found.append(other.name)
    return tuple(found)


def _names_measures(column: ColumnStatistics, counted: bool) -> bool:
    """Labels such as Output, Output per head and Growth, where the lines of a budget are all amounts."""
    labels = list(column.values) if column.distinct <= _MOST_MEASURES else []
    kinds = ("rate", "level", "stock", "amount")
    known = sum(any(mentions(stems(label), kind) for kind in kinds) for label in labels)
    outright = counted or (len(labels) <= 4 and any(map(_PER_MANY.search, labels)))
    return any(map(_names_a_rate, labels)) and (outright or known >= 0.6 * len(labels))


def _names_a_rate(label: str) -> bool:
    """ "VAT 20%" states one, and its rows hold amounts."""
    return mentions(stems(_STATED_RATE.sub("", label)), "rate")


def names_an_amount(label: str) -> bool:
    """Whether the rows of this indicator add up, in a column whose other rows don't."""
    words = stems(label)
    return mentions(words, "amount") and not any(mentions(words, kind) for kind in ("rate", "level", "stock"))


def _by_shape(column: ColumnStatistics, setting: Setting) -> QuantityKind:
    """For an unknown name. Amounts have a long tail of large values, while readings gather around their mean."""
    counts = any(map(is_plural, name_words(column.name)))
    tail, large = _tail(column), (column.mean or 0) >= 1000
    if not column.whole_numbers:
        if column.within(0, 1) and column.distinct >= 5 and not mentions(stems(setting.words), "level"):
            return "rate"
        sizeable = column.within(0, float("inf")) and column.maximum >= (100 if counts else 1000)
        return "amount" if sizeable and tail > 5 and not setting.individuals else "level"
    if counts or large or not column.count or _is_generic(column.name) or mentions(stems(column.name), "tally"):
        return "amount"
    if setting.individuals or column.minimum < 0:
        return "level"
    scale = column.minimum <= 1 and column.maximum in (5, 7, 10)
    return "level" if column.count >= _ENOUGH_VALUES and tail < 2.5 and (scale or not setting.timed) else "amount"


def _tail(column: ColumnStatistics) -> float:
    """How many times the mean the greatest value is."""
    return float(column.maximum / column.mean) if column.mean and column.maximum else 0


def _is_trait(words: Sequence[str]) -> bool:
    """An age is one, but a median age describes many people."""
    return len(words) <= 3 and mentions(words, "trait") and (len(words) == 1 or not mentions(words, "rate"))


def _is_personal(words: Sequence[str], setting: Setting) -> bool:
    """A firm's income and the hours on a timesheet add up, but a person's are averaged."""
    if mentions(words, "ledger"):
        return False
    if mentions(words, "income") and not setting.ledger and not setting.dated:
        return True
    return setting.individuals and (mentions(words, "income") or mentions(words, "personal"))


def _is_generic(name: str) -> bool:
    return ends_with(head_words(name), "generic") and len(head_words(name)) <= 2


def _is_broken_count(column: ColumnStatistics) -> bool:
    """A bare "number" or "count" with fractions in it may hold rates too."""
    return column.type == "decimal" and not column.whole_numbers and is_entry(stems(column.name), "bare_count")


def _says_nothing(column: ColumnStatistics) -> bool:
    return _is_generic(column.name) or _is_broken_count(column)


def _is_counted(name: str) -> bool:
    """ "Shares" are counted, and so is an amount of discount."""
    return name_words(name)[-1:] == ("shares",) or "amount" in stems(name)


def _amount_is_head(name: str) -> bool:
    """ "Open orders" are orders, but "order size" and "max orders" are levels."""
    words = head_words(name)
    extreme = words[0] in ("min", "max", "minimum", "maximum", "highest", "lowest")
    counted = ends_with(words, "amount") and not ends_with(words, "level") and is_plural(name_words(name)[-1])
    return counted and not extreme and not ends_with(words, "personal")
