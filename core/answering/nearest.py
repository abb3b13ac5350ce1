"""The nearest threads: what is left to show when none answers, and what else there is to read when one does."""

from collections.abc import Sequence

from core.answering.candidates import mark_same_title
from core.answering.findings import Hit
from core.answering.quotes import Quoter, complete_quote
from core.answering.signals import compare_titles
from core.answering.votes import choose_answers
from core.answering.weights import Linear
from core.answers import Similar, Solution
from core.text.folding import fold
from core.text.words import stem

MOST_SIMILAR = 3
LEAST_CHANCE = 0.1  # below this, a thread is near only if its question has one of the asker's words or terms
LIKE_CHANCE = 0.3  # what a thread with no stored answer is worth, at most, beside those that may have one


def is_near(hit: Hit, quoter: Quoter) -> bool:
    """Tell a neighbour from the best of many strangers. One character is a scrap of segmentation, and no word."""
    query = quoter.query
    if hit.chance >= LEAST_CHANCE or any(slot.key in hit.notes.terms for slot in query.slots):
        return True
    asked = {stem(word) for word in query.words if len(word) > 1}
    return not asked.isdisjoint(map(stem, quoter.reader.list_words(fold(hit.gist.question))))


def _show(hit: Hit, quoter: Quoter, model: Linear) -> Similar:
    best = choose_answers(quoter.rate(quoter.list_quotes(hit), model))
    return Similar(hit.source, complete_quote(best[0]).show() if best else None)


def choose_nearest(
    ranked: Sequence[Hit], like: Sequence[Hit], solutions: Sequence[Solution], quoter: Quoter, model: Linear
) -> tuple[Similar, ...]:
    """Choose among the `ranked` threads and the `like` questions that have no stored answer, each title once."""
    leading = {solution.elements[0].source.key for solution in solutions[:MOST_SIMILAR]}
    hits = [hit for hit in (*ranked, *like) if hit.thread.key not in leading]
    same_title = mark_same_title(quoter.query, quoter.index)
    near = [
        (1 if same_title[hit.row] else hit.chance or LIKE_CHANCE * likeness**3, hit)
        for hit, likeness in zip(hits, compare_titles(quoter.query, hits, quoter.index) if hits else (), strict=True)
        if same_title[hit.row] or is_near(hit, quoter)
    ]
    distinct: dict[str, Hit] = {}
    for _, hit in sorted(near, key=lambda pair: -pair[0]):
        distinct.setdefault(hit.thread.title, hit)
    return tuple(_show(hit, quoter, model) for hit in list(distinct.values())[:MOST_SIMILAR])
