"""Labels that stand for all the other members of their column: Total, All ages, World."""

import re

_TOTAL = (
    r"(?:(?:grand|sub|overall)[- ]?)?totals?|insgesamt|zusammen|gesamt(?:summe|ergebnis)?|(?:zwischen)?summe"
    r"|(?:sous-)?total(?: général| general| geral)?|totale|totaal|totalt|i alt|razem|ogółem|итого|всего"
    r"|合计|总计|小计|合計|総計|小計|総数"
)
_EVERYONE = (
    r"overall|all|ensemble|both sexes"
    r"|all (?:persons|people|adults|respondents|households|ages|genders|races|groups|items|industries|areas)"
)
WORLD = ("world", "global", "worldwide", "wld", "all countries")
NATION = ("national", "nation", "nationwide", "all states")

_TOTAL_WORD = re.compile(rf"^\W*(?:{_TOTAL})(?:\W+|$)|\W+(?:{_TOTAL})\W*$", re.IGNORECASE)
_ENDS_WITH_TOTAL = re.compile(rf"\w\W+(?:{_TOTAL})\W*$", re.IGNORECASE)
_ONLY_TOTAL = re.compile(rf"\W*(?:{_TOTAL}|{_EVERYONE})\W*", re.IGNORECASE)
_EVERYWHERE = re.compile(rf"\W*(?:the |total )?(?:{'|'.join((*WORLD, *NATION))})(?:\W+(?:total|average))?\W*", re.I)
_ALL_OF = re.compile(r"\W*all[ ,:]", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:sum|average|mean|median|all|overall|ensemble|durchschnitt)\W*", re.IGNORECASE)


def says_total(label: str) -> bool:
    """It starts or ends with the word, in one of several languages: "Total", "East total", "Total assets"."""
    return len(label) < 80 and _TOTAL_WORD.search(label) is not None


def ends_with_total(label: str) -> bool:
    """As the subtotal "East total" does."""
    return len(label) < 80 and _ENDS_WITH_TOTAL.search(label) is not None


def without_total(label: str) -> str:
    return _TOTAL_WORD.sub("", label)


def is_only_total(label: str) -> bool:
    """It says nothing else: "Total", "Overall", "Both sexes"."""
    return _ONLY_TOTAL.fullmatch(label) is not None


def is_everywhere(label: str) -> bool:
    """The whole among places: "World", "Global", "National". Among other things, it may be an ordinary member."""
    return _EVERYWHERE.fullmatch(label) is not None


def is_grand_total(label: str) -> bool:
    """Of a column's aggregates, the one that covers every row, where "Europe" and "East total" cover some."""
    is_partial = label.lower().startswith(("sub", "sous", "zwischen", "小"))
    return (is_only_total(label) and not is_partial) or is_everywhere(label) or _ALL_OF.match(label) is not None


def may_be_total(label: str) -> bool:
    """Its words allow it. Only the figures can tell: Total is also a company, and All Saints a school."""
    return says_total(label) or is_only_total(label) or _ALL_OF.match(label) is not None


def is_summary(label: str) -> bool:
    """A row that is worked out from the others, and need not be their sum: "Average", "All"."""
    return _SUMMARY.fullmatch(label) is not None
