"""Groups that have become supergroups, which gives them a new id."""

import asyncio
import logging
from dataclasses import replace

from bot.channels.telegram.reading import Speaker
from bot.conversations.store import ConversationStore
from core.storage.database import DatabaseFaultError

logger = logging.getLogger(__name__)


class Moves:
    """Finds conversations under their group's former id, since keys are stored as hashes and cannot be rewritten."""

    def __init__(self, store: ConversationStore, channel: str) -> None:
        self._store, self._channel = store, channel
        self._unstored: dict[int, int] = {}  # the next update may come before the database has the move

    async def note(self, former: int, chat: int) -> None:
        """Remember a group's former id, for every replica and after a restart."""
        self._unstored[chat] = former
        try:
            await asyncio.to_thread(self._store.note_move, self._channel, str(former), str(chat))
        except DatabaseFaultError as error:
            logger.warning("A Telegram group's new id is known only until Carlore stops: %s", error)
        else:
            self._unstored.pop(chat, None)

    async def trace(self, speaker: Speaker) -> Speaker:
        """Give a member the conversation that they had before their group moved, unless they have begun another."""
        return await asyncio.to_thread(self._trace, speaker) if speaker.in_group else speaker

    def find_former(self, chat: int) -> int | None:
        """Give the id that a supergroup had as a group. This waits for the database."""
        former = self._unstored.get(chat) or self._store.find_former_place(self._channel, str(chat))
        return None if former is None else int(former)

    def _trace(self, speaker: Speaker) -> Speaker:
        store, channel = self._store, self._channel
        former = self.find_former(speaker.chat)
        if former is None or store.find(channel, speaker.key):
            return speaker
        moved = replace(speaker, former_chat=former)
        return moved if store.find(channel, moved.key) else speaker
