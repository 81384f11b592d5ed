"""English nouns, one and many."""

from functools import lru_cache

_CHANGED = """person:people man:men woman:women child:children foot:feet tooth:teeth mouse:mice goose:geese
    freshman:freshmen salesman:salesmen salesperson:salespeople index:indices criterion:criteria analysis:analyses
    diagnosis:diagnoses crisis:crises thesis:theses life:lives wife:wives knife:knives shelf:shelves half:halves
    thief:thieves wolf:wolves calf:calves loaf:loaves quiz:quizzes hero:heroes potato:potatoes tomato:tomatoes
    volcano:volcanoes tornado:tornadoes"""
_ADD_ES = "status bus campus virus bonus census surplus gas alias lens"
# These only add an s, though the plural looks like that of another kind of word.
_ADD_S = """movie calorie cookie pie tie lie rookie smoothie brownie hoodie zombie selfie goalie shoe toe canoe menu sku
    cpu gpu kpi taxi api ski id km cache niche headache tranche avalanche"""
_UNCHANGED = frozenset({"series", "species", "news", "does", "goes", "diabetes", "aircraft", "sheep", "fish", "staff"})

_PLURALS = {
    **dict(pair.split(":") for pair in _CHANGED.split()),
    **{word: word + "es" for word in _ADD_ES.split()},
    **{word: word + "s" for word in _ADD_S.split()},
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """For one word in lower case. One that is no plural stays as it is."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word in _UNCHANGED or word in _PLURALS:
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "oes")) else word[:-1]


def plural(noun: str) -> str:
    """For a noun or a phrase that ends with one, in any case. A plural stays as it is."""
    last = noun.rpartition(" ")[2]
    word = last.lower()
    if word in _PLURALS:
        return noun[: len(noun) - len(last)] + _cased_like(last, _PLURALS[word])
    if word in _UNCHANGED or word in _SINGULARS or not word[-1:].isalpha() or not word.isascii():
        return noun
    if word.endswith(("ss", "x", "ch", "sh")):
        return noun + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if word.endswith("s") else noun + "s"


def is_plural(word: str) -> bool:
    """For one word in lower case."""
    return singular(word) != word or word == "staff"


def _cased_like(one: str, many: str) -> str:
    return one + many[len(one) :] if many.startswith(one.lower()) else one[0] + many[1:]
