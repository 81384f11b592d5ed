"""The first message: the likely tables, values and earlier turns, within a budget. One call is then usually enough."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date

from askplot.core.plan import Plan, Turn
from askplot.core.profile import TableProfile
from askplot.core.query import Field
from askplot.planners.kernel.manual import of_analysis
from askplot.planners.kernel.privacy import Mask
from askplot.planners.kernel.task import Task
from askplot.plugins.answer.arguments import arguments_of
from askplot.plugins.dataframe import wording

# Characters for each part of the message. The plugins give the model whatever is left out.
TABLES_ROOM = 3_600
OTHER_TABLES_ROOM = 1_000
NAMES_ROOM = 900
VALUES_ROOM = 600
HISTORY_ROOM = 2_000
EXAMPLES_ROOM = 1_600
MAX_DETAILED_TABLES = 5
MAX_COLUMNS = 60
# Characters of sample values for a column that the question names and for any other, from generous to none.
DETAIL = ((160, 60), (120, 30), (80, 1), (60, 0))


def first_message(task: Task, *, schema_only: bool, examples: Sequence[Turn] = ()) -> str:
    mask = Mask(task) if schema_only else None
    worked = wording.within((_turn(turn, mask, typed=False) for turn in task.examples if turn.plan), EXAMPLES_ROOM)
    tuned = [_turn(turn, mask, typed=False) for turn in examples if turn.plan]
    turns = [_turn(turn, mask, typed=task.was_typed(turn), answered=True) for turn in reversed(task.history)]
    history = (wording.within(turns, HISTORY_ROOM) or turns[:1])[::-1]
    rejected = [
        plan_text(rejection.plan, mask) + (f"\nBecause: {rejection.reason}" if rejection.reason else "")
        for rejection in task.rejected[-3:]
    ]
    parts = [
        tables_text(task, values=not schema_only),
        _section("Words of the question found in cells:", _values(task, values=not schema_only)),
        _section("The user's own words:", taught(task, values=not schema_only)),
        _section("Approved examples:", [*tuned, *worked]),
        _section("The conversation so far:", history),
        _section("An analysis may fit, if this reading is right:", _draft(task, mask)),
    ]
    turned_down = _section("The user rejected these plans for this question. Do better:", rejected)
    known = data("\n".join(filter(None, parts)))
    today = f"Today: {date.today()}"
    return "\n".join(filter(None, [known, _style(task), turned_down, today, f"Question: {task.question}"]))


def data(text: str) -> str:
    """Text that came from a file, a result or the web, in a block that it can't close."""
    return "<data>\n" + re.sub(r"(?i)</(?=\s*data)", r"<\\/", text) + "\n</data>"


def plan_text(plan: Plan, mask: Mask | None = None) -> str:
    return json.dumps(arguments_of(mask.plan(plan) if mask else plan), ensure_ascii=False, separators=(",", ":"))


def likely_tables(task: Task) -> list[TableProfile]:
    """The tables worth profiling for this question, likeliest first."""
    names = task.catalog.primary_names
    # A follow-up such as "only last year" names no table, so those of the last plan rank high.
    recent = [name for name in task.catalog.names if mentions(_last_query(task), name)]
    named = [name for name in task.catalog.names if name not in names and mentions(task.question, name)]
    hinted = task.hints.tables
    rest = names if len(names) <= MAX_DETAILED_TABLES or not hinted else ()
    ranked = [*hinted[:1], *recent, *named, *hinted, *rest]
    return [task.catalog.table(name) for name in list(dict.fromkeys(ranked))[:MAX_DETAILED_TABLES]]


def tables_text(task: Task, *, values: bool) -> str:
    shown, text = _detailed(task, likely_tables(task), values)
    links = list(dict.fromkeys(link for name in shown for link in task.catalog.relations(name)))
    neighbours = [name for link in links for name in (link.parent, link.table)]
    ranked = [*task.hints.tables, *neighbours, *task.catalog.primary_names, *task.catalog.names]
    others = [name for name in dict.fromkeys(ranked) if name not in shown]
    joins = wording.within(map(wording.relation, links), OTHER_TABLES_ROOM)
    return "\n".join(filter(None, [text, _other_tables(task, others), _section("Keys:", joins)]))


def _detailed(task: Task, tables: list[TableProfile], values: bool) -> tuple[list[str], str]:
    """The names and the text of the tables that fit. The least likely one goes before the last sample values do."""
    for detail in DETAIL if len(tables) <= 1 else DETAIL[:-1]:
        text = "\n".join(_table(task, table, values, *detail) for table in tables)
        if len(text) <= TABLES_ROOM:
            break
    if len(text) > TABLES_ROOM and len(tables) > 1:
        return _detailed(task, tables[:-1], values)
    return [table.name for table in tables], text


def _table(task: Task, table: TableProfile, values: bool, named_room: int, other_room: int) -> str:
    named = [column for name, column in task.hints.columns if name == table.name]
    named += [hint.column for hint in task.hints.values if hint.table == table.name]
    named += [name for name in table.columns if mentions(_last_query(task), name)]
    named = [name for name in dict.fromkeys(named) if name in table.columns][:12]
    # Of many columns, the ones to group or filter by are more use than one more measure.
    ranked = list(dict.fromkeys([*named, *sorted(table.columns, key=lambda c: table.columns[c].role == "measure")]))
    lines = {
        name: wording.column(table.columns[name], values=values, room=named_room if name in named else other_room)
        for name in ranked[:MAX_COLUMNS]
    }
    room = NAMES_ROOM
    if other_room == 0 and len(wording.within(lines.values(), TABLES_ROOM - room)) < len(lines):
        # The names are long, as in a survey. Seeing them all is worth more than the types of a few.
        kept = wording.within((lines[name] for name in named), room)
        lines, room = dict(zip(named, kept, strict=False)), TABLES_ROOM - sum(map(len, kept)) - 200
    rest = [name for name in table.columns if name not in lines]
    return "\n".join(
        [
            wording.heading(table, values=values),
            *(f"- {lines[name]}" for name in table.columns if name in lines),
            *([f"- more columns: {wording.names(rest, room)}"] if rest else []),
            *wording.within(wording.metrics(table), OTHER_TABLES_ROOM),
        ]
    )


def _last_query(task: Task) -> str:
    return next((turn.plan.sql for turn in reversed(task.history) if turn.plan), "")


def mentions(sql: str, name: str) -> bool:
    return bool(sql and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.IGNORECASE))


def _other_tables(task: Task, names: list[str]) -> str:
    """The next likeliest tables with their columns, then as many bare names as fit."""
    columns = task.catalog.engine.columns
    outlines = (f"{wording.name(name)}({wording.names(list(columns(name)), 250)})" for name in names)
    shown = wording.within(outlines, OTHER_TABLES_ROOM)
    parts = [*shown, wording.names(names[len(shown) :], OTHER_TABLES_ROOM // 3)]
    return f"Other tables: {', '.join(filter(None, parts))}" if names else ""


def _values(task: Task, *, values: bool) -> list[str]:
    lines = (
        f"{wording.cell(hint.words)}: {wording.name(hint.table)}.{wording.name(hint.column)}"
        + (f" = {wording.cell(hint.value, 120)}" if values else "")
        for hint in task.hints.values
        if values or hint.words.casefold() in task.typed.casefold()
    )
    return wording.within(dict.fromkeys(lines), VALUES_ROOM)


def taught(task: Task, *, values: bool) -> list[str]:
    """Only the meaning of a column or a formula is sure to hold no cell."""
    used = (each for each in task.words if each.word.casefold() in task.typed.casefold())
    return wording.within(
        (f"{each.word}: {each.meaning}" for each in used if values or type(each.part) is Field), VALUES_ROOM
    )


def _draft(task: Task, mask: Mask | None) -> list[str]:
    analysis = task.draft and task.draft.query and task.draft.query.analysis
    return [plan_text(task.draft, mask), of_analysis(analysis.name)] if task.draft and analysis else []


def _style(task: Task) -> str:
    """The packaged rules spare the model from sorting and pooling in SQL."""
    rules = task.rules
    done = " ".join(rule.sentence for rule in rules if not rule.own)
    own = _section("Follow the user's style rules:", (f"- {rule.sentence}" for rule in rules if rule.own))
    return "\n".join(filter(None, [done and f"Done for you: {done}", own]))


def _turn(turn: Turn, mask: Mask | None, *, typed: bool, answered: bool = False) -> str:
    """A question and its outcome. `typed` says that the user wrote it in this conversation."""
    lines = [f"Q: {wording.cell(mask.text(turn.question) if mask and not typed else turn.question, 500)}"]
    if turn.plan:
        lines.append(f"Plan: {plan_text(turn.plan, mask)}")
    if answered and turn.text and not (mask and turn.plan):
        text, *choices = (mask.text(each) if mask else each for each in (turn.text, *turn.choices))
        lines.append(f"A ({turn.status}): {wording.cell(text, 300)}")
        if choices:  # the next question may be "the second one"
            lines.append(f"Offered: {', '.join(wording.cell(each, 200) for each in choices)}")
    return "\n".join(lines)


def _section(heading: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"{heading}\n{body}" if body else ""
