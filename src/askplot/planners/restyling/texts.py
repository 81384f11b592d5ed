"""The title, the subtitle, the source line and the axis titles."""

import re

from askplot.planners.restyling.grammar import Cannot, Change, Words, change, pattern, production, removal, require_axes
from askplot.planners.restyling.view import Channel, View, key

_SUBTITLE = r"(?:sub[- ]?(?:title|heading|head|header)|strapline|tagline)"
_SOURCE = r"(?:(?:data )?source(?: line| note| text| credit)?|credit(?: line)?|attribution|byline)"
_TITLE = r"(?:(?:<chart>(?:['’]s)? |main |new )?(?:title|heading|headline|header)(?: of <the><chart>| text)?)"
_AXIS = r"(?:(axis=<axis>)(?:['’]s)?(?: (?:title|label|name|caption|text))?|(short=[xy])[- ]?(?:title|label))"
# "Make the title bigger" names no new title.
_NO_TEXT = pattern(
    r"(?:be )?(?:a (?:bit|little|lot) |much |too |more |less )?"
    r"(?:<color>|bigger|larger|smaller|shorter|longer|bold(?:er)?"
    r"|italics?|cent(?:er|r)ed|clearer|better|nicer|big|small|long|wrong|cut off|missing|descriptive|readable|off"
    r"|(?:the )?(?:left|right|top|bottom|cent(?:er|re)|middle)|something .*|(?:a )?log\w*(?: scale)?|linear)"
)


def _setting(thing: str) -> tuple[str, ...]:
    return (
        f"(?:<set> |<add> )?<the>{thing}(?: (?:on|to|for) <it>)?(?: ?: ?{{text}}| ?(quoted=<quote>))",
        f"(?:<set> |<add> )<the>{thing}(?: from <quote>)?<as>{{text}}",
        f"<the>{thing}(?: ?[:=] ?| [-–] | (?:should|must|to|needs to) (?:be|say|read):? ){{text}}",
        f"(?:use|put|set|add|make|write) {{text}} (?:as|for) (?:the|an?|its) {thing}",
    )


def _text(words: Words) -> str | None:
    if "quoted" in words:
        return words["quoted"]
    return None if _NO_TEXT.fullmatch(words["text"]) and "verbatim" not in words else words["text"].strip()


def _shown(view: View, part: str) -> tuple[str, ...]:
    return tuple(hidden for hidden in view.chart.hidden if hidden != part)


@production(*_setting(_SUBTITLE), f"(?:<set> <the>)?{_SUBTITLE}d?(?: it)? {{text}}", has_text=True)
def subtitle(view: View, words: Words) -> Change | None:
    text = _text(words)
    return change(f"Set the subtitle to “{text}”", subtitle=text, hidden=_shown(view, "subtitle")) if text else None


@production(
    _setting(_SOURCE)[0],
    f"(?:<set>|<add>) (?:the|an?) {_SOURCE}<as>{{text}}",
    r"(?:<set>|<add>) <the>source (?:line|note) {text}",
    r"(?:use|put|set|add|cite|credit|list) {text} as (?:the |its )?(?:data )?source",
    r"(?:cite|attribute (?:it|the data) to|credit (?:it to|the data to|the source as)) {text}",
    r"(?:say|note|mention) (?:that )?(?:the data|it) (?:is|comes) from {text}",
    r"the source (?:is|should (?:be|say|read)) {text}",
    has_text=True,
)
def source(view: View, words: Words) -> Change | None:
    text = _text(words)
    return change(f"Set the source line to “{text}”", source=text) if text else None


@production(
    *_setting(_TITLE),
    r"(?:re)?(?:title|name|call|rename|headline) (?:it|this|(?:the|this) <chart>)(?: ?:| as| to)? {text}",
    r"(?:titled|entitled|headlined|retitle(?: to| as)?):? {text}",
    r"(?:called|named|rename to) (text=<quote>)",
    f"(?:make|<set>) (?:the|a) {_TITLE} {{text}}",
    r"new title {text}",
    r"title (text=(?-i:[A-Z])\S* (?!.*\b(?:by|per)\b).+)",
    has_text=True,
)
def title(view: View, words: Words) -> Change | None:
    text = _text(words)
    return change(f"Set the title to “{text}”", title=text, hidden=_shown(view, "title")) if text else None


@production(
    f"(?:<set> |<add> )?<the>{_AXIS} ?(text=<quote>)",
    r"(?:re)?(?:label|title|name|call|rename) <the>(axis=<axis>)(?: (?:title|label))?(?:<as>| ){text}",
    r"(?:<set> |<add> )?<the>(?:(axis=<axis>)(?:['’]s)? |(short=[xy])[- ]?)"
    r"(?:title|label|name|caption)(?:<as>| ){text}",
    r"(?:<set> |<add> )?<the>(?:title|label) (?:of|on|for|to) <the>(axis=<axis>)(?:<as>| ){text}",
    r"(?:<set> )?<the>(axis=<axis>) (?:should |must |to )?(?:say|read):? {text}",
    r"(?:<set> )?<the>(axis=<axis>)(?:<as>| )(text=<quote>)",
    r"the (axis=<axis>) (?:as |to )?(text=(?-i:[A-Z]).*)",  # after "label the x axis Year and"
    r"(?:put|write|use) (text=<quote>) (?:on|for|as) <the>(axis=<axis>)(?: title| label)?",
    r"(?:use|put) {text} (?:as|for) <the>(axis=<axis>) (?:title|label)",
    has_text=True,
)
def axis_title(view: View, words: Words) -> Change | None:
    if not (text := _text(words)):
        return None
    require_axes(view, "an axis title")
    channel = view.channel(words.get("axis") or words["short"])
    if view.chart.kind in ("bar", "box"):  # these turn by themselves, so the words are surer than the letter
        said = set(key(text).split()) - {"of"}
        sides: tuple[Channel, ...] = ("x", "y")
        named = [side for side in sides if said & set(key(view.title(view.column(side))).split())]
        channel = named[0] if len(named) == 1 else "y" if re.search("[$€£%]", text) else channel
    done = f"Titled the axis of {view.title(view.column(channel))} “{text}”"
    return change(done, **{f"{channel}_title": text})


@production(
    *removal(r"(?:(axis=<axis>)|(?:both )?ax[ie]s|x and y[- ]ax[ie]s) (?:titles?|label|names?)"),
    *removal(r"(?:titles?|label) (?:on|of|from) <the>(?:(axis=<axis>)|(?:both )?axes)"),
    *removal(r"ax[ie]s labels"),
)
def no_axis_title(view: View, words: Words) -> Change:
    require_axes(view, "an axis title")
    if "axis" not in words:
        return change("Removed the axis titles", x_title="", y_title="")
    channel = view.channel(words["axis"])
    return change(f"Removed the axis title of {view.title(view.column(channel))}", **{f"{channel}_title": ""})


@production(r"(?:<add>|reset) <the>ax[ie]s (?:titles?|labels?)", r"label (?:the |both )?axes")
def axis_titles(view: View, words: Words) -> Change:
    require_axes(view, "an axis title")
    return change("Gave the axes their usual titles", x_title=None, y_title=None)


@production(*removal(f"(sub={_SUBTITLE})|{_TITLE}"))
def no_heading(view: View, words: Words) -> Change:
    part = "subtitle" if "sub" in words else "title"
    return change(f"Removed the {part}", hidden=(*_shown(view, part), part))


@production(*removal(_SOURCE))
def no_source(view: View, words: Words) -> Change | None:
    return change("Removed the source line", source="") if view.chart.source else None


@production(
    f"(verb=<set>|<add>) (?:the|an?) (?:better |different )?(?:(sub={_SUBTITLE})|(source=source(?: line)?)|{_TITLE})",
    r"(?:rename|retitle) (?:it|the <chart>)",
)
def heading_without_words(view: View, words: Words) -> Change | None:
    part = "subtitle" if "sub" in words else "source" if "source" in words else "title"
    if part in view.chart.hidden:
        return change(f"Put the {part} back", hidden=_shown(view, part))
    if re.match("show|give me|display|include|with", words.get("verb", ""), re.IGNORECASE):
        return None  # a column may have that name
    raise Cannot(f"What should it say? Write it as “{part}: your words”.")


PRODUCTIONS = (
    axis_title,
    no_axis_title,
    axis_titles,
    no_heading,
    no_source,
    heading_without_words,
    subtitle,
    source,
    title,
)
