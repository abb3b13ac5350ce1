"""The keys with which programs ask. Only a key's digest is kept."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, DateTime, Engine, Integer, String, Table, Text, delete, exc, insert, select

from core.errors import CarloreError
from core.storage.tables import chat_metadata, read_clock

MAX_NAME_LENGTH = 40
PREFIX = "carlore_"  # by which a scanner for leaked secrets can know one

_NAME = re.compile(rf"\w[\w.@ -]{{0,{MAX_NAME_LENGTH - 1}}}")

keys = Table(
    "api_keys",
    chat_metadata,
    Column("name", Text, primary_key=True),
    Column("digest", String(64), nullable=False, unique=True),
    Column("per_minute", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Key:
    """What is known of a key."""

    name: str
    digest: str
    per_minute: int
    created_at: datetime


def hash_token(token: str) -> str:
    """Give what is stored in place of a key or a session's token."""
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()


def add_key(database: Engine, name: str, per_minute: int) -> str:
    """Make a key, and give it this once."""
    if not _NAME.fullmatch(name := name.strip()):
        raise CarloreError(f"A key's name has 1 to {MAX_NAME_LENGTH} letters, digits, spaces or . @ - signs.")
    key = PREFIX + secrets.token_hex(24)
    row = {"name": name, "digest": hash_token(key), "per_minute": per_minute, "created_at": read_clock()}
    try:
        with database.begin() as connection:
            connection.execute(insert(keys).values(row))
    except exc.IntegrityError:
        raise CarloreError(f"There is a key named {name} already: remove it, or choose another name.") from None
    return key


def remove_key(database: Engine, name: str) -> None:
    """Delete a key, which is refused from the next request on."""
    with database.begin() as connection:
        if not (
            _NAME.fullmatch(name.strip())
            and connection.execute(delete(keys).where(keys.c.name == name.strip())).rowcount
        ):
            raise CarloreError("There is no key of that name: `carlore keys list` names them.")


def list_keys(database: Engine) -> list[Key]:
    """List the keys by name."""
    with database.connect() as connection:
        return [Key(*row) for row in connection.execute(select(keys).order_by(keys.c.name))]


def find_key(database: Engine, key: str) -> Key | None:
    """Look up the key that a request bears."""
    with database.connect() as connection:
        row = connection.execute(select(keys).where(keys.c.digest == hash_token(key))).first()
    return Key(*row) if row else None
