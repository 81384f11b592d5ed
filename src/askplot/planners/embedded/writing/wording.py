"""Fields, measures and conditions in plain words."""

import re
from typing import Any

from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.reading import Condition, Field, Measure, Reading
from askplot.retrieval import singular

_GRAINS = {
    "hour_of_day": "hour of the day",
    "day_of_month": "day of the month",
    "month_of_year": "month",
    "quarter_of_year": "quarter",
}
_FUNCTIONS = {
    "sum": "total",
    "mean": "average",
    "median": "median",
    "min": "minimum",
    "max": "maximum",
    "deviation": "standard deviation of",
    "variance": "variance of",
}
_SIGNS = {">": "over", ">=": "at least", "<": "under", "<=": "at most"}
_MATCHES = {"contains": "containing", "starts": "starting with", "ends": "ending with"}
_WINDOWS = {"day": 7, "week": 4, "month": 3, "quarter": 4, "year": 3}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_LISTED = 5
_OWN_NAMES = ("name", "title", "id")


def spoken(name: str) -> str:
    """A header as words: "basePrice" is "base price". Acronyms and sentences keep their capitals."""
    words = (_HUMP.sub(" ", name) if " " not in name else name).replace("_", " ").split()
    if name.rstrip().endswith("?"):
        return f"“{' '.join(name.split())}”"
    if len(words) > 5:
        return " ".join(name.split())
    return (
        " ".join(
            word
            if word[1:] != word[1:].lower() and not (name.isupper() and (len(name) > 5 or len(words) > 1))
            else word.lower()
            for word in words
        )
        or name
    )


def column_words(field: Field) -> str:
    return field.column.label or spoken(field.name)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: list[str], joiner: str = "and") -> str:
    shown = _MOST_LISTED if sum(map(len, items[:_MOST_LISTED])) < 80 else 2
    if len(items) > shown + 2:
        items = [*items[:shown], f"{len(items) - shown} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(noun: str) -> str:
    if noun.endswith("s") or not noun[-1:].isalpha() or not noun.isascii():
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def things(field: Field, reading: Reading) -> str:
    """ "Customer ID" counts customers."""
    typed = reading.nouns.get(f"{field.table}.{field.name}")
    if typed is None and field.name.lower() in _OWN_NAMES and reading.nouns.get(field.table, "rows") != "rows":
        typed = reading.nouns[field.table]
    return typed if typed and not field.grain else plural(re.sub(r" (id|ID|name|key)$", "", field_name(field)))


def field_name(field: Field) -> str:
    if field.bands and field.is_time:
        return "period"
    grain = field.grain or ("month" if field.month else None)
    if grain is None and field.name.lower() == "name" and field.table.endswith("s") and "name" not in field.table:
        return spoken(singular(field.table.rpartition("_")[2])) + " name"
    return _GRAINS.get(grain, grain) if grain else column_words(field)


def column_name(field: Field) -> str:
    """The name of a key's column in the result."""
    return capital(field_name(field)) if field.grain or field.month or field.bands else field.name


def result_name(measure: Measure, reading: Reading) -> str:
    if measure.function == "value" and measure.field and not reading.transform:
        return measure.field.name
    if measure.when and measure.when.op == "lists":
        return short_name(measure, reading)
    return capital(measure_title(measure, reading))


def measure_title(measure: Measure, reading: Reading) -> str:
    name = measure_name(measure, reading)
    bare = name.removeprefix("total ")
    return {
        None: name,
        "share": f"share of {bare.removeprefix('number of ')}",
        "running": f"cumulative {bare}",
        "rolling": f"rolling average of {bare}",
        "change": f"change in {bare}",
        "growth": f"growth in {bare}",
    }[reading.transform if measure in reading.measures else None]


def short_name(measure: Measure, reading: Reading) -> str:
    """What tells a measure from the others of its chart."""
    if len({each.function for each in reading.measures}) > 1:
        return capital(measure_name(measure, reading))
    if measure.when and measure.when.op == "lists":
        return str(measure.when.values[0])
    if measure.when and measure.when.field and measure.when.pins:
        only = measure.when.field.column.distinct == 1
        return str(measure.when.values[0]) if only else measure.when.field.name
    return measure.field.name if measure.field else capital(measure_name(measure, reading))


def rows_noun(reading: Reading, table: str) -> str:
    last = table.rpartition("_")[2]
    own = last if last.endswith("s") and last.isalpha() and not last.endswith(("ss", "us", "is", "ics")) else "rows"
    return own if reading.nouns.get(table, "rows") == "rows" else reading.nouns[table]


def measure_name(measure: Measure, reading: Reading) -> str:
    if measure.metric:
        name = spoken(measure.metric.name)
    elif measure.parts:
        return _name_of_parts(measure, reading)
    elif measure.function == "rate":
        assert measure.when is not None
        flag = (
            measure.when.field
            and measure.when.pins
            and measure.when.values[0] == schema.yes_value(measure.when.field.column)
        )
        return f"share{':' if flag else ' with'} {condition_text(measure.when, reading)}"
    else:
        name = _plain_name(measure, reading)
    return f"{name}, {condition_text(measure.when, reading)}" if measure.when else name


def _plain_name(measure: Measure, reading: Reading) -> str:
    field, function = measure.field, measure.function
    if function in ("count", "distinct"):
        counted = measure.per or field
        named = counted is not None and (function == "distinct" or measure.per is not None or not counted.dated)
        return f"number of {things(counted, reading) if counted and named else rows_noun(reading, measure.table)}"
    name = column_words(field) if field else f"number of {rows_noun(reading, measure.table)}"
    per = f" per {field_name(measure.per)}" if measure.per and measure.inner != "max" else ""
    if function == "percentile":
        return f"{_ordinal(100 * measure.number)} percentile of {name}{per}"
    word = _FUNCTIONS.get(function, "")
    return f"{name if name.lower().startswith(word) else f'{word} {name}'}{per}"


def _ordinal(number: float) -> str:
    text = f"{number:g}"
    return text + ("th" if text[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(text[-1], "th"))


def _name_of_parts(measure: Measure, reading: Reading) -> str:
    first, second = measure.parts
    if first.when and not second.when:
        whole = measure_name(second, reading).removeprefix("total ")
        return f"share of {whole} with {condition_text(first.when, reading)}"
    if first.when and second.when:
        name = (spoken(first.metric.name) if first.metric else _plain_name(first, reading)).removeprefix("total ")
        ends = [condition_text(part, reading, terse=True) for part in (first.when, second.when)]
        if measure.function == "growth":
            return f"change in {name} from {ends[1]} to {ends[0]}"
        return f"difference in {name} ({ends[0]} minus {ends[1]})"
    one, other = (measure_name(part, reading).removeprefix("total ") for part in measure.parts)
    if measure.function == "fraction":
        return f"{one} as a share of {other}"
    if measure.function == "ratio":
        below = "people" if reading.people else other
        return f"{one} per {measure.number:,.0f} {below}" if measure.number != 1 else f"ratio of {one} to {other}"
    return f"{measure.function} between {one} and {other}"


def window_of(reading: Reading) -> int:
    time = reading.timeline
    return reading.window or _WINDOWS.get((time.grain or ("day" if time.dated else "year")) if time else "", 3)


def condition_text(condition: Condition, reading: Reading, terse: bool = False) -> str:
    """`terse` leaves out the column's name where the values speak for themselves."""
    no = "not " * condition.negated
    if condition.op in ("any", "all"):
        parts = [condition_text(part, reading, terse) for part in condition.parts]
        return no + listed(parts, "or" if condition.op == "any" else "and")
    if condition.op == "absent":
        having = "".join(f" with {condition_text(part, reading)}" for part in condition.parts)
        return f"no {spoken(condition.values[0])}{having}"
    field = condition.field
    if condition.op == "during":
        return no + periods.spoken_range(*condition.values)
    if field and field.column.time == "hour" and condition.op == "in" and len(condition.values) > 3:
        return no + periods.spoken_cycle(
            "hour_of_day", [int(value) for value in condition.values if not isinstance(value, str)] or [0]
        )
    if field and field.grain in ("weekday", "month_of_year", "hour_of_day"):
        return no + periods.spoken_cycle(field.grain, list(condition.values))
    name = measure_name(condition.measure, reading) if condition.measure else field_name(field) if field else ""
    if (
        field
        and condition.op == "in"
        and len(condition.values) == 1
        and condition.values[0] == schema.yes_value(field.column)
    ):
        return no + (str(condition.values[0]) if field.column.distinct == 1 and field.column.type == "text" else name)
    test = _test_text(condition, reading)
    return (
        f"{no}{test}"
        if (terse or (field and field.column.time == "year")) and condition.op in ("in", "between")
        else f"{name} {no}{test}"
    )


def _test_text(condition: Condition, reading: Reading) -> str:
    values = [_value_text(value, condition.field, reading) for value in condition.values]
    if condition.op == "missing":
        return "missing"
    if condition.op == "lists":
        return values[0]
    if condition.op == "between":
        return f"{values[0]} to {values[1]}"
    if condition.op in _MATCHES:
        return f"{_MATCHES[condition.op]} “{values[0]}”"
    if condition.op == "in":
        return listed(list(dict.fromkeys(values)), "or")
    timed = condition.field is not None and condition.field.is_time
    return f"{({'>=': 'from', '<=': 'up to'} if timed else {}).get(condition.op, _SIGNS[condition.op])} {values[0]}"


def _value_text(value: Any, field: Field | None, reading: Reading) -> str:
    if isinstance(value, Measure):
        return f"the overall {measure_name(value, reading)}"
    if isinstance(value, Field):
        return field_name(value)
    if field and value in field.column.codes:
        return field.column.codes[value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:,.10g}" if field is None or field.is_quantity else f"{value:.15g}"
    return str(value)
