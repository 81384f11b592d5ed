"""The typed line, with what is known of each of its words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from askplot.language import periods
from askplot.planners.embedded import schema
from askplot.planners.embedded.parsing import Phrase, Question
from askplot.planners.embedded.said import Clue
from askplot.retrieval import Link, sense_of, subjects_of, vocabulary
from askplot.retrieval.names import name_index

UNKNOWN, GUESS, TAUGHT = "unknown word", "guessed column", "taught word"
GUESSED_ROWS, LIKELY_ROWS, ASIDE = "guessed rows", "likely rows", "an aside"
# A shorter cue inside one of these is seldom meant.
_WHOLE = ("edit", "not", "pooled", "layout", "moment", "transform", "ratio", "step", "sign")
_UNBROKEN = ("chart", "count", "direction", "compare", "period", "channel", "extreme", *_WHOLE)
_DRAWING = frozenset({"chart", "axis", "channel", "layout", "points", "edit"})  # kinds of cue
MONTHS = {name: n for names in (periods.LONG_MONTHS, periods.SHORT_MONTHS) for n, name in enumerate(names, 1)} | {
    "sept": 9
}
WEEKDAYS = {name[:length]: n for n, name in enumerate(periods.WEEKDAYS, 1) for length in (3, 9)}


class Line:
    def __init__(self, question: Question) -> None:
        self.question, self.catalog, self.linking = question, question.catalog, question.linking
        self.tokens = question.linking.tokens
        self.naming = [0.0] * len(self.tokens)  # how surely each token names data
        self.aside: set[int] = set()  # the tokens of a whole sentence that asks for nothing
        self.rivals: dict[tuple[int, int], list[Link]] = defaultdict(list)
        for link in self.linking.links:
            self.rivals[link.start, link.end].append(link)
            for at in range(link.start, link.end):
                self.naming[at] = max(self.naming[at], link.quality)
        self.cues_alone = {span.start: span.cue for span in reversed(self.linking.cues) if span.end == span.start + 1}
        phrases = (span for span in self.linking.cues if span.cue.kind != "filler" and span.end > span.start + 1)
        self.in_phrases = {at for span in phrases for at in range(span.start, span.end) if span.cue.kind in _UNBROKEN}
        longer = [span for span in self.linking.cues if span.cue.kind in _WHOLE]
        self.inner = {
            (span.start, span.end)
            for span in self.linking.cues
            for outer in longer
            if outer.start <= span.start and span.end <= outer.end and span.end - span.start < outer.end - outer.start
        }
        spans = sorted(self.linking.cues, key=lambda span: span.cue.kind != "filler")
        self.cued = {at: span.cue.kind for span in spans for at in range(span.start, span.end)}
        self.is_about_a_chart = question.draws or not _DRAWING.isdisjoint(self.cued.values())
        self.words_of_data = {word for table in self.linking.tables for word in name_index(self.catalog, table).words}
        tables = map(self.catalog.table, self.linking.tables)
        self.given = {word for table in tables for subject in subjects_of(table) for word in subject.given}
        for (at, end), links in self.rivals.items():  # "post", of Post Hour, Post Reach and more, is only the subject
            if end == at + 1 and sum(each.headless for each in links) > 3 and max(each.quality for each in links) < 0.9:
                self.given.add(self.tokens[at].word)
                self.naming[at] = min(self.naming[at], 0.55)

    def phrase(self, kind: str, start: int, end: int, value: Any, *clues: Clue) -> Phrase:
        return Phrase(kind, start, end, value, clues, sum(clue.cost for clue in clues), self.tokens[end - 1])

    def in_context(self, phrase: Phrase) -> Phrase:
        """What stands beside words hints at their meaning. Only fitting says how much."""
        if not phrase.clues or phrase.kind.startswith("'"):
            return phrase
        what = phrase.clues[0].name if phrase.kind in ("skip", "gap") else phrase.kind
        what = schema.sort_of(self.question.profile(phrase.value)) if phrase.kind == "column" else what
        before, after = self.linking.before(phrase.start), self.linking.after(phrase.end)
        return phrase._replace(clues=(*phrase.clues, Clue(f"{what} after {before}"), Clue(f"{what} before {after}")))

    def passing(self, start: int, end: int, share: float = 1) -> Iterator[Clue]:
        """Taking words for less than the data that they name."""
        known = vocabulary()
        named = [self.naming[at] for at in range(start, end) if self.tokens[at].word not in known.function_words]
        if (surest := max(named, default=0)) > 0.55:
            yield Clue("passed over a name", share * 3.5 * (surest - 0.55))

    def sort(self, at: int) -> str:
        """The kind of a word that may ask for nothing."""
        token, known = self.tokens[at], vocabulary()
        word, capital = token.word, token.text[0].isupper() and at > 0 and self.tokens[at - 1].kind != "symbol"
        is_noun = token.is_plural and (self.is_counted(at) or self.cued.get(at - 1) == "extreme")  # "how many draws"
        if (
            token.kind == "symbol"
            or (word in known.idle and not (token.quote or is_noun))
            or word in known.function_words - known.telling_words
        ):
            return "idle"
        if token.number is not None or token.kind == "date":
            return "number"
        if word in MONTHS or word in WEEKDAYS or word in known.ordinals or word in known.telling_words:
            return "cue"
        lists = {
            "vague": known.vague_nouns
            | (known.generic - {"new", "other", "major", "main"})
            | (known.fillers - known.idle),
            "given": self.given,
        }
        lists |= {"rows": known.row_words | known.person_words, "unit": known.units | known.currencies}
        talk = known.chart_talk if self.is_about_a_chart and not known.is_light_verb(word) else frozenset()
        lists |= {"chart talk": known.chart_parts | talk, "outcome": known.outcome_verbs}
        sort = next((name for name, words in lists.items() if word in words), None)
        if sort is None and known.is_light_verb(word) and self._is_a_subject(at):
            return UNKNOWN
        if word in known.amount_verbs and not token.quote:
            return "measuring verb"
        if self.cued.get(at - 1) in ("group", "which") and (word in known.vague_nouns or word in known.person_words):
            return "vague group" if word in known.vague_nouns else UNKNOWN
        verb = "verb" if known.is_light_verb(word) else "adverb" if known.is_adverb(word) else None
        rest = "cue" if self.cued.get(at, "filler") != "filler" else UNKNOWN
        return UNKNOWN if token.quote else sort or (verb if verb and not capital else rest)

    def _is_a_subject(self, at: int) -> bool:
        """Whether a verb is used as a noun: "cost by month", "the commonest cause of death"."""
        word = self.tokens[at].word
        is_noun = word in vocabulary().figure_words or (
            (sense := sense_of(word)) and sense.word == word and sense.part == "n"
        )
        return bool(is_noun) and (
            self.linking.after(at + 1) in ("by", "per", "of") or self.cued.get(at - 1) == "aggregate"
        )

    def traits(self, start: int, end: int) -> Iterator[tuple[str, float]]:
        """What tells an unknown word that matters from one that doesn't."""
        first, last, known = self.tokens[start], self.tokens[end - 1], vocabulary()
        before = next((at for at in range(start - 1, -1, -1) if self.tokens[at].word not in ("the", "a", "an")), None)
        if first.quote or (first.text[0].isupper() and start and self.tokens[start - 1].kind != "symbol"):
            yield "name", 1.2
        elif not known.is_word(last.word):
            yield "non-word", 0.3
        elif last.is_plural or last.word.endswith(("ed", "ing", "ly")):
            yield "plural" if last.is_plural else f"-{last.word[-2:]}", 0
        if sense := sense_of(last.word):
            yield f"sort {sense.kind if sense.part == 'n' or last.is_plural else sense.part}", 0
        if before is not None:
            word, cue = self.tokens[before].word, self.cued.get(before, "other")
            after = word if word in known.function_words else "name" if self.naming[before] > 0.7 else cue
            yield (
                f"after {after if after in known.telling_places else 'other'}",
                0.8 * (cue in ("group", "aggregate", "which", "edit", "not")),
            )
        if end < len(self.tokens) and self.naming[end] > 0.7:
            yield "before a name", 0
        if any(
            len(word) > 3 and (last.word.startswith(word) or word.startswith(last.word[:5]))
            for word in self.words_of_data
        ):
            yield "like the data's", 0.4

    def is_figure(self, link: Link) -> bool:
        target = link.target
        return target.kind == "column" and self.catalog.table(target.table).columns[target.column].role == "measure"

    def is_counted(self, at: int) -> bool:
        return any(span.cue.kind == "count" and span.end == at for span in self.linking.cues)

    def money(self, table: str, at: int) -> Iterator[Phrase]:
        money = schema.amounts_of_money(self.catalog, table)
        for field in money[:1]:
            several = len(money) > 1
            clue = Clue(f"a verb's column {several}", 0.6 + 0.7 * several, self.tokens[at].text, field.column or "")
            yield self.phrase("column", at, at + 1, field, clue)
