"""A production is a pattern for one whole clause, and the change that it asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from askplot.planners.restyling.view import View
from askplot.styling import COLOR_PATTERN

QUOTE = "\ue000[\ue100-\ue1ff]"  # stands for a quoted text, so that its words are never read as a request

# `<name>` in a pattern. Those that may be empty bring their own space.
PHRASES = {
    "color": COLOR_PATTERN,
    "quote": QUOTE,
    "colour": r"colou?r",
    "the": r"(?:(?:the|an?|its|this|that|these|those|my|some|any|all(?: of)?(?: the)?) )?",
    "chart": r"(?:chart|graph|plot|figure|visual|visuali[sz]ation|map|diagram|picture|image|histogram|heatmap)",
    "it": r"(?:it|this|that|them|these|those|everything|<the><chart>|<the><marks>)",
    "marks": (
        r"(?:bars?|columns?|lines?|points?|dots?|markers?|slices?|wedges?|areas?|box(?:es)?"
        r"|tiles?|cells?|bubbles?|curve)"
    ),
    "add": r"(?:add(?: in)?|put(?: in)?|draw|show(?: me)?|include|insert|display|place|plot"
    r"|overlay|give (?:it|me|<the><chart>)"
    r"|with|use|turn on|switch on|enable|bring back|restore|write|print|stick|set|mark)",
    "remove": r"(?:remove|hide|delete|drop|clear|lose|ditch|kill|erase|omit|disable|undo|scrap|"
    r"(?:with )?no(?: more)?|without"
    r"|get rid of|take (?:off|out|away)|(?:turn|switch) off|leave (?:off|out)|no need for"
    r"|(?:i )?(?:don['’]?t|do not) (?:show|need|want|display|use))",
    "set": r"(?:set|change|make|update|rename|edit|switch|replace|use|put|add|give (?:it|<the><chart>)|with|reword)",
    "as": r"(?: ?[:=] ?| [-–] | (?:(?:should|must|to|needs to|that|which) )?(?:be|says?|reads?|saying|reading)(?: ?:)? "
    r"| (?:to|as|is|of|with|into|called)(?: ?:)? )",
    "axis": r"(?:[xy]|horizontal|vertical|value|bottom|left|side|category|date|time)[- ]?axis",
    "number": (
        r"(?:[-−]?[$€£¥₹]?[-−]?(?:\d[\d,]*(?:\.\d+)?|\.\d+)"
        r"(?: ?(?:%|percent|k|m|mn|bn?|thousand|million|billion))?|zero)"
    ),
    "rest": (
        r"(?:(?:all )?(?:the )?(?:rest|others?|remainder|remaining)(?: of them| (?:of the )?[\w-]+)??"
        r"|every(?:thing|one) else|all else)"
    ),
}


class Cannot(Exception):
    """The clause is about looks, but can't be done. The message is for the user."""


@dataclass(frozen=True)
class Change:
    done: str
    fields: dict[str, Any]


def change(done: str, **fields: Any) -> Change:
    return Change(done, fields)


Words = dict[str, str]  # the named groups that matched
Action = Callable[[View, Words], Change | None]  # None: these words turn out not to be about looks


@dataclass(frozen=True)
class Production:
    patterns: tuple[str, ...]
    action: Action
    has_text: bool = False  # it ends in the user's own words, which are kept whole
    is_weak: bool = False  # after words about the data, it would be more of those

    def read(self, clause: str, view: View) -> Change | None:
        for source in self.patterns:
            if found := pattern(source).fullmatch(clause):
                words = {name: view.unquoted(text) for name, text in found.groupdict().items() if text}
                if re.fullmatch(QUOTE, found.groupdict().get("text") or ""):
                    words["verbatim"] = "yes"
                if changed := self.action(view, words):
                    return changed
        return None


def production(*patterns: str, has_text: bool = False, is_weak: bool = False) -> Callable[[Action], Production]:
    return lambda action: Production(patterns, action, has_text, is_weak)


def removal(thing: str) -> tuple[str, ...]:
    """The ways to ask that something go."""
    return (
        f"<remove> <the>(?:{thing})",
        f"(?:(?:turn|switch|take|leave) )?<the>(?:{thing})(?: ?:)? (?:off|out|away|hidden|removed)",
    )


@cache
def pattern(source: str) -> re.Pattern[str]:
    """`(name=…)` is a named group, and `{name}` one of any words."""
    while (expanded := re.sub(r"(?<!\?P)<(\w+)>", lambda name: PHRASES[name[1]], source)) != source:
        source = expanded
    source = re.sub(r"\{([a-z]+)\}", r"(?P<\1>.+?)", source)
    return re.compile(re.sub(r"\(([a-z]+)=", r"(?P<\1>", source), re.IGNORECASE)


def require(view: View, kinds: str, what: str) -> None:
    if view.chart.kind not in kinds.split():
        raise Cannot(f"{view.kind_in_words} can't have {what}.")


def require_axes(view: View, what: str) -> None:
    if not view.has_axes:
        raise Cannot(f"{view.kind_in_words} has no axes, so it can't have {what}.")
