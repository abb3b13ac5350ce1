"""The forums that are timed: the real one, and synthetic ones whose texts are recombined from it."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Corpus = tuple[Path, ...]  # a forum's files

# Threads and replies. The middle one is the shape of the paper's forum.
SYNTHETIC = {"small": (1000, 10_000), "replies": (29_000, 294_000), "tenfold": (300_000, 3_000_000)}
SEED = 0

_PAUSE = re.compile(r"(?<=[，。？！,.?!\s])")


def read_records(path: Path) -> Iterator[Record]:
    """Read a JSON Lines file."""
    with path.open(encoding="utf-8") as file:
        yield from map(json.loads, file)


def _write(path: Path, records: Iterator[Record]) -> Path:
    if not path.exists():
        draft = path.with_name("draft")
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        draft.replace(path)
    return path


class Splicer:
    """Ends one text with the end of another, and never gives the same text twice."""

    def __init__(self) -> None:
        self.random, self._seen = random.Random(SEED), set[int]()

    def _halve(self, text: str) -> tuple[str, str]:
        pauses = [pause.start() for pause in _PAUSE.finditer(text, 1) if pause.start() < len(text)]
        middle = self.random.choice(pauses) if pauses else len(text) // 2
        return text[:middle], text[middle:]

    def splice(self, text: str, others: Sequence[str]) -> str:
        """Give a new text that starts as `text` does."""
        made = self._halve(text)[0] + self._halve(self.random.choice(others))[1]
        while hash(made) in self._seen:
            made += self._halve(self.random.choice(others))[1]
        self._seen.add(hash(made))
        return made


def _recombine_threads(forums: Sequence[Sequence[Record]], threads: int, replies: int) -> Iterator[Record]:
    """Give each thread a real one's question and replies, then more replies of that forum, all of them spliced."""
    splicer, answered = Splicer(), []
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
            "id": f"s{number}",
            "title": splicer.splice(thread["title"], titles),
            "reply_count": size,
            "replies": [
                post | {"id": f"r{place}", "reply_to": None, "body": splicer.splice(post["body"], bodies)}
                for place, post in enumerate(chosen[:size])
            ],
        }


def make_corpus(name: str, forums: Path, work: Path) -> Corpus:
    """Give the `real` forums, or make a synthetic one in a working folder, unless it is there."""
    discussed = sorted(forums.glob("*.jsonl"))
    if name == "real":
        return (*discussed, *forums.glob("*.csv.gz"))
    threads = _recombine_threads([list(read_records(path)) for path in discussed], *SYNTHETIC[name])
    return (_write(work / f"{name}.jsonl", threads),)


def list_posts(corpus: Corpus) -> list[str]:
    """List every post's text, a thread's title with its body."""
    return [
        text
        for path in corpus
        for thread in read_records(path)
        for text in (f"{thread['title']} {thread.get('body', '')}", *(r["body"] for r in thread.get("replies", ())))
        if text.strip()
    ]


def sample_questions(forums: Path, count: int) -> list[str]:
    """Take distinct titles of real questions, in both languages as the forums hold them."""
    threads = (thread for path in sorted(forums.glob("*.jsonl")) for thread in read_records(path))
    titles = {thread["title"] for thread in threads if thread.get("is_question")}
    return random.Random(SEED).sample(sorted(titles), count)
