"""What the reader of forums' databases needs to know of a platform."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Select, Table

from core.importing.markup import convert_to_text

convert_bbcode_post = partial(convert_to_text, is_bbcode=True)

Query = Select[Any] | Select[*tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class Board:
    """A board, or a category of boards. `closed` says why a guest cannot read it, or why that cannot be told."""

    id: int
    name: str
    parent: int | None = None
    closed: str | None = None


def close_children(boards: Iterable[Board], is_inherited: Callable[[Board], bool] = lambda _: True) -> list[Board]:
    """Close each board that stands, however deep, in a closed one whose lock `is_inherited`."""
    by_id = {board.id: board for board in boards}

    def inherit(board: Board) -> Board:
        above, seen = board, {board.id}
        while not board.closed and above.parent in by_id and above.parent not in seen:
            seen.add((above := by_id[above.parent]).id)
            if above.closed and is_inherited(above):
                return replace(board, closed=f"it stands in {above.name}, which is closed")
        return board

    return list(map(inherit, by_id.values()))


@dataclass(frozen=True, slots=True)
class Schema:
    """A forum's tables, by their names without the prefix."""

    connection: Connection
    prefix: str
    names: frozenset[str]
    metadata: MetaData = field(default_factory=MetaData)

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __getitem__(self, name: str) -> Table:
        """Give a table with the columns that it has on this forum."""
        return Table(self.prefix + name, self.metadata, autoload_with=self.connection, resolve_fks=False)

    def explain_missing(self, names: Iterable[str]) -> str | None:
        """Say why a board is closed if any of these tables of permissions is not there for this user."""
        missing = ", ".join(self.prefix + name for name in names if name not in self)
        return f"its permissions cannot be told without {missing}" if missing else None

    def fetch(self, query: Query) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run a small query."""
        return self.connection.execute(query).all()


@dataclass(frozen=True, slots=True)
class Platform:
    """A forum program's tables, as queries of what its guests are shown.

    `select_threads` gives the visible threads of all boards, with the labels `id`, `board` and `title`, and any of
    `tag` (a prefix's text), `solution` (a post's id), `first_post` (the same) and `is_question`.

    `select_posts` gives one query for each table of posts, of the visible ones, with the labels `id`, `thread`, `body`
    and `created_at`, and any of `author`, `author_id`, `edited_at`, `score` and `opens` (true of a thread's first).

    Times are seconds since 1970. The reader adds its own conditions and order to both.
    """

    name: str
    signs: Mapping[str, Sequence[str]]  # tables, without the prefix, with columns that no other platform's have
    link: str  # a thread's address after the site's, with `{id}`
    list_boards: Callable[[Schema], list[Board]]
    select_threads: Callable[[Schema], Query]
    select_posts: Callable[[Schema], Sequence[Query]]
    convert_body: Callable[[str], str] = convert_bbcode_post  # to the plain text that a guest is shown
