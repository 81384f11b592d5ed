"""Text without what doesn't change its meaning."""

import re
import unicodedata

_PUNCTUATION = re.compile(r"[\W_]+")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """Without case or accents."""
    text = text.casefold()
    return text if text.isascii() else _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))


def fold(text: str) -> str:
    """Without case, accents or punctuation: the form in which labels are compared."""
    return _PUNCTUATION.sub(" ", plain(text)).strip()
