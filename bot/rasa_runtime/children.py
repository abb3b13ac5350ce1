"""Child processes that never outlive Carlore."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process, SubprocessStreamProtocol
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bot.rasa_runtime import tether

# These would show another Python our packages, whose compiled modules clash with its own.
_OWN_PYTHON = ("PYTHONPATH", "PYTHONHOME", "PYTHONSAFEPATH", "VIRTUAL_ENV")
_MAX_LINE_BYTES = 2**16  # asyncio's own limit


class _GroupLeader(SubprocessStreamProtocol):
    """Kills what the tether leaves behind, as when it is killed itself, before the group's id can be reused."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._group = transport.get_extra_info("subprocess").pid
        super().connection_made(transport)

    def process_exited(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(self._group, signal.SIGKILL)
        super().process_exited()


async def start_child(
    command: Sequence[str | Path], folder: Path, log: Path, variables: Mapping[str, str], *, piped: bool = False
) -> Process:
    """Start a command that adds its errors to a log, and its output too unless that is piped."""
    inherited = {name: value for name, value in os.environ.items() if name not in _OWN_PYTHON}
    loop = asyncio.get_running_loop()
    with log.open("ab") as output:
        transport, protocol = await loop.subprocess_exec(
            lambda: _GroupLeader(_MAX_LINE_BYTES, loop),
            *(sys.executable, "-I", "-S", tether.__file__, *command),
            cwd=folder,
            env=inherited | dict(variables),
            stdin=PIPE,
            stdout=PIPE if piped else output,
            stderr=output,
            start_new_session=True,  # Ctrl-C is Carlore's to handle
        )
    return Process(transport, protocol, loop)


async def stop_child(child: Process) -> None:
    """End a child, and wait until it is gone."""
    if child.stdin:
        child.stdin.close()
    await child.wait()


async def run_child(command: Sequence[str | Path], folder: Path, log: Path, variables: Mapping[str, str]) -> bool:
    """Run a command to its end, and tell whether it succeeded."""
    child = await start_child(command, folder, log, variables)
    try:
        return await child.wait() == 0
    finally:
        await stop_child(child)


def describe_failure(log: Path) -> str:
    """Quote a log's last line, and say where the rest is."""
    lines = log.read_text("utf-8", "replace").split("\n")
    last = next((line.strip() for line in reversed(lines) if line.strip()), "no reason was given")
    return f"{last[:300]} (see {log})"
