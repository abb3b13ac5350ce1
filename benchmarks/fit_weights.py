"""Fit the built-in weights, data/weights.json, to graded questions on the current home's forum.

python benchmarks/fit_weights.py GRADED.jsonl...
"""

import json
import sys
from pathlib import Path

from core.answering.evaluation import read_cases
from core.answering.tuning import fit_lessons, record_lessons
from core.answering.weights import load_built_in
from core.engine import open_engine
from core.files import find_bundled
from core.settings import Settings

if __name__ == "__main__":
    fits = {}
    for name in load_built_in():
        snapshot = open_engine(Settings().model_copy(update={"weights": name})).knowledge
        cases = read_cases(snapshot, list(map(Path, sys.argv[1:])))
        fits[name] = fit_lessons(snapshot, record_lessons(snapshot, cases)).model_dump()
    find_bundled("data/weights.json").write_text(json.dumps(fits, indent=2) + "\n", "utf-8")
