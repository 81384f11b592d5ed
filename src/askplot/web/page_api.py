"""The routes behind the page's cards and controls. They are the page's own, and may change with it."""

from typing import Any, Literal

from anyio import to_thread
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from askplot import export
from askplot.web import cards, pins
from askplot.web.api import CONVERSATION, Conversations, Question, Rejection, attachment

router = APIRouter(prefix=f"/api{CONVERSATION}/page", include_in_schema=False)


class Asking(Question):
    instead_of: str | None = None  # the answer that this other reading replaces


class Target(BaseModel):
    """Which control."""

    slot: str
    answer: str = ""
    index: int | None = None
    table: str = ""
    column: str = ""


class Filled(BaseModel):
    target: Target
    values: dict[str, Any] = {}
    remove: bool = False


class Report(BaseModel):
    title: str = Field(max_length=300)
    pins: list[str]


@router.get("/cards")
async def every_card(id: str, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, cards.everything))


@router.post("/cards")
async def ask(id: str, body: Asking, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, cards.ask, body.question, body.instead_of))


@router.post("/cards/{answer_id}/reject")
async def reject(id: str, answer_id: str, body: Rejection, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, cards.reject, answer_id, body.reason))


@router.post("/cards/{answer_id}/undo")
async def undo(id: str, answer_id: str, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, cards.undo, answer_id))


@router.post("/forms")
async def form(id: str, body: Filled, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, cards.form, body.target.model_dump(), body.values))


@router.post("/changes")
async def change(id: str, body: Filled, conversations: Conversations) -> Response:
    target = body.target.model_dump()
    return JSONResponse(await conversations.in_turn(id, cards.change, target, body.values, body.remove))


@router.get("/report")
async def the_report(id: str, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, pins.described))


@router.put("/report")
async def arrange_the_report(id: str, body: Report, conversations: Conversations) -> Response:
    return JSONResponse(await conversations.in_turn(id, pins.arrange, body.title, body.pins))


@router.get("/report.{format}")
async def download_the_report(
    id: str, format: Literal["html", "pdf", "yaml"], conversations: Conversations
) -> Response:
    text, title = await conversations.in_turn(id, pins.written, format == "yaml")
    content = await to_thread.run_sync(export.printed, text) if format == "pdf" else text.encode()  # slow: out of turn
    return attachment(content, title, format)
