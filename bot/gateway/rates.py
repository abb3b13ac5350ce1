"""Who a request counts against, and the refusal of one too many."""

import ipaddress
import math
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from bot.rates import make_allowance

IPV6_PREFIX = 64  # one subscriber gets a whole network of this size


class RateLimit:
    """An allowance that refuses with a 429. Replicas share it by `what`."""

    def __init__(self, per_minute: int, what: str) -> None:
        self._allowance, self._what = make_allowance(per_minute, what), what

    def spend(self, caller: str) -> None:
        """Count one use, or refuse it and say how long to wait."""
        if not self._allowance.take(caller):
            wait = max(math.ceil(self._allowance.measure_wait(caller)), 1)
            detail = f"The limit is {self._allowance.per_minute:,} {self._what} a minute. Try again in {wait} s."
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, detail, {"Retry-After": str(wait)})


def name_visitor(request: HTTPConnection) -> str:
    """Name the address that a request counts against. Behind a trusted proxy it is the client's."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), IPV6_PREFIX), strict=False))
