"""The API's routes."""

import asyncio
import secrets
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator

from actions.replies import Frozen
from actions.screens import list_examples
from bot.channels.http import document_refusals, enforce_limit, make_unavailable, name_visitor
from bot.conversations import MAX_MESSAGE_LENGTH, Bot, Message, Turn
from bot.conversations.tickets import OpenState
from bot.rates import RateLimit
from core.engine import Engine
from core.language import Language

CHANNEL = "web"
MAX_NAME_LENGTH = 200  # of a page's car, a button's id or an idempotency key
MAX_MESSAGE_ID = 2**31 - 1  # the database's integer


@dataclass(slots=True)
class Gateway:
    """What the routes share. `bot` is None while Carlore starts."""

    sessions: RateLimit
    messages: RateLimit
    bot: Bot | None = None


class Health(Frozen):
    """A turn can be served."""

    status: Literal["ok"] = "ok"


class NewSession(Frozen):
    """The only key to a new conversation."""

    token: str


class Welcome(Frozen):
    """What to show before the first message. `demo_notice` is set while answers come from the demo forum."""

    text: str
    questions: tuple[str, ...]
    demo_notice: str | None


class Said(BaseModel):
    """Typed text or a pressed button."""

    model_config = ConfigDict(frozen=True, json_schema_extra={"examples": [{"text": "Accord shakes when braking"}]})

    text: str | None = Field(None, description=f"Up to {MAX_MESSAGE_LENGTH:,} characters. It is never a command.")
    button: str | None = Field(None, max_length=MAX_NAME_LENGTH, description="The id of a button of this conversation.")
    language: Language | None = Field(None, description="The language to speak until the user shows theirs.")
    car: str | None = Field(None, max_length=MAX_NAME_LENGTH, description='The car of the page, or "" for none.')

    @model_validator(mode="after")
    def _check_one_is_given(self) -> Self:
        if (self.text is None) == (self.button is None):
            raise ValueError("give either `text` or `button`")
        return self


class Ended(Frozen):
    """No ticket is open."""

    handover: None = None


class Transcript(Frozen):
    """Messages, oldest first. A long conversation comes in parts: ask again after the last id.

    While `handover` is set, a ticket is open, and messages come without a turn: ask every few seconds.
    """

    messages: tuple[Message, ...]
    handover: OpenState | None


@dataclass(frozen=True, slots=True)
class _Session:
    token: str
    conversation: str


async def _get_gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


_Gateway = Annotated[Gateway, Depends(_get_gateway)]


async def _get_bot(gateway: _Gateway) -> Bot:
    if gateway.bot is None:
        raise make_unavailable()
    return gateway.bot


_Bot = Annotated[Bot, Depends(_get_bot)]


async def _find_session(
    bot: _Bot, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> _Session:
    # The service would start a conversation for any key, so only one that exists gets through to it.
    if bearer and (conversation := await bot.conversations.find(CHANNEL, bearer.credentials)):
        return _Session(bearer.credentials, conversation.id)
    detail = "Send `Authorization: Bearer TOKEN`, with a token from POST /api/sessions that has not expired."
    raise HTTPException(HTTPStatus.UNAUTHORIZED, detail, {"WWW-Authenticate": "Bearer"})


_Known = Annotated[_Session, Depends(_find_session)]


router = APIRouter(responses=document_refusals(403, 500, 503))


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(bot: _Bot) -> Health:
    """Tell whether a turn can be served."""
    if not bot.rasa.is_alive:
        raise make_unavailable("Rasa has stopped or does not answer, and will be started again.")
    if bot.conversations.outage.cause:
        raise make_unavailable("Carlore cannot use its database: its log says why.")
    return Health()


@router.post("/api/sessions", responses=document_refusals(429))
async def start_session(request: Request, gateway: _Gateway, bot: _Bot) -> NewSession:
    """Start a conversation. Its token lasts until the conversation is deleted for being idle."""
    enforce_limit(gateway.sessions, name_visitor(request))
    token = secrets.token_urlsafe(32)
    await bot.conversations.open(CHANNEL, token)
    return NewSession(token=token)


@router.post("/api/messages", responses=document_refusals(401, 408, 413, 422, 429))
async def send_message(
    said: Said,
    session: _Known,
    gateway: _Gateway,
    bot: _Bot,
    idempotency_key: Annotated[
        str | None, Header(max_length=MAX_NAME_LENGTH, description="Sent again with the same body, it takes no turn.")
    ] = None,
) -> Turn:
    """Take a turn. If Rasa is down or slow, the reply is a notice of the kind `error`. A 503 takes no turn."""
    if len(said.text or "") > MAX_MESSAGE_LENGTH:
        detail = bot.conversations.wording.say(said.language or "en", "too_long", limit=f"{MAX_MESSAGE_LENGTH:,}")
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
    enforce_limit(gateway.messages, session.conversation)
    send = bot.conversations.press_button if said.text is None else bot.conversations.send_text
    content = said.text or said.button or ""
    retry_key = (idempotency_key, said.text, said.button) if idempotency_key else None
    return await send(CHANNEL, session.token, content, language=said.language, page_car=said.car, retry_key=retry_key)


@router.get("/api/messages", responses=document_refusals(401, 422, 429))
async def list_messages(
    session: _Known, bot: _Bot, after: Annotated[int, Query(ge=0, le=MAX_MESSAGE_ID)] = 0
) -> Transcript:
    """List this conversation's messages that follow an id, whoever sent them."""
    # The state is read first, so that a client that is told of no ticket also gets the ticket's last message.
    handover = await bot.conversations.read_handover(session.conversation)
    messages = await bot.conversations.list_messages(CHANNEL, session.token, after)
    return Transcript(messages=tuple(messages), handover=handover)


@router.post("/api/handover/end", responses=document_refusals(401, 429))
async def end_handover(session: _Known, bot: _Bot) -> Ended:
    """Close this conversation's ticket, if it has one. Call it before dropping a token, or an agent is left waiting."""
    await bot.conversations.end_handover(CHANNEL, session.token)
    return Ended()


@router.get("/api/welcome", responses=document_refusals(422, 429))
async def read_welcome(
    bot: _Bot, language: Language = "en", car: Annotated[str, Query(max_length=MAX_NAME_LENGTH)] = ""
) -> Welcome:
    """Give a greeting, and questions that this forum answers well. It needs no session, and stores nothing."""
    questions, is_demo = await asyncio.to_thread(_suggest_questions, bot.engine, language, car)
    say = bot.conversations.wording.say
    notice = say(language, "demo") if is_demo else None
    return Welcome(text=say(language, "welcome"), questions=questions, demo_notice=notice)


def _suggest_questions(engine: Engine, language: Language, car: str) -> tuple[tuple[str, ...], bool]:
    snapshot = engine.knowledge
    key = next((each.key for each in snapshot.resolve_cars(car)), None)
    return list_examples(snapshot, language, key), snapshot.is_demo
