"""A how-to gets the best threads' passages, not a vote on parts."""

from collections.abc import Sequence
from dataclasses import replace

from core.answering.findings import Finding
from core.answering.labels import shorten_label
from core.answers import Conclusion, Solution
from core.parsing.query import Query
from core.parsing.reader import Reader

MOST_PASSAGES = 5
FIRST_STEP = 0.75  # of the best sentence's quality: what comes before the first such is a preamble


def _quote_passage(sentences: Sequence[Finding], query: Query, reader: Reader) -> Solution:
    best = max(sentences, key=lambda finding: finding.quality)
    own = [finding for finding in sentences if finding.element.post == best.element.post]
    steps_first = (
        place for place, f in enumerate(own) if f.quality >= FIRST_STEP * best.quality and f.element.worth > 0.5
    )
    first = next(steps_first, own.index(best))
    steps = tuple(f.quotes[0] for f in own[first:] if f is own[first] or f.is_answer)
    keywords = tuple(reader.lexicon.label(word.removeprefix("#"), query.language) for word in best.element.keywords)
    return Solution(
        id=best.element.post,
        label=shorten_label(best.hit.source.title),
        thread_count=1,
        confirmed=0,
        failed=0,
        already_tried=False,
        conclusion=Conclusion(best.element.sentiment, keywords, steps),
        elements=(replace(best.show(), id=best.element.post, key_sentences=steps),),
    )


def find_passages(threads: Sequence[Sequence[Finding]], query: Query, reader: Reader) -> tuple[Solution, ...]:
    """Quote the best post of each of the likeliest threads, with its sentences in order."""
    stated = ([finding for finding in findings if not finding.fix] for findings in threads)
    by_title: dict[str, Solution] = {}
    for sentences in filter(None, stated):
        passage = _quote_passage(sentences, query, reader)
        by_title.setdefault(passage.label, passage)
    return tuple(by_title.values())[:MOST_PASSAGES]
