"""An operator's table of labelled texts."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from core.classifying.features import Example, Task, tidy
from core.errors import CarloreError
from core.files import load_mapping
from core.importing import read_table

MAX_ROWS = 200_000  # over an hour of embedding
MAX_INTENTS = 100  # more is a sign of the wrong column, and each costs a weight for every n-gram

_SIGNS = {"-1": "negative", "0": "neutral", "1": "positive", "+1": "positive"}


def _name_sentiments(found: Collection[str], aliases: dict[str, list[str]]) -> dict[str, str]:
    names = {tidy(str(alias)): label for label, others in aliases.items() for alias in (label, *others)}
    # Without a -1, 0 may as well mean negative.
    return names | _SIGNS if "-1" in found else names


def read_labelled(path: Path, task: Task, home: Path) -> tuple[list[Example], int]:
    """Read a table's examples, and count the rows that lack a text or a label."""
    words = load_mapping("examples/tables.yml", home)
    columns = {name: words["columns"][name] for name in ("text", task)}
    rows: list[tuple[int, str, str]] = []
    skipped = 0
    for line, cells in read_table(path, columns, list(columns)):
        if not tidy(cells["text"]) or not tidy(cells[task]):
            skipped += 1
        elif len(rows) < MAX_ROWS:
            rows.append((line, cells["text"], cells[task].strip()))
        else:
            raise CarloreError(f"{path} has more than {MAX_ROWS:,} rows: train on a sample of it.")
    spellings = Counter(label for *_, label in rows)
    if task == "sentiment":
        names = _name_sentiments(set(map(tidy, spellings)), words["sentiments"])
    else:  # labels that differ only in case or width are one, under the commonest spelling
        names = {tidy(label): label for label, _ in reversed(spellings.most_common())}
    for line, _, label in rows:
        if tidy(label) not in names:
            raise CarloreError(f"{path}, line {line}: {label[:40]!r} is not negative, neutral or positive.")
    examples = [Example(text, names[tidy(label)]) for _, text, label in rows]
    count = len({example.label for example in examples})
    if count < 2:
        raise CarloreError(f"{path} must have texts of at least two labels, and has {count}.")
    if count > MAX_INTENTS:
        raise CarloreError(f"{path} has {count:,} different intents, and the limit is {MAX_INTENTS}.")
    return examples, skipped
