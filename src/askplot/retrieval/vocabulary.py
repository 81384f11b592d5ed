"""The English that askplot knows, read once from the files in `data/vocabulary`."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

import yaml

Words = tuple[str, ...]

_MAY_NAME_DATA = ("part_of_time", "takings", "duration", "known_ratio")  # kinds of cue


@dataclass(frozen=True)
class Cue:
    """What a phrase asks for. `about` lists the column words that it implies: age, for "older than"."""

    kind: str
    value: str = ""
    about: Words = ()


@dataclass(frozen=True)
class Subject:
    """What a table may be about. `subjects.yaml` explains the parts."""

    signs: frozenset[str]
    rows: frozenset[str]
    given: frozenset[str]

    def fits(self, clues: set[str]) -> bool:
        return len(clues & self.signs) >= 2 or not clues.isdisjoint(self.rows & self.signs)


@cache
def _file(name: str) -> dict[str, Any]:
    text = (files("askplot.data") / "vocabulary" / f"{name}.yaml").read_text(encoding="utf-8")
    content: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return content


@cache
def _english() -> frozenset[str]:
    return frozenset((files("askplot.data") / "vocabulary" / "english" / "words.txt").read_text("utf-8").split())


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    irregular: dict[str, str] = _file("words")["irregular_plurals"]
    if word in irregular:
        return irregular[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "oes")) and word != "shoes" else word[:-1]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word))  # a stemmer keeps state, so threads can't share one


def phrases(listed: str) -> list[Words]:
    """Each phrase of a comma-separated list, with its "(a|b)" choices spelled out."""
    spelled: list[Words] = []
    for entry in listed.replace('"', "").split(","):
        parts = [part.split("|") for part in entry.replace(")", "(").split("(")]
        spelled += [tuple(map(singular, " ".join(choice).split())) for choice in product(*parts)]
    return [words for words in spelled if words]


def _graded(adjective: str, ending: str) -> Words:
    """The spellings that "-er" or "-est" can give. The wrong ones are no words, so they are never typed."""
    bases = (adjective, adjective.removesuffix("e"), adjective[:-1] + "i", adjective + adjective[-1])
    return tuple(base + ending for base in bases)


class Vocabulary:
    def __init__(self) -> None:
        words = _file("words")
        self.numbers: dict[str, int] = words["numbers"]
        self.generic = self._set("generic")
        self.row_words = self._set("row_words")
        self.person_words = self._set("person_words")
        self.agent_words = self._set("agent_words")
        self.measuring = self._set("measuring")
        self.label_nouns = self._set("label_nouns")
        self.currencies = self._set("currencies")
        self.intervals = list(phrases(_file("words")["intervals"]))
        self.chart_parts = self._set("chart_parts")
        self.chart_talk = self._set("chart_talk")
        self.person_columns = self._set("person_columns")
        self.quantity_names = self._set("quantity_names")
        self.function_words = self._set("function_words")
        self.unit_nouns = self._set("unit_nouns")
        self.kind_nouns = self._set("kind_nouns")
        self.subjects = [
            Subject(*(frozenset(map(singular, each.get(part, "").split())) for part in ("signs", "rows", "given")))
            for each in _file("subjects")["subjects"]
        ]
        self.ordinals: dict[str, int] = words["ordinals"]
        self.principal_names = [" ".join(each) for each in phrases(words["principal_names"])]
        self.purposes = self._set("purposes")
        self.harms = self._set("harms")
        self.routes = {word: frozenset(ends.split()) for word, ends in words["routes"].items()}
        self.outcome_verbs = self._set("outcome_verbs")
        self.spending_words = self._set("spending_words")
        self.qualifiers = self._set("qualifiers")
        self.literal_rows = self._set("literal_rows")
        self._other_nouns = self._set("nouns", "names")
        self.amount_verbs = self._set("amount_verbs")
        self.figure_words = self._set("figure_words")
        self._adverbs = self._set("adverbs")
        self.units = self._set("units")
        self.vague_nouns = self._set("vague_nouns")
        self.fillers = self._set("fillers")
        self.idle = self.fillers - self.vague_nouns - self.generic  # these never name data by themselves
        self.codes: dict[str, dict[str, str]] = _file("synonyms")["codes"]
        self.abbreviations: dict[str, list[Words]] = defaultdict(list)
        self.short_forms: dict[Words, list[str]] = defaultdict(list)
        for short, *full in phrases(_file("names")["abbreviations"]):
            self.abbreviations[short].append(tuple(full))
            self.short_forms[tuple(full)].append(short)
        self.synonyms: dict[Words, list[Words]] = defaultdict(list)
        for group in map(phrases, _file("synonyms")["same"].splitlines()):
            for phrase in group:
                self.synonyms[phrase] += [other for other in group if other != phrase]
        self.cue_costs: dict[str, tuple[float, float | None, float]] = _file("costs")["cues"]
        self.side_figures = self._set("side_figures")
        self.money_names = self._set("money_names")
        self.telling_words = self._set("telling_words")
        self.telling_places = frozenset(words["telling_places"].split())
        self.cues: dict[Words, list[Cue]] = defaultdict(list)
        self._add_cues()
        self._spelled_cue_words = {word for phrase in self.cues for word in phrase}
        self._add_qualities(_file("names")["qualities"])

    @staticmethod
    def _set(name: str, file: str = "words") -> frozenset[str]:
        return frozenset(" ".join(words) for words in phrases(_file(file)[name]))

    def _add_cues(self) -> None:
        for kind, values in _file("cues").items():
            for value, listed in values.items() if kind != "version" else ():
                cue = Cue(kind, value)
                for phrase in phrases(listed):
                    self.cues[phrase].append(cue)
        for filler in self.fillers | self.vague_nouns:
            self.cues[tuple(filler.split())].append(Cue("filler"))

    def _add_qualities(self, lines: list[str]) -> None:
        for line in lines:
            about, much, little = (tuple(part.split()) for part in line.split("|"))
            for adjective in (*much, *little):
                ends = [("high", ">"), ("low", "<")]
                (end, sign), (other_end, other_sign) = ends if adjective in much else ends[::-1]
                forms: list[tuple[Words, Cue]] = [
                    (("most", adjective), Cue("extreme", end, about)),
                    (("least", adjective), Cue("extreme", other_end, about)),
                    (("more", adjective, "than"), Cue("compare", sign, about)),
                    (("less", adjective, "than"), Cue("compare", other_sign, about)),
                    (("how", adjective), Cue("quality", end, about)),
                    *(((word,), Cue("extreme", end, about)) for word in _graded(adjective, "est")),
                    *(((word, "than"), Cue("compare", sign, about)) for word in _graded(adjective, "er")),
                    *(((word,), Cue("quality", f"{end}er", about)) for word in _graded(adjective, "er")),
                ]
                if adjective.endswith(("ed", "ing", "id")):  # "best paid", "lowest rated"
                    forms += [((word, adjective), Cue("extreme", end, about)) for word in ("best", "highest", "top")]
                    forms += [((word, adjective), Cue("extreme", other_end, about)) for word in ("worst", "lowest")]
                for phrase, cue in forms:
                    self.cues[phrase].append(cue)

    @cached_property
    def cue_words(self) -> frozenset[str]:
        return frozenset(word for phrase in self.cues for word in phrase)

    @cached_property
    def cue_words_by_initial(self) -> dict[str, list[str]]:
        by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._spelled_cue_words):
            by_initial[word[0]].append(word)
        return by_initial

    @cached_property
    def other_words_by_initial(self) -> dict[str, list[str]]:
        """Words that need not be in a header to mean something: synonyms, nouns for rows, and verbs."""
        verbs = (verb.removesuffix("e") + ending for verb in self._verbs for ending in ("ed", "ing"))
        rows = (noun for subject in self.subjects for noun in subject.rows)
        by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(
            {*self._nouns, *self._verbs, *self.person_words, *self._adverbs, *rows, *filter(self.is_word, verbs)}
        ):
            by_initial[word[0]].append(word)
        return by_initial

    @cached_property
    def kinds(self) -> dict[Words, list[str]]:
        """For each name of a kind of thing, a list of its members; several, where the name has several meanings."""
        kinds: dict[Words, list[str]] = defaultdict(list)
        for line in _file("kinds")["kinds"].splitlines():
            names, _, members = line.partition(":")
            for name in phrases(names):
                kinds[name].append(members)
        return kinds

    @cached_property
    def _nouns(self) -> frozenset[str]:
        """Words that are known to name things in tables."""
        full = (word for forms in self.abbreviations.values() for form in forms for word in form)
        return frozenset((*(word for phrase in self.synonyms for word in phrase), *full, *self.generic))

    def asks(self, word: str) -> bool:
        """Whether the word says what to do. "Morning" and "type" are cues too, but may as well name data."""
        return word not in self.vague_nouns and any(
            cue.kind not in _MAY_NAME_DATA for cue in self.cues.get((word,), ())
        )

    def is_vague(self, word: str) -> bool:
        return any(word in words for words in (self.generic, self.vague_nouns, self.row_words, ("person",)))

    def is_adverb(self, word: str) -> bool:
        return word in self._adverbs

    def is_noun(self, word: str) -> bool:
        return word in self._nouns

    def knows(self, word: str) -> bool:
        return word in self.cue_words or word in self._nouns or word in self._verbs or word in self._other_nouns

    def is_word(self, word: str) -> bool:
        """A real word is never taken for a slip of the keyboard, or for a short form."""
        return self.knows(word) or word in _english()

    @cached_property
    def _verbs(self) -> frozenset[str]:
        return self._set("light_verbs")

    def is_light_verb(self, word: str) -> bool:
        bare = re.sub(r"(ed|ing)$", "", word)
        forms = (word,) if bare == word else (word, bare, bare + "e", bare[:-1], bare[:-1] + "y")
        return not self._verbs.isdisjoint(forms)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
