"""Date parts, periods, intervals and labels."""

import re
from collections.abc import Container

from sqlglot import exp

from askplot.engines.remote.spelling import Rule, Spelling, both, kind, unsupported

_PARTS = {
    **{
        part: Spelling(f"CAST(EXTRACT({part} FROM @) AS BIGINT)", f"{part}(@)")
        for part in ("YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE")
    },
    "SECOND": Spelling("CAST(FLOOR(EXTRACT(SECOND FROM @)) AS BIGINT)", "SECOND(@)"),
    "WEEK": Spelling("CAST(EXTRACT(WEEK FROM @) AS BIGINT)", "WEEKOFYEAR(@)"),
    "ISOYEAR": Spelling("CAST(EXTRACT(ISOYEAR FROM @) AS BIGINT)", "EXTRACT(YEAROFWEEK FROM @)"),
    "DOY": Spelling("CAST(EXTRACT(DOY FROM @) AS BIGINT)", "DAYOFYEAR(@)"),
    "DOW": Spelling("CAST(EXTRACT(DOW FROM @) AS BIGINT)", "(DAYOFWEEK(@) - 1)"),  # Sunday is 0
    "ISODOW": Spelling("CAST(EXTRACT(ISODOW FROM @) AS BIGINT)", "(WEEKDAY(@) + 1)"),  # Monday is 1
}
_SYNONYMS = {
    "DAYOFWEEK": "DOW",
    "WEEKDAY": "DOW",
    "DAYOFWEEKISO": "ISODOW",
    "DAYOFYEAR": "DOY",
    "DAYOFMONTH": "DAY",
    "WEEKOFYEAR": "WEEK",
}
_PART_FUNCTIONS = (
    *(exp.Year, exp.Quarter, exp.Month, exp.Week, exp.WeekOfYear, exp.Day, exp.Hour, exp.Minute, exp.Second),
    *(exp.DayOfMonth, exp.DayOfYear, exp.DayOfWeek, exp.DayOfWeekIso),
)
_PERIODS = {  # each as an argument list of Spark's MAKE_INTERVAL, and as a PostgreSQL interval
    "YEAR": ("@", "1 year"),
    "QUARTER": ("0, 3 * @", "3 months"),
    "MONTH": ("0, @", "1 month"),
    "WEEK": ("0, 0, @", "7 days"),
    "DAY": ("0, 0, 0, @", "1 day"),
    "HOUR": ("0, 0, 0, 0, @", "1 hour"),
    "MINUTE": ("0, 0, 0, 0, 0, @", "1 minute"),
    "SECOND": ("0, 0, 0, 0, 0, 0, @", "1 second"),
}
_SECONDS = {"HOUR": 3600, "MINUTE": 60, "SECOND": 1}
_PER_YEAR = {"QUARTER": 4, "MONTH": 12}
_CODES = {
    "%Y": Spelling("YYYY", "yyyy"),
    "%y": Spelling("YY", "yy"),
    "%m": Spelling("MM", "MM"),
    "%-m": Spelling("FMMM", "M"),
    "%d": Spelling("DD", "dd"),
    "%-d": Spelling("FMDD", "d"),
    "%j": Spelling("DDD", "DDD"),
    "%H": Spelling("HH24", "HH"),
    "%-H": Spelling("FMHH24", "H"),
    "%I": Spelling("HH12", "hh"),
    "%p": Spelling("AM", "a"),
    "%M": Spelling("MI", "mm"),
    "%S": Spelling("SS", "ss"),
    "%B": Spelling("FMMonth", "MMMM"),
    "%b": Spelling("Mon", "MMM"),
    "%A": Spelling("FMDay", "EEEE"),
    "%a": Spelling("Dy", "EEE"),
}


def _unit(name: str, known: Container[str]) -> str:
    unit = name.upper().removesuffix("S")
    unit = _SYNONYMS.get(unit, unit)
    if unit not in known:
        raise unsupported(f"The date part {name.lower()!r}")
    return unit


def _part(name: str, argument: str) -> Spelling:
    return Spelling(*(template.replace("@", argument) for template in _PARTS[_unit(name, _PARTS)]))


def _truncate(node: exp.TimestampTrunc | exp.DateTrunc) -> Spelling:
    return both(f"DATE_TRUNC('{_unit(node.text('unit'), _PERIODS)}', {{this:timestamp}})")


def _interval(node: exp.Interval) -> Spelling:
    arguments, length = _PERIODS[_unit(node.text("unit"), _PERIODS)]
    if not isinstance(node.parent, exp.Add | exp.Sub | exp.DateAdd):
        raise unsupported("An interval that isn't added to a date")
    return Spelling(f"({{this:int}} * INTERVAL '{length}')", f"MAKE_INTERVAL({arguments.replace('@', '{this:int}')})")


def _arithmetic(node: exp.Add | exp.Sub | exp.DateAdd) -> Spelling | None:
    sign = "-" if isinstance(node, exp.Sub) else "+"
    match kind(node.this), kind(node.expression):
        case _, "interval":
            return both(f"({{this:timestamp}} {sign} {{expression}})")
        case "date", "date":
            return Spelling("({this} - {expression})", "DATEDIFF({this}, {expression})")
        case "date", "integer":
            return both(f"({{this}} {sign} {{expression:int}})")
        case left, right if {left, right} & {"date", "timestamp", "interval"} or isinstance(node, exp.DateAdd):
            raise unsupported("This arithmetic on dates", "Use date_diff('day', start, end), or date + INTERVAL 1 DAY.")
    return None


def _difference(node: exp.DateDiff) -> Spelling:
    """DuckDB counts the boundaries crossed from `expression` to `this`, but whole weeks."""
    unit = _unit(node.text("unit"), _PERIODS)
    if unit in _SECONDS:
        end, start = (f"DATE_TRUNC('{unit}', {{{name}:timestamp}})" for name in ("this", "expression"))
        return Spelling(
            f"CAST(EXTRACT(EPOCH FROM {end} - {start}) / {_SECONDS[unit]} AS BIGINT)",
            f"TIMESTAMPDIFF({unit}, {start}, {end})",
        )
    days = Spelling("({this:date} - {expression:date})", "DATEDIFF({this:date}, {expression:date})")
    if unit in ("DAY", "WEEK"):
        return days if unit == "DAY" else Spelling(f"({days.postgres} / 7)", f"({days.spark} DIV 7)")
    years = _between("YEAR")
    if unit == "YEAR":
        return years
    return Spelling(
        *(f"({_PER_YEAR[unit]} * {whole} + {rest})" for whole, rest in zip(years, _between(unit), strict=True))
    )


def _between(unit: str) -> Spelling:
    ends = zip(_part(unit, "{this:date}"), _part(unit, "{expression:date}"), strict=True)
    return Spelling(*(f"({end} - {start})" for end, start in ends))


def _label(pattern: str) -> Spelling:
    postgres = spark = ""
    for piece in re.findall(r"%-?.|[^%]+|%", pattern):
        if piece in _CODES:
            postgres, spark = postgres + _CODES[piece].postgres, spark + _CODES[piece].spark
        elif re.fullmatch(r"[-/:, ]+", piece):
            postgres, spark = postgres + piece, spark + piece
        elif re.fullmatch(r"[-/:,. \w]+", piece):
            postgres, spark = f'{postgres}"{piece}"', f"{spark}\\'{piece}\\'"
        else:
            raise unsupported(f"{piece!r} in a strftime format", f"Use {' '.join(_CODES)}.")
    return Spelling(f"TO_CHAR({{this:timestamp}}, '{postgres}')", f"DATE_FORMAT({{this}}, '{spark}')")


def _strftime(node: exp.TimeToStr) -> Spelling:
    if not node.args["format"].is_string:
        raise unsupported("strftime with a computed format", "Write strftime(date, '%Y-%m').")
    return _label(node.text("format"))


RULES: dict[type[exp.Expr], Rule] = {
    **{function: _part(function.key, "{this}") for function in _PART_FUNCTIONS},
    exp.Extract: lambda node: _part(node.name, "{expression}"),
    exp.TimestampTrunc: _truncate,
    exp.DateTrunc: _truncate,
    exp.Interval: _interval,
    exp.Add: _arithmetic,
    exp.Sub: _arithmetic,
    exp.DateAdd: _arithmetic,
    exp.DateDiff: _difference,
    exp.Dayname: _label("%A"),
    exp.Monthname: _label("%B"),
    exp.TimeToStr: _strftime,
    exp.DateFromParts: both("MAKE_DATE({year:int}, {month:int}, {day:int})"),
    exp.LastDay: Spelling(
        "CAST(DATE_TRUNC('MONTH', {this:timestamp}) + INTERVAL '1 month -1 day' AS DATE)", "LAST_DAY({this})"
    ),
    exp.CurrentDate: both("CURRENT_DATE"),
    exp.CurrentTimestamp: both("CURRENT_TIMESTAMP"),
}
