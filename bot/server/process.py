"""The process of `carlore serve`: its public port, its memory and its log. This imports nothing heavy."""

import ctypes
import errno
import gc
import ipaddress
import logging
import os
import platform
import socket
import sys
import traceback

from structlog.dev import ConsoleRenderer
from structlog.processors import JSONRenderer, TimeStamper
from structlog.stdlib import ExtraAdder, ProcessorFormatter, add_log_level, add_logger_name
from structlog.typing import EventDict, Processor

from bot.settings import LogFormat, LogLevel
from core.errors import CarloreError

ARENAS = 1  # under the GIL, threads seldom allocate at once, and each further arena keeps its own peak for good

_M_ARENA_MAX = -8  # from malloc.h
_OWN_LOGGERS = ("actions", "bot", "core")


def open_port(host: str, port: int) -> socket.socket:
    """Listen on a host's port, or on a free one for port 0."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise CarloreError(f"--host {host!r} is not an address or a known name.") from error
    family, *_, address = min(found)  # IPv4 where a name has both, as every client can reach that
    try:
        listening = socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CarloreError(f"Port {port} is in use: stop what uses it, or choose another with --port.") from error
        raise CarloreError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def write_address(listening: socket.socket) -> str:
    """Write the address at which a browser on this machine finds a port."""
    host, port = listening.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def pool_memory() -> None:
    """Have all threads and Arrow draw on one pool, so that what one frees the next can use. Call it before either."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, ARENAS)
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def release_memory() -> None:
    """Give back what a replaced index took, which the allocator would otherwise keep."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # what is left stays, so no collection during a turn need search it
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def start_logging(form: LogFormat, level: LogLevel) -> None:
    """Send Carlore's events, and its libraries' warnings, to standard error. `auto` is text only on a terminal."""
    is_text = form == "text" or (form == "auto" and sys.stderr.isatty())
    renderer = ConsoleRenderer(colors=False) if is_text else JSONRenderer(ensure_ascii=False)
    steps: list[Processor] = [TimeStamper("iso"), add_log_level, add_logger_name, ExtraAdder(), _keep_text_out]
    handler = logging.StreamHandler()
    handler.setFormatter(ProcessorFormatter(renderer, foreign_pre_chain=steps))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for name in _OWN_LOGGERS:
        logging.getLogger(name).setLevel(level.upper())


def _keep_text_out(_logger: object, _method: str, event: EventDict) -> EventDict:
    """Drop what may quote a visitor: an exception's own words, and the values in a library's message."""
    record: logging.LogRecord = event["_record"]
    if record.name.partition(".")[0] not in _OWN_LOGGERS:
        kept = {name: event[name] for name in ("timestamp", "level", "logger", "_record", "_from_structlog")}
        event = kept | {"event": str(record.msg).partition("\n")[0]}
    event.pop("exc_info", None)
    if record.exc_info and (error := record.exc_info[1]):
        frames = traceback.extract_tb(error.__traceback__)
        event["error"] = type(error).__name__
        event["frames"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return event
