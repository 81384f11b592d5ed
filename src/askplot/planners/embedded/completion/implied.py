"""Keys that a question implies: time for a line, things for a ranking, and the period to group dates by."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.reading import SERIES, Field, Obstacle, Reading, Term
from askplot.planners.embedded.writing import wording
from askplot.retrieval import words_of

_DAYS_SHOWN = 92
_MONTHS_SHOWN = 72
_MOST_POINTS = 5_000
_FEW_ROWS = 60
_AGGREGATE_WORDS = frozenset({"average", "avg", "mean"})
_PLACE_WORDS = frozenset({"location", "place", "site", "venue", "ward", "district", "borough", "town", "branch"})


def compare_with_the_rest(reading: Reading, catalog: Catalog) -> None:
    """ "are diesel cars cheaper", "do I sleep more at weekends": the other rows are the other side."""
    named = [c for c in reading.conditions if c.op == "in" and c.field and not c.field.is_timeline and not c.negated]
    typical = all(measure.function in ("mean", "median", "rate") for measure in reading.measures)
    if reading.says("contrast") and not reading.keys and len(reading.measures) == len(named) == 1 and typical:
        this = named[0]
        assert this.field is not None
        reading.conditions.remove(this)
        bands = (
            (wording.capital(wording.condition_text(this, reading, terse=True)), this),
            ("The rest", replace(this, negated=True)),
        )
        reading.keys.append(
            Term(this.field if this.field.column.distinct == 2 else replace(this.field, bands=bands), "x")
        )


def add_implied_keys(reading: Reading, catalog: Catalog) -> None:
    if reading.is_raw or not reading.measures:
        return
    grouped = any(key.role not in (*SERIES, "listed") for key in reading.keys)
    moves = reading.transform in ("change", "growth") or reading.says("changed")
    accumulates = reading.transform in ("running", "rolling") or (reading.says("when") and reading.ranks)
    drawn_over_time = not grouped and (reading.kind in ("line", "area") or (moves and not reading.ranks))
    if (accumulates or drawn_over_time) and not any(
        key.field.is_time or (accumulates and key.field.column.numeric) for key in reading.keys
    ):
        _add_time(reading, catalog, required=moves or accumulates or not reading.keys)
    elif reading.limit and reading.ranks and [key.role for key in reading.keys] == ["each"] and reading.fields:
        _rank_within(reading, catalog)
    elif not reading.keys and reading.kind != "map" and (reading.ranks or reading.words[:1] == ("where",)):
        _add_ranked(reading, catalog)
    elif not grouped and not reading.says("amount", "how many", "difference", "latest") and not _is_one_share(reading):
        _add_own_key(reading, catalog)


def _is_one_share(reading: Reading) -> bool:
    """ "what share were women"."""
    asks = reading.transform == "share" or any(measure.function == "fraction" for measure in reading.measures)
    return asks and reading.says("what")


def _add_time(reading: Reading, catalog: Catalog, required: bool) -> None:
    table = reading.subject
    times = (field for name in (table, *reading.tables) for field in schema.timelines(catalog, name))
    field = next(times, None) or schema.cycle_column(catalog, table, "month")
    if field:
        stepped = (
            reading.step
            and field.dated
            and (
                field not in grains.grain_of(catalog, table)
                or any(m.function in ("sum", "mean") for m in reading.measures)
            )
        )
        reading.keys.insert(0, Term(replace(field, grain=reading.step) if stepped else field, "x"))
    elif required:
        raise Obstacle(f"That needs a date to go by, and {table} has none.", "absent")


def _add_ranked(reading: Reading, catalog: Catalog) -> None:
    """With nothing named to rank: places for "where", and otherwise the rows themselves, by their name or date."""
    table = reading.subject
    labels = [c for c in schema.columns(catalog, table) if c.type == "text" and c.distinct > 1]
    places = [c for c in labels if c.role == "place"] + [c for c in labels if _PLACE_WORDS & set(words_of(c.name))]
    own = next(iter(_free_grain(reading, catalog)), None) or schema.label_of(catalog, table)
    counts = all(measure.function == "count" for measure in reading.measures)
    if places and reading.says("where"):
        reading.keys.append(Term(Field.of(places[0]), "ranked"))
    elif (
        not {"who", "woman", "man"}.isdisjoint(reading.words)
        and reading.says("which")
        and (agent := schema.agent_of(reading, catalog, table))
    ):
        reading.keys.append(Term(agent, "ranked", entity=True))
    elif counts or not reading.ranks or ((reading.limit or reading.says("which")) and not own):
        raise Obstacle("What should be ranked?", "unclear")
    elif own:
        reading.keys.append(Term(own, "ranked", entity=True))
    else:
        end = "max" if reading.extreme == "high" else "min"
        reading.measures = [replace(m, function=end) if m.function == "default" else m for m in reading.measures]
        reading.extreme = None


def _rank_within(reading: Reading, catalog: Catalog) -> None:
    """ "the top 2 for research in every country" ranks the rows of each."""
    label = schema.label_of(catalog, reading.subject)
    if label and label.column.role != "identifier" and not reading.is_keyed(label):
        reading.keys.insert(0, Term(label, "ranked", entity=True))


def _free_grain(reading: Reading, catalog: Catalog) -> list[Field]:
    grain = grains.grain_of(catalog, reading.subject)
    return [field for field in grain if not periods.is_pinned(reading, field) and not reading.is_keyed(field)]


def _add_own_key(reading: Reading, catalog: Catalog) -> None:
    """ "the exchange rate since 2010", with no aggregate named, is shown as the table has it: one point a row."""
    if any(measure.function != "default" for measure in reading.measures):
        return
    free = _free_grain(reading, catalog)
    if len(free) > 1 and not grains.is_series(catalog, reading.subject):
        return
    if (
        not free
        or not _AGGREGATE_WORDS.isdisjoint(reading.words)
        or (reading.words[0] == "total" and not any(f.is_timeline for f in free))
    ):  # though a column has the word in its name
        return
    adds_up = all(field.column.additive and not field.column.stock for field in reading.fields)
    one_period = any(c.op == "during" and all(c.values) and not c.parts for c in reading.conditions)
    wants_total = adds_up and (reading.says("what") or (one_period and not reading.kind and len(free) == 1))
    if wants_total and reading.says("whole"):
        return
    times = [field for field in free if field.is_timeline]
    few = len(free) == 1 and (free[0].column.distinct <= _FEW_ROWS or reading.restricts(free[0]))
    if (not wants_total and (times or len(free) == 1)) or (few and not times):
        reading.keys.insert(0, Term(free[-1], "x"))


def choose_periods(reading: Reading, catalog: Catalog) -> None:
    """Dates with no period named are grouped so that the line has a readable number of points."""
    for number, key in enumerate(reading.keys):
        field = key.field
        if field.dated and field.grain in (None, "auto") and key.role != "label":
            reading.keys[number] = key.with_field(replace(field, grain=_period_for(reading, field, catalog)))
        elif field.grain == "month" and (
            reading.says("binned", "pooled")
            or (reading.kind == "heatmap" and any(k.field.column.time == "year" for k in reading.keys))
            or _averages_years(reading, field, catalog)
        ):
            reading.keys[number] = key.with_field(replace(field, grain="month_of_year"))
        elif field.grain == "auto" or (field.grain == "week" and _is_weekly(field, catalog)):
            reading.keys[number] = key.with_field(field.bare)


def _averages_years(reading: Reading, field: Field, catalog: Catalog) -> bool:
    """Where a row is a month already, "the average by month" is over the years."""
    means = all(measure.function == "mean" for measure in reading.measures) and bool(reading.measures)
    monthly = grains.grain_of(catalog, field.table) == (field.bare,) and 27 < periods.days_apart(field) < 32
    return means and monthly and "monthly" not in reading.words and periods.days_covered(reading, field) > 730


def _is_weekly(field: Field, catalog: Catalog) -> bool:
    """The table's own dates then stand for its weeks, whichever day they are."""
    return field.bare in grains.grain_of(catalog, field.table) and round(periods.days_apart(field)) == 7


def _period_for(reading: Reading, field: Field, catalog: Catalog) -> str | None:
    if field.month:
        return "month"
    days, column = periods.days_covered(reading, field), field.column
    if field.bare in grains.grain_of(catalog, field.table) and days / periods.days_apart(field) <= _MOST_POINTS:
        return None
    if field.grain is None and (column.distinct <= _FEW_ROWS or reading.ranks):
        return None if column.type == "date" else "day"
    if days <= 3 and column.type == "datetime":
        return "hour"
    return "day" if days <= _DAYS_SHOWN else "month" if days <= _MONTHS_SHOWN * 30.5 else "year"
