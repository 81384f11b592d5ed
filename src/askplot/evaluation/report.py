"""The report of a run: one HTML file that works offline."""

import json
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from askplot import export
from askplot.core import output
from askplot.evaluation import scorecard
from askplot.evaluation.labels import show
from askplot.evaluation.marks import Json
from askplot.evaluation.rubric import ATTRIBUTES, FULL_SCORE
from askplot.evaluation.runs import RUN_VERSION, Run
from askplot.evaluation.truth import Binned, Drawn, Stated, read_truths

_WORST_FIRST = ("wrong", "error", "declined", "right")
_ROWS_QUOTED = 5


def write_report(run: Run, earlier: Run | None = None) -> Path:
    """Writes report.html and metrics.json into the run's folder, and returns the former."""
    lines = sorted(run.lines, key=lambda line: _WORST_FIRST.index(scorecard.verdict(line)))
    misses = [line for line in lines if scorecard.verdict(line) != "right" or line["plugins"]["score"] not in (None, 1)]
    change = earlier and scorecard.change(earlier.lines, run.lines)
    drawn = [*misses, *(line for pair in (change.moved if change else ()) for line in pair)]
    figures = [line["answer"]["figure"] for line in drawn if line["answer"].get("figure")]
    pages = Environment(loader=PackageLoader("askplot.evaluation"), autoescape=True, undefined=StrictUndefined)
    pages.filters["in_words"] = _in_words
    page = pages.get_template("report.html").render(
        run=run,
        earlier=earlier,
        change=change,
        rows=scorecard.scorecard(run.lines),
        compared=_compared(change) if change else [],
        metrics=scorecard.metrics(run.lines),
        points_lost=scorecard.points_lost(run.lines),
        misses=misses,
        attributes=ATTRIBUTES,
        full_score=FULL_SCORE,
        expected=_expected,
        plotly=f"{export.plotly_js().decode()}\n{export.page_js()}" if figures else "",
        outlines={name: shape for figure in figures for name, shape in export.geo_assets(figure).items()},
    )
    output.write(run.folder / "metrics.json", json.dumps(summary(run), indent=2))
    return output.write(run.folder / "report.html", page)


def summary(run: Run) -> Json:
    categories = {
        row.name: {**row.counts, "interval": row.interval, "rubric": round(row.rubric, 2)}
        for row in scorecard.scorecard(run.lines)[:-1]
    }
    return {"version": RUN_VERSION, "run": str(run.folder), **scorecard.metrics(run.lines), "categories": categories}


def _compared(change: scorecard.Change) -> list[tuple[scorecard.Row, scorecard.Row]]:
    if not change.pairs:
        return []
    before = [{**old, "case": new["case"]} for old, new in change.pairs]  # under today's categories
    return list(zip(scorecard.scorecard(before), scorecard.scorecard([new for _, new in change.pairs]), strict=True))


def _in_words(reason: str) -> str:
    """A grader puts the key of the point before its reason."""
    key, _, rest = reason.partition(": ")
    return f"{key.replace('_', ' ').capitalize()}: {rest}" if rest and key.isidentifier() else reason


def _expected(groundtruth: object) -> str:
    first, *others = read_truths(groundtruth)
    match first:
        case Stated(values):
            words = ", ".join(map(_amount, values))
        case Drawn(rows):
            words = "; ".join(
                f"{' / '.join(map(show, keys))}: {_amount(value)}" for *keys, value in rows[:_ROWS_QUOTED]
            )
            words += f"; and {len(rows) - _ROWS_QUOTED:,} more" if len(rows) > _ROWS_QUOTED else ""
        case Binned(count, mean):
            words = f"a histogram of {count:,} values with a mean of {show(mean)}"
        case _:
            words = "a refusal"
    return words + (f" (or another accepted truth, of {len(others)})" if others else "")


def _amount(value: object) -> str:
    return show(float(value) if isinstance(value, int) else value)
