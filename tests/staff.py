"""Agents who are online for one test. The bot outlives it, so they leave no account or ticket behind."""

from sqlalchemy import delete, insert

from bot.conversations import agents, tickets
from core.storage.tables import read_clock


class Staff:
    def __init__(self, database):
        self.database, self._names = database, set()

    def __enter__(self):
        self._empty()
        return self

    def __exit__(self, *_):
        self._empty()

    def sign_in(self, name):
        """Make the rows of an account with a live session, which spares two password hashes."""
        now = read_clock()
        with self.database.begin() as connection:
            connection.execute(insert(agents.agents).values(key=name, name=name, password_hash="-", created_at=now))
            session = {"token_digest": name, "agent_key": name, "created_at": now, "seen_at": now}
            connection.execute(insert(agents.sessions).values(session))
        self._names.add(name)

    def sign_out(self, name):
        with self.database.begin() as connection:
            connection.execute(delete(agents.sessions).where(agents.sessions.c.agent_key == name))

    def find_newest_ticket(self):
        return tickets.list_open_tickets(self.database)[-1]

    def _empty(self):
        with self.database.begin() as connection:
            connection.execute(delete(agents.sessions))
            connection.execute(delete(agents.agents).where(agents.agents.c.key.in_(self._names)))
            connection.execute(delete(tickets.tickets))
