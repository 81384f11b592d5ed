"""askplot eval [CASES], and askplot eval generate [DATA ...] --out CASES"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from askplot.cli import options, terminal
from askplot.core.errors import AskplotError

if TYPE_CHECKING:
    from askplot.evaluation import Case
    from askplot.evaluation.examiner import Examiner
    from askplot.evaluation.runs import Run

DRAFTS = 40
ONLY_FOR_RUNS = ("split", "judge", "compare", "fail_under", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "askplot eval [CASES] [options]\n       askplot eval generate [DATA ...] --out CASES [options]"
    parser.set_defaults(wrong_usage=parser.error)
    parser.add_argument("words", nargs="*", metavar="CASES", help="a case file (default: the cases on the samples)")
    parser.add_argument("--out", type=Path, metavar="PATH", help="the run's folder, or the case file to generate")
    parser.add_argument("--split", choices=["train", "validation", "test"], help="ask only these cases")
    parser.add_argument("--judge", metavar="MODEL", help="also have this model score and comment on each chart")
    parser.add_argument("--compare", type=Path, metavar="RUN", help="the folder of an earlier run")
    parser.add_argument("--fail-under", type=percentage, metavar="PERCENT", help="exit with 1 below this accuracy")
    parser.add_argument("--json", action="store_true", default=None, help="print the metrics as JSON")
    parser.add_argument("--count", type=positive, metavar="N", help=f"the cases to generate (default: {DRAFTS})")
    add_examiner_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.words[:1] == ["generate"]:
        return _generate(args)
    if len(args.words) > 1 or args.count:
        args.wrong_usage("give one case file; DATA and --count belong to `askplot eval generate`")

    from askplot.evaluation import report, runs

    cases = [case for case in cases_from(args.words[0] if args.words else None) if args.split in (None, case.split)]
    if not cases:
        raise AskplotError(f"No case is in the {args.split} split.")
    earlier = args.compare and runs.load_run(args.compare)
    with progress("Asking", len(cases)) as reached:
        finished = runs.evaluate(cases, examiner_from(args), args.out, reached)
    page = report.write_report(finished, earlier)
    summary = report.summary(finished)
    if args.json:
        print(json.dumps(summary))
    else:
        _show(finished, earlier, page)
    if (accuracy := summary["accuracy"]["accuracy"]) < (args.fail_under or 0):
        raise AskplotError(f"The accuracy is {accuracy:g}%, which is under {args.fail_under:g}%.")
    return 0


def add_examiner_options(parser: argparse.ArgumentParser) -> None:
    options.add_reading_options(parser)
    options.add_style_option(parser)
    options.add_model_options(parser)


def examiner_from(args: argparse.Namespace) -> Examiner:
    from askplot.evaluation.examiner import Examiner
    from askplot.llm import Model

    model, judge = options.model_from(args), getattr(args, "judge", None)
    judge = judge and (replace(model, name=judge) if model else Model(judge, schema_only=args.schema_only))
    if judge and judge.schema_only:
        raise AskplotError("A judge is sent each chart's values, so --judge can't be used in schema-only mode.")
    return Examiner(model, judge or None, args.dictionary, args.style, args.date_order)


def cases_from(path: str | None) -> list[Case]:
    from askplot.evaluation.cases import SAMPLE_CASES, read_cases

    return read_cases(Path(path).expanduser() if path else SAMPLE_CASES)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=terminal.console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(description, total=total)
        try:
            yield lambda done: bar.update(task, completed=done)
        except KeyboardInterrupt:
            print("Stopped. The same command resumes.", file=sys.stderr)
            raise


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above zero")
    return int(text)


def percentage(text: str) -> float:
    if not (1 < (value := float(text.removesuffix("%"))) <= 100 or value == 0):  # 0.9 would pass nearly any run
        raise argparse.ArgumentTypeError(f"{text} is not a percentage such as 90")
    return value


def _generate(args: argparse.Namespace) -> int:
    if args.out is None:
        args.wrong_usage("generate needs --out, the case file to write")
    if stray := [name for name in ONLY_FOR_RUNS if getattr(args, name) is not None]:
        args.wrong_usage(f"generate has no --{stray[0].replace('_', '-')}")
    if args.out.exists() or not args.out.parent.is_dir():
        raise AskplotError(f"Can't write {args.out}: name a new file, in a folder that exists.")
    if "-" in (data := args.words[1:]):
        raise AskplotError("Cases name their tables, so these must be files or a database, not standard input.")

    from askplot.evaluation import drafting, write_cases
    from askplot.session import Session

    with terminal.waiting():
        catalog = Session(data or None, dictionary=args.dictionary, date_order=args.date_order, record=False).catalog
        cases = drafting.draft_cases(catalog, data, args.count or DRAFTS, options.model_from(args))
    write_cases(cases, args.out)
    unanswerable = sum(not case.answerable for case in cases)
    print(f"Wrote {len(cases)} cases to {args.out}, {unanswerable} of them unanswerable. They are drafts: read them.")
    return 0


def _show(finished: Run, earlier: Run | None, page: Path) -> None:
    from rich import box
    from rich.table import Column, Table

    from askplot.evaluation import scorecard

    headings = ("Cases", "Right", "95% range", "Wrong", "Declined", "Errors", "Rubric")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table("Category", *columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True, pad_edge=False)
    for row in scorecard.scorecard(finished.lines):
        counts, (low, high) = row.counts, row.interval
        misses = (str(counts[verdict]) for verdict in ("wrong", "declined", "error"))
        cells = (
            str(counts["total"]),
            f"{counts['accuracy']:.1f}%",
            f"{low:.0f}-{high:.0f}%",
            *misses,
            f"{row.rubric:.1f}%",
        )
        table.add_row(terminal.plain(row.name), *cells)
    table.rows[-1].style = "bold"
    out = terminal.console()
    out.print(table, soft_wrap=False)
    out.print()
    metrics = scorecard.metrics(finished.lines)
    if metrics["plugins"]["scored"]:
        out.print(f"Plugin use: {metrics['plugins']['score']:.1f}% on {metrics['plugins']['scored']} cases.")
    if metrics["judge"]:
        out.print(f"Judge: {metrics['judge']['score']:.1f}%, with {metrics['judge']['unjudged']} unjudged.")
    if finished.resumed:
        out.print(f"Resumed a stopped run, which had answered {finished.resumed} cases.")
    if earlier:
        change = scorecard.change(earlier.lines, finished.lines)
        moves = f"{change.fixed} became right and {change.broken} stopped being right"
        out.print(f"Of {len(change.pairs)} cases in both runs, {moves} (p = {change.p_value:.2g}).")
    out.print(f"Report: {terminal.plain(page)}")
