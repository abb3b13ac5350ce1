"""Measure what the replies to buyers rest on: the frames and the verdicts, and the time of a reply.

    python benchmarks/intents.py DATA [--parts frames verdicts turns]

DATA holds labels/intents.csv, labels/sentiment.csv and forums/mechanics_se.jsonl and automaster.jsonl.
`turns` asks the forum in CARLORE_HOME. Times are CPU time.
"""

import argparse
import csv
import json
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from core.answering.snapshot import make_parser
from core.classifying.teaching import learn
from core.engine import open_engine
from core.insights.buyers import compare_cars, read_frame, recommend_cars, review_car
from core.insights.buyers.frames import mark_names
from core.insights.buyers.opinions import judge_sentence
from core.insights.buyers.tallies import judge_thread
from core.insights.buyers.words import read_words
from core.settings import Settings
from core.storage import open_store
from core.text.words import fold, split_sentences

INTENTS = ("compare", "opinion", "recommend")
# The contest's topics, and our aspects under each. Its 价格 is mostly of deals, which we leave out.
TOPICS = {
    "动力": ("power", "gearbox"),
    "油耗": ("fuel_economy",),
    "操控": ("handling",),
    "舒适性": ("comfort", "quietness"),
    "配置": ("equipment",),
    "安全性": ("safety",),
    "内饰": ("interior",),
    "外观": ("looks",),
    "空间": ("space",),
}
QUESTIONS = (
    "博越和荣威RX5哪个省油",
    "明锐和思域怎么选",
    "Civic vs Corolla",
    "博越怎么样",
    "15万左右推荐个SUV",
    "what reliable car should I buy under $10k",
)


def _read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def measure_frames(data: Path) -> None:
    """Score the frames on every second question: the examples were written with the others in view."""
    snapshot, seconds = open_engine(Settings()).knowledge, []

    def judge(text: str) -> str | None:
        query, start = snapshot.parser.parse(text), time.process_time()
        frame = read_frame(snapshot, query)
        seconds.append(time.process_time() - start)
        return frame.intent if frame else None

    pairs = Counter((row["intent"], judge(row["text"])) for row in _read_rows(data / "labels/intents.csv")[1::2])
    for intent in INTENTS:
        labelled, taken = (sum(n for pair, n in pairs.items() if pair[side] == intent) for side in (0, 1))
        print(intent, json.dumps({"right": pairs[intent, intent], "taken": taken, "labelled": labelled}))
    seconds.clear()
    for name in ("automaster", "mechanics_se"):
        lines = (data / f"forums/{name}.jsonl").read_bytes().splitlines()[1::2]
        titles = [json.loads(line)["title"] for line in lines]
        print(name, len(titles), "titles, taken:", [title for title in titles if judge(title)])
    print("ms a repair question:", *(f"{1000 * quantiles(seconds, n=100)[at]:.2f}" for at in (49, 98)), "(p50, p99)")
    lines = Path(__file__).with_name("follow_ups.jsonl").read_bytes().splitlines()
    turns = [turn for line in lines for turn in json.loads(line)["turns"][1:]]
    follow_ups = [turn["text"] for turn in turns if turn["kind"] != "new"]
    print(len(follow_ups), "follow-ups, taken:", [text for text in follow_ups if judge(text)])


def measure_verdicts(data: Path, settings: Settings) -> None:
    """Count how often a verdict agrees with the contest's label, beside the untaught sentiment classifier."""
    parser, words = make_parser(settings, open_store(settings)), read_words(settings.home)
    rows = [row for row in _read_rows(data / "labels/sentiment.csv") if row["topic"] in TOPICS]

    def judge(text: str, topic: str) -> str:
        marked = (mark_names(fold(text[start:end]), parser.cars).text for start, end in split_sentences(text))
        found = [judge_sentence(sentence, words, parser.reader) for sentence in marked]
        return judge_thread([verdicts[key] for verdicts in found for key in TOPICS[topic] if key in verdicts])

    guesses = {
        "verdict words": [judge(row["text"], row["topic"]) for row in rows],
        "sentiment classifier": learn("sentiment", [], settings).predict([row["text"] for row in rows]),
    }
    print("texts", len(rows), "of which take a side", sum(row["sentiment"] != "neutral" for row in rows))
    for name, guessed in guesses.items():
        sided = [(row["sentiment"], guess) for row, guess in zip(rows, guessed, strict=True) if guess != "neutral"]
        counts = Counter(
            "same" if gold == guess else gold if gold == "neutral" else "opposite" for gold, guess in sided
        )
        print(
            name, json.dumps({"verdicts": len(sided), **{key: round(n / len(sided), 3) for key, n in counts.items()}})
        )


def time_turns() -> None:
    """Print the median of five times for each of a few questions."""
    snapshot = open_engine(Settings()).knowledge
    replies = {"compare": compare_cars, "opinion": review_car, "recommend": recommend_cars}
    for question in QUESTIONS:
        if frame := read_frame(snapshot, snapshot.parser.parse(question)):
            seconds = []
            for _ in range(5):
                start = time.process_time()
                replies[frame.intent](snapshot, frame)
                seconds.append(time.process_time() - start)
            print(question, round(1000 * median(seconds)), "ms")


def main() -> None:
    """Run the parts named on the command line."""
    parts = ["frames", "verdicts", "turns"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        untaught = Settings(home=Path(folder))
        runs: dict[str, Callable[[], None]] = {
            "frames": partial(measure_frames, arguments.data),
            "verdicts": partial(measure_verdicts, arguments.data, untaught),
            "turns": time_turns,
        }
        for part in arguments.parts:
            runs[part]()


if __name__ == "__main__":
    main()
