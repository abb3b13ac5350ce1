"""What a car's owners say of it, gathered from its own threads."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from core.answering.knowledge import Knowledge
from core.buyers.naming import CAR, is_same, mark_names
from core.buyers.opinions import judge_sentence
from core.buyers.reading import (
    Passage,
    Remark,
    is_worthless,
    iter_sentences,
    list_passages,
    mark_words,
    read_threads,
    shuffle,
)
from core.buyers.replies import Frame, Sentiment
from core.buyers.words import OVERALL, Words
from core.cars import Car
from core.index.postings import Rows
from core.mining.elements import NEUTRAL
from core.mining.posts import is_worthless_text
from core.mining.rows import SENTIMENTS
from core.text.folding import detect_language, fold
from core.threads import Thread

PAGE = 60  # threads that are fetched at a time
THREAD_COST, REPLY_COST = 40, 6  # what fetching one costs, in the characters that could be read in that time
YEARS_APART = 3  # model years further apart than this are mostly another generation
BEST_QUOTE_BYTES = 90  # long enough to give a reason, and short enough for a table's cell


@dataclass(frozen=True, slots=True)
class Gathered:
    """The remarks on a car, and whether threads were left unread."""

    remarks: list[Remark]
    sampled: bool


def _list_names(car: Car) -> set[str]:
    name = car.model or car.brand
    return {name.zh, name.en} if name else set()


def _is_named(car: Car, text: str) -> bool:
    """Tell, far more quickly than the car finder, whether a text may hold a car's name."""
    lowered = text.lower()
    return any(name.lower() in lowered for name in _list_names(car))


def _list_rows(knowledge: Knowledge, car: Car, frame: Frame, words: Words) -> Rows:
    """List the threads that may hold a verdict: the likeliest first, and of those the asker's language."""
    index, reader, rows = knowledge.index, knowledge.parser.reader, knowledge.index.rows
    aspects = [words.aspects[aspect.key] for aspect in frame.aspects] or words.aspects.values()
    names = [name for aspect in aspects for name in aspect.names]
    verdicts = [word for aspect in aspects for word in (*aspect.praise, *aspect.blame)]
    judging = mark_words(index.questions, verdicts, reader) | mark_words(index.answers, verdicts, reader)
    telling = judging | mark_words(index.questions, names, reader) | mark_words(index.answers, names, reader)
    # The index holds only the key sentences of replies, so any answered thread may tell more.
    own = knowledge.mark_car(car) & (telling | rows["answered"])
    if frame.year:
        own &= (rows["year"] < 0) | (abs(rows["year"] - frame.year) <= YEARS_APART)
    visiting = (rows["car"] < 0) & mark_words(index.answers, _list_names(car), reader)
    found = shuffle(np.flatnonzero((own | visiting) & knowledge.stored))
    foreign = rows["chinese"][found] != (frame.query.language == "zh")
    unlikely = ~judging[found] & (rows["sentiment"][found] == NEUTRAL)
    mere_question = rows["is_question"][found] & ~rows["answered"][found]
    return found[np.lexsort((foreign, unlikely, mere_question | ~telling[found]))]


def _rate(sentence: str, verdicts: Collection[Sentiment], names_car: bool, in_language: bool) -> float:
    """Rate a quote: best is one of a fair length, in the asker's language, with few verdicts that all agree."""
    size = len(sentence.encode())
    fit = min(size, BEST_QUOTE_BYTES) / max(size, BEST_QUOTE_BYTES)
    return 2 * in_language + (len(set(verdicts)) == 1) + fit + 0.1 * names_car - 0.25 * len(verdicts)


def _read_passage(
    knowledge: Knowledge, passage: Passage, car: Car, implied: bool, frame: Frame, words: Words
) -> Iterator[Remark]:
    """Read the verdicts on a car. A sentence that names none is about the last one named, or else the `implied` one."""
    reader, about_car = knowledge.parser.reader, implied
    for sentence in iter_sentences(passage, reader):
        if not implied and not _is_named(car, sentence):
            continue
        marked = mark_names(fold(sentence), knowledge.parser.cars)
        if marked.cars:
            named = all(is_same(other, car) for other in marked.cars)
            about_car = named and (implied or any(other.model or not car.model for other in marked.cars))
        elif words.says("other_car", marked.text):
            about_car = False
        if about_car and (verdicts := judge_sentence(marked.text, words, reader)):
            in_language = detect_language(sentence) == frame.query.language
            merit = _rate(sentence, verdicts.values(), CAR in marked.text, in_language)
            merit -= words.says("showpiece", marked.text)
            for aspect, sentiment in verdicts.items():
                # "A fine car, but thirsty" is no quote for the car as a whole.
                if aspect != OVERALL or len(set(verdicts.values())) == 1:
                    yield Remark(passage, sentence, aspect, sentiment, merit)
        about_car = about_car and implied


def _is_on_the_car(knowledge: Knowledge, thread: Thread, is_question: bool, car: Car, words: Words) -> bool:
    """Tell whether a thread's posts speak of the car unless they say otherwise."""
    marked = mark_names(fold(thread.title), knowledge.parser.cars)
    if not all(is_same(named, car) for named in marked.cars):
        return False
    # Under a question about a fault, "reliable" is said of a garage or a spare part.
    cues = (words.cues["opinion"], words.cues["to_owners"], words.asked.pattern)
    return not is_question or thread.is_question is False or any(cue.search(marked.text) for cue in cues)


def _choose_passages(
    knowledge: Knowledge, row: int, thread: Thread, car: Car, words: Words
) -> list[tuple[Passage, bool]]:
    """Choose the passages worth reading, each with whether it speaks of the car without naming it."""
    reader, rows, title = knowledge.parser.reader, knowledge.index.rows, fold(thread.title)
    if words.says("advert", title) or is_worthless_text(thread.title, reader):
        return []
    heading, *posts = list_passages(row, thread)
    own = rows["car"][row] >= 0 and not words.says("other_subject", title)
    implied = bool(posts) and own and _is_on_the_car(knowledge, thread, rows["is_question"][row], car, words)
    telling = [
        (post, implied)
        for post in posts
        if (_is_named(car, post.text) or (implied and words.said.pattern.search(post.text.lower())))
        and not is_worthless(post, reader)
    ]
    return telling if rows["is_question"][row] else [(heading, own), *telling]


def _is_disputed(remark: Remark, title_sentiment: int) -> bool:
    """Tell whether the sentiment classifier reads a title the other way round, as with irony."""
    is_title = remark.passage.text == remark.passage.thread.title
    return is_title and {remark.sentiment, SENTIMENTS[title_sentiment]} == {"positive", "negative"}


def gather_remarks(knowledge: Knowledge, car: Car, frame: Frame, words: Words, effort: int) -> Gathered:
    """Read a car's threads until `effort` characters are spent."""
    rows, sentiments = _list_rows(knowledge, car, frame, words), knowledge.index.rows["sentiment"]
    remarks: list[Remark] = []
    for start in range(0, len(rows), PAGE):
        for row, thread in read_threads(knowledge, rows[start : start + PAGE]):
            if effort <= 0:
                return Gathered(remarks, sampled=True)
            effort -= THREAD_COST + REPLY_COST * len(thread.replies)
            for passage, implied in _choose_passages(knowledge, row, thread, car, words):
                read = _read_passage(knowledge, passage, car, implied, frame, words)
                remarks += [remark for remark in read if not _is_disputed(remark, sentiments[row])]
                effort -= len(passage.text)
    return Gathered(remarks, sampled=False)
