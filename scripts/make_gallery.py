"""Draw the gallery's examples again: `docs/gallery.md`, its images, and the README's chart.

python -m scripts.make_gallery [NAME ...]     # with names, only those images
"""

import io
import sys
from pathlib import Path

from PIL import Image
from tests.support.gallery import EXAMPLES, GALLERY, WIDTHS, example_answer

from askplot import export

README_CHART, README_WIDTH = "bubble", 860
INTRODUCTION = """# Gallery

Each chart is shown 1200 and 400 pixels wide, with the text of its answer. The plans behind them are in
[`gallery/examples.yaml`](gallery/examples.yaml), which is also a test suite: each example is checked for its marks and
its text, redrawn from its saved script, and searched in Chromium for text that overlaps or is cut off.
`python -m scripts.make_gallery` writes this page. [Charts](charts.md) has the rules.

The countries' figures are from [Gapminder](https://www.gapminder.org/) (CC BY 4.0). All other data here is invented.
"""


def save(picture: Image.Image, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(path, optimize=True)


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    scaled = [picture.reduce(picture.width // width) for picture, width in zip(pictures, WIDTHS, strict=True)]
    sheet = Image.new("RGB", (sum(WIDTHS) + 24, max(picture.height for picture in scaled)), "#F2F2F2")
    for picture, left in zip(scaled, (0, WIDTHS[0] + 24), strict=True):
        sheet.paste(picture, (left, 0))
    return sheet


def main(only: list[str]) -> None:
    answers = {name: example_answer(name) for name in EXAMPLES}
    figures = {name: export.figure_json(answer.figure) for name, answer in answers.items() if answer.figure is not None}
    jobs = [(name, width) for name in only or figures for width in WIDTHS] + [(README_CHART, README_WIDTH)]
    drawn = export.images([(figures[name], "png", width) for name, width in jobs])
    pictures = {job: Image.open(io.BytesIO(png)).convert("RGB") for job, png in zip(jobs, drawn, strict=True)}
    for name in only or figures:
        save(side_by_side([pictures[name, width] for width in WIDTHS]), GALLERY / "images" / f"{name}.png")
    pictures[README_CHART, README_WIDTH].save(GALLERY.parent / "images" / "chart.png", optimize=True)

    sections = [INTRODUCTION]
    for name, example in EXAMPLES.items():
        picture = f"![{example['chart'].get('title')}](gallery/images/{name}.png)\n\n" if name in figures else ""
        sections.append(f"## {name}\n\n{example['shows']}\n\n{picture}> {answers[name].text}\n")
    GALLERY.with_suffix(".md").write_text("\n".join(sections).replace("$", "\\$"), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
