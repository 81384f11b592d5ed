"""Which columns hold places that a map can draw."""

from collections.abc import Callable, Iterable
from itertools import islice

from askplot.catalog.roles import head_words
from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import ends_with, mentions, vocabulary
from askplot.core.profile import PlaceKind
from askplot.language import places, totals
from askplot.language.spelling import fold

CODE_OF: dict[PlaceKind, Callable[..., str | None]] = {"us_state": places.state_code, "country": places.country_code}
_MAX_PLACES = 1_000
_MANY_PLACES = 15  # among fewer, "Europe" is more likely a peer of the others than their sum


def infer_place(column: ColumnStatistics, siblings: Iterable[ColumnStatistics]) -> PlaceKind | None:
    if column.type == "text":
        return _named_place(column)
    if column.type not in ("integer", "decimal"):
        return None
    words = head_words(column.name)
    if _says(words, "latitude") and column.within(-90, 90):
        return "latitude"
    if _says(words, "longitude") and column.within(-180, 360) and _any_latitude(siblings, words):
        return "longitude"
    if words in (("x",), ("y",)):
        axes = {head_words(other.name): other for other in siblings}
        if _is_position(axes.get(("x",)), 180) and _is_position(axes.get(("y",)), 90):
            return "longitude" if words == ("x",) else "latitude"
    return None


def groups_of_places(labels: dict[str, int], place: PlaceKind) -> list[str]:
    """Labels such as World, Euro area and Midwest, among labels with their numbers of rows."""
    strangers = [label for label in labels if not CODE_OF[place](label)]
    known = vocabulary("values")[f"{place}_groups"]
    everything = [*known["whole"], *(totals.WORLD if place == "country" else totals.NATION), "total"]

    def holding(phrases: list[str]) -> list[str]:
        return [label for label in strangers if any(f" {phrase} " in f" {fold(label)} " for phrase in phrases)]

    wholes = [label for label in holding(everything) if labels[label] * 2 <= sum(labels.values())]
    parts = holding(known["part"]) if wholes or len(labels) - len(strangers) >= _MANY_PLACES else []
    if not wholes:  # a sum has as many rows as its members; a rare "Asia" is a record with no exact place
        parts = [label for label in parts if labels[label] * 2 >= max(labels.values())]
    return list(dict.fromkeys(wholes + parts))


def _says(words: tuple[str, ...], kind: str) -> bool:
    return ends_with(words, kind) or (mentions(words[:1], kind) and words[0] != "long")


def _any_latitude(siblings: Iterable[ColumnStatistics], words: tuple[str, ...]) -> bool:
    """ "Long" alone might be a length."""
    return "long" not in words or any(_says(head_words(other.name), "latitude") for other in siblings)


def _is_position(column: ColumnStatistics | None, limit: int) -> bool:
    """Finely measured degrees within a small area, away from zero. Other x and y are only numbers."""
    if column is None or column.type != "decimal" or column.distinct < 10 or not column.within(-limit, limit):
        return False
    fine = all(round(value, 3) != value for value in islice(column.values, 5))
    return bool(fine and column.maximum - column.minimum < min(2, abs(column.minimum) / 10))


def _named_place(column: ColumnStatistics) -> PlaceKind | None:
    if not 0 < column.distinct <= _MAX_PLACES:
        return None
    words = head_words(column.name)
    labels = list(islice(column.values, 300))
    best: tuple[float, PlaceKind | None] = (0, None)
    for kind, code_of in CODE_OF.items():
        named = mentions(words, kind)
        if kind == "us_state" and not named and "country" in words:  # the United States, Guam and Puerto Rico
            continue
        if not named and not any(code_of(label, any_case=False) for label in labels[:: len(labels) // 20 + 1]):
            continue
        found = [label for label in labels if code_of(label, any_case=named)]
        if not found:
            continue
        share = len(found) / max(len(labels) - len(groups_of_places(dict.fromkeys(labels, 1), kind)), 1)
        # Short codes match by chance, so without a telling name it takes more of them.
        enough = 8 if all(len(label) <= 3 for label in found) else 3
        if (named and share >= 0.6) or (share >= 0.7 and len(found) >= 20) or (share >= 0.8 and len(found) >= enough):
            best = max(best, (share + 0.2 * named, kind), key=lambda scored: scored[0])
    return best[1]
