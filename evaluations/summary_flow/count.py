from collections import Counter

from promptflow.core import log_metric, tool


@tool
def count(statuses: list[str]) -> dict[str, int]:
    counts = dict(Counter(statuses))
    for status, lines in counts.items():
        log_metric(status, lines)
    return counts
