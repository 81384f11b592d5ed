"""Make a link likelier or less likely by what stands around it, and by what else its words could mean."""

from dataclasses import replace

from askplot.retrieval.spans import Link
from askplot.retrieval.tokens import Token

_STEP = 0.2
_SURE = 0.9
_EQUATING = frozenset({"is", "was", "are", "=", "==", ":", "equal", "not"})


def weigh(found: Link, links: list[Link], question: str, tokens: list[Token]) -> Link:
    same_words = [other for other in links if (other.start, other.end) == (found.start, found.end)]
    if found.target.kind == "value":
        change = _after_its_column(found, links, tokens) or _shadowed_by_table(found, same_words)
        change = change or _names_the_question(found, same_words, tokens)
    elif found.target.kind == "column":
        change = _shadowed_part(found, same_words) or _near_its_table(found, links) + _verbatim(found, question, tokens)
    else:
        return found
    return replace(found, quality=found.quality + change)


def _column_of(link: Link) -> tuple[str, str]:
    return link.target.table, link.target.column


def _after_its_column(value: Link, links: list[Link], tokens: list[Token]) -> float:
    """In "where kind is Order", Order is a label, even if a table has that name."""
    for column in (link for link in links if link.target.kind == "column" and _column_of(link) == _column_of(value)):
        between = {token.word for token in tokens[column.end : value.start]}
        if column.whole and value.whole and between and between <= _EQUATING:
            return 2 * _STEP
    return 0


def _names_the_question(value: Link, same_words: list[Link], tokens: list[Token]) -> float:
    """ "how satisfied" and "satisfaction" are the column, although Satisfied is one of its labels."""
    asks = value.how != "exact" or (value.start > 0 and tokens[value.start - 1].word == "how")
    return (
        -2
        * _STEP
        * (asks and any(o.target.kind == "column" and _column_of(o) == _column_of(value) for o in same_words))
    )


def _shadowed_by_table(value: Link, same_words: list[Link]) -> float:
    """ "refunds" are the rows of that table before they are a label in it."""
    tables = (link for link in same_words if link.target.kind == "table" and link.whole)
    return -_STEP * any(table.quality > _SURE or value.how == "synonym" for table in tables)


def _shadowed_part(column: Link, same_words: list[Link]) -> float:
    """ "teams" are that table before they are a team_id, and "debit" a label before half a header."""
    sure = [link for link in same_words if link.quality > _SURE and not column.whole]
    if any(
        link.how == "exact" and link.target.kind == "value" and _column_of(link) == _column_of(column) for link in sure
    ):
        return -_STEP
    return (
        min(0.8 - column.quality, -0.001)
        if any(link.target.kind == "table" and link.quality > 0.955 for link in sure)
        else 0
    )


def _near_its_table(column: Link, links: list[Link]) -> float:
    """A column is likelier where its table is named, and more so beside it: "player names"."""
    tables = [link for link in links if link.target.kind == "table" and link.target.table == column.target.table]
    apart = [link for link in tables if (link.end <= column.start or link.start >= column.end) and not link.is_guess]

    def closeness(table: Link) -> float:
        return 0.1 if table.end == column.start else 0.08 if 0 < table.start - column.end <= 3 else 0.02

    return max((table.quality * closeness(table) for table in apart), default=0)


def _verbatim(column: Link, question: str, tokens: list[Token]) -> float:
    """Whoever types team_id with its underscore means that very column."""
    typed = question[tokens[column.start].start : tokens[column.end - 1].end]
    return _STEP * ("_" in typed and typed.lower() == column.target.column.lower())
