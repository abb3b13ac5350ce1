"""From remarks to counts of threads: one car's review, and several cars side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from math import comb

from core.answering.snapshot import Snapshot
from core.cars import Car
from core.insights.buyers.opinions import gather_remarks
from core.insights.buyers.paid import drop_pasted_praise
from core.insights.buyers.reading import Remark, choose_quotable, drop_hidden, make_quotes
from core.insights.buyers.replies import (
    FEWEST_THREADS,
    AspectRow,
    Comparison,
    Coverage,
    Frame,
    Review,
    Sentiment,
    Tally,
)
from core.insights.buyers.words import load_words
from core.mining.posts import SHORTEST_QUOTATION_BYTES, identify_member
from core.parsing.reader import Reader

EFFORT = 36_000  # characters read in one turn, for all its cars
QUOTES_A_SIDE = 2
CHANCE = 0.05  # a lead that chance would give more often than this is none
CLEAR_MAJORITY = 2  # times as many threads as the other side has


def _drop_repeats(remarks: Iterable[Remark], reader: Reader) -> list[Remark]:
    """Keep, for each aspect, one thread of each member and one copy of each pasted sentence."""
    first_row: dict[tuple[str, ...], int] = {}
    kept = []
    for remark in remarks:
        passage = remark.passage
        marks: list[tuple[str, ...]] = []
        if author := identify_member(passage.post, reader):
            marks.append((remark.subject, passage.thread.source, author))
        if len(remark.sentence.encode()) >= SHORTEST_QUOTATION_BYTES:
            marks.append((remark.subject, remark.sentence))
        if all(first_row.setdefault(mark, passage.row) == passage.row for mark in marks):
            kept.append(remark)
    return kept


def judge_thread(sentiments: Sequence[Sentiment]) -> Sentiment:
    """Give a thread the side that more of its remarks take."""
    lead = sentiments.count("positive") - sentiments.count("negative")
    return "positive" if lead > 0 else "negative" if lead < 0 else "neutral"


def _count(remarks: Sequence[Remark], taken: set[str]) -> tuple[Counter[Sentiment], list[Remark]]:
    """Count the threads on each side of one aspect, and choose quotes from threads of that side."""
    threads = defaultdict(list)
    for remark in remarks:
        threads[remark.passage.row].append(remark.sentiment)
    sides = {row: judge_thread(sentiments) for row, sentiments in threads.items()}
    counts = Counter(sides.values())
    quoted = [
        choose_quotable((r for r in remarks if r.sentiment == side == sides[r.passage.row]), QUOTES_A_SIDE, taken)
        for side in sorted(counts, key=lambda side: (side == "neutral", -counts[side], side))
    ]
    return counts, [remark for remark in chain(*zip_longest(*quoted)) if remark]


def _tally_car(snapshot: Snapshot, car: Car, frame: Frame, effort: int) -> tuple[Coverage, list[Tally]]:
    """Give a tally for each asked aspect, or else for every aspect."""
    words, language = load_words(snapshot), frame.query.language
    aspects = frame.aspects or tuple(aspect.show(key, language) for key, aspect in words.aspects.items())
    gathered = gather_remarks(snapshot, car, frame, words, effort)
    keys = {aspect.key for aspect in aspects}
    remarks = drop_hidden(snapshot, [remark for remark in gathered.remarks if remark.subject in keys])
    remarks = _drop_repeats(drop_pasted_praise(remarks, snapshot.parser.reader), snapshot.parser.reader)
    counted, taken = [], set[str]()
    for aspect in aspects:
        counts, chosen = _count([remark for remark in remarks if remark.subject == aspect.key], taken)
        taken.update(remark.sentence for remark in chosen)
        counted.append((aspect, counts, chosen))
    quotes = make_quotes(snapshot, [remark for *_, chosen in counted for remark in chosen], language)
    tallies = [
        Tally(aspect, n["positive"], n["neutral"], n["negative"], tuple(quotes[r] for r in chosen if r in quotes))
        for aspect, n, chosen in counted
    ]
    return Coverage(car, len({remark.passage.row for remark in remarks}), gathered.sampled), tallies


def is_ahead(first: Tally, second: Tally) -> bool:
    """Tell whether one car's share of praise exceeds another's beyond chance, by Fisher's exact test."""
    if not (first.enough and second.enough and first.positive * second.negative > first.negative * second.positive):
        return False
    # SciPy has this test, but would take half a second to load on the first comparison.
    one, other = first.positive + first.negative, second.positive + second.negative
    praise = first.positive + second.positive
    ways = [comb(one, own) * comb(other, praise - own) for own in range(praise + 1)]
    return sum(each for each in ways if each <= ways[first.positive]) / sum(ways) < CHANCE


def _make_row(cars: Sequence[Car], tallies: tuple[Tally, ...]) -> AspectRow:
    ahead = (
        car
        for car, own in zip(cars, tallies, strict=True)
        if all(is_ahead(own, other) for other in tallies if other is not own)
    )
    return AspectRow(tallies[0].aspect, tallies, next(ahead, None) if len(cars) > 1 else None)


def compare_cars(snapshot: Snapshot, frame: Frame, effort: int = EFFORT) -> Comparison:
    """Set cars side by side, with the best covered aspects first."""
    found = [_tally_car(snapshot, car, frame, effort // len(frame.cars)) for car in frame.cars]
    rows = [_make_row(frame.cars, tallies) for tallies in zip(*(tallies for _, tallies in found), strict=True)]
    rows = [row for row in rows if any(tally.thread_count for tally in row.tallies)]
    if not frame.aspects:
        rows.sort(key=lambda row: sorted(tally.thread_count for tally in row.tallies), reverse=True)
    return Comparison(frame, tuple(coverage for coverage, _ in found), tuple(rows))


def _keep_side(tally: Tally, side: Sentiment) -> Tally:
    return replace(tally, quotes=tuple(quote for quote in tally.quotes if quote.sentiment == side))


def _prevails(side: int, other: int, neutral: int) -> bool:
    return side >= max(FEWEST_THREADS - 1, CLEAR_MAJORITY * other, neutral)


def review_car(snapshot: Snapshot, frame: Frame, effort: int = EFFORT) -> Review:
    """Sort the aspects of the frame's first car into liked, disliked and disputed."""
    coverage, tallies = _tally_car(snapshot, frame.cars[0], frame, effort)
    likes, dislikes, mixed, few = [], [], [], []
    for tally in sorted((tally for tally in tallies if tally.thread_count), key=lambda tally: -tally.thread_count):
        if not tally.enough:
            few.append(tally)
        elif _prevails(tally.positive, tally.negative, tally.neutral):
            likes.append(_keep_side(tally, "positive"))
        elif _prevails(tally.negative, tally.positive, tally.neutral):
            dislikes.append(_keep_side(tally, "negative"))
        else:
            mixed.append(tally)
    return Review(frame, coverage, tuple(likes), tuple(dislikes), tuple(mixed), tuple(few))
