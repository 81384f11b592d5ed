"""Words that name the data: columns, labels, tables, and what the user taught."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from askplot.core.query import Field, Filter, Group, Measure
from askplot.language import totals
from askplot.planners.embedded import schema
from askplot.planners.embedded.lexicon.line import MONTHS, TAUGHT, Line
from askplot.planners.embedded.parsing import Phrase
from askplot.planners.embedded.said import Clue, Setting, Term
from askplot.query import scope
from askplot.retrieval import Link, sense_of, spelled_out, tokenize, vocabulary, words_of

_PER_DOUBT = 3.2  # the cost of a link, for each point of quality that it lacks
_LOOSE = ("synonym", "meaning", "spelling", "compound", "kind")  # links that the answer owns up to
_MOST_RIVALS = 24  # over the same words
_TOGETHER = ("all", "total", "combined", "together", "altogether", "overall")
_FEW_KINDS = 8
_TIE, _RIVAL = 0.02, 0.15  # of quality


def taught(line: Line) -> Iterator[Phrase]:
    typed = tuple(token.word for token in line.tokens)
    for each in line.question.taught:
        words = tuple(token.word for token in tokenize(each.word))
        kind = {Filter: "value" if getattr(each.part, "op", "") == "in" else "filter", Measure: "measure"}.get(
            type(each.part), "column"
        )
        for start in (at for at in range(len(typed)) if words and typed[at : at + len(words)] == words):
            line.naming[start : start + len(words)] = [1.2] * len(words)
            yield line.phrase(kind, start, start + len(words), each.part, Clue(TAUGHT, -3, each.word, each.meaning))


def links(line: Line) -> Iterator[Phrase]:
    ranked = [sorted(same, key=_precedence)[:_MOST_RIVALS] for same in line.rivals.values()]
    for link, rivals in ((each, same) for same in ranked for each in same):
        target = link.target
        place: dict[str, Any] = {"column": target.column, "table": target.table}
        values = {
            "column": Field(**place),
            "value": Filter(**place, values=tuple(dict.fromkeys(target.values))),
            "table": target.table,
            "metric": Measure(table=target.table, metric=target.column),
        }
        kind = "measure" if target.kind == "metric" else target.kind
        clues = list(_evidence(line, link, rivals))
        last = line.tokens[link.end - 1]
        if kind == "value" and len(target.values) > 2 and not link.whole:
            every = len(target.values) >= line.question.profile(Field(**place)).distinct
            clues.append(Clue(f"part of many labels {every} {last.is_plural}", 2 * every + 0.8 * last.is_plural))
        if kind == "column" and last.word in vocabulary().spending_words and _hides_spending(line, link):
            clues.append(Clue("spending with the income", 3))
        if kind == "table" and last.word in vocabulary().amount_verbs:  # "spend", in a file that is called so
            clues.append(Clue("money as rows", 1.5))
            yield from line.money(target.table, link.end - 1)
        yield line.phrase(kind, link.start, link.end, values[target.kind], *clues)
        for twin in (each for each in _twins(line, link) if each.target.column > target.column):
            either = (
                Filter(column=each.column, table=each.table, values=each.values) for each in (target, twin.target)
            )
            yield line.phrase(
                "filter", link.start, link.end, Filter(op="any", parts=tuple(either)), *clues, Clue("either column")
            )
        if _may_be_rows(line, link) and not any(
            each.target.kind == "table" or _names_repeated_things(line, each) for each in rivals
        ):
            yield line.phrase("table", link.start, link.end, target.table, Clue("rows named by a header", 0.7))
        elif sort := _kinds_of_rows(line, link):
            clue = Clue(f"rows named by kinds {sort}", 1.0 if link.how == "kind" else 1.6)
            yield line.phrase("table", link.start, link.end, target.table, clue)


def _kinds_of_rows(line: Line, link: Link) -> str | None:
    """Where a column says gold, silver or bronze, each row is a medal."""
    last = line.tokens[link.end - 1]
    if link.target.kind != "column" or not (last.is_plural and (sense := sense_of(last.word))):
        return None
    column = line.catalog.table(link.target.table).columns[link.target.column]
    is_few = link.how == "kind" or (link.whole and column.distinct <= _FEW_KINDS)
    return sense.kind if is_few and column.type == "text" and last.word not in vocabulary().kind_nouns else None


def _twins(line: Line, link: Link) -> list[Link]:
    """The same label in a column of the same things: a home team and an away team."""
    own, columns = link.target, line.catalog.table(link.target.table).columns
    rivals = [each for each in line.rivals[link.start, link.end] if each.target.kind == own.kind == "value"]
    same = [each for each in rivals if replace(each.target, column=own.column) == own and each is not link]
    sizes = {each: sorted(columns[name].distinct for name in (own.column, each.target.column)) for each in same}
    return [each for each, (few, many) in sizes.items() if few > 2 and many < 1.25 * few]


def _may_be_rows(line: Line, link: Link) -> bool:
    """ "patients" are no Patient Age."""
    last = line.tokens[link.end - 1]
    if link.target.kind != "column" or not (link.headless and link.end == link.start + 1 and last.is_plural):
        return False
    if link.adds_up and link.how == "inflection":  # but "rejections" are the Rejected Claims
        return False
    is_noun = last.word not in vocabulary().units | vocabulary().figure_words and "(" not in link.target.column
    return is_noun and len(words_of(link.target.column)) <= 2 and not _names_repeated_things(line, link)


def _names_repeated_things(line: Line, link: Link) -> bool:
    """ "families", where several rows have one family_id."""
    if link.target.kind != "column":
        return False
    column = line.catalog.table(link.target.table).columns[link.target.column]
    nouns = set(words_of(column.name)) - schema.ID_WORDS - {"name"}
    is_typed = nouns == {line.tokens[link.end - 1].word} or (len(nouns) == 1 and link.how == "synonym")
    is_id = is_typed and len(words_of(column.name)) > 1
    return is_id and column.distinct < 0.6 * column.count


def _hides_spending(line: Line, link: Link) -> bool:
    """An amount that is mostly below zero, and sometimes above, holds income too."""
    cells = line.catalog.head(link.target.table).get(link.target.column, ())
    signs = [cell < 0 for cell in cells if isinstance(cell, int | float)]
    return link.how != "exact" and len(signs) / 2 < sum(signs) < len(signs)


def _evidence(line: Line, link: Link, rivals: list[Link]) -> Iterator[Clue]:
    kind, words = link.target.kind, line.linking.typed(link.start, link.end)
    around = [each for each in line.linking.links if each.start < link.end and link.start < each.end]
    figures = [each for each in around if line.is_figure(each) and not _may_be_rows(line, each)]
    others = [each for each in around if each.target != link.target and each.quality > link.quality - _RIVAL]
    if link in figures:  # a file's name is only the subject
        others, rivals = ([each for each in some if each.target.kind != "table"] for some in (others, rivals))
    alone = len(line.catalog.primary_names) == 1
    sole = alone and not (others and link.how != "exact") if kind == "table" else not others
    doubt = _PER_DOUBT * (1 - link.quality) * (1 - 0.45 * sole) + 0.02 * line.linking.tables.index(link.target.table)
    if (gap := rivals[0].quality - link.quality) > _TIE:
        yield Clue(f"outdone {kind} by {rivals[0].target.kind}", min(0.3 + 4 * gap, 1.2) if rivals[0].whole else 0.2)
    elif _twins(line, link):
        hinted = not line.question.words.isdisjoint(words_of(link.target.column)[:1])
        yield Clue(f"a label of two like columns {hinted}", 0 if hinted else 0.8)
    elif not link.whole and [_precedence(each) for each in rivals[:2]] == [_precedence(link)] * 2:
        yield Clue(f"even tie {kind}", 0.1)
    elif len(rivals) > 1 and rivals[1].quality > link.quality - _TIE:
        yield Clue(f"tied {kind} {min(rivals.index(link), 2)}", 0.25 * min(rivals.index(link), 3))
    alike = [each for each in figures if each.how == link.how or each.how not in _LOOSE]
    if kind == "table" and alike and (alone or any(each.whole for each in alike)):
        totalled = any(words_of(each.target.column) == ("total", *words_of(words)) for each in alike)
        counted, whole = line.is_counted(link.start), totalled or any(each.whole for each in alike)
        yield Clue(f"rows named as a figure is {counted} {whole}", (0.9 if counted else 3) if whole else 1.0)
    if not alone and _names_repeated_things(line, link) and rivals[0].target.kind == "table" and rivals[0].whole:
        yield Clue("a key for its table", 0.7)
    if kind == "table" and alone and any(_names_repeated_things(line, each) for each in rivals):
        yield Clue(f"rows named as things in them {link.whole}", 0.9)
    yield from _misgivings(line, link)
    if _may_be_rows(line, link):
        yield Clue(f"plural for half a header {line.is_figure(link)}", 1.2)
    loose = kind == "column" and (link.how in _LOOSE or link.is_guess)
    respelled = kind == "value" and link.how == "spelling"
    meaning = link.target.column if loose else str(link.target.values[0]) if respelled else ""
    yield Clue(f"{'sole ' * sole}link to {kind} by {link.how}", doubt, words, meaning)
    traits = {"part": not link.whole, "headless": link.headless, "generic": link.generic, "faint": link.is_guess}
    traits |= {"long": link.end - link.start > 1, "among joiners": bool(link.joiners)}
    yield from (Clue(f"{kind} link: {trait}") for trait, present in traits.items() if present)


def _misgivings(line: Line, link: Link) -> Iterator[Clue]:
    kind = link.target.kind
    if link.how == "synonym" and all(str(v).isupper() and len(str(v)) == 3 for v in link.target.values or ("",)):
        yield Clue("a synonym for a code", 2)
    if not scope.are_joined(line.catalog, line.linking.tables[0], link.target.table):
        yield Clue("link to a table apart", 0.8)
    if link.how in _LOOSE and link.end > link.start + 1 and kind == "table" and line.cued.get(link.start) == "share":
        yield Clue("rows named by a cue", 2.0)
    if kind == "table" and not link.whole and line.cued.get(link.start) == "known_ratio":
        yield Clue("rows named by a cue", 2.0)
    if link.headless and link.how != "exact" and link.end == link.start + 1 and not link.whole:
        yield Clue("a loose word for half a header", 0.5)
    last = line.tokens[link.end - 1]
    if link.headless and last.is_plural and last.word in vocabulary().figure_words and not line.is_figure(link):
        yield Clue("a figure for half a header", 1.2)  # "sales" are no Sale Date
    if line.cued.get(link.end - 1) == "sort" and line.linking.after(link.end) in ("axis", "in", "direction"):
        yield Clue("a name for the verb to sort", 1.5)  # "rank in descending order"
    if link.how == "kind" and not link.whole:
        yield Clue(f"one of a kind {line.tokens[link.end - 1].is_plural}", 1.2)


def _precedence(link: Link) -> tuple[float, ...]:
    """Of names that fit equally, a total goes first, then the shortest."""
    name = link.target.column
    whole = totals.says_total(name) or not vocabulary().generic.isdisjoint(words_of(name)[:1])
    return -round(link.quality / _TIE), "actual" not in words_of(name), not whole, len(words_of(name))


def families(line: Line) -> Iterator[Phrase]:
    """Words that fit several like columns equally well may mean them all."""
    spans = defaultdict(list)
    for link in line.linking.links:
        if link.target.kind == "column" and not (link.whole and link.how == "exact"):
            spans[link.start, link.end, link.target.table].append(link)
    for (start, end, table), links in spans.items():
        quality = max(link.quality for link in links)
        if any(each.whole and each.quality > quality + _TIE for each in line.rivals[start, end]):
            continue
        names = [link.target.column for link in links if link.quality > quality - 0.15]
        known = [family.columns for family in line.catalog.families(table) if len(set(names) & set(family.columns)) > 1]
        kinds = tuple(link.target.column for link in links if link.how == "kind")
        for members in (*known, *[kinds] * (len(kinds) > 2)):
            own = tuple(name for name in members if name in names) if len(set(names) & set(members)) > 2 else members
            doubt = _PER_DOUBT * (1 - quality) * (0.5 if members in known else 1)
            clue = Clue(
                "family apart" if line.is_figure(links[0]) else "ticked answers",
                doubt - 0.3 * line.tokens[end - 1].is_plural,
            )
            yield line.phrase("term", start, end, Term(Group(table=table, columns=own)), clue)
            if total := schema.sum_of(line.catalog, table, own):
                wanted = not line.question.words.isdisjoint(_TOGETHER)
                added = Clue(f"added family {wanted}", doubt + (0.4 if wanted else 1.4) + 2 * _are_dated(own))
                yield line.phrase("column", start, end, total, added)


def _are_dated(names: tuple[str, ...]) -> bool:
    return all(any(map(_time_in, words_of(name))) for name in names)


def _time_in(word: str) -> int | None:
    """The year or the month that a word of a header is."""
    return int(word) if len(word) == 4 and word.isdecimal() and word[:2] in ("18", "19", "20") else MONTHS.get(word)


def times_in_headers(line: Line) -> Iterator[Phrase]:
    """Where no column holds the time, "in 2010" picks pop_2010."""
    times = {at: time for at, token in enumerate(line.tokens) if (time := _time_in(token.word))}
    for table in line.linking.tables[:2] if times else ():
        for at, time in times.items() if not schema.timelines(line.catalog, table) or min(times.values()) <= 12 else ():
            fields = [
                f for f in schema.quantities(line.catalog, table) if time in map(_time_in, words_of(f.column or ""))
            ]
            named = {link.target.column for link in line.linking.links if not link.start <= at < link.end}
            fields.sort(key=lambda field: field.column not in named)
            for rank, field in enumerate(fields[:4]):
                clue = Clue(f"time in a header {field.column in named} {len(fields) > 1}", 0.6 + 0.2 * rank)
                yield line.phrase("column", at, at + 1, field, clue)


def header_words(line: Line) -> Iterator[Phrase]:
    """A word may be the rest of a header that is named elsewhere: "population of Oak in 2010", for pop_2010."""
    links = [link for link in line.linking.links if link.target.kind == "column" and link.quality > 0.6]
    for at, token in enumerate(line.tokens):
        if token.kind != "symbol" and token.word not in vocabulary().function_words:
            word = str(vocabulary().ordinals.get(token.word, token.word))
            apart = (link.target.column for link in links if not link.start <= at < link.end)
            if names := frozenset(name for name in apart if {word, token.word} & set(spelled_out(words_of(name)))):
                yield line.phrase("part", at, at + 1, (Setting("header", names),), Clue("rest of a header", 0.15))
