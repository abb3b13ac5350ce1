"""Whether a thread is about a question at all. A score only ranks, so the best of many wrong threads scores well."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.answering.coverage import Need
from core.index.postings import Marks, Scores
from core.parsing.query import Query

CLOSE_SHARE = 0.62  # of the needs: more than half, so that a symptom without its part is no match
CLOSE_WEIGHT = 1.3  # a question may tell more than any other thread shares, so this much is enough
CLOSE_WEIGHT_AT_LENGTH = 1.8  # the same where chatter adds chance matches
ALIKE_SHARE = 0.85
SHARING_WEIGHT = 0.3  # a neighbouring term, or a rare word
FURTHER_TROUBLE = 0.7
MOST_WORD_WEIGHT = 0.4  # beside a term, chatter must not raise the bar

LEAST_COSINE = 0.2  # below this, shared words are chance
LOOSE_COSINE = 0.45  # with no close thread, a near one must reach this for there to be an answer
PRECISE_LOOSE_COSINE = 0.62  # the same for a few keywords, where one that is missing matters
STRANGER_COSINE = 0.62  # for a message that names no car, part or symptom, and so may be about anything
ALIKE_COSINE = 0.72  # from here up, a thread asks the same thing in other words


@dataclass(frozen=True, slots=True)
class Relevance:
    """Four ever wider rings of threads, and the rivals of the close ones."""

    alike: Marks  # ask the same question, so that any reply to them answers it
    close: Marks  # are about the same problem, and can be counted and quoted
    loose: Marks  # may be cited when close ones are lacking
    near: Marks  # help to rank, as far as their score lets them
    rival: Marks  # those near ones with the same trouble, which may be cited if they score like the close ones


def is_precise(query: Query) -> bool:
    """Tell whether a question is a few keywords, each of which the user means."""
    return len(query.slots) + len(query.codes) + len(query.plain_words) <= 3 and len(query.plain_words) <= 1


def _is_stranger(query: Query) -> bool:
    """Tell whether nothing in a message shows that it is about a car's parts, troubles or upkeep."""
    kinds = {slot.kind for slot in query.slots}
    if query.codes or kinds & {"part", "symptom", "repair"}:
        return False
    return not (kinds and query.cars) and not ("aspect" in kinds and not query.plain_words)


def judge_relevance(
    query: Query,
    needs: Sequence[Need],
    held: Scores,
    same_trouble: Marks,
    ruled_out: Marks,
    own_language: Marks,
    cosines: Scores,
) -> Relevance:
    """Sort threads into rings, by the weight of the needs that they hold and by their cosines, which may be NaN."""
    terms = sum(need.weight for need in needs if not need.is_word)
    # One complaint is often told as two, such as a scratch and a dent, and a thread needs only one of them.
    troubles = sorted(need.weight for need in needs if need.symptom_tokens)
    spare = FURTHER_TROUBLE * sum(troubles[:-1])
    words = sum(need.weight for need in needs if need.is_word)
    enough = CLOSE_WEIGHT if is_precise(query) else CLOSE_WEIGHT_AT_LENGTH
    needed = min(CLOSE_SHARE * (terms - spare + min(words, MOST_WORD_WEIGHT)), enough) if terms else CLOSE_SHARE * words
    unsure = _is_stranger(query)
    plausible = (held > 0) & same_trouble & ~(cosines < (STRANGER_COSINE if unsure else LEAST_COSINE))
    # An encoder takes P0301 for P0302, and one short complaint for another.
    paraphrase = plausible & (cosines >= ALIKE_COSINE) & (not query.codes and not is_precise(query))
    alike = paraphrase | (plausible & (held >= ALIKE_SHARE * (terms + words)))
    # Plain words cannot be checked in the other language, so there the terms must be most of the question.
    close = alike | (plausible & (held >= needed) & (own_language | (held >= CLOSE_SHARE * (terms + words))))
    readable = own_language & ~(cosines < LEAST_COSINE)
    sharing = close | (readable & (held >= SHARING_WEIGHT))
    rival = sharing & same_trouble & (not query.codes)
    if is_precise(query):
        loose = plausible & sharing & (cosines >= PRECISE_LOOSE_COSINE) & (not query.codes)
        return Relevance(alike, close, close | loose, sharing, rival)
    least = STRANGER_COSINE if unsure and all(slot.kind == "condition" for slot in query.slots) else LOOSE_COSINE
    loose = sharing & bool((sharing & (cosines >= least)).any() or close.any())
    # A story holds much that the lexicon cannot read, so there a thread may vote on its score alone.
    return Relevance(alike, close, close | loose, close | (readable & ~ruled_out), rival)
