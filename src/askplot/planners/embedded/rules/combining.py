"""Rules for how conditions combine. Unless these say otherwise, all must hold."""

from dataclasses import replace

from askplot.planners.embedded.phrase import use
from askplot.planners.embedded.reading import Condition, Term
from askplot.planners.embedded.rules.scene import Placed, Scene

_SHORTEST_DAYS = {"year": 365, "quarter": 89, "month": 28, "week": 7, "day": 1}


def read_alternatives(scene: Scene) -> None:
    """ "A or B" is one condition. "A and B or C" is (A and B) or C, unless B and C are about one column."""
    for joiner in scene.phrase.each("or"):
        placed = sorted(scene.placed, key=lambda each: each.start)
        left = next((each for each in reversed(placed) if each.start < joiner.start), None)
        right = next((each for each in placed if each.end > joiner.end and each is not left), None)
        if left is None or right is None or left.condition.measure or right.condition.measure:
            continue
        group, shared = [left], left.condition.field == right.condition.field
        while not shared and (earlier := _anded_before(scene, placed, group[0])):
            group.insert(0, earlier)
        first = left.condition if len(group) == 1 else Condition("all", parts=tuple(each.condition for each in group))
        either = Condition("any", left.condition.field if shared else None, parts=(first, right.condition))
        scene.placed = [Placed(either, group[0].start, right.end), *(p for p in placed if p not in (*group, right))]
        use(joiner)


def _anded_before(scene: Scene, placed: list[Placed], this: Placed) -> Placed | None:
    earlier = placed[placed.index(this) - 1] if placed.index(this) else None
    words = scene.reading.words[earlier.end : this.start] if earlier else ()
    return earlier if "and" in words and len(words) < 4 and earlier and not earlier.condition.measure else None


def pool_exclusive(scene: Scene) -> None:
    """No row is both in Texas and in Ohio, or in this year and the last, so naming both compares them."""
    pooled: list[Placed] = []
    for this in sorted(scene.placed, key=lambda each: each.start):
        new = this.condition
        twin = next((each for each in pooled if _exclude_each_other(each.condition, new)), None)
        if twin is None or new.field is None:
            pooled += [] if any(each.condition == new for each in pooled) else [this]
            continue
        old, compared = twin.condition, new.field
        if new.op == "in":
            values = tuple(dict.fromkeys((*old.values, *new.values)))
            twin.condition = replace(old, values=values, parts=(*(old.parts or (old,)), new))
        else:
            twin.condition, days = Condition("any", compared, parts=(old, new)), (new.values[1] - new.values[0]).days
            compared = replace(compared, grain=next(grain for grain, least in _SHORTEST_DAYS.items() if days >= least))
        scene.reading.terms.append(Term(compared, "listed"))
    scene.placed = pooled


def _exclude_each_other(one: Condition, other: Condition) -> bool:
    if one.field != other.field or one.op != other.op or one.negated or other.negated:
        return False
    if one.op == "during" and all((*one.values, *other.values)):
        return bool(one.values[1] <= other.values[0] or other.values[1] <= one.values[0])
    return one.op == "in" and set(one.values) != set(other.values)
