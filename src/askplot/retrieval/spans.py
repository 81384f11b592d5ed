"""Match runs of a question's words with the names of one table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from askplot.catalog.words import ends_with
from askplot.retrieval.likeness import SURENESS, How, like
from askplot.retrieval.names import Name, NameIndex, Slots, Target
from askplot.retrieval.tokens import Token
from askplot.retrieval.vocabulary import vocabulary

_LONGEST_TERM = 3  # words that are looked up together
_MOST_STARTS = 40  # of one name in one question
_ABOUT_A_THING = ("type", "status", "flag", "unit", "code")  # the salary type is not the salary
_OFTEN_LABELS = frozenset({"single", "full", "general", "return", "draw", "old", "available", "present"})
NEGATIONS = ("no", "not", "non", "without")
_PERIODS = ("day", "week", "month", "quarter", "year", "annual", "monthly", "daily")
_GUESS_AT_A_PART = 0.6  # below this, a synonym for a word that only describes a column is wrong as often as right
_JOINERS = frozenset(
    {"of", "the", "a", "an", "in", "at", "their", "they", "is", "was", "on", "/", "&", "–", "−", "(", ")", "."}
)


@dataclass(frozen=True)
class Link:
    """Tokens `start` to `end` may name the target. `quality` runs from 0 to about 1."""

    start: int
    end: int
    target: Target
    quality: float
    how: How = "exact"
    whole: bool = True  # the words that matter in the name were all typed
    generic: bool = False  # only words like "name" and "type" were typed
    joiners: int = 0  # words like "of the" in the span that the name lacks
    adds_up: bool = False  # the column is an amount
    headless: bool = False  # only what describes it was typed: "order", for "order hour"

    @property
    def is_guess(self) -> bool:
        return self.quality < 0.6


@dataclass(frozen=True)
class _Hit:
    start: int
    end: int
    slots: Slots
    how: How


def match_names(tokens: list[Token], index: NameIndex) -> list[Link]:
    best: dict[tuple[int, int, Target], Link] = {}
    for number, hits in _hits(tokens, index).items():
        name = index.names[number]
        for run in _runs(hits, tokens, name):
            link = _link(run, hits, tokens, name)
            if link and link.quality > getattr(best.get((link.start, link.end, link.target)), "quality", 0):
                best[link.start, link.end, link.target] = link
    return _pool_values(list(best.values()))


def _hits(tokens: list[Token], index: NameIndex) -> dict[int, list[_Hit]]:
    hits: dict[int, list[_Hit]] = defaultdict(list)
    words = tuple("percent" if token.word == "%" else token.word for token in tokens)
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + _LONGEST_TERM, len(tokens)) + 1):
            is_country = end == start + 1 and tokens[start].text == "US"  # and not the pronoun
            for typed in (words[start:end], *[("usa",)] * is_country):
                for key, how in like(typed, index).items():
                    for number, slots in index.uses[key]:
                        if _may_hit(typed, index.names[number], slots, how):
                            hits[number].append(_Hit(start, end, slots, how))
    return hits


def _may_hit(typed: tuple[str, ...], name: Name, slots: Slots, how: How) -> bool:
    """A word that says what to do, or that could mean anything, names data only when it is spelled just so."""
    known = vocabulary()
    if typed[0] in known.row_words and name.target.kind == "table" and name.strength < 0.9:
        return False  # "rows" in a table's description doesn't name that table
    if name.target.kind == "table" and name.strength < 0.9 and len(typed) == 1 and known.asks(typed[0]):
        return False
    if name.target.kind == "table" and how == "inflection" and ("most", *typed) in known.cues:
        return False  # "populous" describes things, and is not a table of populations
    if name.is_initials and how != "exact":
        return False  # other words may have the same
    if name.strength < 0.6 and how not in ("exact", "spelling"):
        return False  # a guess at a guess
    if how == "exact":
        return len(typed) == 1 or len(slots) == 1  # several words for several are found one by one
    asks = len(typed) == 1 and known.asks(typed[0])
    if name.target.kind == "value":
        if how == "synonym" and typed[0].endswith("ing") and known.is_light_verb(typed[0]):
            return False
        in_passing = how == "inflection" and len(name.words) > 1 and known.is_light_verb(typed[0])  # "work for"
        vague = len(typed) == 1 and (known.is_vague(typed[0]) or (in_passing and not typed[0].endswith(("ed", "ing"))))
        return (
            not (asks or vague)
            and how not in ("compound", "meaning")
            and (how != "abbreviation" or len(name.words) > 1)
        )
    if typed == ("no",):  # "no reviews" are not the number of them
        return False
    if (typed[0] in known.row_words and len(name.words) > 1) or (typed == ("person",) and how == "inflection"):
        return False  # a person is no Personal Income
    part_of_name = len(name.words) > 1 and name.words[slots[0]] not in known.generic
    returned = how == "inflection" and len(name.words) == 1 and name.words[0].endswith("ed")  # "return rate"
    return (
        not asks
        or (returned and typed[0] in known.fillers)
        or how == "abbreviation"
        or (how == "synonym" and part_of_name)
    )


def _runs(hits: list[_Hit], tokens: list[Token], name: Name) -> Iterator[list[_Hit]]:
    """Each chain of hits that follow each other in the question and take different words of the name."""
    hits.sort(key=lambda hit: (hit.start, -SURENESS[hit.how], hit.slots))
    for first in hits[:_MOST_STARTS]:
        run, taken = [first], set(first.slots)
        yield run
        for hit in hits:
            if hit.start < run[-1].end or not taken.isdisjoint(hit.slots):
                continue
            between = tokens[run[-1].end : hit.start]
            if len(between) > 2 or any(token.word not in _JOINERS for token in between):
                break
            if _may_follow(run[-1], hit, tokens, name):
                run, taken = [*run, hit], taken | set(hit.slots)
                yield run


def _may_follow(last: _Hit, hit: _Hit, tokens: list[Token], name: Name) -> bool:
    """A header's words may come in any order. Those of a label may not, nor may "of", a number or a remark."""
    if tokens[hit.start].word in vocabulary().function_words:
        return hit.slots[0] == last.slots[-1] + 1
    fixed = name.target.kind == "value" or name.words[last.slots[0]] in name.remarks
    ranks = tokens[last.start].kind == "number" and last.start > 0 and tokens[last.start - 1].word in ("top", "bottom")
    return (hit.slots[0] > last.slots[-1] or not fixed) and not ranks


def _link(run: list[_Hit], hits: list[_Hit], tokens: list[Token], name: Name) -> Link | None:
    start, end = run[0].start, run[-1].end
    slots = {slot for hit in run for slot in hit.slots}
    elsewhere = {slot for hit in hits for slot in hit.slots if SURENESS[hit.how] > 0.7} - slots
    typed, context = (sum(name.weights[slot] for slot in each) / sum(name.weights) for each in (slots, elsewhere))
    complete = len(slots) == len(name.words)
    how = min((hit.how for hit in run), key=SURENESS.__getitem__)
    if not complete and not _can_stand_for_part(run, tokens, name):
        return None
    untyped = {word for slot, word in enumerate(name.words) if slot not in slots | elsewhere} - name.remarks
    if how in ("synonym", "meaning") and not _is_fair_synonym(tokens[start:end], name, slots, untyped):
        return None
    if name.target.kind == "value":
        share = _value_share(tokens[start:end], name, typed if not complete else None, how)
    elif _opens_an_order(run, tokens) or (how in ("synonym", "meaning") and typed + context < 0.2):
        share = 0.0
    elif name.target.kind == "column" and not complete and all(name.words[slot] in name.table_words for slot in slots):
        # "documents" are rows before they are document details, but "turnout" is the turnout percent.
        share = 0.8 if name.head in slots else 0.7 if name.words[-1] in ("id", "name") else 0.6
    else:
        share = 0.55 + 0.44 * (typed + 0.6 * context) + 0.01 * complete
        share += 0.03 * (how == "exact" and name.head in slots and name.sort in ("amount", "level") and share < 0.8)
        share += 0.015 * (not complete and name.words[-1] == "name" and len(slots) == len(name.words) - 1)
        if name.words[-1] in _ABOUT_A_THING and len(name.words) - 1 not in slots | elsewhere:
            share -= 0.3 if tokens[start].word in ("day", "date") else 0.04
    if (
        not complete
        and len(run) == 1
        and tokens[start].is_plural
        and name.words[-1] in vocabulary().unit_nouns
        and len(name.words) - 1 not in slots
    ):
        share *= 0.9  # "units" are not the unit price
    if not complete and len(run) == 1 and tokens[start].text.lower() in _PERIODS and name.sort in ("amount", "level"):
        share *= 0.9  # "each day" is not the Days to Ship
    quality = name.strength * share * sum(SURENESS[hit.how] for hit in run) / len(run)
    generic = (not complete or how == "synonym") and all(name.words[slot] in vocabulary().generic for slot in slots)
    joiners = end - start - sum(hit.end - hit.start for hit in run)
    headless = name.target.kind == "column" and name.head is not None and name.head not in slots
    describes_a_label = (headless and name.sort == "label" and len(name.words) == 2) or (
        name.target.kind == "column" and name.sort == "" and typed <= 0.5 and len(name.words) < 4
    )
    if not share or (describes_a_label and how in ("synonym", "meaning") and quality < _GUESS_AT_A_PART):
        return None
    return Link(start, end, name.target, quality, how, typed > 0.6, generic, joiners, name.sort == "amount", headless)


def _is_fair_synonym(typed: list[Token], name: Name, slots: set[int], untyped: set[str]) -> bool:
    """Revenue is no Billing Name or Sales department, spending no Unit Cost, and a value no Discount Amount."""
    known, words = vocabulary(), [token.word for token in typed]
    if words == ["person"] and name.sort == "label" and "job" in name.words:
        return False  # jobs are people only where they are counted
    if words[-1] in known.label_nouns and name.sort == "amount" and words[-1] not in name.words:
        return False
    quantity = any(ends_with(words, kind) for kind in ("amount", "rate"))
    if name.target.kind != "column":
        return not (name.target.kind == "value" and len(words) == 1 and words[0] in (*known.principal_names, "money"))
    vague = all(name.words[slot] in known.generic for slot in slots) and not untyped <= known.generic
    misfits = bool(untyped) and quantity if name.sort == "label" else vague and name.sort != "" and words[-1] == "value"
    return untyped.isdisjoint(known.qualifiers) and not misfits


def _opens_an_order(run: list[_Hit], tokens: list[Token]) -> bool:
    """ "Make a chart" is an order, even where a column is called Make."""
    if run[-1].end != 1 or len(tokens) < 3:
        return False
    return tokens[0].word in vocabulary().fillers and tokens[1].word in ("a", "an", "the", "me", "it", "all")


def _can_stand_for_part(run: list[_Hit], tokens: list[Token], name: Name) -> bool:
    """Part of a name counts only if it has a telling word, and doesn't begin or end with one like "by"."""
    known = vocabulary()
    first, last = tokens[run[0].start].word, tokens[run[-1].end - 1].word
    if (first in known.function_words and run[0].how == "exact") or last in known.function_words:
        return False
    telling = [tokens[hit.start] for hit in run if any(name.weights[slot] > 0.1 for slot in hit.slots)]
    words = [token.word for token in telling if token.kind == "word" or token.word == "%"]
    if run[-1].end - run[0].start == 1:
        after_per = "per" in name.words[: run[0].slots[0]] and known.asks(first)  # "day" is not "visits per day"
        after_per = after_per or ((name.is_borrowed or name.target.kind == "table") and first in _PERIODS)
        grouped = run[0].start > 0 and tokens[run[0].start - 1].word in ("by", "per", "each") and run[0].how == "exact"
        is_noun = name.head in run[0].slots and tokens[run[0].start].is_plural
        if (
            after_per
            or (first in known.idle and not (is_noun or (grouped and name.words[-1] in _ABOUT_A_THING)))
            or (run[0].how == "synonym" and known.asks(first))
        ):
            return False
    if (name.target.kind == "table" or name.is_borrowed) and any((tokens[hit.start].number or 0) > 1000 for hit in run):
        return False  # a year in a question is a condition
    if name.target.kind == "value":
        negated = run[0].slots[0] > 0 and name.words[run[0].slots[0] - 1] in NEGATIONS  # "arrest" is not "No arrest"
        loose = first in known.generic or (run[0].how == "inflection" and first.endswith("ing"))  # parking, for Park
        if negated or (len(run) == 1 and loose and tokens[run[0].start].text.islower()):
            return False
        opens = len(words) > 1 and run[0].slots[0] == 0 and all(hit.how == "exact" for hit in run)  # "full time"
        opens = opens or not known.outcome_verbs.isdisjoint(words)  # "lost", for Closed Lost
        return opens or any(not known.asks(word) and not known.is_vague(word) for word in words)
    return bool(words) and (len(run) > 1 or len(first) > 1 or not first.isascii())


def _value_share(typed: list[Token], name: Name, part: float | None, how: How) -> float:
    """Cells hold all sorts of everyday words, so a label must be typed more fully than a header."""
    first, known = typed[0], vocabulary()
    named = (first.text[0].isupper() and first.start > 0) or first.text == "US"
    if first.quote:
        return 0.6 if part else 1.1
    if part is not None:
        enough = 0.3 if how == "exact" and (named or name.strength == 1) else 0.5
        if how == "exact" and name.strength >= 0.99 and _singles_out(typed, name):
            return 0.58 + 0.3 * part
        enough = 0.1 if name.is_indicator and how == "exact" and name.strength == 1 else enough
        return 0.35 + 0.5 * part if part >= enough and (named or len(typed) > 1 or name.strength == 1) else 0
    label = str(name.target.values[0])
    if (
        label.isupper()
        and len(label) <= 3
        and name.words == (label.lower(),)
        and how != "synonym"
        and first.text.lower() != label.lower()
        and len(typed) == 1
        and not (first.text.islower() and known.is_word(label.lower()))
    ):
        return 0  # a code has no plural: Mars is not MAR
    if label.isupper() and len(label) <= 4 and first.text.islower() and known.asks(first.word) and len(typed) == 1:
        return 0.3  # "per day" is not the airport DAY
    if all(token.kind != "word" for token in typed):
        return 0.95 if len(typed) > 1 or first.text[-1].isalpha() else 0  # the "5k"
    if (
        len(typed) == 1
        and first.word not in _OFTEN_LABELS
        and (
            first.word in known.function_words
            or first.word in known.idle
            or known.is_vague(first.word)
            or len(first.word) == 1
        )
    ):
        return (
            0.95
            if named and first.text not in ("I", "X", "Y")
            else 0.55
            if first.word in ("no", "other", "x", "y")
            else 0.3
        )
    return 0.93 if how == "synonym" else 0.95


def _singles_out(typed: list[Token], name: Name) -> bool:
    """Few labels have the word, and it says something: "flu", for Influenza (Flu) and Pneumonia."""
    known = vocabulary()
    words = [token.word for token in typed if token.kind == "word" and token.word in name.own_words]
    telling = [word for word in words if len(word) > 2 and not (known.asks(word) or known.is_light_verb(word))]
    return any(not known.is_vague(word) and (name.strength == 1 or not known.is_word(word)) for word in telling)


def _pool_values(links: list[Link]) -> list[Link]:
    """Labels of one column that match the same words equally well are meant together: Paris and paris."""
    pooled: dict[tuple[int, int, str], Link] = {}
    for link in sorted((link for link in links if link.target.kind == "value"), key=lambda link: -link.quality):
        place = link.start, link.end, link.target.column
        first = pooled.setdefault(place, link)
        if first is not link and (link.quality > first.quality - 0.02 or not first.whole):
            values = (*first.target.values, *link.target.values)
            pooled[place] = replace(first, target=replace(first.target, values=values))
    return [link for link in links if link.target.kind != "value"] + list(pooled.values())
