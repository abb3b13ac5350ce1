"""Working out which of some forgotten posts' words are their own, and which threads may quote them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import groupby

import numpy as np
from ahocorasick_rs import BytesAhoCorasick

from core.storage.fingerprints import (
    RECORD,
    RUN_BYTES,
    Fingerprints,
    Grade,
    Records,
    count_seconds,
    hash_runs,
    hash_short,
    spell,
    spell_clauses,
)
from core.storage.quotations import FEWEST_TELLING_BYTES, Passage, Paste, list_marked_sentences, rate_zipf
from core.storage.quote_marks import find_marks, is_heading, list_own_parts
from core.storage.tombstones import Tombstones, join_text
from core.text.words import cut_words, fold
from core.threads import Reply, Thread, ThreadKey

SHORTEST_RARE_BYTES = 5  # a shorter word is an abbreviation or one character, and turns up inside others
FEWEST_RARE_DIGITS = 7  # a telephone number, and no year, price or mileage
MOST_RARE_THREADS = 2  # a word that more threads use, other than in a long quotation, is this forum's jargon
TEMPLATE_THREADS = 3  # words that stand unmarked in this many other threads are a stock phrase or a template
TELLING_TEMPLATE_THREADS = 20  # with a rare word, they are likelier a post that many have passed on
TITLE = -1  # the place of a title, before the opening post


@dataclass(frozen=True)
class Origin:
    """A post or a title that words may come from. `place` is its position in its thread."""

    thread: ThreadKey
    place: int
    post: Reply
    time: datetime | None
    said: bytearray  # the spelling of the thread's other posts, of which the first bytes came `before` this one
    before: int

    @cached_property
    def parts(self) -> list[Passage]:
        """What it says outside the blocks and the lines that quote others."""
        own = (groupby(part.split("\n"), self._is_borrowed) for part in list_own_parts(self.post.body))
        return [Passage("\n".join(lines)) for groups in own for is_borrowed, lines in groups if not is_borrowed]

    def _is_borrowed(self, line: str) -> bool:
        letters = spell(line) if self.before else b""
        return is_heading(line) or (len(letters) >= RUN_BYTES and self.said.find(letters, 0, self.before) >= 0)

    @cached_property
    def letters(self) -> bytes:
        """The spelling of its parts."""
        return b" ".join(part.letters for part in self.parts)


def list_origins(thread: Thread, is_chosen: Callable[[Reply], bool]) -> Iterator[Origin]:
    """List a thread's chosen posts, with the title if the opening post is one."""
    said = bytearray()
    for place, post in [(TITLE, replace(thread.opening, body=thread.title)), *enumerate(thread.posts)]:
        if is_chosen(post):
            yield Origin(thread.key, place, post, post.created_at or thread.created_at, said, len(said))
        else:
            said += b" ".join([b"", *map(spell, list_own_parts(post.body))])


class Search:
    """Is shown every stored thread but those that go whole, and then gives the fingerprints of the posts' own words."""

    def __init__(self, origins: Sequence[Origin], tombstones: Tombstones, blank_names: Callable[[str], str]) -> None:
        self.suspects: dict[ThreadKey, Thread] = {}
        self.earlier: set[ThreadKey] = set()
        self._origins = sorted(origins, key=lambda origin: (origin.time is None, count_seconds(origin.time)))
        self._by_thread: defaultdict[ThreadKey, list[Origin]] = defaultdict(list)
        for origin in self._origins:
            self._by_thread[origin.thread].append(origin)
        own = (blank_names(fold(part.shown)) for origin in origins for part in origin.parts)
        self._rare = sorted(filter(_is_rare, {word for text in own for word in cut_words(text)}))
        self._users: list[set[ThreadKey]] = [set() for _ in self._rare]
        self._finder = BytesAhoCorasick([spell(word) for word in self._rare])
        self._salt = tombstones.salt
        self._tombstones = replace(tombstones, fingerprints=self._take_fingerprints(self._origins, self._rare))

    def read(self, threads: Sequence[Thread]) -> None:
        """Keep the threads that may quote the posts, and note which of their rare words each uses in other contexts."""
        texts = list(map(join_text, threads))
        clauses = list(map(spell_clauses, texts))
        holders = self._tombstones.fingerprints.find_holders(clauses)
        for at, thread in enumerate(threads):
            is_own = thread.key in self._by_thread
            if is_own or self._tombstones.make_cutter(thread).may_cut(texts[at], is_holder=at in holders):
                self.suspects[thread.key] = thread
            if not is_own:
                self._note_rare(thread, texts[at], b"".join(clauses[at]))

    def _note_rare(self, thread: Thread, text: str, letters: bytes) -> None:
        for at, start, end in self._finder.find_matches_as_indexes(letters, overlapping=True):
            if len(self._users[at]) <= MOST_RARE_THREADS:
                self.suspects[thread.key] = thread
                if not self._is_quoted(text, letters, start, end):
                    self._users[at].add(thread.key)

    def _is_quoted(self, text: str, letters: bytes, start: int, end: int) -> bool:
        """Tell whether a word stands in a long run of the posts' words, in a clause of theirs, or in a mark."""
        fingerprints, word = self._tombstones.fingerprints, letters[start:end]
        context = letters[max(start - FEWEST_TELLING_BYTES, 0) : end + FEWEST_TELLING_BYTES]
        if len(fingerprints.look_up(hash_runs(context, self._salt))[0]) > FEWEST_TELLING_BYTES - RUN_BYTES:
            return True
        short = (clause for clause in spell_clauses(text) if word in clause and len(word) < len(clause) < RUN_BYTES)
        if len(fingerprints.look_up(hash_short(short, self._salt))[0]):
            return True
        return any(word in spell(text[slice(*mark.words)]) for mark in find_marks(text))

    def conclude(self) -> Fingerprints:
        """Give the fingerprints of what nobody else wrote first, and list in `earlier` the threads where one did."""
        telling = self._list_telling()
        excerpts = [excerpt for thread in self.suspects.values() for excerpt in self._list_excerpts(thread, telling)]
        fingerprints = self._take_fingerprints([*self._origins, *excerpts], telling)
        tombstones, records = replace(self._tombstones, fingerprints=fingerprints), fingerprints.records.copy()
        hashes, copies, borrowed = records["hash"].copy(), np.zeros(len(records)), np.zeros(len(records), bool)
        for thread in self.suspects.values():
            copied: dict[int, float] = {}
            for copy, paste in self._list_pastes(thread, tombstones):
                at = hashes.searchsorted(paste.hashes)
                if self._came_first(copy, paste):
                    borrowed[at] = True
                    self.earlier.add(thread.key)
                if thread.key not in self._by_thread and not _is_introduced(copy.post.body, paste.letters):
                    share = 1 / (TELLING_TEMPLATE_THREADS if paste.telling else TEMPLATE_THREADS)
                    copied |= dict.fromkeys(at.tolist(), share)
            copies[list(copied)] += list(copied.values())
        is_common = copies.round(6) >= 1
        records["grade"][is_common] = Grade.COMMON
        return Fingerprints(fingerprints.salt, records[is_common | ~borrowed])

    def list_lost_words(self, kept: Iterable[Thread]) -> list[str]:
        """List the rare words that no thread holds once the suspects have become `kept`."""
        letters = b" ".join(spell(join_text(thread)) for thread in kept)
        held = {self._rare[found[0]] for found in self._finder.find_matches_as_indexes(letters, overlapping=True)}
        return sorted(self._list_telling() - held)

    def _list_telling(self) -> set[str]:
        return {word for word, users in zip(self._rare, self._users, strict=True) if len(users) <= MOST_RARE_THREADS}

    def _take_fingerprints(self, origins: Iterable[Origin], telling: Collection[str]) -> Fingerprints:
        finder, salt = BytesAhoCorasick([spell(word) for word in telling]), self._salt

        def take(passage: Passage, time: datetime | None) -> Records:
            hashes, starts, ends = passage.hash_all(salt)
            records = np.zeros(len(hashes), RECORD)
            records["hash"], records["since"], records["grade"] = hashes, count_seconds(time), Grade.PLAIN
            for _, start, end in finder.find_matches_as_indexes(passage.letters, overlapping=True):
                # Half a word is not rare, unless the word is longer than a run.
                holds = ((starts <= start) & (ends >= end)) | ((starts >= start) & (ends <= end))
                records["grade"][holds] = Grade.TELLING
            return records

        return Fingerprints.gather(salt, (take(part, o.post.created_at) for o in origins for part in o.parts))

    def _list_excerpts(self, thread: Thread, telling: Collection[str]) -> Iterator[Origin]:
        """List the marked pieces of the posts, as one that is shorter than a run has no fingerprint yet."""
        for sentence in (each for post in thread.posts for each in list_marked_sentences(post.body)):
            letters = spell(sentence)
            is_telling = any(self._rare[at] in telling for at, _, _ in self._finder.find_matches_as_indexes(letters))
            origins = self._origins if is_telling else self._by_thread.get(thread.key, ())
            if origin := next((origin for origin in origins if letters in origin.letters), None):
                yield replace(origin, post=replace(origin.post, body=sentence))

    def _list_pastes(self, thread: Thread, tombstones: Tombstones) -> Iterator[tuple[Origin, Paste]]:
        """List the forgotten words that a thread's other posts have as their own."""
        cutter, own = tombstones.make_cutter(thread), {origin.place for origin in self._by_thread.get(thread.key, ())}
        for copy in list_origins(thread, lambda _: True):
            if copy.place not in own and cutter.may_cut(copy.post.body):
                yield from ((copy, paste) for part in copy.parts for paste in cutter.find_pastes(part, None))

    def _came_first(self, copy: Origin, paste: Paste) -> bool:
        """Tell whether a post that stays had some words before a forgotten post did."""
        is_introduced = _is_introduced(copy.post.body, paste.letters)
        if is_introduced and copy.place <= 0:  # askers add the answer to their question afterwards
            return False
        beside = [origin.place for origin in self._by_thread.get(copy.thread, ()) if paste.letters in origin.letters]
        if beside and copy.place < min(beside):
            return True
        middle = paste.letters[max(len(paste.letters) - RUN_BYTES, 0) // 2 :][:RUN_BYTES]
        first = next((o for sought in (paste.letters, middle) for o in self._origins if sought in o.letters), None)
        if not first:
            return False
        # Ids count within one source only.
        writer = copy.post if first.thread.source == copy.thread.source else replace(copy.post, author_id=None)
        if writer.shares_author(first.post):
            return True  # a member does not quote themselves, so the words are also this post's own
        if first.thread == copy.thread:
            return copy.place < first.place
        if copy.time and first.time and copy.time != first.time:
            return copy.time < first.time
        # With no dates: a quoter adds words of their own, and two questions that share a passage filled in one form.
        is_whole = copy.place > TITLE and paste.letters == spell(copy.post.body) != spell(first.post.body)
        is_form = copy.place == first.place <= 0 and not paste.telling
        return not is_introduced and (is_whole or is_form or _is_introduced(first.post.body, paste.letters))


def _is_rare(word: str) -> bool:
    if word.isdigit():
        return len(word) >= FEWEST_RARE_DIGITS
    return word.isalpha() and len(word.encode()) >= SHORTEST_RARE_BYTES and not rate_zipf(word)


def _is_introduced(text: str, letters: bytes) -> bool:
    """Tell whether some words follow a heading such as "Bob wrote:"."""
    return any(letters in spell(text[slice(*mark.words)]) for mark in find_marks(text) if mark.kind == "heading")
