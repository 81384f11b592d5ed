"""askplot doctor [--model NAME]"""

import argparse
import importlib.util
import platform
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from askplot.cli.options import add_model_options, model_from
from askplot.core.errors import AskplotError
from askplot.core.home import home

QUESTION = "total amount by fruit"
TABLE = {"fruit": ["apple", "pear", "apple"], "amount": [2, 3, 5]}  # made up, so no data of the user's is sent
REINSTALL = "Install askplot again, in a new environment."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    """Only what every answer needs decides the exit status."""
    needed = [_report("Install", _install), _report("State", _state)]
    for name, check in (("Images", _images), ("Sandbox", _sandbox), ("Flow", _flow)):
        _report(name, check, failure="absent")
    needed.append(_report("Model", partial(_model, args)))
    return 0 if all(needed) else 1


def _report(name: str, check: Callable[[], str], failure: str = "FAILED") -> bool:
    try:
        mark, text = "ok", check()
    except AskplotError as error:
        mark, text = failure, str(error)
    except Exception as error:  # a broken install can raise anything, and its message could hold anything
        module = f" in {error.name}" if isinstance(error, ImportError) else ""
        mark, text = failure, f"{type(error).__name__}{module}. {REINSTALL}"
    print(f"{mark:<7}{name:<9}{text}", flush=True)
    return mark == "ok"


def _install() -> str:
    import pandas as pd

    from askplot import pipeline
    from askplot.styling import load_style

    answer = pipeline.run(pipeline.Request(QUESTION, pipeline.Source(pd.DataFrame(TABLE))), load_style(), None)
    if answer.status != "chart":
        raise AskplotError(f"A test chart failed: {answer.text} {REINSTALL}")
    return f"askplot {version('askplot')} draws a chart, on Python {platform.python_version()} ({platform.system()})."


def _state() -> str:
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        raise AskplotError(f"Can't write to {home()}: {error.strerror}. Set ASKPLOT_HOME to another folder.") from None
    return f"The history and caches go to {home()}."


def _images() -> str:
    from askplot import export

    export.image({"data": [{"type": "bar", "y": [1]}], "layout": {}}, "png")
    return "The browser draws PNG, SVG and PDF."


def _sandbox() -> str:
    import pandas as pd

    from askplot import sandbox

    sandbox.require_confinement()
    sandbox.run_draw("def draw(df):\n    return dict(text=str(len(df)))", pd.DataFrame(TABLE))
    return "Python that a model writes is confined."


def _flow() -> str:
    if importlib.util.find_spec("promptflow") is None:
        raise AskplotError("The flows need Prompt Flow: install askplot with its `flow` extra. Nothing else does.")
    return f"Prompt Flow {version('promptflow')} is installed."


def _model(args: argparse.Namespace) -> str:
    import pandas as pd

    from askplot.llm.failures import address
    from askplot.session import ask

    if (model := model_from(args)) is None:
        return "None is named, so the embedded planner answers and nothing is sent. To check one, pass --model."
    if model.plans_by == "paired":  # or the embedded planner would answer for it
        model = replace(model, planning="alone")
    answer = ask(QUESTION, {"fruit": pd.DataFrame(TABLE)}, model=model, record=False)
    if answer.status == "error":
        raise AskplotError(answer.text)
    if answer.table is None or sorted(answer.table.select_dtypes("number").to_numpy().flat) != [3, 7]:
        raise AskplotError(f"{model.name} replies, but got a simple question wrong. Name a stronger model.")
    return f"{model.name} at {address(model)} answered a test question in {answer.usage['seconds']:.1f} seconds."
