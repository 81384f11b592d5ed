"""The numbers of a run, with how far they can be trusted, and the difference between two runs."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from askplot.evaluation.accuracy import accuracy_metrics, percent
from askplot.evaluation.judge import judge_metrics
from askplot.evaluation.marks import Json
from askplot.evaluation.plugin_use import plugin_metrics
from askplot.evaluation.rubric import FULL_SCORE, score_metrics

_Z = statistics.NormalDist().inv_cdf(0.975)
_FEWEST_FOR_MARGIN = 10  # below this, a normal approximation would flatter


@dataclass(frozen=True)
class Row:
    name: str
    counts: dict[str, float]  # as `accuracy_metrics` gives them
    interval: tuple[float, float]  # of the accuracy, at 95%
    rubric: float
    rubric_margin: float | None  # at 95%


@dataclass(frozen=True)
class Change:
    """Between two runs, on the questions that both asked."""

    pairs: list[tuple[Json, Json]]  # (before, after)
    fixed: int
    broken: int
    p_value: float  # of so uneven a split arising by chance: McNemar's exact test

    @property
    def moved(self) -> list[tuple[Json, Json]]:
        """Those that got worse come first."""
        moved = [(before, after) for before, after in self.pairs if verdict(before) != verdict(after)]
        return sorted(moved, key=lambda pair: (verdict(pair[0]) != "right", verdict(pair[1]) != "wrong"))


def verdict(line: Json) -> str:
    return str(line["accuracy"]["verdict"])


def metrics(lines: Sequence[Json]) -> Json:
    """What each evaluation flow would log."""
    judged = [line["judge"] for line in lines if line["judge"]]
    return {
        "accuracy": accuracy_metrics([line["accuracy"] for line in lines]),
        "rubric": score_metrics([line["rubric"] for line in lines]),
        "plugins": plugin_metrics([line["plugins"] for line in lines]),
        "judge": judge_metrics(judged) if judged else None,
    }


def scorecard(lines: Sequence[Json]) -> list[Row]:
    """A row for each category, then one for all."""
    groups = defaultdict(list)
    for line in lines:
        groups[line["case"]["category"]].append(line)
    return [_row(name, group) for name, group in [*groups.items(), ("all", list(lines))]]


def points_lost(lines: Sequence[Json]) -> list[tuple[str, int]]:
    """How often each attribute was missed by code that ran."""
    return Counter(name for line in lines if line["rubric"]["score"] for name in line["rubric"]["lost"]).most_common()


def change(before: Sequence[Json], after: Sequence[Json]) -> Change:
    def question(line: Json) -> tuple[str, str]:
        return line["case"]["id"], line["case"]["question"]

    earlier = {question(line): line for line in before}
    pairs = [(earlier[question(line)], line) for line in after if question(line) in earlier]
    moves = Counter((verdict(old) == "right", verdict(new) == "right") for old, new in pairs)
    fixed, broken = moves[False, True], moves[True, False]
    tail = sum(math.comb(fixed + broken, count) for count in range(min(fixed, broken) + 1))
    return Change(pairs, fixed, broken, min(1.0, 2 * tail / 2 ** (fixed + broken)))


def wilson_interval(right: float, total: int) -> tuple[float, float]:
    """In percent. Unlike the usual plus or minus, it stays honest for few cases and at 100%."""
    centre = right + _Z**2 / 2
    reach = _Z * math.sqrt(right * (total - right) / total + _Z**2 / 4)
    return abs(percent(centre - reach, total + _Z**2)), percent(centre + reach, total + _Z**2)


def _row(name: str, lines: list[Json]) -> Row:
    counts = accuracy_metrics([line["accuracy"] for line in lines])
    scores = [100 * line["rubric"]["score"] / FULL_SCORE for line in lines]
    margin = _Z * statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) >= _FEWEST_FOR_MARGIN else None
    return Row(name, counts, wilson_interval(counts["right"], len(lines)), statistics.fmean(scores), margin)
