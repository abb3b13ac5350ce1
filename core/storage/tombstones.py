"""What was forgotten, kept as salted digests so that no import brings it back."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from datetime import time
from functools import cache, cached_property
from json.encoder import encode_basestring_ascii
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from sqlalchemy import Connection, func, insert, select

from core.storage import tables
from core.storage.fingerprints import RECORD, RUN_BYTES, Fingerprints, spell
from core.storage.quotations import FAR_RARITY, NEAR_RARITY, Cutter, measure_rarity
from core.storage.quote_marks import may_quote
from core.text.words import split_sentences
from core.threads import Reply, Thread, ThreadKey, make_title

LOST_TITLE = "…"  # for a title that was nothing but a quotation
SHORTEST_TITLE_BYTES = 10  # one member may well open two threads that are called "Help" or 求助

Trait = tuple[str, ...]

_MADE_ID = re.compile(r"[0-9a-f]{16}")
_STATUS = re.compile(
    r"^\s*(?:(?:re)?solved|fixed|closed|updated?|edit(?:ed)?)\s*[-:–]|[-:–,]\s*(?:fixed|closed|updated?)\W*$"
    r"|[\[【(（]\s*(?:fixed|closed|answered|updated?|edit(?:ed)?|更新|已更新)\s*[\]】)）]"
    r"|\b(?:re|un)?solved\b|(?:问题)?[已未]经?(?:解决|解決|修好|结帖|结贴)了?",
    re.IGNORECASE,
)
_ANY_DAY = "*"
_STAND_IN_FIELDS = [field.name for field in fields(Reply) if field.name != "id"]


def has_made_id(thread: Thread) -> bool:
    """Tell whether a thread's id looks like one that Carlore made for want of the forum's."""
    return _MADE_ID.fullmatch(thread.id) is not None


def list_traits(thread: Thread, *, only_rare: bool = False) -> Iterator[Trait]:
    """List what may outlast an edit, the whole first. With `only_rare`, leave out text that could be anyone's."""
    who, title, body = (thread.author or "").casefold(), spell(_STATUS.sub("", thread.title)), spell(thread.body)
    first = next((thread.body[start:end] for start, end in split_sentences(thread.body[:1000])), "")
    named, opening = len(title) >= SHORTEST_TITLE_BYTES, spell(first)
    if body or named:
        yield "whole", who, thread.car or "", title.decode(), body.decode()
    if thread.url:
        yield from (("link", thread.url, kept) for kept in (who, title.decode(), body.decode()) if kept)
    if who and thread.created_at and thread.created_at.time() != time.min:
        yield "moment", who, thread.created_at.isoformat()
    if named and (who or len(opening) >= RUN_BYTES):
        yield "title", who, thread.car or "", title.decode(), "" if who else opening.decode()
    for text, letters in ((thread.body, body), (first, opening)):
        if letters and (not only_rare or measure_rarity(text) >= (NEAR_RARITY / 2 if who else FAR_RARITY)):
            yield "text", who, letters.decode()


def spell_day(thread: Thread) -> str:
    """Give the day on which a thread was opened, as one of another day is another thread however alike."""
    return thread.created_at.date().isoformat() if thread.created_at else ""


def is_edit_of(thread: Thread, other: Thread) -> bool:
    """Tell whether two stored threads are one, imported before and after its title was marked as solved."""
    whole = next(list_traits(thread), ("",))
    is_same_day = len({spell_day(thread), spell_day(other)} - {""}) < 2
    is_alike = whole[0] == "whole" and whole == next(list_traits(other), None)
    return is_alike and is_same_day and (thread.source, thread.url) == (other.source, other.url)


def fold_author(name: str) -> str:
    """Spell a member's name so that letter case, width and a leading @ do not matter."""
    return unicodedata.normalize("NFKC", name).strip().removeprefix("@").casefold()


def join_text(thread: Thread) -> str:
    """Give all that a thread says as one text."""
    return "\n".join([thread.title, thread.body, *(reply.body for reply in thread.replies)])


@dataclass(frozen=True)
class Tombstones:
    """The digests of what was forgotten, and the fingerprints of its words. A digest's first part is its kind.

    thread: a key. post: a reply's id. member: a member's id. author: a name, whatever id comes with it.
    name: a name, where no id comes with it. near: a thread that a forgotten member wrote in. trait: see `list_traits`.
    bore: a name that a forgotten member had. quote: a `> ` line of a thread, which only earlier versions wrote.
    """

    salt: str
    digests: frozenset[str]
    fingerprints: Fingerprints

    def digest(self, *parts: str | None) -> str:
        """Hash a forgotten thing with this database's salt."""
        # This is json.dumps(parts), which takes several times as long.
        spelled = f"[{', '.join(['null' if part is None else encode_basestring_ascii(part) for part in parts])}]"
        return hashlib.blake2b(spelled.encode(), key=self.salt.encode(), digest_size=16).hexdigest()

    def holds(self, *parts: str | None) -> bool:
        """Tell whether there is a tombstone of a thing."""
        return self.digest(*parts) in self.digests

    def holds_thread(self, key: ThreadKey) -> bool:
        """Tell whether a thread was forgotten."""
        return self.holds("thread", *key)

    def holds_author(self, source: str | None, author: str | None, author_id: str | None = None) -> bool:
        """Tell whether a member was forgotten, in this source or in all."""
        return self._known_authors(source, author, author_id)

    @cached_property
    def _known_authors(self) -> Callable[[str | None, str | None, str | None], bool]:
        return cache(self._look_for_author)

    def _look_for_author(self, source: str | None, author: str | None, author_id: str | None) -> bool:
        if author_id and self.holds("member", source, author_id):
            return True
        kinds = () if not author else ("author",) if author_id else ("author", "name")
        return any(self.holds(kind, scope, fold_author(author or "")) for kind in kinds for scope in (source, None))

    def digest_post(self, key: ThreadKey, reply: Reply) -> str:
        """Hash a reply's id with its time, which stay when a member who was known by name alone takes another."""
        return self.digest("post", *key, reply.id, str(reply.created_at))

    def digest_traits(self, thread: Thread, traits: list[Trait]) -> Iterator[str]:
        """Hash some traits of a thread that has a made id."""
        yield self.digest("traits", thread.source)
        for trait in traits:
            yield from (self.digest("trait", thread.source, day, *trait) for day in (spell_day(thread), _ANY_DAY))

    def _holds_likeness(self, thread: Thread) -> bool:
        if not has_made_id(thread) or not self.holds("traits", thread.source):
            return False
        days = (day, "") if (day := spell_day(thread)) else (_ANY_DAY,)
        return any(self.holds("trait", thread.source, day, *trait) for trait in list_traits(thread) for day in days)

    def make_cutter(self, thread: Thread) -> Cutter:
        """Give what finds quotations in a thread. A name that one of its writers has means that writer."""

        def is_forgotten(name: str) -> bool:
            return self.holds_author(thread.source, name) and not any(
                fold_author(post.author or "") == fold_author(name)
                and not self.holds_author(thread.source, post.author, post.author_id)
                for post in thread.posts
            )

        return Cutter(self.fingerprints, self.holds("near", *thread.key), is_forgotten)

    def filter_thread(self, thread: Thread) -> Thread | None:
        """Take what was forgotten out of a thread, which may be all of it."""
        if not self.digests:
            return thread
        is_theirs = self.holds_author(thread.source, thread.author, thread.author_id)
        if self.holds_thread(thread.key) or self._holds_likeness(thread):
            return None
        if is_theirs:
            return self._replace_stand_in(thread) if thread.orphaned else None
        cutter, text = self.make_cutter(thread), join_text(thread)
        replies = [reply for reply in thread.replies if not self._holds_reply(thread.key, reply, cutter.near)]
        if not cutter.may_cut(text) and not (may_quote(text) and self._drop_lines(thread.key, text) != text):
            return thread if len(replies) == len(thread.replies) else replace(thread, replies=tuple(replies))
        title = Cutter(self.fingerprints).cut(thread.title, thread.created_at) or (thread.title and LOST_TITLE)
        cutter.note(title)
        body = cutter.cut(thread.body, thread.created_at)
        if body != thread.body and spell(title) in spell(thread.body) and spell(title) not in spell(body):
            title = make_title(body) or LOST_TITLE  # it was made from the quotation
        rests = [cutter.cut(self._drop_lines(thread.key, reply.body), reply.created_at) for reply in replies]
        return replace(thread, title=title, body=body, replies=_keep_rests(replies, rests))

    def _replace_stand_in(self, thread: Thread) -> Thread | None:
        """Let the next reply stand in for an opening post that was never imported: the member did not open this."""
        others = [r for r in thread.replies if not self.holds_author(thread.source, r.author, r.author_id)]
        if not others:
            return None
        first = {name: getattr(others[0], name) for name in _STAND_IN_FIELDS}
        title = make_title(others[0].body) if spell(thread.title) in spell(thread.body) else thread.title
        return self.filter_thread(
            replace(thread, **first, title=title, post_id=others[0].id, replies=tuple(others[1:]))
        )

    def _holds_reply(self, key: ThreadKey, reply: Reply, is_near: bool) -> bool:
        is_theirs = self.holds_author(key.source, reply.author, reply.author_id)
        return is_theirs or (is_near and self.digest_post(key, reply) in self.digests)

    def _drop_lines(self, key: ThreadKey, text: str) -> str:
        lines = text.split("\n")
        kept = [line for line in lines if not (line.startswith("> ") and self.holds("quote", *key, line))]
        return text if len(kept) == len(lines) else "\n".join(kept).strip()


def _keep_rests(replies: list[Reply], rests: list[str]) -> tuple[Reply, ...]:
    """Give replies with what is left of their text.

    An import knows a reply with no id by its text, and so lays the whole one beside the stored rest: these are one.
    """
    kept = {at: reply for at, reply in enumerate(replies) if reply.body == rests[at]}
    unnumbered = defaultdict(list)
    for at, reply in kept.items():
        if not reply.id:
            unnumbered[reply.author, reply.body].append(at)
    for at, (reply, rest) in enumerate(zip(replies, rests, strict=True)):
        if rest and rest != reply.body:
            twins = unnumbered[reply.author, rest]
            twin = next((place for place in twins if replies[place].created_at in (None, reply.created_at)), None)
            if twin is not None:
                twins.remove(twin)
            kept[at if twin is None else twin] = replace(reply, body=rest)
    return tuple(kept[at] for at in sorted(kept))


def select_tombstones(connection: Connection) -> Tombstones:
    """Read every tombstone."""
    salt = connection.execute(select(tables.forum_state.c.salt)).scalar_one()
    rows = frozenset(connection.scalars(select(tables.fingerprints.c.digest)))
    digests = frozenset(connection.scalars(select(tables.tombstones.c.digest)))
    return Tombstones(salt, digests, _select_fingerprints(connection, salt, rows))


# A sync saves topic by topic, and must not read and sort megabytes for each.
@cached(LRUCache(maxsize=1), key=lambda _connection, salt, rows: (salt, rows), lock=Lock())
def _select_fingerprints(connection: Connection, salt: str, rows: frozenset[str]) -> Fingerprints:
    stored = connection.execute(select(tables.fingerprints))
    return Fingerprints.gather(salt, (np.frombuffer(row.records, RECORD) for row in stored if row.digest in rows))


def insert_tombstones(connection: Connection, old: Tombstones, digests: set[str], new: Fingerprints) -> Tombstones:
    """Add tombstones to those that are stored, and give them all."""
    if digests := digests - old.digests:
        connection.execute(insert(tables.tombstones), [{"digest": digest} for digest in sorted(digests)])
    if len(unknown := np.delete(new.records, old.fingerprints.look_up(new.records["hash"])[0])):
        digest = hashlib.blake2b(records := unknown.tobytes(), digest_size=16).hexdigest()
        connection.execute(insert(tables.fingerprints).values(digest=digest, records=records))
    return select_tombstones(connection)


def count_tombstones(connection: Connection) -> int:
    """Count the tombstones, of which there are more after each `forget` that removed anything."""
    return connection.execute(select(func.count()).select_from(tables.tombstones)).scalar_one()
