"""Puts the page, the API and the guard together."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Any

import anyio
from fastapi import FastAPI

from askplot.web import api, page, page_api
from askplot.web.errors import add_error_handlers
from askplot.web.guard import Guard
from askplot.web.registry import Registry
from askplot.web.settings import Settings
from askplot.web.store import kept_folder


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        with _root(settings) as root:
            registry = Registry(settings, Path(root))
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(registry.expire_forever)
                yield {"registry": registry, "settings": settings}
                tasks.cancel_scope.cancel()
            registry.expire(idle_seconds=0)

    # FastAPI's two documentation pages load their scripts from a CDN.
    app = FastAPI(title="askplot", version=version("askplot"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.include_router(api.router)
    app.include_router(page_api.router)
    app.get("/health", summary="Whether the server is up. Needs no token")(_health)
    page.add_to(app)
    add_error_handlers(app)
    app.add_middleware(Guard, settings=settings)
    return app


def _root(settings: Settings) -> AbstractContextManager[str]:
    if not settings.keep:
        return tempfile.TemporaryDirectory(prefix="askplot-serve-", ignore_cleanup_errors=True)
    return nullcontext(str(kept_folder()))


async def _health() -> dict[str, str]:
    return {"status": "ok"}
