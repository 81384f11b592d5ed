"""How often is an approved question found for a paraphrase, by letters and by an embedding model?

    python benchmarks/recall.py BENCH local/Xenova/all-MiniLM-L6-v2

In the `nlv` suite, several people each described the same chart. The first description of each is taken as approved.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from bench_cases import read_suite

from askplot.core.usage import Usage
from askplot.llm import embeddings
from askplot.memory import meanings, recall, vectors

FEW_WORDS = 0.2  # of all the words of the two questions, are in both


def overlap(one: str, other: str) -> float:
    first, second = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return len(first & second) / len(first | second)


def main(bench: str, name: str) -> None:
    tables: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for case, record in read_suite(Path(bench), "nlv"):
        if not case.history:
            tables[case.data][record["id"]].append(case.question)
    found = defaultdict(list)
    for charts in tables.values():
        approved = [texts[0] for texts in charts.values()]
        letters, meant = list(map(vectors.embed, approved)), embeddings.embed(name, approved, None, Usage())
        for right, text in ((n, text) for n, texts in enumerate(charts.values()) for text in texts[1:]):
            cosines = meant @ embeddings.embed(name, [text], None, Usage())[0]
            nearest = {
                "letters": vectors.nearest(text, letters, recall.LEAST_SIMILARITY),
                "meaning": [int(n) for n in np.argsort(-cosines) if cosines[n] >= meanings.LEAST_SIMILARITY],
            }
            for way, near in nearest.items():
                for kind in ["all", *["few words shared"] * (overlap(text, approved[right]) <= FEW_WORDS)]:
                    found[kind, way].append((near[:1] == [right], right in near[: recall.MOST_EXAMPLES]))
    for (kind, way), hits in found.items():
        first, examples = np.mean(hits, axis=0)
        print(f"{kind}, by {way}: n={len(hits)}, first {first:.0%}, among the examples {examples:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
