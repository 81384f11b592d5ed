"""Statements and ledgers. Money goes in or out by a flag, by a sign, or by standing in one of two columns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from askplot.core.notes import Note
from askplot.core.sql import identifier
from askplot.ingest.derived.known import Derived, Known
from askplot.ingest.findings import quoted
from askplot.ingest.names import words
from askplot.ingest.quoting import literals
from askplot.ingest.values import amounts, sides

_SPENDING = ("spending", "spend", "spent", "expenses", "outgoings", "debits", "money out", "paid out")
_INCOME = ("income", "received", "credits", "deposits", "money in", "paid in")
_AMOUNT = {"amount", "amt", "value", "sum", "total", "betrag", "montant", "importe", "valor", "importo", "bedrag"}
_PARTY = {
    "payee",
    "merchant",
    "description",
    "details",
    "memo",
    "narrative",
    "counterparty",
    "particulars",
    "narration",
}
_GOODS = {"quantity", "qty", "product", "sku", "price", "units", "invoice", "order"}
# Pairs of these name other things too, such as the directions of a call or a door.
_VAGUE = {"d", "c", "in", "out", "s", "h", "+", "-", "sent", "received", "incoming", "outgoing"}
_REFUNDS = 0.1  # of the spending; more than that is income, or the paying off of a card


def money_in_and_out(table: Known) -> Iterator[Derived]:
    numbers = table.of_type("BIGINT", "DOUBLE")
    named = {side: [name for name in numbers if sides.of_column(name) == side] for side in (sides.OUT, sides.IN)}
    if all(len(names) == 1 for names in named.values()):
        yield from _of_two_columns(table, named[sides.OUT][0], named[sides.IN][0])
        return
    amount = next((name for name in numbers if words(name) & _AMOUNT and "balance" not in words(name)), None)
    if amount and not any(named.values()):
        yield from _by_flag(table, amount) or _by_sign(table, amount)


def _of_two_columns(table: Known, out: str, into: str) -> Iterator[Derived]:
    table.synonyms |= {out: _SPENDING, into: _INCOME}
    if not any("net" in words(name) or name.lower() == "amount" for name in table.types):
        spent = identifier(out) if max(_numbers(table.cells[out]), default=1) > 0 else f"abs({identifier(out)})"
        name, sql = table.new_name("Net amount"), f"coalesce({identifier(into)}, 0) - coalesce({spent}, 0)"
        yield Derived(name, sql, f"{name} is {into} less {out}.", table.units.get(out), ("net", "cash flow"))


def _by_flag(table: Known, amount: str) -> list[Derived]:
    for flag in table.of_type("VARCHAR"):
        cells = table.cells[flag]
        if not 0 < len(cells) <= 5 or words(flag) & {"card", "method", "payment"}:
            continue
        out, into = (sorted(cell for cell in cells if sides.of_flag(cell) == side) for side in (sides.OUT, sides.IN))
        is_vague = any(cell.lower() in _VAGUE for cell in (*out, *into))
        others = cells.total() - sum(cells[cell] for cell in (*out, *into))
        # A card's statement flags only the credits.
        only_one = not others and not is_vague and cells.total() < table.cells[amount].total()
        if not ((out and into and others * 3 <= cells.total()) or only_one) or (
            is_vague and not _is_statement(table, flag)
        ):
            continue
        is_out, is_in = (f"coalesce({identifier(flag)} IN ({literals(each or ['-'])}), false)" for each in (out, into))
        is_out, is_in = is_out if out else f"NOT {is_in}", is_in if into else f"NOT {is_out}"
        how = f"the rows where {flag} is {quoted(out) if out else 'not ' + quoted(into)}"
        found = _split(table, amount, is_out, how, is_in)
        if min(_numbers(table.cells[amount]), default=0) >= 0:
            size, name = identifier(amount), table.new_name("Net amount")
            note = f"{name} is {found[1].name} less {found[0].name}."
            found.append(
                Derived(
                    name,
                    f"CASE WHEN {is_out} THEN -{size} WHEN {is_in} THEN {size} END",
                    note,
                    table.units.get(amount),
                    ("net", "cash flow"),
                )
            )
            text = f"{amount} holds money in and money out alike. {found[0].name} and {found[1].name} hold them apart."
            table.notes.append((amount, Note("caution", text)))
        return found
    return []


def _by_sign(table: Known, amount: str) -> list[Derived]:
    """Most rows of a statement are spending, whichever sign that has."""
    cells = table.cells[amount]
    if marks := {sides.of_amount(cell) for cell in cells} - {None}:
        table.synonyms[amount] = ("net amount", "net")
        negative = sides.negative_side(cells) == sides.OUT
        how = "the debits" if sides.OUT in marks else "the rows that aren't marked as credits"
        return _split(table, amount, f"{identifier(amount)} {'<' if negative else '>'} 0", how)
    if not _is_statement(table, ""):
        return []
    numbers = _numbers(cells)
    below, above = [-n for n in numbers if n < 0], [n for n in numbers if n > 0]
    if len(below) > len(above) or (below and any("balance" in words(name) for name in table.types)):
        return _split(table, amount, f"{identifier(amount)} < 0", f"the rows with a negative {amount}")
    if below and len(below) * 4 <= len(above) and sum(below) > _REFUNDS * sum(above):
        return _split(table, amount, f"{identifier(amount)} > 0", f"the rows with a positive {amount}, as most have")
    return []


def _is_statement(table: Known, flag: str) -> bool:
    named = set().union(*map(words, table.types))
    plainly = bool(words(flag) & {"debit", "credit", "dr", "cr", "dc", "soll"}) or flag.upper() in ("D/C", "C/D", "S/H")
    return plainly or (table.is_dated and bool(named & {*_PARTY, "balance"}) and not named & _GOODS)


def _split(table: Known, amount: str, is_out: str, how: str, is_in: str = "") -> list[Derived]:
    out, into = table.new_name("Money out"), table.new_name("Money in")
    size, unit = f"abs({identifier(amount)})", table.units.get(amount)
    return [
        Derived(out, f"if({is_out}, {size}, NULL)", f"{out} is {how}. Refunds are not subtracted.", unit, _SPENDING),
        Derived(
            into,
            f"if({is_in or f'NOT {is_out}'}, {size}, NULL)",
            f"{into} is the other side of {amount}.",
            unit,
            _INCOME,
        ),
    ]


def _numbers(cells: Counter[str]) -> list[float]:
    """Enough to tell signs and sizes."""
    mark = "," if any(re.search(r",\d\d?\D*$", cell) for cell in islice(cells, 50)) else "."
    return [number for cell in islice(cells.elements(), 2_000) if (number := amounts.value(cell, mark)) is not None]
