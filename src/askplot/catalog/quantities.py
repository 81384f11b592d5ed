"""How a column's figures combine, as the rest of its table shows: a rate's parts, running totals, repeated figures."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median

from askplot.catalog.arithmetic import Cells, accumulates, ratio_of
from askplot.catalog.keys import days_apart
from askplot.catalog.measures import is_running_total
from askplot.catalog.roles import CURRENCIES
from askplot.catalog.tables import Tables
from askplot.catalog.words import ends_with, is_entry, mentions, stems, unglued
from askplot.core.profile import ColumnProfile, Quantity, RowKind
from askplot.core.sql import identifier

_NEIGHBOURS = 24  # the columns nearest to one are searched for its parts, so that a wide table costs no more
_FEWEST_RISES = 20
_CORRECTIONS = 0.05  # of the rises; publishers now and then revise a total downwards
_USUAL_DRIFT = 0.006  # of a stock, from one time to the next
_FEWEST_REPEATS = 5
_NAMING = frozenset({"id", "no", "number", "name", "code"})


def quantity_of(tables: Tables, column: ColumnProfile, rows: RowKind) -> Quantity:
    if column.role != "measure" or not column.numeric:
        return Quantity("level")
    said = tables.said(column.table).columns.get(column.name)
    stated = said is not None and (said.quantity is not None or said.additive is not None)
    found = _as_rate(tables, column, stated) or _as_amount(tables, column, rows)
    if said is None:
        return found
    if said.quantity:
        repeats_in = found.repeats_in if column.additive else None
        found = (
            replace(found, sure=True) if found.kind == said.quantity else Quantity(said.quantity, repeats_in=repeats_in)
        )
    if said.parts:
        found = Quantity("rate", (said.parts[0], said.parts[1]), said.scale or (100.0 if column.unit == "%" else 1.0))
    elif said.parts is not None or said.weight:
        found = replace(found, parts=None, scale=1.0)
    weight = found.weight if said.weight is None else said.weight or None
    return replace(
        found, weight=weight, repeats_in=found.repeats_in if said.repeats_in is None else said.repeats_in or None
    )


def _as_rate(tables: Tables, column: ColumnProfile, stated: bool) -> Quantity | None:
    """Whatever its name, a column that is one amount over another is a rate. A price stays a level."""
    words = unglued(stems(column.name))
    if column.additive and (stated or column.type == "integer"):
        return None
    if not column.rate and not column.additive and (mentions(words, "level") or column.type == "integer"):
        return Quantity("level")
    columns = tables.table(column.table).columns
    if ratio := ratio_of(tables.head(column.table)[column.name], _amounts_near(tables, column)):
        above, below, scale = ratio
        if not column.additive or columns[below].type == "integer" or scale == 100:
            return Quantity("rate", (above, below), scale)
    if column.rate:
        weight, sure = _weight(words, [each for each in columns.values() if each.additive], column.unit)
        return Quantity("rate", weight=weight, sure=sure)
    return None if column.additive else Quantity("level")


def _amounts_near(tables: Tables, column: ColumnProfile, most: int = _NEIGHBOURS) -> dict[str, Cells]:
    """With the first few, since a table's population or total often leads it."""
    columns, head = tables.table(column.table).columns, tables.head(column.table)
    places = tables.remember(("places of columns", column.table), lambda: {n: place for place, n in enumerate(columns)})
    names = tables.remember(("names of columns", column.table), lambda: list(columns))
    place = places[column.name]
    near = sorted(names[max(0, place - most) : place + most], key=lambda name: abs(places[name] - place))
    amounts = [name for name in near if _may_be_amount(columns[name])][: most + 1]
    amounts += [name for name in names[:8] if _may_be_amount(columns[name])]
    return {name: head[name] for name in amounts if name != column.name}


def _may_be_amount(column: ColumnProfile) -> bool:
    """Whole numbers under an unknown name may be counts, whatever their shape suggested."""
    counted = column.role == "measure" and column.type == "integer" and not column.rate
    return column.additive or (counted and not mentions(stems(column.name), "level"))


def _weight(words: tuple[str, ...], amounts: list[ColumnProfile], unit: str | None) -> tuple[str | None, bool]:
    """What a rate is of, and whether its name says so."""
    people = [each.name for each in amounts if ends_with(stems(each.name), "populace") and len(stems(each.name)) <= 2]
    if "per" in words:
        each_of = words[words.index("per") + 1 :]
        named = [each.name for each in amounts if each_of[-1:] == stems(each.name)[-1:]]
        if named and len(each_of) <= 4:  # more is the rest of a sentence
            return named[0], True
    if people and {"capita", "percap", "percapita", "head", "person"} & set(words):
        return people[0], True
    bases = people or [each.name for each in amounts if is_entry(stems(each.name), "base")]
    is_share = (
        unit == "%"
        or mentions(words, "share")
        or not {
            "rate",
            "share",
            "percent",
            "pct",
            "proportion",
            "average",
            "avg",
            "mean",
        }.isdisjoint(words)
    )
    if len(bases) == 1 and is_share and not mentions(words, "unweighted"):
        return bases[0], False
    return None, True


def _as_amount(tables: Tables, column: ColumnProfile, rows: RowKind) -> Quantity:
    found = _over_time(tables, column, rows)
    owner, sure = _owner(tables, column, rows)
    return replace(found, repeats_in=owner, sure=found.sure and sure)


def _over_time(tables: Tables, column: ColumnProfile, rows: RowKind) -> Quantity:
    words, table = unglued(stems(column.name)), tables.table(column.table)
    if column.stock:
        named = mentions(words, "running") or is_running_total(column.name, table.columns)
        return Quantity("running" if named or _is_ledgers_balance(tables, column, rows) else "stock")
    if rows.time is None:
        return Quantity("amount")
    cells, steps = tables.head(table.name)[column.name], _steps(tables, table.name, rows)
    known = [(cells[a], cells[b]) for a, b in steps if cells[a] is not None and cells[b] is not None]
    rises, falls = sum(a < b for a, b in known), sum(a > b for a, b in known)
    if accumulates(cells, steps, _amounts_near(tables, column, 6)):
        return Quantity("stock" if falls > _CORRECTIONS * rises and rows.kind == "snapshot" else "running")
    if rows.kind != "snapshot" or column.name in tables.flows(table.name):
        return Quantity("amount")
    flows = mentions(words, "moved") or mentions(words, "flow")
    if not flows and (mentions(words, "held") or mentions(stems(rows.time), "as_of")):
        return Quantity("stock", sure=False)
    uneven = len({b - a for a, b in known}) > 1  # a straight line shows nothing being added up
    if uneven and falls <= _CORRECTIONS * rises and _only_rises(tables, column, rows):
        return Quantity("running", sure=False)
    if not _is_named_flow(column) and _barely_moves(known, table.columns[rows.time]):
        return Quantity("stock", sure=False)
    return Quantity("amount")


def _is_named_flow(column: ColumnProfile) -> bool:
    """ "Total" says nothing either way, and people "in" a place are there to stay."""
    words = [word for word in unglued(stems(column.name)) if word != "in" and not mentions([word], "totalling")]
    return column.unit in CURRENCIES or any(mentions(words, kind) for kind in ("amount", "moved", "flow"))


def _barely_moves(steps: list[tuple[float, float]], time: ColumnProfile) -> bool:
    """What is held carries over from one time to the next. What flows varies with the calendar and by chance."""
    changes = sorted(abs(later / earlier - 1) for earlier, later in steps if earlier and later != earlier)
    if len(changes) < max(_FEWEST_RISES, len(steps) / 2) or not 0.9 < days_apart(time) < 100:
        return False
    return median(changes) < _USUAL_DRIFT and changes[int(0.9 * len(changes))] < 3 * _USUAL_DRIFT


def _is_ledgers_balance(tables: Tables, column: ColumnProfile, rows: RowKind) -> bool:
    """Each row moves it by that row's amount, so only the last one counts, where customers' balances add up."""
    if rows.time is None or rows.kind == "snapshot":
        return False
    cells = tables.head(column.table)[column.name]
    return accumulates(cells, _steps(tables, column.table, rows), _amounts_near(tables, column, 6))


def _steps(tables: Tables, table: str, rows: RowKind) -> list[tuple[int, int]]:
    """Among the first rows, each with the next in time of the same thing."""

    def work() -> list[tuple[int, int]]:
        head = tables.head(table)
        times = head[rows.time or ""]
        things = [head[name] for name in rows.key[:-1]] if rows.kind == "snapshot" else []
        dated = [row for row, time in enumerate(times) if time is not None]
        if dated and times[dated[0]] > times[dated[-1]]:  # the newest first, within a day too
            dated.reverse()
        order = {label: place for place, label in enumerate(tables.column(table, rows.time or "").order)}
        series = defaultdict(list)
        for row in sorted(dated, key=lambda row: order.get(times[row], 0) if order else times[row]):
            series[tuple(thing[row] for thing in things)].append(row)
        return [step for each in series.values() for step in pairwise(each)]

    return tables.remember(("steps", table), work)


def _only_rises(tables: Tables, column: ColumnProfile, rows: RowKind) -> bool:
    """A daily count that never falls is a total so far. A monthly one may only be growing."""
    table = tables.table(column.table)
    time = table.columns[rows.time or ""]
    if table.sampled or not time.dated or time.distinct < _FEWEST_RISES or days_apart(time) > 8:
        return False
    name, things = identifier(column.name), ", ".join(map(identifier, rows.key[:-1]))
    step = f"{name} - LAG({name}) OVER ({things and f'PARTITION BY {things} '}ORDER BY {identifier(time.name)})"
    counts = "COUNT(*) FILTER (WHERE step > 0), COUNT(*) FILTER (WHERE step < 0)"
    rises, falls = tables.rows(f"SELECT {counts} FROM (SELECT {step} AS step FROM {identifier(table.name)}) AS steps")[
        0
    ]
    return bool(rises >= _FEWEST_RISES and falls <= _CORRECTIONS * rises)


def _owner(tables: Tables, column: ColumnProfile, rows: RowKind) -> tuple[str | None, bool]:
    """The column for each of whose values the figure is repeated, and whether that is sure."""
    table, words = tables.table(column.table), set(stems(column.name))
    if not 1 < column.distinct < column.count:
        return None, True
    owners = {rows.parent: mentions(stems(column.name), "of_document")} if rows.parent else {}
    for other in table.columns.values():
        fits = other.role in ("category", "place", "identifier") and column.distinct <= other.distinct < other.count
        # A fee that is the same for each type of licence is still paid on each row, so the names must suggest a repeat.
        if fits and set() < set(stems(other.name)) - _NAMING < words and not mentions(list(words), "charged"):
            owners[other.name] = True
        elif fits and column.stock and other.distinct <= 1.25 * column.distinct:  # a town's population on each sale
            owners.setdefault(other.name, False)
    if rows.kind == "snapshot" and len(rows.key) > 1 and not mentions(list(words), "moved"):
        owners |= {name: False for name in rows.key if name not in owners and not mentions(list(words), "charged")}
    if rows.time and _shares_moments(tables, column, rows):
        owners.setdefault(rows.time, False)
    for owner, named in owners.items():
        if table.columns[owner].distinct < column.distinct and not table.sampled:
            continue
        if tables.is_fixed_by(table.name, column.name, owner):
            repeats = _repeats(tables, column, table.columns[owner])
            if repeats >= (1 if named else _FEWEST_REPEATS):
                return owner, named or owner == rows.parent
    return None, True


def _shares_moments(tables: Tables, column: ColumnProfile, rows: RowKind) -> bool:
    """With no number of their own, a receipt's lines and a workout's sets share a moment, and differ in some figure."""
    table = tables.table(column.table)
    time, head = table.columns[rows.time or ""], tables.head(table.name)
    shared = time.type == "datetime" and rows.kind in ("event", "tally") and time.distinct < 0.8 * time.count
    if not shared or column.distinct < _FEWEST_REPEATS or mentions(stems(column.name), "charged"):
        return False
    moments = head[time.name]
    figures = (head[each.name] for each in table.columns.values() if each.role == "measure")
    return any(len(set(zip(moments, cells, strict=True))) > len(set(moments)) for cells in figures)


def _repeats(tables: Tables, column: ColumnProfile, owner: ColumnProfile) -> int:
    """How many figures repeat an earlier one of the same owner. Zeros and ones agree by chance."""
    head = tables.head(column.table)
    if len(head[column.name]) < tables.table(column.table).rows:
        return column.count - owner.distinct if column.distinct >= _FEWEST_REPEATS else 0
    pairs = [pair for pair in zip(head[owner.name], head[column.name], strict=True) if pair[1] not in (None, 0, 1)]
    return len(pairs) - len(set(pairs))
