"""Text on a figure: keeping it from being read as markup, and fitting it to a phone's width."""

import html
import textwrap
from unicodedata import east_asian_width

NARROW = 368  # pixels for text in a figure 400 wide


def escape(text: str) -> str:
    """Plotly reads tags, `%{…}` fields, and in a notebook `$…$` as mathematics."""
    escaped = html.escape(text, quote=False).replace("%{", "%&#123;")
    return escaped.replace("$", "&#36;") if escaped.count("$") > 1 else escaped


def pixels(text: str, size: float) -> float:
    """About how wide the text is in a sans-serif font, erring on the wide side."""
    return size * sum(map(_ems, html.unescape(text)))


def characters(text: str, size: float, room: float) -> int:
    """How many characters of such a text fit in `room` pixels."""
    return max(4, int(room * len(html.unescape(text)) / max(pixels(text, size), 1)))


def wrapped(text: str, size: float, room: float = NARROW, most_lines: int = 40) -> str:
    """The escaped text, with `<br>` wherever a line would be wider than `room`."""
    text = " ".join(text.split())
    width = characters(text, size, room)
    while True:
        lines = textwrap.wrap(text, width, max_lines=most_lines, placeholder="…", break_on_hyphens=False)
        if width <= 4 or all(pixels(line, size) <= room for line in lines):
            return escape("\n".join(lines)).replace("\n", "<br>")
        width -= 1


def line_count(markup: str) -> int:
    return markup.count("<br>") + 1 if markup else 0


def _ems(character: str) -> float:
    if character in " .,:;'!|()ijlftrI-":
        return 0.33
    if character in "mwMW%@" or east_asian_width(character) in "WF":
        return 1.0
    return 0.72 if character.isupper() else 0.58
