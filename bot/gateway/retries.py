"""Lets a client send a message again, not knowing whether it arrived, without taking a second turn."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import TYPE_CHECKING, Any

from cachetools import TTLCache

from actions.replies import Notice
from bot.conversations import Message, Turn
from bot.conversations.turnstile import LONGEST_STAY

if TYPE_CHECKING:
    from bot.replicas.sharing import Commons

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


async def take_once_anywhere(
    commons: "Commons",
    key: Hashable,
    seconds: float,
    take: Callable[[], Awaitable[Turn]],
    read_later: Callable[[int], Awaitable[list[Message]]],
) -> Turn:
    """Give the turn that any replica took for a key, or take it. Replicas share its messages' ids, not their text."""
    async with commons.hold(key, seconds * LONGEST_STAY):
        if note := await commons.read_note(key):
            ids = (values := json.loads(note))["messages"]
            later = await read_later(min(ids) - 1) if ids else []
            return Turn(**values | {"messages": [message for message in later if message.id in ids]})
        turn = await take()
        if not _is_apology(turn):
            values = turn.model_dump(mode="json", exclude={"messages"}) | {"messages": [m.id for m in turn.messages]}
            await commons.write_note(key, json.dumps(values), REMEMBERED_SECONDS)
        return turn


def _has_failed(task: asyncio.Task[Turn]) -> bool:
    if not task.done():
        return False
    return bool(task.cancelled() or task.exception()) or _is_apology(task.result())


def _is_apology(turn: Turn) -> bool:
    blocks = (block for message in turn.messages for block in message.blocks)
    return any(isinstance(block, Notice) and block.kind == "error" for block in blocks)
