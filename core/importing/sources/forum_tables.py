"""A forum program's own tables of threads and posts, apart or joined, as far as its guests are shown them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import CarloreError
from core.importing.drafts import Drafter, Post
from core.importing.markup import convert_to_text, decode_entities, holds_hidden
from core.importing.posts import sort_posts
from core.importing.records import Extent, ImportOptions, Place, Record, group_on_disk, load_columns
from core.importing.sources.forum_columns import FORUMS, ForumTables, Layout
from core.importing.sources.spreadsheets import describe_mapping, drop_reply_mark, name_car
from core.importing.tables import Columns, Header, Sheet, fold_header, read_sheets
from core.importing.values import parse_count
from core.storage import Store
from core.threads import DEFAULT_SOURCE, Thread, ThreadKey

# What any table may have, and so one that an operator has added to a forum's own.
_THREAD_EXTRAS = ("title", "car", "brand", "board", "url", "source", "is_question")
_POST_EXTRAS = ("body", "author", "author_id", "created_at", "edited_at", "score", "accepted", "deleted")
# How pandas, SQLite and others tell a joined table's second column of one name from the first.
_COPY_MARK = re.compile(r"(?:[._:]\d|_[xy]| ?\(\d\))$")
_THREAD_ID = "thread.id"

Sheets = Iterator[tuple[Header, Iterator[tuple[int, dict[str, str]]]]]


class _Row(NamedTuple):
    """A thread or a post."""

    place: Place
    forum: str
    is_post: bool
    is_shown: bool
    fields: dict[str, Any]


def is_forum_table(path: Path, options: ImportOptions, given: Sheet | None) -> bool:
    """Tell whether a file has a forum program's own table. The reader of other tables words a fault."""
    with suppress(CarloreError):
        return any(_read_sheets(path, options, given, lambda _warning: None))
    return False


def _read_sheets(path: Path, options: ImportOptions, given: Sheet | None, warn: Callable[[str], None]) -> Sheets:
    match = partial(_match_columns, common=load_columns(options), chosen=options.columns)
    return read_sheets(path, {_THREAD_ID: ["thread_id"]}, [[_THREAD_ID]], warn=warn, given=given, match=match)


def _locate(names: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for at, name in enumerate(names):
        places[fold_header(_COPY_MARK.sub("", name))].append(at)
    return dict(places)


def _find_forum(places: Mapping[str, list[int]]) -> ForumTables | None:
    def has(names: str) -> bool:
        return all(fold_header(name) in places for name in names.split())

    return next((each for each in FORUMS if has(each.threads.columns["id"]) and any(map(has, each.signs))), None)


def _match_columns(names: Sequence[str], common: Columns, chosen: Mapping[str, str]) -> dict[str, int]:
    """Find `post.FIELD` and `thread.FIELD`. Of two columns of one name, the post's is nearer to its text."""
    if not (forum := _find_forum(places := _locate(names))):
        return {}

    def list_places(part: str, layout: Layout, extras: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
        own = {**layout.columns, **{state: state for state in layout.states}}
        for name in {**own, **dict.fromkeys(extras)}:
            aliases = own.get(name, "").split()
            if aliases and (name in layout.states or name == "title"):  # as a query may rename what both tables have
                aliases.insert(0, f"{part} {aliases[0]}")
            if name in extras:
                aliases = [*([] if name in chosen else aliases), *common[name]]
            if found := next(filter(None, (places.get(fold_header(alias)) for alias in aliases)), None):
                yield f"{part}.{name}", found

    posts, positions = dict(list_places("post", forum.posts, _POST_EXTRAS)), {}
    text_at = posts.get("post.body", [0])[0]
    if posts.keys() & {"post.body", "post.id"}:
        positions = {name: min(found, key=lambda at: abs(at - text_at)) for name, found in posts.items()}
    taken = set(positions.values())
    for name, found in list_places("thread", forum.threads, _THREAD_EXTRAS):
        if free := [at for at in found if at not in taken or (name == "thread.title" and "title" in chosen)]:
            positions[name] = free[0]
    return positions


@dataclass(slots=True)
class ForumReader:
    """Reads all such tables of an import together, since one may hide a thread whose posts are in another."""

    store: Store
    options: ImportOptions
    drafter: Drafter
    _listed: set[str] = field(default_factory=set)  # the forums whose threads' states are given

    def read(self, files: Mapping[Path, Sheet | None]) -> Iterator[Record]:
        """Give each thread's records, wherever its rows stand."""
        unlisted: dict[str, str] = {}
        with group_on_disk(row for path in files for row in self._read_rows(path, files[path])) as groups:
            for rows in groups:
                if rows[0].forum not in self._listed:
                    unlisted.setdefault(rows[0].place.file, rows[0].forum)
                yield from self._join([row for row in rows if not row.is_post], [row for row in rows if row.is_post])
        for file, name in unlisted.items():
            self.drafter.report.warn(
                f"{file} does not say which threads are deleted or hidden. "
                f"Name {name}'s table of threads, with all its columns, in the same command."
            )

    def _read_rows(self, path: Path, given: Sheet | None) -> Iterator[tuple[str, _Row]]:
        report, is_empty = self.drafter.report, True
        for header, rows in _read_sheets(path, self.options, given, report.warn):
            forum = _find_forum(_locate(header.names))
            assert forum
            report.mappings.append(f"{path}, a table of {forum.name}: {describe_mapping(header)}")
            if not (has_posts := "post.body" in header.positions) and "post.id" in header.positions:
                cause = f"no column named {forum.posts.columns['body']!r}. Name it with --map body=COLUMN"
                raise Place(str(path), header.line).refuse(cause)
            if is_listing := any(f"thread.{state}" in header.positions for state in forum.threads.states):
                self._listed.add(forum.name)
            for line, cells in rows:
                place, is_empty = Place(str(path), line, given.unit if given else "line"), False
                thread = self._read_row(place, forum, cells, is_post=False)
                if not (thread_id := self.drafter.read_id(Record(place, thread.fields), "id")):
                    raise place.refuse("the thread has no id")
                thread.fields.update(id=thread_id, is_listed=is_listing or not has_posts)
                key = f"{forum.name}\n{thread_id}"
                yield key, thread
                if has_posts and any(self._is_given(cells.get(name, "")) for name in ("post.id", "post.body")):
                    yield key, self._read_row(place, forum, cells, is_post=True)
        if is_empty:
            raise CarloreError(f"{path} holds no threads.")

    def _is_given(self, cell: str) -> bool:
        return bool(cell) and cell.lower() not in self.drafter.spellings.missing

    def _read_row(self, place: Place, forum: ForumTables, cells: Mapping[str, str], *, is_post: bool) -> _Row:
        part, layout = ("post.", forum.posts) if is_post else ("thread.", forum.threads)
        fields: dict[str, Any] = {name[len(part) :]: cell for name, cell in cells.items() if name.startswith(part)}
        states = {
            name: self._read_state(place, name, fields.pop(name), usual)
            for name, usual in layout.states.items()
            if name in fields
        }
        record, read_id = Record(place, fields), self.drafter.read_id
        fields["author"] = decode_entities(fields.get("author", ""))
        if read_id(record, "author_id") == forum.guest:
            fields |= {"author_id": None, "author": decode_entities(fields.get("guest", fields["author"]))}
        if read_id(record, "anonymous") == "1":
            fields |= {"author_id": None, "author": None}
        if "opens" in fields:
            fields["opens"] = read_id(record, "opens") == forum.opens
        fields |= {name: None for name in ("created_at", "edited_at", "post_id") if fields.get(name) in ("0", "0.0")}
        return _Row(place, forum.name, is_post, layout.is_shown(states), fields)

    def _read_state(self, place: Place, name: str, cell: str, usual: int | str) -> int | str:
        if isinstance(usual, str):
            return cell.lower()
        try:
            return (
                int(flag)
                if (flag := self.drafter.spellings.flags.get(cell.lower())) is not None
                else parse_count(cell, {})
            )
        except ValueError as error:
            raise place.refuse(f"{name}: {error}, so it is not known whether the row is public") from error

    def _join(self, threads: list[_Row], rows: list[_Row]) -> Iterator[Record]:
        place, forum = threads[0].place, next(each for each in FORUMS if each.name == threads[0].forum)
        about = {name: cell for row in threads for name, cell in row.fields.items() if cell}
        heading = {name: about.get(name) for name in ("id", *_THREAD_EXTRAS)} | {"car": name_car(about)["car"]}
        if self.options.site and not heading["url"]:
            heading["url"] = f"{self.options.site}/{forum.link.format(id=about['id'])}"
        posts = self._list_posts(rows)
        opens = bool(posts) and self._opens(posts[0], self.drafter.read_id(Record(place, about), "post_id"))
        is_hidden = not all(row.is_shown for row in threads)
        if posts and not about.get("is_listed"):
            if forum.name in self._listed and not self._find_stored(heading):
                for post in posts:
                    self.drafter.report.skip(post.place, "its thread is not in the table of threads", "reply")
                return
            if posts[0].fields["is_hidden"]:
                stored = self._find_stored(heading)
                first = self.drafter.read_id(posts[0], "id")
                is_hidden = stored.post_id == first and not stored.orphaned if stored else opens
        if is_hidden:
            yield Record(place, heading | {"deleted": True})
        elif opens:
            subject = "" if posts[0].fields["is_hidden"] else posts[0].fields.get("title")
            yield Record(posts[0].place, heading | {"title": heading["title"] or subject}, posts, Extent.POSTS)
        else:
            if heading["title"]:
                yield Record(place, about | heading)
            if posts:
                yield Record(posts[0].place, heading | {"title": None}, posts, Extent.LATER_POSTS)

    def _list_posts(self, rows: list[_Row]) -> list[Record]:
        """Put posts in order. One that has become hidden, or all of whose text has, is deleted."""
        posts = []
        for row in rows:
            fields: dict[str, Any] = row.fields | {"is_hidden": not row.is_shown}
            try:
                if not row.is_shown or (holds_hidden(fields["body"]) and not convert_to_text(fields["body"])):
                    fields |= {"body": "", "deleted": True}
            except ValueError as error:
                raise row.place.refuse(f"body: {error}") from error
            posts.append(Record(row.place, fields))
        marks = [Post(id=self.drafter.read_id(post, "id"), created_at=self.drafter.read_time(post)) for post in posts]
        return [posts[at] for at in sort_posts(marks)]

    def _opens(self, earliest: Record, first_id: str | None) -> bool:
        """Tell whether a thread's first post is here, or only later ones."""
        if first_id and (own_id := self.drafter.read_id(earliest, "id")):
            # phpBB names the first post that is shown.
            is_earlier = (len(own_id), own_id) < (len(first_id), first_id)
            return own_id == first_id or (is_earlier and bool(earliest.fields["is_hidden"]))
        subject = earliest.fields.get("title", "")
        return bool(earliest.fields.get("opens", subject == drop_reply_mark(subject, self.drafter.spellings)))

    def _find_stored(self, heading: Mapping[str, Any]) -> Thread | None:
        key = ThreadKey(heading["source"] or self.drafter.source or DEFAULT_SOURCE, heading["id"])
        return self.store.read_threads([key]).get(key)
