"""Which member a name or an id stands for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from sqlalchemy import Connection, func, select, union, union_all

from core.errors import CarloreError
from core.parsing.reader import Reader
from core.storage import tables
from core.storage.tombstones import Tombstones, fold_author
from core.threads import Reply, Thread, ThreadKey

BY_ID, BY_NAME = "id:", "name:"
MOST_CHOICES = 10  # a placeholder such as "Deleted Account" can stand for thousands


@dataclass(slots=True)
class Author:
    """A member of one source, or with no `id` the posts that have only a name."""

    source: str
    id: str | None
    names: set[str] = field(default_factory=set)
    posts: int = 0

    def describe(self) -> str:
        """Say how to pick this member, and who they are."""
        choice = f"{BY_ID}{self.id}" if self.id else f"{BY_NAME}{min(self.names)}"
        about = [*map(repr, sorted(self.names)), f"posts: {self.posts}"]
        return f"--author {choice!r} --source {self.source!r} ({', '.join(about)})"


@dataclass(frozen=True, slots=True)
class Choice:
    """Whom a command means, their tombstones, and the posts with no id that may be theirs or a namesake's."""

    authors: list[Author]
    digests: set[str]
    doubtful: list[Author]

    def opened(self, thread: Thread) -> bool:
        """Tell whether a thread is the member's, and not one in which their reply only stands first."""
        return self.wrote(thread.source, thread.opening) and not thread.orphaned

    def wrote(self, source: str, post: Reply) -> bool:
        """Tell whether a post is the member's."""
        return any(
            author.source == source
            and author.id == (post.author_id or None)
            and (author.id or post.author in author.names)
            for author in self.authors
        )


def list_authors(connection: Connection, source: str | None = None) -> list[Author]:
    """List everyone who wrote a stored post, with each name that they wrote under."""
    posts = union_all(*(select(*t.c["source", "author_id", "author"]) for t in (tables.threads, tables.replies)))
    columns = posts.subquery().c
    found: dict[tuple[str, str | None, str], Author] = {}
    query = select(columns.source, columns.author_id, columns.author, func.count()).group_by(*columns)
    for of, author_id, name, count in connection.execute(query):
        if source in (None, of) and (author_id or name):
            key = of, author_id or None, "" if author_id else fold_author(name)
            author = found.setdefault(key, Author(of, author_id or None))
            author.names.update(filter(None, [name]))
            author.posts += count
    return sorted(found.values(), key=lambda author: (author.source, -author.posts, author.id or ""))


def find_member_ids(connection: Connection, name: str) -> set[tuple[str, str | None]]:
    """Find the source and the id, if any, of each member who wrote under exactly this name."""
    queries = (select(t.c.source, t.c.author_id).where(t.c.author == name) for t in (tables.threads, tables.replies))
    return {(source, author_id) for source, author_id in connection.execute(union(*queries))}


def find_threads(connection: Connection, authors: Iterable[Author]) -> Iterator[ThreadKey]:
    """Find the threads that some members wrote in."""
    for author in authors:
        for table, column in ((tables.threads, "id"), (tables.replies, "thread_id")):
            by_name = table.c.author.in_(author.names) & (func.coalesce(table.c.author_id, "") == "")
            query = select(table.c[column]).where(table.c.source == author.source).distinct()
            found = connection.scalars(query.where(table.c.author_id == author.id if author.id else by_name))
            yield from (ThreadKey(author.source, thread_id) for thread_id in found)


def choose_author(
    connection: Connection, tombstones: Tombstones, reader: Reader, given: str, source: str | None
) -> Choice:
    """Find the member of a name or an id, and refuse one that stands for nobody or for several."""
    everyone, folded = list_authors(connection, source), cache(fold_author)
    bearers: defaultdict[str, list[Author]] = defaultdict(list)
    for author in everyone:
        for name in set(map(folded, author.names)):
            bearers[name].append(author)
    by_id = [author for author in everyone if author.id in (given, given.removeprefix(BY_ID))]
    by_name = bearers[folded(given)] or [a for a in bearers[folded(given.removeprefix(BY_NAME))] if not a.id]
    if not by_id and not by_name:
        if not _was_forgotten(tombstones, given, source):
            raise CarloreError(f"No stored post is by {given!r}{f' in {source}' if source else ''}.")
        return Choice([], set(), [])
    _refuse_several(tombstones, given, by_id, by_name)
    chosen, doubtful, digests = [*by_id] or [*by_name], list[Author](), set[str]()
    for author in [author for author in chosen if author.id]:
        digests |= {tombstones.digest("member", scope, author.id) for scope in (author.source, None)}
        for name in set(map(folded, author.names)):
            if reader.says("no_author", name) and name != folded(given):
                continue
            others = [each for each in bearers[name] if each.source == author.source and each is not author]
            digests |= {tombstones.digest("bore", scope, name) for scope in (author.source, None)}
            if any(other.id for other in others):
                doubtful += [other for other in others if not other.id]
            else:
                chosen += [other for other in others if other not in chosen]
                digests.add(tombstones.digest("name", author.source, name))
    if not by_id:
        digests.update(_digest_name(tombstones, given, source, by_name, bearers))
    return Choice(chosen, digests, doubtful)


def _was_forgotten(tombstones: Tombstones, given: str, source: str | None) -> bool:
    """Tell a repeat from a typo. The tombstones of an id or a borne name with no source serve only for this."""
    name = given.removeprefix(BY_NAME)
    by_id = tombstones.holds("member", source, given.removeprefix(BY_ID))
    return by_id or tombstones.holds_author(source, name) or tombstones.holds("bore", source, fold_author(name))


def _refuse_several(tombstones: Tombstones, given: str, by_id: list[Author], by_name: list[Author]) -> None:
    """Let a name stand for one member in each source, and an id for one member in all."""
    known = [author for author in by_name if author.id]
    choices = [*by_id, *(author for author in by_name if author not in by_id)]
    if len(choices) > 1 if by_id else len({author.source for author in known}) < len(known):
        problem = "stands for several members"
    elif any(_meant_another(tombstones, given, author) for author in choices):
        problem = "has also stood for a member who is forgotten already"
    else:
        return
    listed = "; ".join(author.describe() for author in choices[:MOST_CHOICES])
    more = f"; and {len(choices) - MOST_CHOICES} more" if len(choices) > MOST_CHOICES else ""
    raise CarloreError(f"{given!r} {problem}, so nothing was forgotten. Pick one with {listed}{more}.")


def _meant_another(tombstones: Tombstones, given: str, author: Author) -> bool:
    """Tell whether the command may be a repeat, which must not take a namesake of the member whom it meant."""
    if given.startswith((BY_ID, BY_NAME)) or tombstones.holds_author(author.source, None, author.id):
        return False
    was_id = tombstones.holds("member", author.source, given)
    return was_id or tombstones.holds("bore", author.source, fold_author(given))


def _digest_name(
    tombstones: Tombstones, given: str, source: str | None, by_name: list[Author], bearers: dict[str, list[Author]]
) -> Iterator[str]:
    """Keep a name out, and where no id is known for it, keep it out whatever id a later import brings."""
    name = fold_author(given if bearers[fold_author(given)] else given.removeprefix(BY_NAME))
    with_ids = {author.source for author in bearers[name] if author.id}
    yield tombstones.digest("name" if with_ids else "author", source, name)
    yield from (tombstones.digest("author", a.source, name) for a in by_name if a.source not in with_ids)
