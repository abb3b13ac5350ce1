"""Deleting from Rasa's SQL tracker store, which Rasa itself never does."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

_FORGET_CONVERSATION = "DELETE FROM events WHERE sender_id = :sender"
_FORGET_PAST_SESSIONS = f"""{_FORGET_CONVERSATION} AND id <
    (SELECT max(id) FROM events WHERE sender_id = :sender AND type_name = 'session_started')"""


class Trackers:
    """The SQLite file in which Rasa keeps each conversation's events, and so its slots."""

    def __init__(self, home: Path) -> None:
        self.path = home / "trackers.db"

    def create(self) -> None:
        """Make the file private, and let deletions run beside Rasa's own work."""
        self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path)) as database:
            database.execute("PRAGMA journal_mode=WAL")

    def delete_conversations(self, senders: Iterable[str]) -> None:
        """Delete all events of some conversations."""
        self._delete(_FORGET_CONVERSATION, senders)

    def delete_past_sessions(self, sender: str) -> None:
        """Delete a conversation's events up to the start of its present session, which repeats the slots."""
        self._delete(_FORGET_PAST_SESSIONS, [sender])

    def _delete(self, statement: str, senders: Iterable[str]) -> None:
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute("PRAGMA secure_delete=ON")
            database.executemany(statement, ({"sender": sender} for sender in senders))
