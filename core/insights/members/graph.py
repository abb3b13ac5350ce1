"""Who answered which thread, and the weighted graph of replies between members."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.index.index import Columns, Index
from core.index.postings import RowMask, Rows

Ids = NDArray[np.uint64]
Values = NDArray[np.float64]
Times = NDArray[np.datetime64]

ADVERTISER_SHARE = 0.25  # of a member's posts
FEWEST_ADVERTS = 2  # anyone may have one post removed, or write "call us" once

# The paper puts a thumbs-up above a comment, and a comment above a forward. A forum's own three are these.
APPROVAL, ANSWER, REMARK = 2.0, 1.0, 0.5
VOTE_GAIN = 0.5  # for each e-fold of up-votes, which on a busy forum say more of the thread than of the answer


class Answers(NamedTuple):
    """One entry for each member and thread, however often they wrote there, in the order of the rows."""

    member: Ids
    row: Rows
    time: Times
    score: NDArray[np.int64]
    accepted: RowMask
    confirmed: RowMask  # another member later said that a fix which it names had worked


class PostFacts(NamedTuple):
    """What the elements tell: of each post, and of each thread."""

    pasted: RowMask
    confirmed: RowMask
    solved: RowMask


def find_advertisers(posts: Columns) -> Ids:
    """List the members of whose posts a good share are adverts or were removed."""
    suspects, adverts = np.unique(posts["member"][posts["worthless"] & (posts["member"] > 0)], return_counts=True)
    written = np.unique(posts["member"][np.isin(posts["member"], suspects)], return_counts=True)[1]
    advertisers: Ids = suspects[(adverts >= FEWEST_ADVERTS) & (adverts >= ADVERTISER_SHARE * written)]
    return advertisers


def date_posts(index: Index) -> Times:
    """Give each post its time, or else its thread's."""
    times = index.posts["time"]
    return np.where(np.isnat(times), index.rows["time"][index.posts["row"]], times)


def _pair_up(posts: list[tuple[int, int]], elements: list[Any]) -> Iterator[tuple[int, int, list[Any]]]:
    """Give a thread's useful posts, each with its member and its elements, which stand in the same order."""
    groups = [list(group) for _, group in groupby(elements, key=lambda element: element["post"])]
    writers = set()
    for (post, member), group in zip(posts, groups, strict=False):
        if member in writers and len(groups) != len(posts):
            return  # a post stands twice and has elements once, so from here on the order proves nothing
        writers.add(member)
        yield post, member, group


def read_elements(index: Index) -> PostFacts:
    """Find the replies that repeat their author's earlier ones, and those whose fix another member confirmed."""
    posts, useful = index.posts, np.flatnonzero(index.posts["useful"])
    facts = PostFacts(np.zeros_like(posts["useful"]), np.zeros_like(posts["useful"]), np.zeros(len(index), bool))
    listed = zip(posts["row"][useful].tolist(), useful.tolist(), posts["member"][useful].tolist(), strict=True)
    written = set()
    for row, own in groupby(listed, key=lambda entry: entry[0]):
        elements = json.loads(index.table["elements"][row].as_py())
        facts.solved[row] = any(element["stance"] == "confirmed" for element in elements)
        offers: list[tuple[int, int, str]] = []
        entries = [entry[1:] for entry in own]
        paired = list(_pair_up(entries, elements))
        for post, member, group in paired:
            # The index holds no text, so a reply is known again by its keywords and the length of its quote.
            start, end = group[0]["spans"][0]
            wording = member, end - start, *group[0]["keywords"]
            facts.pasted[post] = wording in written
            written.add(wording)
            if worked := {element["fix"] for element in group if element["stance"] == "confirmed"}:
                facts.confirmed[[at for at, other, fix in offers if other != member and fix in worked]] = True
            offers += [(post, member, e["fix"]) for e in group if e["fix"] and e["stance"] != "failed"]
        pasters = {member for post, member, _ in paired if facts.pasted[post]}
        facts.pasted[[post for post, member in entries[len(paired) :] if member in pasters]] = True
    return facts


def find_askers(posts: Columns) -> Ids:
    """Give each row the member who opened it, or 0."""
    askers: Ids = posts["member"][posts["position"] == 0]
    return askers


def mark_sound_replies(posts: Columns, advertisers: Ids) -> RowMask:
    """Mark the replies of known members, but for advertisers', worthless and down-voted ones."""
    sound = (posts["position"] > 0) & (posts["member"] > 0) & ~posts["worthless"] & (posts["score"] >= 0)
    marks: RowMask = sound & ~np.isin(posts["member"], advertisers)
    return marks


def collect_answers(index: Index, facts: PostFacts, sound: RowMask) -> Answers:
    """Merge each member's answers in a thread. A pasted one counts only where it was accepted or confirmed."""
    posts = index.posts
    helpful = (posts["useful"] & ~facts.pasted) | posts["accepted"] | facts.confirmed
    at = np.flatnonzero(sound & helpful & (posts["member"] != find_askers(posts)[posts["row"]]))
    at = at[np.lexsort((posts["member"][at], posts["row"][at]))]
    member, row = posts["member"][at], posts["row"][at]
    first = np.flatnonzero(np.r_[True, (member[1:] != member[:-1]) | (row[1:] != row[:-1])][: len(at)])
    return Answers(
        member=member[first],
        row=row[first],
        time=date_posts(index)[at][first],
        score=np.maximum.reduceat(posts["score"][at], first),
        accepted=np.logical_or.reduceat(posts["accepted"][at], first),
        confirmed=np.logical_or.reduceat(facts.confirmed[at], first),
    )


class ReplyGraph(NamedTuple):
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


def _list_remarks(posts: Columns, sound: RowMask, answers: Answers) -> tuple[Ids, Ids]:
    """List who replied to whom, once a thread, where the one addressed had answered that thread."""
    answered = set(zip(answers.row.tolist(), answers.member.tolist(), strict=True))
    said = zip(*(posts[name][sound].tolist() for name in ("row", "member", "addressee")), strict=True)
    pairs = [(writer, to) for row, writer, to in dict.fromkeys(said) if writer != to and (row, to) in answered]
    writers, addressees = np.array(pairs, np.uint64).reshape(-1, 2).T
    return writers, addressees


def draw_graph(posts: Columns, sound: RowMask, answers: Answers) -> ReplyGraph:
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
    return ReplyGraph(members, ties)
