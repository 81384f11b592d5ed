"""The rubric score by category on BENCH's `article` suite, with accuracy beside it, from the embedded planner."""

import argparse
import os
from pathlib import Path

from bench_cases import read_suite

from askplot.evaluation import scorecard
from askplot.evaluation.examiner import Examiner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, metavar="BENCH")
    parser.add_argument("--reasons", action="store_true", help="print why each point was lost")
    args = parser.parse_args()

    os.environ.pop("ASKPLOT_MODEL", None)
    examiner = Examiner()
    cases = [case for case, _ in read_suite(args.bench, "article")]
    lines = [examiner.examine(case) for case in cases]
    for line in lines if args.reasons else ():
        if line["rubric"]["lost"] or scorecard.verdict(line) != "right":
            reasons = dict.fromkeys(line["rubric"]["reasons"] + line["accuracy"]["reasons"])
            print(line["case"]["id"], scorecard.verdict(line), line["rubric"]["score"], *reasons)

    print("| Category | Queries | Rubric | Right | Wrong | Declined | Errors |\n|---|--:|--:|--:|--:|--:|--:|")
    for row in scorecard.scorecard(lines):
        rates = (row.rubric, *(row.counts[name] for name in ("accuracy", "wrong_rate", "declined_rate", "error_rate")))
        print(f"| {row.name} | {row.counts['total']} | " + " | ".join(f"{rate:.1f}%" for rate in rates) + " |")
    print(f"\nDeclining every query would score {sum(not case.answerable for case in cases) / len(cases):.1%}.")
    print("Points lost by code that ran:", ", ".join(f"{name} {count}" for name, count in scorecard.points_lost(lines)))


if __name__ == "__main__":
    main()
