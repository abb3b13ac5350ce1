"""Signing in and out, and the pulse that keeps an agent online."""

import threading
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from bot.console.cookies import SESSION, set_cookie
from bot.console.site import link
from bot.console.visit import Visit, Visiting
from bot.gateway.rates import RateLimit, name_visitor
from core.storage.agents import MAX_NAME_LENGTH, end_session, fold_name, start_session

SIGN_INS_AN_ADDRESS = 20  # a minute: an office starts its shift behind one address
SIGN_INS_A_NAME = 6  # a minute, from all addresses together

_HASHING = threading.Semaphore(2)  # each check of a password takes 64 MB

Field = Annotated[str, Form()]


def make_router() -> APIRouter:
    """Make the routes, with rate limits of their own."""
    router = APIRouter()
    addresses, names = RateLimit(SIGN_INS_AN_ADDRESS, "sign-ins"), RateLimit(SIGN_INS_A_NAME, "sign-ins to an account")

    @router.get("/login")
    def show_sign_in(visit: Visiting, back: str = "") -> Response:
        return visit.redirect(back) if visit.agent else _show_form(visit, HTTPStatus.OK, "", back, "")

    @router.post("/login")
    async def sign_in(visit: Visiting, name: Field = "", password: Field = "", back: Field = "") -> Response:
        name = name[: MAX_NAME_LENGTH * 2]
        try:
            addresses.spend(name_visitor(visit.request))
            names.spend(fold_name(name))
        except HTTPException as refusal:
            wait = (refusal.headers or {})["Retry-After"]
            response = _show_form(visit, refusal.status_code, name, back, visit.say("too_many_tries", seconds=wait))
            response.headers["Retry-After"] = wait
            return response
        return await run_in_threadpool(_check_password, visit, name, password, back)

    @router.post("/logout")
    def sign_out(visit: Visiting) -> Response:
        end_session(visit.database, visit.token)
        response = visit.redirect(link("/login"), "signed_out")
        set_cookie(visit.request, response, SESSION, "", 0)
        return response

    @router.get("/pulse")
    def count_badges(visit: Visiting) -> dict[str, int]:
        return visit.count_badges()

    return router


def _check_password(visit: Visit, name: str, password: str, back: str) -> Response:
    with _HASHING:
        token = start_session(visit.database, name, password)
    if not token:
        return _show_form(visit, HTTPStatus.UNAUTHORIZED, name, back, visit.say("wrong_password"))
    end_session(visit.database, visit.token)
    response = visit.redirect(back)
    set_cookie(visit.request, response, SESSION, token)
    return response


def _show_form(visit: Visit, status: int, name: str, back: str, problem: str) -> Response:
    response = visit.render("login.html", status=status, name=name, back=back, problem=problem)
    if SESSION not in visit.request.cookies:
        set_cookie(visit.request, response, SESSION, visit.token)  # it opens nothing, and guards this form
    return response
