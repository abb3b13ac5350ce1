"""Who will answer an unseen thread: "whom to ask" against reply counts.

python benchmarks/members_experts.py DATA --home HOME [--tuning]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from members_splits import keep_rows, mark_file, open_forums, print_table, spell_gain

from core.answering.snapshot import Snapshot
from core.index.notes import state_question
from core.index.postings import RowMask
from core.insights.members.experts import rank_experts
from core.insights.members.graph import Ids, Values, date_posts
from core.insights.members.study import read_study
from core.mining.posts import number_member
from core.query import Query

FORUMS = ("reddit_cartalk.jsonl", "autohome_boards_2016.jsonl")  # the others name no repliers, or each only once
TUNING, HELD_OUT = np.linspace(0.3, 0.7, 9), np.linspace(0.7, 1, 7)  # shares of the threads, in the order of time
DEPTHS = (3, 10)


def span_threads(snapshot: Snapshot) -> tuple[Values, Values]:
    """Give the times of each row's first and last post, which are infinite where it has none."""
    times, size = date_posts(snapshot.index), len(snapshot.index)
    dated = ~np.isnat(times)
    rows, seconds = snapshot.index.posts["row"][dated], times[dated].astype(float)
    first, last = np.full(size, np.inf), np.full(size, -np.inf)
    np.minimum.at(first, rows, seconds)
    np.maximum.at(last, rows, seconds)
    return first, last


def list_cases(snapshot: Snapshot, rows: RowMask) -> Iterator[tuple[Query, set[int]]]:
    """Give each thread's question with the other members who wrote something in it, adverts aside."""
    posts, places, reader = snapshot.index.posts, np.flatnonzero(rows), snapshot.parser.reader
    keys = snapshot.index.name_threads(places)
    threads = snapshot.read_threads(keys)
    for row, key in zip(places, keys, strict=True):
        thread, worthless = threads[key], posts["worthless"][posts["row"] == row]
        sound = [post for post, bad in zip(thread.posts, worthless, strict=True) if post.body and not bad]
        others = [post for post in sound if not post.shares_author(thread.opening)]
        if repliers := {number_member(thread.source, post, reader) for post in others} - {0}:
            yield snapshot.parser.parse(f"{state_question(thread)} {thread.car or ''}"), repliers


def rank_by_count(members: Ids) -> Ids:
    """Rank members by how often they stand in a list."""
    distinct, counts = np.unique(members, return_counts=True)
    return distinct[np.argsort(-counts, kind="stable")]


def score_forum(snapshot: Snapshot, rows: RowMask, shares: Values) -> dict[str, Values]:
    """Predict each slice of threads from those that had ended before it. A row is a thread, and a column a depth."""
    first, last = span_threads(snapshot)
    rows, hits = rows & np.isfinite(first), defaultdict(list)
    for start, end in pairwise(np.quantile(first[rows], shares)):
        past = keep_rows(snapshot, rows & (last <= start))
        study, posts = read_study(past.index), past.index.posts
        assert study
        by_count = rank_by_count(posts["member"][(posts["position"] > 0) & (posts["member"] > 0)])
        for query, repliers in list_cases(snapshot, rows & (first > start) & (first <= end)):
            for name, ranked in {"Reply counts": by_count, "Whom to ask": rank_experts(past, study, query)[0]}.items():
                hits[name].append([not repliers.isdisjoint(ranked[:depth].tolist()) for depth in DEPTHS])
    return {name: np.array(own, float) for name, own in hits.items()}


def main() -> None:
    """Print how often one of the first few members replied."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="built from DATA/forums, unless it has an index")
    parser.add_argument("--tuning", action="store_true", help="score the earlier threads, on which to choose weights")
    arguments = parser.parse_args()
    snapshot, lines = open_forums(sorted((arguments.data / "forums").iterdir()), arguments.home), []
    for forum in FORUMS:
        rows = mark_file(snapshot, arguments.data / "forums" / forum)
        hits = score_forum(snapshot, rows, TUNING if arguments.tuning else HELD_OUT)
        for column, depth in enumerate(DEPTHS):
            own = {name: table[:, column] for name, table in hits.items()}
            rates = [f"{values.mean():.3f}" for values in own.values()]
            gain = spell_gain(own["Whom to ask"], own["Reply counts"])
            lines.append([forum, str(len(own["Reply counts"])), str(depth), *rates, gain])
    print_table(["Forum", "Threads", "First", *hits, "Gain on reply counts"], lines)


if __name__ == "__main__":
    main()
