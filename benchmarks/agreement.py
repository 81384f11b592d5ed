"""How often askplot's accuracy grader gives the verdict of BENCH's own judge, on the embedded planner's answers."""

import argparse
import importlib
import os
import random
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from bench_cases import read_suite

from askplot import Session
from askplot.evaluation.accuracy import grade_accuracy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, metavar="BENCH")
    parser.add_argument("--suite", default="viseval")
    parser.add_argument("--sample", type=int, help="take a fixed random sample of this many questions")
    args = parser.parse_args()

    os.environ.pop("ASKPLOT_MODEL", None)
    sys.path.insert(0, str(args.bench))
    sys.dont_write_bytecode = True
    judge = importlib.import_module("judge")
    questions = list(read_suite(args.bench, args.suite))
    if args.sample:
        questions = random.Random(0).sample(questions, min(args.sample, len(questions)))

    verdicts: Counter[tuple[str, str]] = Counter()
    session_on = lru_cache(maxsize=1)(lambda data: Session(list(data), record=False))
    for case, record in sorted(questions, key=lambda question: question[0].data):
        session = session_on(case.data)
        session.reset()
        answer = [session.ask(question) for question in (*case.history, case.question)][-1].to_dict()
        ours, theirs = grade_accuracy(case.truths, answer), judge.verdict(answer, record)
        verdicts[ours["verdict"], theirs] += 1
        if ours["verdict"] != theirs:
            print(f"{case.id}: the judge says {theirs}, askplot {ours['verdict']}.", *ours["reasons"])

    # Both graders read a refusal from the status alone, so the second figure is the harder one.
    for name, outcomes in (("all", ("right", "wrong", "declined", "error")), ("right or wrong", ("right", "wrong"))):
        total = sum(count for (_, theirs), count in verdicts.items() if theirs in outcomes)
        agreed = sum(verdicts[outcome, outcome] for outcome in outcomes)
        print(f"{name}: agreed on {agreed} of {total} ({agreed / max(total, 1):.1%})")
    print(*(f"askplot {ours}, the judge {theirs}: {count}" for (ours, theirs), count in verdicts.items()), sep="\n")


if __name__ == "__main__":
    main()
