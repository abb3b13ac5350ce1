"""What members say that a repair cost."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from core.answering.findings import Hit
from core.answers import Conclusion, Evidence, Price, Solution, Source
from core.index.notes import NEUTRAL
from core.mining.posts import MOST_PRICES, read_priced_posts, read_prices
from core.parsing.reader import Reader
from core.query import Query
from core.text.lexicon import Lexicon
from core.text.privacy.threads import MaskedThread
from core.text.words import fold
from core.threads import ThreadKey, make_id

PRICE, PRICE_FIGURES = "price", "price_figures"  # keys of the lexicon


def _identify(price: Price) -> str:
    return make_id(*price.source.key, price.sentence)


def _read_prices(
    thread: MaskedThread,
    source: Source,
    fixes: Collection[str],
    quotes: Sequence[str],
    reader: Reader,
    hidden: Collection[str],
) -> Iterator[Price]:
    """A price is for the fixes that its sentence names, else those its post named last, else its `quotes`."""
    for post in (post for post in read_priced_posts(thread, reader) if post.id not in hidden):
        cited = any(quote in post.reply.body for quote in quotes)
        for sentence, subject in read_prices(post, reader):
            price = Price(sentence, source, post.reply.created_at or thread.created_at)
            ours = any(reader.lexicon.are_kin(a, b) for a in subject for b in fixes) if subject else cited
            if ours and _identify(price) not in hidden:
                yield price


def _take_newest(prices: Iterable[Price]) -> tuple[Price, ...]:
    distinct = {price.sentence: price for price in prices}.values()
    return tuple(sorted(distinct, key=lambda price: price.created_at or datetime.min, reverse=True)[:MOST_PRICES])


def name_fixes(solution: Solution, lexicon: Lexicon) -> set[str]:
    """Give the keys of what a solution's label names."""
    return {mention.term.key for mention in lexicon.find(fold(solution.label))}


def quote_prices(
    solution: Solution, threads: Mapping[ThreadKey, MaskedThread], reader: Reader, hidden: Collection[str]
) -> tuple[Price, ...]:
    """Quote the prices in a solution's threads, leaving out those that are for something else."""
    fixes = name_fixes(solution, reader.lexicon)
    quotes = [quote for element in solution.elements for quote in element.key_sentences]
    if PRICE_FIGURES in fixes:
        return tuple(Price(e.key_sentences[0], e.source, e.created_at) for e in solution.elements)
    sources = dict.fromkeys(element.source for element in solution.elements if element.source.key in threads)
    return _take_newest(
        p for source in sources for p in _read_prices(threads[source.key], source, fixes, quotes, reader, hidden)
    )


def find_priced_fix(query: Query, lexicon: Lexicon) -> str | None:
    """Give the fix whose price is all that a question asks."""
    others = [lexicon.terms.get(slot.key) for slot in query.slots if slot.key != PRICE]
    if len(others) == 1 < len(query.slots) and len(query.plain_words) <= 1 and (term := others[0]):
        return term.key if term.is_fix and not term.broad else None
    return None


def gather_prices(
    fix: str, hits: Sequence[Hit], query: Query, reader: Reader, hidden: Collection[str]
) -> Solution | None:
    """Make one solution of the prices that some threads name for a fix."""
    prices = _take_newest(
        price
        for hit in hits
        for price in _read_prices(hit.thread, hit.source, {fix}, (), reader, {*hidden, *hit.notes.withheld})
    )
    if not prices:
        return None
    return Solution(
        id=make_id(PRICE, fix),
        label=reader.lexicon.label(PRICE_FIGURES, query.language),
        thread_count=len({price.source.key for price in prices}),
        confirmed=0,
        failed=0,
        already_tried=False,
        conclusion=Conclusion(NEUTRAL, (reader.lexicon.label(fix, query.language),), tuple(p.sentence for p in prices)),
        elements=tuple(Evidence(_identify(p), p.source, (p.sentence,), "suggested", p.created_at) for p in prices),
    )
