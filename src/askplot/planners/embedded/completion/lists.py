"""Columns whose cells list several items, as a form's "select all that apply" does."""

from askplot.catalog import Catalog
from askplot.planners.embedded.reading import Condition, Field, Measure, Order, Reading

_MOST_SERIES = 12


def count_each_item(reading: Reading, catalog: Catalog) -> None:
    """ "which services do people use" counts the rows that list each, and not each combination."""
    if reading.measures != [Measure("count", reading.tables[0])] or len(reading.keys) > 2:
        return
    for key in reading.keys:
        field = key.field
        items = _items(field, catalog) if field.column.type == "text" and not reading.restricts(field) else []
        if not items or (len(reading.keys) > 1 and (len(items) > _MOST_SERIES or reading.ranks)):
            continue
        function = "rate" if reading.transform == "share" else "count"
        reading.measures = [Measure(function, field.table, when=Condition("lists", field, item)) for item in items]
        reading.keys = [other for other in reading.keys if other is not key]
        reading.transform = None if function == "rate" else reading.transform
        reading.order = reading.order or (None if reading.keys else Order(reading.extreme != "low", "value"))
        reading.extreme = None
        reading.note(f"A cell of {field.name} may list several items, and counts once for each.")
        return


def _items(field: Field, catalog: Catalog) -> list[tuple[str, str]]:
    """Each item as it is written, with the separator."""
    cells = catalog.listed_items(field.table, field.name)
    texts = {cell for holders in cells.values() for cell in holders}
    separator = next((each for each in ";|," if sum(each in cell for cell in texts) >= 3), ";")
    written = {item.strip() for cell in texts for item in cell.split(separator) if item.strip()}
    return [(item, separator) for item in sorted(written)]
