"""The JSON API. docs/web.md describes it, and /openapi.json is generated from this file."""

import re
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated, Any, Literal
from urllib.parse import quote

from anyio import to_thread
from fastapi import APIRouter, Depends, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from askplot.answer import FORMATS, IMAGE_FORMATS
from askplot.pipeline.stages import LONGEST_QUESTION
from askplot.web import uploads
from askplot.web.conversation import Conversation
from askplot.web.registry import Registry
from askplot.web.settings import Settings

MEDIA_TYPES = {
    "html": "text/html",
    "png": "image/png",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "csv": "text/csv",
    "py": "text/x-python",
    "json": "application/json",
}
CONVERSATION = "/conversations/{id}"
ANSWER = CONVERSATION + "/answers/{answer_id}"

router = APIRouter(prefix="/api")


class Question(BaseModel):
    question: str = Field(max_length=LONGEST_QUESTION)


class Rejection(BaseModel):
    reason: str = Field("", max_length=LONGEST_QUESTION)


async def _registry(request: Request) -> Registry:
    return request.state.registry


Conversations = Annotated[Registry, Depends(_registry)]


@router.get("/server")
async def about_the_server(request: Request) -> dict[str, Any]:
    """The model, if any, the formats that can be downloaded, and the limits."""
    settings: Settings = request.state.settings
    model = settings.model
    return {
        "version": version("askplot"),
        "model": model and model.name,
        "schema_only": bool(model and model.schema_only),
        "samples": settings.data is None,
        "can_approve": settings.record,
        "formats": [name for name in FORMATS if name not in IMAGE_FORMATS or find_spec("kaleido")],
        "upload_mb": settings.upload_mb,
    }


@router.post("/conversations", status_code=201)
async def start_a_conversation(conversations: Conversations) -> dict[str, str]:
    """Its id is the key to its files and answers, so keep it secret."""
    return {"id": conversations.start().id}


@router.delete(CONVERSATION, status_code=204)
async def end_a_conversation(id: str, conversations: Conversations) -> None:
    """Delete its files, answers and approvals."""
    await conversations.end(id)


@router.get(CONVERSATION + "/tables")
async def describe_the_tables(id: str, conversations: Conversations) -> Response:
    """The uploaded files, what was understood of each table, and suggested questions."""
    return JSONResponse(await conversations.in_turn(id, Conversation.tables))


@router.post(CONVERSATION + "/files")
async def upload_files(id: str, files: list[UploadFile], conversations: Conversations) -> Response:
    """Add files, or replace those of the same name. Replies as `/tables` does. If one is refused, none is kept."""
    added = [uploads.Upload(file.filename or "", file.file) for file in files]
    return JSONResponse(await conversations.in_turn(id, Conversation.change_files, added))


@router.delete(CONVERSATION + "/files/{name}")
async def remove_a_file(id: str, name: str, conversations: Conversations) -> Response:
    """Replies as `/tables` does."""
    return JSONResponse(await conversations.in_turn(id, Conversation.change_files, (), name))


@router.post(CONVERSATION + "/answers")
async def ask(id: str, body: Question, conversations: Conversations) -> Response:
    """Answer a question or a follow-up. A refusal or a model's failure is a 200 too: see the answer's `status`."""
    return JSONResponse(await conversations.in_turn(id, Conversation.ask, body.question))


@router.get(CONVERSATION + "/answers")
async def list_the_answers(id: str, conversations: Conversations) -> list[dict[str, str | None]]:
    """Each answer's id and verdict, oldest first."""
    return [{"id": key, "verdict": verdict} for key, verdict in conversations.find(id).verdicts.copy().items()]


@router.delete(CONVERSATION + "/answers", status_code=204)
async def start_over(id: str, conversations: Conversations) -> None:
    """Forget the questions and answers. Files and approvals stay."""
    await conversations.in_turn(id, Conversation.start_over)


@router.get(ANSWER + ".{format}")
async def download(
    id: str,
    answer_id: str,
    format: Literal["html", "png", "svg", "pdf", "csv", "py", "json"],
    conversations: Conversations,
) -> Response:
    """An answer as a file."""
    answer = await to_thread.run_sync(conversations.find(id).answer, answer_id)
    name = "-".join(re.findall(r"\w+", answer.question.lower()))[:60].strip("-") or "answer"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.{format}"}
    return Response(await to_thread.run_sync(answer.export, format), media_type=MEDIA_TYPES[format], headers=headers)


@router.post(ANSWER + "/approve", status_code=204)
async def approve(id: str, answer_id: str, conversations: Conversations) -> None:
    """Reuse this answer's plan when the question is asked again."""
    await conversations.in_turn(id, Conversation.approve, answer_id)


@router.post(ANSWER + "/reject")
async def reject(id: str, answer_id: str, conversations: Conversations, body: Rejection | None = None) -> Response:
    """Forget this answer's plan and plan again. Replies with the new answer."""
    return JSONResponse(await conversations.in_turn(id, Conversation.reject, answer_id, body.reason if body else ""))
