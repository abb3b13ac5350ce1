"""A read-only connection to a forum's database, and which platform made its tables."""

import importlib
import os
import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchTableError

from core.errors import CarloreError
from core.importing import databases
from core.importing.databases.platform import Platform, Schema
from core.importing.secrets import read_secret

PASSWORD_VARIABLE = "CARLORE_FORUM_PASSWORD"
NO_PREFIX = "none"  # a URL drops a blank parameter
CONNECT_SECONDS, QUERY_SECONDS = 10, 300

_DRIVERS = {
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}
# Passwords are pasted with their @, / and #. Read any other way, a part of one would be shown as the host.
_PASSWORD = re.compile(r"(?<=://)([^:/]*):(.*)@(?=[^@]*$)", re.DOTALL)
_FORM = "A forum's database must look like mysql://user@host/name or postgresql://user@host/name."


def parse_address(address: str) -> URL:
    """Read a database's URL, and never repeat a wrong one, which may hold a password."""
    try:
        url = make_url(_PASSWORD.sub(lambda found: f"{found[1]}:{quote(unquote(found[2]), safe='')}@", address.strip()))
    except (ArgumentError, ValueError):
        raise CarloreError(_FORM) from None
    backend, passwords = url.get_backend_name().lower(), ("password", "passwd")
    if backend not in _DRIVERS or not url.database:
        raise CarloreError(_FORM)
    password = url.password or next((str(url.query[name]) for name in passwords if name in url.query), None)
    return url.set(drivername=backend, password=password).difference_update_query(passwords)


def name_address(url: URL) -> str:
    """Spell a database's URL without its password."""
    return url._replace(password=None).render_as_string()


def add_password(url: URL, home: Path | None, *, is_scheduled: bool) -> URL:
    """Take the password from the URL, the environment or an earlier import. A scheduled sync prefers the last."""
    given, kept = os.environ.get(PASSWORD_VARIABLE), read_secret(home, name_address(url))
    return url.set(password=url.password or (kept or given if is_scheduled else given or kept))


def list_platforms() -> list[Platform]:
    """List the platforms that the modules of this package describe."""
    names = (module.name for module in pkgutil.iter_modules(databases.__path__, f"{databases.__name__}."))
    return [module.PLATFORM for module in map(importlib.import_module, names) if hasattr(module, "PLATFORM")]


@contextmanager
def open_forum(url: URL) -> Iterator[tuple[Platform, Schema]]:
    """Connect so that the server itself refuses any write, and turn each fault of the database into one line."""
    is_mysql, name = _DRIVERS[url.drivername].startswith("mysql"), name_address(url)
    arguments: dict[str, object] = {"connect_timeout": CONNECT_SECONDS}
    if is_mysql:
        arguments |= {"read_timeout": QUERY_SECONDS, "init_command": "SET SESSION TRANSACTION READ ONLY"}
        arguments["password"] = (url.password or "").encode()  # which the driver would take for Latin-1
    else:
        arguments["options"] = f"-c default_transaction_read_only=on -c statement_timeout={QUERY_SECONDS}s"
    try:
        driven = url.set(drivername=_DRIVERS[url.drivername]).difference_update_query(["prefix"])
        connection = create_engine(driven, poolclass=NullPool, connect_args=arguments).connect()
    except ModuleNotFoundError:
        raise CarloreError("PostgreSQL needs its driver: pip install 'carlore[postgresql]'.") from None
    except (DBAPIError, TypeError, OSError) as error:
        hint = "" if url.password else f" Any password goes in {PASSWORD_VARIABLE}."
        raise CarloreError(f"Cannot connect to {name}: {_explain(error, url)}.{hint}") from None
    try:
        with connection:
            yield _find_platform(connection, name, url.query.get("prefix"))
    except NoSuchTableError as error:
        raise CarloreError(f"{name} has no table {error} that this user may read.") from None
    except DBAPIError as error:
        cause = f"Reading {name} failed: {_explain(error, url)}"
        raise CarloreError(f"{cause}. What was read is kept: run the import again to go on.") from None


def _explain(error: Exception, url: URL) -> str:
    """Give the driver's own words, without the statement that SQLAlchemy adds."""
    cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
    words = str(cause.args[-1] if cause.args else cause).strip().partition("\n")[0].rstrip(".")
    return words.replace(url.password, "***") if url.password else words


def _find_platform(connection: Connection, name: str, wanted: object) -> tuple[Platform, Schema]:
    tables, found = inspect(connection).get_table_names(), []
    for platform in list_platforms():
        first = next(iter(platform.signs))
        for prefix in (table.removesuffix(first) for table in tables if table.endswith(first)):
            schema = Schema(
                connection, prefix, frozenset(t.removeprefix(prefix) for t in tables if t.startswith(prefix))
            )
            signs = platform.signs.items()
            if wanted in (None, prefix or NO_PREFIX) and all(
                t in schema and set(own) <= set(schema[t].c.keys()) for t, own in signs
            ):
                found.append((platform, schema))
    if not found:
        known = ", ".join(platform.name for platform in list_platforms())
        raise CarloreError(f"This user can read no tables in {name} of a platform that Carlore knows: {known}.")
    if found[1:]:
        listed = ", ".join(f"?prefix={schema.prefix or NO_PREFIX} ({platform.name})" for platform, schema in found)
        raise CarloreError(f"{name} holds several forums: end its URL with one of {listed}.")
    return found[0]
