"""A small model-written forum: a brakes circle, a battery circle, and several who only make noise."""

import json

from core.engine import build_index, open_engine
from core.importing import import_files
from core.insights.members.study import read_study
from core.mining.posts import number_member
from core.settings import Settings
from core.storage import open_store
from core.threads import Reply

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = "13812345678"
BRAKE_ANSWERS = (
    "Replace the brake pads.",
    "The rotors are glazed, have them resurfaced.",
    "A sticking caliper does that, so check the slide pins.",
    "It is most likely worn brake pads on the inner side.",
)
BATTERY_ANSWERS = (
    "Test the alternator first.",
    "Clean the corroded battery terminals and tighten them.",
    "It sounds like a bad ground strap under the tray.",
    "My guess is the starter, which draws too much when it wears.",
)


def reply(author, body, **fields):
    return {"author": author, "body": body} | fields


def list_threads():
    """Give four threads on brakes, of which the first two are on a Civic, and four on batteries."""
    brakes = [
        {"id": f"brakes{n}", "title": f"Brakes squeal, week {n}", "car": "Honda Civic" if n < 2 else "Ford Focus"}
        | {"replies": [reply("bea", body, accepted=n > 1)]}
        for n, body in enumerate(BRAKE_ANSWERS)
    ]
    batteries = [
        {"id": f"battery{n}", "title": f"Battery is dead, day {n}", "car": "Toyota Camry"}
        | {"replies": [reply("bob", body)]}
        for n, body in enumerate(BATTERY_ANSWERS)
    ]
    brakes[0]["replies"].append(reply("asker-brakes0", "I replaced the brake pads and that fixed it."))
    for n in (0, 1):
        brakes[n]["replies"].append(reply(MARKUP, BRAKE_ANSWERS[n + 1]))
        brakes[n + 2]["replies"].append(reply("fay", BRAKE_ANSWERS[n]))
        batteries[n]["replies"].append(reply(f"tel {PHONE}", BATTERY_ANSWERS[n + 1]))
    return [
        thread | {"author": f"asker-{thread['id']}", "created_at": f"2025-03-{10 + n}", "is_question": True}
        for n, thread in enumerate([*brakes, *batteries])
    ]


def add_noise(threads):
    """Fill every thread with replies by an advertiser, a paster, placeholders and a robot."""
    for thread, body in zip(threads, (*BRAKE_ANSWERS, *BATTERY_ANSWERS), strict=True):
        thread["replies"] += [
            reply("shop", "Visit our store, free shipping, order now!"),
            reply("shop", body, score=50),
            *[reply("paster", "Pour in a bottle of fuel injector cleaner.")] * 2,
            *(reply(name, body, score=50) for name in ("None", "[deleted]", "AutoModerator")),
        ]
    return threads


def build_forum(home, threads):
    settings, path = Settings(home=home), home.with_suffix(".jsonl")
    path.write_text("".join(json.dumps(thread) + "\n" for thread in threads))
    store = open_store(settings)
    import_files(store, [path])
    build_index(settings, store)
    return open_engine(settings)


def look_up(engine, name, array="influence"):
    """Give a member's entry in one of the study's arrays, or None if they are not in the graph."""
    study = read_study(engine.knowledge.index)
    entries = dict(zip(study.members.tolist(), getattr(study, array).tolist(), strict=True))
    return entries.get(number_member("default", Reply("", author=name), engine.knowledge.parser.reader))
