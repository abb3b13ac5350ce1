"""What the members' benchmarks share: a built index of the real forums, parts of it, and paired differences."""

import csv
import gzip
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.answering.snapshot import Snapshot
from core.engine import build_index, open_engine
from core.importing import import_files
from core.index.files import find_current_index
from core.index.postings import RowMask
from core.insights.members.graph import Values
from core.insights.members.study import study_members
from core.settings import Settings
from core.storage import open_store


def open_forums(files: list[Path], home: Path) -> Snapshot:
    """Open a home, importing and building the files first unless it has an index."""
    settings = Settings(home=home)
    if not find_current_index(settings.home):
        store = open_store(settings)
        import_files(store, files)
        build_index(settings, store, full=True)
    return open_engine(settings).knowledge


def mark_ids(snapshot: Snapshot, ids: list[str]) -> RowMask:
    """Mark the rows of some threads."""
    marks: RowMask = pc.is_in(snapshot.index.table["id"], pa.array(ids, pa.large_string())).to_numpy()
    return marks


def mark_file(snapshot: Snapshot, path: Path) -> RowMask:
    """Mark the rows that came from one file."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        records = map(json.loads, file) if path.suffix == ".jsonl" else csv.DictReader(file)
        return mark_ids(snapshot, [str(record["id"]) for record in records])


def keep_rows(snapshot: Snapshot, kept: RowMask) -> Snapshot:
    """Make the snapshot of a forum that holds only some rows, with its members studied anew."""
    whole = snapshot.index
    subset = whole.take_subset(np.flatnonzero(kept))
    table = whole.table.filter(kept)
    vectors = whole.vectors[kept[whole.answered.ids]]
    index = replace(whole, table=table, questions=subset.questions, answers=subset.answers, vectors=vectors)
    studies = {"members": study_members(index, snapshot.lexicon, None)}
    return replace(snapshot, index=replace(index, studies=studies))


def spell_gain(ours: Values, theirs: Values) -> str:
    """Write the mean of paired differences, with its 95% interval."""
    gains = np.asarray(ours, float) - np.asarray(theirs, float)
    return f"{gains.mean():+.3f} ± {1.96 * gains.std(ddof=1) / np.sqrt(len(gains)):.3f}"


def print_table(heads: list[str], lines: list[list[str]]) -> None:
    """Print a table as Markdown."""
    for cells in (heads, ["---"] * len(heads), *lines):
        print(f"| {' | '.join(cells)} |")
    print()
