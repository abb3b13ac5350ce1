"""Lets a client send a message again, not knowing whether it arrived, without taking a second turn."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from cachetools import TTLCache

from actions.replies import Notice
from bot.conversations import Turn

REMEMBERED_TURNS = 2_000
REMEMBERED_SECONDS = 600  # long enough for a phone to find its network again


class RecentTurns:
    """The latest turns, finished or not, by their clients' keys."""

    def __init__(self) -> None:
        self._turns: TTLCache[Hashable, asyncio.Task[Turn]] = TTLCache(REMEMBERED_TURNS, REMEMBERED_SECONDS)

    async def take_once(self, key: Hashable, take: Callable[[], Coroutine[Any, Any, Turn]]) -> Turn:
        """Give the turn that a key has had, and take one only if it had none or that one failed."""
        task = self._turns.get(key)
        if task is None or _has_failed(task):
            task = self._turns[key] = asyncio.create_task(take())
        return await asyncio.shield(task)


def _has_failed(task: asyncio.Task[Turn]) -> bool:
    if not task.done():
        return False
    if task.cancelled() or task.exception():
        return True
    blocks = (block for message in task.result().messages for block in message.blocks)
    return any(isinstance(block, Notice) and block.kind == "error" for block in blocks)
