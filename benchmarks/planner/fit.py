"""Fit the embedded planner's weights, and show how often it is right on tables that a fit hasn't seen.

    uv run --group fit python -m benchmarks.planner.fit BENCH [--work FOLDER]

It writes data/vocabulary/weights.json. The same code and questions give the same file.
"""

import argparse
import hashlib
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from benchmarks.planner import cases
from benchmarks.planner.labelling import Labelled, Reading, label
from scipy import optimize, sparse

from askplot.planners.embedded import deciding, scoring
from askplot.planners.embedded.composing.shaping import UNASKED_POINTS

# How much a question of each suite counts. Everyday wording on many tables matters most.
SUITES = dict.fromkeys((*cases.OWN, "wild", "sealed-1"), 1.0) | {"traps": 0.7, "people": 0.7, "article": 0.7}
SUITES |= {"viseval": 0.5, "nlv": 0.4}
UNFIT_TAGS = ("dabench", "databench")  # their licences allow scoring only
WEIGHTS = Path(__file__).parents[2] / "data" / "vocabulary" / "weights.json"
FOLDS = 5
PULL = 2.5  # towards the first guesses
LUCK = 0.6  # a right reading that costs this much more than another is only lucky
FEWEST_SOURCES = 3  # a feature that fewer tables show would only learn those tables
LEVELS = (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


class Fitting:
    """Makes the right readings as likely as can be, or "none of these" where none is right."""

    def __init__(self, questions: Sequence[Labelled]) -> None:
        rows = [(n, each) for n, question in enumerate(questions) for each in _telling(question)]
        sources = defaultdict(set)
        for question in questions:
            for name in {name for each in question.readings for name in each.features}:
                sources[name].add(question.case.source)
        self._names = sorted(name for name in sources if len(sources[name]) >= FEWEST_SOURCES)
        places = {name: n for n, name in enumerate(self._names)}
        cells = [
            (amount, at, places[name])
            for at, (_, each) in enumerate(rows)
            for name, amount in each.features.items()
            if name in places
        ]
        amounts, *where = zip(*cells, strict=True)
        self._matrix = sparse.csr_matrix((amounts, where), shape=(len(rows), len(places)))
        self._owner, self._right = (
            np.array([n for n, _ in rows]),
            np.array([each.outcome == "right" for _, each in rows]),
        )
        self._none = np.array([each.has_no_answer or not each.right for each in questions])
        self._counts = np.array([SUITES[each.case.suite.split()[0]] * (not _is_debatable(each)) for each in questions])

    def weights(self, used: Sequence[bool] | bool = True) -> dict[str, float]:
        owner, right, counts = self._owner, self._right, self._counts * np.array(used)
        start = np.array([scoring.FIRST_GUESS.get(name, 0.0) for name in self._names])

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = np.exp(np.clip(self._matrix @ weights, -50, 50))
            whole = 1 + np.bincount(owner, odds, len(counts))
            wanted = self._none + np.bincount(owner, odds * right, len(counts))
            slope = self._matrix.T @ (counts[owner] * odds * (1 / whole[owner] - right / wanted[owner]))
            moved = weights - start
            return float(counts @ np.log(whole / wanted) + PULL * moved @ moved), slope + 2 * PULL * moved

        # No kind of cost may count for less than the rest, or a dropped wish could become cheap.
        bounds = [(None, 0 if name.startswith("cost of") else None) for name in self._names]
        found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6}).x
        return {
            name: round(float(weight), 2)
            for name, weight in zip(self._names, found, strict=True)
            if abs(weight) >= 0.02
        }


def _telling(question: Labelled) -> list[Reading]:
    """A far-fetched reading that happens on the right numbers teaches nothing, and would make its faults look cheap."""
    least = min((each.features.get("cost", 0) for each in question.right), default=0)
    return [
        each for each in question.readings if each.outcome != "right" or each.features.get("cost", 0) <= least + LUCK
    ]


def _is_debatable(question: Labelled) -> bool:
    """Some studies showed people a scatter plot, and got "sales and profit by region". That doesn't ask for one."""
    return bool(question.right) and all(UNASKED_POINTS in each.features for each in question.right)


def ranked(question: Labelled, weights: Mapping[str, float]) -> list[tuple[float, Reading]]:
    """As the planner pools and orders them."""
    readings = question.readings
    shares = scoring.pooled(
        [scoring.odds(each.features, weights) for each in readings], [each.numbers for each in readings]
    )
    return sorted(zip(shares, readings, strict=True), key=lambda pair: -pair[0])


def outcome(question: Labelled, weights: Mapping[str, float], sure: float = deciding.SURE) -> tuple[str, bool]:
    """The verdict, and whether it is right or one of the choices is."""
    order = ranked(question, weights)
    if (
        order
        and order[0][1].answers
        and order[0][0] >= deciding.bar(order[0][1].clues, sure)
        and not order[0][1].only_offered
        and order[0][1].outcome != "declined"
    ):
        return order[0][1].outcome, order[0][1].outcome == "right"
    offered = [each for share, each in order if each.answers and share][: deciding.MOST_CHOICES]
    return "right" if question.has_no_answer else "declined", question.has_no_answer or any(
        each.outcome == "right" for each in offered
    )


def cause(question: Labelled, weights: Mapping[str, float]) -> str:
    """Why a question was not answered rightly."""
    best = next((each for _, each in ranked(question, weights)), None)
    if question.has_no_answer:
        return "the table has no answer"
    if best and deciding.has_unplaced_word(best.clues):
        return f"a word matched nothing, and the best reading was {'right' if best.outcome == 'right' else 'not'}"
    if best and best.outcome == "right":
        return "right, but not sure enough"
    return "a right reading was ranked below another" if question.right else "no reading was right"


def unseen_weights(fitting: Fitting, questions: Sequence[Labelled]) -> list[dict[str, float]]:
    """For each question, weights that were fitted without its table."""
    folds = [int(hashlib.sha256(each.case.source.encode()).hexdigest(), 16) % FOLDS for each in questions]
    fits = [fitting.weights([own != fold for own in folds]) for fold in range(FOLDS)]
    return [fits[fold] for fold in folds]


def report(questions: Sequence[Labelled], weights: Sequence[Mapping[str, float]], sure: float = deciding.SURE) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    levels: dict[float, Counter[bool]] = defaultdict(Counter)
    misses: Counter[tuple[str, str]] = Counter()
    for question, own in zip(questions, weights, strict=True):
        verdict, picked = outcome(question, own, sure)
        if verdict != "right":
            misses[cause(question, own), verdict] += 1
        proposed = question.has_no_answer or bool(question.right)
        for suite in {question.case.suite, question.case.suite.split()[0]}:
            tallies[suite].update({"n": 1, verdict: 1, "one-pick": picked, "proposed": proposed})
        for share, best in ranked(question, own)[:1]:
            if best.answers and best.outcome != "declined":
                levels[max(level for level in LEVELS if level <= share)][best.outcome == "right"] += 1
    for suite, tally in sorted(tallies.items()):
        shares = (
            f"{name}={100 * tally[name] / tally['n']:.1f}%" for name in ("right", "wrong", "one-pick", "proposed")
        )
        print(f"{suite:18} n={tally['n']:<5}", *shares)
    for level, seen in sorted(levels.items()):
        print(f"confidence from {level:.0%}: n={seen.total():<5} right={100 * seen[True] / seen.total():.1f}%")
    for (why, verdict), count in misses.most_common():
        print(f"{count:5} {verdict}: {why}")


def fitting_cases(bench: Path, work: Path) -> list[cases.Case]:
    every = (case for suite in SUITES for case in cases.read(bench, suite, work))
    return [case for case in every if not set(case.record.get("tags", ())) & set(UNFIT_TAGS)]


def save(weights: Mapping[str, float]) -> None:
    WEIGHTS.write_text(
        json.dumps({"version": 1, "weights": weights}, indent=0, sort_keys=True) + "\n", encoding="utf-8"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", type=Path)
    parser.add_argument("--work", type=Path, help="a folder that keeps tables and verdicts for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = args.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        questions = list(label(fitting_cases(args.bench, work), args.bench, work / "verdicts"))
    fitting = Fitting(questions)
    report(questions, unseen_weights(fitting, questions))
    save(fitting.weights())


if __name__ == "__main__":
    main()
