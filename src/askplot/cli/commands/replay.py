"""askplot replay ANSWER [DATA ...]"""

import argparse
import json
from pathlib import Path

from askplot.cli import options, output, terminal
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan
from askplot.memory import Origin, default_history


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("answer", metavar="ANSWER", help="a recorded answer's id, or an answer or plan saved as .json")
    options.add_data_options(parser, default="the data that a recorded answer was asked of")
    output.add_output_options(parser)
    options.add_style_option(parser)
    parser.add_argument("--allow-unconfined", **options.MODEL_OPTIONS["allow_unconfined"])


def run(args: argparse.Namespace) -> int:
    question, plan, origin = (
        _saved(Path(args.answer)) if args.answer.lower().endswith(".json") else _recorded(args.answer)
    )
    if not args.data and origin.data is None:
        raise AskplotError("Name the data to replay this answer on: askplot replay ANSWER DATA.")
    with terminal.waiting():
        from askplot import pipeline
        from askplot.styling import load_style

        source = pipeline.Source(
            args.data or origin.data or None, args.dictionary or origin.dictionary, args.date_order or origin.date_order
        )
        answer = pipeline.replay(plan, source, load_style(args.style), question, args.allow_unconfined)
    return output.report(answer, args.out, as_json=args.json)


def _recorded(id: str) -> tuple[str, Plan, Origin]:
    record = default_history().get(id)
    if record.plan is None:
        raise AskplotError(f"Answer {record.id} has no plan to replay.")
    return record.question, record.plan, record.origin


def _saved(path: Path) -> tuple[str, Plan, Origin]:
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise AskplotError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise AskplotError(f"{path} is not JSON: {error}.") from None
    plan = saved.get("plan", saved) if isinstance(saved, dict) else None
    if not isinstance(plan, dict) or "sql" not in plan:
        raise AskplotError(f"{path} holds no plan. Save an answer with --out FILE.json.")
    return str(saved.get("question", "")), Plan.from_dict(plan), Origin()
