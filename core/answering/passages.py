"""How-to, where-is and will-it-fit questions get the best threads' passages, not a vote on parts."""

import math
from collections.abc import Sequence
from dataclasses import replace

from core.answering.findings import Finding
from core.answering.labels import shorten_label
from core.answering.votes import weigh_post
from core.answers import Conclusion, Solution
from core.mining.elements import is_quotable
from core.mining.posts import read_posts
from core.parsing.query import Query
from core.parsing.reader import Reader

MOST_PASSAGES = 5
LEAST_RATE = 0.4  # of the best passage's
MOST_STEPS = 10
FULL_PASSAGE_BYTES = 400  # a longer post is no likelier to hold the steps


def _rate_post(finding: Finding) -> float:
    substance = math.sqrt(min(len(finding.post.body.encode()) / FULL_PASSAGE_BYTES, 1))
    return substance * weigh_post(finding.post)


def _is_about_a_fault(finding: Finding, reader: Reader) -> bool:
    terms = (reader.lexicon.terms.get(token[1:]) for token in finding.hit.notes.title_tokens if token[0] == "=")
    return any(term and term.kind == "symptom" for term in terms)


def _quote_passage(finding: Finding, query: Query, reader: Reader) -> Solution:
    post = next(post for post in read_posts(finding.hit.thread, reader) if post.id == finding.element.post)
    body = post.reply.body
    steps = tuple(
        body[sentence.start : sentence.end]
        for sentence in post.sentences
        if is_quotable(sentence, body) and not reader.says("small_talk", sentence.text)
    )
    steps = steps[:MOST_STEPS] or finding.quotes
    keywords = tuple(reader.lexicon.label(word.removeprefix("#"), query.language) for word in finding.element.keywords)
    return Solution(
        id=post.id,
        label=shorten_label(finding.hit.source.title),
        thread_count=1,
        confirmed=0,
        failed=0,
        already_tried=False,
        conclusion=Conclusion(finding.element.sentiment, keywords, steps),
        elements=(replace(finding.show(), id=post.id, key_sentences=steps, outcome="suggested"),),
    )


def find_passages(threads: Sequence[Sequence[Finding]], query: Query, reader: Reader) -> tuple[Solution, ...]:
    """Quote the best post of each of the best threads, with its sentences in order."""
    best = [max(findings, key=_rate_post) for findings in threads if findings and findings[0].hit.voter.cited]
    # A thread about a fault names the part too, and its replies are guesses, not steps.
    best = [finding for finding in best if not _is_about_a_fault(finding, reader)] or best[:1]
    rated = sorted(((f.hit.voter.relevance * _rate_post(f) ** 0.5, f) for f in best), key=lambda pair: -pair[0])
    return tuple(
        _quote_passage(f, query, reader) for rate, f in rated[:MOST_PASSAGES] if rate >= LEAST_RATE * rated[0][0]
    )
