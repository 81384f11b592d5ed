"""Score the embedded planner on the suites of an outside benchmark folder, with the set-aside part shown apart.

    python benchmarks/accuracy.py BENCH [SUITE ...] [--save FOLDER]

The folder's own `judge.py` gives each verdict. `--save` writes the answers, for its `score.py --answers`.
"""

import argparse
import hashlib
import importlib
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import askplot

SUITES = ("nlv", "viseval", "wild", "article")
VERDICTS = ("right", "declined", "wrong", "error")


def is_set_aside(suite: str, name: str, case: dict[str, Any]) -> bool:
    """About a quarter, by a hash: of whole databases or files where a suite has many, and otherwise of questions."""
    table = Path(case["tables"][0])
    key = {"viseval": table.parent.name, "wild": table.name}.get(suite, name)
    return int(hashlib.sha256(key.encode()).hexdigest(), 16) % 4 == 0


def answers(bench: Path, suite: str) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    """Questions on the same tables share a session, which forgets the conversation between them."""
    questions = importlib.import_module("score").questions(bench / "suites" / f"{suite}.jsonl")
    session, opened = None, None
    for name, turns, case in sorted(questions, key=lambda question: question[2]["tables"]):
        if session is None or case["tables"] != opened:
            session, opened = askplot.Session(case["tables"], record=False), case["tables"]
        session.reset()
        yield name, case, [session.ask(turn) for turn in turns][-1].to_dict()


def score(bench: Path, suite: str, save: Path | None) -> None:
    verdict = importlib.import_module("judge").verdict
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    lines = []
    for name, case, answer in answers(bench, suite):
        group = f"{suite} {case['tags'][0]}" if suite == "viseval" else suite
        outcome = verdict(answer, case)
        for part in ("all", "set aside" if is_set_aside(suite, name, case) else "studied"):
            tallies[group, part][outcome] += 1
        if save:
            lines.append(json.dumps({**answer, "id": name, "table": None}))
    for (group, part), tally in sorted(tallies.items()):
        shares = " ".join(f"{each}={100 * tally[each] / tally.total():.1f}%" for each in VERDICTS)
        print(f"{group:18} {part:10} n={tally.total():<5} {shares}", flush=True)
    if save:
        (save / f"{suite}.jsonl").write_text("\n".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", type=Path)
    parser.add_argument("suites", nargs="*", default=SUITES)
    parser.add_argument("--save", type=Path)
    args = parser.parse_args()
    sys.path.insert(0, str(args.bench))
    for suite in args.suites:
        score(args.bench, suite, args.save)


if __name__ == "__main__":
    main()
