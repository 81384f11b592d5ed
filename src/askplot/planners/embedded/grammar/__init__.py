"""The productions. Each is pure, and none depends on its place here. `parsing` explains the patterns.

Kinds of phrase, beside the cues of `data/vocabulary/cues.yaml` and the sorts of column in `schema.sorts_of`:

column    a Field                     term     a Term
value     a Filter on labels          span     a Filter on time, with no column yet
test      a Filter with no column     filter   a Filter
measure   a Measure                   part     what can stand alone in a question
"""

from askplot.planners.embedded.grammar import (
    comparisons,
    conditions,
    counts,
    drawing,
    figures,
    formulas,
    groups,
    labels,
    rankings,
    times,
)
from askplot.planners.embedded.parsing import Grammar, Production

GRAMMAR = Grammar(
    rule
    for module in (figures, counts, comparisons, formulas, labels, conditions, times, groups, rankings, drawing)
    for declared in vars(module).values()
    if isinstance(declared, tuple)
    for rule in declared
    if isinstance(rule, Production)
)
