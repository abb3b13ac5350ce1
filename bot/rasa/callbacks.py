"""What the private listener serves: the actions."""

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
from actions.outbox import Outbox
from bot.rasa.process import Listener
from core.storage.database import DatabaseFaultError

KEEP_ALIVE_SECONDS = 60  # longer than Rasa keeps an idle connection, so that none is closed under a call

logger = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the command that runs the bot."""
        yield


@asynccontextmanager
async def serve_callbacks(listener: Listener, outbox: Outbox, threads: int) -> AsyncIterator[None]:
    """Answer Rasa's calls, as many at once as there are `threads`, until the block ends."""
    with ThreadPoolExecutor(threads, "action") as acting:
        app = _make_app(listener.token, outbox, acting)
        server = _Server(
            uvicorn.Config(
                app, lifespan="off", log_config=None, access_log=False, ws="none", timeout_keep_alive=KEEP_ALIVE_SECONDS
            )
        )
        serving = asyncio.create_task(server.serve([listener.socket]))
        try:
            yield
        finally:
            server.should_exit = True
            await serving


def _make_app(token: str, outbox: Outbox, acting: ThreadPoolExecutor) -> FastAPI:
    async def check_token(authorization: Annotated[str, Header()] = "") -> None:
        if not hmac.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
            raise HTTPException(401)

    app = FastAPI(dependencies=[Depends(check_token)], openapi_url=None)
    app.add_exception_handler(DatabaseFaultError, _report_fault)
    executor = ActionExecutor()
    for action in list_actions(outbox, acting):
        executor.register_action(action)

    @app.post("/actions")
    async def act(call: Annotated[dict[str, Any], Body()]) -> Any:
        # No action reads the domain, so Rasa does not send it.
        return await executor.run(call | {"domain": {}})

    return app


async def _report_fault(request: Request, error: Exception) -> Response:
    logger.warning("%s", error)
    return Response(status_code=503)
