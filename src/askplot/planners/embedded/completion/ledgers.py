"""Bank statements and other ledgers, where money in and out share a column, and a balance runs beside them."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.core.sql import identifier
from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading
from askplot.retrieval import vocabulary, words_of

_NEARLY_ALL = 0.8
_REFUNDS = 0.1  # of the net sum; more than that is income, or the paying off of a card


def keep_to_spending(reading: Reading, catalog: Catalog) -> None:
    """Most rows of a statement are spending, whichever sign that has. Where neither sign is usual, ask."""
    if vocabulary().spending_words.isdisjoint(reading.words) or not reading.measures:
        return
    amount = next(iter(reading.fields), None) or schema.main_quantity(catalog, reading.subject)
    if amount is None or amount.formula or reading.restricts(amount) or not _has_negatives(amount):
        return
    name = identifier(amount.name)
    count, total = catalog.rows(f"SELECT COUNT(*), SUM({name}) FROM {identifier(amount.table)} WHERE {name} < 0")[0]
    share = count / amount.column.count
    if share < 1 - _NEARLY_ALL and -float(total or 0) < _REFUNDS * (amount.column.mean or 0) * amount.column.count:
        reading.note(f"A negative {amount.name} was taken as a refund, and is subtracted.")
        return
    if 1 - _NEARLY_ALL < share < _NEARLY_ALL:
        advice = f"Say “negative {amount.name}” or “positive {amount.name}”."
        raise Obstacle(f"{amount.name} has both signs, so I can't tell which rows are spending. {advice}", "unclear")
    sign = "negative" if share > 0.5 else "positive"
    reading.conditions.append(Condition("<" if sign == "negative" else ">", amount, (0,)))
    reading.note(
        f"Spending was taken as the rows with a {sign} {amount.name}, as most have. Refunds are not subtracted."
    )
    if sign == "negative":
        spent = replace(amount, name="spending", formula=(0, "-", amount))
        reading.measures = [_of(measure, amount, spent) for measure in reading.measures]


def _has_negatives(field: Field) -> bool:
    return field.is_quantity and field.column.count > 0 and field.column.minimum < 0


def _of(measure: Measure, old: Field, new: Field) -> Measure:
    parts = tuple(_of(part, old, new) for part in measure.parts)
    return replace(measure, field=new if measure.field == old else measure.field, parts=parts)


def follow_balances(reading: Reading, catalog: Catalog) -> None:
    """A balance after each transaction is averaged over each period. Its sum would mean nothing."""
    running = [m for m in reading.measures if m.function == "default" and m.field and m.field.column.stock]
    time = reading.timeline
    if not (running and time and time.column.dated) or grains.grain_of(catalog, reading.subject):
        return
    if any("balance" in words_of(field.name) for field in reading.fields):
        reading.measures = [replace(m, function="mean") if m in running else m for m in reading.measures]
