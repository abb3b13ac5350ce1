"""How often one member may do something."""

import time
from collections import deque
from collections.abc import Callable

from cachetools import TTLCache

WINDOW_SECONDS = 60
MAX_MEMBERS = 100_000  # active within one window


class Allowance:
    """So many times in any minute, for each member. A member who has been quiet for a minute takes no memory."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._times: TTLCache[int, deque[float]] = TTLCache(MAX_MEMBERS, WINDOW_SECONDS, clock)

    def take(self, member: int) -> bool:
        """Count one more time, unless the member has had them all."""
        now, times = self._clock(), self._times.get(member) or deque(maxlen=self._per_minute)
        if len(times) == self._per_minute and now - times[0] < WINDOW_SECONDS:
            return False
        times.append(now)
        self._times[member] = times
        return True
