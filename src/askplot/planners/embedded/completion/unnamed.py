"""What to show where the question names no measure: a count, the table's one quantity, or the rows themselves."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.reading import Field, Measure, Obstacle, Reading, Term
from askplot.retrieval import vocabulary, words_of

_AMOUNT_NOUNS = frozenset({"volume", "quantity"})
_LISTED_COLUMNS = 10
_DOUBT_OF_UNNAMED = 0.3  # a word that could name a quantity probably does


def assume_measure(reading: Reading, catalog: Catalog) -> None:
    """Rows are counted, unless each is one reading of a quantity, or counting would give 1 for each."""
    if not (
        reading.keys
        or reading.conditions
        or reading.named_tables
        or reading.function
        or reading.kind == "line"
        or reading.says("latest", "changed")
        or (reading.ranks and reading.says("when"))
    ):
        raise Obstacle("I couldn't tell what to show.", "unclear")
    table = reading.keys[0].field.table if reading.keys else reading.tables[0]
    if (
        "who" in reading.words
        and not (reading.keys or reading.ranks)
        and (agent := schema.agent_of(reading, catalog, table))
    ):
        reading.keys, reading.kind = [Term(agent)], "table"
        return
    times = schema.timelines(catalog, table)
    if reading.says("when") and times and not (reading.keys or reading.ranks) and _picks_few(reading):
        reading.kind, reading.measures = "table", [Measure.raw(replace(times[0], month=None))]
        return
    if (
        reading.keys
        and _picks_few(reading)
        and not any(reading.restricts(key.field) for key in reading.keys)
        and _is_listing(reading, catalog)
    ):
        reading.kind = "table"  # "what make is plate PL1207"
        return
    quantities = schema.quantities(catalog, table)
    quantity = _implied_quantity(reading, catalog, table)
    totals = reading.function == "sum" and not _names_its_rows(reading, table) and not reading.kind
    if quantity and (quantity.column.additive or _AMOUNT_NOUNS.isdisjoint(reading.words)):
        reading.add_measure(Measure(reading.function or "default", table, quantity, number=reading.fraction))
        if len(quantities) > 1:
            reading.note(f"No quantity was named, so {quantity.name} was used.")
            reading.doubt += _DOUBT_OF_UNNAMED
    elif (quantity or _asks_for_amount(reading)) and not reading.says("changed"):
        raise Obstacle("That asks for an amount, and I found no column that holds it.", "absent")
    elif reading.function not in (None, "sum") or (quantities and (totals or _needs_quantity(reading, catalog, table))):
        raise Obstacle("Which quantity do you mean?", "unclear", choices=[field.name for field in quantities])
    elif not _is_listing(reading, catalog):
        reading.add_measure(Measure("count", table))
    else:
        reading.kind = "table"
        reading.measures = [] if reading.keys else _whole_rows(reading, catalog, table)


def _picks_few(reading: Reading) -> bool:
    """ "when did Jaws come out"."""
    return any(c.op == "in" and c.field and c.field.is_nearly_unique and not c.negated for c in reading.conditions)


def _asks_for_amount(reading: Reading) -> bool:
    """ "how much", or "stock value" where no column is a value."""
    return (reading.says("amount") and "much" in reading.words) or ("value" in reading.words[1:3] and not reading.kind)


def _one_row_each(reading: Reading, catalog: Catalog, table: str) -> bool:
    """Whether the question picks rows by what tells them apart: a country and a year, in a table of those."""
    grain = grains.grain_of(catalog, table)
    if not grain or len(reading.tables) > 1 or reading.transform == "share":
        return False
    has_children = len(catalog.names) > 1 and any(relation.parent == table for relation in catalog.relations(table))
    if not grain[-1].is_timeline and (
        has_children or (reading.says("list") and reading.conditions and not reading.ranks)
    ):
        return False
    picked = not reading.keys or any(reading.is_keyed(field) or reading.restricts(field) for field in grain)
    return picked and (grain[-1].is_timeline or len(reading.keys) < 2)


def _implied_quantity(reading: Reading, catalog: Catalog, table: str) -> Field | None:
    if tally := schema.tally(catalog, table):
        return tally
    if _counts_rows(reading, catalog, table):
        return None
    if _one_row_each(reading, catalog, table) and (main := schema.main_quantity(catalog, table)):
        return main
    listed = reading.says("which") and not reading.ranks and not reading.says("changed")
    if len(reading.tables) == 1 and not listed and (figure := grains.figure_of(catalog, table)):
        return figure
    principal = (
        schema.principal_quantity(catalog, table)
        if reading.function or reading.says("amount") or _ranks_by_money(reading, table)
        else None
    )
    if principal is None or (reading.function in (None, "sum") and not principal.column.additive):
        return None
    weighed = any("quantity" in words_of(field.name) for field in schema.quantities(catalog, table))
    if weighed and "cost" in words_of(principal.name) and vocabulary().amount_verbs.isdisjoint(reading.words):
        return None  # "how much was collected" may be either
    is_money = not set(words_of(principal.name)).isdisjoint(vocabulary().principal_names)
    is_all_there_is = principal == schema.main_quantity(catalog, table) or reading.function in (None, "sum")
    return principal if is_money or (is_all_there_is and "value" not in reading.words) else None


def _ranks_by_money(reading: Reading, table: str) -> bool:
    """ "top 3 suppliers", in a table of spending."""
    return "top" in reading.words and not vocabulary().spending_words.isdisjoint(words_of(table))


def _names_its_rows(reading: Reading, table: str) -> bool:
    return reading.nouns.get(table, "rows") != "rows" or reading.says("counted")


def _counts_rows(reading: Reading, catalog: Catalog, table: str) -> bool:
    """ "wins by country", where each row is a year's winner and has a time."""
    amounts = any(field.column.additive for field in schema.quantities(catalog, table))
    named = _names_its_rows(reading, table) or reading.kind == "pie"
    return named and not (amounts or reading.function or grains.only_picks_cells(reading, catalog, table))


def _needs_quantity(reading: Reading, catalog: Catalog, table: str) -> bool:
    if _counts_rows(reading, catalog, table) or not _one_row_each(reading, catalog, table):
        return False
    return reading.ranks or (grains.is_series(catalog, table) and not reading.says("which", "list"))


def _is_listing(reading: Reading, catalog: Catalog) -> bool:
    """ "show the cancelled orders", "which countries are in Asia"."""
    computes = reading.ranks or reading.transform or reading.people or reading.says("changed", "difference", "rate")
    if computes or reading.kind not in (None, "table") or reading.says("distribution"):
        return False
    if not reading.keys:
        return bool(reading.conditions) and (reading.says("list") or reading.kind == "table")
    named = _picks_few(reading) or any(grains.names_rows(catalog, key.field) for key in reading.keys)
    return named and all(key.role in ("", "ranked") for key in reading.keys)


def _whole_rows(reading: Reading, catalog: Catalog, table: str) -> list[Measure]:
    """Beginning with their names and with what was asked about."""
    asked = [Field.of(field.column) for c in reading.conditions for field in c.fields if field.table == table]
    rest = [Field.of(column) for column in schema.columns(catalog, table) if column.role != "text" and column.count]
    shown = list(dict.fromkeys(filter(None, (schema.label_of(catalog, table), *asked, *rest))))
    return [Measure.raw(field) for field in shown[:_LISTED_COLUMNS]]
