"""askplot history [list | show | approve | reject | delete | export]"""

from __future__ import annotations

import argparse
import json
import sys
from datetime import datetime
from pathlib import Path

from askplot.cli import options, output, terminal
from askplot.core.errors import AskplotError
from askplot.core.output import refuse_inputs
from askplot.core.samples import SAMPLES
from askplot.memory import History, default_history

ID_HELP = "an answer's id, or its first characters"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=_list, limit=20, approved=False, json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    listing = actions.add_parser("list", help="list the latest answers (the default)")
    listing.add_argument("--limit", type=int, default=20, metavar="N", help="how many (default: 20)")
    listing.add_argument("--approved", action="store_true", help="only the approved ones")
    listing.add_argument("--json", action="store_true", help="print JSON")

    show = actions.add_parser("show", help="show an answer as it was given")
    show.add_argument("id", help=ID_HELP)
    output.add_output_options(show)
    show.set_defaults(action=_show)

    approve = actions.add_parser("approve", help="reuse an answer's plan for the same question")
    approve.add_argument("id", help=ID_HELP)
    approve.set_defaults(action=_approve)

    reject = actions.add_parser("reject", help="stop using an answer's plan, and plan its question again")
    reject.add_argument("id", help=ID_HELP)
    reject.add_argument("--reason", default="", help="what was wrong, for the planner")
    output.add_output_options(reject)
    options.add_style_option(reject)
    options.add_model_options(reject)
    reject.set_defaults(action=_reject)

    delete = actions.add_parser("delete", help="delete answers, with their examples and saved charts")
    which = delete.add_mutually_exclusive_group(required=True)
    which.add_argument("ids", nargs="*", default=[], metavar="ID", help=ID_HELP)
    which.add_argument("--all", action="store_true", help="every answer")
    delete.set_defaults(action=_delete)

    export = actions.add_parser("export", help="turn the approved answers into evaluation cases")
    export.add_argument("--out", type=Path, metavar="FILE", help="a JSON Lines file (default: standard output)")
    export.set_defaults(action=_export)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args, default_history()))


def _list(args: argparse.Namespace, history: History) -> int:
    records = history.latest(args.limit, "approved" if args.approved else None)
    if args.json:
        keys = ("id", "created", "question", "status", "verdict", "reason", "rank")
        print(json.dumps([{key: getattr(record, key) for key in keys} for record in records]))
        return 0
    for record in records:
        when = datetime.fromisoformat(record.created).astimezone()
        question = " ".join(terminal.plain(record.question).split())
        print(f"{record.id}  {when:%Y-%m-%d %H:%M}  {record.verdict or record.status:8}  {question}")
    if not records:
        print(f"No {'approved' if args.approved else 'recorded'} answers in {history.path}.")
    return 0


def _show(args: argparse.Namespace, history: History) -> int:
    from askplot.answer import restore, says_cut

    answer = restore(history.answer(args.id), (SAMPLES, *map(Path, history.files())), history.table(args.id))
    for note in filter(says_cut, answer.notes):  # recorded by a release that kept no more
        remedy = f"`askplot replay {answer.id}` gives them all."
        note["text"] = f"The history has only the first {len(history.answer(args.id)['table']):,} rows. {remedy}"
        if any(path.suffix.lower() == ".csv" for path in args.out):
            raise AskplotError(note["text"])
    output.report(answer, args.out, as_json=args.json)
    return 0


def _approve(args: argparse.Namespace, history: History) -> int:
    record = history.approve(args.id)
    print(f'Approved. "{terminal.plain(record.question)}" will get the same plan on tables with these columns.')
    return 0


def _reject(args: argparse.Namespace, history: History) -> int:
    from askplot.answer import restore
    from askplot.session import Session

    record = history.reject(args.id, args.reason)
    origin = record.origin
    if origin.data is None or record.plan is None or record.plan.follows_up:
        print("Rejected. It can't be planned again from here: ask it again, as a whole question, with its data.")
        return 0
    with terminal.waiting():
        session = Session(
            origin.data or None,
            model=options.model_from(args),
            dictionary=origin.dictionary,
            style=args.style,
            date_order=origin.date_order,
            record=history.path,
        )
        answer = session.reject(restore(history.answer(record.id)), args.reason)
    return output.report(answer, args.out, as_json=args.json)


def _delete(args: argparse.Namespace, history: History) -> int:
    ids = history.delete(None if args.all else args.ids)
    output.forget_charts(ids)
    print(f"Deleted {len(ids)} answer{'' if len(ids) == 1 else 's'}.")
    return 0


def _export(args: argparse.Namespace, history: History) -> int:
    from askplot.evaluation import case_from_answer, case_lines, write_cases

    if args.out is not None:
        refuse_inputs(args.out, [history.path, *options.files_read(args, history.files())])
    approved = history.latest(verdict="approved")[::-1]
    if not approved:
        raise AskplotError("No answer has been approved. Approve one with `askplot history approve ID`.")
    cases = []
    for record in approved:
        data, answer = record.origin.data, history.answer(record.id)
        case = case_from_answer(answer, tuple(data), record.origin.earlier) if isinstance(data, list) else None
        if case is None:
            print(f"Left out {record.id}: it has no values to check, or its data wasn't a file.", file=sys.stderr)
        else:
            cases.append(case)
    if args.out is None:
        print(case_lines(cases), end="")
    else:
        write_cases(cases, args.out)
        print(f"Wrote {len(cases)} case{'' if len(cases) == 1 else 's'} to {args.out}.")
    return 0
