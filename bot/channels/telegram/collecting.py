"""Keeps the talk of the groups that the operator has named, from the moment that each has been told."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

from cachetools import FIFOCache
from telegram import Message, User
from telegram.error import ChatMigrated, TelegramError

from actions.wording import Wording
from bot.channels.telegram.client import Sender
from bot.channels.telegram.drawing import Span, write_messages
from bot.channels.telegram.moves import Moves
from bot.channels.telegram.notices import Notices
from bot.channels.telegram.reading import read_request
from bot.channels.telegram.talk import Remark, find_site, is_supergroup, name_source, read_remark
from core.engine import Engine
from core.language import LANGUAGES
from core.storage.database import DatabaseFaultError
from core.storage.store import find_post_ids
from core.threads import ThreadKey

SAVE_SECONDS = 10.0  # a save reads the ids of all the group's replies, and a kill loses this much talk
MAX_UNSAVED = 10_000  # hours of a busy group, while an import or a fault holds the database
REMEMBERED_PARENTS = 50_000  # so that a chain goes on through a photo, or a member who is forgotten
WITHDRAWN = "[deleted]"  # which the notice names, and the importer takes for a deletion

logger = logging.getLogger(__name__)


class Collector:
    """Messages wait in memory, so that no answer waits for the forum's database."""

    def __init__(self, groups: Collection[int], engine: Engine, sender: Sender, wording: Wording, moves: Moves) -> None:
        self._groups, self._store, self._sender, self._wording, self._moves = (
            groups,
            engine.store,
            sender,
            wording,
            moves,
        )
        self._engine, self._notices = engine, Notices(engine.store.database)
        self._unsaved: deque[Remark] = deque(maxlen=MAX_UNSAVED)
        self._parents: FIFOCache[tuple[int, int], int | None] = FIFOCache(REMEMBERED_PARENTS)
        self._untold, self._warned = set(groups), set[str]()
        self._closing = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._topics: dict[int, int | None] = {}

    def start(self) -> None:
        """Tell the groups that have not been told, and begin to save."""
        self._tasks = [asyncio.create_task(self._tell_groups()), asyncio.create_task(self._save_talk())]

    def hear(self, message: Message, me: User, *, is_edit: bool) -> None:
        """Take a message, at no cost but memory. Whether a supergroup was once a named group is looked up later."""
        chat = message.chat.id
        if chat in self._groups or (is_supergroup(chat) and not all(map(is_supergroup, self._groups))):
            remark = read_remark(message, is_edit=is_edit, is_for_bot=read_request(0, message, me) is not None)
            if chat in self._groups:
                self._topics[chat] = remark.topic
                if message.has_protected_content:
                    self._warn(f"Telegram group {chat} restricts saving content, so its talk is not kept.")
            if len(self._unsaved) == MAX_UNSAVED:
                self._warn("Telegram groups' talk comes faster than it can be saved, so some is lost.")
            self._unsaved.append(remark)

    async def close(self, patience: float) -> None:
        """Save what is in hand."""
        self._closing.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._tasks), patience)

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), SAVE_SECONDS)

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            logger.warning("%s", warning)

    async def _tell_groups(self) -> None:
        is_tidy = False
        while self._untold or not is_tidy:
            try:
                if not is_tidy:
                    await asyncio.to_thread(self._notices.keep_only, self._groups)
                    is_tidy = True
                for chat in sorted(self._untold):
                    await self._tell(chat)
            except DatabaseFaultError as error:
                self._warn(f"Telegram groups cannot be told yet that their talk is kept: {error}")
            await self._pause()
            if self._closing.is_set():
                return

    async def _tell(self, chat: int) -> None:
        if await asyncio.to_thread(self._notices.find, chat) is not None:
            self._untold.discard(chat)
        elif await asyncio.to_thread(self._notices.claim, chat):
            text = "\n\n".join(self._wording.say(language, "group_notice") for language in LANGUAGES)
            try:
                # Where the General topic is closed, a later try goes to the one that members write in.
                sent = await self._sender.announce(chat, self._topics.get(chat), write_messages([Span(text)]))
            except ChatMigrated as moved:
                self._warn(f"Telegram group {chat} is now {moved.new_chat_id}: change CARLORE_TELEGRAM_SOURCE_GROUPS.")
            except TelegramError as error:
                self._warn(f"Telegram group {chat} could not be told, so its talk is not kept yet: {error}")
            else:
                await asyncio.to_thread(self._notices.record, chat, sent)
                logger.info("Told a Telegram group that its talk is kept, as the source %s.", name_source(chat))

    async def _save_talk(self) -> None:
        is_last = not self._groups
        while not is_last:
            await self._pause()
            if is_last := self._closing.is_set():
                await asyncio.wait(self._tasks[:1])  # for a notice that is on its way
            batch, self._unsaved = sorted(self._unsaved, key=lambda remark: remark.chat.id), deque(maxlen=MAX_UNSAVED)
            for chat, group in groupby(batch, lambda remark: remark.chat.id):
                try:
                    await asyncio.to_thread(self._save, chat, remarks := list(group))
                except DatabaseFaultError as error:
                    self._warn(f"Telegram groups' talk waits for the database: {error}")
                    self._unsaved = deque([*remarks, *self._unsaved], MAX_UNSAVED)
                except Exception:
                    logger.exception("Some of a Telegram group's talk could not be kept.")

    def _save(self, chat: int, remarks: list[Remark]) -> None:
        former = self._moves.find_former(chat)
        if former in self._groups and self._notices.find(former or 0) is not None:
            notice: int | None = 0  # all that a supergroup holds came after its group was told
        elif chat not in self._groups or (notice := self._notices.find(chat)) is None:
            return
        if messages := list(self._list_messages(chat, former, notice or 0, remarks)):
            self._engine.keep_talk(name_source(chat), find_site(remarks[-1].chat), messages)

    def _list_messages(
        self, chat: int, former: int | None, notice: int, remarks: list[Remark]
    ) -> Iterator[dict[str, Any]]:
        """Give what may be kept, and with no words the messages that join it to its threads."""
        source, tombstones, latest = name_source(chat), self._store.read_tombstones(), dict[int, Remark]()
        for remark in sorted(remarks, key=lambda remark: remark.exported["edited_unixtime"] or 0):
            is_known = remark.id in latest and not latest[remark.id].is_edit
            latest[remark.id] = replace(remark, is_edit=False) if is_known else remark
            self._parents[chat, remark.id] = remark.parent
        chains = {remark.id: self._trace(chat, remark) for remark in latest.values()}
        stored = find_post_ids(self._store, source, {str(each) for chain in chains.values() for each in chain})
        kept, links = {}, dict[int, dict[str, Any]]()
        for remark in latest.values():
            message, chain = remark.exported, chains[remark.id]
            has_words = bool(message["text"])
            if str(remark.id) in stored:
                kept[remark.id] = message if has_words else message | {"text": WITHDRAWN}
            elif (
                has_words
                and remark.id > notice
                # An edit of a reply that is not stored may be of a thread that is forgotten.
                and not (remark.is_edit and remark.parent)
                and not any(tombstones.holds_thread(ThreadKey(source, str(each))) for each in chain)
                and not (former and tombstones.holds_author(name_source(former), message["from"], message["from_id"]))
            ):
                kept[remark.id] = message
                for each, parent in zip(chain[1:], [*chain[2:], None], strict=False):
                    if str(each) in stored:
                        break
                    links[each] = {"id": each, "reply_to_message_id": parent}
        yield from (links | kept).values()

    def _trace(self, chat: int, remark: Remark) -> list[int]:
        """List a message's id and those above it, as far as they are known."""
        chain = [remark.id]
        # A reply's id is above its parent's, which also ends a loop.
        while (parent := self._parents.get((chat, chain[-1])) or remark.root) and parent < chain[-1]:
            chain.append(self._parents.setdefault((chat, chain[-1]), parent) or parent)
        return chain
