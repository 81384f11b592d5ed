"""Lists what a program can rely on, a line each: arguments, fields, flags and routes."""

import argparse
import inspect
from importlib import import_module

import askplot
from askplot.cli import COMMANDS
from askplot.web import Settings, create_app


def surface():
    return sorted({*_library(), *_commands(), *_routes()})


def _library():
    for name in askplot.__all__:
        value = getattr(askplot, name)
        methods = inspect.getmembers(value, inspect.isfunction) if inspect.isclass(value) else [("", value)]
        yield name
        for method, function in methods:
            if method == "__init__" or not method.startswith("_"):
                for place, each in enumerate(inspect.signature(function).parameters.values()):
                    at = f" at {place}" * (each.kind == each.POSITIONAL_OR_KEYWORD)
                    yield f"{name}.{method}".rstrip(".") + f"({each.name}{at})"


def _commands():
    def flags(words, parser):
        yield words
        for action in parser._actions:
            yield from (f"{words} {flag}" for flag in action.option_strings if action.dest != "help")
            if isinstance(action.choices, dict):
                for name, inner in action.choices.items():
                    yield from flags(f"{words} {name}", inner)

    for name in COMMANDS:
        import_module(f"askplot.cli.commands.{name}").add_arguments(parser := argparse.ArgumentParser())
        yield from flags(f"askplot {name}", parser)


def _routes():
    for path, methods in create_app(Settings()).openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)
