"""Styling retrieval: the rules that fit a question and its likely charts, as a model is told them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from askplot.retrieval import stem, words_of
from askplot.styling import Rule, Style, load_style

OWN_ROOM = 4_000  # characters of the user's rules
PACKAGED_ROOM = 200


@dataclass(frozen=True)
class StyleRule:
    sentence: str
    id: str = ""
    own: bool = True  # the user's words, for the model to follow; the compiler follows the packaged ones


def fitting_rules(style: Style, question: str, kinds: Sequence[str]) -> tuple[StyleRule, ...]:
    """The user's rules for these kinds, nearest the question first, then those particular to the likeliest kind."""
    asked = _stems(question)
    own = [rule for rule in style.by_id.values() if _is_own(rule) and (not kinds or set(kinds) & set(rule.kinds))]
    own.sort(key=lambda rule: -len(asked & _stems(f"{rule.id} {rule.sentence} {rule.reason}")))
    packaged = [rule for kind in kinds[:1] for rule in style.rules(kind) if len(rule.kinds) == 1 and not _is_own(rule)]
    return (*_within(own, OWN_ROOM), *_within(packaged, PACKAGED_ROOM))


def _is_own(rule: Rule) -> bool:
    packaged = load_style().by_id.get(rule.id)
    return packaged is None or packaged.wording != rule.wording


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text) if len(word) > 3}


def _within(rules: Iterable[Rule], room: int) -> Iterable[StyleRule]:
    for rule in rules:
        if len(rule.sentence) <= room:
            room -= len(rule.sentence) + 2
            yield StyleRule(rule.sentence, rule.id, _is_own(rule))
