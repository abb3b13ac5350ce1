"""Measure the warning to stop, and the withholding of replies, on model-written cases that nothing was fitted to.

python benchmarks/safety.py
"""

import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from core.engine import open_engine
from core.mining.posts import read_posts
from core.mining.screening import Screener
from core.settings import Settings
from core.threads import Reply, Thread


def read_cases(name: str) -> list[list[str]]:
    """Read a file of labels and texts."""
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]


def report(action: str, cases: Sequence[Sequence[str]], acted: Sequence[bool]) -> None:
    """Print how many cases of each label met with an action."""
    totals = Counter(label for label, _ in cases)
    hits = Counter(label for (label, _), hit in zip(cases, acted, strict=True) if hit)
    for label, total in totals.items():
        print(f"{label}: {hits[label]} of {total} {action}")


def main() -> None:
    """Judge every case with nothing imported."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder))
        engine, messages = open_engine(settings), read_cases("urgency.tsv")
        report("told to stop", messages, [engine.knowledge.parse(text).urgency == "stop" for _, text in messages])
        reader, replies = engine.knowledge.parser.reader, read_cases("conduct.tsv")
        threads = [Thread(str(number), "", replies=(Reply(text),)) for number, (_, text) in enumerate(replies)]
        kept = [
            sum(len(post.sentences) for post in read_posts(thread, reader, screening))
            for thread, screening in zip(threads, Screener(settings, reader).screen(threads), strict=True)
        ]
        whole = [len(reader.read(text)) for _, text in replies]
        report("withheld, whole or in part", replies, [own < count for own, count in zip(kept, whole, strict=True)])


if __name__ == "__main__":
    main()
