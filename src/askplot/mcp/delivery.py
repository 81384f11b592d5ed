"""An answer as the contents of a tool's result: JSON that fits a model's context, a picture, and files for the user."""

import json
import os
import shutil
import struct
from contextlib import suppress
from typing import Any

from semantic_kernel.contents import ImageContent

from askplot.answer import Answer
from askplot.core.errors import AskplotError, PlanError
from askplot.core.home import home

VERSION = 1
MAX_ROWS = 50
MAX_PART_CHARACTERS = 20_000
MAX_PICTURE_BYTES = 650_000  # as base64, with the JSON beside it, this stays under 1 MB
MAX_PICTURE_SIDE = 8_000
KEPT_ANSWERS = 50
SAVED = ("html", "csv", "py", "json")


def deliver(answer: Answer, *, schema_only: bool) -> list[str | ImageContent]:
    if answer.table is None:
        raise PlanError(answer.text)
    result: dict[str, Any] = {"version": VERSION, "status": answer.status, "files": _save(answer)}
    if schema_only:
        return [json.dumps(result | {"text": "The answer is in these files. Schema-only mode withholds its values."})]
    whole = answer.to_dict()
    result |= {"text": answer.text, "reading": answer.reading, "notes": answer.notes, "row_count": len(answer.table)}
    result["query"] = answer.plan and answer.plan["query"]
    for name, part in (("table", whole["table"][:MAX_ROWS]), ("figure", whole["figure"]), ("code", answer.code)):
        result[name] = part if len(json.dumps(part, ensure_ascii=False)) <= MAX_PART_CHARACTERS else None
    pictures = []
    if answer.status == "chart":
        with suppress(AskplotError):  # pictures need the `image` extra and a browser
            if _fits(png := answer.export("png")):
                pictures.append(ImageContent(data=png, data_format="base64", mime_type="image/png"))
            else:
                result["picture"] = "The picture is too large to send. The chart is in the html file."
    return [json.dumps(result, ensure_ascii=False), *pictures]


def _fits(png: bytes) -> bool:
    """Clients refuse the whole result if its picture is too large."""
    width, height = struct.unpack(">II", png[16:24])
    return len(png) <= MAX_PICTURE_BYTES and max(width, height) <= MAX_PICTURE_SIDE


def _save(answer: Answer) -> dict[str, str]:
    """A folder for each answer. Every page carries plotly.js, so only the newest are kept."""
    folder = home().absolute() / "mcp" / answer.id
    folder.mkdir(mode=0o700, parents=True)
    with suppress(OSError):  # another server may be clearing up too
        for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[:-KEPT_ANSWERS]:
            shutil.rmtree(old)
    return {format: str(answer.save(folder / f"answer.{format}")) for format in SAVED}
