"""A first question's data part, and its clauses about finishing.

With no chart to read against, only sure signs count.
"""

from askplot.planners.restyling.clauses import LONGEST_REQUEST, Clauses
from askplot.planners.restyling.grammar import pattern

_SET = r"(?:(?:<set>|<add>) )?<the>"
_GUIDE = r"(?:dashed|dotted|vertical|horizontal|reference|target|goal|threshold)"
_FINISHING = (  # compiled on first use, since that takes longer than planning a question
    rf"(?:please |also )?(?:{_SET}(?:<chart> )?(?:sub-?)?(?:title|heading|headline)"
    r"(?: ?[:=] ?.+| (?:of |as |to )?<quote>)"
    r"|(?:<set>) (?:the|a) (?:sub-?)?title (?:to|as) .+|(?:(?:en|sub)?titled|(?:title|call|name) (?:it|the <chart>)) .+"
    rf"|{_SET}source(?: line)? ?: ?.+|{_SET}<axis> (?:title|label)(?:l?ed)?\b.+|label <the><axis> .+"
    r"|(?:highlight(?:ing)?|emphasi[sz](?:e|ing)) .+|with .+ highlighted(?: in <color>)?|make .+ stand out"
    r"|(?:make|<colour>|paint) (?!.*\bby\b).+ <color>|(?:(?:with|use|using) )?<color> <marks>"
    r"|with <the><marks> (?:in )?<color>"
    rf"|(?:<add> )?(?:an?|the) (?:<color> )?(?:(?:{_GUIDE} )+line (?:at|for|on) .+|line at .+|"
    r"(?:average|mean|median) line)"
    r"|<add> (?:an?|the) line (?:for|showing) the (?:average|mean|median)|<add> (?:an?) "
    r"(?:note|annotation|footnote) .+|annotate .+"
    r"|(?:<remove>|<add>) <the>(?:(?:value|data) labels|legend|grid ?lines|(?:labels|values|numbers) on <the><marks>)"
    rf"|{_SET}<axis> (?:(?:from|between) <number>|start(?:s|ing)? (?:at|from) <number>).*|start "
    r"<the><axis> (?:at|from) <number>"
    r"|(?:(?:with|rounded to|round to|to) )?(?:\d|no|one|two) decimal(?:s| places?)"
    r"|(?:sized?|formatted)(?: it)? for .+|for a (?:slide|presentation))(?: please)?[.!?]?"
)
_NAMES_A_CHART = pattern(r"\b(?:by|per|over time|vs|<chart>)\b")
_STAYS_DATA = pattern(
    r"(?:only|just|exclud\w+|top \d+|sort\w*|order\w* by|stack\w*|horizontal\w*|as an?|by|for \d+|in \d+|since|split"
    r"|(?:with |on |use )?(?:a )?log|<colour>(?:ed)? by|with a trend)\b.*"
)
_ASKS = pattern(r"(?:show|plot|chart|draw|graph|give|what|which|how)\b.*")


def split_looks(question: str) -> tuple[str, str]:
    """The question without its clauses about finishing, and those clauses: "" where there are none."""
    if len(question) > LONGEST_REQUEST:
        return question, ""
    clauses = Clauses.of(question)
    if len(clauses) < 2:
        return question, ""
    data, looks, was_looks = "", "", False
    for number in range(len(clauses)):
        words, joint = clauses.text(number, number + 1), clauses.joint(number)
        is_looks = _is_finishing(clauses, number, data)
        if was_looks and not is_looks:  # a list or a title runs on, but a question has to start somewhere
            is_question = not data and (_ASKS.fullmatch(words) or _NAMES_A_CHART.search(words))
            is_looks = not (_STAYS_DATA.fullmatch(words) or is_question)
        if is_looks:
            looks += (joint if was_looks else ", " * bool(looks)) + words
        else:
            data += joint * bool(data) + words
        was_looks = is_looks
    return (clauses.restored(data), clauses.restored(looks)) if data and looks else (question, "")


def _is_finishing(clauses: Clauses, number: int, data: str) -> bool:
    words, has_paused = clauses.text(number, number + 1), clauses.joint(number).startswith((",", ";", "."))
    if words.lower().startswith(("titled", "entitled")) and number and not has_paused:
        return bool(_NAMES_A_CHART.search(data))  # "books titled Dune" is data
    is_a_color = has_paused and _NAMES_A_CHART.search(data) and pattern(r"in <color>\.?").fullmatch(words)
    is_a_list = (
        words.lower().startswith("with ")
        and number + 1 < len(clauses)
        and "highlighted" in clauses.text(number + 1, number + 2)
    )
    is_a_list = (
        is_a_list and clauses.continues(number + 1) and not clauses.text(number + 1, number + 2).startswith("with ")
    )
    return bool(pattern(_FINISHING).fullmatch(words) or is_a_color or is_a_list)
