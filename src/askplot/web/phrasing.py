"""Messages in the page's own words. The library's name flags and options, where the page has a control."""

import re
from typing import Any

_PANEL = "How it is read"  # the button in the data panel

_REWORDED = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r" If that is wrong, pass --date-order \w+\.", ""),
        (r' If it is \S+, set the reading option decimal to ".+?"\.', ""),
        (r" If it has one, set the reading option header_row\.", ""),
        (
            r"The text was read as \S+\. If letters look wrong, set the reading option encoding\.",
            "The file doesn't say which alphabet it uses, so askplot chose the likeliest. Check any accented letters.",
        ),
        (
            r"its text is not all \S+\. Set the reading option encoding, for example to \w+",
            "some of its letters can't be made out. Save it again from your spreadsheet, as a workbook",
        ),
        (r"[Ss]et the reading option [^.]*\.", f"see “{_PANEL}” beside the table."),
        (r"`askplot describe` lists (\d+) more", r"“Your data” lists \1 more"),
        (r" ?`askplot [^`]*` [^.]*\.", ""),
        (r"Reused the plan of approved answer \w+ \((\S+)\) on", r"Reused the answer that you approved (\1), on"),
        (r"Answer \w+ has no plan", "This answer has no chart or figure"),
        (r"(?: Use COUNT\(DISTINCT key\)\. Or:)? Aggregate each table to [^.]*\.", " Ask about one table at a time."),
        (r"so [A-Z_]+\(.*?\) would", "so the figure would"),
        (r"Use plain aggregates, CASE[^.]*\.", "Try a simpler question."),
        (r" \(ASKPLOT_\w+\)", ""),
        (r".*needs (?:Kaleido|Chromium).*", "Pictures and PDFs aren't set up here. Download the web page instead."),
        (r" In askplot's folder, run: .*", " Whoever started askplot can add that."),
        (r"[^.]*(?<= )(?:--[a-z][a-z-]+|ASKPLOT_[A-Z_]+)\b[^.]*\.$", " Whoever started askplot can change that."),
        (r" ?A language model can take on harder questions\.", ""),
        (r"The plan doesn't fit this data\. ", ""),
        (r"In the dictionary \S*corrections\.yaml[^:]*: ", ""),
    )
]
_PATH = re.compile(r"\bquery(?:\.\w+|\[\d+\])*: ")

# A note that matches comes with a button. It sets these fields of the table's form, or with none opens the form.
_REMEDIES = [
    (re.compile(pattern), label, values)
    for pattern, label, values in (
        (r"The dates in .* are ambiguous, and were read month first", "Read them day first", {"dates": "Day first"}),
        (r"The dates in .* are ambiguous, and were read day first", "Read them month first", {"dates": "Month first"}),
        (r"The dates in .* are ambiguous", "Choose the order", None),
        (r"The numbers in .* are ambiguous", "Choose the decimal mark", None),
        (r"The table seems to have no header", "Choose the header row", None),
        (r"The file doesn't say which alphabet", "Choose the alphabet", None),
    )
]


def plain(text: str) -> str:
    for pattern, words in _REWORDED:
        text = pattern.sub(words, text)
    return text.strip()


def of_a_control(text: str) -> str:
    """Why a change can't be made, without the names of the query's fields."""
    return _PATH.sub("", plain(text)).replace("`", "")


def with_remedy(note: dict[str, str]) -> dict[str, Any]:
    text = plain(note["text"])
    remedies = ({"label": label, "values": values} for pattern, label, values in _REMEDIES if pattern.search(text))
    return {**note, "text": text, "remedy": next(remedies, None)}
