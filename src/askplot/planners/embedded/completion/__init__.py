"""Fill in what a question leaves unsaid, one decision at a time, until the reading can be written as a query."""

from askplot.catalog import Catalog
from askplot.planners.embedded.completion import (
    care,
    derived,
    doubts,
    implied,
    joining,
    keys,
    layout,
    ledgers,
    lists,
    repeats,
    shapes,
    terms,
    totals,
)
from askplot.planners.embedded.reading import Reading

DECISIONS = (
    # What is shown, by what.
    terms.name_codes,
    terms.merge_terms,
    keys.pick_keys,
    shapes.count_rows,
    shapes.average_counts,
    shapes.average_totals,
    shapes.choose_shape,
    doubts.counts_of_figures,
    care.keep_to_one_indicator,
    derived.subtract_two,
    derived.compare_two_times,
    totals.use_grand_total,
    implied.compare_with_the_rest,
    implied.add_implied_keys,
    implied.choose_periods,
    terms.prefer_names,
    # How it is computed.
    derived.divide_by_population,
    derived.count_qualifying,
    lists.count_each_item,
    joining.count_children,
    doubts.counts_of_one,
    doubts.counts_of_non_counts,
    doubts.means_of_one,
    doubts.unanswered_comparisons,
    doubts.answers_of_another_sort,
    doubts.shares_of_what,
    doubts.shares_of_rows,
    ledgers.keep_to_spending,
    ledgers.follow_balances,
    repeats.notice_running_totals,
    care.keep_to_one_time,
    totals.use_totals_of_amounts,
    care.total_each_period,
    care.sum_tallies,
    care.choose_functions,
    repeats.count_repeats_once,
    joining.join_tables,
    layout.weigh_keys,
    layout.check_transform,
    totals.leave_out_totals,
    # How it is drawn.
    layout.choose_kind,
    care.leave_out_blanks,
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
