"""Match runs of a question's words with the names of one table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from askplot.retrieval.likeness import SURENESS, How, like
from askplot.retrieval.names import Name, NameIndex, Slots, Target
from askplot.retrieval.tokens import Token
from askplot.retrieval.vocabulary import vocabulary

_LONGEST_TERM = 3  # words that are looked up together
_JOINERS = frozenset(
    {"of", "the", "a", "an", "in", "at", "their", "they", "is", "was", "on", "/", "&", "–", "(", ")", "."}
)
_BLUNT_CUES = frozenset(
    {"filler", "group", "and", "or", "not", "which", "range", "edit", "compare", "relation", "sort"}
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
    words = ["percent" if token.word == "%" else token.word for token in tokens]
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + _LONGEST_TERM, len(tokens)) + 1):
            for key, how in like(tuple(words[start:end]), index).items():
                loose = how != "exact" and end == start + 1 and _asks(words[start])
                for number, slots in index.uses[key]:
                    if _may_hit(index.names[number], key, how, loose, several=end - start > 1 and len(slots) > 1):
                        hits[number].append(_Hit(start, end, slots, how))
    return hits


def _may_hit(name: Name, key: str, how: How, loose: bool, several: bool) -> bool:
    if several and how == "exact":  # these are found word by word
        return False
    if name.target.kind == "value":
        return not loose and how != "compound" and (how != "abbreviation" or len(name.words) > 1)
    return (
        not loose
        or how == "abbreviation"
        or (how == "synonym" and len(name.words) > 1 and key not in vocabulary().generic)
    )


def _asks(word: str) -> bool:
    """A word that says what to do names data only when it is spelled just so."""
    return (word,) in vocabulary().cues and word not in vocabulary().vague_nouns


def _runs(hits: list[_Hit], tokens: list[Token], name: Name) -> Iterator[list[_Hit]]:
    """Each chain of hits that follow each other in the question and take different words of the name."""
    hits.sort(key=lambda hit: (hit.start, -SURENESS[hit.how], hit.slots))
    for first in hits[:40]:
        run, taken = [first], set(first.slots)
        yield run
        for hit in hits:
            between = tokens[run[-1].end : hit.start]
            if hit.start < run[-1].end or not taken.isdisjoint(hit.slots):
                continue
            if len(between) > 2 or any(token.word not in _JOINERS for token in between):
                break
            if _is_blunt(tokens[hit.start].word) and hit.slots[0] != run[-1].slots[-1] + 1:
                continue  # "of" or "by" belongs to the name only in its own place
            run, taken = [*run, hit], taken | set(hit.slots)
            yield run


def _is_blunt(word: str) -> bool:
    cues = vocabulary().cues.get((word,), ())
    return word not in vocabulary().vague_nouns and any(cue.kind in _BLUNT_CUES and cue.kind != "sort" for cue in cues)


def _link(run: list[_Hit], hits: list[_Hit], tokens: list[Token], name: Name) -> Link | None:
    start, end = run[0].start, run[-1].end
    slots = {slot for hit in run for slot in hit.slots}
    total = sum(name.weights)
    typed = sum(name.weights[slot] for slot in slots) / total
    complete = len(slots) == len(name.words)
    if not complete and not _can_stand_for_part(run, tokens, name):
        return None
    elsewhere = {slot for hit in hits for slot in hit.slots if SURENESS[hit.how] > 0.7} - slots
    coverage = typed + 0.6 * sum(name.weights[slot] for slot in elsewhere) / total
    sureness = sum(SURENESS[hit.how] for hit in run) / len(run)
    how = min((hit.how for hit in run), key=SURENESS.__getitem__)
    if name.target.kind == "value":
        share = _value_share(tokens[start:end], typed, complete, how)
    else:
        share = 0.55 + 0.44 * coverage + 0.01 * complete
    if (
        len(run) == 1
        and start == 0
        and tokens[0].word in vocabulary().fillers
        and tokens[1:2]
        and _is_blunt(tokens[1].word)
    ):
        share = 0.3  # "Make a chart" is an order, even where a column is called Make
    generic = not complete and all(name.words[slot] in vocabulary().generic for slot in slots)
    quality = name.strength * sureness * share
    joiners = end - start - sum(hit.end - hit.start for hit in run)
    return Link(start, end, name.target, quality, how, typed > 0.6, generic, joiners) if share else None


def _can_stand_for_part(run: list[_Hit], tokens: list[Token], name: Name) -> bool:
    """Part of a name counts only if it has a telling word, and doesn't begin or end with one like "by"."""
    first, last = tokens[run[0].start], tokens[run[-1].end - 1]
    if (_is_blunt(first.word) and first.word not in ("no", "how")) or _is_blunt(last.word):
        return False
    telling = [hit for hit in run if tokens[hit.start].kind == "word" and any(name.weights[s] for s in hit.slots)]
    if name.target.kind == "value":
        return any(not _asks(word := tokens[hit.start].word) and not _is_vague(word) for hit in telling)
    return bool(telling) and (len(run) > 1 or len(first.word) > 1 or not first.word.isascii())


def _is_vague(word: str) -> bool:
    return word in vocabulary().generic or word in vocabulary().vague_nouns or word in vocabulary().row_words


def _value_share(typed: list[Token], coverage: float, complete: bool, how: How) -> float:
    """Cells hold all sorts of everyday words, so a label must be typed more fully than a header."""
    first = typed[0]
    if first.quote:
        return 1.1 if complete else 0.6
    if not complete:
        return 0.35 + 0.5 * coverage if coverage >= (0.3 if how == "exact" else 0.5) else 0
    if all(token.kind != "word" for token in typed):
        return 0.95 if len(typed) > 1 else 0
    if len(typed) == 1 and (_is_blunt(first.word) or _is_vague(first.word) or len(first.word) == 1):
        return 0.95 if first.text[0].isupper() and first.start > 0 and first.text != "I" else 0.3
    return 0.95


def _pool_values(links: list[Link]) -> list[Link]:
    """Labels of one column that match the same words equally well are meant together: Paris and paris."""
    pooled: dict[tuple[int, int, str], Link] = {}
    for link in sorted((link for link in links if link.target.kind == "value"), key=lambda link: -link.quality):
        first = pooled.setdefault((link.start, link.end, link.target.column), link)
        if first is not link and (link.quality > first.quality - 0.02 or not first.whole):
            values = (*first.target.values, *link.target.values)
            pooled[link.start, link.end, link.target.column] = replace(
                first, target=replace(first.target, values=values)
            )
    return [link for link in links if link.target.kind != "value"] + list(pooled.values())
