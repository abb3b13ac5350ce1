"""The verdicts in a sentence: which aspect it praises or blames."""

import re

from core.buyers.naming import CAR
from core.buyers.replies import Sentiment
from core.buyers.words import OVERALL, Words
from core.parsing.reader import Reader
from core.text.sentences import split_clauses

REACH = 40  # characters before a word in which a negation or a verdict bears on it

_OPPOSITE: dict[Sentiment, Sentiment] = {"positive": "negative", "negative": "positive", "neutral": "neutral"}


def is_statement(folded: str, words: Words, reader: Reader) -> bool:
    """Tell whether a sentence asserts something, and is no question, supposition or advert."""
    asks = any(reader.says(cue, folded) for cue in ("question", "question_opening", "supposing"))
    return not asks and not words.says("advert", folded)


def _negate(sentiment: Sentiment, before: str, words: Words) -> Sentiment | None:
    """Turn a verdict round if a negation leads straight up to it, and drop it if one stands further off."""
    if not words.says("doubt", before):
        return sentiment
    last = list(words.cues["negation"].finditer(before))[-1:]
    direct = last and not words.cues["link"].sub("", before[last[0].end() :])
    return _OPPOSITE[sentiment] if direct and not words.says("doubt", before[: last[0].start()]) else None


def _ends_phrase(after: str, words: Words) -> bool:
    return bool(words.cues["phrase_end"].match(after) or words.said.pattern.match(after))


def _judge_word(sentiment: Sentiment, before: str, after: str, words: Words) -> Sentiment | None:
    """Take a word that is a verdict by itself, if it is said of the car and not of a tip or a garage."""
    subject = words.lead_in.sub("", before, count=1)
    return _negate(sentiment, before, words) if words.says("subject", subject) and _ends_phrase(after, words) else None


def _judge_name(aspect: str, before: str, after: str, words: Words) -> Sentiment | None:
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


def _judge_clause(clause: str, words: Words) -> list[tuple[str, Sentiment]]:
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


def judge_sentence(marked: str, words: Words, reader: Reader) -> dict[str, Sentiment]:
    """Give a sentence's verdict on each aspect. One that both praises and blames an aspect is neutral on it."""
    verdicts: dict[str, Sentiment] = {}
    for clause in split_clauses(marked.replace("-", " ")):
        for aspect, sentiment in () if words.says("hedged", clause) else _judge_clause(clause, words):
            verdicts[aspect] = sentiment if verdicts.get(aspect, sentiment) == sentiment else "neutral"
    if verdicts and (words.says("no_opinion", marked) or not is_statement(marked, words, reader)):
        return {}
    return verdicts
