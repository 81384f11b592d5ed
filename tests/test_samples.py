import runpy
from pathlib import Path

from askplot.core.samples import SAMPLES


def test_the_samples_are_what_the_seeded_script_makes(tmp_path):
    runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "make_samples.py"))["main"](tmp_path)
    made = {path.name: path.read_bytes() for path in tmp_path.rglob("*.csv")}
    assert made == {path.name: path.read_bytes() for path in SAMPLES.rglob("*.csv")}
