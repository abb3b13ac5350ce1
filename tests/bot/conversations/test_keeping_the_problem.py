"""A conversation holds one problem, through real Rasa, on the demo forum."""

import pytest

from bot.conversations.feedback import count_fixes

SHAKES, CLUNKS = "Accord shakes when braking", "迈腾过减速带前轮咯噔响"


def list_solutions(chat):
    return [card.label for card in chat.blocks("solution")]


def say(chat, line, **values):
    return chat.service.wording.say(chat.message.language, line, **values)


@pytest.mark.parametrize(("problem", "detail"), [(SHAKES, "it has 180k miles"), (CLUNKS, "跑了十二万公里")])
def test_a_detail_that_no_thread_is_searched_by_is_noted_and_leaves_the_answer(chat, problem, detail):
    heading, solutions = chat.say(problem).heading, list_solutions(chat)
    chat.say(detail)
    assert (chat.heading, list_solutions(chat)) == (heading, solutions)
    assert say(chat, "also_known", facts=detail) in chat.text
    assert say(chat, "same_lead", label=solutions[0]) in chat.text
    assert not chat.press("solution").press("back").shows("detail_noted")
    assert detail in chat.text


@pytest.mark.parametrize(
    ("problem", "detail"), [("Civic rough idle", "only in the morning"), ("朗逸抖动", "就早上冷车有")]
)
def test_a_condition_is_added_and_the_reply_says_so(bot, chat, problem, detail):
    slots, label = chat.say(problem).turn.slots, bot.engine.knowledge.parse(detail).slots[0].label
    assert chat.say(detail).turn.slots == slots
    assert label in chat.heading
    assert say(chat, "detail_added", words=label) in chat.text


@pytest.mark.parametrize(
    ("problem", "correction", "right", "wrong"),
    [
        (SHAKES, "sorry, I meant when accelerating, not braking", "accelerat", "braking"),
        ("迈腾怠速抖动", "说错了，是加速的时候", "加速", "怠速"),
    ],
)
def test_a_correction_replaces_what_it_corrects(chat, problem, correction, right, wrong):
    slots = chat.say(problem).turn.slots
    assert chat.say(correction).turn.slots == slots
    assert right in chat.heading and wrong not in chat.heading


@pytest.mark.parametrize(
    ("problem", "message", "car"),
    [
        (SHAKES, "sorry I meant Civic", "Civic"),
        (SHAKES, "my wife's Camry too", "Camry"),
        (SHAKES, "not an Accord, it's actually a Corolla", "Corolla"),
        (SHAKES, "my brother's Explorer does the same thing", "Ford Explorer"),
        (CLUNKS, "打错了，是速腾", "速腾"),
        (CLUNKS, "我媳妇的卡罗拉也这样", "卡罗拉"),
    ],
)
def test_another_car_keeps_the_problem(chat, problem, message, car):
    terms = chat.say(problem).heading.partition(" · ")[2]
    assert chat.say(message).heading == f"{car} · {terms}"


@pytest.mark.parametrize(
    ("problem", "question", "topic"),
    [
        (SHAKES, "which side is it?", "where"),
        (SHAKES, "how do I check that?", "check"),
        (SHAKES, "can I do it myself?", "diy"),
        (CLUNKS, "严重吗", "severity"),
        (CLUNKS, "自己能换吗", "diy"),
    ],
)
def test_a_question_about_a_solution_gets_members_words_or_that_there_are_none(bot, chat, problem, question, topic):
    slots, labels = chat.say(problem).turn.slots, list_solutions(chat)
    assert chat.say(question).heading == say(chat, f"remarks_{topic}", label=labels[0])
    assert bool(chat.blocks("quote")) != chat.shows("no_remarks")
    assert chat.turn.slots == slots
    chat.press("back").press(chat.buttons("solution")[1])
    assert chat.say(question).heading == say(chat, f"remarks_{topic}", label=labels[1])


@pytest.mark.parametrize(
    ("problem", "tried", "rejected"),
    [(SHAKES, "already changed those", "no, it's not that"), (CLUNKS, "这个换过了", "不是这个原因")],
)
def test_a_dismissed_solution_steps_back_and_the_next_leads(chat, problem, tried, rejected):
    first, second, third = list_solutions(chat.say(problem))
    assert list_solutions(chat.say(tried))[0] in (second, third)
    assert say(chat, "known_tried", labels=first) in chat.text
    leading = list_solutions(chat)[0]
    assert list_solutions(chat.say(rejected))[0] not in (first, leading)
    assert say(chat, "known_absent", labels=leading) in chat.text


@pytest.mark.parametrize(("problem", "report"), [(SHAKES, "that fixed it"), (CLUNKS, "换了就好了")])
def test_a_fix_is_recorded_once_for_its_solution_and_apart_from_the_forums_counts(bot, chat, problem, report):
    answer = bot.engine.ask(problem)
    first, second = answer.solutions[:2]

    def count():
        counts = dict(count_fixes(bot.engine.store.database, answer.query.topic.key, answer.query.cars[0].key))
        return counts.get(first.key, 0), counts.get(second.key, 0)

    ones, others = count()
    assert say(chat.say(problem, report), "fix_recorded", label=first.label) in chat.text
    assert (count(), chat.turn.request, chat.topic) == ((ones + 1, others), "fixed", None)
    chat.press("choice")
    assert count() == (ones, others + 1)
    assert bot.engine.ask(problem).solutions == answer.solutions


@pytest.mark.parametrize(
    ("problem", "fault"),
    [(SHAKES, "AC blows warm air"), (SHAKES, "stalling"), (CLUNKS, "抖动"), (CLUNKS, "天窗漏水怎么办")],
)
def test_a_new_fault_is_a_new_problem_on_the_same_car(chat, new_chat, problem, fault):
    car = chat.say(problem).car
    assert chat.say(fault).text == new_chat().say(car, fault).text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Civic breaks squeek", "Civic brakes squeak"),
        ("迈腾方像盘抖", "迈腾方向盘抖"),
        ("帕萨持换火星塞", "帕萨特换火花塞"),
    ],
)
def test_a_typo_is_read_as_what_was_meant(new_chat, typed, meant):
    assert new_chat().say(typed).heading == new_chat().say(meant).heading != ""


def test_an_everyday_word_that_opens_a_fault_is_the_car_only_while_none_is_known(new_chat):
    assert new_chat().say("Expedition stalls at idle").car.endswith("Expedition")
    assert new_chat().say("Civic", "charger is not working").car == "Civic"


def test_a_fix_that_nobody_listed_is_not_credited_to_the_first_solution(chat):
    labels = list_solutions(chat.say(SHAKES))
    chat.say("all sorted now, my nephew had left his toy dinosaur rolling around")
    assert (chat.turn.request, chat.shows("fixed")) == ("fixed", True)
    assert [button.title for button in chat.buttons("choice")] == labels


def test_a_condition_under_which_all_is_well_sets_no_solution_aside(chat):
    first = list_solutions(chat.say("Civic rough idle"))[0]
    assert say(chat.say("it is fine on the highway"), "solution_set_aside", words=first) not in chat.text
    assert chat.topic == "rough idle"


def test_a_part_that_is_called_new_is_no_choice_of_that_solution(chat):
    heading = chat.say(SHAKES).heading
    assert chat.say("the rotors are only a month old").heading == heading


def test_a_danger_told_as_a_follow_up_is_warned_of_and_never_thanked_for(chat):
    chat.say(SHAKES, "changed those and now the pedal goes to the floor, no brakes at all")
    assert chat.message.says_stop
    assert chat.turn.request is None


@pytest.mark.parametrize(
    ("text", "line"), [("P0420", "catalytic converter"), ("迈腾 P0301", "失火"), ("U1A23", "network")]
)
def test_a_fault_code_gets_its_meaning_or_its_system_before_any_fix(chat, text, line):
    blocks = chat.say(text).message.blocks
    place = next(at for at, block in enumerate(blocks) if block.type == "text" and line in block.text)
    assert not any(block.type in ("solution", "quote") for block in blocks[:place])


@pytest.mark.parametrize("question", ["Accord onboard fridge frosts up", "Accord glovebox lid drops open over bumps"])
def test_a_question_with_no_answer_offers_a_person_and_takes_a_vote(chat, question):
    assert not list_solutions(chat.say(question))
    assert chat.buttons("person")
    assert chat.press("unhelpful").turn.request == "unhelpful"
