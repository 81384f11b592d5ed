"""What a query does, in words."""

from askplot.core.notes import Note
from askplot.planners.embedded.reading import Measure, Reading
from askplot.planners.embedded.writing import wording

_VERBS = {
    "sum": "added up",
    "mean": "averaged",
    "median": "took the median of",
    "min": "took the minimum of",
    "max": "took the maximum of",
    "only": "took",
}


def steps_of(reading: Reading) -> tuple[str, ...]:
    steps = [f"Read {reading.root}."]
    steps += [f"Joined {join.table} on {join.relation.column}." for join in reading.joins]
    if reading.conditions:
        steps.append(f"Kept only: {'; '.join(wording.condition_text(c, reading) for c in reading.conditions)}.")
    steps.append(_computation(reading))
    if transform := _transformation(reading):
        steps.append(transform)
    if reading.limit and reading.ranks:
        steps.append(f"Kept the {reading.limit} {'lowest' if reading.extreme == 'low' else 'highest'}.")
    return tuple(steps)


def computed_note(reading: Reading) -> Note:
    """Says above all whether rows were counted or a column was summed."""
    return Note("computed", " ".join(filter(None, (_computation(reading), _transformation(reading)))))


def _computation(reading: Reading) -> str:
    keys = [
        f"{wording.field_name(k.field)}{f' of {k.field.name}' if k.field.grain else ''}"
        for k in reading.keys
        if k.role != "label" or not reading.is_raw
    ]
    if not reading.measures:
        return f"Listed each {wording.listed(keys)}."
    if reading.is_raw:
        names = wording.listed([field.name for field in reading.fields])
        return f"Showed each row's own {names}; nothing was added up or averaged."
    if (when := reading.measures[0].when) and when.op == "lists" and when.field:
        share = ", as a share of the rows that list any" * (reading.measures[0].function == "rate")
        return f"Counted the rows that list each item of {when.field.name}{share}."
    done = wording.listed(list(dict.fromkeys(_done(measure, reading) for measure in reading.measures)))
    return wording.capital(done) + (f" for each {wording.listed(keys)}" if keys else "").rstrip("?.") + "."


def _done(measure: Measure, reading: Reading) -> str:
    if measure.metric:
        return f"computed {measure.metric.name} as {measure.metric.sql}"
    only = f" with {wording.condition_text(measure.when, reading)}" if measure.when else ""
    if measure.function == "rate":
        return f"divided the rows{only} by all the rows where that is known"
    if measure.function == "count" and not measure.per:
        return f"counted the rows of {measure.table}{only}"
    if measure.function == "distinct" and measure.field:
        return f"counted the different values of {measure.field.name}"
    if measure.field and measure.function in _VERBS and not (measure.per and measure.inner != "max"):
        once = f", once for each {measure.per.name}" if measure.per else ""
        return f"{_VERBS[measure.function]} {measure.field.name}{only}{once}"
    return f"computed the {wording.measure_name(measure, reading)}"


def _transformation(reading: Reading) -> str:
    time = next((key.field for key in reading.keys if key.field.is_time), None)
    period = wording.field_name(time) if time else "row"
    before = (
        "the same period a year before"
        if reading.step == "year" and time and time.dated and time.grain != "year"
        else f"the previous {period} in the data"
    )
    within = f" for its {wording.field_name(reading.keys[0].field)}" if len(reading.keys) > 1 else ""
    return {
        None: "",
        "share": f"Divided each by the total{within}.",
        "running": f"Accumulated that from the first {period}.",
        "rolling": f"Averaged each {period} with the {wording.window_of(reading) - 1} before it in the data.",
        "change": f"Subtracted {before}.",
        "growth": f"Took the percentage change from {before}.",
    }[reading.transform]
