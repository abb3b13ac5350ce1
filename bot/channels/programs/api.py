"""The routes that a key opens. They keep no state, and need no Rasa."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal, TypeVar

import anyio
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from actions.wording import Wording
from bot.channels.answer_json import AnswerJson, describe_answer
from bot.channels.http import CodedError, document_refusals, enforce_limit, make_unavailable
from bot.channels.programs import results
from bot.channels.programs.results import MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_PAGE, NotFoundError
from bot.rates import RateLimit
from core.engine import Engine, Snapshot
from core.errors import CarloreError
from core.language import Language
from core.query import MAX_QUESTION_LENGTH
from core.storage.database import DatabaseFaultError
from core.storage.keys import find_key

MCP_PATH = "/mcp"
ANSWERS_AT_ONCE = 2  # of all programs together, so that they never crowd the chats out

T = TypeVar("T")


@dataclass(slots=True)
class Gateway:
    """What the routes share. `engine` is None while Carlore starts."""

    wording: Wording
    redis_url: str | None
    engine: Engine | None = None
    limits: dict[int, RateLimit] = field(default_factory=dict)  # by their requests a minute
    places: anyio.CapacityLimiter = field(default_factory=lambda: anyio.CapacityLimiter(ANSWERS_AT_ONCE))
    serve_tools: Callable[[], Response] | None = None

    def get_engine(self) -> Engine:
        """Give the engine, or refuse while there is none."""
        if self.engine is None:
            raise make_unavailable()
        return self.engine

    async def run(self, work: Callable[[Snapshot], T]) -> T:
        """Do some work on the present snapshot, off the event loop and in its turn."""
        engine = self.get_engine()
        return await anyio.to_thread.run_sync(lambda: work(engine.knowledge), limiter=self.places)


class Question(BaseModel):
    """A question or a complaint."""

    model_config = ConfigDict(frozen=True, json_schema_extra={"examples": [{"text": "Accord shakes when braking"}]})

    text: str = Field(
        "", description=f"Up to {MAX_QUESTION_LENGTH:,} characters. Only with a demand may it be left out."
    )
    car: str | None = Field(None, max_length=MAX_NAME_LENGTH, description='In the place of the text\'s own, or "all".')
    language: Language | None = Field(None, description="Of the labels and the reply. By default, the text's.")
    demand: str | None = Field(None, max_length=MAX_ID_LENGTH, description="The id of a demand of an earlier answer.")
    reading: Literal["question", "complaint"] = Field(
        "question", description="A complaint is searched by its fault, without its history and its demands."
    )


class RepliedJson(AnswerJson):
    """What `carlore ask --json` gives, and a `reply` that can be sent to the customer."""

    reply: str


async def _admit(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(scheme_name="Key", auto_error=False))],
) -> Gateway:
    gateway: Gateway = request.app.state.programs
    key = await asyncio.to_thread(find_key, gateway.get_engine().store.database, bearer.credentials) if bearer else None
    if not key:
        detail = "Send `Authorization: Bearer KEY`, with a key from `carlore keys add`."
        raise CodedError(HTTPStatus.UNAUTHORIZED, "unknown_key", detail, {"WWW-Authenticate": "Bearer"})
    if key.per_minute not in gateway.limits:
        gateway.limits[key.per_minute] = RateLimit(key.per_minute, "requests of this key", gateway.redis_url)
    enforce_limit(gateway.limits[key.per_minute], key.digest)
    return gateway


_Admitted = Annotated[Gateway, Depends(_admit)]
_Car = Annotated[str, Query(max_length=MAX_NAME_LENGTH, description="A model or a brand, in either language.")]
_Id = Annotated[str, Query(max_length=MAX_ID_LENGTH)]


async def _serve(gateway: Gateway, work: Callable[[Snapshot], T], missing: int = HTTPStatus.NOT_FOUND) -> T:
    try:
        return await gateway.run(work)
    except DatabaseFaultError:
        raise
    except CarloreError as error:
        status = missing if isinstance(error, NotFoundError) else HTTPStatus.UNPROCESSABLE_ENTITY
        raise HTTPException(status, str(error)) from error


router = APIRouter(tags=["With a key"], responses=document_refusals(401, 403, 422, 429, 500, 503))


@router.post("/api/ask", responses=document_refusals(400, 408, 413))
async def ask(question: Question, gateway: _Admitted) -> RepliedJson:
    """Answer a question. Nothing of it is stored."""
    if len(question.text) > MAX_QUESTION_LENGTH:
        detail = f"The text has {len(question.text):,} characters, and the limit is {MAX_QUESTION_LENGTH:,}."
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)

    def answer(snapshot: Snapshot) -> RepliedJson:
        asked = results.ask_forum(snapshot, gateway.wording, **question.model_dump())
        return {**describe_answer(asked.answer, snapshot.is_demo, snapshot.is_early), "reply": asked.reply}

    return await _serve(gateway, answer, missing=HTTPStatus.UNPROCESSABLE_ENTITY)


@router.get("/api/thread", responses=document_refusals(404))
async def open_thread(
    gateway: _Admitted, source: _Id, thread_id: _Id, page: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 1
) -> results.ThreadJson:
    """Read a thread that an answer cites, with personal details masked."""
    return await _serve(gateway, partial(results.read_thread, source=source, thread_id=thread_id, page=page))


@router.get("/api/problems", responses=document_refusals(404))
async def list_problems(gateway: _Admitted, car: _Car, language: Language | None = None) -> results.ProblemsJson:
    """List the problems that a car's owners post about most."""
    return await _serve(gateway, partial(results.list_problems, name=car, language=language))


@router.get("/api/compare", responses=document_refusals(404))
async def compare_cars(
    gateway: _Admitted, car: _Car, other: _Car, language: Language | None = None
) -> results.ComparisonJson:
    """Set two cars' problems and their owners' opinions side by side."""
    return await _serve(gateway, partial(results.compare_two, name=car, other=other, language=language))


def _load_tools(gateway: Gateway) -> Callable[[], Response]:
    # Imported here since it takes time and memory, which a server that gets no such call need not pay.
    from bot.channels.programs.tools import ToolsResponse, make_server

    return partial(ToolsResponse, make_server(gateway.run, gateway.wording))


@router.api_route(MCP_PATH, methods=["GET", "POST", "DELETE"], include_in_schema=False)
async def call_tools(gateway: _Admitted) -> Response:
    """Serve MCP's streamable HTTP."""
    gateway.serve_tools = gateway.serve_tools or await asyncio.to_thread(_load_tools, gateway)
    return gateway.serve_tools()
