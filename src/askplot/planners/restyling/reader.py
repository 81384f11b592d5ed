"""From a request to an edited chart. Each clause is either read whole by one production, or left for the planner."""

import re
from dataclasses import dataclass, replace

import pandas as pd

from askplot.core.chart import Chart
from askplot.planners.restyling import colors, guides, ordering, scales, switches, texts
from askplot.planners.restyling.clauses import LONGEST_REQUEST, Clauses
from askplot.planners.restyling.grammar import Cannot, Change, pattern
from askplot.planners.restyling.view import View

_PRODUCTIONS = (
    *switches.PRODUCTIONS,
    *scales.PRODUCTIONS,
    *texts.PRODUCTIONS,
    *guides.PRODUCTIONS,
    *ordering.PRODUCTIONS,
    *colors.PRODUCTIONS,
)
_COURTESY = (
    r"(?:please|pls|plz|kindly|thanks|thank you|ok(?:ay)?|great|nice|good|perfect|cool|yes"
    r"|now|also|and|then|but|actually"
    r"|maybe|finally|oh|hey|(?:can|could|would|will) (?:you|u|we|i)(?: have| get| see)?"
    r"|is it possible to|let['’]?s(?: have)?"
    r"|i(?: would|['’]d)? (?:like|want|need|prefer)(?: you)?(?: to(?: see| have)?)?"
    r"|go ahead and|try to|how about|looks good)"
)
_BEFORE = pattern(rf"^(?:{_COURTESY}(?:[ ,!]+|$))+")
_AFTER_TEXT = pattern(r"(?:,? (?:please|pls|thanks|thank you|instead))*\.?$")
_AFTER = pattern(
    r"(?:,? (?:please|pls|thanks|thank you|instead(?: of <color>)?|too|as well|again|now|back|for me"
    r"|altogether|entirely|completely"
    r"|(?:on|to|from|in|of|for) (?:the|this|my) <chart>))*[.!? ]*$"
)
_BRINGS_TEXT = pattern(r"title|head(?:ing|line)|say|read|call|name|label|source|note|annotat|:")
_STARTS_WITH_A_VERB = pattern(r"(?:order|sort|arrange|<colour>|paint|put|set|swap|flip)\b")
_ONE_MORE = pattern(r"\balso (?:high|emph)|(?:high|emph).* (?:too|as well)\W*$")
_REMOVING = pattern(r"(<remove>) ")
_NAMES_A_MEMBER = pattern(r"(?:<remove>|add|include|show) (?-i:[A-Z][a-z]+)")  # "remove Labels"
_ABOUT_DATA = pattern(
    r"(?:only|just|show|filter|exclud\w+|includ\w+|remove|drop|add|without|keep|limit|top \d+"
    r"|bottom \d+|split|break|group|sort"
    r"|compare|switch|change|make|use|as an?|by|for \d+|in \d+|since|what about)\b.*|.* only"
)


@dataclass(frozen=True)
class Restyled:
    chart: Chart  # as it was, where there is a problem
    done: tuple[str, ...] = ()  # what changed, in words
    problem: str | None = None  # it was about looks, but can't be done or wasn't understood
    rest: str = ""  # the clauses that were not about looks


def restyle(text: str, chart: Chart, frame: pd.DataFrame) -> Restyled | None:
    """Read a request against the last answer's chart and result. None where nothing in it is about looks."""
    if len(text) > LONGEST_REQUEST:
        return None
    clauses = Clauses.of(text)
    view = View(chart, frame, clauses.quotes)
    done, problems, rest = list[str](), list[str](), list[str]()
    start, verb, follows_rest = 0, "", False
    while start < len(clauses):
        own = _BEFORE.sub("", clauses.text(start, start + 1))
        verb = verb if clauses.continues(start) and not _ABOUT_DATA.fullmatch(own) else ""
        end, outcome = _longest(clauses, start, view, bool(rest))
        words = clauses.text(start, end)
        if verb and not isinstance(outcome, Change) and (removed := _read(verb + own, view, True)):
            outcome, words, end = removed, verb + own, start + 1  # "remove the title and the legend"
        if isinstance(outcome, Change):
            view = replace(view, chart=replace(view.chart, **outcome.fields))
            done.append(outcome.done)
        elif outcome is not None:
            problems.append(str(outcome))
        elif follows_rest and own:
            rest[-1] += clauses.joint(start) + words
        elif own.strip(".!? "):
            rest.append(verb + words)
        removing = _REMOVING.match(own)
        start, verb, follows_rest = end, removing[0] if removing else verb, outcome is None and bool(rest)
    if not (done or problems):
        return None
    others = clauses.restored(", ".join(rest))
    if chart.kind == "table":
        problems = ["This answer is a table, so it has no chart to change. Ask for a chart of it first."]
    if problems:
        return Restyled(chart, (), problems[0], others)
    return Restyled(view.chart, tuple(done), None, others)


def _longest(clauses: Clauses, start: int, view: View, after_data: bool) -> tuple[int, Change | Cannot | None]:
    """A request runs on over "and" and commas, through a list or a title, until another begins."""
    best: tuple[int, Change | Cannot | None] = (start + 1, None)
    for end in range(start + 1, len(clauses) + 1):
        if end > start + 1:
            last = _BEFORE.sub("", clauses.text(end - 1, end))
            is_own = _ABOUT_DATA.fullmatch(last) or not last
            if clauses.ends_sentence(end - 1) or (is_own and (best[1] is None or not last.startswith("for "))):
                break
            if (
                isinstance(best[1], Change)
                and not last.startswith(("with the ", "with a line"))
                and _begins_a_request(clauses, end - 1, view)
            ):
                break
        outcome = _read(clauses.text(start, end), view, after_data, is_alone=end == start + 1)
        if outcome is not None and (isinstance(outcome, Change) or best[1] is not None or end == start + 1):
            best = end, outcome
    return best


def _begins_a_request(clauses: Clauses, start: int, view: View) -> bool:
    first = clauses.text(start, start + 1)
    if view.find(re.sub(r" in [^,]+$", "", first)) and "highlight" in clauses.text(0, start).lower():
        return False  # in "highlight East and West in red", the colour is the whole list's
    if re.match(r"(?:label|call) it\b", first, re.IGNORECASE) and re.search(r"\bline\b", clauses.text(0, start)):
        return False
    return bool(_STARTS_WITH_A_VERB.match(first)) or _read(first, view, False) is not None


def _read(clause: str, view: View, after_data: bool, is_alone: bool = True) -> Change | Cannot | None:
    is_asking = re.match(r"(?:can|could|would|will|how about|is it)\b", clause, re.IGNORECASE)
    whole = _AFTER_TEXT.sub("", _BEFORE.sub("", clause.rstrip("?") if is_asking else clause), count=1)
    trimmed = _AFTER.sub("", whole, count=1)
    if _NAMES_A_MEMBER.fullmatch(trimmed):
        return None
    brings_text = _BRINGS_TEXT.search(whole)  # then a last word such as "now" is the user's own
    if _ONE_MORE.search(clause):
        trimmed += " too"
    try:
        for production in _PRODUCTIONS:
            if production.is_weak and after_data:
                continue
            if changed := production.read(whole if production.has_text and brings_text else trimmed, view):
                return changed
        return None if switches.may_be_data(trimmed) or not is_alone else switches.unknown.read(trimmed, view)
    except Cannot as problem:
        return problem
