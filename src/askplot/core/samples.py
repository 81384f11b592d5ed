"""The tables that are used when the user names none."""

from importlib.resources import files
from pathlib import Path

SAMPLES = Path(str(files("askplot.data"))) / "samples"
