"""The two sides of a ledger, as a column's name, a flag or a mark after an amount spells them."""

import re
from collections import Counter
from collections.abc import Collection

from askplot.ingest.names import words

OUT, IN = "out", "in"
MARK = r"(?i:\s*(?:(?:cr|dr|db|od)\.?|\((?:cr|dr)\)))"  # after an amount

_FLAGS = {
    OUT: "debit|debits|dr|db|dbit|d|withdrawal|expense|expenses|out|money out|outflow|outgoing|sent|spend"
    "|purchase|paid out|soll|s|af|débit|-",
    IN: "credit|credits|cr|crdt|c|deposit|income|in|money in|inflow|incoming|received"
    "|refund|paid in|haben|h|bij|crédit|+",
}
_FLAG_SIDES = {flag: side for side, flags in _FLAGS.items() for flag in flags.split("|")}
_COLUMNS = {
    OUT: "debit|debits|dr|withdrawal|withdrawals|withdrawn|outflow|paid out|money out|soll|débit|cargo|cargos",
    IN: "credit|credits|cr|deposit|deposits|lodgement|lodgements|inflow|paid in|money in|haben|crédit|abono|abonos",
}
_COLUMN_SIDES = {frozenset(name.split()): side for side, names in _COLUMNS.items() for name in names.split("|")}
_FILLERS = {"amount", "amt", "value", "total", "usd", "eur", "gbp", "inr", "cad", "aud"}


def of_column(name: str) -> str | None:
    return _COLUMN_SIDES.get(frozenset(words(name) - _FILLERS))


def of_flag(cell: str) -> str | None:
    return _FLAG_SIDES.get(cell.lower().rstrip("."))


def of_amount(cell: str) -> str | None:
    """The side that "42.10 DR" is marked with."""
    found = re.search(rf"[^A-Za-z(]({MARK})$", cell)
    return found and (IN if found[1].strip("( ")[0] in "cC" else OUT)


def negative_side(cells: Collection[str]) -> str:
    """Debits, as on a bank's statement. A card's marks only its credits, and then they are what is subtracted."""
    marked = Counter(map(of_amount, cells))
    return IN if marked[None] and not marked[OUT] else OUT
