"""What was forgotten, kept as salted digests so that no import brings it back."""

import hashlib
import json
import unicodedata
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from core.storage import tables
from core.threads import Thread, ThreadKey

QUOTE_PREFIX = "> "


def fold_author(name: str) -> str:
    """Spell a member's name so that letter case, width and a leading @ do not matter."""
    return unicodedata.normalize("NFKC", name).strip().removeprefix("@").casefold()


@dataclass(frozen=True, slots=True)
class Tombstones:
    """The digests of forgotten threads, authors, and lines that quoted them."""

    salt: str
    digests: frozenset[str]

    def digest(self, *parts: str | None) -> str:
        """Hash a forgotten thing with this database's salt."""
        return hashlib.blake2b(json.dumps(parts).encode(), key=self.salt.encode(), digest_size=16).hexdigest()

    def holds_thread(self, key: ThreadKey) -> bool:
        """Tell whether a thread was forgotten."""
        return self.digest("thread", *key) in self.digests

    def holds_author(self, source: str | None, author: str | None) -> bool:
        """Tell whether a member was forgotten, in this source or in all."""
        return bool(author) and any(
            self.digest("author", scope, fold_author(author or "")) in self.digests for scope in (source, None)
        )

    def filter_thread(self, thread: Thread) -> Thread | None:
        """Take what was forgotten out of a thread, which may be all of it."""
        if not self.digests:
            return thread
        if self.holds_thread(thread.key) or self.holds_author(thread.source, thread.author):
            return None
        replies = (
            replace(reply, body=self._drop_quotes(thread.key, reply.body))
            for reply in thread.replies
            if not self.holds_author(thread.source, reply.author)
        )
        return replace(thread, replies=tuple(reply for reply in replies if reply.body))

    def _drop_quotes(self, key: ThreadKey, body: str) -> str:
        if QUOTE_PREFIX not in body:
            return body
        return "\n".join(
            line for line in body.split("\n") if self.digest("quote", *key, line) not in self.digests
        ).strip()


def select_tombstones(connection: Connection) -> Tombstones:
    """Read every tombstone."""
    salt = connection.execute(select(tables.forum_state.c.salt)).scalar_one()
    return Tombstones(salt, frozenset(connection.scalars(select(tables.tombstones.c.digest))))
