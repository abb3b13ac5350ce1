"""Agents' accounts and sessions. Passwords are kept as argon2 hashes, and session tokens as digests."""

import re
import secrets
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import (
    Column,
    ColumnElement,
    DateTime,
    Engine,
    ForeignKey,
    String,
    Table,
    Text,
    delete,
    exc,
    func,
    insert,
    select,
    update,
)

from core.errors import CarloreError
from core.storage.keys import hash_token
from core.storage.tables import chat_metadata, read_clock

MAX_NAME_LENGTH = 40
MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 8, 256
SESSION_LIFE = timedelta(hours=12)  # a long shift
IDLE_LIFE = timedelta(hours=2)  # with no console page open
ONLINE_FOR = timedelta(seconds=150)  # a browser lets a tab in the background call only once a minute
SEEN_STEP = timedelta(seconds=20)  # so that most requests write nothing

_NAME = re.compile(rf"\w[\w.@' -]{{0,{MAX_NAME_LENGTH - 1}}}")
_HASHER = PasswordHasher()

agents = Table(
    "agents",
    chat_metadata,
    Column("key", String(128), primary_key=True),
    Column("name", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

sessions = Table(
    "agent_sessions",
    chat_metadata,
    Column("token_digest", String(64), primary_key=True),
    Column("agent_key", String(128), ForeignKey("agents.key", ondelete="CASCADE"), nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("seen_at", DateTime, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Account:
    """An agent's account. Times are naive UTC."""

    name: str
    created_at: datetime
    online: bool


def fold_name(name: str) -> str:
    """Give the form in which two names count as one."""
    return _tidy(name).casefold()


def add_agent(database: Engine, name: str, password: str) -> None:
    """Make an account."""
    check_new_name(database, name)
    row = {"key": fold_name(name), "name": _tidy(name), "password_hash": _hash(password), "created_at": read_clock()}
    try:
        with database.begin() as connection:
            connection.execute(insert(agents).values(row))
    except exc.IntegrityError:
        check_new_name(database, name)
        raise


def check_new_name(database: Engine, name: str) -> None:
    """Refuse a name that is malformed or taken."""
    if not _NAME.fullmatch(_tidy(name)):
        raise CarloreError(f"A name has 1 to {MAX_NAME_LENGTH} letters, digits, spaces or . @ ' - signs.")
    if _read_hash(database, name):
        raise CarloreError(f"There is an agent named {name} already: `carlore agents passwd` sets a new password.")


def check_known_name(database: Engine, name: str) -> None:
    """Refuse a name that no account has."""
    if not _read_hash(database, name):
        raise CarloreError(f"There is no agent named {name!r}: `carlore agents list` names them.")


def set_password(database: Engine, name: str, password: str) -> None:
    """Replace an agent's password, and end their sessions."""
    check_known_name(database, name)
    change = update(agents).where(agents.c.key == fold_name(name)).values(password_hash=_hash(password))
    with database.begin() as connection:
        connection.execute(change)
        connection.execute(delete(sessions).where(sessions.c.agent_key == fold_name(name)))


def remove_agent(database: Engine, name: str) -> None:
    """Delete an account with its sessions."""
    check_known_name(database, name)
    with database.begin() as connection:
        connection.execute(delete(agents).where(agents.c.key == fold_name(name)))


def list_agents(database: Engine) -> list[Account]:
    """List the accounts by name."""
    online = select(sessions.c.agent_key).where(sessions.c.agent_key == agents.c.key, _is_live(ONLINE_FOR)).exists()
    with database.connect() as connection:
        rows = connection.execute(select(agents.c.name, agents.c.created_at, online).order_by(agents.c.key))
        return [Account(*row) for row in rows]


def count_online(database: Engine) -> int:
    """Count the agents who have a console page open."""
    with database.connect() as connection:
        return connection.scalar(select(func.count(sessions.c.agent_key.distinct())).where(_is_live(ONLINE_FOR))) or 0


def start_session(database: Engine, name: str, password: str) -> str | None:
    """Give a new session's token, if the password is right. An unknown name takes as long as a known one."""
    known = _read_hash(database, name)
    try:
        _HASHER.verify(known or _make_decoy(), _encode(password[: MAX_PASSWORD_LENGTH + 1]))
    except VerifyMismatchError:
        return None
    token, now = secrets.token_urlsafe(32), read_clock()
    row = {"token_digest": hash_token(token), "agent_key": fold_name(name), "created_at": now, "seen_at": now}
    with database.begin() as connection:
        connection.execute(delete(sessions).where(~_is_live(IDLE_LIFE)))
        connection.execute(insert(sessions).values(row))
    return token


def resume_session(database: Engine, token: str) -> str | None:
    """Name the agent of a session that has not expired, and note that they are online."""
    own, now = sessions.c.token_digest == hash_token(token), read_clock()
    query = select(agents.c.name, sessions.c.seen_at).join(sessions).where(own, _is_live(IDLE_LIFE))
    with database.connect() as connection:
        row = connection.execute(query).first()
    if row and now - row.seen_at > SEEN_STEP:
        with database.begin() as connection:
            connection.execute(update(sessions).where(own).values(seen_at=now))
    return str(row.name) if row else None


def end_session(database: Engine, token: str) -> None:
    """Sign a session out."""
    with database.begin() as connection:
        connection.execute(delete(sessions).where(sessions.c.token_digest == hash_token(token)))


def _is_live(seen_within: timedelta) -> ColumnElement[bool]:
    now = read_clock()
    return (sessions.c.created_at > now - SESSION_LIFE) & (sessions.c.seen_at > now - seen_within)


def _read_hash(database: Engine, name: str) -> str | None:
    if not _NAME.fullmatch(_tidy(name)):
        return None
    with database.connect() as connection:
        known: str | None = connection.scalar(select(agents.c.password_hash).where(agents.c.key == fold_name(name)))
    return known


def _hash(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise CarloreError(f"A password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")
    return _HASHER.hash(_encode(password))


@cache
def _make_decoy() -> str:
    return _HASHER.hash(secrets.token_bytes())


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _encode(password: str) -> bytes:
    # A Chinese keyboard may give full-width forms of the same keys.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
