"""How the columns of one table go together, where its profile can't say. Each query is run once."""

from askplot.catalog import Catalog
from askplot.planners.embedded.reading import Field
from askplot.planners.embedded.writing.expressions import Expressions

_WRITE = Expressions(qualified=False)


def is_fixed_by(catalog: Catalog, field: Field, *owners: Field) -> bool:
    """Whether the field has one value for each combination of the owners."""
    groups, value = ", ".join(map(_WRITE.field, owners)), _WRITE.field(field)
    varies = f"SELECT 1 FROM {_WRITE.table(field.table)} GROUP BY {groups} HAVING MIN({value}) < MAX({value}) LIMIT 1"
    return catalog.remember(("fixed", varies), lambda: not catalog.rows(varies))


def are_twins(catalog: Catalog, one: Field, other: Field) -> bool:
    """Whether each value of one column goes with one value of the other, as a code does with its name."""
    if one.table != other.table or one.column.distinct != other.column.distinct or one.formula or other.formula:
        return False
    return _count_pairs(catalog, Field.of(one.column), Field.of(other.column)) <= one.column.distinct + 1


def are_crossed(catalog: Catalog, one: Field, other: Field) -> bool:
    """Each has its own total, as place and industry do. A code goes with its name, and a town with its state."""
    return _count_pairs(catalog, one, other) >= max(0.8 * one.column.distinct * other.column.distinct, 4)


def _count_pairs(catalog: Catalog, one: Field, other: Field) -> int:
    pairs = f"SELECT DISTINCT {_WRITE.field(one)}, {_WRITE.field(other)} FROM {_WRITE.table(one.table)}"
    return catalog.remember(
        ("pairs", pairs), lambda: int(catalog.rows(f"SELECT COUNT(*) FROM ({pairs}) AS pairs")[0][0])
    )
