"""An analysis as a model is told it, from the analysis's own description and options."""

import inspect
import re

from askplot import analyses


def of_analysis(name: str) -> str:
    method = dict(analyses.methods())[name]
    # The comments beside the options say what they mean.
    lines = re.findall(r"^    (\w+: .*)$", inspect.getsource(method.options), re.MULTILINE)
    options = "; ".join(re.sub(r"Literal| \| None| = None", "", line).replace("  # ", ", ") for line in lines)
    return f"{name}: {method.about}" + (f" Options: {options}." if options else "")
