"""askplot optimize [CASES] --model NAME --out PROMPT"""

import argparse
from pathlib import Path

from askplot.cli.commands.eval import add_examiner_options, cases_from, examiner_from, positive, progress
from askplot.cli.options import files_read
from askplot.core.errors import AskplotError
from askplot.core.output import refuse_inputs

METHODS = ("improve", "examples", "instructions")
FOR_A_SMALL_MODEL = ("examples",)  # searched rules undid most of their gain: see docs/optimizing.md


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="?", metavar="CASES", help="a case file (default: the cases on the samples)")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the prompt file to write")
    parser.add_argument(
        "--method",
        choices=(*METHODS, "descriptions"),
        action="append",
        help="an optimiser to run (default: the first three, or examples for a small model)",
    )
    parser.add_argument("--budget", type=positive, metavar="CALLS", help="the most model calls, in all (default: 500)")
    parser.add_argument("--breadth", type=positive, metavar="N", help="candidates in a round (default: 3)")
    parser.add_argument("--depth", type=positive, metavar="N", help="rounds (default: 2)")
    parser.add_argument("--seed", type=int, metavar="N", help="of the random choices (default: 0)")
    add_examiner_options(parser)


def run(args: argparse.Namespace) -> int:
    from askplot.optimizer import Settings, optimize

    if args.out.suffix not in (".yaml", ".yml") or not args.out.parent.is_dir():
        raise AskplotError(f"Can't write {args.out}: name a .yaml file, in a folder that exists.")
    cases = cases_from(args.cases)
    refuse_inputs(args.out, files_read(args, [name for case in cases for name in case.data]))
    given = {name: getattr(args, name) for name in Settings.__dataclass_fields__}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    examiner = examiner_from(args)
    usual = FOR_A_SMALL_MODEL if examiner.model and examiner.model.plans_by != "tools" else METHODS
    with progress("Model calls", settings.budget) as reached:
        tuned = optimize(cases, examiner, args.method or usual, settings, reached)
    tuned.save(args.out)

    print("Scores on the validation cases:")
    for candidate in tuned.tried:
        print(f"  {candidate.origin:<13}{candidate.score}")
    print(*tuned.summary(), sep="\n")
    if tuned.improved:
        print(f"The improver verified {tuned.improved} best responses: {tuned.folder / 'best_responses.yaml'}")
    resumed = f", {tuned.resumed} of them paid for by an earlier run" if tuned.resumed else ""
    print(f"Used {tuned.spent} of {settings.budget} model calls{resumed}. The journal is in {tuned.folder}")
    print(f"Wrote {args.out}. Use it with --prompt or ASKPLOT_PROMPT.")
    return 0
