"""Draw the pictures of docs/analyses.md, each for the question above it.

python scripts/make_analysis_pictures.py
"""

import io
import re
from pathlib import Path

from PIL import Image

import askplot
from askplot import export
from askplot.core.samples import SAMPLES

DOCS = Path(__file__).parents[1] / "docs"
WIDTH = 720


def main() -> None:
    examples = re.findall(
        r"^> (.+)\n\n!\[.*\]\((.+)\)", (DOCS / "analyses.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    answers = [askplot.ask(question, SAMPLES / "review" / "orders.csv", record=False) for question, _ in examples]
    pictures = export.images([(answer.to_dict()["figure"], "png", WIDTH) for answer in answers])
    for (_, name), picture in zip(examples, pictures, strict=True):
        (DOCS / name).parent.mkdir(exist_ok=True)
        Image.open(io.BytesIO(picture)).convert("RGB").quantize(128).save(DOCS / name, optimize=True)


if __name__ == "__main__":
    main()
