"""The cars that members recommended to buyers who asked for much the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.answering.snapshot import Snapshot
from core.cars import Car
from core.index.notes import state_question
from core.index.postings import Rows
from core.insights.buyers.frames import (
    CAR,
    find_body,
    find_budget,
    find_years,
    is_asking_recommendation,
    list_aspects,
    mark_names,
)
from core.insights.buyers.opinions import YEARS_APART, is_statement
from core.insights.buyers.paid import drop_pasted_praise, is_paid
from core.insights.buyers.reading import (
    Passage,
    Remark,
    choose_quotable,
    drop_hidden,
    is_worthless,
    iter_sentences,
    list_passages,
    make_quotes,
    mark_words,
    rate_length,
    read_threads,
)
from core.insights.buyers.replies import FEWEST_THREADS, Budget, Frame, Pick, Recommendation, Sentiment
from core.insights.buyers.words import BuyerWords, load_words
from core.mining.posts import is_by_asker
from core.text.words import fold, split_clauses, stem
from core.threads import Thread

MOST_CANDIDATES = 100  # threads whose questions are read
EFFORT = 30_000  # characters of replies read in one turn
MOST_PICKS, QUOTES_A_PICK = 5, 2
MOST_BARE_WORDS = 2  # beside the cars, in a reply that is little more than their names


@dataclass(frozen=True, slots=True)
class _Request:
    """A thread that asks what to buy. It is `exact` if it states the frame's budget, or the frame has none."""

    row: int
    thread: Thread
    exact: bool
    likeness: int


def _list_candidates(snapshot: Snapshot, frame: Frame, words: BuyerWords) -> Rows:
    """List the threads with replies that are likeliest to ask for such advice."""
    index, reader = snapshot.index, snapshot.parser.reader
    among = snapshot.stored & (index.rows["chinese"] == (frame.query.language == "zh"))
    among &= np.bincount(index.posts["row"], minlength=len(index)) > 1
    among &= mark_words(index.questions, words.advice, reader)
    tokens = dict.fromkeys(map(stem, [*words.advice, *frame.query.words]), 1.0)
    scores, rows = index.questions.score_bm25(tokens, among), np.flatnonzero(among)
    return rows[np.argsort(-scores[rows], kind="stable")[:MOST_CANDIDATES]]


def overlap(first: Budget, second: Budget) -> bool:
    """Tell whether some price fits both budgets."""
    return first.low <= second.high and second.low <= first.high


def _read_request(snapshot: Snapshot, row: int, thread: Thread, frame: Frame, words: BuyerWords) -> _Request | None:
    marked = mark_names(fold(state_question(thread)), snapshot.parser.cars)
    text, title = marked.text, fold(thread.title)
    choosing = len({car.key for car in marked.cars if car.model}) > 1 and words.says("choosing", title)
    asking = is_asking_recommendation(text, words, snapshot.parser.reader)
    if not (asking or choosing or words.says("seeking", text)):
        return None
    if words.says("advert", title) or words.says("bought", title):
        return None
    budget, body = find_budget(text, words), find_body(text, words)
    if frame.budget and not (overlap(frame.budget, budget) if budget else asking):
        return None
    shared = len({aspect.key for aspect in frame.aspects}.intersection(list_aspects(text, words)))
    likeness = shared + bool(frame.body and body == frame.body.key) + (frame.used and words.says("used", text))
    return _Request(row, thread, not frame.budget or budget is not None, likeness)


def _fits(car: Car, frame: Frame, words: BuyerWords) -> bool:
    """Tell whether a model is of the asked body type and brand, and not one that the asker has named."""
    brands = {named.brand_key for named in frame.cars if not named.model}
    if not car.model or car in frame.cars or (brands and car.brand_key not in brands):
        return False
    return not frame.body or words.bodies[frame.body.key].includes(car)


def _read_reply(snapshot: Snapshot, passage: Passage, frame: Frame, words: BuyerWords) -> Iterator[Remark]:
    reader = snapshot.parser.reader
    for sentence in iter_sentences(passage, reader):
        marked = mark_names(fold(sentence), snapshot.parser.cars)
        if not marked.cars or reader.says("question", marked.text) or words.says("advert", marked.text):
            continue
        years = find_years(marked.text, words)
        if frame.year and years and max(years) < frame.year - YEARS_APART:
            continue
        merit = rate_length(sentence) - 0.1 * len(marked.cars)
        bare = len(reader.list_words(marked.text)) <= MOST_BARE_WORDS and is_statement(marked.text, words, reader)
        cars = iter(marked.cars)
        side: Sentiment | None = "positive" if bare and sentence == passage.text.strip() else None
        # A clause of nothing but a car's mark would be dropped as punctuation.
        for clause in split_clauses(marked.text.replace(CAR, f"{CAR}0")):
            clause = clause.replace(f"{CAR}0", CAR)
            if words.says("warning", clause):
                side = "negative"
            elif endorsing := words.cues["endorsing"].search(clause):
                side = None if words.says("doubt", clause[: endorsing.start()]) else "positive"
            elif len(reader.list_words(clause)) > MOST_BARE_WORDS:
                side = None  # only a list of names carries on the clause before it
            for car in [next(cars) for _ in range(clause.count(CAR))]:
                if side and _fits(car, frame, words):
                    yield Remark(passage, sentence, car.key, side, merit)


def _read_replies(snapshot: Snapshot, requests: Sequence[_Request], frame: Frame, words: BuyerWords) -> list[Remark]:
    reader, effort = snapshot.parser.reader, EFFORT
    remarks: list[Remark] = []
    for request in requests:
        for passage in list_passages(request.row, request.thread):
            by_asker = passage.is_opening or is_by_asker(passage.post, request.thread, reader)
            if effort > 0 and not (by_asker or is_worthless(passage, reader) or is_paid(passage, words, reader)):
                remarks += _read_reply(snapshot, passage, frame, words)
                effort -= len(passage.text)
    return drop_pasted_praise(remarks, reader)


def _count_threads(remarks: Sequence[Remark], side: Sentiment) -> int:
    return len({remark.passage.row for remark in remarks if remark.sentiment == side})


def _make_picks(snapshot: Snapshot, remarks: Sequence[Remark], frame: Frame) -> tuple[Pick, ...]:
    by_car = defaultdict(list)
    for remark in remarks:
        by_car[remark.subject].append(remark)
    counts = {key: (_count_threads(own, "positive"), _count_threads(own, "negative")) for key, own in by_car.items()}
    leads = {key: recommended - warned for key, (recommended, warned) in counts.items() if recommended > warned}
    chosen, taken = {}, set[str]()
    for key in sorted(leads, key=lambda key: (-leads[key], -len(by_car[key]), key))[:MOST_PICKS]:
        chosen[key] = choose_quotable((r for r in by_car[key] if r.sentiment == "positive"), QUOTES_A_PICK, taken)
        taken.update(remark.sentence for remark in chosen[key])
    quotes = make_quotes(snapshot, [remark for own in chosen.values() for remark in own], frame.query.language)
    return tuple(
        Pick(car, *counts[key], shown)
        for key, own in chosen.items()
        if (car := snapshot.find_car(key)) and (shown := tuple(quotes[r] for r in own if r in quotes))
    )


def recommend_cars(snapshot: Snapshot, frame: Frame) -> Recommendation:
    """Count the cars recommended in threads with a like budget, and also in those with none if they are too few."""
    words = load_words(snapshot)
    threads = read_threads(snapshot, _list_candidates(snapshot, frame, words))
    requests = [request for row, thread in threads if (request := _read_request(snapshot, row, thread, frame, words))]
    requests.sort(key=lambda request: (not request.exact, -request.likeness))
    remarks = drop_hidden(snapshot, _read_replies(snapshot, requests, frame, words))
    exact_rows = {request.row for request in requests if request.exact}
    exact = [remark for remark in remarks if remark.passage.row in exact_rows]
    # With no thread at all on this budget, the others would recommend a Corolla to a buyer of a Porsche.
    if not 0 < _count_threads(exact, "positive") < FEWEST_THREADS:
        remarks = exact
    picks = _make_picks(snapshot, remarks, frame)
    return Recommendation(frame, _count_threads(remarks, "positive"), len(remarks) > len(exact), picks)
