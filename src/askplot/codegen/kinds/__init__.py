"""One module for each kind in `core/chart.py`. Its `KIND` says how that kind is drawn and put into words."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.words import Facts
from askplot.core.chart import AnalysisKind, ChartKind


@dataclass(frozen=True)
class Kind:
    name: str  # for screen readers
    compile: Callable[[Sketch], Marks | None]  # prepares the frame and describes the marks; None leaves a table
    sentence: Callable[[Facts], str | None] = of_ranking  # None lists the rows


def kind_of(name: ChartKind | AnalysisKind) -> Kind:
    kind: Kind = import_module(f"{__name__}.{name}").KIND
    return kind
