"""The axes' ranges and scales, and how numbers are written."""

import re
from dataclasses import replace
from typing import Any

from askplot.core.chart import Place
from askplot.language import currencies
from askplot.planners.restyling.grammar import Cannot, Change, Words, change, production, removal, require, require_axes
from askplot.planners.restyling.view import Channel, View

_AXIS = (
    r"<the>(?:(axis=<axis>|[xy])(?: (?:range|scale|limits?))?|axis(?: range| limits?)?|scale|"
    r"(?:(letter=[xy])[- ]?)?(?:range|lim))"
)
_VERB = r"(?:(?:<set>|limit|restrict|fix|zoom|scale|let|have|show|keep|force|extend|run) )?"
_LOG = r"(?:log|logarithmic|log10|(both=log[- ]log))"
_ON = r"(?: (?:on|for|to) <the>(?:(axis=<axis>|[xy])|(each=both(?: axes)?)|{name}))?"
_NUMBERS = (
    r"(?:<the>(?:numbers?|values?|figures?|amounts?|(?:value |data )?labels?|axis|<axis>|ticks)|it|them|everything)"
)
_SHOW = (
    rf"(?:(?:<add>|<set>|format|round(?: off)?|keep|just|only|show only|only show) )?(?:{_NUMBERS} )?"
    r"(?:(?:to|with|in|as|using|at) )?"
)
_AFTER = rf"(?: (?:on|to|in|for|from|before|after|in front of) {_NUMBERS})?"
_DIGITS = {"no": 0, "zero": 0, "one": 1, "a": 1, "a single": 1, "two": 2, "three": 3, "four": 4}
_CURRENCY = rf"(sign=[{''.join(currencies.SIGNS)}]|(?:{'|'.join(currencies.NAMES)})s?|currency|money)"


def _scaled(view: View, words: Words) -> Channel:
    """The axis that was named, unless it has no scale: then it can only be the measure's."""
    named = words.get("axis") or words.get("letter")
    channel = view.channel(named) if named else "x" if view.chart.kind == "histogram" else "y"
    return "y" if view.type_of(view.column(channel)) == "text" else channel


@production(
    f"{_VERB}{_AXIS}(?: ?:)?(?: (?:should |to )?(?:go|goes|run|runs|range|be))?(?: to)?(?: from| between)? "
    "(low=<number>)(?: to | and | ?[-–] ?|, ?)(high=<number>)",
    f"{_VERB}{_AXIS}(?: (?:should |to )?(?:go|run|range))? (?:from|between) {{low}} (?:to|and) {{high}}",
    f"(?:start|begin) {_AXIS} (?:at|from) {{low}}(?: and (?:end|stop)(?: it)? at {{high}})?",
    f"{_VERB}{_AXIS} (?:should |must |to )?(?:start|begin)(?:s|n?ing)? (?:at|from) {{low}}"
    "(?: and (?:end|stop)s? at {high})?",
    f"(?:cap|end|stop|cut(?: off)?|limit|clip|truncate|extend) {_AXIS}(?: off)? (?:at|to) {{high}}",
    f"{_VERB}{_AXIS} (?:should |to )?(?:(?:end|stop|max out|top out)s? at|(?:go(?:es)? )?up to|go(?:es)? to) {{high}}",
    f"{_VERB}{_AXIS} (?:max(?:imum)?(?:<as>| at | )(high=<number>)|min(?:imum)?(?:<as>| at | )(low=<number>))",
    f"{_VERB}<the>(?:(top=max(?:imum)?|top)|min(?:imum)?|bottom) (?:of|on|for) {_AXIS}(?:<as>| at | )(end=<number>)",
    f"{_VERB}{_AXIS} from (low=<number>)",
    r"(?:(?:make|have) <it> )?(?:start|begin)(?:ing)?(?: <it>)? (?:at|from) (low=zero|0)",
    f"(?:include|show) (low=zero|0) (?:on|in) {_AXIS}",
)
def axis_range(view: View, words: Words) -> Change | None:
    if not re.search(r"\d|zero", " ".join(words.values())):
        return None  # "from high to low"
    require_axes(view, "a range")
    if "end" in words:
        words = words | {"high" if "top" in words else "low": words["end"]}
    channel = _scaled(view, words)
    said = [words.get("low"), words.get("high")]
    if not {"axis", "letter"} & set(words) and view.place(said[0] or said[1] or "", channel) is None:
        channel = "x"
    ends: list[Any] = list(getattr(view.chart, f"{channel}_range") or (None, None))
    for side, text in enumerate(said):
        if text is not None:
            ends[side] = _end(view, text, channel, is_last=bool(side))
    if None not in ends and ends[0] >= ends[1]:
        raise Cannot("An axis has to start below where it ends.")
    span = " ".join(f"{word} {text}" for word, text in zip(("from", "to"), said, strict=True) if text)
    return change(
        f"Set the axis of {view.title(view.column(channel))} to run {span}", **{f"{channel}_range": tuple(ends)}
    )


def _end(view: View, words: str, channel: Channel, is_last: bool) -> Place:
    kind, place = view.type_of(view.column(channel)), view.place(words, channel)
    if place is None or kind == "text" or view.chart.kind == "heatmap" or (kind == "number") == isinstance(place, str):
        raise Cannot(f"I can't find “{words}” on the axis of {view.title(view.column(channel))}.")
    span = view.period(words) if is_last and kind == "date" else None
    return str(span.end_time.date()) if span else place


@production(
    f"(?:reset|restore|clear|undo|auto-?scale|unzoom) (?:{_AXIS}|<the>(?:axes|zoom))",
    *removal(r"(?:(?:<axis>|axis) (?:range|limits?|cap)|range|zoom)"),
    r"auto(?:matic)?[- ]?(?:scale|range)",
)
def whole_range(view: View, words: Words) -> Change:
    return change("Let the axes fit the values", x_range=None, y_range=None)


@production(
    f"(?:don['’]?t|do not) (?:start|begin) (?:{_AXIS} |<it> )?(?:at|from) (?:zero|0)",
    f"zoom in(?: on {_AXIS})?",
)
def tight_range(view: View, words: Words) -> Change:
    y = view.column("y")
    if view.chart.kind not in ("line", "scatter") or y is None or view.type_of(y) != "number":
        raise Cannot("Say where the axis should start and end, as in “y axis from 50 to 100”.")
    low, high = (float(view.frame[list(view.chart.y)].agg(end).agg(end)) for end in ("min", "max"))
    return change("Fitted the axis to the values", y_range=(low - (high - low) / 10, None))


@production(
    f"(?:(?:<add>|<set>|try|switch to|change to|go|on|in) )?(?:<it> )?(?:(?:on|in|to|with|using) )?<the>{_LOG}"
    f"(?:[- ](?:scaled?|axis|axes)| (front=[xy])(?:[- ]axis)?(?: scale)?)?{_ON}",
    "(?:(?:<set>|show|plot) )?<the>(?:(axis=<axis>|[xy])|(each=both axes)|axis|scale)(?: scale)?"
    f"(?: ?:| should be| to| on| in| as)? (?:an? )?{_LOG}(?: scale)?",
    "log (?:the )?(axis=<axis>)",
)
def log_scale(view: View, words: Words) -> Change | None:
    chart = view.chart
    names = [name for name in (chart.x, *chart.y) if name and view.is_named(name, words.get("name", ""))]
    if "name" in words and not names:
        return None
    require(view, "bar line area scatter box", "a log scale")
    channel = _scaled(view, words | ({"axis": words["front"]} if "front" in words else {}))
    sides = [chart.x, *chart.y] if {"both", "each"} & set(words) else [chart.x] if channel == "x" else chart.y
    names = names or [name for name in sides or [chart.x] if name and view.type_of(name) == "number"]
    if not names or any(view.type_of(name) != "number" or view.frame[name].min() <= 0 for name in names):
        raise Cannot("A log scale can show only numbers above zero, and this axis has others.")
    return change("Used a log scale", log=tuple(dict.fromkeys([*chart.log, *names])))


@production(
    *removal(f"{_LOG}(?:[- ](?:scale|axis|axes))?"),
    r"(?:(?:<add>|<set>|(?:switch|change|go) (?:back )?to|back to) )?(?:<it> |<the><axis> )?(?:to )?<the>"
    r"(?:linear(?: scale| axis| axes)?|(?:normal|regular|plain) (?:scale|axis))",
)
def linear_scale(view: View, words: Words) -> Change:
    return change("Used a plain scale", log=())


def _formatted(view: View, done: str, **parts: Any) -> Change:
    return change(done, numbers=replace(view.chart.numbers, **parts))


@production(
    f"{_SHOW}(count=\\d|{'|'.join(_DIGITS)}) ?(?:decimals?(?: places?| points?| digits?)?|d\\.?p\\.?"
    f"|digits? after the (?:decimal|point)(?: point)?){_AFTER}",
    f"{_SHOW}(?:the nearest )?(?:whole (?:numbers?|dollars?|euros?|pounds?|units?)|integers?)",
    f"round(?: off)? {_NUMBERS}(?: off)?",
    *removal(f"(?:decimals?(?: places| points?)?|cents|pence){_AFTER}"),
)
def decimals(view: View, words: Words) -> Change:
    said = words.get("count", "0").lower()
    count = _DIGITS[said] if said in _DIGITS else int(said)
    whole = {} if view.chart.numbers.compact else {"compact": False}  # two decimals of 1.2K are not what was meant
    return _formatted(view, f"Wrote numbers with {count or 'no'} decimal{'s' * (count != 1)}", decimals=count, **whole)


@production(
    f"{_SHOW}(?:the )?(?:full|exact|complete|unabbreviated|actual) (?:numbers|values|figures|amounts){_AFTER}"
    "(?: (?:instead of|rather than|not) .+)?",
    f"(?:(?:show|write|spell)(?: out)? )?{_NUMBERS} (?:out )?in full",
    f"(?:write|spell) out {_NUMBERS}",
    f"(?:don['’]?t|do not|stop) (?:abbreviat|shorten)\\w*(?: {_NUMBERS})?",
    *removal(f"(?:abbreviations?|k(?: and m)?(?: suffix)?){_AFTER}"),
    f"{_SHOW}(?:an? )?(?:thousands?[- ]separators?|commas|comma separators?){_AFTER}",
)
def in_full(view: View, words: Words) -> Change:
    return _formatted(view, "Wrote numbers in full", compact=False)


@production(
    "(?:abbreviate|shorten|compact) (?:the )?(?:big |large )?(?:numbers|values|figures)(?: .+)?",
    f"{_SHOW}(?:thousands|millions|billions|k|k (?:and|or) m|k/m|k for thousands|"
    f"(?:compact|short|abbreviated) (?:numbers|notation|format|form)){_AFTER}",
)
def compact(view: View, words: Words) -> Change:
    return _formatted(view, "Shortened large numbers with K, M or B, as suits their size", compact=True, decimals=None)


@production(
    f"{_SHOW}(?:an? |the )?{_CURRENCY} (?:signs?|symbols?|prefix|format(?:ting)?){_AFTER}",
    f"(?:format (?:{_NUMBERS} )?(?:as|in|with)|(?:(?:show|display|write|put) )?(?:{_NUMBERS} )?as|"
    f"(?:show|display|write|put) {_NUMBERS} (?:in|with)|prefix (?:{_NUMBERS} )?with) (?:an? )?{_CURRENCY}",
    f"(?:<add>|in) (?:an? )?(sign=[{''.join(currencies.SIGNS)}]){_AFTER}",
    r"(?:show (?:it )?)?in (sign=dollars)",
)
def currency(view: View, words: Words) -> Change:
    unit = view.chart.units.get(view.column("y") or "")
    sign = currencies.sign(words["sign"]) or (unit if currencies.is_currency(unit) else "$")
    if currencies.is_currency(unit) and currencies.sign(unit or "") != sign != unit:
        raise Cannot(f"These amounts are in {unit}, and I have no rate to convert them.")
    return _formatted(view, f"Put {sign} before the numbers, which are not converted", prefix=sign)


@production(*removal(f"{_CURRENCY} (?:signs?|symbols?){_AFTER}|[$€£]|prefix"))
def no_currency(view: View, words: Words) -> Change:
    return _formatted(view, "Removed the currency sign", prefix="")


@production(
    f"{_SHOW}(?:an? |the )?(text=%|percent(?:age)?) (?:signs?|symbols?){_AFTER}",
    f"format (?:{_NUMBERS} )?as (?:an? )?(text=%|percent(?:age)?s?)",
    r"(?:add|put|append) (text=\S+) after (?:the|each) (?:numbers?|values?)",
    r"(?:<add> )?<the>suffix(?:<as>| )(text=\S+)",
)
def suffix(view: View, words: Words) -> Change:
    text, y = "%" if words["text"].lower().startswith("percent") else words["text"], view.column("y")
    are_fractions = y and view.type_of(y) == "number" and view.frame[y].abs().max() <= 1
    if (
        text == "%"
        and y
        and are_fractions
        and view.chart.formats.get(y) != "percent"
        and view.chart.units.get(y) != "%"
    ):
        return change("Wrote the fractions as percentages", formats=view.chart.formats | {y: "fraction"})
    return _formatted(view, f"Put {text} after the numbers, which are unchanged", suffix=" " * text[0].isalpha() + text)


@production(r"(?:reset|restore|clear|undo|<remove>) <the>(?:number format(?:ting)?|suffix|rounding)")
def usual_numbers(view: View, words: Words) -> Change:
    return _formatted(view, "Went back to the usual number format", decimals=None, prefix=None, suffix="", compact=None)


PRODUCTIONS = (
    whole_range,
    tight_range,
    linear_scale,
    log_scale,
    axis_range,
    decimals,
    in_full,
    compact,
    no_currency,
    currency,
    suffix,
    usual_numbers,
)
