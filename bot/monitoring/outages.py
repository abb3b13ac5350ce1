"""A fault is logged when it begins and when it ends, not on each of the requests that meet it."""

import logging

from bot.monitoring.metrics import UP

logger = logging.getLogger(__name__)


class Outage:
    """Whether one part, such as the database, is out of order."""

    def __init__(self, part: str) -> None:
        self.part = part
        self.cause: str | None = None
        UP.labels(part).set(1)

    def begin(self, cause: str) -> None:
        """Note that the part has failed."""
        if self.cause is None:
            logger.error("%s", cause, extra={"part": self.part})
        self.cause = cause
        UP.labels(self.part).set(0)

    def end(self) -> None:
        """Note that the part has worked."""
        if self.cause is not None:
            logger.info("Working again: %s.", self.part, extra={"part": self.part})
            self.cause = None
            UP.labels(self.part).set(1)
