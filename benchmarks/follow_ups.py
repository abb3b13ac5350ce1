"""Hold conversations through real Rasa, and count the turns after which the car and the problem are right.

    python benchmarks/follow_ups.py FORUMS/*.jsonl [--tuning]

`follow_ups.jsonl` holds 150 model-written conversations that nothing was fitted to. With `--tuning` they come from
`follow_ups_tuning.jsonl`, on which the constants were chosen, and the failures are listed. Real titles of questions are
then sent as second messages. Run it on a home that lacks those forums, or each title is simply found.
"""

import asyncio
import json
import random
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from unittest.mock import patch

from actions import custom
from actions.router import State, route
from actions.screens import Screen
from bot.conversations import Bot, open_bot
from core.language import detect_language
from core.query import Query
from core.settings import Settings

TITLES_A_FORUM = 100


class Watcher:
    """Routes as the bot does, and notes whether each message left the problem open, or closed it as fixed."""

    def __init__(self) -> None:
        self.kept = self.fixed = False

    def __call__(self, name: str, state: State, said: Query) -> Screen:
        screen = route(name, state, said)
        view, before = screen.view, state.view
        is_own = view is not None and (view.text == said.text or not view.text or view.buyer is not None)
        self.kept = not is_own or (before is not None and view is not None and view.text == before.text != "")
        self.fixed = screen.request == "fixed"
        return screen


async def hold(bot: Bot, key: str, turns: list[dict[str, Any]], watcher: Watcher, tuning: bool) -> list[bool]:
    """Tell for each later turn whether the problem was rightly kept, closed or replaced, and the car is right."""
    results, snapshot = [], bot.engine.knowledge
    for number, turn in enumerate(turns):
        taken = await bot.conversations.send_text("benchmark", key, turn["text"])
        car, wanted = (snapshot.resolve_cars(name or "") for name in (taken.slots.car, turn.get("car")))
        kind = turn.get("kind")
        is_meant = watcher.fixed if kind == "fixed" else not watcher.fixed and watcher.kept == (kind != "new")
        is_right = is_meant and (not wanted or not set(car).isdisjoint(wanted))
        if number:
            results.append(is_right)
        if number and tuning and not is_right:
            print(f"{turn['kind']}: {turns[0]['text']} / {turn['text']} -> {taken.slots.car}, kept {watcher.kept}")
    return results


def draw_titles(paths: list[Path], tuning: bool) -> list[str]:
    """Draw questions' titles, from one half of each file for tuning and from the other for measuring."""
    titles = []
    for path in paths:
        threads = list(map(json.loads, path.read_text("utf-8").rstrip("\n").split("\n")))[0 if tuning else 1 :: 2]
        asked = [thread["title"] for thread in threads if thread.get("is_question") is not False]
        titles += random.Random(0).sample(asked, min(TITLES_A_FORUM, len(asked)))
    return titles


async def main() -> None:
    """Print the shares, by kind of follow-up."""
    tuning, watcher = "--tuning" in sys.argv, Watcher()
    file = Path(__file__).with_name("follow_ups_tuning.jsonl" if tuning else "follow_ups.jsonl")
    talks = [json.loads(line)["turns"] for line in file.read_text("utf-8").splitlines()]
    run, right, total = str(random.random()), Counter[str](), Counter[str]()
    for title in draw_titles([Path(name) for name in sys.argv[1:] if name != "--tuning"], tuning):
        openings = [talk[0] for talk in talks if detect_language(talk[0]["text"]) == detect_language(title)]
        talks.append([random.Random(title).choice(openings), {"text": title, "kind": "new", "real": True}])
    with patch.object(custom, "route", watcher):
        async with open_bot(Settings()) as bot:
            bot.conversations.timeout = 60
            for number, turns in enumerate(talks):
                results = await hold(bot, f"{run} {number}", turns, watcher, tuning)
                for turn, is_right in zip(turns[1:], results, strict=True):
                    names = ["real titles"] if turn.get("real") else ["all follow-ups", turn["kind"]]
                    total.update(names)
                    right.update(names if is_right else [])
    for name, count in total.items():
        print(f"{name}: {right[name]} of {count}")


if __name__ == "__main__":
    asyncio.run(main())
