"""Columns that are worked out from others, where a table's meaning is spread over several or packed into one.

They are added, so every column of the source keeps its name and its values.
"""

from askplot.ingest.derived.dates import date_from_title, date_of_parts, date_of_weeks
from askplot.ingest.derived.known import Derived, Known
from askplot.ingest.derived.ledgers import money_in_and_out
from askplot.ingest.derived.places import places_in_labels

RULES = (date_of_parts, date_of_weeks, date_from_title, money_in_and_out, places_in_labels)

__all__ = ["RULES", "Derived", "Known"]
