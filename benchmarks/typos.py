"""Measure how many model-written typos are mended, how many right sentences are changed, and the time it takes.

python benchmarks/typos.py
"""

import json
import tempfile
import time
from collections import Counter
from pathlib import Path

from core.answering.snapshot import make_parser
from core.language import detect_language
from core.settings import Settings
from core.storage import open_store

CASES = Path(__file__).with_suffix(".tsv")


def main() -> None:
    """Parse each question as typed and as meant, in an empty home."""
    cases = [line.split("\t") for line in CASES.read_text("utf-8").splitlines() if not line.startswith("#")]
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder))
        parser = make_parser(settings, open_store(settings))
        for typed, *meant in cases:
            query = parser.parse(typed)
            if meant:
                right = parser.parse(meant[0])
                is_same = (query.cars, query.slots) == (right.cars, right.slots)
                outcome = "understood" if is_same else "wrongly mended" if query.corrections else "missed"
            else:
                outcome = "right text changed" if query.corrections or query.cars else "right text kept"
            counts[f"{detect_language(typed)}: {outcome}"] += 1
    start = time.process_time()
    for typed, *_ in cases:
        parser.speller.find(typed)
    took = {"ms_per_text": round(1000 * (time.process_time() - start) / len(cases), 2)}
    print(json.dumps(dict(sorted(counts.items())) | took, indent=1))


if __name__ == "__main__":
    main()
