"""Which column goes on which axis."""

from __future__ import annotations

from dataclasses import replace

from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.parsing import Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term


@production("part", "axis compare:=? .. term|measure|counted", "term|measure|counted .. axis", cost=0.05)
def on_an_axis(_: Question, *phrases: Phrase | None) -> Meanings:
    axis, what = (
        next(each.value for each in phrases if each and (each.kind == "axis") == wanted) for wanted in (True, False)
    )
    if isinstance(what, Term):
        yield replace(what, role=what.role if what.role in ("counted", "distinct") else axis)
    else:
        yield what, *[Setting("x", what)] * (axis == "x")


@production("part", "'one|'a points group:per|group:each|'for term")
def one_point_each(_: Question, *phrases: Phrase) -> Meanings:
    yield Setting("points", "any"), replace(phrases[-1].value, role="label")
