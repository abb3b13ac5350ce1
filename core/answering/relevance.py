"""Relevance: the signals for and against each candidate, the probability that it answers, and the confidence."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from core.answering.candidates import list_tokens, mark_same_title
from core.answering.findings import Hit
from core.answering.labels import find_value
from core.answering.meaning import BY_MODEL, KINDS, Meaning, embed_words
from core.answering.weights import Fit, Signals
from core.classifying.heads import whiten
from core.index.index import Index
from core.index.postings import RowMask, Scores, saturate
from core.index.vocabulary import HASH_SIZE, Hashes, hash_grams, hash_texts, hash_words
from core.language import LANGUAGES
from core.parsing.editing import mend_text
from core.parsing.reader import Reader
from core.query import Build, Query
from core.text.encoder import Vectors
from core.text.lexicon import Lexicon
from core.text.words import fold

NEAR_YEARS = 3  # about half a model's generation
PEERS, CROWD = 10, 20  # the nearest threads: those whose replies a thread's are compared with, and those it is among
PEER_WORDS = 0.3  # what shared n-grams count beside the two cosines, in choosing the peers
BY_LENGTH = ("question_meaning", "agreement", "thread_coverage", "same_symptom")
USUAL_LENGTH = 2.0  # the logarithm of a question's words
TINY = 1e-6

CITED_SHARE = 0.55  # of the likeliest thread's probability, for another to be cited beside it
LIKELY = 0.3  # a thread with this probability is cited however sure the likeliest is
UNKNOWN_ODDS = 3.0  # against a message being about cars, were none of its words in any thread
ENOUGH_THREADS = 3  # of the asked model, for other cars' to be left out: the fewest in which two can agree against one
WIDEST_MARGIN = 2.0  # in log odds: a lead any wider, or over no rival at all, says no more


Floats = NDArray[np.float64]


class Overlap(NamedTuple):
    """How the tokens of some texts meet a question's, each weighed by its rarity."""

    coverage: Floats  # the share of the question that a text holds
    cosine: Floats
    bm25: Floats  # as a share of the best text's


def _share_of_best(scores: Floats | Scores) -> Floats:
    return np.asarray(scores, float) / (scores.max() + TINY)  # type: ignore[no-any-return]


def measure_overlap(asked: Hashes, texts: Hashes, size: int, rarity: Scores) -> Overlap:
    """Compare a question's n-grams with those of each of `size` texts, as `hash_texts` gives them."""
    asked, texts, starts = np.unique(asked), np.sort(texts), np.arange(size + 1) * HASH_SIZE
    sought = starts[:-1, None] + asked
    counts = texts.searchsorted(sought, "right") - texts.searchsorted(sought)
    weights, lengths = rarity[asked].astype(float), np.diff(texts.searchsorted(starts))
    owners, distinct = np.divmod(texts[np.diff(texts, prepend=-1) > 0], HASH_SIZE)
    norms = np.sqrt(np.bincount(owners, rarity[distinct] ** 2, size))
    return Overlap(
        coverage=(counts > 0) @ weights / (weights.sum() + TINY),
        cosine=(counts > 0) @ weights**2 / (norms * np.linalg.norm(weights) + TINY),
        bm25=_share_of_best(saturate(counts, lengths[:, None] / (lengths.mean() + TINY)) @ weights),
    )


def liken_words(asked: list[str], others: list[str], meaning: Meaning, index: Index) -> Floats:
    """Give a row for each asked word: 1 for each other word of its stem, and else the cosine of their embeddings."""
    alike = np.equal.outer(hash_words(asked), hash_words(others))
    if meaning.vector is not None:
        alike = np.maximum(alike, embed_words(asked, meaning, index) @ embed_words(others, meaning, index).T)
    return np.asarray(alike, float)


def cover_softly(
    query: Query, texts: Sequence[Sequence[str]], meaning: Meaning, index: Index, rarity: Scores
) -> Floats:
    """Give the share of a question that each text holds, where a word earns the cosine of its nearest word there."""
    asked = list(dict.fromkeys(query.words))
    words = list(chain.from_iterable(texts))
    places = dict(zip(dict.fromkeys(words), count()))
    columns = np.fromiter(map(places.__getitem__, words), np.intp, len(words))
    alike, weights = liken_words(asked, list(places), meaning, index), rarity[hash_words(asked)]
    lengths, earned = np.array(list(map(len, texts))), np.zeros((len(asked), len(texts)))
    earned[:, lengths > 0] = np.maximum.reduceat(alike[:, columns], (lengths.cumsum() - lengths)[lengths > 0], axis=1)
    return weights @ earned.clip(min=0) / (weights.sum() + TINY)  # type: ignore[no-any-return]


def compare_titles(query: Query, hits: Sequence[Hit], index: Index) -> Floats:
    """Give the cosine of each title's n-grams with the question's."""
    asked, titles = hash_grams(fold(mend_text(query))), hash_texts([hit.case.title for hit in hits])
    return measure_overlap(asked, titles, len(hits), index.vocabulary.weigh(query.language)).cosine


def _measure_words(query: Query, hits: Sequence[Hit], index: Index, reader: Reader) -> Signals:
    """Compare spellings, which needs neither the encoder nor the lexicon."""
    subset, language = index.answered, hits[0].notes.language
    rarity, asked = index.vocabulary.weigh(language), hash_grams(query.rest)
    questions = hash_texts([hit.case.question for hit in hits])
    wholes = np.append(questions, hash_texts([hit.case.replies for hit in hits]))
    question, whole = (measure_overlap(asked, texts, len(hits), rarity) for texts in (questions, wholes))
    tokens, places = list_tokens(query, reader.lexicon), subset.ids.searchsorted([hit.row for hit in hits])
    searched = subset.questions.score_bm25(dict.fromkeys(tokens, 1), subset.rows["chinese"] == (language == "zh"))
    degrees = sum(field.score_matching_degree(tokens, places) for field in (subset.questions, subset.answers))
    return {
        "question_bm25": _share_of_best(searched[places]),
        "question_grams": question.bm25,
        "question_coverage": question.coverage,
        "thread_grams": whole.bm25,
        "thread_coverage": whole.coverage,
        "thread_likeness": whole.cosine,
        "title_likeness": compare_titles(query, hits, index),
        "same_title": mark_same_title(query, index, reader, subset.ids[places]),
        "matching_degree": _share_of_best(np.asarray(degrees)),
    }


def tabulate(rows: Sequence[Mapping[str, float]]) -> dict[str, Floats]:
    """Turn each row's signals, which all stand in one order, into each signal's column."""
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows], float).T, strict=True))


def _share(keys: Sequence[str], held: set[str]) -> float:
    return sum(key in held for key in keys) / max(len(keys), 1)


def compare_builds(asked: Build, own: Build) -> float:
    """Count the year, engine and gearbox that a thread shares with the question, less those that differ."""
    years = max(1 - abs(asked.year - own.year) / NEAR_YEARS, -0.5) if asked.year and own.year else 0
    pairs = (asked.engine, own.engine), (asked.gearbox, own.gearbox)
    return years + sum(1 if first == second else -1 for first, second in pairs if first and second)


def compare_conditions(query: Query, held: set[str], ruled_out: Iterable[str], lexicon: Lexicon) -> dict[str, float]:
    """Tell whether a thread or the question rules out the other's condition, and whether they are opposite."""
    told = {slot.key for slot in query.slots if slot.kind in ("condition", "symptom")}
    denied = {key for key in query.denied if lexicon.terms[key].opposite}
    return {
        "ruled_out": bool(told.intersection(ruled_out) or held & denied),
        "opposite": any(lexicon.terms[key].opposite in held for key in told - held if key in lexicon.terms),
    }


def _is_only_terms(query: Query, lexicon: Lexicon) -> bool:
    """Tell whether a question is bare terms, as from a demand's button, which any case of them answers."""
    covered = "".join(query.rest[mention.start : mention.end] for mention in lexicon.find(query.rest))
    return bool(covered) and sum(map(str.isalnum, covered)) == sum(map(str.isalnum, query.rest))


def _measure_names(query: Query, meaning: Meaning, hits: Sequence[Hit], lexicon: Lexicon) -> Signals:
    """Compare what the threads and the question name: terms, fault codes and cars."""
    slots = [slot for slot in query.slots if slot.key in lexicon.terms and slot.key not in query.tried]
    terms, symptoms = [slot.key for slot in slots], [slot.key for slot in slots if slot.kind == "symptom"]
    parts = [slot.key for slot in slots if slot.kind in ("part", "repair")]
    asked = {kin for slot in query.slots for kin in lexicon.trace(slot.key)}
    only_terms, by_model = _is_only_terms(query, lexicon), meaning.add_up(BY_MODEL)

    def measure(hit: Hit) -> dict[str, float]:
        case, notes = hit.case, hit.notes
        held = {kin for key in notes.terms for kin in lexicon.trace(key)}
        titled = (token[1:] for token in notes.title_tokens if token[0] == "=" and token[1:] not in asked)
        unasked = {lexicon.terms[key].kind for key in titled if key in lexicon.terms}
        fixes = {element.fix for element in notes.elements if element.fix and element.stance != "asked"}
        other_model = bool(query.cars) and not hit.same_model
        return {
            "same_symptom": _share(symptoms, held),
            "missing_part": bool(parts) - _share(parts, held),
            "all_terms": only_terms and _share(terms, held),
            "all_in_title": only_terms and _share(terms, {token[1:] for token in notes.title_tokens}),
            "other_symptom": "symptom" in unasked,
            "other_part": "part" in unasked,
            "same_code": 2 * any(code in " ".join(case.gist).lower() for code in query.codes) - bool(query.codes),
            **compare_conditions(query, held, notes.denied, lexicon),
            "same_build": compare_builds(query.build, notes.build),
            "only_terms": only_terms,
            "same_model": hit.same_model,
            "other_car": other_model and hit.car is not None,
            "other_car_by_model": other_model * by_model,
            "fixes": math.log1p(len(fixes)),
            "worth": fmean([statement.worth for statement in notes.statements] or [0]),
            "gives_value": meaning.measure is not None and (1 if find_value(case.gist.replies, query, meaning) else -1),
        }

    return tabulate(list(map(measure, hits)))


def compare_kinds(meaning: Meaning, kinds: Mapping[str, Vectors | float]) -> Floats:
    """Tell how far other questions want the same kind of answer, from 0 to 1."""
    return np.asarray(sum(np.sqrt(meaning.kinds[label] * chances) for label, chances in kinds.items()))


def _measure_meaning(vector: Vectors, meaning: Meaning, hits: Sequence[Hit], index: Index, grams: Floats) -> Signals:
    """Compare embeddings, as they are and whitened to the forum, and ask whether the replies are of the right kind."""
    vectors = index.vectors[index.answered.ids.searchsorted([hit.row for hit in hits])]
    questions, replies = vectors[:, 0], vectors[:, 1]
    of_questions, of_replies = index.vocabulary.spreads[LANGUAGES.index(hits[0].notes.language)]
    white_questions, white_replies = whiten(questions, of_questions), whiten(replies, of_replies)
    reply_meaning = white_replies @ whiten(vector, of_replies)
    peers = np.argsort(-(questions + replies) @ vector - PEER_WORDS * grams, kind="stable")[:PEERS]
    alike = white_replies @ white_replies[peers].T
    alike[peers, np.arange(len(peers))] = 0
    kinds, said = index.heads.rate_labels("kind", questions), index.heads.rate_labels("sentence", replies)
    acting = meaning.add_up((*KINDS["fault"], *KINDS["howto"]))
    fitting = acting * said["advice"] + meaning.kinds["fault"] * said["normal"] + (1 - acting) * said["fact"]
    return {
        "question_cosine": questions @ vector,
        "reply_cosine": replies @ vector,
        "question_meaning": white_questions @ whiten(vector, of_questions),
        "reply_meaning": reply_meaning,
        "on_its_question": (white_questions * whiten(replies, of_questions)).sum(axis=1),
        "agreement": alike.sum(axis=1) / (PEERS - 1),
        "crowd": np.full(len(hits), np.sort(reply_meaning)[-CROWD:].sum() / CROWD),
        "same_kind": compare_kinds(meaning, kinds),
        "fitting_reply": fitting,
    }


def measure_signals(query: Query, meaning: Meaning, hits: Sequence[Hit], index: Index, reader: Reader) -> Signals:
    """Measure every signal of some answered threads of one language."""
    signals = _measure_names(query, meaning, hits, reader.lexicon)
    signals |= _measure_words(query, hits, index, reader) | {"length": np.full(len(hits), np.log1p(len(query.words)))}
    if meaning.vector is None:
        return signals
    # A thread that has one of the question's terms under another name counts as having the asker's words for it.
    names = {m.term.key: reader.list_words(query.rest[m.start : m.end]) for m in reader.lexicon.find(query.rest)}
    words = [[*hit.case.words, *(word for key in hit.notes.terms for word in names.get(key, ()))] for hit in hits]
    signals["soft_coverage"] = cover_softly(
        query, words, meaning, index, index.vocabulary.weigh(hits[0].notes.language)
    )
    signals |= _measure_meaning(meaning.vector, meaning, hits, index, signals["thread_grams"])
    # A long question's embedding says more than a short one's, and its words say less.
    length = signals["length"] - USUAL_LENGTH
    return signals | {f"{name}_at_length": signals[name] * length for name in BY_LENGTH}


@dataclass(frozen=True, slots=True)
class Field:
    """A question's candidates with their signals, before any fit is applied. Only the `allowed` ones may answer."""

    hits: Sequence[Hit]
    signals: Signals
    allowed: RowMask

    def rank(self, fit: Fit) -> list[Hit]:
        """Give each thread its probability, the likeliest first, and mark those that a solution may cite."""
        if not self.hits:
            return []
        chances = expit(fit.relevance.rate(self.signals))
        cited = self.allowed & (chances >= min(CITED_SHARE * chances.max(initial=0, where=self.allowed), LIKELY))
        order, own = np.argsort(-chances, kind="stable"), cited & [hit.same_model for hit in self.hits]
        if own.sum() >= ENOUGH_THREADS and own[order[0]]:
            cited = own
        return [replace(self.hits[at], chance=float(chances[at]), cited=bool(cited[at])) for at in order]

    def is_on_subject(self, meaning: Meaning) -> bool:
        """Tell whether a message is about cars, by its embedding and by how much of it the nearest thread holds."""
        covered = np.max(self.signals.get("soft_coverage", 1))  # a forum of bare titles leaves it to the embedding
        return bool(meaning.subject_odds > UNKNOWN_ODDS * (1 - covered))

    def describe_lead(self, fit: Fit, row: int) -> dict[str, float]:
        """Give the signals of confidence: a thread's log odds, its margin over the next, and how far others agree."""
        odds, own = fit.relevance.rate(self.signals), np.array([hit.row == row for hit in self.hits])
        lead = float(odds[own][0])
        rival = float(odds.max(initial=lead - WIDEST_MARGIN, where=self.allowed & ~own))
        agreement = float(self.signals["agreement"][own][0]) if fit.encoder and "agreement" in self.signals else 0
        return {"odds": lead, "margin": lead - rival, "agreement": agreement}

    def rate_lead(self, fit: Fit, row: int) -> float:
        """Give the probability that an answer which leads with a thread is right."""
        return float(expit(fit.confidence.rate(self.describe_lead(fit, row))))


def mark_allowed(query: Query, meaning: Meaning, hits: Sequence[Hit]) -> RowMask:
    """Apply the one gate: what differs by model is answered only from the model, or the brand, that was named."""
    if not (query.cars and meaning.differs_by_model):
        return np.ones(len(hits), bool)
    by_model = any(car.model for car in query.cars)
    return np.array([hit.same_model if by_model else hit.same_brand for hit in hits], bool)
