"""Every meaning that single words and runs of words may have, each with its evidence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from askplot.core.query import Field, Filter, Group, Measure, Query
from askplot.language import periods, totals
from askplot.planners.embedded import schema
from askplot.planners.embedded.parsing import Phrase, Question
from askplot.planners.embedded.said import Clue, Setting, Term
from askplot.query import Resolved, scope, wording
from askplot.retrieval import Link, Token, spelled_out, subjects_of, tokenize, vocabulary, words_of
from askplot.retrieval.likeness import is_slip
from askplot.retrieval.names import name_index

UNKNOWN, GUESS, TAUGHT = "unknown word", "guessed column", "taught word"

_PER_DOUBT = 3.2  # the cost of a link, for each point of quality that it lacks
_LOOSE = ("synonym", "meaning", "spelling", "compound", "kind")  # links that the answer owns up to
_TONES = ("asking", "listing", "both", "axes", "edit")
_UNBROKEN = (
    "chart",
    "count",
    "direction",
    "compare",
    "step",
    "transform",
    "period",
    "channel",
    "edit",
    "not",
    "pooled",
)
_TIE = 0.02
_SLIGHT = 0.25
_MOST_GUESSES = 4
_MONTHS = {name: n for names in (periods.LONG_MONTHS, periods.SHORT_MONTHS) for n, name in enumerate(names, 1)} | {
    "sept": 9
}
_WEEKDAYS = {name[:length]: n for n, name in enumerate(periods.WEEKDAYS, 1) for length in (3, 9)}


def phrases_of(question: Question) -> list[Phrase]:
    lexicon = _Lexicon(question)
    return [
        *lexicon.taught(),
        *lexicon.links(),
        *lexicon.families(),
        *lexicon.cues(),
        *lexicon.tokens(),
        *lexicon.header_words(),
        *lexicon.texts(),
        *lexicon.guesses(),
    ]


class _Lexicon:
    def __init__(self, question: Question) -> None:
        self._question, self._catalog, self._linking = question, question.catalog, question.linking
        self._tokens = question.linking.tokens
        self._naming = [0.0] * len(self._tokens)  # how surely each token names data
        self._rivals: dict[tuple[int, int], list[Link]] = defaultdict(list)
        for link in self._linking.links:
            self._rivals[link.start, link.end].append(link)
            for at in range(link.start, link.end):
                self._naming[at] = max(self._naming[at], link.quality)
        self._cues_alone = {span.start: span.cue for span in reversed(self._linking.cues) if span.end == span.start + 1}
        phrases = (span for span in self._linking.cues if span.cue.kind != "filler" and span.end > span.start + 1)
        self._in_phrases = {at for span in phrases for at in range(span.start, span.end) if span.cue.kind in _UNBROKEN}
        longer = [span for span in self._linking.cues if span.cue.kind in ("edit", "not", "pooled")]
        self._inner = {
            (span.start, span.end)
            for span in self._linking.cues
            for outer in longer
            if outer.start <= span.start and span.end <= outer.end and span.end - span.start < outer.end - outer.start
        }
        self._cued = {at: span.cue.kind for span in self._linking.cues for at in range(span.start, span.end)}
        self._words_of_data = {
            word for table in self._linking.tables for word in name_index(self._catalog, table).words
        }
        tables = map(self._catalog.table, self._linking.tables)
        self._given = {word for table in tables for subject in subjects_of(table) for word in subject.given}

    def _phrase(self, kind: str, start: int, end: int, value: Any, *clues: Clue) -> Phrase:
        return Phrase(kind, start, end, value, clues, sum(clue.cost for clue in clues), self._tokens[end - 1])

    def taught(self) -> Iterator[Phrase]:
        typed = tuple(token.word for token in self._tokens)
        for each in self._question.taught:
            words = tuple(token.word for token in tokenize(each.word))
            kind = {Filter: "value" if getattr(each.part, "op", "") == "in" else "filter", Measure: "measure"}.get(
                type(each.part), "column"
            )
            for start in (at for at in range(len(typed)) if words and typed[at : at + len(words)] == words):
                self._naming[start : start + len(words)] = [1.2] * len(words)
                yield self._phrase(
                    kind, start, start + len(words), each.part, Clue(TAUGHT, -3, each.word, each.meaning)
                )

    def links(self) -> Iterator[Phrase]:
        for link in self._linking.links:
            target = link.target
            place: dict[str, Any] = {"column": target.column, "table": target.table}
            values = {
                "column": Field(**place),
                "value": Filter(**place, values=tuple(dict.fromkeys(target.values))),
                "table": target.table,
                "metric": Measure(table=target.table, metric=target.column),
            }
            kind = "measure" if target.kind == "metric" else target.kind
            clues = list(self._evidence(link))
            last = self._tokens[link.end - 1]
            if kind == "column" and last.word in vocabulary().spending_words and self._hides_spending(link):
                clues.append(Clue("spending with the income", 3))
            if kind == "table" and last.word in vocabulary().amount_verbs:  # "spend", in a file that is called so
                clues.append(Clue("money as rows", 1.5))
                yield from self._money(target.table, link.end - 1)
            yield self._phrase(kind, link.start, link.end, values[target.kind], *clues)

    def _hides_spending(self, link: Link) -> bool:
        """An amount that is mostly below zero, and sometimes above, holds income too."""
        cells = self._catalog.head(link.target.table).get(link.target.column, ())
        signs = [cell < 0 for cell in cells if isinstance(cell, int | float)]
        return link.how != "exact" and len(signs) / 2 < sum(signs) < len(signs)

    def _money(self, table: str, at: int) -> Iterator[Phrase]:
        money = schema.amounts_of_money(self._catalog, table)
        for field in money[:1]:
            several = len(money) > 1
            clue = Clue(f"a verb's column {several}", 0.6 + 0.7 * several, self._tokens[at].text, field.column or "")
            yield self._phrase("column", at, at + 1, field, clue)

    def _evidence(self, link: Link) -> Iterator[Clue]:
        kind, words = link.target.kind, self._linking.typed(link.start, link.end)
        doubt = _PER_DOUBT * (1 - link.quality) + 0.02 * self._linking.tables.index(link.target.table)
        rivals = sorted(self._rivals[link.start, link.end], key=self._precedence)
        if (gap := rivals[0].quality - link.quality) > _TIE:
            yield Clue(
                f"outdone {kind} by {rivals[0].target.kind}", min(0.3 + 4 * gap, 1.2) if rivals[0].whole else 0.2
            )
        elif len(rivals) > 1 and rivals[1].quality > link.quality - _TIE:
            yield Clue(f"tied {kind} {min(rivals.index(link), 2)}", 0.25 * min(rivals.index(link), 3))
        figures = (each for each in rivals if each.target.kind == "column" and each.whole and each.how == link.how)
        if kind == "table" and any(
            self._catalog.table(f.target.table).columns[f.target.column].numeric for f in figures
        ):
            yield Clue(
                f"rows named as a figure is {self._is_counted(link.start)}", 0.3 if self._is_counted(link.start) else 3
            )
        if link.how == "synonym" and all(str(v).isupper() and len(str(v)) == 3 for v in link.target.values or ("",)):
            yield Clue("a synonym for a code", 2)
        if not scope.are_joined(self._catalog, self._linking.tables[0], link.target.table):
            yield Clue("link to a table apart", 0.8)
        loose = kind == "column" and (link.how in _LOOSE or link.is_guess)
        yield Clue(f"link to {kind} by {link.how}", doubt, words, link.target.column if loose else "")
        traits = {"part": not link.whole, "headless": link.headless, "generic": link.generic, "faint": link.is_guess}
        traits |= {"long": link.end - link.start > 1, "among joiners": bool(link.joiners)}
        yield from (Clue(f"{kind} link: {trait}") for trait, present in traits.items() if present)

    def _is_counted(self, at: int) -> bool:
        return self._cued.get(at - 1) == "count"

    def _precedence(self, link: Link) -> tuple[float, ...]:
        """Of names that fit equally, a total goes first, then the shortest."""
        name = link.target.column
        whole = totals.says_total(name) or not vocabulary().generic.isdisjoint(words_of(name)[:1])
        return -round(link.quality / _TIE), not whole, len(words_of(name))

    def families(self) -> Iterator[Phrase]:
        """Words that fit several like columns equally well may mean them all."""
        spans = defaultdict(list)
        for link in self._linking.links:
            if link.target.kind == "column" and not (link.whole and link.how == "exact"):
                spans[link.start, link.end, link.target.table].append(link)
        for (start, end, table), links in spans.items():
            quality = max(link.quality for link in links)
            names = [link.target.column for link in links if link.quality > quality - 0.15]
            known = [
                family.columns for family in self._catalog.families(table) if len(set(names) & set(family.columns)) > 1
            ]
            kinds = tuple(link.target.column for link in links if link.how == "kind")
            for members in (*known, *[kinds] * (len(kinds) > 2)):
                own = (
                    tuple(name for name in members if name in names) if len(set(names) & set(members)) > 2 else members
                )
                clue = Clue("family", _PER_DOUBT * (1 - quality) - 0.3 * self._tokens[end - 1].is_plural)
                yield self._phrase("term", start, end, Term(Group(table=table, columns=own)), clue)
                if total := schema.sum_of(self._catalog, table, own):
                    yield self._phrase("column", start, end, total, clue, Clue("family added up", 0.3))

    def cues(self) -> Iterator[Phrase]:
        costs = vocabulary().cue_costs
        for span in self._linking.cues:
            cue, start, end = span.cue, span.start, span.end
            if cue.kind == "filler":
                if end - start > 1:
                    yield self._phrase("skip", start, end, (), *self._passing(start, end))
                continue
            meant, alone, dropped = costs.get(f"{cue.kind}:{cue.value}") or costs.get(cue.kind) or costs["other"]
            words = self._linking.typed(start, end)
            own = Clue(f"cue {cue.kind}", (meant if end - start == 1 else 0) + 0.25 * (self._naming[start] > 0.9))
            if (start, end) in self._inner:  # "instead", in "instead of"
                own = Clue(f"inner cue {cue.kind}", own.cost + 1.0)
            if cue.kind == "group" and self._is_counted(start) and self._tokens[start].word == "different":
                continue  # "how many different" counts, and doesn't group
            if cue.about:
                yield from self._of_quality(start, end, cue.kind, cue.value, cue.about)
                own = Clue("quality with no column", 1.5, words)
            yield self._phrase(cue.kind, start, end, cue.value, own)
            if alone is not None:
                yield self._phrase(
                    "part", start, end, (Setting(cue.kind, cue.value),), own, Clue(f"lone {cue.kind}", alone)
                )
            # A setting that costs little when it has no effect needs no rival parse without it.
            kind = "skip" if alone is None or dropped > _SLIGHT else "gap"
            yield self._phrase(
                kind, start, end, (), Clue(f"dropped {cue.kind}", dropped, words), *self._passing(start, end)
            )

    def _of_quality(self, start: int, end: int, kind: str, value: str, about: tuple[str, ...]) -> Iterator[Phrase]:
        """ "cheapest" is an extreme and a column at once."""
        found = schema.columns_about(self._catalog, self._linking.tables, about, value)
        for rank, field in enumerate(found[:3]):
            dated = self._question.profile(field).time is not None
            clue = Clue(
                f"quality {min(rank, 1)} {dated}",
                0.2 + 0.8 * rank + 0.7 * dated,
                self._linking.typed(start, end),
                field.column or "",
            )
            named = words_of(field.column or "")
            inner = [Clue("quality inside a header", 1.5)] * (len(named) > 2 and not {named[0], named[-1]} & {*about})
            yield self._phrase(f"{kind}_of", start, end, (value, field), clue, *inner)

    def tokens(self) -> Iterator[Phrase]:
        for at, token in enumerate(self._tokens):
            word, one = token.word, (at, at + 1)
            broken = [Clue("broken phrase", 0.9)] * (at in self._in_phrases)
            yield self._phrase(f"'{word}", *one, None, *broken, *self._passing(*one, share=0.3))
            if (
                (cue := self._cues_alone.get(at)) is None
                or cue.kind == "filler"
                or (word in vocabulary().fillers and cue.kind not in _TONES)
            ):
                yield self._phrase("skip", *one, (), *broken, *self._skipping(at), *self._passing(*one))
            if token.kind == "date":
                yield self._phrase("written_date", *one, token)
            if token.number is not None:
                yield self._phrase("number", *one, token.number, Clue("number", 0.5 * (word == "one")))
            if word in vocabulary().ordinals:
                yield self._phrase("ordinal", *one, vocabulary().ordinals[word])
            for kind, names in (("month", _MONTHS), ("weekday", _WEEKDAYS)):
                if name := word if word in names else next((n for n in names if len(n) > 5 and is_slip(word, n)), None):
                    doubtful = token.text.islower() and word in ("may", "mar", "sun", "sat", "wed")
                    yield self._phrase(kind, *one, names[name], Clue(kind, 0.1 + doubtful))
            if word in vocabulary().units or word in vocabulary().currencies:
                yield self._phrase("unit", *one, word, *self._passing(*one, share=0.5))
            if word in vocabulary().unit_nouns or word in vocabulary().kind_nouns:
                kind = "unit_noun" if word in vocabulary().unit_nouns else "kind_noun"
                yield self._phrase(kind, *one, word, Clue(kind, 0.3), *self._passing(*one))
            yield from self._rows(at, token)

    def header_words(self) -> Iterator[Phrase]:
        """A word may be the rest of a header that is named elsewhere: "population of Oak in 2010", for pop_2010."""
        links = [link for link in self._linking.links if link.target.kind == "column" and link.quality > 0.6]
        for at, token in enumerate(self._tokens):
            if token.kind != "symbol" and token.word not in vocabulary().function_words:
                word = str(vocabulary().ordinals.get(token.word, token.word))
                apart = (link.target.column for link in links if not link.start <= at < link.end)
                if names := frozenset(name for name in apart if {word, token.word} & set(spelled_out(words_of(name)))):
                    yield self._phrase("part", at, at + 1, (Setting("header", names),), Clue("rest of a header", 0.15))

    def texts(self) -> Iterator[Phrase]:
        for quote, run in groupby(range(len(self._tokens)), lambda at: self._tokens[at].quote):
            if quote and (places := list(run)):
                yield self._phrase("text", places[0], places[-1] + 1, quote)
        for at, token in enumerate(self._tokens):
            if not token.quote and token.kind != "symbol" and self._cued.get(at - 1) == "match":
                yield self._phrase("text", at, at + 1, token.text, Clue("unquoted text", 0.4))

    def _rows(self, at: int, token: Token) -> Iterator[Phrase]:
        known = vocabulary()
        for table in self._linking.tables if token.word in known.row_words | known.person_words else ():
            if token.word in known.literal_rows:
                yield self._phrase("rows", at, at + 1, table, Clue("literal rows", 0.1))
            elif token.word in known.row_words:
                yield self._phrase("table", at, at + 1, table, Clue("word for rows", 0.5))
            else:
                fits = schema.describes_people(self._catalog, table)
                clue = Clue(f"people as rows: {fits}", 0.5 if fits else 1.2)
                yield self._phrase("table", at, at + 1, table, clue, *self._passing(at, at + 1, share=1.5))

    def _passing(self, start: int, end: int, share: float = 1) -> Iterator[Clue]:
        """Taking words for less than the data that they name."""
        known = vocabulary()
        named = [self._naming[at] for at in range(start, end) if self._tokens[at].word not in known.function_words]
        if (surest := max(named, default=0)) > 0.55:
            yield Clue("passed over a name", share * 3.5 * (surest - 0.55))

    def _sort(self, at: int) -> str:
        """The kind of a word that may ask for nothing."""
        token, known = self._tokens[at], vocabulary()
        word, capital = token.word, token.text[0].isupper() and at > 0 and self._tokens[at - 1].kind != "symbol"
        if (
            token.kind == "symbol"
            or (word in known.idle and not token.quote)
            or word in known.function_words - known.telling_words
        ):
            return "idle"
        if token.number is not None or token.kind == "date":
            return "number"
        if word in _MONTHS or word in _WEEKDAYS or word in known.ordinals:
            return "cue"
        lists = {
            "vague": known.vague_nouns | known.fillers | (known.generic - {"new", "other", "major", "main"}),
            "given": self._given,
        }
        lists |= {"rows": known.row_words | known.person_words, "unit": known.units | known.currencies}
        lists |= {"chart talk": known.chart_parts | known.chart_talk, "outcome": known.outcome_verbs}
        sort = next((name for name, words in lists.items() if word in words), None)
        if word in known.amount_verbs and not token.quote:
            return "measuring verb"
        if word in known.vague_nouns and self._cued.get(at - 1) in ("group", "which"):
            return "vague group"
        verb = "verb" if known.is_light_verb(word) else "adverb" if known.is_adverb(word) else None
        return (
            UNKNOWN
            if token.quote
            else sort or (verb if not capital else None) or ("cue" if at in self._cued else UNKNOWN)
        )

    def _skipping(self, at: int) -> Iterator[Clue]:
        sort, token = self._sort(at), self._tokens[at]
        costs = {"idle": 0, "vague": 0.25, "given": 0.2, "rows": 0.7, "unit": 0.6, "chart talk": 0.8, "outcome": 1.6}
        costs |= {
            "verb": 0.35,
            "measuring verb": 1.0,
            "vague group": 1.3,
            "adverb": 0.1,
            "number": 3.2,
            "cue": 2.5,
            UNKNOWN: 2.4,
        }
        if sort != "idle":
            yield Clue(sort if sort == UNKNOWN else f"skipped {sort}", costs[sort], token.text)
        if sort == UNKNOWN:
            yield from (Clue(f"unknown {trait}", cost) for trait, cost in self._traits(at, at + 1))

    def _traits(self, start: int, end: int) -> Iterator[tuple[str, float]]:
        """What tells an unknown word that matters from one that doesn't."""
        first, last, known = self._tokens[start], self._tokens[end - 1], vocabulary()
        before = next((at for at in range(start - 1, -1, -1) if self._tokens[at].word not in ("the", "a", "an")), None)
        if first.quote or (first.text[0].isupper() and start and self._tokens[start - 1].kind != "symbol"):
            yield "name", 1.2
        elif not known.is_word(last.word):
            yield "non-word", 0.3
        elif last.is_plural or last.word.endswith(("ed", "ing", "ly")):
            yield "plural" if last.is_plural else f"-{last.word[-2:]}", 0
        if before is not None:
            word, cue = self._tokens[before].word, self._cued.get(before, "other")
            after = word if word in known.function_words else "name" if self._naming[before] > 0.7 else cue
            yield (
                f"after {after if after in known.telling_places else 'other'}",
                0.8 * (cue in ("group", "aggregate", "which", "edit", "not")),
            )
        if end < len(self._tokens) and self._naming[end] > 0.7:
            yield "before a name", 0
        if any(
            len(word) > 3 and (last.word.startswith(word) or word.startswith(last.word[:5]))
            for word in self._words_of_data
        ):
            yield "like the data's", 0.4

    def guesses(self) -> Iterator[Phrase]:
        """An unknown word may be another name for the rows, or for a column. The user settles the latter."""
        known = vocabulary()
        lost = [
            self._naming[at] < 0.75 and self._sort(at) in (UNKNOWN, "measuring verb", "vague group")
            for at in range(len(self._tokens))
        ]
        runs = [list(run) for is_lost, run in groupby(range(len(lost)), lost.__getitem__) if is_lost]
        for run in runs[:3]:
            start, end = run[max(len(run) - 3, 0)], run[-1] + 1
            words, last = self._linking.typed(start, end), self._tokens[end - 1]
            own_traits = [trait for trait, _ in self._traits(start, end)]
            for table in self._linking.tables[:2]:
                noun = wording.rows(Resolved(Query(), self._catalog), table)
                named = {
                    "named already": noun != "rows",
                    "named things": schema.label_of(self._catalog, table) is not None,
                }
                named["named here"] = any(link.target.kind == "table" and link.whole for link in self._linking.links)
                traits = [*own_traits, *(trait for trait, holds in named.items() if holds)]
                if last.word in known.amount_verbs:
                    yield from self._money(table, end - 1)
                one = "name" not in traits and self._cued.get(start - 1) in ("which", "group", "extreme", "top")
                if last.word not in known.amount_verbs | known.figure_words and (last.is_plural or one):
                    clue = Clue(
                        "guessed rows", (1.5 if last.is_plural else 2.3) + (end - start - 1) + ("name" in traits), words
                    )
                    yield self._phrase(
                        "table",
                        start,
                        end,
                        table,
                        clue,
                        *(Clue(f"guessed rows: {trait}", 1.2 * (trait == "after group")) for trait in traits),
                    )
                for field, rank, likeness in self._fillers(table, start, end):
                    clues = (
                        Clue(GUESS, 2.5 + 0.12 * rank + 0.7 * (end - start - 1), words, field.column or ""),
                        Clue("guess rank", 0.03 * rank),
                    )
                    yield self._phrase("column", start, end, field, *clues, *[Clue("guess alike", -0.7)] * likeness)

    def _fillers(self, table: str, start: int, end: int) -> Iterator[tuple[Field, int, int]]:
        """The columns that nothing else names, those that begin like the word first."""
        named = {
            link.target.column for link in self._linking.links if link.quality > 0.8 and link.target.table == table
        }
        typed = [token.word for token in self._tokens[start:end]]

        def likeness(field: Field) -> int:
            pairs = [(own, word) for own in words_of(field.column or "") for word in typed]
            agents = any({own, word} <= vocabulary().agent_words for own, word in pairs)
            return int(agents or any(len(own) > 2 and own[:3] == word[:3] for own, word in pairs))

        labels = [*schema.categories(self._catalog, table), *filter(None, [schema.label_of(self._catalog, table)])]
        for fields in (schema.quantities(self._catalog, table), labels):
            free = [
                field
                for field in dict.fromkeys(fields)
                if field.column not in named and scope.profile(self._catalog, field).count
            ]
            free.sort(key=lambda field: -likeness(field))
            yield from ((field, rank, likeness(field)) for rank, field in enumerate(free[:_MOST_GUESSES]))
