"""Which groups have been told that their talk is kept, for every replica and after a restart."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, Engine, delete, exc, insert, select, update

from bot.conversations.store import group_notices
from core.storage.keys import hash_token
from core.storage.tables import read_clock

RETRY_PAUSE = timedelta(minutes=2)  # well past the time that one replica's send can take


@dataclass(frozen=True, slots=True)
class Notices:
    """A notice counts once Telegram has given it an id."""

    database: Engine

    def find(self, chat: int) -> int | None:
        """Give the id of the message that told a group."""
        with self.database.connect() as connection:
            message_id: int | None = connection.scalar(select(group_notices.c.message_id).where(_is_of(chat)))
        return message_id

    def claim(self, chat: int) -> bool:
        """Take the turn to tell a group, unless it has been told or a try was made just now."""
        now, columns = read_clock(), group_notices.c
        with suppress(exc.IntegrityError), self.database.begin() as connection:
            if connection.scalar(select(columns.tried_at).where(_is_of(chat))) is None:
                connection.execute(insert(group_notices).values(place_digest=hash_token(str(chat)), tried_at=now))
                return True
            is_due = _is_of(chat), columns.message_id.is_(None), columns.tried_at <= now - RETRY_PAUSE
            return bool(connection.execute(update(group_notices).where(*is_due).values(tried_at=now)).rowcount)
        return False

    def record(self, chat: int, message_id: int) -> None:
        """Remember that a group has been told."""
        with self.database.begin() as connection:
            connection.execute(update(group_notices).where(_is_of(chat)).values(message_id=message_id))

    def keep_only(self, chats: Iterable[int]) -> None:
        """Drop the notices of the groups that are turned off, so that one that is turned on again is told again."""
        kept = [hash_token(str(chat)) for chat in chats]
        with self.database.begin() as connection:
            connection.execute(delete(group_notices).where(group_notices.c.place_digest.not_in(kept)))


def _is_of(chat: int) -> ColumnElement[bool]:
    return group_notices.c.place_digest == hash_token(str(chat))
