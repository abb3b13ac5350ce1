"""What the private listener serves: the parser and the actions."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import Annotated, Any

import uvicorn
from fastapi import Body, Depends, FastAPI, Header, HTTPException, Request, Response
from rasa_sdk.executor import ActionExecutor

from actions.custom import list_actions
from actions.desk import Desk
from actions.entities import list_entities
from actions.outbox import Outbox
from bot.rasa.process import Listener
from core.storage.database import DatabaseFaultError

ACTION_THREADS = 4  # the engine's work is mostly under the GIL, so more would only wait

logger = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the command that runs the bot."""
        yield


@asynccontextmanager
async def serve_callbacks(listener: Listener, desk: Desk, outbox: Outbox) -> AsyncIterator[None]:
    """Answer Rasa's calls until the block ends."""
    # Rasa stands still while it waits for the parser, which therefore never queues behind an action.
    with ThreadPoolExecutor(1, "parser") as parsing, ThreadPoolExecutor(ACTION_THREADS, "action") as acting:
        app = _make_app(listener.token, desk, outbox, parsing, acting)
        server = _Server(uvicorn.Config(app, lifespan="off", log_config=None, access_log=False, ws="none"))
        serving = asyncio.create_task(server.serve([listener.socket]))
        try:
            yield
        finally:
            server.should_exit = True
            await serving


def _make_app(
    token: str, desk: Desk, outbox: Outbox, parsing: ThreadPoolExecutor, acting: ThreadPoolExecutor
) -> FastAPI:
    async def check_token(authorization: Annotated[str, Header()] = "") -> None:
        if not hmac.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
            raise HTTPException(401)

    app = FastAPI(dependencies=[Depends(check_token)], openapi_url=None)
    app.add_exception_handler(DatabaseFaultError, _report_fault)
    executor = ActionExecutor()
    for action in list_actions(desk, outbox, acting):
        executor.register_action(action)

    @app.post("/parse")
    async def parse(text: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
        query = await asyncio.get_running_loop().run_in_executor(parsing, desk.engine.parse, text)
        return {
            "rest": query.rest,
            "plain_words": query.plain_words,
            "entities": list_entities(query, desk.phrases),
        }

    @app.post("/actions")
    async def act(call: Annotated[dict[str, Any], Body()]) -> Any:
        # No action reads the domain, so Rasa does not send it.
        return await executor.run(call | {"domain": {}})

    return app


async def _report_fault(request: Request, error: Exception) -> Response:
    logger.warning("%s", error)
    return Response(status_code=503)
