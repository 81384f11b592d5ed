"""Parts that are on or off, the way that bars lie, the size, and what can't be set by words."""

import re
from dataclasses import replace

from askplot.core.chart import FINISHING, Canvas, Chart
from askplot.planners.restyling.grammar import Cannot, Change, Words, change, pattern, production, removal
from askplot.planners.restyling.view import View

_ON_MARKS = (
    r"(?:on|from|to|above|over|inside|in|off|at the ends? of|on top of|next to|beside|for) "
    r"(?:<the>|each |every )(?:<marks>|<chart>|them|it)"
)
_LABELS = r"(?:(?:value|data|number|bar|point|text|numeric)[- ]labels?|labels)"
_FIGURES = r"(?:(?:actual |exact )?(?:values?|numbers?|figures|amounts?|counts?|totals?|text|label))"
_LEGEND = r"(?:legends?|(?:<colour> )key|<colour> ?bar)"
_GRID = r"(?:(?:background |horizontal |vertical )?grid[- ]?lines?|grid)"
_MAKE = (
    r"(?:(?:make|turn|show|draw|display|plot|put|use|flip|switch|change|go|try|do|lay|rotate|have|with)"
    r"(?: <it>)? )?(?:back )?(?:(?:to|as|into|in) )?(?:an? )?"
)
_BARS = r"(bars= (?:bars?|columns?)(?: <chart>)?)?(?: <chart>| one| version| layout| orientation)?"
_CANVASES: dict[Canvas, str] = {
    "slide": r"slides?|slide deck|deck|presentations?|power ?point(?: slide)?|keynote|16:9|widescreen",
    "document": r"(?:word )?doc(?:ument)?s?|report|print(?:ing)?|paper|a4(?: page)?|word",
    "phone": r"(?:mobile |smart)?phones?(?: screen)?|mobile|small screens?",
}
_CANVAS = f"(canvas={'|'.join(_CANVASES.values())})"
_HELP = (
    "I can set the title, subtitle, source, axis titles, colours, highlight, order, labels, legend, gridlines, range, "
    "number format and size, and add lines and notes."
)
_MAY_BE_DATA = pattern(
    r"(?:which|what|who|when|where|how (?:many|much)|only|just|top|total|average|count|number of|list"
    r"|compare|with|show|give me)\b.*|.* (?:by|per|vs) .*"
    r"|(?:add|put|use) .+ (?:to|in|as|for) <the>legend"
)


@production(
    *removal(f"{_LABELS}(?: {_ON_MARKS})?|{_FIGURES} {_ON_MARKS}|values|numbers"),
    r"(?:don['’]?t label|unlabel) <it>",
    f"take <the>(?:{_LABELS}|{_FIGURES}) {_ON_MARKS}",
)
def no_value_labels(view: View, words: Words) -> Change:
    return change("Removed the value labels", value_labels=False)


@production(
    f"(?:<add> )?<the>(?:{_LABELS}|{_FIGURES}) {_ON_MARKS}",
    f"<add> <the>(?:{_LABELS}|values)(?: on)?",
    f"(?:(?:turn|switch) )?<the>{_LABELS}(?: back)? on",
    r"(?:value|data) labels",
    f"(?:label|annotate) (?:<the>|each |every )<marks>(?: with (?:<the>|their )(?:{_FIGURES}|names?))?",
    r"label (?:it|them)(?: with (?:<the>|their )(?:values?|numbers))?",
)
def value_labels(view: View, words: Words) -> Change:
    if view.chart.kind in ("map", "sankey"):
        raise Cannot(f"{view.kind_in_words} has no room for its values. Point at a mark to see one.")
    return change("Added value labels", value_labels=True)


@production(*removal(f"{_LEGEND}|key"))
def no_legend(view: View, words: Words) -> Change:
    return change("Removed the legend", legend=False)


@production(f"<add> <the>{_LEGEND}", r"<add> (?:a|the) key", f"(?:(?:turn|switch) )?<the>{_LEGEND}(?: back)? on")
def legend(view: View, words: Words) -> Change:
    if not view.has_series and view.chart.kind not in ("pie", "heatmap", "map") and not view.chart.color:
        raise Cannot("This chart has one series, so a legend would have nothing to tell apart.")
    return change("Added the legend", legend=True)


@production(
    *(f"(off={form})" for form in removal(_GRID)), f"<add> <the>{_GRID}", f"(?:turn )?<the>{_GRID}(?: back)? on"
)
def gridlines(view: View, words: Words) -> Change:
    hidden = tuple(part for part in view.chart.hidden if part != "gridlines")
    if "off" in words:
        return change("Removed the gridlines", hidden=(*hidden, "gridlines"))
    return change("Showed the gridlines", hidden=hidden)


@production(
    f"{_MAKE}(?:(flat=horizontal(?:ly)?|sideways|on (?:its|their) sides?)|vertical(?:ly)?|upright){_BARS}",
    r"(?:<the><marks>|it) (?:should be |to be )?(?:(flat=horizontal)|vertical)",
)
def orientation(view: View, words: Words) -> Change | None:
    if "bars" in words and view.chart.kind != "bar":
        return None  # another kind of chart
    if view.chart.kind not in ("bar", "box"):
        raise Cannot("Only bars and boxes can be turned.")
    return change(f"Turned the chart {'horizontal' if 'flat' in words else 'upright'}", horizontal="flat" in words)


@production(
    r"(?:flip|swap|switch|transpose|exchange|invert) (?:the )?(?:axes|axis|x and y(?:[- ]ax[ie]s)?"
    r"|orientation|rows and columns)(?: a?round)?",
    r"(?:flip|rotate|transpose) (?:it|the <chart>|the bars)(?: (?:by )?90(?: degrees|°)?| a?round)?|transpose",
)
def swap_axes(view: View, words: Words) -> Change | None:
    chart = view.chart
    titles = {"x_title": chart.y_title, "y_title": chart.x_title}
    if chart.kind == "heatmap":
        return change("Swapped the axes", x=chart.color, color=chart.x, **titles)
    if chart.kind == "scatter" and chart.x and len(chart.y) == 1 and view.type_of(chart.x) == "number":
        ranges = {"x_range": chart.y_range, "y_range": chart.x_range}
        lines = tuple(replace(line, axis="x" if line.axis == "y" else "y") for line in chart.lines)
        return change("Swapped the axes", x=chart.y[0], y=(chart.x,), lines=lines, **titles, **ranges)
    return None if chart.kind == "table" else orientation.action(view, {} if view.is_horizontal else {"flat": "yes"})


@production(
    f"{_MAKE}(?:(percent=100 ?(?:%|percent) stack(?:ed)?|stacked (?:to )?100 ?%)|(stack=stacked)|grouped"
    f"|clustered|unstacked|side[- ]by[- ]side|next to each other|(piled=on top of each other)){_BARS}",
    r"(stack=stack)(?: <it>)?(?: up| on top of each other| (percent=to 100 ?%))?",
    r"(?:un-?stack|don['’]?t stack|cluster)(?: <it>)?|group (?:them|the bars)(?: side[- ]by[- ]side)?"
    r"|not stacked|<remove> <the>stacking",
)
def stacking(view: View, words: Words) -> Change | None:
    if view.chart.kind not in ("bar", "area", "histogram") or ("bars" in words and view.chart.kind != "bar"):
        return None  # another kind of chart
    if not view.has_series:
        raise Cannot("This chart has one series, so there is nothing to stack or group. Split it by a column first.")
    if "percent" in words:
        return change("Stacked the series to 100%", stack="percent")
    if {"stack", "piled"} & set(words):
        return change("Stacked the series", stack="stack")
    return change("Put the series side by side", stack="group")


@production(
    "(?:(?:re)?size|sized|format|formatted|fit|optimi[sz]e|make|prepare|export|scale)(?: <it>)?"
    f"(?: (?:fit|ready|suitable|work|sized?))?(?: (?:for|to fit|to|on|in|into))? <the>(?:my |our )?{_CANVAS}"
    "(?:[- ](?:sized?|friendly|ready|format))?",
    f"(?:use |in |at )?<the>{_CANVAS}[- ](?:sized?|format|friendly|version|layout|width)",
    f"(?:it['’]?s |this is |it is |i need (?:it|this) )for (?:an?|my|our|the) {_CANVAS}",
    r"for (?:an?|my) (canvas=slide|slide deck|presentation|powerpoint|document)",
)
def canvas(view: View, words: Words) -> Change:
    name = next(name for name, source in _CANVASES.items() if re.fullmatch(source, words["canvas"].lower()))
    return change(f"Sized the chart for a {name}", canvas=name)


@production(r"(?:reset the|(?:(?:go )?back to |use )?(?:the )?(?:default|normal|original|usual)) size")
def usual_size(view: View, words: Words) -> Change:
    return change("Went back to the usual size", canvas=None)


@production(r"(?:(?:<add>|<set>|try) )?(?:<it> )?(?:with |into )?(count=\d{1,4}) (?:bins|buckets)")
def bins(view: View, words: Words) -> Change | None:
    is_raw = view.chart.kind == "histogram" and not view.chart.y  # else the query made the bins
    return change(f"Used {words['count']} bins", bins=int(words["count"])) if is_raw else None


@production(r"(?:reset|clear|remove|undo) <the>(?:formatting|styling|styles?|looks?|customi[sz]ations?)")
def unfinished(view: View, words: Words) -> Change:
    return change("Went back to the usual look", **{name: getattr(Chart("table"), name) for name in FINISHING})


_CHANGE = (
    r"(?:<set>|<add>|<remove>|move|increase|decrease|reduce|rotate|tilt|angle|wrap|shorten|enlarge|shrink|cent"
    r"(?:er|re)|align|bold|adjust|fix|improve|turn|<colour>|format)"
)
_ADJECTIVE = (
    r"(?:prett(?:y|ier)|nicer?|beautiful|professional|cleaner|modern|fancy|fancier|sleek(?:er)?"
    r"|polished|<colour>ful|readable|legible"
    r"|clearer|cluttered|ugly|bigger|larger|smaller|wider|narrower|taller|shorter|thicker|thinner|bold"
    r"(?:er)?|italic|darker|lighter|brighter"
    r"|transparent|opaque|3-?d|rounded|smooth(?:er)?|curved|dashed|dotted|better|good|pop|interactive"
    r"|animated|busy|crowded|small|big"
    r"|<colour>[- ]?blind[- ](?:friendly|safe)|black and white|gr[ae]yscale|accessible)"
)
_PART = (
    r"(?:fonts?|typeface|(?:text|font|marker|point|dot) size|background|legend|grid ?lines?|tick"
    r"(?:s| marks| labels)|tooltips?|hover text"
    r"|borders?|outlines?|(?:white ?space|padding|spacing)|opacity|transparency|(?:line|bar) "
    r"(?:width|thickness)|logo|watermark|theme"
    r"|palette|<colour> scheme|(?:ax[ie]s|the|[xy]) labels|the (?:title|subtitle|text|<colour>s?)"
    r"|annotations?|(?:an?|the) (?:foot)?note|markers"
    r"|(?:different|other|nicer|better|brighter|brand|company|our|pastel|warmer) <colour>s?)"
)


@production(
    "(?:make|have) (?:<it>|<the>(?:text|labels|title|numbers|<colour>s|<axis>))(?: look)?"
    f"(?: (?:a (?:bit|little|lot)|much|more|less|slightly))* {_ADJECTIVE}(?: .*)?",
    "(?:<it>|it['’]s|<the>(?:labels|title|text|<colour>s)) (?:is |are |looks? )?(?:too |so |really |a bit )*"
    f"(?:{_ADJECTIVE}|hard to read|overlap(?:ping)?|cut off)",
    f"{_CHANGE}(?: (?!and )[\\w'’#-]+){{0,3}}? (part={_PART})(?: .*)?",
    f"(?:(?:an? )?(?:{_ADJECTIVE}|<color>|dark|light) )(part={_PART}|text|title|labels|<marks>|mode)",
    r"(part=fonts?|font size|legend|background)(?: ?:| (?:to|at|on|in|should)) .+|font size .+",
    r"(?:prettify|beautify|polish|tidy|clean|spruce|jazz)(?: up)? (?:it|this|the <chart>)(?: up)?|prettier"
    r"|nicer|bigger|smaller|wider|taller",
    r"(?:<remove>|rotate|reverse|invert|flip|format) <the><axis>(?: labels)?",
    r"(?:use|switch to) (?:dark mode|comic sans|arial|helvetica|times new roman|calibri)|"
    r"(?:change|different|other) <colour>s",
    r"(?:rotate|tilt|wrap|shorten) labels(?: .*)?",
    "make (?:the )?.+ (?:<marks> )?(?:dashed|dotted|thicker|thinner|bold(?:er)?|darker|lighter|transparent)",
    r"(?!.* and ).*\bthe (part=legend|font|gridlines)\b.*",
)
def unknown(view: View, words: Words) -> Change | None:
    if any(view.is_named(str(name), words.get("part", "")) for name in view.frame.columns):
        return None
    raise Cannot(f"I can't make that change to the chart. {_HELP}")


def may_be_data(clause: str) -> bool:
    return _MAY_BE_DATA.fullmatch(clause) is not None


PRODUCTIONS = (
    no_value_labels,
    value_labels,
    no_legend,
    legend,
    gridlines,
    orientation,
    swap_axes,
    stacking,
    canvas,
    usual_size,
    bins,
    unfinished,
)
