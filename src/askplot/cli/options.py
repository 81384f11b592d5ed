"""Options that several commands share."""

from __future__ import annotations

import argparse
import gc
import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.core.errors import AskplotError

if TYPE_CHECKING:
    from askplot.llm import Model
    from askplot.session import Session

# Each is the `Model` field of the same name. Left out, it comes from the environment.
MODEL_OPTIONS: dict[str, dict[str, Any]] = {
    "schema_only": {"action": "store_true", "help": "send the model no cell value that you didn't type"},
    "show_sent": {"action": "store_true", "help": "show each request that was sent to the model"},
    "stronger": {"metavar": "NAME", "help": "a model to try when the first can't repair its plan or code"},
    "review": {"action": "store_true", "help": "have the model read its Python against the question before it runs"},
    "rank": {"action": "store_true", "help": "have the model rank each answer from 1 to 10, and learn from the best"},
    "search": {"action": "store_true", "help": "let the model search the web (needs SERPER_API_KEY)"},
    "prompt": {"metavar": "FILE", "type": Path, "help": "a prompt that `askplot optimize` tuned"},
    "plugins": {"metavar": "DIR", "type": Path, "action": "append", "help": "a plugin folder of your own"},
    "max_calls": {"metavar": "N", "type": int, "help": "the most model calls for one question"},
    "max_tokens": {"metavar": "N", "type": int, "help": "the most tokens for one question"},
    "prices": {"metavar": "IN,OUT", "help": "the prices of a million input and output tokens, to show the cost"},
    "timeout": {"metavar": "SECONDS", "type": float, "help": "how long to wait for one reply"},
    "reasoning_effort": {"metavar": "LEVEL", "help": "how hard a reasoning model thinks, such as none, low or high"},
    "api": {"choices": ["auto", "chat", "responses"], "help": "the protocol (default: the one that the model needs)"},
    "entra_id": {"action": "store_true", "help": "sign in to Azure with Microsoft Entra ID, in place of a key"},
    "context_size": {"metavar": "N", "type": int, "help": "the model's context in tokens, which is never exceeded"},
    "max_reply": {"metavar": "N", "type": int, "help": "the most tokens in one reply"},
    "planning": {
        "choices": ["auto", "tools", "paired", "alone"],
        "help": "with tools, or by a short prompt for a small model (default: paired for ollama/NAME, else tools)",
    },
    "allow_unconfined": {"action": "store_true", "help": "run the model's Python even where the OS can't confine it"},
}
HARMLESS_WITHOUT_MODEL = {"schema_only", "show_sent"}  # with no model nothing is sent, which is all that they ask


class _Expanded(argparse.Action):
    """The shells of Windows hand `*.csv` on as it is."""

    def __call__(self, parser: object, namespace: argparse.Namespace, values: Any, option: object = None) -> None:
        def matches(word: str) -> list[str]:
            is_pattern = "*" in word and "://" not in word and not os.path.lexists(word)
            return sorted(glob.glob(word)) if is_pattern else []  # noqa: PTH207

        setattr(namespace, self.dest, [name for word in values for name in matches(word) or [word]])


def add_data_options(parser: argparse.ArgumentParser, default: str = "the sample tables") -> None:
    """The positional DATA, and how to read it."""
    parser.add_argument(
        "data",
        nargs="*",
        action=_Expanded,
        metavar="DATA",
        help=f"files, folders, a database URL or - for stdin (default: {default})",
    )
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dictionary", metavar="FILE", type=Path, help="a data dictionary that isn't beside the table")
    parser.add_argument("--date-order", choices=["dmy", "mdy", "ymd"], help="how to read dates such as 03/04/2025")


def add_style_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--style", metavar="FILE", type=Path, help="a style file with your palette, font and rules")


def add_session_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_style_option(parser)
    parser.add_argument("--no-record", action="store_true", help="neither record answers nor reuse approved ones")
    add_model_options(parser)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("with a model")
    group.add_argument(
        "--model", metavar="NAME", help="such as gpt-4o or ollama/qwen3 (default: $ASKPLOT_MODEL, or none)"
    )
    for name, settings in MODEL_OPTIONS.items():
        group.add_argument(_flag(name), default=None, **settings)


def model_from(args: argparse.Namespace) -> Model | None:
    from askplot.llm import Model

    given = {name: value for name in MODEL_OPTIONS if (value := getattr(args, name, None)) is not None}
    if model := Model.resolve(getattr(args, "model", None)):
        return Model(model.name, **given)
    if needy := sorted(given.keys() - HARMLESS_WITHOUT_MODEL):
        raise AskplotError(f"{_flag(needy[0])} needs a model. Name one with --model or ASKPLOT_MODEL.")
    return None


def session_from(args: argparse.Namespace) -> Session:
    from askplot.session import Session

    gc.freeze()  # so that the libraries aren't searched for garbage, as they would be at exit
    return Session(
        args.data or None,
        model=model_from(args) if hasattr(args, "model") else None,
        dictionary=args.dictionary,
        style=getattr(args, "style", None),
        date_order=args.date_order,
        record=not getattr(args, "no_record", False),
    )


def files_read(args: argparse.Namespace, data: Iterable[str]) -> list[Path]:
    """The data, with the dictionaries and the style file that a command reads along with it."""
    from askplot.catalog.dictionary import beside

    paths = [Path(name) for name in data]
    tables = [table for path in paths for table in (path, *path.glob("*"))]
    named = filter(None, (getattr(args, option, None) for option in ("dictionary", "style")))
    return [*paths, *named, *(found for table in tables for found in beside(table))]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
