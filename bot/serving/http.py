"""The web server under the gateway."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from bot.conversations.service import TURN_TIMEOUT_SECONDS

KEEP_ALIVE_SECONDS = 130  # longer than common proxies keep an idle connection, so that they are the ones to close it


class WebServer(uvicorn.Server):
    """Serves an app on the running loop from the moment it is made. It logs no request, as those name visitors."""

    def __init__(self, app: FastAPI, listening: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            http="h11",  # unlike httptools, it limits the size of a request's headers
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the app reads them, by its own setting
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=int(TURN_TIMEOUT_SECONDS) + 1,
        )
        super().__init__(config)
        self._serving = asyncio.create_task(self.serve([listening]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the command."""
        yield

    async def aclose(self) -> None:
        """Take no more requests, and wait for those under way."""
        self.should_exit = True
        await self._serving
