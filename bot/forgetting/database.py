"""Removing a thread or a member's posts from the database for good."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, insert

from bot.conversations.store import ConversationStore
from bot.forgetting.authorship import Origin, Search, list_origins
from bot.forgetting.redacting import REDACTED, Redactor, redact_conversations
from core.cars import load_car_finder
from core.errors import CarloreError
from core.parsing.reader import Reader, load_reader
from core.storage import rows, tables
from core.storage.authors import Author, choose_author, find_threads
from core.storage.curation import hide_quote, list_hidden_quotes
from core.storage.database import begin_writing, raise_revision
from core.storage.fingerprints import Fingerprints
from core.storage.store import Store
from core.storage.tombstones import (
    Tombstones,
    Trait,
    has_made_id,
    insert_tombstones,
    is_edit_of,
    list_traits,
    select_tombstones,
)
from core.threads import Reply, Thread, ThreadKey, make_id

THREADS_A_SEARCH = 100  # enough to share the cost of calling numpy, and few enough that their hashes fit in memory


@dataclass(frozen=True, slots=True)
class ForgetCounts:
    """How much was removed, and how many other posts and pins lost a quotation. All are 0 after a repeat."""

    threads: int
    replies: int
    quotations: int = field(default=0, compare=False)
    pins: int = field(default=0, compare=False)
    earlier: Sequence[ThreadKey] = field(default=(), compare=False)  # threads that had some of the words first
    doubtful: Sequence[Author] = field(default=(), compare=False)  # see `Choice`


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The home whose word lists apply, and what clears the places outside the database of forgotten words.

    `clear` is called before the posts go, as a repeat after a crash no longer knows their words, and again after.
    """

    home: Path | None = None
    clear: Callable[[Redactor], None] = lambda _: None


@dataclass(frozen=True, slots=True)
class _Request:
    threads: list[Thread]  # those that have a post to forget
    goes_whole: Callable[[Thread], bool]
    is_chosen: Callable[[str, Reply], bool]
    digests: set[str]


_NOWHERE = Surroundings()


def forget_thread(
    store: Store, thread_id: str, source: str | None = None, around: Surroundings = _NOWHERE
) -> ForgetCounts:
    """Remove a thread with its replies, and their quotations. An id that two sources have needs its source."""

    def find(connection: Connection, tombstones: Tombstones, _reader: Reader) -> _Request:
        found = rows.select_threads(connection, tables.threads.c.id == thread_id)
        found = [thread for thread in found if source in (None, thread.source)]
        if len(found) > 1:
            sources = ", ".join(thread.source for thread in found)
            raise CarloreError(f"Several sources have a thread {thread_id!r}: add --source with one of {sources}.")
        # A receipt lets a repeated command know the id without its source.
        receipt = tombstones.digest("receipt", thread_id)
        known = tombstones.holds_thread(ThreadKey(source, thread_id)) if source else receipt in tombstones.digests
        if not found and not known:
            raise CarloreError(f"No stored thread has the id {thread_id!r}{f' in {source}' if source else ''}.")
        return _Request(found, lambda _thread: True, lambda _source, _post: True, {receipt})

    return _forget(store, around, find)


def forget_author(store: Store, name: str, source: str | None = None, around: Surroundings = _NOWHERE) -> ForgetCounts:
    """Remove the replies of the member who has a name or an id, the threads that they opened, and their quotations."""
    doubtful: list[Author] = []

    def find(connection: Connection, tombstones: Tombstones, reader: Reader) -> _Request:
        choice = choose_author(connection, tombstones, reader, name, source)
        doubtful[:] = choice.doubtful
        found = store.read_threads(find_threads(connection, choice.authors))
        return _Request(list(found.values()), choice.opened, choice.wrote, choice.digests)

    return replace(_forget(store, around, find), doubtful=tuple(doubtful))


def _forget(
    store: Store, around: Surroundings, find: Callable[[Connection, Tombstones, Reader], _Request]
) -> ForgetCounts:
    reader, chats = load_reader(around.home), ConversationStore(store.database)

    def plan(connection: Connection) -> tuple[Tombstones, _Request, Search, set[str], Fingerprints]:
        old = select_tombstones(connection)
        request = find(connection, old, reader)
        search, digests = _search_forum(store, request, old, _know_names(store, around.home, reader))
        return old, request, search, digests, search.conclude()

    # The search takes long, so writers go on meanwhile. If one has changed anything, it is made again while they wait.
    with begin_writing(store.database):  # an import that is under way may bring the very posts
        state = store.read_revision(), store.count_tombstones()
    with store.database.connect() as connection:
        planned = plan(connection)
    with begin_writing(store.database) as connection:
        is_current = state == (store.read_revision(), store.count_tombstones())
        old, request, search, digests, fingerprints = planned if is_current else plan(connection)
        tombstones = insert_tombstones(connection, old, digests, fingerprints)
        threads = {thread.key: thread for thread in request.threads} | search.suspects
        kept = {key: rest for key, thread in threads.items() if (rest := tombstones.filter_thread(thread))}
        changed = [thread for key, thread in threads.items() if kept.get(key) != thread]
        keys = [thread.key for thread in changed]
        edits = [edit for thread in changed if thread.key in kept for edit in _list_edits(thread, kept[thread.key])]
        # Committed before the posts go: after a crash, a repeated command finds these only through the posts.
        redactor = Redactor(tombstones.fingerprints, search.list_lost_words(kept.values()))
        chats.delete_citing(keys)
        pins = redact_conversations(store.database, redactor)
        around.clear(redactor)
        _keep_hidden(store.database, edits, reader)
        rows.delete_threads(connection, keys)
        rows.insert_threads(connection, [(kept[key], rows.hash_thread(kept[key])) for key in keys if key in kept])
        if changed:
            raise_revision(connection)
            _add_receipt(connection, tombstones)
    # A turn that was under way may have stored its answer in the meantime.
    chats.delete_citing(keys)
    redact_conversations(store.database, redactor)
    around.clear(redactor)
    _scrub(store.database)
    replies = sum(len(thread.replies) for thread in changed) - sum(len(kept[k].replies) for k in keys if k in kept)
    return ForgetCounts(len(threads) - len(kept), replies, len(edits), pins, sorted(search.earlier))


def _add_receipt(connection: Connection, tombstones: Tombstones) -> None:
    """Add a tombstone of this very removal, by whose count a build knows to fit its models anew."""
    connection.execute(
        insert(tables.tombstones).values(digest=tombstones.digest("removal", str(len(tombstones.digests))))
    )


def _know_names(store: Store, home: Path | None, reader: Reader) -> Callable[[str], str]:
    """Give what blanks a folded text's parts, symptoms and cars, which are rare in the language and nobody's own."""
    cars = load_car_finder(home, store.list_catalogue(), store.list_car_values())

    def blank(folded: str) -> str:
        characters = list(folded)
        terms = [(mention.start, mention.end) for mention in reader.lexicon.find(folded)]
        for start, end in (*terms, *((car.start, car.end) for car in cars.find(folded, typos=False))):
            characters[start:end] = " " * (end - start)
        return "".join(characters)

    return blank


def _search_forum(
    store: Store, request: _Request, old: Tombstones, blank_names: Callable[[str], str]
) -> tuple[Search, set[str]]:
    """Read the whole forum once, for quotations and for the traits that other threads share, and make the digests."""
    whole = {thread.key: thread for thread in request.threads if request.goes_whole(thread)}
    digests, origins = set(request.digests), list[Origin]()
    for thread in request.threads:
        origins += list_origins(thread, partial(request.is_chosen, thread.source))
        digests.add(old.digest("thread" if thread.key in whole else "near", *thread.key))
        nameless = (r for r in thread.replies if r.id and not r.author_id and request.is_chosen(thread.source, r))
        digests.update(old.digest_post(thread.key, reply) for reply in nameless if thread.key not in whole)
    search = Search(origins, replace(old, digests=old.digests | digests), blank_names)
    traits = {key: list(list_traits(thread, only_rare=True)) for key, thread in whole.items() if has_made_id(thread)}
    sought, shared = {(key.source, trait) for key, own in traits.items() for trait in own}, set[tuple[str, Trait]]()

    def iter_staying() -> Iterator[Thread]:
        for thread in store.iter_threads():
            if thread.key in whole:
                continue
            if sought and has_made_id(thread):
                alike = [trait for trait in list_traits(thread) if (thread.source, trait) in sought]
                if any(is_edit_of(thread, each) for each in whole.values() if alike):
                    request.threads.append(thread)
                    digests.add(old.digest("thread", *thread.key))
                    continue
                shared.update((thread.source, trait) for trait in alike)
            yield thread

    for batch in rows.split_batches(iter_staying(), THREADS_A_SEARCH):
        search.read(batch)
    for key, own in traits.items():
        digests.update(old.digest_traits(whole[key], [trait for trait in own if (key.source, trait) not in shared]))
    return search, digests


def _list_edits(before: Thread, after: Thread) -> Iterator[tuple[ThreadKey, list[str], str]]:
    """Give, for each post that lost a quotation, the ids that it can have had and the one that it has now."""
    old = {(post.author, post.body) for post in before.posts}
    for post in after.posts:
        if (post.author, post.body) not in old:
            former = (each for each in before.posts if replace(each, body=post.body) == post)
            yield before.key, list(map(before.identify_post, former)), after.identify_post(post)


def _keep_hidden(database: Engine, edits: Sequence[tuple[ThreadKey, list[str], str]], reader: Reader) -> None:
    """Hide again what an agent has hidden, as a post's id changes with its text."""
    hidden = {each.id: each for each in list_hidden_quotes(database)}
    threads = {each.thread for each in hidden.values()}
    for key, former, present in (edit for edit in edits if edit[0] in threads):
        for old in former:
            elements = {make_id(old, fix): make_id(present, fix) for fix in (None, *reader.lexicon.terms)}
            for was, now in (elements | {old: present}).items():
                if was in hidden:
                    hide_quote(database, now, key, hidden[was].agent)


def _scrub(database: Engine) -> None:
    """Rewrite the files, where deleted rows would linger in spare space and in SQLite's log."""
    with database.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if database.name != "sqlite":
            names = ", ".join(["threads", "replies", *(table.name for table in REDACTED)])
            # Without ANALYZE, the planner's statistics would keep their samples of the text.
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
            return
        # One file at a time, so that turns wait only while their own, the small one, is rewritten.
        for file in ("conversations", "main"):
            connection.exec_driver_sql(f"VACUUM {file}")
            if connection.exec_driver_sql(f"PRAGMA {file}.wal_checkpoint(TRUNCATE)").scalar():
                raise CarloreError(
                    "The text is out of the answers, but a running build or export keeps it in the database's files. "
                    "Repeat this command when that has ended."
                )
