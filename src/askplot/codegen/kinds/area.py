"""Areas: lines that are filled down to zero, and stacked where they add up."""

from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.line import compile_line
from askplot.codegen.rankings import of_ranking
from askplot.codegen.words import Facts, evenly, say


def _sentence(facts: Facts) -> str | None:
    """A stack's top is its total, which is also the point that the chart marks."""
    sentence, chart, x = of_ranking(facts), facts.result.plan.chart, facts.x
    is_stacked = len(facts.groups) == 2 and chart.color and chart.stack in (None, "stack")
    if not (sentence and x and is_stacked and len(facts.measures) == 1 and facts.measures[0].additive):
        return sentence
    y = evenly(facts.measures[0], facts.result.frame[facts.measures[0].name])
    totals = facts.result.frame.groupby(x.name, observed=True)[y.name].sum()
    if totals.empty:
        return sentence
    return f"{sentence} The highest total is {say(y, totals.max())}, for {say(x, totals.idxmax())}."


KIND = Kind("Area chart", compile_line, _sentence)
