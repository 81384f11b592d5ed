"""A question's mentions in order, with the means for a rule to look around them."""

from collections.abc import Iterator
from itertools import takewhile

from askplot.planners.embedded.mentions import Mention
from askplot.retrieval import Token

NOTHING = Mention("nothing", used=True)
DATA = ("table", "column", "value", "metric")
THINGS = ("column", "table", "period")
SHOWN = (*THINGS, "metric", "count", "aggregate")


class Phrase:
    """Fillers are left out, so that neighbours are the words that matter. `between` still sees them."""

    def __init__(self, mentions: list[Mention], tokens: tuple[Token, ...]) -> None:
        self.mentions = [mention for mention in mentions if mention.kind != "filler"]
        self.tokens = tokens

    def each(self, *kinds: str) -> Iterator[Mention]:
        """The mentions of these kinds that no rule has used by the time they are reached."""
        return (mention for mention in list(self.mentions) if mention.is_(*kinds) and mention in self.mentions)

    def has(self, *kinds: str) -> bool:
        return any(mention.kind in kinds for mention in self.mentions)

    def has_role(self, *roles: str) -> bool:
        return any(mention.role in roles for mention in self.mentions)

    @property
    def quantities(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.is_quantity]

    @staticmethod
    def run(mentions: list[Mention], *kinds: str) -> list[Mention]:
        """The first of these mentions, for as long as they are unused and of these kinds."""
        return list(takewhile(lambda mention: mention.is_(*kinds), mentions))

    def within(self, first: Mention, last: Mention) -> list[Mention]:
        return [mention for mention in self.mentions if first.end <= mention.start < last.start]

    def following(self, mention: Mention) -> list[Mention]:
        return [other for other in self.mentions if other.start >= mention.end] if mention is not NOTHING else []

    def preceding(self, mention: Mention) -> list[Mention]:
        """The nearest first."""
        return [other for other in reversed(self.mentions) if other.end <= mention.start]

    def after(self, mention: Mention, *skipped: str) -> Mention:
        return next((other for other in self.following(mention) if other.kind not in skipped), NOTHING)

    def before(self, mention: Mention, *skipped: str) -> Mention:
        return next((other for other in self.preceding(mention) if other.kind not in skipped), NOTHING)

    def between(self, first: Mention, second: Mention) -> list[str]:
        return [token.word for token in self.tokens[first.end : second.start]]

    def touches(self, first: Mention, second: Mention) -> bool:
        return first is not NOTHING and first.end == second.start

    def word_before(self, mention: Mention) -> str:
        """Not counting an article."""
        words = (token.word for token in reversed(self.tokens[: mention.start]))
        return next((word for word in words if word not in ("the", "a", "an")), "")

    def word_after(self, mention: Mention) -> str:
        return self.tokens[mention.end].word if mention.end < len(self.tokens) else ""

    def drop(self, *mentions: Mention) -> None:
        """Use these mentions, and let their neighbours meet."""
        for mention in mentions:
            mention.used = True
        self.mentions = [mention for mention in self.mentions if mention not in mentions]


def use(*mentions: Mention) -> None:
    for mention in mentions:
        mention.used = True
