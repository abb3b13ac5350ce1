"""The sentences in which a post names a price."""

from collections.abc import Iterator
from dataclasses import replace

from core.mining.elements import is_quotable
from core.mining.posts import Post, read_posts
from core.parsing.reader import Reader, Sentence, fold_sentences
from core.threads import Thread

MOST_PRICES = 5  # that are shown of one fix


def read_priced_posts(thread: Thread, reader: Reader) -> Iterator[Post]:
    """Read the posts that may name a price, and spend nothing more on the other replies."""
    priced = (r for r in thread.replies if any(reader.says("price", text) for _, _, text in fold_sentences(r.body)))
    return read_posts(replace(thread, replies=tuple(priced)), reader)


def _name_fixes(sentence: Sentence) -> set[str]:
    mentions = (mention for clause in sentence.clauses for mention in clause.mentions)
    return {mention.term.key for mention in mentions if mention.term.is_fix and not mention.term.broad}


def read_prices(post: Post, reader: Reader) -> Iterator[tuple[str, set[str]]]:
    """Give each sentence with a price, and the fixes that it names, or else those that its post named last."""
    subject = set[str]()
    for sentence in post.sentences:
        subject = _name_fixes(sentence) or subject
        if reader.says("price", sentence.text) and is_quotable(sentence, post.reply.body):
            yield post.reply.body[sentence.start : sentence.end], subject
