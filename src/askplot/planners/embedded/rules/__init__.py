"""Turn mentions into a reading. Each rule uses the mentions that it understands, in this order."""

from askplot.catalog import Catalog
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import Phrase
from askplot.planners.embedded.reading import Reading
from askplot.planners.embedded.rules import (
    absences,
    adjectives,
    aggregates,
    arithmetic,
    asides,
    changes,
    combining,
    comparisons,
    compounds,
    counts,
    cycles,
    dates,
    exclusions,
    families,
    figures,
    firsts,
    flags,
    labels,
    leftovers,
    looks,
    nouns,
    presentation,
    rankings,
    sentences,
    shares,
    sorting,
    texts,
    units,
)
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Linking

RULES = (
    # What is asked for, and what the words are.
    asides.drop_preambles,
    asides.drop_background,
    sentences.drop_what_is_replaced,
    looks.drop_clauses_on_looks,
    looks.drop_chart_talk,
    arithmetic.read_formulas,
    arithmetic.convert_durations,
    units.derive_durations,
    firsts.read_first_crossings,
    nouns.refuse_the_impossible,
    sentences.settle_homonyms,
    sentences.drop_units_and_adjectives,
    nouns.keep_counted_words,
    presentation.read_chart,
    presentation.read_layout,
    texts.read_text_matches,
    texts.read_quoted_parts,
    compounds.absorb_unit_nouns,
    nouns.name_rows,
    nouns.prefer_rows,
    nouns.drop_given_words,
    figures.name_the_figure,
    figures.derive_takings,
    nouns.soften_verbs,
    nouns.remember_nouns,
    nouns.weigh_guessed_nouns,
    figures.name_plain_amounts,
    figures.read_years_of_names,
    units.accept_units,
    adjectives.read_qualities,
    presentation.read_bins,
    sorting.read_graded_order,
    sorting.read_directions,
    sorting.read_sort_verbs,
    compounds.join_compounds,
    figures.read_tallies,
    adjectives.read_comparatives,
    # What it is grouped by.
    presentation.refuse_empty_groups,
    presentation.refuse_empty_rankings,
    presentation.mark_axes,
    presentation.mark_groups,
    families.read_families_of_figures,
    # Phrases with a number that is no condition.
    changes.read_windows,
    changes.read_steps,
    changes.read_changes,
    shares.read_ratios,
    shares.read_shares_of_totals,
    shares.read_per,
    # Conditions.
    exclusions.read_exclusions,
    dates.read_relative_dates,
    dates.read_first_and_last,
    dates.read_dates,
    cycles.read_weekdays,
    cycles.read_parts,
    texts.read_missing,
    comparisons.read_ranges,
    comparisons.read_comparisons,
    comparisons.read_bounds,
    comparisons.read_ages,
    comparisons.read_equalities,
    labels.choose_columns_of_values,
    labels.read_values,
    families.read_families_of_flags,
    leftovers.read_removals,
    flags.read_listed_flags,
    flags.read_flags,
    absences.read_absences,
    absences.read_presences,
    combining.read_alternatives,
    combining.pool_exclusive,
    # What is computed.
    aggregates.read_metrics,
    rankings.read_top,
    rankings.read_limits,
    rankings.read_extremes,
    aggregates.free_aggregate_words,
    aggregates.read_aggregates,
    shares.read_shares,
    counts.read_counts,
    rankings.read_sorted_measure,
    # Whatever is left.
    leftovers.read_tones,
    leftovers.mark_axis_words,
    leftovers.refuse_stray_quantities,
    leftovers.read_terms,
    leftovers.account_for_words,
)


def interpret(mentions: list[Mention], linking: Linking, catalog: Catalog, previous: Reading | None = None) -> Reading:
    """What the question says, and no more. Raises Obstacle."""
    phrase = Phrase(mentions, linking.tokens)
    named = _tables_by_weight(phrase)
    scene = Scene(
        phrase,
        catalog,
        [*named, *(previous.tables if previous else ())] or [*linking.tables, *catalog.names][:1],
        previous,
    )
    scene.reading.tables = named
    scene.reading.named_tables = list(
        dict.fromkeys(
            m.table for m in phrase.mentions if m.kind == "table" and m.link and m.link.whole and not m.link.is_guess
        )
    )
    scene.reading.fallback_table = scene.tables[0]
    scene.reading.words = tuple(token.word for token in linking.tokens)
    for rule in RULES:
        rule(scene)
    return scene.reading


def _tables_by_weight(phrase: Phrase) -> list[str]:
    """The tables that the question touches, beginning with the one that is counted or measured."""
    named = [mention for mention in phrase.mentions if mention.table]
    named.sort(
        key=lambda m: (phrase.before(m, "distinct", "value").kind not in ("count", "aggregate"), not m.is_quantity)
    )
    return list(dict.fromkeys(mention.table for mention in named))
