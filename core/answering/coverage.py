"""How much of a question each thread holds. Unlike a rank, this can say that no thread is about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from core.index.index import Index
from core.index.postings import Marks, Postings, Scores, weigh_rarity
from core.lexicon import Lexicon, Term
from core.parsing.query import Query
from core.text.words import stem

KIND_WEIGHTS = {"symptom": 1.0, "part": 1.0, "aspect": 1.0, "repair": 1.0, "condition": 0.7}
CODE_WEIGHT = 2.0
WORD_WEIGHT = 0.5  # of the rarest plain word, which may be the subject and may be a turn of phrase
TAGGED_WEIGHT = 1.0  # of one that the tagger takes for a slot
CHARACTER_WEIGHT = 0.2  # of a one-character word, which is mostly a scrap of segmentation
ASIDE_WEIGHT = 0.2  # of a part already replaced, or of a condition as common as "while driving"

# A thread on 异响 may be about 咯噔响, but one on some warning light must not pass alone for the battery light.
PARENT_CREDITS = {"symptom": 0.55, "condition": 0.75, "aspect": 0.5, "part": 0.35, "repair": 0.35}
SIBLING_SHARE = 0.7  # of that, for a thread on another kind of it, such as a squeal
NEIGHBOUR_CREDIT = 0.5
SYNONYM_CREDIT = 0.5


@dataclass(frozen=True, slots=True)
class Need:
    """One thing that a question names, and the credit that each token earns towards it."""

    weight: float
    credits: Mapping[str, float]
    is_word: bool = False
    symptom_tokens: tuple[str, ...] = ()  # those of the tokens that are the same trouble, and not merely its place


def _need_term(term: Term, query: Query, lexicon: Lexicon) -> Need:
    named = {slot.key for slot in query.slots}
    credits = {f"#{key}": NEIGHBOUR_CREDIT for key in term.neighbours if key in lexicon.terms and key not in named}
    for parent in (lexicon.terms[key] for key in term.lineage[1:2] if not lexicon.terms[key].broad):
        if term.kind == "symptom" and parent.kind == "aspect":
            credits[f"#{parent.key}"] = 1.0  # whoever has high fuel use wants to read what others get
        else:
            credits[f"={parent.key}"] = PARENT_CREDITS[term.kind]
            credits[f"#{parent.key}"] = PARENT_CREDITS[term.kind] * SIBLING_SHARE
    credits[f"#{term.key}"] = 1.0
    troubles = tuple(token for token in credits if lexicon.terms[token[1:]].kind in ("symptom", "aspect"))
    aside = term.key in query.tried or (term.broad and term.kind == "condition")
    weight = ASIDE_WEIGHT if aside else KIND_WEIGHTS[term.kind]
    return Need(weight, credits, symptom_tokens=troubles if term.kind == "symptom" else ())


def list_needs(query: Query, index: Index, lexicon: Lexicon) -> list[Need]:
    """List what a thread must hold to be about a question."""
    needs = [Need(CODE_WEIGHT, {f"@{code}": 1.0}, symptom_tokens=(f"@{code}",)) for code in query.codes]
    terms = [lexicon.terms[slot.key] for slot in query.slots if slot.key in lexicon.terms]
    general = {key for term in terms for key in term.lineage[1:] if not lexicon.terms[key].broad}
    needs += [_need_term(term, query, lexicon) for term in terms if term.key not in general]
    tagged = " ".join(slot.key for slot in query.slots if slot.key not in lexicon.terms)
    size = len(index)
    for word, written in {stem(word): word for word in query.plain_words}.items():
        rarity = weigh_rarity(len(index.questions.look_up(word)[0]), size) / weigh_rarity(0, size)
        credits = dict.fromkeys(index.manifest.synonyms.get(word, ()), SYNONYM_CREDIT) | {word: 1.0}
        weight = TAGGED_WEIGHT if written in tagged else WORD_WEIGHT if len(word) > 1 else CHARACTER_WEIGHT
        needs.append(Need(weight * rarity, credits, is_word=True))
    return needs


def measure_held(needs: Iterable[Need], questions: Postings, times: int = 1) -> Scores:
    """Give each thread the weight of the needs that its question holds at least so many times."""
    held = np.zeros(len(questions.lengths), np.float32)
    for need in needs:
        earned = np.zeros_like(held)
        for token, credit in sorted(need.credits.items(), key=lambda pair: pair[1]):
            rows, counts = questions.look_up(token)
            earned[rows[counts >= times]] = credit * need.weight
        held += earned
    return held


def mark_same_trouble(needs: Iterable[Need], questions: Postings) -> Marks:
    """Mark the threads that have one of the question's symptoms or codes, or all of them if it has none."""
    tokens = [token for need in needs for token in need.symptom_tokens]
    marks = np.full(len(questions.lengths), not tokens)
    for token in tokens:
        marks[questions.look_up(token)[0]] = True
    return marks
