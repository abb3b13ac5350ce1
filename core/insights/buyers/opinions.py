"""What a car's owners say of it: the aspects that the sentences of its own threads praise or blame."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from core.answering.snapshot import Snapshot
from core.cars import Car
from core.index.notes import NEUTRAL
from core.index.postings import Rows
from core.insights.buyers.frames import CAR, is_same, mark_names
from core.insights.buyers.paid import is_paid, is_slogan
from core.insights.buyers.reading import (
    Passage,
    Remark,
    is_worthless,
    iter_sentences,
    list_passages,
    mark_words,
    rate_length,
    read_threads,
    read_titles,
    shuffle,
)
from core.insights.buyers.replies import Frame, Sentiment
from core.insights.buyers.words import OVERALL, BuyerWords
from core.language import detect_language
from core.mining.posts import is_worthless_text
from core.mining.rows import SENTIMENTS
from core.parsing.reader import Reader
from core.text.words import fold, split_clauses
from core.threads import Thread

REACH = 40  # characters before a word in which a negation or a verdict bears on it
PAGE, TITLES_A_PAGE = 60, 500  # threads, and bare titles, that are fetched at a time
THREAD_COST, REPLY_COST = 40, 6  # what fetching one costs, in the characters that could be read in that time
YEARS_APART = 3  # model years further apart than this are mostly another generation

_QUOTED = re.compile(rf'["“][^"”{CAR}]*["”]')  # someone else's words, or irony: my "reliable" car
_OPPOSITE: dict[Sentiment, Sentiment] = {"positive": "negative", "negative": "positive", "neutral": "neutral"}


def is_statement(folded: str, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a sentence asserts something, and is no question, supposition or advert."""
    asks = any(reader.says(cue, folded) for cue in ("question", "question_opening", "supposing"))
    return not asks and not words.says("advert", folded)


def _negate(sentiment: Sentiment, before: str, words: BuyerWords) -> Sentiment | None:
    """Turn a verdict round if a negation leads straight up to it, and drop it if one stands further off."""
    if not words.says("doubt", before):
        return sentiment
    last = list(words.cues["negation"].finditer(before))[-1:]
    direct = last and not words.cues["link"].sub("", before[last[0].end() :])
    return _OPPOSITE[sentiment] if direct and not words.says("doubt", before[: last[0].start()]) else None


def _ends_phrase(after: str, words: BuyerWords) -> bool:
    return bool(words.cues["phrase_end"].match(after) or words.said.pattern.match(after))


def _judge_word(sentiment: Sentiment, before: str, after: str, words: BuyerWords) -> Sentiment | None:
    """Take a word that is a verdict by itself, if it is said of the car and not of a tip or a garage."""
    subject = words.lead_in.sub("", before, count=1)
    return _negate(sentiment, before, words) if words.says("subject", subject) and _ends_phrase(after, words) else None


def _judge_name(aspect: str, before: str, after: str, words: BuyerWords) -> Sentiment | None:
    """Read the verdict that follows an aspect's name, or else the one that leads up to it."""
    verdicts = words.verdicts[aspect]
    if found := verdicts.after.match(after):
        rest, sentiment = after[found.end() :], verdicts.sentiments[found["verdict"]]
        whole = words.cues["verdict_end"].match(rest) or words.said.pattern.match(rest)
        if whole and not words.says("doubt", before):
            return _OPPOSITE[sentiment] if found["negation"] else sentiment
        return None
    ends = words.cues["name_end"].match(after) or (aspect != OVERALL and words.said.pattern.match(after))
    if ends and words.says("disliking", before):
        return "negative"
    if ends and (found := words.cues["liking"].search(before)):
        return _negate("positive", before[: found.start()], words)
    if aspect != OVERALL and _ends_phrase(after, words) and (found := verdicts.before.search(before)):
        return _negate(verdicts.sentiments[found["verdict"]], before[: found.start()], words)
    return None


def _judge_clause(clause: str, words: BuyerWords) -> list[tuple[str, Sentiment]]:
    spots = [(found, words.said.meanings[found[0]]) for found in words.said.pattern.finditer(clause)]
    spots += [(found, (OVERALL, None)) for found in re.finditer(CAR, clause)]
    judged, taken_to = [], 0
    for found, meaning in sorted(spots, key=lambda spot: spot[0].start()):
        if meaning:
            aspect, own = meaning
            before, after = clause[max(found.start() - REACH, taken_to) : found.start()], clause[found.end() :]
            if sentiment := (
                _judge_word(own, before, after, words) if own else _judge_name(aspect, before, after, words)
            ):
                judged.append((aspect, sentiment))
                # In 空间大油耗低, the 大 is spent on the space.
                spent = None if own else words.verdicts[aspect].after.match(after)
                taken_to = found.end() + (spent.end() if spent else 0)
    return judged


def judge_sentence(marked: str, words: BuyerWords, reader: Reader) -> dict[str, Sentiment]:
    """Give a sentence's verdict on each aspect. One that both praises and blames an aspect is neutral on it."""
    verdicts: dict[str, Sentiment] = {}
    for clause in split_clauses(marked.replace("-", " ")):
        for aspect, sentiment in () if words.says("hedged", clause) else _judge_clause(clause, words):
            verdicts[aspect] = sentiment if verdicts.get(aspect, sentiment) == sentiment else "neutral"
    if verdicts and (words.says("no_opinion", marked) or not is_statement(marked, words, reader)):
        return {}
    return verdicts


def may_judge(text: str, words: BuyerWords) -> bool:
    """Tell quickly, with no look for cars, whether a text can hold a verdict."""
    folded = fold(text).replace("-", " ").replace("’", "'")
    for found in words.said.pattern.finditer(folded):
        if meaning := words.said.meanings[found[0]]:
            verdicts = words.verdicts[meaning[0]]
            if (
                meaning[1]
                or verdicts.after.match(folded, found.end())
                or verdicts.before.search(folded, 0, found.start())
            ):
                return True
    return bool(words.on_car.search(folded) or _QUOTED.search(folded))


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


def _list_rows(snapshot: Snapshot, car: Car, frame: Frame, words: BuyerWords) -> Rows:
    """List the threads that may hold a verdict: the likeliest first, and of those the asker's language."""
    index, reader, rows = snapshot.index, snapshot.parser.reader, snapshot.index.rows
    aspects = [words.aspects[aspect.key] for aspect in frame.aspects] or words.aspects.values()
    names = [name for aspect in aspects for name in aspect.names]
    verdicts = [word for aspect in aspects for word in (*aspect.praise, *aspect.blame)]
    judging = mark_words(index.questions, verdicts, reader) | mark_words(index.answers, verdicts, reader)
    telling = judging | mark_words(index.questions, names, reader) | mark_words(index.answers, names, reader)
    # The index holds only the key sentences of replies, so any answered thread may tell more.
    own = snapshot.mark_car(car) & (telling | rows["answered"])
    if frame.year:
        own &= (rows["year"] < 0) | (abs(rows["year"] - frame.year) <= YEARS_APART)
    visiting = (rows["car"] < 0) & mark_words(index.answers, _list_names(car), reader)
    found = shuffle(np.flatnonzero((own | visiting) & snapshot.stored))
    foreign = rows["chinese"][found] != (frame.query.language == "zh")
    unlikely = ~judging[found] & (rows["sentiment"][found] == NEUTRAL)
    mere_question = rows["is_question"][found] & ~rows["answered"][found]
    return found[np.lexsort((foreign, unlikely, mere_question | ~telling[found]))]


def _rate(sentence: str, verdicts: Collection[Sentiment], names_car: bool, in_language: bool) -> float:
    """Rate a quote: best is one of a fair length, in the asker's language, with few verdicts that all agree."""
    return 2 * in_language + (len(set(verdicts)) == 1) + rate_length(sentence) + 0.1 * names_car - 0.25 * len(verdicts)


def _read_passage(
    snapshot: Snapshot, passage: Passage, car: Car, implied: bool, frame: Frame, words: BuyerWords
) -> Iterator[Remark]:
    """Read the verdicts on a car. A sentence that names none is about the last one named, or else the `implied` one."""
    reader, about_car = snapshot.parser.reader, implied
    for sentence in iter_sentences(passage, reader):
        if not implied and not _is_named(car, sentence):
            continue
        marked = mark_names(fold(sentence), snapshot.parser.cars)
        if marked.cars:
            named = all(is_same(other, car) for other in marked.cars)
            about_car = named and (implied or any(other.model or not car.model for other in marked.cars))
        elif words.says("other_car", marked.text):
            about_car = False
        verdicts = judge_sentence(_QUOTED.sub(" ", marked.text), words, reader) if about_car else {}
        is_title = passage.text == passage.thread.title
        if verdicts and not (
            is_slogan(marked.text, verdicts, words, is_title=is_title) or is_paid(passage, words, reader)
        ):
            in_language = detect_language(sentence) == frame.query.language
            merit = _rate(sentence, verdicts.values(), CAR in marked.text, in_language)
            merit -= words.says("showpiece", marked.text)
            for aspect, sentiment in verdicts.items():
                # "A fine car, but thirsty" is no quote for the car as a whole.
                if aspect != OVERALL or len(set(verdicts.values())) == 1:
                    yield Remark(passage, sentence, aspect, sentiment, merit)
        about_car = about_car and implied


def _is_on_the_car(snapshot: Snapshot, thread: Thread, is_question: bool, car: Car, words: BuyerWords) -> bool:
    """Tell whether a thread's posts speak of the car unless they say otherwise."""
    marked = mark_names(fold(thread.title), snapshot.parser.cars)
    if not all(is_same(named, car) for named in marked.cars):
        return False
    # Under a question about a fault, "reliable" is said of a garage or a spare part.
    cues = (words.cues["opinion"], words.cues["to_owners"], words.asked.pattern)
    return not is_question or thread.is_question is False or any(cue.search(marked.text) for cue in cues)


def _choose_passages(
    snapshot: Snapshot, row: int, thread: Thread, car: Car, words: BuyerWords
) -> list[tuple[Passage, bool]]:
    """Choose the passages worth reading, each with whether it speaks of the car without naming it."""
    reader, rows, title = snapshot.parser.reader, snapshot.index.rows, fold(thread.title)
    if words.says("advert", title) or is_worthless_text(thread.title, reader):
        return []
    heading, *posts = list_passages(row, thread)
    own = rows["car"][row] >= 0 and not words.says("other_subject", title)
    implied = bool(posts) and own and _is_on_the_car(snapshot, thread, rows["is_question"][row], car, words)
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


def _iter_threads(snapshot: Snapshot, rows: Rows, words: BuyerWords) -> Iterator[tuple[int, Thread, int]]:
    """Read some rows' threads, but for bare titles with no verdict. Each comes with the effort of those before it."""
    asked, skipped = snapshot.index.rows["is_question"], 0
    for start in range(0, len(rows), TITLES_A_PAGE):
        page, before = rows[start : start + TITLES_A_PAGE], {}
        titles = read_titles(snapshot, page, bare=True)
        for row in page.tolist():
            if row in titles and (asked[row] or not may_judge(titles[row], words)):
                skipped += THREAD_COST + (0 if asked[row] else len(titles[row]))
            else:
                before[row] = skipped
        kept = np.fromiter(before, np.intp)
        for first in range(0, len(kept), PAGE):
            yield from (
                (row, thread, before[row]) for row, thread in read_threads(snapshot, kept[first : first + PAGE])
            )


def gather_remarks(snapshot: Snapshot, car: Car, frame: Frame, words: BuyerWords, effort: int) -> Gathered:
    """Read a car's threads until `effort` characters are spent."""
    rows, sentiments = _list_rows(snapshot, car, frame, words), snapshot.index.rows["sentiment"]
    remarks: list[Remark] = []
    for row, thread, skipped in _iter_threads(snapshot, rows, words):
        if effort <= skipped:
            return Gathered(remarks, sampled=True)
        effort -= THREAD_COST + REPLY_COST * len(thread.replies)
        for passage, implied in _choose_passages(snapshot, row, thread, car, words):
            read = _read_passage(snapshot, passage, car, implied, frame, words)
            remarks += [remark for remark in read if not _is_disputed(remark, sentiments[row])]
            effort -= len(passage.text)
    return Gathered(remarks, sampled=False)
