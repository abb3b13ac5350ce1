"""What members say that a solution cost."""

from collections.abc import Mapping
from datetime import datetime

from core.answers import Price, Solution
from core.mining.elements import is_quotable
from core.mining.posts import read_posts
from core.parsing.reader import Reader, Sentence
from core.threads import Thread, ThreadKey

MOST_PRICES = 5


def _name_fixes(sentence: Sentence) -> set[str]:
    mentions = (mention for clause in sentence.clauses for mention in clause.mentions)
    return {mention.term.key for mention in mentions if mention.term.is_fix and not mention.term.broad}


def quote_prices(solution: Solution, threads: Mapping[ThreadKey, Thread], reader: Reader) -> tuple[Price, ...]:
    """Quote the prices in a solution's threads, newest first, leaving out those that are for something else.

    A price is for the fixes that its sentence names, or else for those that its post named last.
    """
    label = {mention.term.key for mention in reader.lexicon.find(solution.label.lower())}
    quotes = [quote for element in solution.elements for quote in element.key_sentences]
    prices = []
    for source in dict.fromkeys(element.source for element in solution.elements if element.source.key in threads):
        thread = threads[source.key]
        for post in read_posts(thread, reader):
            body, subject = post.reply.body, set[str]()
            cited = any(quote in body for quote in quotes)
            for sentence in post.sentences:
                subject = _name_fixes(sentence) or subject
                ours = any(reader.lexicon.are_kin(a, b) for a in subject for b in label) if subject else cited
                if ours and reader.says("price", sentence.text) and is_quotable(sentence, body):
                    written = post.reply.created_at or thread.created_at
                    prices.append(Price(body[sentence.start : sentence.end], source, written))
    distinct = {price.sentence: price for price in prices}.values()
    return tuple(sorted(distinct, key=lambda price: price.created_at or datetime.min, reverse=True)[:MOST_PRICES])
