"""Every failed request to the console gets a page in the agent's language."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from bot.console.visit import Visit
from core.errors import CarloreError
from core.storage.database import DatabaseFaultError


def show_error(visit: Visit, status: int, detail: str = "", headers: Mapping[str, str] | None = None) -> Response:
    """Answer with a status and a line that explains it."""
    name = f"base.error_{status:d}" if visit.site.words.find("base", f"error_{status:d}") else "base.error_400"
    heading, line = visit.say(name), detail or visit.say(f"{name}_hint")
    response = visit.render("error.html", status=status, code=status, heading=heading, line=line)
    response.headers.update(headers or {})
    return response


def answer_http_error(request: Request, error: HTTPException) -> Response:
    """Word a refusal that a route raised."""
    detail = "" if error.detail == HTTPStatus(error.status_code).phrase else error.detail
    return show_error(request.state.visit, error.status_code, detail, error.headers)


def answer_invalid_request(request: Request, error: RequestValidationError) -> Response:
    """Name the first field that is wrong, without echoing what it held."""
    visit: Visit = request.state.visit
    field = next(part for part in reversed(error.errors()[0]["loc"]) if isinstance(part, str))
    return show_error(visit, HTTPStatus.UNPROCESSABLE_ENTITY, visit.say("base.bad_field", field=field))


def answer_mistake(request: Request, error: CarloreError) -> Response:
    """Show the line that the engine has for a user's mistake."""
    if isinstance(error, DatabaseFaultError):
        return show_outage(request.state.visit)
    return show_error(request.state.visit, HTTPStatus.BAD_REQUEST, str(error))


def show_outage(visit: Visit) -> Response:
    """Say that the database is away, on a page that needs none."""
    response = show_error(replace(visit, agent=""), HTTPStatus.INTERNAL_SERVER_ERROR, visit.say("base.no_database"))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE  # whose own heading says that Carlore is starting
    return response


def answer_failure(request: Request, error: Exception) -> Response:
    """Show a failure, which the server then logs. The page has no navigation, as its badges may be what failed."""
    return show_error(replace(request.state.visit, agent=""), HTTPStatus.INTERNAL_SERVER_ERROR)
