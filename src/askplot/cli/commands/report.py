"""askplot report FILE [DATA ...] --out PAGE"""

import argparse
import sys
from pathlib import Path

from askplot.cli import options, terminal
from askplot.core.errors import AskplotError
from askplot.core.output import refuse_inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a report file, with a title and a list of questions")
    options.add_data_options(parser)
    about = "the page to write, as .html or .pdf; repeat it for both (default: FILE's name with .html)"
    parser.add_argument("--out", metavar="PAGE", type=Path, action="append", help=about)
    options.add_style_option(parser)


def run(args: argparse.Namespace) -> int:
    from askplot.reports import Report
    from askplot.reports.page import FORMATS

    report = Report.read(args.file)
    targets = args.out or [Path(args.file.name).with_suffix(".html")]
    for target in targets:
        if target.suffix.lower() not in FORMATS:
            raise AskplotError(f"--out must end in {' or '.join(FORMATS)}, and {target} doesn't.")
        refuse_inputs(target, [args.file, *options.files_read(args, args.data)])
    with terminal.waiting():
        page = report.run(args.data or None, dictionary=args.dictionary, style=args.style, date_order=args.date_order)
    for problem in page.problems:
        print(terminal.plain(f"askplot: {args.file}: {problem}"), file=sys.stderr)
    for target in targets:
        print(f"Saved {page.save(target)}")
    return 1 if any(answer.status == "error" for answer in page.answers) else 3 if page.problems else 0
