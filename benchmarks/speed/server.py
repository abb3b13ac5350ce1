"""A real `carlore serve`, for the benchmarks that talk to one."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import httpx
import psutil

CARLORE = (sys.executable, "-c", "from bot.cli import main; main()")
START_SECONDS = 900  # a first start installs and trains Rasa
# A benchmark's users all come from one address, and type faster than people.
_NO_RATES = {f"CARLORE_{name}_PER_MINUTE": "1000000" for name in ("MESSAGES", "SESSIONS", "REQUESTS")}


@dataclass(frozen=True, slots=True)
class Server:
    """A server that is ready, and how long that took."""

    url: str
    metrics_url: str
    process: psutil.Process
    ready_seconds: float

    def measure_memory(self) -> int:
        """Add up the resident bytes of the server and all its children. Shared pages count once for each."""
        total = 0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total


def make_variables(home: Path) -> dict[str, str]:
    """Give the environment of a command on a home, without the caller's own database, bot or schedule."""
    kept = ("CARLORE_CACHE", "CARLORE_ENCODER")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CARLORE_") or name in kept}
    return inherited | _NO_RATES | {"CARLORE_HOME": str(home)}


def _find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


@contextmanager
def run_server(home: Path, **settings: str) -> Iterator[Server]:
    """Serve a home on loopback until the block ends, with some more variables."""
    port, metrics_port = _find_free_port(), _find_free_port()
    variables, url = make_variables(home) | {"CARLORE_METRICS_PORT": str(metrics_port)}, f"http://127.0.0.1:{port}"
    variables |= settings
    with TemporaryFile() as log, httpx.Client(trust_env=False, timeout=START_SECONDS) as client:
        started = time.perf_counter()
        process = subprocess.Popen([*CARLORE, "serve", f"--port={port}"], env=variables, stdout=log, stderr=log)
        try:
            while not _is_healthy(client, url):
                if process.poll() is not None or time.perf_counter() > started + START_SECONDS:
                    log.seek(0)
                    raise RuntimeError(f"`carlore serve` did not start:\n{log.read().decode()}")
                time.sleep(0.1)
            seconds = time.perf_counter() - started
            yield Server(url, f"http://127.0.0.1:{metrics_port}/metrics", psutil.Process(process.pid), seconds)
        finally:
            process.terminate()
            process.wait()


def _is_healthy(client: httpx.Client, url: str) -> bool:
    with suppress(httpx.TransportError):
        return client.get(f"{url}/healthz").is_success
    return False
