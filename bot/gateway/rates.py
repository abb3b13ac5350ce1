"""Rate limits that keep bounded memory."""

import ipaddress
import math
import time
from collections.abc import Callable
from http import HTTPStatus

from cachetools import LRUCache
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

MAX_CALLERS = 50_000  # of each limit; past it the longest silent is forgotten, whose allowance has refilled anyway
IPV6_PREFIX = 64  # one subscriber gets a whole network of this size


class RateLimit:
    """A token bucket for each caller, which holds a minute's allowance and refills evenly."""

    def __init__(self, per_minute: int, what: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._what, self._clock = per_minute, what, clock
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(MAX_CALLERS)

    def spend(self, caller: str) -> None:
        """Count one use, or refuse it and say how long to wait."""
        now, per_second = self._clock(), self._per_minute / 60
        left, then = self._buckets.get(caller, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * per_second)
        if left < 1:
            wait = math.ceil((1 - left) / per_second)
            detail = f"The limit is {self._per_minute:,} {self._what} a minute. Try again in {wait} s."
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, detail, {"Retry-After": str(wait)})
        self._buckets[caller] = left - 1, now


def name_visitor(request: HTTPConnection) -> str:
    """Name the address that a request counts against. Behind a trusted proxy it is the client's."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), IPV6_PREFIX), strict=False))
