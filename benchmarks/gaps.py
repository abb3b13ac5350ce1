"""How well the Gaps page groups model-written misses, counted in pairs of wordings.

python benchmarks/gaps.py --home HOME [--tuning]
"""

import argparse
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from core.engine import open_engine
from core.insights.grouping import group_questions, read_questions
from core.settings import Settings


def main() -> None:
    """Print the groups, and how many of the pairs that they join ask the same."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a built home")
    parser.add_argument("--tuning", action="store_true", help="score the misses on which to choose the constants")
    arguments = parser.parse_args()
    lines = Path(__file__).with_name("gaps_tuning.txt" if arguments.tuning else "gaps.txt").read_text("utf-8")
    truth = {text.strip(): line for line in lines.splitlines() if line[0] != "#" for text in line.split("|")}
    snapshot, groups = open_engine(Settings(home=arguments.home)).knowledge, defaultdict(list)
    readings = read_questions(snapshot, list(truth), len(truth))
    for text, leader in group_questions(readings, snapshot.lexicon).items():
        groups[leader].append(text)
    print(*(" | ".join(group) for group in groups.values()), sep="\n")
    joined = [truth[one] == truth[two] for group in groups.values() for one, two in combinations(group, 2)]
    alike = sum(one == two for one, two in combinations(truth.values(), 2))
    print(f"\n{len(truth)} misses of {len(set(truth.values()))} questions make {len(groups)} groups.")
    print(f"{sum(joined)} of {len(joined)} joined pairs ask the same, of {alike} that do.")
    print("Taken for chatter:", [text for text, reading in readings.items() if reading.is_chatter])


if __name__ == "__main__":
    main()
