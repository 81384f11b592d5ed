"""Apply a follow-up to the reading before it."""

from dataclasses import replace

from askplot.planners.embedded.reading import Condition, Field, Measure, Reading, Term
from askplot.retrieval import words_of

EDITS = frozenset({"panels", "of each", "only", "instead", "add", "clear", "axis", "pronoun"})
CHANNELS = ("color", "facet", "size", "label")


def only_groups(reading: Reading) -> bool:
    """ "group by region" waits for what to show."""
    return reading.words[:2] == ("group", "by") and not reading.measures and len(reading.terms) == 1


def apply(new: Reading, previous: Reading) -> Reading:
    """The previous reading with the follow-up's changes."""
    merged = previous.copy()
    merged.words, merged.fallback_table = previous.words or new.words, previous.fallback_table or new.fallback_table
    if only_groups(previous) and (new.measures or _measures(new)):
        merged.terms = [replace(term, role="color") for term in merged.terms]
    new = _substitute(merged, new)
    ends = {previous.function, *(measure.function for measure in previous.measures)} & {"min", "max"}
    if ends and new.extreme and not (new.limit or new.terms or previous.ranks):  # "now the lowest"
        new = replace(new, function="max" if new.extreme == "high" else "min", extreme=None)
    if previous.ranks:  # "now by rent" changes what the ranking is by
        new = replace(
            new,
            terms=[
                replace(t, role="measure") if t.field.is_quantity and t.role == "by" and not t.field.is_discrete else t
                for t in new.terms
            ],
        )
    merged.notes = [note for note in previous.notes if not new.conditions or "was taken" not in note.text] + new.notes
    merged.doubt = new.doubt + 0.1 * _breaks_pattern(new, previous)
    merged.tables = list(dict.fromkeys([*previous.tables, *new.tables]))
    merged.named_tables = list(dict.fromkeys([*previous.named_tables, *new.named_tables]))
    merged.tones = (
        previous.tones
        - EDITS
        - ({"counted", "amount"} if (_measures(new) or new.measures) and "add" not in new.tones else set())
    ) | (new.tones - EDITS)
    _edit_conditions(merged, new)
    _edit_measures(merged, new)
    _edit_keys(merged, new)
    if new.says("of each"):
        labels = [term for term in previous.terms if not term.field.is_quantity and not term.entity]
        merged.terms = [replace(t, role=t.role or "each", optional=False) if t in labels else t for t in merged.terms]
    if new.kind and new.kind != previous.kind:
        merged.layout = set()
    merged.layout = (merged.layout - _opposed(new.layout)) | new.layout
    for name in (
        "kind",
        "order",
        "extreme",
        "limit",
        "transform",
        "window",
        "step",
        "bins",
        "width",
        "people",
        "per_period",
    ):
        if getattr(new, name) is not None:
            setattr(merged, name, getattr(new, name))
    if "all" in new.tones and not new.limit:
        merged.limit = merged.extreme = None
    return merged


def _substitute(merged: Reading, new: Reading) -> Reading:
    """ "swap age for height", "put height on x": the new column takes the old one's place. Gives what is left to do."""
    if len(new.terms) != 1 or new.measures:
        return new
    field = new.terms[0].field
    old = new.replaced or _displaced(merged, new.terms[0], new.says("instead"))
    if old is None or old not in (*merged.fields, *(each.field for each in merged.terms)):
        return new
    merged.terms = [each.with_field(field) if each.field == old else each for each in merged.terms]
    merged.measures = [replace(m, field=field) if m.field == old else m for m in merged.measures]
    return replace(new, terms=[])


def _displaced(merged: Reading, term: Term, instead: bool) -> Field | None:
    """The number on the axis that is named, or the colour where another label is wanted instead."""
    numbers = [each.field for each in _measures(merged)]
    if term.field.is_quantity:
        plotted = len(numbers) == 2 and not merged.measures and term.field not in numbers
        axes = ("y", "x") if merged.says("versus") else ("x", "y")
        return numbers[axes.index(term.role)] if plotted and term.role in axes else None
    coloured = (each.field for each in merged.terms if each.role == "color")
    return next(coloured, None) if instead and not term.role and not term.field.is_time else None


def _breaks_pattern(new: Reading, previous: Reading) -> bool:
    """After coal_price, "add gas" is gas_price and not gas_output."""
    earlier, later = (
        {word for field in (*(term.field for term in _measures(each)), *each.fields) for word in words_of(field.name)}
        for each in (previous, new)
    )
    return bool(earlier and later) and earlier.isdisjoint(later)


def _opposed(layout: set[str]) -> set[str]:
    exclusive = ({"stack", "group", "percent"}, {"horizontal", "vertical"})
    return {each for choices in exclusive if choices & layout for each in choices}


def _edit_conditions(merged: Reading, new: Reading) -> None:
    """A condition replaces the one on the same field, unless it is added to it or narrows it."""
    if "clear" in new.tones:
        merged.conditions = []
    for condition in new.conditions:
        old = next(
            (
                c
                for c in merged.conditions
                if c.field == condition.field and c.measure == condition.measure and not c.negated
            ),
            None,
        )
        if (
            old is None
            or (condition.negated and old.op != "in")
            or ({old.op[0], condition.op[0]} == {"<", ">"} and "instead" not in new.tones)
        ):
            merged.conditions = [
                c for c in merged.conditions if not (c.negated and c.field == condition.field and not condition.negated)
            ]
            if not (
                "add" in new.tones
                and old is None
                and condition.op == "in"
                and any(t.field == condition.field for t in merged.terms)
            ):
                merged.conditions.append(condition)
            continue
        merged.conditions[merged.conditions.index(old)] = _combined(old, condition, "add" in new.tones)
        if condition.field and "add" in new.tones:
            merged.terms.append(
                Term(replace(condition.field, grain="year") if condition.op == "during" else condition.field, "listed")
            )


def _combined(old: Condition, new: Condition, adding: bool) -> Condition:
    if new.negated:
        kept = tuple(value for value in old.values if value not in new.values)
        return replace(old, values=kept, parts=()) if kept else new
    if not adding:
        return new
    if old.op == new.op == "in":
        return replace(
            old, values=tuple(dict.fromkeys((*old.values, *new.values))), parts=(*(old.parts or (old,)), new)
        )
    return Condition("any", old.field, parts=(old, new))


def _measures(reading: Reading) -> list[Term]:
    """The terms that are measured: in "top 5 towns by rent", that is the rent."""
    roles = ("", "measure", "y", *(("by",) if reading.ranks and not reading.measures else ()))
    return [t for t in reading.terms if (t.field.is_quantity and t.role in roles and not t.optional) or t.counted]


def _edit_measures(merged: Reading, new: Reading) -> None:
    numbers = _measures(new)
    counts = "counted" in new.tones and "counted" not in merged.tones - new.tones
    if (numbers or new.measures or counts) and "add" not in new.tones:
        functions = {m.function for m in merged.measures if m.field and m.field.is_quantity}
        merged.function = functions.pop() if len(functions) == 1 and numbers else merged.function if numbers else None
        old = _measures(merged)
        kept = old[:1] if len(old) == 2 and merged.kind == "scatter" and len(numbers) == 1 else []
        if not (
            counts and not numbers and not new.measures and not merged.measures and merged.kind in ("bar", "histogram")
        ):
            merged.terms = [term for term in merged.terms if term not in old or term in kept]
        merged.measures = []
    elif numbers and len(functions := {m.function for m in merged.measures if m.field}) == 1:
        new = replace(
            new, measures=[*new.measures, *(Measure(next(iter(functions)), t.field.table, t.field) for t in numbers)]
        )
        numbers = []
    merged.terms += numbers
    merged.measures += [measure for measure in new.measures if measure not in merged.measures]
    if new.function:
        changed = [
            replace(m, function=new.function, number=new.fraction) if m.field and m.field.is_quantity else m
            for m in merged.measures
        ]
        if "add" in new.tones:
            plain = [
                Measure(f, t.field.table, t.field)
                for t in _measures(merged)
                for f in (merged.function or "default", new.function)
            ]
            changed = [*merged.measures, *changed, *plain]
        merged.measures, merged.function = list(dict.fromkeys(changed)), new.function


def _edit_keys(merged: Reading, new: Reading) -> None:
    """ "split by" and "also by" add a key; a plain "by" replaces the keys of its own sort, or else all of them."""
    removed = {term.field.bare for term in new.terms if term.role == "removed"}
    merged.terms = [term for term in merged.terms if term.field.bare not in removed]
    merged.measures = [measure for measure in merged.measures if measure.field not in removed]
    keys = [
        t
        for t in new.terms
        if t not in _measures(new) and t.role != "removed" and (not t.optional or t.role == "listed")
    ]
    known = {term.field for term in merged.terms if not term.optional}
    replacing = [key for key in keys if key.role in ("by", "each", "per", "", "ranked") and key.field not in known]
    if replacing and not _goes_further(merged, new, replacing):
        old = [
            term for term in merged.terms if term not in _measures(merged) and term.role not in ("listed", *CHANNELS)
        ]
        alike = [term for term in old if term.field.is_time == replacing[0].field.is_time]
        merged.terms = [term for term in merged.terms if term not in (alike or old)]
        if not alike and merged.kind in ("line", "area", "map"):
            merged.kind = None
    if new.says("panels") and not keys:
        merged.terms = [replace(term, role="facet") if term.role == "color" else term for term in merged.terms]
    if "distribution" in new.tones and keys:
        merged.tones.discard("distribution")
    if "instead" in new.tones:
        taken = {key.role for key in keys if key.role in CHANNELS}
        merged.terms = [term for term in merged.terms if term.role not in taken]
    merged.terms += keys


def _goes_further(merged: Reading, new: Reading, keys: list[Term]) -> bool:
    """ "how does that go over time", "each team separately", "stack the types": the earlier keys stay."""
    if new.says("add", "distribution", "axis") or merged.kind == "scatter":
        return True
    timed_twice = any(key.field.is_timeline for key in keys) and any(t.field.is_timeline for t in merged.terms)
    of_that = new.says("pronoun") and all(key.field.is_timeline or key.role in ("each", "") for key in keys)
    apart = new.layout & {"stack", "group"} or "separately" in new.words or new.words[:2] == ("group", "by")
    return bool((of_that and not timed_twice) or apart) and not new.says("instead")
