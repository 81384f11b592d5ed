"""askplot words [DATA ...] [--teach WORD MEANING] [--forget WORD] [--out FILE]"""

import argparse
from pathlib import Path

from askplot.cli import options, terminal
from askplot.core.errors import AskplotError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_options(parser, default="the words of all tables")
    parser.add_argument("--teach", nargs=2, metavar=("WORD", "MEANING"), help="a column, a value or a formula")
    parser.add_argument("--forget", metavar="WORD", help="forget a word")
    parser.add_argument("--out", metavar="FILE", type=Path, help="write these tables' words as a new data dictionary")


def run(args: argparse.Namespace) -> int:
    from askplot import pipeline
    from askplot.core import output
    from askplot.memory.words import as_dictionary, default_words
    from askplot.planners import embedded

    if (args.teach or args.out) and not args.data:
        raise AskplotError("Name the data that the words are about: askplot words DATA.")
    words = default_words()
    catalog = pipeline.Source(args.data, args.dictionary, args.date_order).catalog() if args.data else None
    if args.forget and not words.forget(args.forget, catalog):
        raise AskplotError(f"“{args.forget}” is not a taught word.")
    if catalog and args.teach:
        words.add(embedded.taught(args.teach[0], args.teach[1], catalog), catalog)
    if catalog and args.out:
        if args.out.exists():
            raise AskplotError(f"{args.out} exists already. Choose a new name.")
        print(f"Wrote {terminal.plain(output.write(args.out, as_dictionary(words.of(catalog), catalog)))}")
        return 0
    known = [vars(each) for each in words.of(catalog)] if catalog else words.entries()
    print(
        "\n".join(terminal.plain(f"{each['word']}: {each['meaning']}") for each in known) or "No word has been taught."
    )
    return 0
