"""The weighted reply graph. A tie runs from a member to one whose answer they got or took up."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from core.index.postings import Marks
from core.index.table import Columns
from core.members.answers import Answers, Ids, Values, find_askers

# The paper puts a thumbs-up above a comment, and a comment above a forward. A forum's own three are these.
APPROVAL, ANSWER, REMARK = 2.0, 1.0, 0.5
VOTE_GAIN = 0.5  # for each e-fold of up-votes, which on a busy forum say more of the thread than of the answer


class Graph(NamedTuple):
    """`members` are sorted, and are the first nodes. Each further node is one thread's unknown asker."""

    members: Ids
    ties: sparse.csr_array


def weigh_answers(answers: Answers) -> Values:
    """Give an answer more for being accepted or confirmed, and for its up-votes."""
    votes = VOTE_GAIN * np.log(np.maximum(answers.score, 1))
    weights: Values = ANSWER + APPROVAL * (answers.accepted | answers.confirmed) + votes
    return weights


def saturate(weights: Values) -> Values:
    """Let a tie grow ever more slowly, so that two members cannot lift each other by volume."""
    return np.log1p(weights)


def _list_remarks(posts: Columns, sound: Marks, answers: Answers) -> tuple[Ids, Ids]:
    """List who replied to whom, once a thread, where the one addressed had answered that thread."""
    answered = set(zip(answers.row.tolist(), answers.member.tolist(), strict=True))
    said = zip(*(posts[name][sound].tolist() for name in ("row", "member", "addressee")), strict=True)
    pairs = [(writer, to) for row, writer, to in dict.fromkeys(said) if writer != to and (row, to) in answered]
    writers, addressees = np.array(pairs, np.uint64).reshape(-1, 2).T
    return writers, addressees


def draw_graph(posts: Columns, sound: Marks, answers: Answers) -> Graph:
    """Tie askers to those who answered them, and members to those whose answers they remarked on."""
    askers = find_askers(posts)[answers.row]
    writers, addressees = _list_remarks(posts, sound, answers)
    members = np.unique(np.concatenate([answers.member, askers[askers > 0], writers]))
    # As one node, a placeholder would be the best connected member of the forum.
    unknown = np.unique(answers.row[askers == 0])
    asking = np.where(askers > 0, members.searchsorted(askers), len(members) + unknown.searchsorted(answers.row))
    starts = np.concatenate([asking, members.searchsorted(writers)])
    ends = members.searchsorted(np.concatenate([answers.member, addressees]))
    weights = np.concatenate([weigh_answers(answers), np.full(len(writers), REMARK)])
    ties = sparse.csr_array((weights, (starts, ends)), shape=(len(members) + len(unknown),) * 2)
    ties.data = saturate(ties.data)
    return Graph(members, ties)
