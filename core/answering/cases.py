"""Cases: an index's rows joined to their threads in the database. The ones that questions met last are kept."""

import sys
import threading
from collections import ChainMap
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from core.index.index import Index
from core.index.notes import Element, Gist, Notes, Numbers, state_gist, state_question
from core.index.postings import Rows
from core.index.topic_map import TopicMap
from core.mining.digest import REPLIES_LENGTH
from core.parsing.reader import Reader
from core.storage import Store
from core.storage.store import read_excerpts
from core.text.privacy.context import PrivacyWords
from core.text.privacy.threads import MaskedPost, MaskedThread, mask_thread
from core.text.words import fold
from core.threads import ThreadKey

KEPT_BYTES = 64 * 10**6  # some thousands of threads: a follow-up reads its problem's again, and common problems recur
# About what a case takes in memory: for itself, for each post and element, and for each character.
CASE_BYTES, PART_BYTES, CHARACTER_BYTES = 3000, 700, 4


class Phrasing(NamedTuple):
    """A sentence's distinct words, and whether it blames something, says what to do, or only leads up to another."""

    words: tuple[str, ...]
    blames: bool
    instructs: bool
    leads_in: bool


@dataclass(frozen=True, eq=False)
class Case:
    """A stored thread, what was mined from it, and what follows from the two whatever the question."""

    thread: MaskedThread
    notes: Notes
    reader: Reader
    topic_map: TopicMap
    _sentences: dict[str, Phrasing] = field(default_factory=dict)

    @cached_property
    def gist(self) -> Gist:
        """The start of its question and of its best replies."""
        return state_gist(self.thread, self.notes.statements)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The distinct words of its gist."""
        return self._list_words(fold(" ".join(self.gist)))

    @cached_property
    def title(self) -> str:
        """Its title, folded."""
        return fold(self.thread.title)

    @cached_property
    def question(self) -> str:
        """Its question, folded, in which the title counts twice."""
        return f"{self.title} {fold(state_question(self.thread))}"

    @cached_property
    def replies(self) -> str:
        """The start of its replies, folded."""
        return fold(" ".join(reply.body for reply in self.thread.replies)[:REPLIES_LENGTH])

    @cached_property
    def posts(self) -> dict[str, MaskedPost]:
        """Its posts by their ids. One that stands twice counts as its accepted copy."""
        return {post.post_id: post for post in sorted(self.thread.posts, key=lambda p: p.accepted)}

    @cached_property
    def post_places(self) -> dict[str, int]:
        """The place of each of its best replies among them."""
        return {post: at for at, post in enumerate(dict.fromkeys(each.post for each in self.notes.statements))}

    @cached_property
    def named(self) -> dict[str, list[Element]]:
        """Its elements that name a fix, by their posts."""
        named: dict[str, list[Element]] = {}
        for element in self.notes.elements:
            if element.fix:
                named.setdefault(element.post, []).append(element)
        return named

    @cached_property
    def topic(self) -> tuple[str, ...]:
        """The words of the thread's topic."""
        return self.topic_map.find_topic(self.notes.terms)

    def _list_words(self, folded: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(sys.intern, self.reader.list_words(folded))))

    def read_sentence(self, raw: str) -> Phrasing:
        """Read one of its sentences, which stands once as a statement and once more for each fix that it names."""
        if raw not in self._sentences:
            text, reader = fold(raw), self.reader
            acts = any(mention.term.kind == "action" for mention in reader.lexicon.find(text))
            blames, leads_in = reader.says("blame", text), text.endswith((":", "?"))
            self._sentences[raw] = Phrasing(self._list_words(text), blames, acts, leads_in)
        return self._sentences[raw]

    def estimate_bytes(self) -> int:
        """Tell about how much memory it takes."""
        posts, notes = self.thread.posts, self.notes
        parts = len(posts) + len(notes.elements) + len(notes.statements)
        return CASE_BYTES + PART_BYTES * parts + CHARACTER_BYTES * sum(len(post.body) for post in posts)


def read_masked(
    store: Store, privacy: PrivacyWords, seals: Mapping[ThreadKey, int], numbers: Collection[int] | None
) -> dict[ThreadKey, MaskedThread]:
    """Read those of some threads that are stored, masked, with all their replies or those of some numbers.

    Each key comes with its thread's seal, or with 0.
    """
    if numbers is None:
        return {key: mask_thread(own, privacy, seal=seals[key]) for key, own in store.read_threads(seals).items()}
    excerpts = read_excerpts(store, seals, numbers).items()
    return {key: mask_thread(own.thread, privacy, own.numbers, own.stored, seals[key]) for key, own in excerpts}


class PostFinder:
    """Reads the posts that an index names, in one revision of the database."""

    def __init__(self, store: Store, privacy: PrivacyWords) -> None:
        self._store, self._privacy, self._moved = store, privacy, dict[ThreadKey, Numbers]()

    def read(self, key: ThreadKey, wanted: Mapping[str, int]) -> MaskedThread | None:
        """Read a thread with those of some posts that it still holds. `wanted` has their numbers at the build."""
        numbers = self._moved.get(key, wanted)
        present = wanted.keys() & numbers.keys()
        thread = read_masked(self._store, self._privacy, {key: 0}, {numbers[post] for post in present}).get(key)
        if not thread or key in self._moved or present <= {post.post_id for post in thread.posts}:
            return thread
        self.number_posts(key)
        return self.read(key, wanted)

    def number_posts(self, key: ThreadKey) -> Numbers:
        """Find where a thread's posts stand now, as an import or a forgetting moves them. It reads them all, once."""
        if key not in self._moved:
            thread = self._store.read_threads([key]).get(key)
            posts = sorted(enumerate(thread.posts if thread else ()), key=lambda pair: pair[1].accepted)
            self._moved[key] = {thread.identify_post(post): number for number, post in posts} if thread else {}
        return self._moved[key]


class CaseReader:
    """Reads the cases of an index. Any change of the stored threads has them all read anew. Safe between threads."""

    def __init__(self, store: Store, index: Index, reader: Reader) -> None:
        self._store, self._index, self._reader = store, index, reader
        self.post_finder = PostFinder(store, reader.privacy)
        self._kept: LRUCache[tuple[int, int], Case] = LRUCache(KEPT_BYTES, Case.estimate_bytes)
        self._lock = threading.Lock()

    def read(self, rows: Rows, priced: Collection[str] = ()) -> dict[int, Case]:
        """Read those of some rows' threads that are still stored.

        A short one is read whole, and of a long one its digest's posts, with those on the `priced` fixes.
        """
        if priced:
            return self._read_anew(rows, priced)
        revision = self._store.read_revision()
        with self._lock:
            kept = {row: case for row in rows.tolist() if (case := self._kept.get((revision, row)))}
        new = self._read_anew(np.setdiff1d(rows, list(kept)), ())
        with self._lock:
            self._kept.update({(revision, row): c for row, c in new.items() if c.estimate_bytes() <= KEPT_BYTES})
        return kept | new

    def read_threads(self, rows: Rows, numbers: Collection[int] | None = None) -> dict[int, MaskedThread]:
        """Read the threads alone, in the order of their rows, with all their replies or those of some numbers."""
        keys, seals = self._index.name_threads(rows), self._index.rows["plain"][rows].tolist()
        threads = read_masked(self._store, self._reader.privacy, dict(zip(keys, seals, strict=True)), numbers)
        return {row: threads[key] for row, key in zip(rows.tolist(), keys, strict=True) if key in threads}

    def _read_anew(self, rows: Rows, priced: Collection[str]) -> dict[int, Case]:
        if not len(rows):
            return {}
        index, reader, cases = self._index, self._reader, {}
        digests = list(map(index.read_digest, rows.tolist()))
        whole = self.read_threads(rows[[not digest for digest in digests]])
        for row, digest, notes in zip(rows.tolist(), digests, index.read_notes(rows), strict=True):
            thread = whole.get(row)
            if digest:
                fixes = (fix for fix in digest.prices if any(reader.lexicon.are_kin(fix, each) for each in priced))
                posts = ChainMap(digest.posts, *(digest.prices[fix] for fix in fixes))
                thread = self.post_finder.read(index.name_thread(row), posts)
            if thread:
                cases[row] = Case(thread, notes, reader, index.manifest.topic_map)
        return cases
