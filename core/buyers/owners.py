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
from core.text.folding import detect_language, fold
from core.threads import Thread

PAGE = 100  # threads that are fetched at a time
THREAD_COST = 150  # what fetching a thread costs, in the characters that could be read in that time
YEARS_APART = 3  # model years further apart than this are mostly another generation
BEST_QUOTE_BYTES = 90  # long enough to give a reason, and short enough for a table's cell


@dataclass(frozen=True, slots=True)
class Gathered:
    """The remarks on a car, and whether threads were left unread."""

    remarks: list[Remark]
    sampled: bool


def _list_rows(knowledge: Knowledge, car: Car, frame: Frame, words: Words) -> Rows:
    """List the threads that may hold a verdict, those with answers and in the asker's language first."""
    index, reader = knowledge.index, knowledge.parser.reader
    rows = index.rows
    aspects = [words.aspects[aspect.key] for aspect in frame.aspects] or words.aspects.values()
    phrases = [word for aspect in aspects for word in (*aspect.names, *aspect.praise, *aspect.blame)]
    asked = mark_words(index.questions, phrases, reader)
    own = knowledge.mark_cars([car])[0 if car.model else 1]
    if frame.year:
        own = own & ((rows["year"] < 0) | (abs(rows["year"] - frame.year) <= YEARS_APART))
    names = [name.say(language) for name in [car.model or car.brand] if name for language in ("zh", "en")]
    visiting = (rows["car"] < 0) & mark_words(index.answers, names, reader)
    telling = np.where(
        rows["answered"], asked | mark_words(index.answers, phrases, reader), asked & ~rows["is_question"]
    )
    found = shuffle(np.flatnonzero(((own & telling) | visiting) & knowledge.stored))
    foreign = rows["chinese"][found] != (frame.query.language == "zh")
    return found[np.lexsort((~rows["answered"][found], foreign))]


def _rate(sentence: str, verdicts: Collection[Sentiment], names_car: bool, in_language: bool) -> float:
    """Rate a quote: best is one of a fair length, in the asker's language, with few verdicts that all agree."""
    size = len(sentence.encode())
    fit = min(size, BEST_QUOTE_BYTES) / max(size, BEST_QUOTE_BYTES)
    return 2 * in_language + (len(set(verdicts)) == 1) + fit + 0.2 * names_car - 0.25 * len(verdicts)


def _read_passage(
    knowledge: Knowledge, passage: Passage, car: Car, implied: bool, frame: Frame, words: Words
) -> Iterator[Remark]:
    """Read the verdicts on a car. A sentence that names none is about the last one named, or else the `implied` one."""
    reader, about_car = knowledge.parser.reader, implied
    for sentence in iter_sentences(passage, reader):
        marked = mark_names(fold(sentence), knowledge.parser.cars)
        if marked.cars:
            named = all(is_same(other, car) for other in marked.cars)
            about_car = named and (implied or any(other.model or not car.model for other in marked.cars))
        elif words.says("other_car", marked.text):
            about_car = False
        if about_car and (verdicts := judge_sentence(marked.text, words, reader)):
            in_language = detect_language(sentence) == frame.query.language
            merit = _rate(sentence, verdicts.values(), CAR in marked.text, in_language)
            for aspect, sentiment in verdicts.items():
                # "A fine car, but thirsty" is no quote for the car as a whole.
                if aspect != OVERALL or len(set(verdicts.values())) == 1:
                    yield Remark(passage, sentence, aspect, sentiment, merit)
        about_car = about_car and implied


def _read_thread(knowledge: Knowledge, row: int, thread: Thread, car: Car, frame: Frame, words: Words) -> list[Remark]:
    reader, title = knowledge.parser.reader, fold(thread.title)
    passages = [passage for passage in list_passages(row, thread) if words.said.pattern.search(passage.text.lower())]
    if not passages or words.says("advert", title) or reader.says("worthless_post", title):
        return []
    alone = all(is_same(named, car) for named in mark_names(title, knowledge.parser.cars).cars)
    implied = alone and knowledge.index.rows["car"][row] >= 0 and not words.says("other_subject", title)
    return [
        remark
        for passage in passages
        if not is_worthless(passage, reader)
        for remark in _read_passage(knowledge, passage, car, implied, frame, words)
    ]


def gather_remarks(knowledge: Knowledge, car: Car, frame: Frame, words: Words, effort: int) -> Gathered:
    """Read a car's threads until `effort` characters are spent."""
    rows, remarks = _list_rows(knowledge, car, frame, words), []
    for start in range(0, len(rows), PAGE):
        for row, thread in read_threads(knowledge, rows[start : start + PAGE]):
            if effort <= 0:
                return Gathered(remarks, sampled=True)
            remarks += _read_thread(knowledge, row, thread, car, frame, words)
            effort -= THREAD_COST + sum(len(passage.text) for passage in list_passages(row, thread))
    return Gathered(remarks, sampled=False)
