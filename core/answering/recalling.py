"""From the id of a quote back to its post and its elements."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.answering.findings import Finding, list_findings
from core.answering.knowledge import Knowledge
from core.mining.posts import read_posts
from core.text.folding import Language
from core.threads import Thread, ThreadKey, make_id


@dataclass(frozen=True, slots=True)
class Quoted:
    """The post behind a quote. `id` is the one that hides it: the post's, or for a price that sentence's own."""

    id: str
    position: int  # among the thread's posts
    sentences: tuple[str, ...]  # none, if the post gave no element


def recall_findings(knowledge: Knowledge, threads: Collection[ThreadKey], language: Language) -> list[Finding]:
    """List the elements of those of some threads that are stored and built, hidden ones too."""
    index, ids = knowledge.index, pa.array([key.id for key in threads], knowledge.index.table["id"].type)
    rows = np.flatnonzero(pc.is_in(index.table["id"], ids).to_numpy())
    own = [int(row) for row, key in zip(rows, index.name_threads(rows), strict=True) if key in threads]
    hits = knowledge.read_rows(own, language)
    return [finding for hit in hits for finding in list_findings(hit, (), (*hit.notes.elements, *hit.notes.statements))]


def trace_quote(knowledge: Knowledge, thread: Thread, findings: Iterable[Finding], quote_id: str) -> Quoted | None:
    """Find the post that the id of an element, a passage or a price stands for, in a thread as it is stored."""
    findings, posts = list(findings), [thread.identify_post(post) for post in thread.posts]
    post_id = next((finding.element.post for finding in findings if finding.id == quote_id), quote_id)
    if post_id in posts:
        quotes = (quote for finding in findings if finding.element.post == post_id for quote in finding.quotes)
        return Quoted(post_id, posts.index(post_id), tuple(dict.fromkeys(quotes)))
    for post in read_posts(thread, knowledge.parser.reader):
        for sentence in post.sentences:
            if make_id(*thread.key, text := post.reply.body[sentence.start : sentence.end]) == quote_id:
                return Quoted(quote_id, posts.index(post.id), (text,))
    return None


def recall_quote(knowledge: Knowledge, key: ThreadKey, quote_id: str) -> Quoted | None:
    """Find one quote's post, unless it has been forgotten or edited."""
    thread = knowledge.store.read_threads([key]).get(key)
    return trace_quote(knowledge, thread, recall_findings(knowledge, [key], "en"), quote_id) if thread else None
