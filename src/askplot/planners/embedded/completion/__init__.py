"""Fill in what a question leaves unsaid, one decision at a time, until the reading can be written as a query."""

from askplot.catalog import Catalog
from askplot.planners.embedded.completion import care, derived, joining, layout, shapes, terms
from askplot.planners.embedded.reading import Reading

DECISIONS = (
    terms.name_entities,
    terms.merge_terms,
    terms.pick_keys,
    shapes.choose_shape,
    derived.compare_two,
    care.add_implied_keys,
    care.choose_periods,
    derived.divide_by_population,
    derived.count_qualifying,
    care.use_grand_total,
    care.keep_to_one_time,
    care.choose_functions,
    joining.count_children,
    joining.join_tables,
    layout.drop_constant_keys,
    care.leave_out_totals,
    care.leave_out_blanks,
    layout.choose_kind,
    layout.assign_channels,
    layout.settle_order,
)


def complete(said: Reading, catalog: Catalog) -> Reading:
    """Raises Obstacle. `said` is left as it is, for a follow-up to edit."""
    reading = said.copy()
    reading.tables = reading.tables or [said.fallback_table]
    for decide in DECISIONS:
        decide(reading, catalog)
    return reading
