"""askplot ask QUESTION [DATA ...]"""

import argparse
import os

from askplot.cli import options, output, terminal
from askplot.core.errors import AskplotError

FORM = 'Put the question first, in quotes: askplot ask "total sales by region" sales.csv'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help="in plain words, in quotes")
    output.add_output_options(parser)
    options.add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    _require_question_first(args.question, args.data)
    if not args.data and not args.json:
        print("No data was named, so this is asked of the sample tables.\n")
    with terminal.waiting():
        answer = options.session_from(args).ask(args.question)
    return output.report(answer, args.out, as_json=args.json)


def _require_question_first(question: str, data: list[str]) -> None:
    # os.path never raises, whatever the text is.
    if "." in question and os.path.isfile(question):  # noqa: PTH113
        raise AskplotError(f"{question} is a file, not a question. {FORM}")
    if " " not in question and data and data[0].isalpha() and not os.path.exists(data[0]):  # noqa: PTH110
        raise AskplotError(f'"{data[0]}" is not a file or a folder. {FORM}')
