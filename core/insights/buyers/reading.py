"""Reading threads for a buyer: the sentences that may be quoted, and the quotes made of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.answering.snapshot import Snapshot
from core.index.postings import Postings, RowMask, Rows
from core.insights.buyers.replies import Quote, Sentiment
from core.language import Language
from core.mining.posts import LONGEST_QUOTE_BYTES, blank_quotations, is_presentable, is_worthless_text
from core.parsing.reader import Reader
from core.storage.rows import select_titles
from core.text.words import fold, split_sentences, stem
from core.threads import Reply, Thread, make_id

LONGEST_POST = 1500  # characters that are read: the rest of a longer one is a travelogue or a pasted article
MOST_POSTS = 40  # of one thread, after which it has drifted from its subject
BEST_QUOTE_BYTES = 90  # long enough to give a reason, and short enough for a table's cell


@dataclass(frozen=True, slots=True)
class Passage:
    """A thread's title or one of its posts, with the post that an agent would hide it by."""

    row: int
    thread: Thread
    post: Reply
    text: str
    is_opening: bool


@dataclass(frozen=True, slots=True, eq=False)
class Remark:
    """A sentence with its verdict on something, which is an aspect or a car."""

    passage: Passage
    sentence: str
    subject: str
    sentiment: Sentiment
    merit: float  # how well it serves as a quote


def mark_words(postings: Postings, phrases: Iterable[str], reader: Reader) -> RowMask:
    """Mark the rows that hold every word of one of some phrases."""
    marks = np.zeros(len(postings.lengths), bool)
    for phrase in phrases:
        if holders := [postings.look_up(stem(word))[0] for word in reader.list_words(fold(phrase))]:
            rows = holders[0]
            for others in holders[1:]:
                rows = np.intersect1d(rows, others, assume_unique=True)
            marks[rows] = True
    return marks


def shuffle(rows: Rows) -> Rows:
    """Put rows in a fixed random order, so that any first few are a fair sample."""
    return np.random.default_rng(0).permutation(rows)


def read_threads(snapshot: Snapshot, rows: Rows) -> list[tuple[int, Thread]]:
    """Read the first posts of those of some rows' threads that are still stored, in their order."""
    return list(snapshot.cases.read_threads(rows, range(1, MOST_POSTS)).items())


def read_titles(snapshot: Snapshot, rows: Rows, *, bare: bool = False) -> dict[int, str]:
    """Read some rows' titles, or only those that have no other text. They are not masked, and so not for showing."""
    keys = snapshot.index.name_threads(rows)
    with snapshot.store.database.connect() as connection:
        titles = select_titles(connection, keys, bare=bare)
    return {row: titles[key] for row, key in zip(rows.tolist(), keys, strict=True) if key in titles}


def list_passages(row: int, thread: Thread) -> list[Passage]:
    """List a thread's title and its posts that have text."""
    opening, *replies = thread.posts
    texts = [(opening, thread.title), *((post, post.body) for post in (opening, *replies) if post.body)]
    return [Passage(row, thread, post, text[:LONGEST_POST], post is opening) for post, text in texts]


def is_worthless(passage: Passage, reader: Reader) -> bool:
    """Tell whether a passage is an advert, a robot's or a deleted post."""
    by_robot = reader.says("robot_author", (passage.post.author or "").lower())
    return by_robot or is_worthless_text(passage.text, reader)


def iter_sentences(passage: Passage, reader: Reader) -> Iterator[str]:
    """Give the writer's own whole sentences, as they stand in the passage."""
    spans = split_sentences(blank_quotations(passage.text, reader))
    for start, end in spans[:-1] if len(passage.text) == LONGEST_POST else spans:
        sentence = passage.text[start:end]
        if len(sentence.encode()) <= LONGEST_QUOTE_BYTES and is_presentable(sentence, reader):
            yield sentence


def drop_hidden(snapshot: Snapshot, remarks: Sequence[Remark]) -> list[Remark]:
    """Leave out the remarks of posts in which an agent has hidden anything."""
    hidden = snapshot.curation.hidden
    if not hidden:
        return list(remarks)
    notes = snapshot.index.read_notes(list({remark.passage.row for remark in remarks}))
    posts = hidden | {e.post for own in notes for e in own.elements if make_id(e.post, e.fix) in hidden}
    return [remark for remark in remarks if remark.passage.thread.identify_post(remark.passage.post) not in posts]


def rate_length(sentence: str) -> float:
    """Give 1 to a quote of the best length, and less to a shorter or a longer one."""
    size = len(sentence.encode())
    return min(size, BEST_QUOTE_BYTES) / max(size, BEST_QUOTE_BYTES)


def choose_quotable(remarks: Iterable[Remark], count: int, taken: Collection[str] = ()) -> list[Remark]:
    """Choose the best remarks of distinct threads, and those not yet `taken` first."""
    chosen: list[Remark] = []
    for remark in sorted(remarks, key=lambda remark: (remark.sentence in taken, -remark.merit)):
        if len(chosen) == count:
            break
        repeats = any(r.passage.row == remark.passage.row or r.sentence == remark.sentence for r in chosen)
        if not repeats:
            chosen.append(remark)
    return chosen


def make_quotes(snapshot: Snapshot, remarks: Collection[Remark], language: Language) -> dict[Remark, Quote]:
    """Quote some remarks, with one look at the database for all their sources."""
    hits = snapshot.read_rows(sorted({remark.passage.row for remark in remarks}), language)
    sources = {hit.row: hit.source for hit in hits}
    return {
        remark: Quote(
            id=passage.thread.identify_post(passage.post),
            sentence=remark.sentence,
            sentiment=remark.sentiment,
            source=sources[passage.row],
            created_at=passage.post.created_at or passage.thread.created_at,
        )
        for remark in remarks
        if (passage := remark.passage).row in sources
    }
