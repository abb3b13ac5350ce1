"""The vote, replayed: each case is recorded once, so that a setting of the weights is scored in a millisecond.

A replay keeps the threads that vote under the default weights, and varies only how much each one counts.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.answering.coverage import list_needs
from core.answering.findings import Finding, list_findings
from core.answering.knowledge import Knowledge
from core.answering.matching import Match, match_threads
from core.answering.relevance import is_precise
from core.answering.scope import MOST_THREADS, select_threads
from core.answering.solutions import BREADTH, MOST_SOLUTIONS
from core.answering.votes import Ballot, count_votes
from core.answering.weights import MatchWeights, Tunable
from core.encoder import Vectors, load_encoder
from core.tuning.cases import Case, pose_cases

Floats = NDArray[np.float64]

SIGNALS = tuple(name for name in get_args(Tunable) if name not in ("spread", "flattening"))
MOST_FIXES = 40  # of a case, by their default votes; the others are too far behind to matter

_SILENT = replace(MatchWeights(spread=1, flattening=0), **dict.fromkeys(SIGNALS, 0.0))


@dataclass(frozen=True, slots=True)
class Replay:
    """Arrays by case, voter, signal and fix. Voters and fixes are padded with zeros."""

    signals: Floats  # case, voter, signal; the last is the sum of those that are not tuned
    offsets: Floats  # case, voter: what a score gains after `spread` has scaled it
    told: Floats  # case: how fully its question is told, which `flattening` is a power of
    cited: NDArray[np.bool_]  # case, voter
    votes: sparse.csr_array  # a row for each case and fix, and a column for each case and voter
    right: NDArray[np.bool_]  # case, fix

    def rate(self, weights: MatchWeights) -> Floats:
        """Give each case's reciprocal rank of its first right fix."""
        scores = self.signals @ [*(getattr(weights, name) for name in SIGNALS), 1]
        scores = scores * self.told[:, None] ** weights.flattening / weights.spread + self.offsets
        best = scores.max(axis=1, where=self.cited, initial=scores.min(), keepdims=True)
        totals = (self.votes @ np.exp(np.minimum(scores - best, 0)).ravel()).reshape(self.right.shape)
        leading = totals.max(axis=1, where=self.right, initial=0)
        ranks = 1 + ((totals >= leading[:, None]) & ~self.right).sum(axis=1)
        return np.where((leading > 0) & (ranks <= MOST_SOLUTIONS), 1 / ranks, 0)


def _count_fixes(knowledge: Knowledge, case: Case, match: Match) -> tuple[list[int], list[bool], dict[str, Floats]]:
    """Give the voters' places on the shelf, which are cited, and each fix's votes from each at a relevance of 1."""
    query, shelf = case.query, match.shelf
    among = knowledge.stored[shelf.ids] & (shelf.rows["names_fix"] | (query.kind != "fault"))
    hits = knowledge.read_hits(select_threads(match, among, is_precise(query)).voters, query.language)
    places = np.searchsorted(shelf.ids, [hit.voter.row for hit in hits]).tolist()
    cited = [hit.voter.cited for hit in hits]
    if not any(cited):
        return [], [], {}
    relevance = np.exp(np.minimum(match.scores[places] - match.scores[places][cited].max(), 0), dtype=float)
    ballot = Ballot(query, knowledge.parser.reader.lexicon, knowledge.index.manifest.learned_fixes)
    votes: dict[str, Floats] = defaultdict(lambda: np.zeros(len(hits)))
    for voter, hit in enumerate(hits):
        by_fix: dict[str, list[Finding]] = defaultdict(list)
        for finding in ballot.cast(list_findings(hit)):
            if finding.fix and finding.fix not in case.named:
                by_fix[finding.fix].append(finding)
        for fix, findings in by_fix.items():
            votes[fix][voter] = count_votes(findings) / relevance[voter]
    shown = {fix: own * np.count_nonzero(own[cited]) ** BREADTH for fix, own in votes.items() if own[cited].sum() > 0}
    return places, cited, {fix: shown[fix] for fix in sorted(shown, key=lambda f: -shown[f] @ relevance)[:MOST_FIXES]}


def _record_case(knowledge: Knowledge, case: Case, vector: Vectors) -> Replay:
    query, index, lexicon = case.query, knowledge.index, knowledge.parser.reader.lexicon
    needs, cars = list_needs(query, index, lexicon), knowledge.mark_cars(query.cars, index.answered.ids)

    def match(weights: MatchWeights) -> Match:
        return match_threads(query, needs, index, index.answered, lexicon, vector, cars, weights)

    places, marks, fixes = _count_fixes(knowledge, case, match(MatchWeights()))
    signals, cited = np.zeros((MOST_THREADS, len(SIGNALS) + 1)), np.zeros(MOST_THREADS, bool)
    votes, right, told = np.zeros((MOST_FIXES, MOST_THREADS)), np.zeros(MOST_FIXES, bool), 1.0
    offsets = np.zeros(MOST_THREADS)
    right[: len(fixes)] = [case.is_solved_by(fix, lexicon) for fix in fixes]
    if right.any():
        # A score is linear in the signals' weights, so matching with one of them at 1 shows that signal alone.
        offset, untuned = (match(replace(_SILENT, spread=spread)).scores[places] for spread in (np.inf, 1))
        alone = [match(replace(_SILENT, **{name: 1})).scores[places] - untuned for name in SIGNALS]
        signals[: len(places)], cited[: len(places)] = np.column_stack([*alone, untuned - offset]), marks
        offsets[: len(places)] = offset
        votes[: len(fixes), : len(places)] = list(fixes.values())
        full, flattened = (match(MatchWeights(flattening=power)).scores[places] - offset for power in (0, 1))
        told = float(np.linalg.norm(flattened) / np.linalg.norm(full))
    return Replay(signals[None], offsets[None], np.array([told]), cited[None], sparse.csr_array(votes), right[None])


def record_cases(knowledge: Knowledge, cases: Sequence[Case], advance: Callable[[int], None]) -> Replay:
    """Record the vote on each case, in a forum that lacks its replies."""
    vectors = load_encoder(knowledge.index.manifest.encoder).encode([case.query.rest for case in cases])
    parts = []
    for (case, without), vector in zip(pose_cases(knowledge, cases), vectors, strict=True):
        parts.append(_record_case(without, case, vector))
        advance(1)
    return Replay(
        signals=np.concatenate([part.signals for part in parts]),
        offsets=np.concatenate([part.offsets for part in parts]),
        told=np.concatenate([part.told for part in parts]),
        cited=np.concatenate([part.cited for part in parts]),
        votes=sparse.block_diag([part.votes for part in parts], format="csr"),
        right=np.concatenate([part.right for part in parts]),
    )
