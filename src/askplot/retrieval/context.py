"""Make a link likelier or less likely by what stands around it, and by what else its words could mean."""

from dataclasses import replace

from askplot.retrieval.spans import Link
from askplot.retrieval.tokens import Token, words_of
from askplot.retrieval.vocabulary import vocabulary

_STEP = 0.2
_SURE = 0.9
_SINGLING_OUT = frozenset({"each", "every", "per", "which", "by", "a", "an", "one"})
_EQUATING = frozenset({"is", "was", "are", "=", "==", ":", "equal", "not"})


def weigh(links: list[Link], question: str, tokens: list[Token]) -> list[Link]:
    tables, columns, values = (
        [link for link in links if link.target.kind == kind] for kind in ("table", "column", "value")
    )

    def change(found: Link) -> float:
        if found.target.kind == "value":
            return (
                _after_its_column(found, columns, tokens)
                or _beside_a_fellow(found, values)
                or _shadowed_by_table(found, _same_words(found, tables), tokens)
                or _part_after_grouping(found, tokens)
                or _names_the_question(found, _same_words(found, columns), tokens)
            )
        if found.target.kind == "column":
            of_rows = found.headless or _counts_things(found, tokens) or _describes_the_next(found, columns, tokens)
            rows = _same_words(found, tables) if of_rows else []
            shadowed = _shadowed_part(found, rows + _same_words(found, values))
            shadowed = shadowed or _only_counts(found, tokens) or _grouped_by_its_subject(found, tokens)
            return shadowed or _near_its_table(found, tables) + _verbatim(found, question, tokens)
        rivals = [] if _describes_the_next(found, columns, tokens) else _same_words(found, columns)
        return _names_its_subject(found, rivals + _same_words(found, values), tokens)

    return [replace(found, quality=found.quality + step) if (step := change(found)) else found for found in links]


def _same_words(found: Link, links: list[Link]) -> list[Link]:
    return [other for other in links if other.start == found.start and other.end == found.end]


def _column_of(link: Link) -> tuple[str, str]:
    return link.target.table, link.target.column


def _after_its_column(value: Link, columns: list[Link], tokens: list[Token]) -> float:
    """In "where kind is Order", Order is a label, even if a table has that name."""
    for column in (link for link in columns if _column_of(link) == _column_of(value)):
        between = {token.word for token in tokens[column.end : value.start]}
        if column.whole and value.whole and between and between <= _EQUATING:
            return 2 * _STEP
    return 0


def _beside_a_fellow(value: Link, values: list[Link]) -> float:
    """In "sales and refunds", both are labels of a column called Sale/Refund, though the table is called sales."""
    fellows = (other for other in values if _column_of(other) == _column_of(value) and other.target != value.target)
    beside = any(other.whole and 1 in (other.start - value.end, value.start - other.end) for other in fellows)
    return _STEP * (beside and value.whole and "/" in value.target.column)


def _names_the_question(value: Link, columns: list[Link], tokens: list[Token]) -> float:
    """ "how satisfied" and "satisfaction" are the column, although Satisfied is one of its labels."""
    asks = value.how != "exact" or (value.start > 0 and tokens[value.start - 1].word == "how")
    return -2 * _STEP * (asks and any(_column_of(column) == _column_of(value) for column in columns))


def _shadowed_by_table(value: Link, tables: list[Link], tokens: list[Token]) -> float:
    """ "refunds" and "refund data" are the rows of that table before they are a label in it."""
    if tables and [token.word for token in tokens[value.end : value.end + 1]] in (["data"], ["dataset"], ["file"]):
        return -2 * _STEP
    names_its_column = "/" in value.target.column and any(table.whole and table.how == "exact" for table in tables)
    if (
        not _counts_things(value, tokens)
        and value.how == "exact"
        and value.whole
        and not (names_its_column and tokens[value.start].text.islower())
    ):
        return 0
    if value.how == "inflection" and any(table.how == "exact" and table.whole for table in tables):
        return -2 * _STEP  # "athletes" are not Athletics
    return -_STEP * any(table.quality > _SURE or value.how == "synonym" for table in tables if table.whole)


def _counts_things(link: Link, tokens: list[Token]) -> bool:
    before = [token.word for token in tokens[max(link.start - 2, 0) : link.start]]
    sorts = before in (["type", "of"], ["kind", "of"])
    return tokens[link.end - 1].is_plural or sorts or not _SINGLING_OUT.isdisjoint(before[-1:])


def _describes_the_next(link: Link, columns: list[Link], tokens: list[Token]) -> bool:
    """ "payment day", "train name"."""
    following = [token.word for token in tokens[link.end : link.end + 1]]
    return following in (["day"], ["date"], ["name"]) or any(c.start == link.end and c.whole for c in columns)


def _names_its_subject(table: Link, same_words: list[Link], tokens: list[Token]) -> float:
    """In a table called turnout, "turnout" is the figure of that name. Only a noun that counts means the rows."""
    own = [link for link in same_words if link.target.table == table.target.table]
    amounts = [
        link.quality for link in own if link.adds_up and link.whole and link.how == "synonym" and not link.generic
    ]
    if amounts and not table.is_guess and tokens[table.end - 1].word in vocabulary().harms:
        return min(max(amounts) - 0.01 - table.quality, 0)  # "deaths" are the Fatalities
    own = [link for link in own if link.how == "exact"]
    named = [link.quality for link in own if not link.headless and (link.whole or link.target.kind == "column")]
    return 0 if not named or _counts_things(table, tokens) else min(max(named) - _STEP - table.quality, 0)


def _part_after_grouping(value: Link, tokens: list[Token]) -> float:
    """ "which business" asks for a column, and not for the label Out of Business."""
    grouped = value.start > 0 and tokens[value.start - 1].word in _SINGLING_OUT
    return -2 * _STEP * (grouped and not value.whole and tokens[value.start].text.islower())


def _only_counts(column: Link, tokens: list[Token]) -> float:
    """ "the total number" is no sum of the Card Number."""
    words = [token.word for token in tokens[max(column.start - 1, 0) : column.end]]
    return -2 * _STEP * (words == ["total", "number"] and column.end - column.start == 1 and not column.whole)


def _grouped_by_its_subject(column: Link, tokens: list[Token]) -> float:
    """A column called Value is named by its table's title, but "by crop" doesn't group by the values."""
    grouped = column.start > 0 and tokens[column.start - 1].word in ("by", "each", "which", "per")
    grouped = grouped and tokens[column.end - 1].word != "value"
    return -column.quality * (grouped and not column.whole and "value" in words_of(column.target.column))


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


def _near_its_table(column: Link, tables: list[Link]) -> float:
    """A column is likelier where its table is named, and more so beside it: "player names"."""
    own = [link for link in tables if link.target.table == column.target.table]
    apart = [link for link in own if (link.end <= column.start or link.start >= column.end) and not link.is_guess]

    def closeness(table: Link) -> float:
        return 0.1 if table.end == column.start else 0.08 if 0 < table.start - column.end <= 3 else 0.02

    return max((table.quality * closeness(table) for table in apart), default=0)


def _verbatim(column: Link, question: str, tokens: list[Token]) -> float:
    """Whoever types team_id with its underscore means that very column."""
    typed = question[tokens[column.start].start : tokens[column.end - 1].end]
    return _STEP * ("_" in typed and typed.lower() == column.target.column.lower())
