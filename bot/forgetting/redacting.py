"""Taking forgotten words out of what visitors and agents wrote, where no citation leads to them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Engine, Table, select, update

from bot.conversations.feedback import fixes, questions, votes
from bot.conversations.store import buttons, messages
from bot.conversations.tickets import tickets
from core.language import HAN
from core.storage.curation import pins
from core.storage.fingerprints import Fingerprints
from core.storage.quotations import Cutter, rate_zipf
from core.storage.rows import BATCH_SIZE
from core.text.words import stem

FILLER = "…"

REDACTED: dict[Table, tuple[str, ...]] = {
    messages: ("text", "content"),
    buttons: ("title", "target"),
    questions: ("text", "topic", "terms"),
    votes: ("text", "topic", "terms"),
    fixes: ("text", "topic", "terms", "solution"),
    tickets: ("question",),
    pins: ("question", "needs", "text"),
}


@dataclass(frozen=True)
class Redactor:
    """Knows forgotten passages by their fingerprints, and the rare `words` that have left the forum with them."""

    fingerprints: Fingerprints
    words: Collection[str] = ()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = sorted({form for word in self.words for form in (word, stem(word))}, key=len, reverse=True)
        latin = "|".join(re.escape(form) for form in forms if not HAN.match(form) and not _is_everyday(form))
        chinese = "|".join(re.escape(form) for form in forms if HAN.match(form))
        return re.compile(rf"(?<![a-z0-9])(?:{latin or '(?!)'})s?(?![a-z0-9])|{chinese or '(?!)'}", re.IGNORECASE)

    def holds(self, value: Any) -> bool:
        """Tell whether a text, or any text in a JSON value, has forgotten words."""
        text = "\n".join(_list_texts(value))
        return bool(self.redact(text) != text)

    def redact(self, value: Any) -> Any:
        """Put an ellipsis in the place of the forgotten words of a text or a JSON value."""
        if isinstance(value, str):
            return self._pattern.sub(FILLER, Cutter(self.fingerprints).cut(value, filler=FILLER))
        if isinstance(value, dict):
            return {key: self.redact(each) for key, each in value.items()}
        return [self.redact(each) for each in value] if isinstance(value, list) else value


def _is_everyday(form: str) -> bool:
    return rate_zipf(form) > 0  # the stem of a rare word may be a common one


def _list_texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _list_texts(each)


def redact_conversations(database: Engine, redactor: Redactor) -> int:
    """Redact messages, buttons, logged questions, tickets and pins, and count the pins among them."""
    with database.connect() as connection:  # reading takes long, and must not keep turns from being stored
        found = {table: list(_find_rows(connection, table, redactor)) for table in REDACTED}
    with database.begin() as connection:
        for table, rows in found.items():
            for row in rows:
                own = (column == row[column.name] for column in table.primary_key)
                values = {name: redactor.redact(row[name]) for name in REDACTED[table]}
                connection.execute(update(table).where(*own).values(values))
    return len(found[pins])


def _find_rows(connection: Connection, table: Table, redactor: Redactor) -> Iterator[dict[str, Any]]:
    query = select(*table.primary_key, *table.c[REDACTED[table]]).execution_options(yield_per=BATCH_SIZE)
    for row in connection.execute(query).mappings():
        if redactor.holds([row[name] for name in REDACTED[table]]):
            yield dict(row)
