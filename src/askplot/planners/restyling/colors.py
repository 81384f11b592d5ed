"""Colours and highlights."""

from askplot.planners.restyling.grammar import Cannot, Change, Words, change, pattern, production, removal
from askplot.planners.restyling.view import Member, View, names_of

_PAINT = r"(?:make|(?:re)?<colour>|paint|turn|shade|fill|set|change|switch|draw|keep|leave|have|put|mark|with|render)"
_IN = r"(?: ?[:=] ?| (?:(?:should|must|can|to) be |<colour>(?:ed)? |drawn |shown )?(?:in |to |as |with |into )?)"
_SHADE = r"(?:an? |the <colour> |shades of |a shade of )?(color=<color>)s?(?: <colour>s?| shades| tones)?"
_EVERYTHING = pattern(
    r"(?:<it>|all|all of (?:it|them)|(?:them|it) all|(?:every|each) <marks>|<the>(?:number|fill))(?: all)?"
    r"|<the>(?:<marks>['’]?s? |<chart> |fill )?<colour>s?(?: scheme| scale| palette)?(?: (?:of|for) <it>)?"
)
_REST = pattern("<rest>")
_NO_MEMBER = pattern(
    r".*\b(?:title|subtitle|text|font|background|labels|legend|axis|axes|grid ?lines?|border|outline)\b.*"
)
_STRESS = (
    r"(?:high ?light(?:ing)?|hi-?lite|highlite|emphasi[sz](?:e|ing)|spotlight|accent(?:uate)?|call out|point out"
    r"|single out|(?:draw|call|bring) attention to|put (?:the )?emphasis on|(?:move|change|switch) the highlight to)"
)
_FADE = r"(?:gr[ae]y(?: out)?|fade(?: out)?|dim|mute|tone down|de-?emphasi[sz]e)"


def _can_be_colored(view: View, member: Member) -> bool:
    chart = view.chart
    if chart.kind in ("heatmap", "value") or member.column == chart.facet:
        return False
    if chart.kind in ("pie", "sankey"):
        return member.column == chart.x
    if member.column in ("", chart.color, chart.label):
        return True
    return chart.kind in ("bar", "box", "treemap") and not view.has_series


def _members(view: View, words: str) -> list[Member]:
    if found := view.find(words):
        return found
    raise Cannot(view.not_found(words))


def _paint(view: View, members: list[Member], color: str) -> dict[str, str]:
    if others := [member for member in members if not _can_be_colored(view, member)]:
        raise Cannot(f"In this chart, {names_of(others)} can't have a colour of its own. You can highlight it.")
    return view.chart.member_colors | {member.name: color for member in members}


def _color(view: View, who: str, color: str) -> Change | None:
    chart, color = view.chart, color.lower()
    if _EVERYTHING.fullmatch(who):
        own = {} if {"all", "everything", "every"} & set(who.lower().split()) else chart.member_colors
        shades = "shades of " * (view.has_series or chart.kind in ("pie", "heatmap"))
        return change(f"Coloured the chart in {shades}{color}", fill=color, member_colors=own, rest_color=None)
    if _REST.fullmatch(who) and not view.find(who):
        return change(f"Coloured the rest {color}", rest_color=color)
    if members := view.find(who):
        return change(f"Coloured {names_of(members)} {color}", member_colors=_paint(view, members, color))
    if len(chart.y) == 1 and view.is_named(chart.y[0], who.removesuffix(" line").removesuffix(" bars")):
        return _color(view, "it", color)
    return None


@production(
    f"{_PAINT} (who=<the><colour>s?){_IN}{_SHADE}",
    f"{_PAINT} {{who}}{_IN}{_SHADE}",
    f"(?:use|<add>) {_SHADE} (?:for|on) {{who}}",
    r"(?:use|try) (?:(?:our|my|the|this) )?(?:brand |company )?(?:<colour>,? )?(color=<color>)",
    f"give {{who}} {_SHADE}",
)
def paint(view: View, words: Words) -> Change | None:
    changed = _color(view, words.get("who", "it"), words["color"])
    if changed or _NO_MEMBER.fullmatch(words["who"]) or " by " in words["who"]:
        return changed
    raise Cannot(view.not_found(words["who"]))


@production(
    f"(?:show |display |plot )?{{who}}{_IN}{_SHADE}",
    f"{_SHADE} for {{who}}",
    f"(?:use |with |<add> |in )?{_SHADE} (who=<marks>|<chart>)",
)
def paint_with_no_verb(view: View, words: Words) -> Change | None:
    return _color(view, words["who"], words["color"])


@production(
    "(?:(?:make|(?:re)?<colour>(?:ed)?|paint|use|try|go|all|(?:change|switch) to|go with) )?(?:in )?"
    f"{_SHADE}(?: scheme| palette| theme)?",
    is_weak=True,
)
def paint_all(view: View, words: Words) -> Change | None:
    return None if view.find(words["color"]) else _color(view, "it", words["color"])


@production(
    *removal(r"(?:high ?light(?:s|ing)?|emphasis)(?: (?:on|from|of|for) {who})?"),
    r"(?:un-?highlight|stop highlighting|don['’]?t highlight)(?: {who})?",
)
def no_highlight(view: View, words: Words) -> Change:
    chart = view.chart
    names = [member.name for member in view.find(words.get("who", ""))] or chart.highlighted
    own = {name: color for name, color in chart.member_colors.items() if name not in names}
    kept = tuple(name for name in chart.highlighted if name not in names)
    lead = None if chart.highlight == "highest" else chart.highlight  # "lowest" also decides which bars are kept
    return change("Removed the highlight", highlighted=kept, member_colors=own, highlight=lead)


@production(
    f"{_STRESS}:? {{who}}(?: (?:in|with|using|as) {_SHADE}| (bare=<color>))?(?: (more=too|as well|also))?",
    "(?:with |make |show |keep |have )?{who} (?:(?:is|are|should be|to be) )?"
    f"(?:highlighted|emphasi[sz]ed|called out)(?: in {_SHADE})?",
    f"(?:make |let |have )?{{who}} (?:should |to )?(?:stand out|pop)(?: more)?(?: in {_SHADE})?",
    "(?:make|<colour>|paint|show|put|give) {who} (?:in )?(?:a different|another|its own|a distinct) <colour>",
    f"{_FADE} (?:<it>|all|<rest>)(?: <marks>)? (?:except|but|other than|apart from)(?: for)? {{who}}",
)
def highlight(view: View, words: Words) -> Change:
    chart, color = view.chart, words.get("color") or words.get("bare")
    members = _members(view, words["who"])
    if chart.kind == "value" or any(member.column == chart.facet for member in members):
        raise Cannot(f"In this chart, {names_of(members)} can't be highlighted.")
    names = (*(chart.highlighted if "more" in words else ()), *(member.name for member in members))
    own = chart.member_colors
    if color := color if all(_can_be_colored(view, member) for member in members) else None:
        own = _paint(view, members, color.lower())
    done = f"Highlighted {names_of(members)}" + (f" in {color.lower()}" if color else "")
    return change(done, highlighted=tuple(dict.fromkeys(names)), member_colors=own)


@production(r"(?:mark|flag|circle|shade(?: in)?|bold|outline|label) {who}")
def mark(view: View, words: Words) -> Change | None:
    return highlight.action(view, words) if view.find(words["who"]) else None


@production(f"{_FADE} <rest>", r"(?:with )?<rest> (?:gr[ae]yed(?: out)?|faded|dimmed|muted)")
def fade_the_rest(view: View, words: Words) -> Change:
    return change("Coloured the rest grey", rest_color="light grey")


@production(f"{_FADE} {{who}}")
def fade(view: View, words: Words) -> Change | None:
    return _color(view, words["who"], "light grey") if view.find(words["who"]) else None


@production(
    r"(?:reset|restore|revert|undo|clear|(?:go )?back to|use|revert to) <the>"
    r"(?:default|original|usual|normal|standard|old) <colour>s?",
    r"(?:reset|restore|revert|undo|clear) <the><colour>(?:s|ing)?",
    r"(?:default|original) <colour>s|(?:make <it>(?: all)? |use )?(?:all )?(?:the same|one|a single) <colour>",
    r"<remove> <the>(?:custom <colour>s|<colour>s|<colour>ing)",
)
def usual_colors(view: View, words: Words) -> Change:
    return change("Went back to the usual colours", fill=None, member_colors={}, rest_color=None, highlighted=())


@production(
    r"(?:(?:make|give|<colour>|use|with) )?(?:<it> |(?:each|every) [\w-]+ )?(?:in )?(?:an? |its )?"
    r"(?:different|own|separate|distinct) <colour>s?"
    r"(?: (?:for|per) (?:each |every )?<marks>)?",
)
def color_each(view: View, words: Words) -> Change | None:
    if view.chart.kind not in ("bar", "box") or view.has_series or view.type_of(view.chart.x) != "text":
        return None
    if len(view.members(view.chart.x)) > 12:
        raise Cannot("There are too many here for each to have a colour. You can highlight a few.")
    return change("Gave each its own colour", color=view.chart.x, fill=None)


PRODUCTIONS = (
    usual_colors,
    no_highlight,
    color_each,
    highlight,
    fade_the_rest,
    paint_all,
    paint,
    paint_with_no_verb,
    fade,
    mark,
)
