"""What every route shares: the JSON of a failed request, and whom a request counts against."""

import ipaddress
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from bot.rates import RateLimit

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

WAIT_WHILE_STARTING_SECONDS = 5
IPV6_PREFIX = 64  # one subscriber gets a whole network of this size


class CodedError(HTTPException):
    """A refusal whose code is not the usual one of its status."""

    def __init__(self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, detail, headers)
        self.code = code


class Refusal(BaseModel):
    """Why a request was not served. `warning` says to stop the car, and is there only if the message calls for it."""

    error: str
    detail: str
    warning: str | None = None


def document_refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """Tell the OpenAPI page with which statuses a route refuses."""
    return {status: {"model": Refusal} for status in statuses}


def make_unavailable(detail: str = "Carlore is starting. Please try again in a moment.") -> HTTPException:
    """Make the refusal of a request that may be served in a moment."""
    return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, detail, {"Retry-After": str(WAIT_WHILE_STARTING_SECONDS)})


def refuse(
    status: int, detail: str, headers: Mapping[str, str] | None = None, code: str = "", warning: str | None = None
) -> JSONResponse:
    """Make the response to a request that is not served."""
    refusal = Refusal(error=code or _CODES.get(status, "bad_request"), detail=detail, warning=warning)
    return JSONResponse(refusal.model_dump(exclude_none=True), status, headers)


async def answer_http_error(request: Request, error: HTTPException) -> JSONResponse:
    """Word a refusal that a route raised."""
    return refuse(error.status_code, error.detail, error.headers, error.code if isinstance(error, CodedError) else "")


async def answer_invalid_request(request: Request, error: RequestValidationError) -> JSONResponse:
    """Name the first thing wrong with a request, without echoing what it held."""
    problem = error.errors()[0]
    if problem["type"] == "json_invalid" or (problem["loc"] == ("body",) and problem["type"] != "value_error"):
        detail = "The body must be a JSON object, sent with Content-Type: application/json."
    else:
        detail = f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}."
    return refuse(HTTPStatus.UNPROCESSABLE_ENTITY, detail)


def enforce_limit(limit: RateLimit, caller: str) -> None:
    """Count one use, or refuse it with a 429 that says how long to wait."""
    if not limit.take(caller):
        wait = limit.find_retry_after(caller)
        detail = f"The limit is {limit.per_minute:,} {limit.what} a minute. Try again in {wait} s."
        raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, detail, {"Retry-After": str(wait)})


def name_visitor(request: HTTPConnection) -> str:
    """Name the address that a request counts against. Behind a trusted proxy it is the client's."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), IPV6_PREFIX), strict=False))
