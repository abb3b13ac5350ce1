"""The forums that are timed: the real one, and synthetic ones whose texts are recombined from it."""

import csv
import gzip
import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]

PAPER_THREADS, PAPER_REPLIES = 29_000, 294_000
NEW_SHARE = 0.01
SEED = 0

_PAUSE = re.compile(r"(?<=[，。？！,.?!\s])")


@dataclass(frozen=True, slots=True)
class Corpus:
    """The files of a forum, and a file of 1% more threads."""

    files: tuple[Path, ...]
    new: Path


def read_records(path: Path) -> Iterator[Record]:
    """Read a JSON Lines file, or a gzipped CSV file."""
    if path.suffix == ".gz":
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file)
    else:
        with path.open(encoding="utf-8") as file:
            yield from map(json.loads, file)


def _write(path: Path, records: Iterator[Record]) -> Path:
    if not path.exists():
        draft = path.with_name("draft")
        if path.suffix == ".gz":
            with gzip.open(draft, "wt", compresslevel=1, encoding="utf-8", newline="") as file:
                first = next(records)
                writer = csv.DictWriter(file, list(first))
                writer.writeheader()
                writer.writerow(first)
                writer.writerows(records)
        else:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        draft.replace(path)
    return path


class Splicer:
    """Ends one text with the end of another, and never gives the same text twice."""

    def __init__(self, seed: str) -> None:
        self.random, self._seen = random.Random(seed), set[int]()

    def _halve(self, text: str) -> tuple[str, str]:
        pauses = [pause.start() for pause in _PAUSE.finditer(text, 1) if pause.start() < len(text)]
        middle = self.random.choice(pauses) if pauses else len(text) // 2
        return text[:middle], text[middle:]

    def splice(self, text: str, others: Sequence[str]) -> str:
        """Give a new text that starts as `text` does."""
        while hash(made := self._halve(text)[0] + self._halve(self.random.choice(others))[1]) in self._seen:
            pass
        self._seen.add(hash(made))
        return made


def _recombine_titles(real: Sequence[Record], count: int, prefix: str) -> Iterator[Record]:
    splicer, titles = Splicer(prefix), [record["title"] for record in real if record["title"].strip()]
    for number in range(count):
        record = real[number % len(real)] if count > len(real) else splicer.random.choice(real)
        author = f"{record['author']}-{number // len(real)}"
        yield record | {"id": f"{prefix}{number}", "author": author, "title": splicer.splice(record["title"], titles)}


def _recombine_threads(forums: Sequence[Sequence[Record]], threads: int, replies: int, prefix: str) -> Iterator[Record]:
    """Give each thread a real one's question and replies, then more replies of that forum, all of them spliced."""
    splicer, answered = Splicer(prefix), []
    for forum in forums:
        own = [t | {"replies": kept} for t in forum if (kept := [r for r in t["replies"] if r["body"].strip()])]
        posts = [reply for thread in own for reply in thread["replies"]]
        titles, bodies = [thread["title"] for thread in own], [reply["body"] for reply in posts]
        answered += [(thread, titles, posts, bodies) for thread in own]
    for number in range(threads):
        thread, titles, posts, bodies = splicer.random.choice(answered)
        size = replies * (number + 1) // threads - replies * number // threads
        chosen = [*thread["replies"], *(post | {"accepted": False} for post in splicer.random.sample(posts, size))]
        yield thread | {
            "id": f"{prefix}{number}",
            "title": splicer.splice(thread["title"], titles),
            "reply_count": size,
            "replies": [
                post | {"id": f"r{place}", "reply_to": None, "body": splicer.splice(post["body"], bodies)}
                for place, post in enumerate(chosen[:size])
            ],
        }


def make_corpus(name: str, forums: Path, work: Path) -> Corpus:
    """Make `titles`, `replies` or `tenfold` in a working folder, unless it is there."""
    discussed, (titled,) = sorted(forums.glob("*.jsonl")), forums.glob("*.csv.gz")
    if name == "replies":
        real = [list(read_records(path)) for path in discussed]
        whole = _recombine_threads(real, PAPER_THREADS, PAPER_REPLIES, "s")
        new = _recombine_threads(real, int(PAPER_THREADS * NEW_SHARE), int(PAPER_REPLIES * NEW_SHARE), "new")
        return Corpus((_write(work / "replies.jsonl", whole),), _write(work / "replies-new.jsonl", new))
    titles = list(read_records(titled))
    new_titles = _write(work / "titles-new.csv.gz", _recombine_titles(titles, int(len(titles) * NEW_SHARE), "new"))
    if name == "titles":
        return Corpus((*discussed, titled), new_titles)
    more = _write(work / "tenfold.csv.gz", _recombine_titles(titles, 9 * len(titles), "s"))
    return Corpus((*discussed, titled, more), new_titles)


def list_posts(corpus: Corpus) -> list[str]:
    """List every post's text, a thread's title with its body."""
    return [
        text
        for path in corpus.files
        for thread in read_records(path)
        for text in (f"{thread['title']} {thread.get('body', '')}", *(r["body"] for r in thread.get("replies", ())))
        if text.strip()
    ]


def sample_questions(forums: Path, count: int) -> list[str]:
    """Take distinct titles of real questions, in both languages as the forums hold them."""
    threads = (thread for path in sorted(forums.glob("*.jsonl")) for thread in read_records(path))
    titles = {thread["title"] for thread in threads if thread.get("is_question")}
    return random.Random(SEED).sample(sorted(titles), count)
