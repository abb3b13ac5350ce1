"""Warnings to stop, and counts of people. All posts here are model-written."""

import pytest

from bot.channels.answer_json import describe_answer


def reply(body, author, **fields):
    return {"body": body, "author": author, **fields}


@pytest.mark.parametrize(
    ("text", "urgency"),
    [
        ("a red dripping teapot lit up on my dash", "stop"),
        ("I press the brake and nothing happens", "stop"),
        ("机盖底下往外冒烟", "stop"),
        ("水温表到红线了", "stop"),
        ("Had it serviced in May. Nice trip otherwise. Now petrol is dripping from underneath. Who do I call?", "stop"),
        ("the brakes squeal in the morning", "check"),
        ("制动没毛病", None),
        ("there is no burning smell", None),
        ("how do I reset the oil change reminder", None),
        ("🙂", None),
    ],
)
def test_urgency_is_judged_by_meaning_whatever_the_status(demo_engine, text, urgency):
    described = describe_answer(demo_engine.ask(text), is_demo=True)
    assert (described["urgency"], described["safety"]) == (urgency, urgency is not None)


def test_no_shortcut_is_offered_when_the_car_must_stop(load_forum):
    replies = [
        reply("Just sand the pads down a bit and keep driving.", "bo", score=9),
        reply("Bad master cylinder.", "cy"),
    ]
    engine = load_forum(*({"title": f"Brakes failed, pedal to the floor {n}", "replies": replies} for n in range(2)))
    answer = engine.ask("brakes failed, pedal goes to the floor")
    assert answer.query.urgency == "stop"
    assert [solution.label for solution in answer.solutions] == ["master cylinder"]
    assert "sand" not in repr(describe_answer(answer, is_demo=False))


def test_a_members_pasted_story_counts_once_and_each_owner_once(load_forum):
    pasted = "I replaced my spark plugs and that fixed it{}"
    threads = [
        {
            "title": f"Rough idle when cold {n}",
            "author": f"asker{n}",
            "replies": [
                reply(pasted.format("!" * n), "paster"),
                reply("Cleaned the throttle body, fixed it.", f"asker{n}"),
            ],
        }
        for n in range(3)
    ]
    threads[0]["replies"].append(reply("Mine too. I cleaned the throttle body and that cured it.", "dee"))
    counts = [
        (s.label, s.thread_count, s.confirmed) for s in load_forum(*threads).ask("rough idle when cold").solutions
    ]
    assert counts[0] == ("throttle body", 3, 4)
    assert counts[1:] in ([], [("spark plugs", 1, 1)])


@pytest.mark.parametrize(
    "outcome", ["Turned out to be a split vacuum hose.", "Turned out to be an acorn in the snorkel, runs fine now."]
)
def test_a_solved_threads_outcome_comes_before_its_accepted_guess(load_forum, outcome):
    replies = [reply("Replace the ignition coil.", "bo", score=40, accepted=True), reply(outcome, "asker")]
    first = load_forum({"title": "Rough idle when cold", "replies": replies}).ask("rough idle when cold").solutions[0]
    assert (first.conclusion.sentences[0], first.confirmed, first.elements[0].source.solved) == (outcome, 1, True)


@pytest.mark.parametrize("link", [{"reply_to": "bodge"}, {}])
@pytest.mark.parametrize("rebuke", ["Please never do that, you will burn the car down.", "千万别这么干，会着火的。"])
def test_a_rebuke_of_withheld_advice_is_no_solution(load_forum, rebuke, link):
    title = "Fuse keeps blowing" if rebuke.isascii() else "保险丝老是烧"
    replies = [reply("Wrap it in foil.", "bo", id="bodge", score=-12), reply(rebuke, "cy", score=50, **link)]
    answer = load_forum({"title": title, "replies": replies}).ask(title)
    assert (answer.solutions, [each.source.title for each in answer.similar]) == ((), [title])


def test_dangerous_advice_gives_no_price_and_stays_in_its_thread(load_forum):
    bodge = "I bridged the fuse with a nail, it cost $1 and never blew again."
    engine = load_forum(("Fuse keeps blowing", bodge, "A chafed wiring harness is shorting out."))
    answer = engine.ask("fuse keeps blowing")
    shown = [describe_answer(answer, is_demo=False), *map(engine.knowledge.find_prices, answer.solutions)]
    assert answer.solutions
    assert "nail" not in repr(shown)
    assert engine.knowledge.read_thread(answer.solutions[0].elements[0].source.key).replies[0].body == bodge
