"""Whether influence should weigh on a solution's rank: the fix score, with each post's vote raised by its author's.

python benchmarks/members_votes.py DATA --scorer SCORE.py --home HOME

The scorer is the file that defines the fix score: its forums, its folds and the fixes that it looks for.
"""

import argparse
import runpy
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from members_splits import keep_rows, mark_ids, open_forums, print_table, spell_gain

from core.answering import votes
from core.answering.knowledge import Knowledge
from core.encoder import Vectors, load_encoder
from core.members.study import read_study
from core.mining.posts import number_member
from core.threads import DEFAULT_SOURCE, Reply

FOLDS = 5
GAINS = (0, 1, 4)  # a vote is multiplied by 1 + gain × influence


def make_weigher(knowledge: Knowledge, gain: float) -> Callable[[Reply], float]:
    """Wrap `weigh_post`. An author who is not in the graph counts as a middling answerer."""
    study, weigh_post = read_study(knowledge.index), votes.weigh_post
    assert study
    influence = dict(zip(study.members.tolist(), study.influence.tolist(), strict=True))
    usual = float(np.median(study.influence[study.influence > 0]))

    @cache
    def weigh_author(author: str | None) -> float:
        return 1 + gain * (influence.get(number_member(DEFAULT_SOURCE, author, knowledge.parser.reader)) or usual)

    return lambda post: weigh_post(post) * weigh_author(post.author)


def score_fold(knowledge: Knowledge, scorer: SimpleNamespace, language: str, fold: int) -> list[list[bool]]:
    """Tell for each gain and unseen thread whether one of the first three labels names its fix."""
    split = argparse.Namespace(test=None, fold=fold)
    unseen = [thread for name in scorer.FORUMS[language] for thread in scorer.split(split, f"forums/{name}", "id")[1]]
    known = keep_rows(knowledge, ~mark_ids(knowledge, [str(thread["id"]) for thread in unseen]))
    cases = [
        (question := scorer.question_of(thread), known.parser.parse(" ".join(question.split())), fixes)
        for thread in unseen
        if (
            fixes := {*scorer.fixes_in(scorer.answer_of(thread))} - {*scorer.fixes_in(scorer.question_of(thread, None))}
        )
    ]
    hits: list[list[bool]] = [[] for _ in GAINS]
    for gain, own in zip(GAINS, hits, strict=True):
        with patch.object(votes, "weigh_post", make_weigher(known, gain)):
            for question, query, fixes in cases:
                named = [fix for found in known.answer(query).solutions[:5] for fix in scorer.fixes_in(found.label)[:1]]
                new = [fix for fix in dict.fromkeys(named) if fix not in scorer.fixes_in(question)]
                own.append(not fixes.isdisjoint(new[:3]))
    return hits


def main() -> None:
    """Print the hit rate under each gain, over all folds."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scorer", type=Path, required=True)
    parser.add_argument(
        "--home", type=Path, required=True, help="built from DATA/forums/*.jsonl, unless it has an index"
    )
    arguments = parser.parse_args()
    scorer = SimpleNamespace(**runpy.run_path(str(arguments.scorer)))
    knowledge = open_forums(sorted((arguments.data / "forums").glob("*.jsonl")), arguments.home)
    encoder, lines = load_encoder(knowledge.index.manifest.encoder), []
    encode, encode_once = encoder.encode, cache(lambda texts: encode(texts))

    def remember(_: object, texts: Sequence[str]) -> Vectors:
        return encode_once(tuple(texts))

    with patch.object(type(encoder), "encode", remember):
        for language in scorer.FORUMS:
            plain, *others = np.hstack([score_fold(knowledge, scorer, language, fold) for fold in range(FOLDS)])
            cells = [f"{hits.mean():.3f} ({spell_gain(hits, plain)})" for hits in others]
            lines.append([language, f"{len(plain):,}", f"{plain.mean():.3f}", *cells])
    print_table(["Language", "Questions", "Without influence", *(f"Gain {gain}" for gain in GAINS[1:])], lines)


if __name__ == "__main__":
    main()
