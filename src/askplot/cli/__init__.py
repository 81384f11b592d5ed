"""The `askplot` command. Each subcommand is a module in `commands/`, imported only when it is the one that runs."""

import argparse
import atexit
import errno
import gc
import io
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from askplot.core.errors import AskplotError

COMMANDS = {
    "ask": "answer one question with a chart or a value",
    "chat": "ask questions and follow-ups until `exit`",
    "describe": "show what askplot understood of each table",
    "words": "list, teach, forget or export your own words for the data",
    "serve": "open the web page",
    "history": "list, show, approve, reject, delete or export recorded answers",
    "replay": "run a saved answer's plan on new data, with no model",
    "report": "answer a file of questions as one page to send, in HTML or PDF",
    "eval": "measure askplot on your own questions",
    "optimize": "tune the prompt against evaluation cases",
    "mcp": "offer askplot's tools to an MCP client",
    "init": "write a Prompt Flow project: flows, plugins, data, evaluations and connections",
    "doctor": "check the install, the browser for images, the sandbox and the model",
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None or sys.argv[1:2] != ["ask"]:
        return _run(list(sys.argv[1:] if argv is None else argv))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin, and no matrix here is large
    statuses: list[int] = []
    atexit.register(_leave, statuses)  # first, so that it runs after every other clean-up
    statuses.append(_run(sys.argv[1:]))
    return statuses[0]


def _leave(statuses: list[int]) -> None:
    """Taking pandas and Plotly apart object by object would be a tenth of a question's time."""
    for status in statuses:
        with suppress(OSError, AttributeError):  # a closed stream is None
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="askplot",
        description="Ask your tables a question in plain words.",
        epilog="Exit status: 0 answered, 1 error, 2 wrong usage, 3 declined or asked back.",
    )
    parser.add_argument("--version", action="store_true", help="print askplot's version")
    subparsers = parser.add_subparsers(metavar="COMMAND")
    parsers = {
        name: subparsers.add_parser(name, help=summary, description=summary) for name, summary in COMMANDS.items()
    }
    if not words or words[0] not in COMMANDS:
        return _without_command(parser, words)

    # Most of what a command makes, imports above all, lives as long as it does. One question needs no collection.
    gc.set_threshold(1_000_000 if words[0] == "ask" else 100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")  # an ASCII locale or a Windows code page lacks most letters
    try:
        command = import_module(f"askplot.cli.commands.{words[0]}")
        command.add_arguments(parsers[words[0]])
        status = int(command.run(_parse(parsers[words[0]], words[1:])))
        print(end="", flush=True)
        return status
    except AskplotError as error:
        print(f"askplot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except ImportError as error:  # what a compiled library makes of Ctrl+C while it loads
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return INTERRUPTED
        raise
    except OSError as error:
        return _output_failed(error)


def _output_failed(error: OSError) -> int:
    """A closed pipe, as under `| head`, needs no word. A full disk does."""
    closed = isinstance(error, BrokenPipeError) or (error.errno, error.filename) == (errno.EINVAL, None)  # on Windows
    if not closed:
        print(f"askplot: {error.filename or 'The output was cut short'}: {error.strerror}.", file=sys.stderr)
    if error.filename is None:  # or Python would complain again when it flushes at exit
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Let options stand between the question and the files, where argparse can: it can't with subcommands."""
    try:
        return parser.parse_intermixed_args(words)
    except TypeError:
        return parser.parse_args(words)


def _without_command(parser: argparse.ArgumentParser, words: list[str]) -> int:
    if words and " " in words[0]:
        parser.error(f"to ask a question, write: askplot ask {shlex.join(words)}")
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print(f"askplot {version('askplot')}")
        return 0
    parser.print_help(sys.stderr)
    return 2
