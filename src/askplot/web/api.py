"""The JSON API. docs/web.md describes it, and /openapi.json is generated from this file."""

import re
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated, Any, Literal
from urllib.parse import quote

from anyio import to_thread
from fastapi import APIRouter, Body, Depends, Query, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from askplot.answer import FORMATS, IMAGE_FORMATS
from askplot.core import query
from askplot.core.plain import json_schema
from askplot.pipeline.stages import LONGEST_QUESTION
from askplot.web import uploads
from askplot.web.conversation import Conversation
from askplot.web.errors import Refusal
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
    "yaml": "application/yaml",
}
CONVERSATION = "/conversations/{id}"
ANSWER = CONVERSATION + "/answers/{answer_id}"

router = APIRouter(prefix="/api")


class Question(BaseModel):
    question: str = Field(max_length=LONGEST_QUESTION)


class Rejection(BaseModel):
    reason: str = Field("", max_length=LONGEST_QUESTION)


class Lesson(BaseModel):
    word: str = Field(max_length=LONGEST_QUESTION)
    meaning: str = Field(max_length=LONGEST_QUESTION)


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
        "idle_minutes": None if settings.keep else round(settings.idle_seconds / 60),
        "keep_mb": settings.keep_mb if settings.keep else None,
    }


@router.get("/query-schema")
def the_query_schema() -> dict[str, Any]:
    """The JSON Schema of a plan's `query`."""
    return json_schema(query.Query)


@router.get("/conversations")
def list_the_conversations(request: Request, conversations: Conversations) -> list[dict[str, Any]]:
    """The kept conversations, the latest first. A server that others may visit keeps none."""
    if not request.state.settings.keep:
        raise Refusal(404, "This server keeps no conversations.")
    return conversations.store.listed()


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
    added = [uploads.Upload(file.filename or "", file.file, file.size or 0) for file in files]
    return JSONResponse(await conversations.in_turn(id, Conversation.change_files, added))


@router.delete(CONVERSATION + "/files/{name}")
async def remove_a_file(id: str, name: str, conversations: Conversations) -> Response:
    """Replies as `/tables` does."""
    return JSONResponse(await conversations.in_turn(id, Conversation.change_files, (), name))


@router.post(CONVERSATION + "/answers")
async def ask(id: str, body: Question, conversations: Conversations) -> Response:
    """Answer a question or a follow-up. A refusal or a model's failure is a 200 too: see the answer's `status`."""
    return JSONResponse(await conversations.in_turn(id, Conversation.ask, body.question))


@router.post(CONVERSATION + "/plans")
async def run_a_plan(id: str, plan: Annotated[dict[str, Any], Body()], conversations: Conversations) -> Response:
    """Check and draw an edited `plan`, or just `{"query": ...}`, with no planner. It becomes the last turn."""
    if plan.get("python") or plan.get("python_task"):
        raise Refusal(422, "A plan that is sent to the server can't carry Python.")
    return JSONResponse(await conversations.in_turn(id, Conversation.run, plan))


@router.get(CONVERSATION + "/completions")
async def complete(
    id: str, conversations: Conversations, text: Annotated[str, Query(max_length=LONGEST_QUESTION)] = ""
) -> list[str]:
    """Likely ways to go on with a question, each one whole and answerable."""
    return await conversations.in_turn(id, Conversation.complete, text)


@router.get(CONVERSATION + "/words")
async def list_the_taught_words(id: str, conversations: Conversations) -> list[dict[str, str]]:
    """Those that hold for this conversation's tables."""
    return await conversations.in_turn(id, Conversation.taught)


@router.post(CONVERSATION + "/words")
async def teach(id: str, body: Lesson, conversations: Conversations) -> list[dict[str, str]]:
    """From now on the word means this column, value or formula. Replies with the taught words."""
    return await conversations.in_turn(id, Conversation.teach, body.word, body.meaning)


@router.delete(CONVERSATION + "/words/{word:path}")
async def forget_a_word(id: str, word: str, conversations: Conversations) -> list[dict[str, str]]:
    """Replies with the taught words."""
    return await conversations.in_turn(id, Conversation.forget, word)


@router.get(CONVERSATION + "/answers")
async def list_the_answers(id: str, conversations: Conversations) -> list[dict[str, str | None]]:
    """Each answer's id and verdict, oldest first."""
    return [{"id": entry.id, "verdict": entry.verdict} for entry in conversations.find(id).record.entries.copy()]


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
    title = answer.plan["chart"]["title"] if answer.plan else ""
    return attachment(await to_thread.run_sync(answer.export, format), title or answer.question, format)


def attachment(content: bytes, title: str, format: str) -> Response:
    name = "-".join(re.findall(r"\w+", title.lower()))[:60].strip("-") or "answer"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.{format}"}
    return Response(content, media_type=MEDIA_TYPES[format], headers=headers)


@router.get(ANSWER + "/alternatives")
async def list_other_readings(id: str, answer_id: str, conversations: Conversations) -> list[str]:
    """The runners-up, as questions that can be asked next."""
    return await conversations.in_turn(id, Conversation.alternatives, answer_id)


@router.post(ANSWER + "/approve", status_code=204)
async def approve(id: str, answer_id: str, conversations: Conversations) -> None:
    """Reuse this answer's plan when the question is asked again."""
    await conversations.in_turn(id, Conversation.approve, answer_id)


@router.post(ANSWER + "/reject")
async def reject(id: str, answer_id: str, conversations: Conversations, body: Rejection | None = None) -> Response:
    """Forget this answer's plan and plan again. Replies with the new answer."""
    return JSONResponse(await conversations.in_turn(id, Conversation.reject, answer_id, body.reason if body else ""))
