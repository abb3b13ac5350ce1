"""The posts of a thread that can answer something, without adverts, robots and quotations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.parsing.reader import Reader, Sentence
from core.text.folding import fold
from core.threads import Reply, Thread

SHORTEST_QUOTATION_BYTES = 30  # two members may well write the same shorter sentence


@dataclass(frozen=True, slots=True)
class Post:
    """A post's own sentences."""

    id: str
    title: str  # the thread's, folded
    reply: Reply
    by_asker: bool
    is_opening: bool
    sentences: tuple[Sentence, ...]


def blank_quotations(body: str, reader: Reader) -> str:
    """Overwrite the lines that are marked as quoted with spaces, so that offsets hold."""
    lines, after_heading = [], False
    for line in re.split(r"(?<=\n)", body):
        heading = reader.says("quote_heading", line.lower())
        quoted = heading or after_heading or reader.says("quoted_line", line)
        lines.append(re.sub(r"[^\n]", " ", line) if quoted else line)
        after_heading = heading or (after_heading and not line.strip())
    return "".join(lines)


def name_author(author: str | None, reader: Reader) -> str | None:
    """Give an author's name, or None for a placeholder that many people share."""
    return None if not author or reader.says("no_author", author.lower()) else author


def read_posts(thread: Thread, reader: Reader) -> Iterator[Post]:
    """Read the opening post and the replies, dropping each sentence that someone else wrote earlier in the thread."""
    asker, title = name_author(thread.author, reader), fold(thread.title)
    first_writer: dict[str, str | None] = {}
    for number, reply in enumerate(thread.posts):
        if reader.says("robot_author", (reply.author or "").lower()) or reader.says("worthless_post", fold(reply.body)):
            continue
        sentences = tuple(
            sentence
            for sentence in reader.read(blank_quotations(reply.body, reader))
            if len(sentence.text.encode()) < SHORTEST_QUOTATION_BYTES
            or first_writer.setdefault(sentence.text, reply.author) == reply.author
        )
        if sentences:
            by_asker = number == 0 or (asker is not None and reply.author == asker)
            yield Post(thread.identify_post(reply), title, reply, by_asker, number == 0, sentences)
