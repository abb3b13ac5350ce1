"""Relevance: the probability that a thread answers a question, and the confidence of the answer that it leads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from core.answering.findings import Hit
from core.answering.meaning import Meaning
from core.answering.weights import Fit, Signals
from core.index.postings import Marks
from core.parsing.query import Query

CITED_SHARE = 0.55  # of the likeliest thread's probability, for another to be cited beside it
LIKELY = 0.3  # a thread with this probability is cited however sure the likeliest is
UNKNOWN_ODDS = 3.0  # against a message being about cars, were none of its words in any thread
ENOUGH_THREADS = 3  # of the asked model, for other cars' to be left out: the fewest in which two can agree against one
WIDEST_MARGIN = 2.0  # in log odds: a lead any wider, or over no rival at all, says no more


@dataclass(frozen=True, slots=True)
class Field:
    """A question's candidates with their signals, before any fit is applied. Only the `allowed` ones may answer."""

    hits: Sequence[Hit]
    signals: Signals
    allowed: Marks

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


def mark_allowed(query: Query, meaning: Meaning, hits: Sequence[Hit]) -> Marks:
    """Apply the one gate: what differs by model is answered only from the model, or the brand, that was named."""
    if not (query.cars and meaning.differs_by_model):
        return np.ones(len(hits), bool)
    by_model = any(car.model for car in query.cars)
    return np.array([hit.same_model if by_model else hit.same_brand for hit in hits], bool)
