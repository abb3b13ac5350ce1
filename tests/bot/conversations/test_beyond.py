"""Related needs, members and rising problems, in both languages, through real Rasa on the demo forum."""

from types import SimpleNamespace

import pytest

CHINESE = SimpleNamespace(
    car="迈腾",
    with_evidence="迈腾发动机怠速吹口哨一样的异响",
    with_guess="思域右前轮过坑咯噔异响",
    check="还要检查什么",
    undecided="迈腾 抖动",
    decided="迈腾过减速带前轮咯噔响",
    not_sure="不确定",
    who="谁懂这个",
    who_on="谁比较懂变速箱",
    for_you="猜你想看",
    rising="思域最近有什么问题",
    quiet_car="那哈弗H6呢",
    first="第一个",
)
ENGLISH = SimpleNamespace(
    car="Accord",
    with_evidence="Camry shakes and pulls left when braking",
    with_guess="Clunk from the front over small bumps",
    check="what else should I check?",
    undecided="Accord suspension noise",
    decided="Accord shakes when braking",
    not_sure="not sure",
    who="who knows about this?",
    who_on="who knows about brakes?",
    for_you="for you",
    rising="what's trending?",
    quiet_car="what about the Golf?",
    first="the first one",
)


@pytest.fixture(params=[CHINESE, ENGLISH], ids=["zh", "en"])
def words(request):
    return request.param


def list_replies(chat):
    return chat.buttons("choice") or chat.press(chat.titled("separate")).buttons("choice")


def test_something_to_check_has_threads_as_evidence(chat, words):
    (checks,) = chat.say(words.with_evidence, words.check).blocks("checks")
    chip = next(chip for chip in checks.chips if not chip.guess)
    evidence = chat.say(str(chip.button)).text
    assert chip.label in chat.heading
    assert chat.press("thread").blocks("post")
    assert chat.press("back").text == evidence


def test_something_to_check_can_be_looked_up(chat):
    label = chat.say("迈腾1.4T起步抖，一二档顿挫严重", CHINESE.check).buttons("check")[0].title
    assert label in chat.press("check").press("related").heading
    assert chat.blocks("solution")


def test_a_guess_is_marked_and_cites_nothing(chat, words):
    (checks,) = chat.say(words.with_guess, words.check).blocks("checks")
    chip = next(chip for chip in checks.chips if chip.guess)
    assert chat.shows("guess")
    assert chip.label in chat.say(str(chip.button)).heading
    assert not chat.message.list_citations()


def test_the_separating_question_is_answered_by_button_or_by_typing_and_asked_once(chat, words):
    first = chat.say(words.undecided).text
    reply = list_replies(chat)[0]
    assert reply.title in first.splitlines()[-1]
    pressed = chat.press(reply).text
    assert reply.title in chat.heading
    assert chat.message.blocks[-1].type == "solution"
    assert chat.say(words.undecided, reply.title).text == pressed


def test_not_knowing_the_reply_keeps_the_question(chat, words):
    label = chat.say(words.undecided).blocks("solution")[0].label
    assert chat.say(words.not_sure).shows("cannot_separate")
    assert chat.say(words.first).heading.startswith(label)


def test_with_a_clear_leader_nothing_is_asked(chat, words):
    assert chat.say(words.decided).message.blocks[-1].type == "solution"


def test_members_to_ask_come_with_threads_that_they_answered(bot, chat, words):
    for asked in (words.who, words.who_on):
        listed = chat.say(words.decided, asked).text
        name = chat.blocks("text")[0].text.partition(" · ")[0]
        thread = bot.engine.knowledge.read_thread(chat.blocks("quote")[0].source.thread)
        assert name in {reply.author for reply in thread.replies}
        assert chat.say(words.first).blocks("post")
        assert chat.press("back").text == listed
    assert bot.engine.knowledge.parse(words.who_on).topic.label in chat.heading


def test_for_you_follows_what_was_asked(bot, chat, words):
    assert chat.say(words.for_you).shows("for_anyone")
    assert chat.say(words.decided, words.for_you).shows("for_your_interests")
    best = chat.blocks("citation")[0]
    assert words.car in best.car
    assert any(slot.label in best.caption for slot in bot.engine.knowledge.parse(words.decided).slots)
    assert chat.press("thread").blocks("post")


def test_a_rising_problem_is_charted_and_opens_its_answer(chat, words):
    charted = chat.say(words.rising).text
    (chart,) = chat.blocks("chart")
    series = chart.series[0]
    assert len(chart.weeks) == len(series.values) + len(series.forecast) > len(series.values)
    assert sum(series.values[-4:]) > sum(series.values[:-4])
    assert series.label in chat.say(words.first).heading
    assert chat.press("back").text == charted


def test_a_car_with_few_questions_has_no_trend(chat, words):
    chat.say(words.rising, words.quiet_car)
    assert not chat.blocks("chart")
    assert "太少" in chat.text or "too few" in chat.text


def test_the_welcome_leads_to_what_is_rising_and_after_a_question_to_threads(chat):
    assert chat.say("hello").press(chat.titled("rising")).blocks("chart")
    assert chat.say(ENGLISH.decided, "hello").press(chat.titled("for_you")).blocks("citation")
