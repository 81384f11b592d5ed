"""Rules for values that are to be left out: "without the $0 sales", "ignoring blanks", "nonzero"."""

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING
from askplot.planners.embedded.reading import Condition, Field
from askplot.planners.embedded.rules.scene import Scene

_ONLY_DENIES = ("no", "non", "never", "neither", "nor")


def read_exclusions(scene: Scene) -> None:
    """Numbers that name no column are those of the figure. Blanks are left out whether or not that is asked."""
    phrase = scene.phrase
    for cue in phrase.each("not", "sign"):
        if cue.value == "<>":
            if field := _figure(scene, cue, phrase.after(cue)):
                scene.place(Condition("in", field, (0,), negated=True), cue, _its_noun(scene, cue))
        elif cue.kind == "not" and cue.word not in (*_ONLY_DENIES, "not") and (listed := _listed(scene, cue)):
            _leave_out(scene, cue, listed)


def _listed(scene: Scene, cue: Mention) -> list[Mention]:
    """The numbers and blanks after the cue, with what joins them and any plural ending."""
    listed: list[Mention] = []
    for mention in scene.phrase.following(cue):
        marks = mention.is_("missing") or (
            mention.is_("number") and (mention.number <= 0 or set(mention.word) == {"9"})
        )
        if not (marks or (listed and (mention.kind in ("and", "or") or mention.word == "s"))):
            break
        listed.append(mention)
    return listed[:-1] if listed and listed[-1].kind in ("and", "or") else listed


def _leave_out(scene: Scene, cue: Mention, listed: list[Mention]) -> None:
    phrase, after = scene.phrase, scene.phrase.after(listed[-1])
    numbers = [mention for mention in listed if mention.kind == "number"]
    if not numbers:
        if not (after.kind == "column" and phrase.touches(listed[-1], after)):  # "without a missing price" names it
            phrase.drop(cue, *listed)
    elif field := _figure(scene, numbers[0], after):
        values = tuple(mention.number for mention in numbers)
        stated = [cue, *listed, _its_noun(scene, listed[-1])]
        scene.place(Condition("in", field, values, negated=True), *stated)
        phrase.drop(*stated)


def _its_noun(scene: Scene, last: Mention) -> Mention:
    """The "transfers" of "$0 transfers" only says what such rows are."""
    after = scene.phrase.after(last)
    again = after.is_quantity and (scene.previous or any(m.is_quantity for m in scene.phrase.preceding(last)))
    return after if scene.phrase.touches(last, after) and (after.kind in ("word", "table") or again) else NOTHING


def _figure(scene: Scene, number: Mention, after: Mention) -> Field | None:
    if number.token and number.token.is_money:
        return schema.money_of(scene.catalog, scene.tables[0], [m.field for m in scene.phrase.quantities if m.field])
    if after.is_quantity and scene.phrase.touches(number, after):
        return after.field
    named = {m.field for m in scene.phrase.quantities if not m.role} or {
        f for f in scene.earlier_fields if f.is_quantity
    }
    lowest = number.number if number.kind == "number" else 0
    holding = {f for f in schema.quantities(scene.catalog, scene.tables[0]) if f.column.minimum == lowest}
    fields = named or (holding if lowest else None) or {grains.figure_of(scene.catalog, scene.tables[0])}
    return fields.pop() if len(fields) == 1 else None
