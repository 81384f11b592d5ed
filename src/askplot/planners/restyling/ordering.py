"""The order in which members are drawn."""

import re

from askplot.core.chart import Sort
from askplot.language import periods
from askplot.planners.restyling.grammar import Cannot, Change, Words, change, pattern, production, removal
from askplot.planners.restyling.view import View, names_of

_SORT = r"(?:re-?)?(?:sort|order|arrange|rank)(?:ed)?"
_HIGH = r"(?:the )?(?:high(?:est)?|large(?:st)?|big(?:gest)?|most|greatest|tallest|longest|best|max|top)"
_LOW = r"(?:the )?(?:low(?:est)?|small(?:est)?|least|fewest|shortest|worst|min|bottom)"
_FIRST = r"(?: \w+)? (?:first|(?:at|on) (?:the )?(?:top|left))"
_LAST = r"(?: \w+)? (?:last|(?:at|on) (?:the )?(?:bottom|right|end))"
_TO = r"(?: to |-to-| ?[-–>]+ ?)"
_WAYS = {
    "z-a": (
        rf"reversed? (?:alphabetical|chronological)(?:ly)?|z{_TO}a|"
        rf"(?:newest|latest|most recent)(?:{_FIRST}|{_TO}\w+)"
    ),
    "a-z": rf"alphabetic(?:al(?:ly)?)?|a{_TO}z|abc",
    "natural": rf"chronological(?:ly)?|calendar|natural(?:ly)?|(?:oldest|earliest)(?:{_FIRST}|{_TO}\w+)",
    "descending": rf"desc(?:ending(?:ly)?)?|decending|decreasing|{_HIGH}{_TO}{_LOW}|{_HIGH}{_FIRST}|{_LOW}{_LAST}",
    "ascending": rf"asc(?:ending(?:ly)?)?|increasing|{_LOW}{_TO}{_HIGH}|{_LOW}{_FIRST}|{_HIGH}{_LAST}",
}
_WAY = rf"(?:in |from |by |with |so (?:that )?)?(?:an? )?(way={'|'.join(_WAYS.values())})(?: order| sort)?"
_DONE = {
    **{"descending": "from the highest to the lowest", "ascending": "from the lowest to the highest"},
    **{"a-z": "by label", "z-a": "by label, backwards", "natural": "in their natural order"},
}
_REVERSED: dict[Sort, Sort] = {"descending": "ascending", "ascending": "descending", "a-z": "z-a", "z-a": "a-z"}
_BY_VALUE = pattern(
    r"<the>(?:values?|size|amount|height|length|totals?|count|number|frequency|magnitude|y(?:[- ]axis)?)"
)
_BY_LABEL = pattern(r"<the>(?:names?|labels?|alphabet|x(?:[- ]axis)?)")
_X_AXIS = pattern(r"<the>x[- ]?axis")
_SORTABLE = ("bar", "line", "area", "box", "pie", "heatmap", "sankey")


def _is_the_marks(view: View, words: str | None) -> bool:
    marks = pattern(r"<it>|<the>(?:results?|data|values|labels|names|categories|axis|<axis>)")
    return words is None or bool(marks.fullmatch(words)) or view.is_named(view.chart.x, words)


def _sorted(view: View, sort: Sort) -> Change:
    if view.chart.kind not in _SORTABLE:
        raise Cannot(f"{view.kind_in_words} has no order to change.")
    return change(f"Sorted {view.title(view.chart.x)} {_DONE[sort]}", sort=sort, order=())


@production(
    f"{_SORT}(?: {{what}})??(?: by {{by}})??(?:,? {_WAY})?",
    f"{_SORT}(?: {{what}})?? {_WAY} (?:by|of|on) {{by}}",
    f"(?:(?:put|show|make|list|display|have) (?:{{what}} )??)?{_WAY}(?: (?:by|of) {{by}})?",
    r"(way=alphabeti[sz]e)(?: {what})?",
    r"put {what} in order",
)
def sort(view: View, words: Words) -> Change | None:
    what, by, y = words.get("what"), words.get("by"), view.column("y")
    if what and not by and (view.is_named(y, what) or _X_AXIS.fullmatch(what)) and "way" in words:
        what, by = None, what
    if view.chart.kind in ("table", "value") or not _is_the_marks(view, what):
        return None
    said = words.get("way", "").lower()
    way = next((way for way, source in _WAYS.items() if re.fullmatch(source, said)), "a-z" if said else None)
    by_value = by is not None and bool(_BY_VALUE.fullmatch(by) or view.is_named(y, by))
    is_time = by in ("date", "time") and view.type_of(view.chart.x) == "date"
    if by and not by_value:
        if not (_BY_LABEL.fullmatch(by) or view.is_named(view.chart.x, by) or is_time):
            return None  # by something that isn't drawn, which takes another query
        forwards = "natural" if view.is_calendar or view.type_of(view.chart.x) != "text" else "a-z"
        way = {None: forwards, "ascending": forwards, "descending": "z-a"}.get(way, way)
    return _sorted(view, way or "descending")  # type: ignore[arg-type]


@production(
    r"(?:reverse|invert|flip)(?: the)? (?:sort(?:ing)?|order(?:ing)?|sort order|ranking)(?: of .+)?",
    r"reversed?(?: <it>)?",
    f"(?:{_SORT} (?:<it> )?)?(?:in )?(?:the )?(?:reversed?|opposite)(?: order| direction)?",
    f"{_SORT} (?:<it> )?(?:the other way(?: a?round)?|backwards)",
)
def reverse(view: View, words: Words) -> Change | None:
    chart, x, y = view.chart, view.chart.x, view.column("y")
    if chart.kind in ("table", "value"):
        return None
    names = list(view.members(x).values())
    if chart.order:
        order = [*chart.order, *(name for name in names if name not in chart.order)]
    elif chart.sort in _REVERSED:
        return _sorted(view, _REVERSED[chart.sort])
    elif chart.keep_order and chart.sort is None:
        order = names
    elif view.type_of(x) != "text":
        return _sorted(view, "z-a")
    elif view.is_calendar:
        order = sorted(names, key=lambda name: periods.month_number(name) or periods.weekday_number(name) or 0)
    else:
        return _sorted(view, "descending" if chart.highlight == "lowest" and y else "ascending")
    return change("Reversed the order", **_sorted(view, "a-z").fields | {"sort": None, "order": tuple(order[::-1])})


@production(
    f"{_SORT}(?: {{what}})??(?: ?:| as(?: follows:?)?| like this:?| in (?:this|the) order:?| so "
    "(?:that )?it goes| by)? {who}",
    r"(?:put|show|list|display) {what} in (?:this|the(?: following)?) order:? {who}",
    r"(?:(?:use|in|with|change|set|make) )?(?:this|the) order(?:<as>| ){who}",
    r"(?:put|show|list) {who} in that order",
    r"{who} in that order",
)
def explicit_order(view: View, words: Words) -> Change | None:
    who = words["who"]
    for text in (who, who.split(" ", 1)[-1], who.split(" ", 2)[-1], who.split(" ", 3)[-1]):  # after "the regions as"
        lead = who.removesuffix(text).strip(" :").removesuffix(" as") or words.get("what")
        is_ours = _is_the_marks(view, lead) or any(view.is_named(group, lead or "") for group in view.groups)
        if is_ours and len(members := view.find(text)) > 1 and view.chart.kind != "table":
            return change(f"Put {names_of(members)} in that order", order=tuple(member.name for member in members))
    parts = [part for part in re.split(r", ?| and | then ", who) if part]
    unknown = [part for part in parts[1:] if not view.find(part)]
    if unknown and len(unknown) < len(parts) - 1 and view.chart.kind != "table":
        raise Cannot(view.not_found(unknown[0]))
    return None


@production(
    r"(?:put|move|show|place|bring|have|with|list) {who} "
    r"(?:first|(?:at|to|on) the (?:top|front|start|left|beginning)|on top"
    r"|(last=last|(?:at|to|on) the (?:end|bottom|right|back)))",
    r"{who} (?:should (?:be|come|go) |comes |goes )?(?:first|(last=last))",
    r"(?:start|begin|lead|(last=end|finish)) with {who}",
)
def to_an_end(view: View, words: Words) -> Change | None:
    members, chart, y = view.find(words["who"]), view.chart, view.column("y")
    if not members or chart.kind not in _SORTABLE or view.type_of(members[0].column) != "text":
        return None
    names = [member.name for member in members]
    if "last" not in words:
        return change(f"Put {names_of(members)} first", order=tuple(dict.fromkeys([*names, *chart.order])))
    column = members[0].column
    present = list(view.members(column).values()) if column else list(chart.y)
    if chart.sort in ("a-z", "z-a"):
        present.sort(key=str.casefold, reverse=chart.sort == "z-a")
    elif column and y and (chart.sort or not (chart.keep_order or view.is_calendar)):
        sizes = view.frame.groupby(column, observed=True)[y].sum()
        present = list(map(str, sizes.sort_values(ascending=chart.sort == "ascending").index))
    others = [name for name in dict.fromkeys([*chart.order, *present]) if name not in names]
    return change(f"Put {names_of(members)} last", order=(*others, *names))


@production(
    *removal(r"sort(?:ing)?|(?:custom|sort) order|ordering"),
    r"un-?sort(?:ed)?(?: <it>)?|don['’]?t sort(?: <it>)?",
    r"(?:reset the|(?:(?:go )?back to |use |restore )?(?:the )?(?:default|original|usual)) (?:order|sort(?:ing)?)",
)
def usual_order(view: View, words: Words) -> Change | None:
    return None if view.chart.kind == "table" else change("Went back to the usual order", sort=None, order=())


PRODUCTIONS = (usual_order, sort, reverse, explicit_order, to_an_end)
