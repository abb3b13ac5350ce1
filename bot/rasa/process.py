"""The running Rasa server. This imports nothing heavy, so that Rasa can load while the engine does."""

import asyncio
import logging
import re
import secrets
import socket
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from bot.rasa.environment import (
    MODEL,
    RASA_VARIABLES,
    describe_failure,
    ensure_environment,
    ensure_model,
    report_progress,
    start_child,
    stop_child,
)
from bot.rasa.trackers import Trackers
from core.errors import CarloreError
from core.settings import Settings
from core.storage.database import DatabaseFaultError, make_home

START_TIMEOUT_SECONDS = 300  # ten times a start on two cores
PROBE_PAUSE_SECONDS = 2
PROBE_TIMEOUT_SECONDS = 10  # longer than a turn may take, so a Rasa that is only busy passes
MISSED_PROBES = 3  # in a row, before Rasa counts as hung: one can be a machine that was asleep
_LOCK_LIFETIME_SECONDS = 10  # how long a turn that we gave up on can hold up its conversation

logger = logging.getLogger(__name__)


class Listener:
    """A free loopback port and a new token. Both exist before the engine does, so that Rasa can start meanwhile."""

    def __init__(self) -> None:
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        self.token = secrets.token_urlsafe(32)

    def close(self) -> None:
        """Give the port back."""
        self.socket.close()


class RasaUnavailableError(Exception):
    """Rasa is down, or failed on a message."""


class RasaServer:
    """Starts, calls and stops one Rasa process. One that hangs is ended, so that it is handled like one that died."""

    def __init__(self, listener: Listener, settings: Settings) -> None:
        self.trackers = Trackers(settings)
        self.log = settings.home / "rasa.log"
        self.server_pid: int | None = None  # Rasa's own, from its last start
        self._listener, self._settings = listener, settings
        self._child: Process | None = None
        self._client: httpx.AsyncClient | None = None
        self._watching: asyncio.Task[None] | None = None
        self._missed_probes = 0
        self._changing = asyncio.Lock()

    @property
    def is_alive(self) -> bool:
        """Whether Rasa has started, still runs, and answered its last probe."""
        return bool(self._client and self._child and self._child.returncode is None and not self._missed_probes)

    @property
    def pid(self) -> int | None:
        """The id of the small process whose only child is Rasa."""
        return self._child.pid if self._child else None

    async def restart(self) -> None:
        """Start Rasa, in place of any that runs, and return once it can answer. Conversations keep their context."""
        async with self._changing:
            await self._stop()
            try:
                await self._start()
            except BaseException:
                await self._stop()
                raise

    async def stop(self) -> None:
        """End Rasa."""
        async with self._changing:
            await self._stop()
        self.trackers.database.dispose()

    async def wait_for_exit(self) -> None:
        """Return when the present Rasa process has ended."""
        if self._child:
            await self._child.wait()

    async def send(
        self, sender: str, text: str, findings: dict[str, Any], metadata: dict[str, Any]
    ) -> list[dict[str, Any]]:
        """Hand Rasa a message and the parser's findings, and give what it utters. The caller sets the time limit."""
        if self._client is None:
            raise RasaUnavailableError("Rasa is not running")
        try:
            turn = {"sender": sender, "text": text, "findings": findings, "metadata": metadata}
            response = await self._client.post("/webhooks/carlore/turn", json=turn)
            if response.status_code == httpx.codes.SERVICE_UNAVAILABLE:
                raise DatabaseFaultError(f"Cannot use the database of Rasa's trackers: {response.text}.")
            return list(response.raise_for_status().json())
        except httpx.HTTPError as error:
            raise RasaUnavailableError(type(error).__name__) from error

    async def _start(self) -> None:
        python = await ensure_environment(self._settings)
        folder = await ensure_model(python, self._settings)
        report_progress("Starting Rasa.")
        await asyncio.to_thread(self.trackers.create)
        variables = RASA_VARIABLES | {
            "CARLORE_LISTENER_URL": self._listener.url,
            "CARLORE_LISTENER_TOKEN": self._listener.token,
            "CARLORE_TRACKERS_URL": self.trackers.rasa_url,
            "CARLORE_REDIS_URL": self._settings.redis_url or "",
            "TICKET_LOCK_LIFETIME": str(_LOCK_LIFETIME_SECONDS),
        }
        command = [str(python), "-m", "carlore_rasa", MODEL]
        self._child = await start_child(command, folder, self.log, variables, piped=True)
        try:
            port, self.server_pid = await asyncio.wait_for(self._read_ready(self._child), START_TIMEOUT_SECONDS)
        except TimeoutError as error:
            raise CarloreError(f"Rasa did not start in {START_TIMEOUT_SECONDS} seconds (see {self.log}).") from error
        self._client = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Authorization": f"Bearer {self._listener.token}"},
            timeout=None,
            trust_env=False,
        )
        self._missed_probes = 0
        self._watching = asyncio.create_task(self._end_if_hung(self._child, self._client))

    async def _end_if_hung(self, child: Process, client: httpx.AsyncClient) -> None:
        while self._missed_probes < MISSED_PROBES:
            await asyncio.sleep(PROBE_PAUSE_SECONDS)
            if child.returncode is not None:
                return
            try:
                await client.get("/", timeout=PROBE_TIMEOUT_SECONDS)
                self._missed_probes = 0
            except httpx.HTTPError:
                self._missed_probes += 1
        logger.warning("Rasa no longer answers, so it is ended.")
        await stop_child(child)

    async def _read_ready(self, child: Process) -> tuple[int, int]:
        while child.stdout and (line := await child.stdout.readline()):
            if ready := re.fullmatch(rb"ready (\d+) (\d+)\s+", line):
                return int(ready[1]), int(ready[2])
        raise CarloreError(f"Rasa did not start: {describe_failure(self.log)}.")

    async def _stop(self) -> None:
        client, child, self._client, self._child = self._client, self._child, None, None
        if self._watching:
            self._watching.cancel()
        if child:
            await stop_child(child)
        if client:
            await client.aclose()


@dataclass(frozen=True, slots=True)
class Launch:
    """A Rasa on its way. It can answer once `starting` is done and its listener is served."""

    rasa: RasaServer
    listener: Listener
    installing: asyncio.Task[Path]
    starting: asyncio.Task[None]


@asynccontextmanager
async def launch_rasa(settings: Settings) -> AsyncIterator[Launch]:
    """Begin to install, train and start Rasa, and end it with the block."""
    make_home(settings)
    with closing(Listener()) as listener:
        rasa, installing = RasaServer(listener, settings), asyncio.create_task(ensure_environment(settings))

        async def start() -> None:
            await installing
            await rasa.restart()

        starting = asyncio.create_task(start())
        try:
            yield Launch(rasa, listener, installing, starting)
        finally:
            installing.cancel()
            starting.cancel()
            await asyncio.gather(installing, starting, return_exceptions=True)
            await rasa.stop()
