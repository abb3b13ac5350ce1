"""Every failed request gets the same JSON: a code for programs and a line for people."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

_CODES = {
    401: "unknown_session",
    403: "origin_not_allowed",
    404: "not_found",
    405: "method_not_allowed",
    408: "too_slow",
    413: "too_large",
    429: "too_many",
    500: "failed",
    503: "unavailable",
}


class Refusal(BaseModel):
    """Why a request was not served. `warning` says to stop the car, and is there only if the message calls for it."""

    error: str
    detail: str
    warning: str | None = None


def refuse(
    status: int, detail: str, headers: Mapping[str, str] | None = None, code: str = "", warning: str | None = None
) -> JSONResponse:
    """Make the response to a request that is not served."""
    refusal = Refusal(error=code or _CODES.get(status, "bad_request"), detail=detail, warning=warning)
    return JSONResponse(refusal.model_dump(exclude_none=True), status, headers)


async def answer_http_error(request: Request, error: HTTPException) -> JSONResponse:
    """Word a refusal that a route raised."""
    return refuse(error.status_code, error.detail, error.headers)


async def answer_invalid_request(request: Request, error: RequestValidationError) -> JSONResponse:
    """Name the first thing wrong with a request, without echoing what it held."""
    problem = error.errors()[0]
    if problem["type"] == "json_invalid" or (problem["loc"] == ("body",) and problem["type"] != "value_error"):
        detail = "The body must be a JSON object, sent with Content-Type: application/json."
    else:
        detail = f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}."
    return refuse(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
