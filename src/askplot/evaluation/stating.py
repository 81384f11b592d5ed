"""Whether an answer gives a number or a label, in its text or as a single value."""

import re

from askplot.evaluation.labels import close, number, plain, show, spelling
from askplot.evaluation.marks import Layer
from askplot.evaluation.truth import Stated

LONGEST_TEXT = 600  # a longer text could hold the truth by listing everything
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9, "t": 1e12, "trillion": 1e12}
_NUMBER = re.compile(
    r"(?P<minus>(?<!\w)[-−])?[$€£]?(?P<digits>\d+(?:,\d{3})*(?:\.(?P<decimals>\d+))?)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?(?P<percent> ?(?:%|per ?cent))?"
)


def statement_faults(text: str, layers: list[Layer], truth: Stated) -> list[str]:
    text = " ".join(text[:LONGEST_TEXT].split()).casefold()
    shown = [number(mark.value) for layer in layers if layer.kind == "value" for mark in layer.marks]
    faults = []
    for value in truth.values:
        if isinstance(value, str):
            given = _find(value, text) is not None
        else:
            given = _states(value, text) or any(close(amount, value) for amount in shown if amount is not None)
        if not given:
            faults.append(f"The answer doesn't give {show(value if isinstance(value, str) else float(value))}.")
    labels = [value for value in truth.values if isinstance(value, str)]
    if not faults and len(labels) == 1 and (rival := _named_earlier(labels[0], text, layers)):
        faults.append(f"The answer gives {rival} before {labels[0]}.")
    return faults


def _find(label: str, text: str) -> int | None:
    found = re.search(rf"(?<!\w){re.escape(plain(label).casefold())}(?!\w)", text)
    return found.start() if found else None


def _named_earlier(label: str, text: str, layers: list[Layer]) -> str | None:
    """ "Ohio leads, then Iowa" mentions Iowa, but its answer is Ohio."""
    start = _find(label, text) or 0
    for layer in layers:
        drawn = {plain(mark.labels.get("position")) for mark in layer.marks}
        if spelling(label) in map(spelling, drawn):
            rivals = (rival for rival in sorted(drawn) if len(rival) > 2 and spelling(rival) != spelling(label))
            return next((rival for rival in rivals if _find(rival, text[:start]) is not None), None)
    return None


def _states(true: float, text: str) -> bool:
    """Whether a number in the text is the true one, rounded. A fall may be given without its sign."""
    for found in _NUMBER.finditer(text):
        scale = _SCALES.get(found["scale"], 1)
        stated = float(found["digits"].replace(",", "")) * scale
        last_digit = scale * 0.1 ** len(found["decimals"] or "")
        for wanted in (abs(true), abs(true) * 100) if found["percent"] else (abs(true),):
            error = abs(stated - wanted)
            rounded = error <= last_digit / 2 * (1 + 1e-9) and error <= wanted / 20
            # A whole number that is written out, such as a year, is exact.
            near = close(stated, wanted) and not (last_digit == 1 and float(wanted).is_integer())
            if (rounded or near) and not (found["minus"] and true > 0):
                return True
    return False
