"""Measure how well pins match the questions that mean the same, and what they add to a question's time.

    python benchmarks/pins.py [--tuning]
    python benchmarks/pins.py --fit HOME...

Each line of `pins.jsonl` is a pin's question, with questions that should get it and near misses that should not. All
are model-written, and nothing was fitted to them. `--tuning` takes `pins_tuning.jsonl` instead and lists the failures.
`--fit` fits `data/pin_weights.json` to that file, on the forums of some homes. Nothing is stored in any home.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from core.answering.meaning import read_meaning
from core.answering.pins import PIN_WEIGHTS, PinMatcher, contradicts, measure_pin_signals
from core.answering.relevance import Floats
from core.answers import Pin
from core.engine import Snapshot, list_pin_needs, make_pin, open_engine
from core.query import Query
from core.settings import Settings
from core.storage.curation import Curation

TIMED_PINS = 500
SHRINKAGE = 0.1  # of the weights, so that none is decided by a case or two

Case = tuple[Pin, list[tuple[Query, bool]]]


def read_cases(snapshot: Snapshot, tuning: bool) -> Iterator[Case]:
    """Give each pin, for any car and with all its terms ticked, and whether each of its questions should get it."""
    for line in Path(__file__).with_name("pins_tuning.jsonl" if tuning else "pins.jsonl").open(encoding="utf-8"):
        case = json.loads(line)
        query = snapshot.parser.parse(case["pin"])
        pin = make_pin(query, snapshot.parser.reader, list_pin_needs(query, snapshot.lexicon), None, "Answer.", "amy")
        yield pin, [(snapshot.parser.parse(text), key == "match") for key in ("match", "miss") for text in case[key]]


def set_embeds(snapshot: Snapshot, embeds: bool) -> Snapshot:
    """Give a snapshot that uses the encoder, or does not."""
    return replace(snapshot, weights=replace(snapshot.weights, embeds=embeds))


def fit(snapshots: list[Snapshot]) -> dict[str, object]:
    """Fit the probability of a match to the tuning cases that no contradiction settles."""
    rows, labels = [], []
    for snapshot in snapshots:
        for pin, questions in read_cases(snapshot, tuning=True):
            matcher = PinMatcher([pin], snapshot.index, snapshot.parser, snapshot.weights.embeds, {})
            pinned = matcher.wordings[-1][1]
            for query, wanted in questions:
                if not contradicts(pinned, asked := matcher.read(query), snapshot.lexicon):
                    rows.append(measure_pin_signals(pinned, asked, snapshot.index, snapshot.parser.reader))
                    labels.append(wanted)
    signals, signs = np.array([[1, *row.values()] for row in rows]), np.where(labels, 1, -1)
    # A difference may only count against a match, and a likeness only for it, whatever so few cases suggest.
    bounds = [(None, None), *((None, 0) if name.startswith(("missing", "other")) else (0, None) for name in rows[0])]

    def measure_loss(weights: Floats) -> float:
        return float(np.logaddexp(0, -signs * (signals @ weights)).sum() + SHRINKAGE * (weights[1:] ** 2).sum())

    bias, *weights = minimize(measure_loss, np.zeros(len(bounds)), bounds=bounds).x.round(3).tolist()
    return {"bias": bias, "weights": dict(zip(rows[0], weights, strict=True))}


def score(snapshot: Snapshot, cases: list[Case], tuning: bool) -> None:
    """Print precision and recall, by the pin's language and in all."""
    counts = Counter[tuple[str, bool, bool]]()
    for pin, questions in cases:
        for (query, wanted), verdict in zip(questions, snapshot.try_pin(pin, (q for q, _ in questions)), strict=True):
            counts.update((group, wanted, verdict == "match") for group in (pin.language, "all"))
            if tuning and snapshot.weights.embeds and wanted != (verdict == "match"):
                print(f"  {verdict}: {pin.question} / {query.text}")
    for group in ("zh", "en", "all"):
        right, wrong, missed = (counts[group, *key] for key in ((True, True), (False, True), (True, False)))
        print(
            f"{group}: precision {right / max(right + wrong, 1):.2f}, recall {right / (right + missed):.2f}"
            f" ({right} of {right + missed} matched, and {wrong} of {wrong + counts[group, False, False]} near misses)"
        )


def time_pins(snapshot: Snapshot, cases: list[Case]) -> None:
    """Print what many pins cost once, and then for each question beyond the embedding that its answer needs."""
    queries = [query for _, questions in cases for query, _ in questions if query.words]
    pins = (
        make_pin(query, snapshot.parser.reader, list_pin_needs(query, snapshot.lexicon), None, str(number), "amy")
        for number, query in enumerate(islice(cycle(queries), TIMED_PINS))
    )
    snapshot, times = replace(snapshot, curation=Curation(pins=tuple(pins))), []
    for query in queries:
        read_meaning(query, snapshot.index, snapshot.parser.reader, snapshot.weights.embeds)
        start = time.process_time()
        snapshot.match_pins(query)
        times.append(time.process_time() - start)
    median, slow = np.percentile(times[1:], [50, 95]) * 1000
    print(f"{TIMED_PINS} pins, in CPU time: {times[0]:.1f} s once, then {median:.1f} ms a question (p95 {slow:.1f})")


def main() -> None:
    """Fit, or else measure with embeddings and without."""
    modes, tuning = {"default": True, "no-embeddings": False}, "--tuning" in sys.argv
    if "--fit" in sys.argv:
        homes = [open_engine(Settings(home=Path(home))).knowledge for home in sys.argv[2:]]
        models = {name: fit([set_embeds(each, embeds) for each in homes]) for name, embeds in modes.items()}
        (Path(__file__).parents[1] / PIN_WEIGHTS).write_text(json.dumps(models, indent=2) + "\n")
        return
    snapshot = open_engine(Settings()).knowledge
    cases = list(read_cases(snapshot, tuning))
    for name, embeds in modes.items():
        print(name)
        score(set_embeds(snapshot, embeds), cases, tuning)
        time_pins(set_embeds(snapshot, embeds), cases)


if __name__ == "__main__":
    main()
