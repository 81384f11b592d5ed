"""Which tables are parts of one, judged by their names and their headers alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from askplot.ingest.names import table_name, unique
from askplot.ingest.recipe import Recipe, Table
from askplot.ingest.stacks.labels import Label, labelled, tokens, without_periods
from askplot.ingest.stacks.union import Part, load_stack, matched
from askplot.language import is_plural, singular, totals

Shape = frozenset[str]

_SHARED_COLUMNS = 0.7  # of all the columns that two parts have
_SUMMARIES = {
    "summary",
    "overview",
    "combined",
    "consolidated",
    "master",
    "ytd",
    "annual",
    "yearly",
    "recap",
    "dashboard",
}
_SUMMARIES |= {"pivot", "rollup", "year", "full", "übersicht", "résumé", "resumen"}


def with_stacks(recipes: list[Recipe]) -> list[Recipe]:
    """The recipes as they are, and after them one for each stack."""
    if len(recipes) < 2:
        return recipes
    taken = {recipe.name for recipe in recipes}
    stacks = (_stack(group, recipes, taken) for alike in _alike(recipes) for group in _named_alike(alike))
    return [*recipes, *filter(None, stacks)]


def _alike(recipes: list[Recipe]) -> list[list[Recipe]]:
    """Those with the same columns, in any order or case. Those of one name may also differ by a column or two."""
    groups: dict[Shape, list[Recipe]] = {}
    shapes_by_name: dict[tuple[str, ...], list[Shape]] = defaultdict(list)
    for recipe in recipes:
        if not (shape := frozenset(map(matched, recipe.header()))):
            continue
        namesakes = shapes_by_name[_subject(recipe)]
        if shape not in groups:
            shape = next((other for other in namesakes[:20] if _is_near(shape, other)), shape)
        if shape not in namesakes:
            namesakes.append(shape)
        groups.setdefault(shape, []).append(recipe)
    return [group for group in groups.values() if len(group) > 1]


def _is_near(shape: Shape, other: Shape) -> bool:
    shared = len(shape & other)
    return shared >= 2 and (len(shape ^ other) == 1 or shared >= _SHARED_COLUMNS * len(shape | other))


def _subject(recipe: Recipe) -> tuple[str, ...]:
    return tuple(without_periods(recipe.written_name))


def _named_alike(group: list[Recipe]) -> Iterator[list[Recipe]]:
    """Months of sales and months of returns are two stacks, although their columns are the same."""
    by_subject = defaultdict(list)
    for recipe in group:
        by_subject[_subject(recipe)].append(recipe)
    series = [each for each in by_subject.values() if len(each) > 1]
    if len(series) > 1 and not _are_members([Label(" ".join(subject), None) for subject in by_subject], group[0]):
        yield from series
    else:
        yield group


def _stack(group: list[Recipe], every: list[Recipe], taken: set[str]) -> Recipe | None:
    _, labels = _labels(group)
    summaries = [recipe for recipe, label in zip(group, labels, strict=True) if _sums_up(label, labels)]
    odd = [recipe for recipe, label in zip(group, labels, strict=True) if not label.period and recipe not in summaries]
    odd = odd if len(odd) * 2 < len(group) - len(summaries) else []  # a budget or a template among the months
    group = [recipe for recipe in group if recipe not in summaries and recipe not in odd]
    if len(group) < 2:
        return None
    shared, labels = _labels(group)
    if not _belong_together(group, labels):
        return None
    one_file = len({recipe.origin for recipe in group}) == 1
    noun = "table" if not Path(group[0].origin).suffix else "sheet" if all(r.is_sheet for r in group) else "file"
    noun = "part" if one_file and noun == "file" else noun
    if noun == "sheet":
        origins, names = {recipe.origin for recipe in group}, {recipe.name for recipe in (*group, *summaries)}
        others = (recipe for recipe in every if recipe.origin in origins and recipe.name not in names)
        summaries += [recipe for recipe in others if _says_summary(recipe.part)]
    seen: set[str] = set()
    parts = [
        Part(recipe, unique(label.text or recipe.written_name.strip(), seen), label.period)
        for recipe, label in zip(group, labels, strict=True)
    ]
    if all(part.period for part in parts) and (noun != "sheet" or all(p.period and p.period.year for p in parts)):
        parts.sort(key=lambda part: (part.period and (part.period.year or 0, part.period.month, part.period.day)) or ())
    shared = shared.removesuffix("sheet").strip()
    name = table_name(shared) if shared not in ("", "data") else f"all_{noun}s"
    titles = {recipe.title for recipe in group}
    return Recipe(
        name=unique(f"all_{name}" if name in taken else name, taken, "_"),
        origin=group[0].origin if one_file else f"{group[0].origin} and {len(group) - 1:,} more",
        size_bytes=group[0].size_bytes + 1 if one_file else sum(recipe.size_bytes for recipe in group),
        title=titles.pop() if len(titles) == 1 else "",
        files=(),
        primary_key=(),
        foreign_keys=(),
        parts=tuple(part.recipe for part in parts),
        summaries=tuple(recipe.name for recipe in summaries),
        _table=Table(
            partial(load_stack, parts, noun, [recipe.part or recipe.written_name for recipe in (*summaries, *odd)])
        ),
    )


def _labels(group: Sequence[Recipe]) -> tuple[str, list[Label]]:
    """From the titles, where those name periods and the names are only numbers."""
    shared, labels = labelled([recipe.written_name for recipe in group])
    if all(label.is_serial and not label.period for label in labels) and all(recipe.title for recipe in group):
        _, titled = labelled([recipe.title for recipe in group])
        if all(label.period and len(label.text) < 20 for label in titled):
            return shared, titled
    return shared, labels


def _sums_up(label: Label, labels: list[Label]) -> bool:
    if label.period and label.period.grain in ("year", "quarter"):
        return sum(label.period.covers(other.period) for other in labels if other.period) > 1
    return _says_summary(label.text)


def _says_summary(text: str) -> bool:
    words = without_periods(text)
    return any(word in _SUMMARIES or totals.is_only_total(word) for word in words) and len(words) <= 3


def _belong_together(group: list[Recipe], labels: list[Label]) -> bool:
    """Tables of deaths and of births may have the same columns, and so may customers and suppliers."""
    if len({tuple(without_periods(recipe.title)) for recipe in group if recipe.title}) > 1:
        titled = all(set(tokens(label.text)) <= set(tokens(r.title)) for r, label in zip(group, labels, strict=True))
        if not (all(label.period for label in labels) or (titled and not any(label.is_serial for label in labels))):
            return False
    return all(label.period or label.is_serial for label in labels) or _are_members(labels, group[0])


def _are_members(labels: list[Label], first: Recipe) -> bool:
    """Whether the names could be the values of a column, such as North and South."""
    header = [name.lower() for name in first.header()]
    lasts = [words[-1] for label in labels if (words := without_periods(label.text))]
    in_header = {singular(word) for name in header for word in re.findall(r"[^\W\d_]+", name)}
    name_things = sum(is_plural(word) or singular(word) in in_header for word in lasts) * 2 >= len(labels)
    return len(header) >= 3 and not name_things and not ("value" in header and "year" in header)
