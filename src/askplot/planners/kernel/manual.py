"""An analysis as a model is told it, from the analysis's own description and options."""

import inspect
import json
import re
from typing import Literal, get_args, get_origin

from askplot import analyses


def of_analysis(name: str) -> str:
    method = dict(analyses.methods())[name]
    # The comments beside the options say what they mean.
    lines = re.findall(r"^    (\w+: .*)$", inspect.getsource(method.options), re.MULTILINE)
    for alias, meaning in vars(inspect.getmodule(method.options)).items():
        if get_origin(meaning) is Literal:
            lines = [re.sub(rf"\b{alias}\b", json.dumps(get_args(meaning)), line) for line in lines]
    options = "; ".join(re.sub(r"Literal| \| None| = None", "", line).replace("  # ", ", ") for line in lines)
    return f"{name}: {method.about}" + (f" Options: {options}." if options else "")
