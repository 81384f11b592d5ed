"""Rules for what is computed: rankings, aggregates, counts, shares and changes."""

from dataclasses import replace

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Order, Term
from askplot.planners.embedded.rules.nouns import is_entity
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_THINGS = ("column", "table", "period")
_DEFAULT_TOP = 10
_MOST_ROWS = 10_000
_HAVING = frozenset({"with", "has", "have", "had", "having", "is", "was", "are", "were", "who", "that"})


def read_limits(scene: Scene) -> None:
    """ "top 5 states", "the 10 busiest days", "bottom 3", "5 teams with the most wins"."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("top"):
        number = next((m for m in (phrase.after(cue), phrase.before(cue)) if m.is_("number")), NOTHING)
        if phrase.word_after(number) in ("%", "percent"):
            raise Obstacle("I can show the top few, but not a top percentage.")
        ranked = phrase.after(cue, "number", "extreme", "value")
        reading.extreme = cue.value
        reading.limit = _count(number) if number is not NOTHING else _DEFAULT_TOP if ranked.is_plural else None
        _mark_ranked(ranked)
        use(cue, number)
    for number in phrase.each("number") if phrase.has("extreme") or reading.order else ():
        before, after = phrase.before(number), phrase.after(number, "extreme", "value")
        if (
            reading.limit is None
            and (after.kind in _THINGS or "extreme" in (before.kind, phrase.after(number).kind))
            and number.word != "one"
        ):
            reading.limit = _count(number)
            _mark_ranked(after)
            use(number, before if before.kind == "relative" else NOTHING)


def _count(number: Mention) -> int:
    if number.number < 1 or number.number % 1:
        raise Obstacle(f"I can't show {number.text} of something.", "unclear")
    return min(int(number.number), _MOST_ROWS)


def _mark_ranked(mention: Mention) -> None:
    if mention.is_(*_THINGS) and not mention.is_quantity:
        mention.role, mention.optional = "ranked", False


def read_extremes(scene: Scene) -> None:
    """ "the highest price in each city" is an aggregate; "the city with the highest price" is a ranking."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("extreme"):
        after = phrase.after(cue, "number", "value")
        _prefer_what_it_is_about(scene, cue, after)
        implied = None if after.is_quantity else _implied(scene, cue)
        end = cue.value if implied is None or implied[1] else {"high": "low", "low": "high"}[cue.value]
        if cue.word in ("best", "worst") and not cue.about and any(_is_harm(m) for m in phrase.mentions):
            end = "high" if cue.word == "worst" else "low"
        if _is_ranking(scene, cue, after, implied is not None):
            reading.extreme = end
            if not any(m.role == "ranked" for m in phrase.mentions):
                _mark_ranked(_ranked_by(scene, cue, after))
            if (
                cue.word in ("most", "fewest", "least")
                and after.is_("column", "table")
                and not after.role
                and not after.is_quantity
            ):
                read_count(scene, replace(cue, value="quantity"))  # "the most products"
            if implied:
                reading.terms.append(Term(implied[0], "measure"))
            use(cue)
        elif implied:
            reading.add_measure(Measure("max" if end == "high" else "min", implied[0].table, implied[0]))
            use(cue)
        else:
            cue.kind, cue.value = "aggregate", "max" if end == "high" else "min"


def _is_harm(mention: Mention) -> bool:
    return (mention.is_quantity or mention.kind in ("table", "value")) and mention.word in vocabulary().harms


def _prefer_what_it_is_about(scene: Scene, cue: Mention, after: Mention) -> None:
    """ "the longest petals" is their length, and not their width."""
    for link in after.rivals if after.is_quantity else ():
        if link.target.kind == "column" and not set(cue.about).isdisjoint(words_of(link.target.column)):
            after.link, after.field = link, Field.of(scene.catalog.table(link.target.table).columns[link.target.column])


def _implied(scene: Scene, cue: Mention) -> tuple[Field, bool] | None:
    """The column that a superlative speaks of, and whether it rises with the quality."""
    phrase = scene.phrase
    if cue.word in ("biggest", "largest", "smallest", "best", "worst") and cue.end - cue.start == 1:
        if (
            any(m.is_quantity or m.kind in ("count", "aggregate", "share", "metric") for m in phrase.mentions)
            or phrase.after(cue).kind == "nothing"
        ):
            return None
        field = schema.column_about(scene.catalog, scene.tables[:1], cue.about) or schema.principal_quantity(
            scene.catalog, scene.tables[0]
        )
        return (field, True) if field else None
    if field := scene.about(cue):
        return field, True
    if "age" in cue.about and (born := next(iter(scene.timelines()), None)):
        return born, False
    if cue.about and not any(m.is_quantity and m.role == "by" for m in scene.phrase.mentions):
        raise Obstacle(f"“{cue.text}” needs a column of {cue.about[0]}, and I found none.", "absent")
    return None


def _is_ranking(scene: Scene, cue: Mention, after: Mention, implied: bool) -> bool:
    phrase = scene.phrase
    ranked = [mention for mention in phrase.mentions if mention.role == "ranked"]
    if scene.reading.extreme or scene.reading.limit or ranked or scene.reading.tones & {"when", "where", "which"}:
        return True
    if implied:
        grouped = any(m.role in ("each", "by", "per") for m in phrase.mentions)
        measured = (
            "amount" in scene.reading.tones or phrase.has("count") or any(m.is_quantity for m in phrase.preceding(cue))
        )
        things = after.kind in _THINGS or phrase.before(cue).kind in _THINGS or phrase.after(cue).kind == "value"
        return things and not (grouped or measured)
    owner = phrase.before(cue)
    owned = owner.kind in _THINGS and not owner.is_quantity and owner.role not in ("each", "by", "per")
    if owned and (_HAVING & set(phrase.between(owner, cue)) or cue.word in ("most", "least", "fewest")):
        return True
    if phrase.after(cue, "count").is_quantity and phrase.after(cue).kind in ("count", "column"):
        return False
    if (
        after.kind == "table"
        and not after.is_plural
        and cue.word in ("highest", "lowest")
        and schema.main_quantity(scene.catalog, after.table)
    ):
        return False
    return not (
        after.kind == "column"
        and after.field is not None
        and after.field.is_timeline
        and phrase.touches(cue, after)
        and cue.word in ("highest", "lowest")
    )


def _ranked_by(scene: Scene, cue: Mention, after: Mention) -> Mention:
    """The things that are ranked: before "with the most", or after "most common"."""
    things = [m for m in scene.phrase.preceding(cue) if m.is_(*_THINGS) and not m.is_quantity and not m.role]
    if after.is_(*_THINGS) and not after.is_quantity and (not things or cue.end - cue.start > 1):
        following = scene.phrase.after(after)
        return (
            following
            if after.kind == "table"
            and following.kind in ("period", "column")
            and scene.phrase.touches(after, following)
            else after
        )
    return things[0] if things else NOTHING


def read_aggregates(scene: Scene) -> None:
    """ "average price", "total number of seats", "min and max age", "90th percentile of delay"."""
    phrase = scene.phrase
    for mention in phrase.each("column"):  # a column may be called Total, but not in "total sales"
        following = phrase.after(mention, "count")
        if (
            "aggregate" in mention.also
            and following.is_quantity
            and following.field != mention.field
            and phrase.between(mention, phrase.after(mention)) in ([], ["of"])
        ):
            mention.kind, mention.value = "aggregate", mention.also["aggregate"]
    for cue in phrase.each("aggregate", "quartile"):
        function, fraction = _function(scene, cue)
        target = phrase.after(cue, "count", "aggregate", "distinct", "value", "break", "share")
        if target.kind == "and" and phrase.after(target).kind in ("aggregate", "extreme"):
            target = phrase.after(target, "aggregate", "count", "and")
        per = NOTHING
        if target.is_("period") and not target.role and phrase.after(target, "count").kind in ("column", "table"):
            per, target = target, phrase.after(target, "count")
        target = _past_qualifier(scene, target)
        if target.is_("table") and function != "sum" and phrase.after(cue) is target and not target.is_plural:
            if quantity := schema.main_quantity(scene.catalog, target.table):  # "average rating", in a table of ratings
                target.kind, target.field = "column", quantity
        if _can_aggregate(target, function):
            _aggregate_list(scene, Measure(function, target.table, target.field, number=fraction), target, per)
        elif not _aggregate_counts(scene, cue, function, target, per):
            scene.reading.function = (
                scene.reading.function if function == "sum" and scene.reading.function else function
            )
            scene.reading.fraction = fraction
            scene.reading.doubt += 0.25 * (function != "sum" and target.kind == "column")
        use(cue)


def _function(scene: Scene, cue: Mention) -> tuple[str, float]:
    if cue.kind == "quartile":
        return "percentile", float(cue.value)
    if cue.value != "percentile":
        return cue.value, 1
    number = scene.phrase.before(cue)
    if not (number.is_("number") and 0 <= number.number <= 100):
        raise Obstacle("Which percentile? Ask for one, such as “the 90th percentile”.", "unclear")
    use(number)
    return "percentile", number.number / 100


def _past_qualifier(scene: Scene, target: Mention) -> Mention:
    following = scene.phrase.after(target)
    return (
        following
        if (target.optional or target.used) and following.is_quantity and scene.phrase.touches(target, following)
        else target
    )


def _can_aggregate(target: Mention, function: str) -> bool:
    if target.kind != "column" or target.field is None:
        return False
    column = target.column
    if function in ("min", "max") and column.dated:
        return True
    if function == "mean" and schema.yes_value(column) is not None:
        return True
    typed_in_full = (
        target.link is not None
        and target.link.whole
        and not target.is_plural
        and target.word in words_of(column.name)[-1:]
    )
    return column.numeric and (
        target.is_quantity or (typed_in_full and function != "sum") or (typed_in_full and not column.time)
    )


def _aggregate_list(scene: Scene, measure: Measure, target: Mention, per: Mention) -> None:
    """An aggregate reaches along a list: "average price and weight"."""
    phrase = scene.phrase
    if per is not NOTHING and measure.function != "sum" and target.column.additive:
        scene.reading.tones.add(f"per {per.value}")
        use(per)
    while True:
        if (yes := schema.yes_value(target.column)) is not None and measure.function == "mean":
            scene.reading.add_measure(Measure("rate", target.table, when=Condition("in", target.field, (yes,))))
        else:
            scene.reading.add_measure(replace(measure, table=target.table, field=target.field))
        if target.role in ("x", "y") and target.field:
            scene.reading.tones.add(f"{target.role}={target.field.name}")
        use(
            target,
            *(
                m
                for m in phrase.preceding(target)[:2]
                if m.kind in ("count", "share") and phrase.after(m, "count") is target
            ),
        )
        joiner = phrase.after(target)
        target = phrase.after(joiner, "and")
        if (
            not (joiner.kind == "and" or joiner.text == ",")
            or not (target.is_("column") and target.is_quantity)
            or target.role
        ):
            return


def _aggregate_counts(scene: Scene, cue: Mention, function: str, target: Mention, per: Mention) -> bool:
    """ "total orders" counts them; "average number of orders per day" counts them, then averages."""
    phrase = scene.phrase
    if target.kind == "table" and not target.is_plural and phrase.word_after(target) in vocabulary().vague_nouns:
        return False  # "total order value"
    counts = (
        phrase.after(cue).kind == "count"
        or target.kind == "table"
        or (target.kind == "column" and is_entity(scene, target))
    )
    if function == "sum":
        if counts and phrase.after(cue).kind != "count":
            cue.kind, cue.value = "count", "total"
            read_count(scene, cue)
        return counts
    if not counts:
        return False
    unit = (
        per
        if per is not NOTHING
        else next((m for m in phrase.following(cue) if m.is_(*_THINGS) and m.role in ("per", "each")), NOTHING)
    )
    if unit is NOTHING:
        return False
    field = (
        scene.period_field(unit) if unit.kind == "period" else unit.field or schema.identity(scene.catalog, unit.table)
    )
    scene.reading.add_measure(Measure(function, target.table or scene.tables[0], per=field, inner="count"))
    use(
        unit,
        target if target.kind in ("table", "column") else NOTHING,
        phrase.after(cue) if phrase.after(cue).kind == "count" else NOTHING,
    )
    return True


def read_counts(scene: Scene) -> None:
    """ "how many orders", "number of distinct cities", "count by team"."""
    for cue in scene.phrase.each("count"):
        read_count(scene, cue)


def read_count(scene: Scene, cue: Mention) -> None:
    phrase, reading = scene.phrase, scene.reading
    target = _counted(scene, cue)
    use(cue)
    if cue.value != "loose":
        reading.tones.add("count rows" if cue.value == "rows" else "how many")
    between = [m for m in phrase.following(cue) if m.start < target.start]
    distinct = (
        any(m.kind == "distinct" or m.word == "different" for m in between) or phrase.before(cue).kind == "distinct"
    )
    rows = next((rival.target.table for rival in target.rivals if rival.target.kind == "table"), None)
    if (
        rows
        and target.is_quantity
        and cue.value in ("quantity", "rows")
        and (target.column.unit or target.column.type == "decimal")
    ):
        target.kind, target.table = "table", rows  # "how many sales", where a sale has an amount called Sales
    others = any(m.is_quantity and m is not target for m in phrase.mentions)
    as_noun = (
        cue.value != "rows"
        or schema.tally(scene.catalog, target.table or scene.tables[0])
        or (target.start < cue.start and others)
    )
    if target.is_quantity and target.field and not distinct and as_noun:
        if not target.used:
            reading.terms.append(Term(target.field, target.role, counted=True))
            reading.doubt += 0.1 * (
                cue.value == "quantity"
                and target.column.type == "decimal"
                and target.link is not None
                and target.link.how == "synonym"
            )
        use(target)
    elif cue.value in ("amount", "loose") and not (cue.value == "loose" and target.kind in ("table", "column")):
        reading.tones.add("amount")
    elif target.kind == "column" and target.field:
        role = target.role if target.role in ("x", "color", "facet") else "distinct" if distinct else ""
        reading.terms.append(Term(target.field, role, counted=True, entity=is_entity(scene, target)))
        reading.tones.add("counted")
        use(target)
    elif target.kind == "period" and cue.value == "quantity" and not target.role:
        reading.add_measure(Measure("distinct", scene.tables[0], scene.period_field(target)))
        use(target)
    else:
        reading.tones.add("counted")
        if target.kind == "table":
            reading.add_measure(Measure("count", target.table))
            if target.link or target.word not in ("item", "thing", "case"):
                reading.counted_tables.add(target.table)
            use(target)


def _counted(scene: Scene, cue: Mention) -> Mention:
    """What follows the cue, past any conditions on it; or what precedes it, as in "order count"."""
    phrase = scene.phrase
    for mention in phrase.following(cue):
        passed = mention.kind in ("distinct", "count", "aggregate", "labels") or mention.word == "different"
        conditional = any(p.start <= mention.start < p.end for p in scene.placed) or (
            mention.kind in ("and", "relation") and phrase.before(mention).kind == "value"
        )
        if not (passed or conditional):
            following = phrase.after(mention, "column") if phrase.after(mention).optional else phrase.after(mention)
            if mention.kind == "table" and mention.link is None and following.is_quantity and not following.role:
                use(mention)  # "how many people were injured"
                return following
            if mention.kind in _THINGS and not (
                mention.optional and mention.kind == "column" and not mention.is_quantity
            ):
                return mention
            break
    before = phrase.before(cue)
    return (
        before
        if before.is_("table", "column")
        and phrase.touches(before, cue)
        and not (before.role and before.kind == "column" and not before.is_quantity)
        else NOTHING
    )


def read_metrics(scene: Scene) -> None:
    """A metric of the dictionary, by its name or a synonym."""
    for mention in scene.phrase.each("metric"):
        assert mention.link is not None
        metric = next(m for m in scene.catalog.table(mention.table).metrics if m.name == mention.link.target.column)
        scene.reading.add_measure(Measure("metric", mention.table, metric=metric))
        use(mention)


def read_ratios(scene: Scene) -> None:
    """ "ratio of tips to bills", "profit per unit", "crimes per capita", "per 100,000 people"."""
    phrase, reading = scene.phrase, scene.reading
    for cue in (m for m in phrase.mentions if m.is_("ratio") or (m.kind == "group" and m.value == "per")):
        before, after = phrase.before(cue), phrase.after(cue)
        scaled = after.is_("number") and after.number >= 100 and cue.kind == "group"
        below = phrase.after(after)
        if scaled and before.is_quantity and below.is_quantity and not below.column.stock:
            _add_ratio(scene, before, below, after.number)  # "deaths per 100 cases"
            use(cue, after)
        elif cue.value == "capita" or scaled:
            reading.tones.add("per capita")
            reading.window = int(after.number) if scaled else 1
            people = phrase.after(after) if scaled else NOTHING
            use(
                cue,
                after if scaled else NOTHING,
                people if people.word in ("person", "resident", "inhabitant", "population") else NOTHING,
            )
        elif cue.kind == "ratio":
            pair = [m for m in phrase.each("column") if m.is_quantity][:2]
            if len(pair) == 2:
                _add_ratio(scene, *pair)
                use(cue, *phrase.each("range"))
            else:
                cue.kind, cue.value = "share", "share"
        elif (
            before.is_("column")
            and before.is_quantity
            and after.is_("column")
            and after.is_quantity
            and before.column.additive
            and after.column.additive
            and after.column.distinct > 12
            and not reading.kind == "scatter"
        ):
            _add_ratio(scene, before, after)


def _add_ratio(scene: Scene, top: Mention, bottom: Mention, scale: float = 1) -> None:
    parts = tuple(Measure("sum" if m.column.additive else "mean", m.table, m.field) for m in (top, bottom))
    scene.reading.add_measure(Measure("ratio", top.table, parts=parts, number=scale))
    use(top, bottom)


def read_shares(scene: Scene) -> None:
    """ "what percent were late" and "arrest rate" are rates of a condition; "share of sales by region" divides a total."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("share"):
        use(cue)
        near = [m for m in (phrase.after(cue, "table"), phrase.before(cue)) if m.is_quantity]
        before, after = phrase.before(cue, "aggregate"), phrase.after(cue, "aggregate")
        if (
            before.is_quantity
            and after.is_quantity
            and before.field != after.field
            and not (before.used or after.used)
            and cue.text.lower().startswith("as")
        ):
            _add_ratio(scene, before, after)  # "tip as a percentage of the bill"
            reading.tones.add("fraction")
            continue
        if reading.tones & {"changed", "difference"} or reading.transform == "change":
            reading.transform = "growth"  # "the change in percent"
            continue
        if any(m.column.rate or m.column.unit == "%" for m in near) or any(
            m.function == "rate" for m in reading.measures
        ):
            continue
        target = _rated(scene, cue)
        if target and reading.kind not in ("pie", "treemap"):
            scene.placed = [placed for placed in scene.placed if placed.condition is not target]
            if after.is_("column") and after.is_quantity and after.column.additive and not after.role:
                whole = Measure("sum", after.table, after.field)  # "what share of revenue is from Texas"
                reading.add_measure(Measure("ratio", after.table, parts=(replace(whole, when=target), whole)))
                reading.tones.add("fraction")
                use(after)
            else:
                reading.add_measure(
                    Measure("rate", target.fields[0].table if target.fields else scene.tables[0], when=target)
                )
        elif reading.kind == "pie" or (
            phrase.has("count")
            and any(m.text in ".?" for m in phrase.preceding(cue))
            and phrase.after(cue).kind not in _THINGS
        ):
            continue  # the slices, or the counts that were asked for, show the proportions
        elif cue.value == "rate":
            reading.tones.add("rate")
        else:
            reading.transform = reading.transform or "share"
            reading.doubt += 0.1  # a column that is a share already would do better


def _rated(scene: Scene, cue: Mention) -> Condition | None:
    """The condition whose rate is asked for: the one right before "rate", else the last of the sentence."""
    stop = next((m.start for m in scene.phrase.following(cue) if m.text in (".", "?")), len(scene.phrase.tokens))
    usable = [
        p
        for p in scene.placed
        if (p.condition.fields and not p.condition.parts) or (p.condition.op == "any" and not p.condition.field)
    ]
    before = [p for p in usable if p.end == cue.start]
    following = [p for p in usable if cue.end <= p.start < stop]
    timeless = [p for p in following if not p.condition.fields[0].is_timeline]
    said = [p for p in timeless if not _sets_scope(scene, p.start)] or timeless[-1:] * (
        not any(m.role for m in scene.phrase.mentions)
    )
    if before or said:
        return (before or said)[-1].condition
    return (
        following[-1].condition
        if following
        and not any(m.role for m in scene.phrase.mentions)
        and not scene.reading.terms
        and not list(scene.phrase.each("column"))
        else None
    )


def _sets_scope(scene: Scene, start: int) -> bool:
    """ "share of sales by product in Texas": what follows the grouping, or "among", only narrows the rows."""
    grouped = any(m.role in ("by", "each", "per") and m.start < start for m in scene.phrase.mentions if m.start > 3)
    words = [token.word for token in scene.phrase.tokens[max(start - 2, 0) : start]]
    return grouped or (
        bool({"in", "for", "among", "at"} & set(words[-1:])) and not {"is", "are", "was", "were"} & set(words)
    )


def read_transforms(scene: Scene) -> None:
    """ "cumulative", "7-day rolling average", "year-on-year growth", "how many more"."""
    phrase, reading = scene.phrase, scene.reading
    for cue in phrase.each("aggregate"):  # "7-day average"
        unit = phrase.before(cue)
        if (
            cue.value == "mean"
            and "period" in unit.also
            and not unit.is_plural
            and phrase.before(unit).is_("number")
            and phrase.before(unit).number < 1000
        ):
            cue.kind, cue.value = "transform", "rolling"
    for cue in phrase.each("step"):
        if not any(m.is_quantity and {"change", "growth"} & set(words_of(m.column.name)) for m in phrase.mentions):
            reading.step, reading.transform = cue.value, "change"
        use(cue)
    for cue in phrase.each("transform"):
        if cue.value == "rolling":
            _read_window(scene, cue)
        if cue.value in ("running", "rolling", "growth"):
            reading.transform = cue.value
        elif cue.value == "difference":
            reading.tones.add("difference")
        else:
            stepped = reading.step or (
                phrase.before(cue).kind == "period" and phrase.before(cue).word.endswith(("ly", "al"))
            )
            if stepped and reading.transform != "growth":
                reading.transform = "growth" if cue.value == "grow" else "change"
            reading.tones |= {"changed", cue.value}
        phrase.drop(cue)


def _read_window(scene: Scene, cue: Mention) -> None:
    for number in sorted(scene.phrase.each("number"), key=lambda mention: abs(mention.start - cue.start)):
        unit = scene.phrase.after(number)
        if "period" in unit.also and 1 <= number.number <= 1000:
            scene.reading.window = int(number.number)
            unit.kind, unit.value, unit.role = "period", unit.also["period"], "by"
            use(number)
            return


def read_sorted_measure(scene: Scene) -> None:
    """ "cities sorted by population" shows the population, though only the sort names it."""
    reading = scene.reading
    by = (reading.order or Order()).by
    if isinstance(by, Measure) and not reading.measures and not any(term.counted for term in reading.terms):
        reading.add_measure(by)
    elif isinstance(by, Field):
        reading.terms.append(Term(by, optional=True))
