"""The table of Rasa's tracker store, which Carlore makes and deletes from."""

from collections.abc import Iterable

from sqlalchemy import BigInteger, Column, Float, Integer, MetaData, String, Table, Text, bindparam, delete, make_url

from core.settings import Settings
from core.storage.database import locate_parts, make_engine

# As Rasa's SQL store would make it, but for the id, which a busy year would take past 32 bits.
events = Table(
    "events",
    MetaData(),
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("sender_id", String(255), nullable=False, index=True),
    Column("type_name", String(255), nullable=False),
    Column("timestamp", Float),
    Column("intent_name", String(255)),
    Column("action_name", String(255)),
    Column("data", Text),
)


class Trackers:
    """Each conversation's last turn and slots: in PostgreSQL if the data is there, and else in a file of their own."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.home / "trackers.db"
        url = locate_parts(settings.database)["conversations"]
        self._is_file = url.get_backend_name() == "sqlite"
        self.database = make_engine(make_url("sqlite://").set(database=str(self.path)) if self._is_file else url)

    @property
    def rasa_url(self) -> str:
        """The database's address for Rasa, whose environment has another PostgreSQL driver."""
        if self._is_file:
            return f"sqlite:///{self.path}"
        return self.database.url.set(drivername="postgresql+psycopg2").render_as_string(hide_password=False)

    def create(self) -> None:
        """Make the table, unless it exists. Replicas that start together take turns."""
        with self.database.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self._is_file else "SELECT pg_advisory_xact_lock(1)")
            events.create(connection, checkfirst=True)

    def try_writing(self, data: str) -> None:
        """Commit an event, and leave nothing of it."""
        with self.database.begin() as connection:
            connection.execute(events.insert().values(sender_id="", type_name="probe", data=data))
            connection.execute(delete(events).where(events.c.sender_id == ""))

    def delete_conversations(self, senders: Iterable[str]) -> None:
        """Delete all events of some conversations."""
        if not (rows := [{"sender": sender} for sender in senders]):
            return
        with self.database.connect() as connection:
            connection.execute(delete(events).where(events.c.sender_id == bindparam("sender")), rows)
            connection.commit()
            if self._is_file:  # or the log would keep their text
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
