"""A member's next topic: decayed interests against their all-time favourite.

python benchmarks/members_interests.py DATA --home HOME
"""

import argparse
from pathlib import Path

import numpy as np
from members_splits import mark_file, open_forums, print_table, spell_gain
from scipy import sparse

from core.answering.snapshot import Snapshot
from core.index.postings import RowMask
from core.insights.members.graph import Values
from core.insights.members.interests import Visits, list_visits, spread_over_topics, weigh_interests
from core.settings import Settings

FORUMS = ("autohome_titles_2018.csv.gz", "autohome_2019.jsonl", "autohome_boards_2016.jsonl", "reddit_cartalk.jsonl")
HELD_OUT = 0.2  # the latest visits
FEWEST_EARLIER = 2  # with one, every method says the same
SEED = 0
TIE = 1e-9  # equal weights go to the forum's commoner label, under every method
METHODS = {
    "All-time favourite": Settings(interest_intensity=1),
    "Interests": Settings(),
}


def choose_cases(visits: Visits) -> dict[int, np.ndarray]:
    """Draw one late visit of each member, with their visits of earlier days."""
    dated = np.flatnonzero(~np.isnat(visits.times))
    days = visits.times.astype("datetime64[D]").astype(int)
    cutoff, random = np.quantile(days[dated], 1 - HELD_OUT), np.random.default_rng(SEED)
    dated = dated[np.argsort(visits.owners[dated], kind="stable")]
    cases = {}
    for own in np.split(dated, np.flatnonzero(np.diff(visits.owners[dated])) + 1):
        if len(own) > FEWEST_EARLIER and len(late := own[days[own] >= cutoff]):
            target = int(random.choice(late))
            if len(earlier := own[days[own] < days[target]]) >= FEWEST_EARLIER:
                cases[target] = earlier
    return cases


def score_forum(snapshot: Snapshot, rows: RowMask) -> dict[str, tuple[Values, Values]]:
    """Tell for each method and case whether its first label, and its first topic, are the next thread's."""
    visits = list_visits(snapshot.index, rows[snapshot.index.posts["row"]])
    cases = choose_cases(visits)
    earlier = np.concatenate(list(cases.values()))
    owners = np.repeat(np.arange(len(cases)), [len(own) for own in cases.values()])
    topics, labels = spread_over_topics(visits.keys, snapshot.index.manifest.topic_map), visits.labels[earlier]
    truth, common = visits.labels[list(cases)].toarray(), labels.sum(axis=0) / labels.sum()

    def judge(interests: sparse.csr_array) -> tuple[Values, Values]:
        weights = interests.toarray() + TIE * common
        same_topic = (weights @ topics).argmax(axis=1) == (truth @ topics).argmax(axis=1)
        return truth[np.arange(len(truth)), weights.argmax(axis=1)], same_topic & (truth @ topics).any(axis=1)

    return {
        name: judge(weigh_interests(owners, visits.times[earlier], labels, len(cases), settings))
        for name, settings in METHODS.items()
    }


def main() -> None:
    """Print a table for labels, and one for topics."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="built from DATA/forums, unless it has an index")
    arguments = parser.parse_args()
    snapshot = open_forums(sorted((arguments.data / "forums").iterdir()), arguments.home)
    scores = {name: score_forum(snapshot, mark_file(snapshot, arguments.data / "forums" / name)) for name in FORUMS}
    for level, title in enumerate(("Next label", "Next topic")):
        lines = []
        for forum, methods in scores.items():
            hits = {name: pair[level] for name, pair in methods.items()}
            gain = spell_gain(hits["Interests"], hits["All-time favourite"])
            lines.append([forum, f"{len(hits['Interests']):,}", *(f"{own.mean():.3f}" for own in hits.values()), gain])
        print_table([title, "Members", *scores[FORUMS[0]], "Gain on the favourite"], lines)


if __name__ == "__main__":
    main()
