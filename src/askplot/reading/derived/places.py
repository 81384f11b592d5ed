"""A state or a country that stands at the end of a label: "Austin, TX", "Lyon (France)"."""

import re
from collections.abc import Iterator
from itertools import islice

from askplot.core.sql import identifier
from askplot.language import places
from askplot.reading.derived.known import Derived, Known
from askplot.reading.names import words

_ENDING = r"^.+(?:, ?| - | \()([^,()0-9]+?)(?: [0-9]{5}(?:-[0-9]{4})?)?\)?$"
_NEARLY_ALL = 0.85
_KINDS = (("State", places.state_code), ("Country", places.country_code))


def places_in_labels(table: Known) -> Iterator[Derived]:
    named = [words(name) for name in table.types]
    for column in table.of_type("VARCHAR"):
        labels = [label for label in islice(table.cells[column], 60) if len(label) < 120]
        endings = [found[1] for label in labels if (found := re.match(_ENDING, label))]
        if len(labels) < 3 or len(endings) < _NEARLY_ALL * len(labels):
            continue
        for kind, code_of in _KINDS:
            if sum(code_of(ending, any_case=False) is not None for ending in endings) < _NEARLY_ALL * len(labels):
                continue
            if not any(kind.lower() in each and len(each) <= 2 for each in named if each != words(column)):
                name = table.new_name(kind, f"{column} {kind.lower()}")
                named.append({kind.lower()})
                sql = f"nullif(regexp_extract({identifier(column)}, '{_ENDING}', 1), '')"
                yield Derived(name, sql, f"{name} was taken from the end of {column}.")
            break
