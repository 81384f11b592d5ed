"""Reference lines, annotations and the trend line."""

import re
from dataclasses import replace

from askplot.core.chart import Annotation, Dash, Place, ReferenceLine
from askplot.planners.restyling.grammar import (
    Cannot,
    Change,
    Words,
    change,
    pattern,
    production,
    removal,
    require,
    require_axes,
)
from askplot.planners.restyling.view import Channel, View

_ROLE = r"(?:target|goal|threshold|benchmark|budget|limit|baseline|quota|cut-?off|break-?even)"
_STATISTIC = r"(?:(?:overall )?(?:average|avg|mean|median))"
_LOOK = (
    r"(look=(?:(?:<color>|dashed|dotted|solid|thin|straight|vertical|horizontal|reference|ref|guide|marker"
    rf"|constant|zero|{_ROLE}|{_STATISTIC}),? ?)*)"
)
_LINE = r"(?:lines?|rule|marker)"
_CALLED = (
    r"(?:,? (?:and )?(?:label(?:l?ed)?(?: it)?(?: as)?|call(?:ed)?(?: it)?|named|titled|saying|that says|with "
    r"(?:the |a )?(?:label|text)|(?:to )?(?:mark|show|indicat|represent)(?:e|ing)?|for"
    r"|as):? |: ?| (?=<quote>)| (?=\())"
)
_TREND = (
    r"(?:(?:linear )?(?:trend|regression|best[- ]fit|fit(?:ted)?|least[- ]squares|ols)[- ]?lines?"
    r"|lines? of best fit|linear (?:trend|fit))"
)
_NOTE = r"(?:note|annotation|comment|call-?out|footnote|caption|remark|text(?: box)?|arrow)"
_SAYING = (
    r"(?:,? (?:saying|that says|which says|reading|that reads|to say|that|with"
    r"(?: the (?:text|words|note|label))?|as):? | ?: ?| [-–] )"
)
_AT = r"(?:at|on|to|for|in|near|by|above|over|next to|beside|pointing (?:at|to))"
_DASHES: dict[str, Dash] = {"dotted": "dot", "solid": "solid", "dashed": "dash"}


def _where(view: View, words: str, look: str) -> tuple[Place, Channel] | None:
    """A value of the measure, or a place along the chart: whichever the words and the values allow."""
    own: Channel = "x" if view.chart.kind == "histogram" or (view.chart.kind == "box" and not view.chart.y) else "y"
    letter, words = re.fullmatch(
        (
            r"(?:"
            r"([xy]) ?= ?)?(.*)"
        ),
        words,
        re.IGNORECASE | re.DOTALL,
    ).groups()  # type: ignore[union-attr]
    direction = re.search("vertical|horizontal", look)
    asked = (
        view.channel(letter or ("x" if direction and direction[0] == "vertical" else "y"))
        if letter or direction
        else None
    )
    if pattern(f"<the>{_STATISTIC}(?: .+)?").fullmatch(words):
        is_either = view.chart.kind == "scatter" and view.type_of(view.chart.x) == "number"
        side: Channel = "x" if is_either and (asked == "x" or view.is_named(view.chart.x, words.split()[-1])) else own
        return "median" if "median" in words.lower() else "average", side
    words = pattern(r"^(?:the|our|my) (?=\W?\d)| (?:mark|level)$").sub("", words)
    with_unit = re.fullmatch(r"(\W?[\d.,]+\w?) [^\W\d]+", words)
    sides: tuple[Channel, ...] = (own, "x" if own == "y" else "y")
    places = {side: place for side in sides if (place := view.place(words, side)) is not None}
    if not places and with_unit and (place := view.place(with_unit[1], own)) is not None:
        places = {own: place}
    is_year = re.fullmatch(r"(?:19|20)\d\d", words) and "x" in places and view.covers(places["x"], "x")
    if asked in places and (view.chart.kind not in ("bar", "box") or view.covers(places[asked], asked)):
        return places[asked], asked
    inside = [side for side in places if view.covers(places[side], side)]
    side = (
        "x" if is_year else own if own in places and view.chart.kind != "scatter" else next(iter(inside or places), own)
    )
    return (places[side], side) if side in places else None


@production(
    f"(?:<add> )?<the>{_LOOK}{_LINE}(?: across)?(?: (?:(at=at|on|@)|for|of|to show|showing|marking|to mark"
    f"|through|in) {{where}})?(?: in (color=<color>))?(?:{_CALLED}{{text}})??(?: in (tint=<color>))?",
    f"(?:<add> )?<the>{_LOOK}{_LINE} (?:label(?:l?ed)|called|for|marking) {{text}} (at=at|on|of|in) {{where}}",
    f"(?:<add>|indicate) <the>(?:(text={_ROLE}) (?:of |at )?)?{{where}} (?:as|(at=with|using)) (?:an? )"
    f"{_LOOK}{_LINE}(?:{_CALLED}{{name}})?",
    f"(?!with )(?:<add> <the>|an? )?(look={_ROLE})(?: ?:| (at=at|of))? (where=<number>)",
    f"<add> (?:an?|the) (where=<number>) {_LOOK}{_LINE}?",
    f"(at=mark) <the>(where={_STATISTIC})",
    has_text=True,
)
def line(view: View, words: Words) -> Change | None:
    look = words.get("look", "").lower()
    implied = re.search(f"{_STATISTIC}|zero", look)
    where = words.get("where") or (implied[0] if implied else None)
    is_a_guide = bool(pattern("<color>").sub("", look).strip()) or "at" in words  # "a line for Peru" is more data
    if where is None or not (is_a_guide or re.search(f"{_STATISTIC}|{_ROLE}", f"{where} {words.get('text', '')}")):
        if where is None and re.search(f"vertical|horizontal|reference|{_ROLE}", look):
            raise Cannot("Where should the line go? Say, for instance, “add a line at 500” or “at the average”.")
        return None
    if re.search(r"moving|rolling|running", where):
        return None
    first, *others = re.split(r",? and (?:(?:another|one)(?: one)? )?(?:at )?|, (?!\d{4})", where)
    if others and all(_where(view, part, look) for part in (first, *others)):
        for part in (first, *others):
            view = replace(view, chart=replace(view.chart, **_added_line(view, words, part, look).fields))
        return change(f"Added lines at {where}", lines=view.chart.lines)
    return _added_line(view, words, where, look)


def _added_line(view: View, words: Words, where: str, look: str) -> Change:
    require_axes(view, "a reference line")
    role = re.search(_ROLE, f"{look} {where}".lower())
    found = _where(view, pattern(f"<the>{_ROLE}(?: of| at)? | {_ROLE}$").sub("", where), look)
    if found is None or (found[1] == "y" and view.chart.kind == "heatmap"):
        raise Cannot(f"I can't find “{where}” on this chart's axes.")
    if isinstance(found[0], str) and view.type_of(view.column(found[1])) == "date" and not view.covers(*found):
        raise Cannot(f"{where} lies far outside the dates of this chart.")
    text = words.get("name") or words.get("text") or (role[0] if role else "")
    text = re.sub(r"^(?:the|our|my|a) ", "", text.strip("()"))
    color = pattern(r"\b<color>\b").search(look)
    drawn = ReferenceLine(
        *found,
        label=text.capitalize() if text.islower() else text,
        dash=next((dash for word, dash in _DASHES.items() if word in look), "dash"),
        color=words.get("color") or words.get("tint") or (color[0] if color else None),
    )
    others = tuple(old for old in view.chart.lines if (old.at, old.axis) != found)
    return change(
        f"Added a line at {'the ' * (where.lower() == found[0] != view.place(where, 'x'))}{where}",
        lines=(*others, drawn),
    )


@production(
    f"(?:make|turn|<colour>|change) (?:the|that) {_LOOK}line (?:to )?(?:(dash=dashed|dotted|solid)|(color=<color>))",
    f"(?:label|call|name) (?:the|that) {_LOOK}line(?:<as>| ){{text}}",
    r"label it(?:<as>| ){text}",
    f"(?:move|change|set|raise|lower) (?:the|that) {_LOOK}(?:line )?(?:up |down )?to {{where}}",
    f"(?:move|change|set|raise|lower) the (look={_ROLE}) to {{where}}",
    has_text=True,
)
def edit_line(view: View, words: Words) -> Change | None:
    is_the_data = "color" in words and view.chart.kind == "line" and "look" not in words
    if not view.chart.lines or is_the_data:
        return None
    *others, last = view.chart.lines
    found = _where(view, words["where"], "") if "where" in words else (last.at, last.axis)
    if found is None:
        return None
    dash = _DASHES.get(words.get("dash", "").lower(), last.dash)
    last = replace(last, at=found[0], axis=found[1], dash=dash, label=words.get("text", last.label))
    return change("Changed the line", lines=(*others, replace(last, color=words.get("color", last.color))))


@production(*removal(f"{_LOOK}(?:line|(all=lines))(?: (?:at|for) {{where}})?|(role={_ROLE})"))
def no_line(view: View, words: Words) -> Change | None:
    lines, look = view.chart.lines, (words.get("look") or words.get("role", "")).lower()
    if not lines:
        if "look" in words and "where" not in words:
            raise Cannot("This chart has no reference line to remove.")
        return None
    if "where" in words:
        gone = [line for line in lines if (line.at, line.axis) == _where(view, words["where"], look)]
    else:
        said = set(look.replace("mean", "average").split())
        said |= {view.channel(letter) for word, letter in (("vertical", "x"), ("horizontal", "y")) if word in said}
        gone = [line for line in lines if said & {line.at, line.axis, line.color, line.label.lower()}]
        gone = gone or list(lines if "all" in words else lines[-1:])
    kept = tuple(line for line in lines if line not in gone)
    return change(f"Removed the line{'s' * (len(gone) > 1)}", lines=kept) if gone else None


@production(
    f"(?:<add> )?<the>(?:{_NOTE}|label) {_AT} {{where}}(?:{_SAYING}{{text}}| (quoted=<quote>))",
    f"(?:<add> )?<the>(?:{_NOTE}|label)(?:{_SAYING}| )(text=<quote>) {_AT} {{where}}",
    f"(?:annotate|label|mark|flag|tag|(?:call|point) out) {{where}}(?:{_SAYING}{{text}}| (quoted=<quote>))",
    f"(?:<add>|annotate|note) (text=<quote>) {_AT} {{where}}",
    has_text=True,
)
def annotation(view: View, words: Words) -> Change | None:
    text, where = words.get("text") or words["quoted"], words["where"]
    if pattern(f"an? {_LOOK}line.*").fullmatch(text):
        return None
    if pattern(r"<it>|each .*|every .*|(?:the )?(?:bottom|foot|end)(?: of .*)?").fullmatch(where):
        return footnote.action(view, {"text": text}) if re.search("bottom|foot", where) or "quoted" in words else None
    members = view.find(where)
    place = view.place(where, "x") if view.has_axes else members[0].name if members else None
    if place is None or (view.has_axes and not view.covers(place, "x")):
        raise Cannot(view.not_found(where))
    others = tuple(old for old in view.chart.annotations if old.at != place)
    return change(f"Added the note “{text}” at {where}", annotations=(*others, Annotation(text, place)))


@production(
    f"<add> <the>{_NOTE}(?: (?:underneath|below|under the <chart>|to the <chart>))?"
    f"(?:{_SAYING}{{text}}| (quoted=<quote>))",
    f"{_NOTE} ?: ?{{text}}",
    r"note that {text}",
    has_text=True,
)
def footnote(view: View, words: Words) -> Change:
    text = words.get("text") or words["quoted"]
    for split in reversed(list(pattern(f" {_AT} ").finditer(text)) if "text" in words and view.has_axes else []):
        where = text[split.end() :]
        if (place := view.place(where, "x")) is not None and view.covers(place, "x"):  # "saying Launch at May 2020"
            return annotation.action(view, {"text": text[: split.start()], "where": where}) or change("")
    return change(f"Added the note “{text}” under the chart", annotations=(*view.chart.annotations, Annotation(text)))


@production(*removal(f"(?:{_NOTE}|(all={_NOTE}s))(?: {_AT} {{where}})?"))
def no_annotation(view: View, words: Words) -> Change | None:
    notes = view.chart.annotations
    if not notes:
        return None
    gone = notes if "all" in words else notes[-1:]
    if "where" in words:
        gone = tuple(note for note in notes if note.at == view.place(words["where"], "x"))
    if not gone:
        raise Cannot(f"There is no note at {words['where']}.")
    return change(f"Removed the note{'s' * (len(gone) > 1)}", annotations=tuple(n for n in notes if n not in gone))


@production(
    f"(?:<add> |fit )?<the>{_TREND}(?: (?:through|to|for) <it>)?",
    r"fit a (?:straight )?line(?: .*)?",
    r"add (?:a|the) trend",
)
def trend(view: View, words: Words) -> Change:
    require(view, "line area scatter", "a trend line")
    if view.type_of(view.chart.x) == "text":
        raise Cannot("A trend line needs numbers or dates along the chart.")
    return change("Added a trend line", trend=True)


@production(*removal(f"{_TREND}|trend"))
def no_trend(view: View, words: Words) -> Change:
    return change("Removed the trend line", trend=False)


PRODUCTIONS = (trend, no_trend, no_line, edit_line, line, no_annotation, annotation, footnote)
