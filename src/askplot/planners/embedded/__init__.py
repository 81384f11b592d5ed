"""The planner that needs no language model.

retrieval    words -> every table, column, value and cue that they may mean
mentions     one meaning for each stretch of words
rules        mentions -> what the question says (a Reading), with every word accounted for
followups    whether that leans on the question before; if so, `edits` applies it to that reading
completion   what it leaves unsaid: aggregates, periods, joins, the kind of chart
ranking      the same again for other meanings; the best reading wins
writing      a reading -> SQL, a chart and the steps in words
"""

from askplot.planners.embedded.planner import plan

__all__ = ["plan"]
