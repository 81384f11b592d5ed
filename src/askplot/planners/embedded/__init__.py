"""The planner that needs no language model.

retrieval    words -> every table, column, value and cue that they may mean
lexicon      those, as phrases with their evidence
parsing      phrases -> larger ones by the productions in `grammar/`; every way to account for all the words
composing    each of those -> whole queries, with what was left unsaid
candidates   queries -> plans, each with its probability by `scoring`
deciding     answer, offer choices, or decline
"""

from askplot.planners.embedded.completing import completions
from askplot.planners.embedded.planner import alternatives, chosen, plan, recovered
from askplot.planners.embedded.teaching import lesson_in, taught

__all__ = ["alternatives", "chosen", "completions", "lesson_in", "plan", "recovered", "taught"]
