"""askplot mcp"""

import argparse
import asyncio

from askplot.cli.options import add_data_options, add_style_option
from askplot.core.errors import AskplotError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_style_option(parser)
    parser.add_argument("--schema-only", action="store_true", help="give the client no cell value, only saved files")


def run(args: argparse.Namespace) -> int:
    from askplot.llm.model import setting
    from askplot.pipeline import Source
    from askplot.styling import load_style

    if "-" in args.data:
        raise AskplotError("The client speaks on stdin, so the data can't come from there. Name a file.")
    schema_only = args.schema_only or setting("schema_only")
    source, style = Source(args.data or None, args.dictionary, args.date_order), load_style(args.style)
    source.catalog()  # a wrong path should stop the command, before the slow import

    from askplot.mcp import create_server, serve_stdio

    asyncio.run(serve_stdio(create_server(source, style, schema_only=schema_only)))
    return 0
