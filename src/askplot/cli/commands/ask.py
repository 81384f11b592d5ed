"""askplot ask QUESTION [DATA ...]"""

import argparse

from askplot.cli import options, output, terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help="in plain words, in quotes")
    output.add_output_options(parser)
    options.add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    with terminal.waiting():
        answer = options.session_from(args).ask(args.question)
    return output.report(answer, args.out, as_json=args.json)
