"""Turn mentions into a reading. Each rule uses the mentions that it understands, in this order."""

from askplot.catalog import Catalog
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import Phrase
from askplot.planners.embedded.reading import Reading
from askplot.planners.embedded.rules import comparisons, dates, filters, leftovers, nouns, presentation, quantities
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Linking

RULES = (
    nouns.refuse_the_impossible,
    presentation.read_chart,
    comparisons.read_text_matches,
    nouns.absorb_unit_nouns,
    nouns.name_rows,
    nouns.soften_verbs,
    nouns.remember_nouns,
    nouns.read_qualities,
    presentation.read_bins,
    presentation.read_graded_order,
    presentation.read_order,
    nouns.join_compounds,
    nouns.read_tallies,
    nouns.read_comparatives,
    presentation.refuse_empty_groups,
    presentation.mark_axes,
    presentation.mark_groups,
    quantities.read_transforms,
    quantities.read_ratios,
    dates.read_relative_dates,
    dates.read_dates,
    dates.read_cycles,
    comparisons.read_missing,
    comparisons.read_ranges,
    comparisons.read_comparisons,
    comparisons.read_equalities,
    filters.read_routes,
    filters.read_values,
    filters.read_families,
    leftovers.read_removals,
    filters.read_flags,
    filters.read_absences,
    filters.combine_conditions,
    quantities.read_metrics,
    quantities.read_limits,
    quantities.read_extremes,
    quantities.read_aggregates,
    quantities.read_shares,
    quantities.read_counts,
    quantities.read_sorted_measure,
    leftovers.read_tones,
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
            m.table for m in phrase.mentions if m.kind == "table" and m.link and m.link.whole and m.link.quality > 0.6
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
