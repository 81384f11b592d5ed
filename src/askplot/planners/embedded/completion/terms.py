"""Make one term of all that name a field, in the form that a reader wants."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.planners.embedded import schema
from askplot.planners.embedded.completion import probes
from askplot.planners.embedded.reading import BY, CONTINUOUS_GRAINS, GROUPING, SERIES, Field, Reading, Term
from askplot.retrieval import words_of

_ID_WORDS = frozenset({"id", "code", "iso"})
_STRONGEST_FIRST = (
    "x",
    "y",
    *SERIES,
    "size",
    "label",
    "ranked",
    "each",
    "by",
    "per",
    "measure",
    "listed",
    "distinct",
    "",
)


def name_codes(reading: Reading, catalog: Catalog) -> None:
    """ "by customer" shows names, where the table has only their ids or codes."""
    for number, term in enumerate(reading.terms):
        column = term.field.column
        coded = column.numeric and column.role not in ("measure", "identifier", "time")
        if (term.entity or coded) and not term.counted and not term.optional:
            reading.terms[number] = term.with_field(schema.readable(catalog, term.field))


def prefer_names(reading: Reading, catalog: Catalog) -> None:
    """State holds 01 and 02, or a country GBR, and a column beside it their names. Not if the code was asked for."""
    if len(catalog.names) > 1 or not _ID_WORDS.isdisjoint(reading.words):
        return
    for number, key in enumerate(reading.keys):
        column = key.field.column
        coded = schema.is_code(column) or column.role == "identifier" or (column.numeric and column.role == "category")
        if not coded or key.field.grain or reading.restricts(key.field):
            continue
        beside = (
            c for c in schema.columns(catalog, column.table) if c.distinct == column.distinct and c.type == "text"
        )
        names = (Field.of(c) for c in beside if _may_name(c, column) and not schema.is_code(c))
        if name := next(
            (f for f in names if not reading.is_keyed(f) and probes.are_twins(catalog, f, key.field)), None
        ):
            reading.keys[number] = key.with_field(name)


def _may_name(column: ColumnProfile, code: ColumnProfile) -> bool:
    named = column.name.lower().endswith("name") or words_of(column.name) == words_of(code.name)[:-1]
    return named or column.place == code.place == "country"


def merge_terms(reading: Reading, catalog: Catalog) -> None:
    """One term for each field. Of "the date ... by weekday", only the weekday is left."""
    by_column: dict[tuple[str, str], list[Term]] = {}
    for term in reading.terms:
        by_column.setdefault((term.field.table, term.field.name), []).append(term)
    reading.terms = [merged for terms in by_column.values() for merged in _merge(terms, reading)]


def _merge(terms: list[Term], reading: Reading) -> list[Term]:
    periods = _periods([term for term in terms if _has_grain(term.field) and term.role != "listed"], reading)
    if len(periods) > 1:
        return periods
    field = periods[0].field if periods else max((t.field for t in terms), key=lambda f: (_has_grain(f), bool(f.month)))
    years = [term for term in terms if term.role == "listed" and term.field.grain == "year"]
    if years and field.grain in ("month", "quarter"):  # "by month, 2019 vs 2020"
        return [Term(_within_year(field), "x"), Term(years[0].field, "color")]
    shown = [term for term in terms if not term.optional] or terms
    role = min((term.role for term in shown), key=_STRONGEST_FIRST.index)
    counted = any(term.counted for term in shown)
    if counted and any(not t.counted and (t.role in GROUPING or not field.is_quantity) for t in shown):
        reading.tones.add("counted")  # "each rank and how many of that rank"
        counted, role = False, role if role in GROUPING else "by"
    elif role in BY and field.is_quantity and field in reading.fields and len(terms) > 1:
        role = ""
    return [Term(field, role, counted, all(term.entity for term in shown), all(term.optional for term in terms))]


def _has_grain(field: Field) -> bool:
    return field.grain not in (None, "auto")


def _within_year(field: Field) -> Field:
    return replace(field, grain=f"{field.grain}_of_year")


def _periods(terms: list[Term], reading: Reading) -> list[Term]:
    """Of several periods of one date, those that are really meant: "each day, binned by weekday" is by weekday."""
    distinct = list({term.field: term for term in terms}.values())
    if (
        not reading.says("binned")
        and (daily := [t for t in distinct if t.field.grain == "day" and t.role == "by"])
        and not any(t.role for t in distinct if t not in daily)
    ):
        return daily  # "through the month, by day"
    distinct = [term for term in distinct if term.field.grain != "day"] or distinct
    if reading.says("binned"):
        return distinct[-1:]
    if len(distinct) != 2 or any(term.field.grain not in CONTINUOUS_GRAINS for term in distinct):
        return distinct
    fine, coarse = sorted(distinct, key=lambda term: CONTINUOUS_GRAINS.index(term.field.grain or ""))
    apart = reading.kind == "heatmap" or any(term.role in (*SERIES, "each") for term in terms)
    if apart and coarse.field.grain == "year" and fine.field.grain in ("month", "quarter"):
        return [fine.with_field(_within_year(fine.field)), coarse]
    return [fine]
