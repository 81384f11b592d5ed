"""Rules for conditions on labels and yes/no columns, and for how conditions combine."""

from dataclasses import replace
from itertools import pairwise

from askplot.planners.embedded import joins, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, use
from askplot.planners.embedded.reading import Condition, Field, Measure, Term
from askplot.planners.embedded.rules.scene import Placed, Scene
from askplot.retrieval import words_of

_LIST_JOINERS = ("and", "or", "break", "relation", "range", "not")
_MOST_SHOWN = 4
_MANY_PARTS = 30  # more labels than this hold the word, so the list may not be whole
_ROUTE_ENDS = {
    "from": {"origin", "source", "from", "start", "departure", "pickup", "exporter", "sender"},
    "to": {"destination", "dest", "target", "to", "end", "arrival", "dropoff", "importer", "recipient"},
}


def read_routes(scene: Scene) -> None:
    """ "from LAX to PHX": where two columns hold the same labels, the preposition says which is meant."""
    for mention in scene.phrase.each("value"):
        ends = _ROUTE_ENDS.get(scene.phrase.word_before(mention), set())
        named = [
            m.field
            for m in (scene.phrase.before(mention), scene.phrase.after(mention))
            if m.kind == "column" and m.field
        ]
        for link in (rival for rival in (mention.link, *mention.rivals) if rival and rival.target.kind == "value"):
            column = scene.catalog.table(link.target.table).columns[link.target.column]
            if Field.of(column) in named or (not ends.isdisjoint(words_of(column.name)) and mention.field not in named):
                mention.link, mention.field, mention.table = link, Field.of(column), column.table
                break


def read_families(scene: Scene) -> None:
    """ "which pies are the most popular", where each pie has a column of ticks."""
    for mention in scene.phrase.each("column"):
        links = [
            link for link in (mention.link, *mention.rivals) if link and link.target.kind == "column" and not link.whole
        ]
        columns = [scene.catalog.table(link.target.table).columns[link.target.column] for link in links]
        ticks = [column for column in columns if schema.yes_value(column) is not None and column.table == mention.table]
        picked = any(m.kind == "value" and m.column in ticks for m in scene.phrase.mentions)
        asked = mention.is_plural or mention.role or scene.phrase.has("extreme")
        if len(ticks) > 2 and asked and not picked and links[0].quality < links[1].quality + 0.02:
            function = "rate" if scene.phrase.has("share") else "count"
            for column in ticks:
                scene.reading.add_measure(
                    Measure(function, column.table, when=Condition("in", Field.of(column), (schema.yes_value(column),)))
                )
            use(mention, *scene.phrase.each("count", "share", "extreme"))
        elif len(ticks) > 2 and picked:
            scene.phrase.drop(mention)  # "pumpkin pie"


def read_values(scene: Scene) -> None:
    """ "in Texas", "Ohio or Utah", "except cash", "China vs India"."""
    phrase = scene.phrase
    for first in phrase.each("value"):
        assert first.field is not None
        listed = [first]
        while (following := phrase.after(listed[-1], *_LIST_JOINERS)).is_("value") and following.field == first.field:
            if any(m.kind == "not" and m.word != "nor" for m in _between(scene, listed[-1], following)):
                break
            listed.append(following)
        values = tuple(
            dict.fromkeys(value for mention in listed if mention.link for value in mention.link.target.values)
        )
        equals = phrase.before(first) if phrase.before(first).kind == "compare" else NOTHING
        negation = scene.negation(first) or (equals if equals.value == "<>" else None)
        if negation and _owner(scene, negation, first.table):
            negation = None  # "students with no food allergy" is an absence
        joiners = [m for m in _between(scene, first, listed[-1]) if m.kind in ("or", "not", "range")]
        condition = Condition("in", first.field, values, negated=negation is not None)
        if first.link and first.link.how == "part" and len(values) >= _MANY_PARTS and len(listed) == 1:
            condition = replace(condition, op="contains", values=((first.token and first.token.quote) or first.text,))
        if len(listed) > 1 and negation is None:
            parts = tuple(Condition("in", first.field, m.link.target.values) for m in listed if m.link)
            condition = replace(condition, parts=parts)
            scene.compare(first.field, first, listed[-1])
        scene.place(condition, *listed, *joiners, *_its_column(scene, listed), equals, negation or NOTHING)
        for mention in listed:
            _say_how_matched(scene, mention)


def _between(scene: Scene, first: Mention, last: Mention) -> list[Mention]:
    return [mention for mention in scene.phrase.mentions if first.end <= mention.start < last.start]


def _its_column(scene: Scene, listed: list[Mention]) -> list[Mention]:
    """The column named beside its values only says where they are: "status Delivered", "king beds"."""
    beside = (scene.phrase.before(listed[0], "not", "compare"), scene.phrase.after(listed[-1]))
    own = [mention for mention in beside if mention.is_("column") and mention.field == listed[0].field]
    vague = [
        m for m in beside[1:] if m.is_("column") and scene.phrase.touches(listed[-1], m) and _is_head_noun(m, listed[0])
    ]
    return [mention for mention in own if not mention.role or len(listed) == 1] + vague


def _is_head_noun(mention: Mention, value: Mention) -> bool:
    shares_name = mention.word in value.column.name.lower()
    vague = (mention.link is not None and mention.link.generic) or "filler" in mention.also
    return not mention.role and (shares_name or (vague and not mention.is_quantity))


def _say_how_matched(scene: Scene, mention: Mention) -> None:
    link = mention.link
    if link is None or (link.how in ("exact", "inflection") and link.whole) or mention.column.codes:
        return
    values = link.target.values
    shown = ", ".join(f"“{value}”" for value in values[:_MOST_SHOWN])
    more = f" and {len(values) - _MOST_SHOWN} more" if len(values) > _MOST_SHOWN else ""
    scene.reading.note(f"“{mention.text}” was taken as {shown}{more} in {link.target.column}.")


def read_flags(scene: Scene) -> None:
    """ "abandoned dogs", "on holidays", "non-smokers": a yes/no column named as a quality is a condition."""
    phrase = scene.phrase
    flags = [m for m in phrase.each("column") if m.role in ("", "ranked") and schema.yes_value(m.column) is not None]
    flags = [m for m in flags if not any(o.field == m.field and o.role and o.role != "ranked" for o in phrase.mentions)]
    distinct = list({mention.field: mention for mention in flags}.values())
    if len(distinct) > 1 and _are_listed(scene, distinct):
        function = "rate" if phrase.has("share") else "count"
        for mention in distinct:
            scene.reading.add_measure(Measure(function, mention.table, when=_is_yes(mention)))
        use(*flags, *phrase.each("count", "share"))
        return
    for mention in flags:
        contrasted = [m for m in flags if m.field == mention.field and m is not mention] or (
            phrase.after(mention).kind in ("relation", "or") and phrase.after(phrase.after(mention)).kind == "not"
        )
        if _is_outcome(scene, mention):
            scene.reading.add_measure(Measure("rate", mention.table, when=_is_yes(mention)))
            use(mention)
        elif contrasted or "contrast" in scene.reading.tones:  # "smokers vs non-smokers"
            mention.role = "by"
            use(*(m for m in phrase.each("not", "or") if abs(m.start - mention.start) < 4))
        elif phrase.before(mention).kind != "aggregate" and _qualifies(scene, mention):
            negation = scene.negation(mention)
            answer = phrase.after(mention) if phrase.after(mention).word in ("yes", "true") else NOTHING
            scene.place(replace(_is_yes(mention), negated=negation is not None), mention, answer, negation or NOTHING)


def _is_outcome(scene: Scene, flag: Mention) -> bool:
    """ "churn by plan", "did women survive more than men": the column is what is measured, so its rate is shown."""
    phrase = scene.phrase
    if phrase.has("count", "share", "aggregate", "distribution", "not", "chart", "table") or any(
        m.is_quantity and not m.role for m in phrase.mentions
    ):
        return False
    if "contrast" in scene.reading.tones:
        return phrase.has("value")
    return (
        flag is phrase.mentions[0]
        and not flag.is_plural
        and not flag.word.endswith("ed")
        and phrase.after(flag).kind in ("group", "period")
    )


def _is_yes(mention: Mention) -> Condition:
    return Condition("in", mention.field, (schema.yes_value(mention.column),))


def _are_listed(scene: Scene, flags: list[Mention]) -> bool:
    words = {word for first, second in pairwise(flags) for word in scene.phrase.between(first, second)}
    return (
        bool(words)
        and words <= {",", "and", "vs", "versus", "&"}
        and (len(flags) > 2 or "and" not in words or scene.reading.kind is not None)
    )


def _qualifies(scene: Scene, flag: Mention) -> bool:
    """Unless a chart is asked for, and this column is all that it could show."""
    charted = (scene.reading.kind is not None or scene.phrase.has("distribution")) and not (
        flag.is_plural and any(m.is_quantity for m in scene.phrase.mentions)
    )
    others = [
        m for m in scene.phrase.each("column", "period", "table") if m is not flag and (m.kind != "table" or m.role)
    ]
    return (
        not charted
        or any(not m.is_quantity for m in others)
        or (bool(others) and scene.reading.kind in ("scatter", "histogram", "map"))
    )


def _owner(scene: Scene, negation: Mention, table: str, many: bool = True) -> str | None:
    """The table, named before a "not", whose rows may each have many rows in this one."""
    named = (
        m.table
        for m in reversed(scene.phrase.preceding(negation))
        if m.table not in ("", table) and (m.kind == "table" or not many)
    )
    owners = (owner for owner in named if joins.are_connected(scene.catalog, owner, table))
    return next(
        (
            o
            for o in owners
            if not many or joins.repeating_key(scene.catalog, o, joins.connect(scene.catalog, o, [table]))
        ),
        None,
    )


def read_absences(scene: Scene) -> None:
    """ "ships that have no captain", "customers who never ordered", "with no email"."""
    phrase = scene.phrase
    for negation in phrase.each("not"):
        other = phrase.after(negation, "word", "group")
        subject = _owner(scene, negation, other.table, many=other.kind != "table") if other.table else None
        if subject:
            inner = [
                placed
                for placed in scene.placed
                if placed.start > negation.start and {f.table for f in placed.condition.fields} == {other.table}
            ]
            scene.placed = [placed for placed in scene.placed if placed not in inner]
            absent = Condition(
                "absent", values=(other.table, subject), parts=tuple(placed.condition for placed in inner)
            )
            passed = {join.table for join in joins.connect(scene.catalog, subject, [other.table])}
            scene.place(
                absent,
                negation,
                *_between(scene, negation, other),
                *(m for m in phrase.following(negation) if m.table in passed and (not m.role or m is other)),
            )
            scene.reading.named_tables = [table for table in scene.reading.named_tables if table not in passed]
        elif (
            other.is_("column")
            and negation.word in ("no", "without", "not")
            and (other.column.nulls or other.column.minimum == 0)
        ):
            zero = other.column.numeric and other.column.minimum == 0
            scene.place(
                Condition("in", other.field, (0,)) if zero else Condition("missing", other.field), negation, other
            )


def combine_conditions(scene: Scene) -> None:
    """ "A or B" is one condition. "A and B or C" is (A and B) or C, unless B and C are about one column."""
    phrase = scene.phrase
    placed = sorted(scene.placed, key=lambda each: each.start)
    for joiner in phrase.each("or"):
        left = next((each for each in reversed(placed) if each.start < joiner.start), None)
        right = next((each for each in placed if each.end > joiner.end and each is not left), None)
        if left is None or right is None or left.condition.measure or right.condition.measure:
            continue
        group = [left]
        while left.condition.field != right.condition.field and (earlier := _anded_before(scene, placed, group[0])):
            group.insert(0, earlier)
        first = left.condition if len(group) == 1 else Condition("all", parts=tuple(each.condition for each in group))
        same = left.condition.field if first.field == right.condition.field else None
        either = Placed(Condition("any", same, parts=(first, right.condition)), group[0].start, right.end)
        placed = sorted(
            [either, *(each for each in placed if each not in (*group, right))], key=lambda each: each.start
        )
        use(joiner)
    scene.placed = _pool_alternatives(scene, placed)


def _anded_before(scene: Scene, placed: list[Placed], this: Placed) -> Placed | None:
    earlier = placed[placed.index(this) - 1] if placed.index(this) else None
    words = [token.word for token in scene.phrase.tokens[earlier.end : this.start]] if earlier else []
    return earlier if "and" in words and len(words) < 4 else None


def _are_apart(one: Condition, other: Condition) -> bool:
    if not (one.op == other.op == "during" and all((*one.values, *other.values))) or one.negated or other.negated:
        return False
    return bool(one.values[1] <= other.values[0] or other.values[1] <= one.values[0])


def _pool_alternatives(scene: Scene, placed: list[Placed]) -> list[Placed]:
    """No row is both in Texas and in Ohio, so "sales in Texas and sales in Ohio" compares the two."""
    pooled: list[Placed] = []
    for this in placed:
        new = this.condition
        twin = next(
            (
                p
                for p in pooled
                if p.condition.field == new.field
                and p.condition.op == new.op == "in"
                and not (p.condition.negated or new.negated)
            ),
            None,
        )
        periods = next(
            (p for p in pooled if new.field and p.condition.field == new.field and _are_apart(p.condition, new)), None
        )
        if periods and new.field:  # "this year vs last year"
            periods.condition = Condition("any", new.field, parts=(periods.condition, new))
            days = (new.values[1] - new.values[0]).days
            scene.reading.terms.append(
                Term(
                    replace(
                        new.field,
                        grain="year"
                        if days > 360
                        else "quarter"
                        if days > 85
                        else "month"
                        if days > 27
                        else "week"
                        if days > 1
                        else "day",
                    ),
                    "listed",
                )
            )
        elif twin is None:
            pooled.append(this)
        elif new.field and set(new.values) != set(twin.condition.values):
            old = twin.condition
            twin.condition = replace(
                old, values=tuple(dict.fromkeys((*old.values, *new.values))), parts=(*(old.parts or (old,)), new)
            )
            scene.reading.terms.append(Term(new.field, "listed"))
    return pooled
