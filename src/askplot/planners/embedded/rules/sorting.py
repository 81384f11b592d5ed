"""Rules for the order of the answer. What only says how to sort is taken out of the question."""

from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, SHOWN
from askplot.planners.embedded.reading import Measure, Order, SortKey
from askplot.planners.embedded.rules.scene import Scene

_TARGET = (*SHOWN, "axis", "labels", "share", "extreme", "distinct")
_COMMANDS = frozenset({"display", "show", "list"})
_CLAUSE_ENDS = ("break", "chart")


def read_graded_order(scene: Scene) -> None:
    """ "from oldest to youngest", "from the most seats to the fewest", "cheapest first", "highest salary first"."""
    phrase = scene.phrase
    for first in phrase.each("extreme"):
        opener, named = phrase.before(first), phrase.run(phrase.following(first), *SHOWN)
        joiner = phrase.after(named[-1] if named else first)
        last = phrase.after(joiner)
        graded = joiner.value == "to" and last.is_("extreme")
        if graded or (joiner.word == "first" and last.kind in ("nothing", "break")):
            by = _sort_key(named) if any(m.is_quantity for m in named) else scene.about(first)
            scene.reading.order = Order(first.value == "high", by or "value")
            phrase.drop(first, joiner, last if graded else NOTHING, opener if opener.value == "from" else NOTHING)
            phrase.drop(*(m for m in named if m.kind != "table" or opener.kind == "break"))


def read_directions(scene: Scene) -> None:
    """ "sort by the y axis in descending order", "from low to high by name", "alphabetically"."""
    for direction in scene.phrase.each("direction"):
        target = _target_after(scene, direction) or _target_before(scene, direction)
        by_label = direction.value.endswith("alphabetical") or "chronological" in direction.text.lower()
        descending = direction.value in ("descending", "reverse alphabetical")
        _set_order(scene, descending, "label" if by_label else _sort_key(target), target)
        scene.phrase.drop(direction)


def read_sort_verbs(scene: Scene) -> None:
    """ "sorted by price", "rank the teams". But "how many were ordered by region" only groups."""
    phrase = scene.phrase
    for verb in phrase.each("sort"):
        target = phrase.run(phrase.following(verb), *_TARGET) if verb.word == "by" else []
        if target and target[0].is_label and phrase.word_before(verb) in ("were", "was", "are"):
            verb.kind, verb.value = "group", "by"
        else:
            extreme = next((mention.value for mention in target if mention.kind == "extreme"), None)
            _set_order(scene, extreme == "high" if extreme else None, _sort_key(target), target)
            phrase.drop(verb)


def _may_sort(mention: Mention) -> bool:
    """ "Rank" may be the verb, even where a column has that name."""
    return "sort" in mention.also


def _target_after(scene: Scene, direction: Mention) -> list[Mention]:
    phrase = scene.phrase
    verb, link = phrase.before(direction), phrase.after(direction)
    if link.kind == "sort" or (link.kind == "group" and link.value == "by"):
        target = phrase.run(phrase.following(link), *_TARGET)
        phrase.drop(link if target else NOTHING)
    else:
        introduced = phrase.word_after(direction) in ("of", "on") or verb.kind == "sort" or link.kind == "axis"
        target = phrase.run(phrase.following(direction), *_TARGET) if introduced else []
    if target and _may_sort(verb) and phrase.before(verb).kind in (*_CLAUSE_ENDS, "and", "nothing"):
        phrase.drop(verb)
    return target


def _target_before(scene: Scene, direction: Mention) -> list[Mention]:
    """The words before the direction are its target only if they make a clause of their own."""
    phrase = scene.phrase
    run = phrase.run(phrase.preceding(direction), *_TARGET)[::-1]
    if len(run) > 1 and run[-1].kind == "column" and _COMMANDS & set(phrase.between(run[-2], run[-1])):
        return run[-1:]
    if len(run) > 1 and _may_sort(run[0]):
        phrase.drop(run[0])
        return run[1:]
    if not run:
        return []
    by = phrase.before(run[0]) if phrase.before(run[0]).value == "by" else NOTHING
    first = run[0] if by is NOTHING else by
    verb = phrase.before(first)
    if not (_may_sort(verb) or run[0].kind == "axis" or _opens_clause(scene, first)):
        return []
    phrase.drop(by, verb if _may_sort(verb) else NOTHING)
    return run


def _opens_clause(scene: Scene, first: Mention) -> bool:
    before = scene.phrase.before(first)
    between = scene.phrase.between(before, first)
    if before.kind == "and":
        return bool(between) or scene.phrase.before(before).kind in _CLAUSE_ENDS
    return before.kind in _CLAUSE_ENDS or (before is not NOTHING and not _COMMANDS.isdisjoint(between))


def _sort_key(target: list[Mention]) -> SortKey | None:
    kinds = {mention.kind: mention for mention in reversed(target)}
    named = kinds.get("column", NOTHING)
    if "axis" in kinds:
        return "label" if kinds["axis"].value == "x" else "value"
    if named.is_quantity:
        return Measure(kinds["aggregate"].value, named.table, named.field) if "aggregate" in kinds else named.field
    if kinds.keys() & {"count", "aggregate", "share", "metric"}:
        return "value"
    return named.field if named.field and "labels" not in named.also else "label" if target else None


def _set_order(scene: Scene, descending: bool | None, by: SortKey | None, target: list[Mention]) -> None:
    earlier = scene.reading.order or Order()
    scene.reading.order = Order(earlier.descending if descending is None else descending, by or earlier.by)
    scene.phrase.drop(*(mention for mention in target if mention.kind != "metric"))
