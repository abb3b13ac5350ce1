"""Syncing from a forum's own database: its open boards, and of their threads those that have changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Subquery, Text, cast, func, select

from core.errors import CarloreError
from core.importing.boards import know_boards
from core.importing.databases.connecting import add_password, name_address, open_forum, parse_address
from core.importing.databases.platform import Board, Platform, Schema
from core.importing.drafts import MAX_NAME_LENGTH, Drafter, load_spellings
from core.importing.importer import check_source, save_drafts
from core.importing.markup import append_tags, convert_to_text, decode_entities, tidy_text
from core.importing.records import (
    SAMPLE_SIZE,
    Extent,
    ImportOptions,
    ImportReport,
    Place,
    Record,
    count_nouns,
    name_site,
)
from core.importing.secrets import keep_secret
from core.importing.values import check_length
from core.storage import Store
from core.storage.rows import BATCH_SIZE
from core.storage.store import list_forums, read_choices, read_versions, record_versions, remember_forum, remove_topics
from core.threads import ThreadKey, make_id

POSTS_A_BATCH = 5000  # in memory at once, unless one thread has more

Fields = Mapping[Any, Any]


def _decode(value: object) -> str:
    """Give a column's text. Some platforms keep UTF-8 in binary columns."""
    return tidy_text(
        value.decode(errors="replace") if isinstance(value, bytes) else "" if value is None else str(value)
    )


@dataclass(frozen=True, slots=True)
class _Tables:
    """A forum's visible threads and posts. The server sums each thread up, so only changed ones cross the network."""

    schema: Schema
    threads: Subquery
    posts: Sequence[Subquery]

    def _check(self, rows: Subquery) -> ColumnElement[Any]:
        """Hash all of a row, since a moderator's edit may leave no time."""
        if self.schema.connection.dialect.name == "postgresql":
            return func.hashtext(func.concat_ws("|", *(cast(column, Text) for column in rows.c)))
        return func.crc32(func.concat_ws("|", *map(func.crc32, rows.c)))

    def count_threads(self) -> dict[int, int]:
        """Count each board's visible threads."""
        board = self.threads.c.board
        return {row[0]: row[1] for row in self.schema.fetch(select(board, func.count()).group_by(board))}

    def list_versions(self, boards: Collection[int]) -> Iterator[tuple[int, int, int, str]]:
        """Give the id, board, number of posts and checksum of each thread of some boards that shows any post."""
        threads = self.threads
        query = (
            select(threads.c.id, threads.c.board, self._check(threads))
            .where(threads.c.board.in_(boards))
            .order_by(threads.c.id)
        )
        last = -1
        while page := self.schema.fetch(query.where(threads.c.id > last).limit(BATCH_SIZE)):
            last, sums = page[-1][0], defaultdict(list)
            for posts in self.posts:
                summed = select(posts.c.thread, func.count(), func.sum(self._check(posts))).group_by(posts.c.thread)
                for thread, count, check in self.schema.fetch(
                    summed.where(posts.c.thread.in_([row[0] for row in page]))
                ):
                    sums[thread].append((count, int(check)))
            # A transaction that stays open makes a busy forum's server keep every old row.
            self.schema.connection.rollback()
            for thread, board, check in page:
                if own := sums.get(thread):
                    yield thread, board, sum(count for count, _ in own), f"{check} {own}"

    def read(self, ids: Collection[int], boards: Collection[int]) -> Iterator[tuple[Fields, list[Fields]]]:
        """Read some threads, each with its posts in the order in which they were written."""
        found: dict[int, list[Fields]] = defaultdict(list)
        for posts in self.posts:
            for row in self.schema.fetch(select(posts).where(posts.c.thread.in_(ids))):
                found[row.thread].append(row._mapping)
        query = select(self.threads).where(self.threads.c.id.in_(ids), self.threads.c.board.in_(boards))
        for row in self.schema.fetch(query):
            if row.id in found:
                yield row._mapping, sorted(found[row.id], key=lambda post: (post["created_at"] or 0, post["id"]))


class _Recorder:
    """Turns a platform's rows into records."""

    def __init__(
        self, platform: Platform, site: str, boards: Sequence[Board], store: Store, options: ImportOptions
    ) -> None:
        self._platform, self._site = platform, site
        self._name_car = know_boards(store, options.home)
        by_id = {board.id: board for board in boards}
        self._board_cars = {board.id: self._name_car(*_list_headings(board, by_id)) for board in boards}

    def name_version(self, board: int, check: str) -> str:
        """Name all that a thread's record is made from."""
        return make_id(self._site, self._board_cars[board], check)

    def record(self, thread: Fields, posts: Sequence[Fields], report: ImportReport) -> Record:
        """Describe a thread. Where its opening post is hidden, no reply takes that post's place."""
        place, tag = Place(self._site, thread["id"], "thread"), convert_to_text(_decode(thread.get("tag")))
        is_told = thread.get("first_post") or "opens" in posts[0]
        first = next((p for p in posts if not is_told or p.get("opens") or p["id"] == thread.get("first_post")), None)
        opening: dict[str, Any] = self._read_post(place, first, report) if first else {"body": "", "verbatim": True}
        replies = [
            Record(place, self._read_post(place, post, report) | {"accepted": post["id"] == thread.get("solution")})
            for post in posts
            if post is not first
        ]
        fields = opening | {
            "id": thread["id"],
            "post_id": opening.get("id"),
            "title": decode_entities(_decode(thread["title"])),
            "body": append_tags(opening["body"], [tag] if tag else []),
            "car": (tag and self._name_car(tag)) or self._board_cars.get(thread["board"]),
            "url": f"{self._site}/{self._platform.link.format(id=thread['id'])}",
            "is_question": True if thread.get("is_question") else None,
        }
        return Record(place, fields, replies, Extent.WHOLE)

    def _read_post(self, place: Place, post: Fields, report: ImportReport) -> dict[str, Any]:
        try:
            body = self._platform.convert_body(check_length(_decode(post["body"])))
        except ValueError as error:  # one member's post must not stop every sync
            report.warn(f"{place.file}, thread {place.number}: post {post['id']} is left out, as {error}.")
            body = ""
        return {
            "id": post["id"],
            "body": body,
            "verbatim": True,
            "author": decode_entities(_decode(post.get("author")))[:MAX_NAME_LENGTH],
            "author_id": post.get("author_id"),
            "created_at": post["created_at"] or None,
            "edited_at": post.get("edited_at") or None,
            "score": post.get("score"),
        }


def _list_headings(board: Board, by_id: Mapping[int, Board]) -> list[str]:
    """List a board's name, and those of the boards that it stands in."""
    line = [board]
    while (parent := by_id.get(line[-1].parent or -1)) and parent not in line:
        line.append(parent)
    return [each.name for each in line]


def _find_boards(boards: Sequence[Board], names: Sequence[str]) -> list[int]:
    """Find the boards that the operator names, by their ids or else their names."""
    ids = []
    for name in (name.strip() for name in names):
        found = [b for b in boards if str(b.id) == name] or [b for b in boards if b.name.casefold() == name.casefold()]
        if len(found) != 1:
            cause = f"fits boards {', '.join(str(board.id) for board in found)}" if found else "is no board"
            raise CarloreError(f"--board {name!r} {cause}: --dry-run lists the boards, with their numbers.")
        ids.append(found[0].id)
    return ids


def _describe_boards(
    boards: Sequence[Board], counts: Mapping[int, int], taken: Collection[int], every: bool
) -> list[str]:
    """Word which boards are in and which are out or, unless `every`, only those whose threads are left out."""
    lines = []
    for board in boards:
        line = f"board {board.id}, {board.name}: {count_nouns(counts.get(board.id, 0), 'thread')}"
        if board.id in taken and every:
            lines.append(f"In:  {line}{' (closed, but named by --board)' if board.closed else ''}")
        elif board.id not in taken and (every or counts.get(board.id)):
            lines.append(f"Out: {line} ({board.closed})")
    if strays := sum(count for board, count in counts.items() if all(board != each.id for each in boards)):
        lines.append(f"Out: {count_nouns(strays, 'thread')} in no board")
    return lines


def _check_move(store: Store, tables: _Tables, source: str, known: Collection[str], name: str) -> None:
    """Let a source change its address only for the same forum, since syncing another would replace its threads."""
    sample = store.read_threads(ThreadKey(source, key) for key in islice(known, SAMPLE_SIZE) if key.isdecimal())
    query = select(*tables.threads.c["id", "title"]).where(tables.threads.c.id.in_([int(key.id) for key in sample]))
    titles = {(str(row.id), decode_entities(_decode(row.title))) for row in tables.schema.fetch(query)}
    if known and titles.isdisjoint((thread.id, thread.title) for thread in sample.values()):
        raise CarloreError(f"The source {source!r} holds another forum: give {name} its own --source NAME.")


def _batch_changes(
    versions: Iterator[tuple[int, int, int, str]], known: dict[str, str], recorder: _Recorder, report: ImportReport
) -> Iterator[dict[int, str]]:
    """Batch the threads whose version is new, and take every listed one out of `known`."""
    batch, posts = dict[int, str](), 0
    for thread, board, count, check in versions:
        if known.pop(str(thread), None) == (version := recorder.name_version(board, check)):
            report.unchanged += 1
            continue
        batch[thread], posts = version, posts + count
        if len(batch) >= BATCH_SIZE or posts >= POSTS_A_BATCH:
            yield batch
            batch, posts = {}, 0
    if batch:
        yield batch


def sync_database(store: Store, address: str, source: str | None, options: ImportOptions) -> ImportReport:
    """Bring a source in line with what a forum shows its guests, a batch at a time, and remember it for later syncs."""
    url, report = parse_address(address), ImportReport()
    name, forums = name_address(url), list_forums(store)
    choices = read_choices(store, name)
    if not (site := options.site or choices.get("site")):
        raise CarloreError(f"{name} needs the forum's address, for its links: add --site https://forum.example.com.")
    source = check_source(source) or forums.get(name) or name_site(site)
    url, known = add_password(url, options.home, is_scheduled=options.boards is None), read_versions(store, source)
    with open_forum(url) as (platform, schema):
        boards = [replace(board, name=decode_entities(_decode(board.name))) for board in platform.list_boards(schema)]
        named = choices.get("boards", []) if options.boards is None else _find_boards(boards, options.boards)
        taken = [board.id for board in boards if not board.closed or board.id in named]
        posts = [query.subquery() for query in platform.select_posts(schema)]
        tables = _Tables(schema, platform.select_threads(schema).subquery(), posts)
        if any(other != name and own == source for other, own in forums.items()):
            _check_move(store, tables, source, known, name)
        report.mappings.append(f"{name}: {platform.name}, with the table prefix {schema.prefix!r}")
        report.mappings += _describe_boards(boards, tables.count_threads(), taken, every=options.dry_run)
        if not options.dry_run:
            remember_forum(store, name, source, {"site": site, "boards": named})
            if url.password:
                keep_secret(options.home, name, url.password)
        recorder, drafter = (
            _Recorder(platform, site, boards, store, options),
            Drafter(load_spellings(options.home), report, source),
        )
        for batch in _batch_changes(tables.list_versions(taken), known, recorder, report):
            records = [recorder.record(thread, own, report) for thread, own in tables.read(batch, taken)]
            drafts = [draft for draft in map(drafter.draft, records) if draft]
            # A thread is read whole, so a post that it lacks has been deleted.
            save_drafts(store, ([draft] for draft in drafts), report, replace(options, replace=True))
            read = {draft.key.id for draft in drafts}
            known |= {str(thread): "" for thread in batch if str(thread) not in read}  # gone meanwhile, or blank now
            if not options.dry_run:
                record_versions(store, source, {key: batch[int(key)] for key in read})
    report.removed += remove_topics(store, source, known, dry_run=options.dry_run)
    return report
