"""A request cut at its commas and conjunctions, with its quoted texts kept out of the way."""

import re
from dataclasses import dataclass

_QUOTED = re.compile(r"""“[^”]+”|"[^"]+"|«[^»]+»|(?<![\w.])['‘].+?['’](?!\w)""")
_JOINT = re.compile(
    r"((?:,(?!\d{3}\b| \d{4}\b(?!,))|;|(?<=[a-z\ue100-\ue1ff]{2}|.[\d\ue100-\ue1ff])(?<!\bvs)[.!](?= ))\s*"
    r"(?:(?:and then|and|then|but|plus) )?"
    r"| (?:and then|and|then|but|plus|&) | (?=with |without |(?:en)?titled |highlighting |sorted ))",
    re.IGNORECASE,
)
MOST_QUOTES = 256
LONGEST_REQUEST = 1000  # characters


@dataclass(frozen=True)
class Clauses:
    parts: list[str]  # clauses, with the joints between them
    quotes: list[str]

    @staticmethod
    def of(text: str) -> "Clauses":
        quotes: list[str] = []

        def hidden(quote: re.Match[str]) -> str:
            quotes.append(quote[0])
            return "\ue000" + chr(0xE0FF + len(quotes))

        plain = " ".join(text.replace("\ue000", "").split())
        return Clauses(_JOINT.split(_QUOTED.sub(hidden, plain, count=MOST_QUOTES)), quotes)

    def __len__(self) -> int:
        return (len(self.parts) + 1) // 2

    def text(self, start: int, end: int) -> str:
        return "".join(self.parts[2 * start : 2 * end - 1]).strip()

    def joint(self, clause: int) -> str:
        """What stands before a clause."""
        return self.parts[2 * clause - 1] if clause else ""

    def continues(self, clause: int) -> bool:
        """Whether it may be the next item of a list."""
        return self.joint(clause).strip(", ").lower() in ("and", "&", "") and bool(self.joint(clause).strip())

    def ends_sentence(self, clause: int) -> bool:
        return self.joint(clause).startswith(";")

    def restored(self, text: str) -> str:
        return re.sub("\ue000(.)", lambda mark: self.quotes[ord(mark[1]) - 0xE100], text)
