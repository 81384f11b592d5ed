"""A state or a country that stands at either end of a label: "Austin, TX", "Lyon (France)"."""

import re
from collections.abc import Iterator
from itertools import islice

from askplot.core.sql import identifier
from askplot.ingest.derived.known import Derived, Known
from askplot.ingest.names import words
from askplot.language import places

_PATTERNS = (
    r"^.+(?:, ?| - | \()([^,()0-9]+?)(?: [0-9]{5}(?:-[0-9]{4})?)?\)?$",
    r"^.*[a-z].* ([A-Z]{2})(?: [0-9]{5}(?:-[0-9]{4})?)?$",
    r"^([^,()0-9]+?)(?: - |: | / ).+$",
)
_NEARLY_ALL = 0.85
_KINDS = (("State", places.state_code), ("Country", places.country_code))


def places_in_labels(table: Known) -> Iterator[Derived]:
    named = [words(name) for name in table.types]
    for column in table.of_type("VARCHAR"):
        labels = [label for label in islice(table.cells[column], 60) if len(label) < 120]
        pattern, kind = _place_in(labels)
        if kind and not any(kind.lower() in each and len(each) <= 2 for each in named if each != words(column)):
            name = table.new_name(kind, f"{column} {kind.lower()}")
            named.append({kind.lower()})
            sql = f"nullif(regexp_extract({identifier(column)}, '{pattern}', 1), '')"
            yield Derived(name, sql, f"{name} was taken out of {column}.")


def _place_in(labels: list[str]) -> tuple[str, str]:
    """The pattern that finds a place in nearly all the labels, and the kind of place."""
    for pattern in _PATTERNS if len(labels) >= 3 else ():
        parts = [found[1] for label in labels if (found := re.match(pattern, label))]
        for kind, code_of in _KINDS if len(parts) >= _NEARLY_ALL * len(labels) else ():
            if sum(code_of(part, any_case=False) is not None for part in parts) >= _NEARLY_ALL * len(labels):
                return pattern, kind
    return "", ""
