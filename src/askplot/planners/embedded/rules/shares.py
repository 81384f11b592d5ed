"""Rules for one figure over another: ratios, amounts per person, rates of a condition, and shares of a total."""

from dataclasses import replace

from askplot.planners.embedded import grains, periods
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, THINGS, use
from askplot.planners.embedded.reading import BY, Condition, Measure
from askplot.planners.embedded.rules.arithmetic import combine
from askplot.planners.embedded.rules.scene import Placed, Scene
from askplot.retrieval import vocabulary

_PEOPLE = ("person", "resident", "inhabitant", "population")
_STATING = frozenset({"is", "are", "was", "were", "has", "have", "had"})
_LEAVING_OUT = ("excluding", "except", "ignoring", "ignore", "leaving", "leave", "skip", "omitting", "exclude")
_DAYS = {"day": 1, "week": 7, "month": 30.5, "quarter": 91, "year": 365}
_DOUBT_OF_DIVIDING = 0.1  # a column that is a share already would do better


def read_ratios(scene: Scene) -> None:
    """ "ratio of tips to bills"; with no two numbers, "ratio" asks for shares."""
    phrase = scene.phrase
    for cue in (cue for cue in phrase.each("ratio") if cue.value != "capita"):
        pair = [mention for mention in phrase.quantities if not mention.used][:2]
        if len(pair) == 2:
            _divide(scene, pair[0], pair[1])
            use(cue, *phrase.each("range"))
        else:
            cue.kind, cue.value = "share", "share"


def read_shares_of_totals(scene: Scene) -> None:
    """ "share of total sales" and "of world sales" are the share of sales: the total is what it is divided by."""
    phrase = scene.phrase
    for cue in phrase.each("share"):
        total = phrase.after(cue)
        if (
            total.is_("value")
            and total.link
            and set(total.link.target.values) <= set(total.column.aggregates)
            and phrase.before(cue).kind == "value"
        ):
            phrase.drop(total)
        if total.is_("aggregate") and total.value == "sum" and phrase.after(total).kind in ("column", "table"):
            phrase.drop(total)


def read_per(scene: Scene) -> None:
    """ "profit per unit", "deaths per 100 cases", "crimes per capita", "per 100,000 people"."""
    phrase = scene.phrase
    for cue in (mention for mention in phrase.mentions if mention.value in ("per", "capita")):
        top, bottom = phrase.before(cue), phrase.after(cue, "number")
        number = phrase.after(cue)
        if not (cue.value == "per" and number.is_("number") and number.number >= 100 and phrase.touches(cue, number)):
            number = NOTHING
        if number is not NOTHING and top.is_quantity and bottom.is_quantity and not bottom.column.stock:
            _divide(scene, top, bottom, number.number)
            use(cue, number)
        elif cue.value == "capita" or number is not NOTHING:
            scene.reading.people = 1 if number is NOTHING else number.number
            use(cue, number, bottom if bottom.word in _PEOPLE else NOTHING)
        elif top.is_quantity and top.field == bottom.field:
            phrase.drop(cue, bottom)  # "budget per episode" is the Episode Budget
        elif _can_divide(top, bottom) and bottom.column.distinct > 12 and scene.reading.kind != "scatter":
            _divide(scene, top, bottom)


def _can_divide(top: Mention, bottom: Mention) -> bool:
    priced = top.is_quantity and bottom.is_quantity and not bottom.column.rate
    priced = priced and (
        top.word in ("price", "cost")
        or (top.word == "rent" and bottom.length > 1)
        or (top.column.additive and bottom.word in vocabulary().units)
    )
    return top.field != bottom.field and (_are_amounts(top, bottom) or (priced and not top.used and not bottom.used))


def _are_amounts(*mentions: Mention) -> bool:
    return all(mention.is_quantity and not mention.used and mention.column.additive for mention in mentions)


def _divide(scene: Scene, top: Mention, bottom: Mention, scale: float = 1, function: str = "ratio") -> None:
    aggregate = scene.phrase.before(top)
    if aggregate.value in ("median", "percentile") and top.field and bottom.field and scale == 1:  # of each row's own
        top.field, top.end, top.rivals = combine(scene, top.field, "/", bottom.field), bottom.end, []
        scene.phrase.drop(bottom)
        return
    usual = "sum" if _are_amounts(top, bottom) else "mean"  # a sum over a mean would grow with the rows
    parts = tuple(Measure(usual, m.table, m.field) for m in (top, bottom))
    scene.reading.add_measure(Measure(function, top.table, parts=parts, number=scale))
    scene.phrase.drop(aggregate if aggregate.value in ("sum", "mean") else NOTHING)
    use(top, bottom)


def read_shares(scene: Scene) -> None:
    """ "what percent were late" is the rate of a condition; "share of sales by region" divides a total."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("share"):
        use(cue)
        before, after = phrase.before(cue, "aggregate"), _divided(scene, cue)
        owns = cue.text.lower().startswith("as") or phrase.between(before, cue) in ([], ["share"])
        if owns and _are_amounts(before, after) and before.field != after.field and phrase.word_after(cue) == "of":
            _divide(scene, before, after, function="fraction")  # "tip as a percentage of the bill"
        elif part := _stated_part(scene, cue, after):
            _divide(scene, part, after, function="fraction")
        elif cue.value != "rate" and (reading.says("changed", "difference") or reading.transform == "change"):
            reading.transform = "growth"  # "the change in percent"
        elif _is_shown_already(scene, cue):
            continue
        elif owned := _owned_share(scene, cue):
            _read_rate(scene, *owned)
        elif _may_be_rate(scene, after) and (condition := _rated(scene, cue, after)):
            _read_rate(scene, condition, after)
        elif cue.value == "rate":
            reading.tones.add("rate")
        else:
            reading.transform = reading.transform or "share"
            reading.doubt += _DOUBT_OF_DIVIDING
            if before.is_quantity and phrase.touches(before, cue) and cue.word.startswith("percent"):
                reading.tones.add("own share")


def _divided(scene: Scene, cue: Mention) -> Mention:
    """What follows the cue, past the conditions in "share of Ohio's 2020 sales"."""
    phrase = scene.phrase
    after = phrase.after(cue, "aggregate")
    if after.used and after.kind in ("value", "number") and phrase.word_after(cue) == "of":
        following = next((m for m in phrase.following(cue) if not m.used and m.kind != "whole"), NOTHING)
        return following if following.is_quantity and phrase.before(following).used else after
    return after


def _stated_part(scene: Scene, cue: Mention, whole: Mention) -> Mention | None:
    """ "what share of all rides are by bus", where the whole and the part each have a column."""
    phrase = scene.phrase
    part = phrase.after(whole, "group", "range")
    stated = not (_STATING | {"from", "took"}).isdisjoint(phrase.between(whole, part))
    fits = _are_amounts(whole, part) and part.field != whole.field and phrase.word_after(cue) == "of"
    return part if fits and stated and part.column.maximum <= whole.column.maximum else None


def _owned_share(scene: Scene, cue: Mention) -> tuple[Condition, Mention] | None:
    """ "Labour's vote share", "India's share of import value": the owner's part of an amount."""
    phrase = scene.phrase
    before = phrase.before(cue)
    amount = before if before.is_quantity else phrase.after(cue, "value", "whole", "aggregate", "number", "table")
    owner = phrase.before(before) if amount is before else before
    own = [p.condition for p in scene.placed if (p.start, p.end) == (owner.start, owner.end) and p.condition.pins]
    fits = cue.word == "share" and owner.kind == "value" and _are_amounts(amount) and not amount.role
    by_time = all(m.kind == "period" or m.is_timeline for m in phrase.mentions if m.role in BY)
    return (own[0], amount) if own and fits and (amount is not before or by_time) else None


def _may_be_rate(scene: Scene, of: Mention) -> bool:
    """In "the murder rate in Texas" a number is measured, and Texas only narrows the rows."""
    measured = [m for m in scene.phrase.quantities if not m.used and not m.role and not m.optional and m is not of]
    of_level = of.is_quantity and not of.used and not of.role and not of.column.additive
    return scene.reading.kind != "treemap" and not (measured or of_level or scene.reading.fields)


def _is_shown_already(scene: Scene, cue: Mention) -> bool:
    """By a column of rates, by the slices of a pie, or by the counts that an earlier sentence asked for."""
    phrase, reading = scene.phrase, scene.reading
    beside = [
        m.column for m in (phrase.after(cue, "table"), phrase.before(cue)) if m.is_quantity and not scene.is_placed(m)
    ]
    afterthought = any(m.text in ".?" for m in phrase.preceding(cue)) and phrase.after(cue).kind not in THINGS
    rates = any(column.rate or column.unit == "%" for column in beside) or any(
        m.function == "rate" for m in reading.measures
    )
    return rates or reading.kind == "pie" or (afterthought and phrase.has("count"))


def _read_rate(scene: Scene, condition: Condition, of: Mention) -> None:
    scene.placed = [placed for placed in scene.placed if placed.condition is not condition]
    if _are_amounts(of) and not of.role:  # "what share of revenue is from Texas"
        whole = Measure("sum", of.table, of.field)
        scene.reading.add_measure(Measure("fraction", of.table, parts=(replace(whole, when=condition), whole)))
        use(of)
    else:
        scene.reading.add_measure(Measure("rate", condition.fields[0].table, when=condition))
        use(of if of.is_plural and not of.role and _names_the_rows(scene, of) else NOTHING)


def _names_the_rows(scene: Scene, noun: Mention) -> bool:
    """ "what share of items", where each row has its own Item; "of days", where each is a day."""
    if noun.kind == "period" and noun.value in _DAYS and len(grains.grain_of(scene.catalog, scene.tables[0])) == 1:
        return 0.9 < periods.days_apart(scene.period_field(noun)) / _DAYS[noun.value] < 1.5  # markets close at weekends
    return noun.is_label and noun.field is not None and noun.field.is_nearly_unique


def _rated(scene: Scene, cue: Mention, of: Mention) -> Condition | None:
    """The condition whose rate is asked for: the one right before "rate", else the last of the sentence."""
    phrase = scene.phrase
    stop = next((m.start for m in phrase.following(cue) if m.text in (".", "?")), len(phrase.tokens))
    compared = {term.field for term in scene.reading.terms if term.role == "listed" and not term.optional}
    usable = [p for p in scene.placed if p.condition.fields and p.condition.field not in compared]
    usable = [p for p in usable if not (p.condition.negated and scene.reading.words[p.start] in _LEAVING_OUT)]
    usable = [p for p in usable if not (of.is_quantity and not of.used and cue.end <= p.start < of.start)]  # the whole
    usable = sorted(
        (p for p in usable if cue.value != "rate" or not p.condition.fields[0].is_timeline), key=lambda p: p.start
    )
    following = [placed for placed in usable if cue.end <= placed.start < stop]
    timeless = [placed for placed in following if not placed.condition.fields[0].is_timeline]
    # With nothing to break a share down by, even "in Texas" or "in 2020" must be the part that is meant.
    ungrouped = (
        not phrase.has_role(*BY, "ranked") and not compared and not any(m.is_label for m in phrase.each("column"))
    )
    found = (
        [placed for placed in usable if placed.end == cue.start]
        or [placed for placed in timeless if not _sets_scope(scene, cue, placed)]
        or ((timeless or following) if ungrouped else [])
    )
    return found[-1].condition if found else None


def _sets_scope(scene: Scene, cue: Mention, placed: Placed) -> bool:
    """ "share of sales by product in Texas": what follows the grouping, or "among", only narrows the rows."""
    between = [m for m in scene.phrase.following(cue) if m.start < placed.start]
    words = scene.reading.words[max(placed.start - 2, 0) : placed.start]
    placed_in = words[-1:] in (("in",), ("for",), ("among",)) and not placed.condition.fields[0].is_quantity
    clause = not {"that", "who", "which"}.isdisjoint(scene.reading.words[cue.end : placed.start])
    states = clause or not _STATING.isdisjoint(words) or scene.phrase.after(cue).value == "each"
    return not states and (any(m.role in BY and m.kind != "value" for m in between) or placed_in)
