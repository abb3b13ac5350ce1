"""The log of `carlore serve`: one line an event, on standard error."""

import logging
import sys
import traceback
from typing import Literal

from structlog.dev import ConsoleRenderer
from structlog.processors import JSONRenderer, TimeStamper
from structlog.stdlib import ExtraAdder, ProcessorFormatter, add_log_level, add_logger_name
from structlog.typing import EventDict, Processor

LogFormat = Literal["auto", "json", "text"]
LogLevel = Literal["debug", "info", "warning", "error"]

_OWN_LOGGERS = ("actions", "bot", "core")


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
