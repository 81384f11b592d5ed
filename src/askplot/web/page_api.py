"""The routes behind the page's cards and controls. They are the page's own, and may change with it."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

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
    content, title = await conversations.in_turn(id, pins.as_file, format)
    return attachment(content, title, format)
