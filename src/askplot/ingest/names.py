"""Names for tables and columns."""

import re
import unicodedata


def table_name(text: str) -> str:
    """snake_case that needs no quotes in SQL, keywords aside."""
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in unicodedata.normalize("NFC", text))
    name = "_".join("".join(kept).lower().split()) or "data"
    return f"t_{name}" if name[0].isdigit() else name


def tidy(text: str) -> str:
    """One line with single spaces, and nothing invisible."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ufeff\u200b]", " ", unicodedata.normalize("NFC", text)).split())


def unique(name: str, taken: set[str], separator: str = " ") -> str:
    """`name`, numbered if need be, and now taken. SQL ignores case, so `taken` holds lower case."""
    candidate, number = name, 1
    while candidate.lower() in taken:
        number += 1
        candidate = f"{name}{separator}{number}"
    taken.add(candidate.lower())
    return candidate


def words(name: str) -> set[str]:
    """The words of `orderDate`, `order_date` or `Order date`."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
