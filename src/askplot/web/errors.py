"""Every failure leaves as `{"detail": "a sentence"}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from askplot.core.errors import AskplotError
from askplot.web import phrasing


class Refusal(AskplotError):
    """A failure with an HTTP status of its own. Any other AskplotError is a 422."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def error_response(error: AskplotError) -> JSONResponse:
    status = error.status if isinstance(error, Refusal) else 422
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": str(error)}, status, headers)


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(AskplotError)
    async def expected(_: Request, error: AskplotError) -> JSONResponse:
        error.args = (phrasing.plain(str(error)),)
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:3])
        return error_response(AskplotError(f"The request isn't valid. {'; '.join(problems)}."))
