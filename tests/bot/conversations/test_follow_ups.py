"""Follow-ups in both languages, through real Rasa and the actions, on the demo forum."""

from types import SimpleNamespace

import pytest

CHINESE = SimpleNamespace(
    language="zh",
    car="迈腾",
    other_car="帕萨特",
    broad="迈腾 异响",
    specific="迈腾过减速带前轮咯噔响",
    symptom="异响",
    change_car="那帕萨特呢",
    shaking="朗逸抖动",
    narrowing="只有冷车的时候",
    tried="平衡杆连杆已经换过了",
    new_fault="烧机油",
    first="看第一个",
    second="第二个",
    second_solution="第二个方案",
    clear_car="不限车型",
    vague="我的车有问题",
    uncovered="迈腾的车载冰箱化霜键",
    off_topic="红烧肉怎么做",
    price="多少钱",
    brakes="哈弗H6高速踩刹车方向盘抖",
    can_drive="还能开吗",
    normal="这是正常的吧",
    source="看原帖",
    more="还有吗",
    back="返回",
    start_over="重新开始",
    help="怎么用",
    hello="你好",
    lately_tried="平衡杆连杆上个月刚换过",
    guess="会不会是平衡杆连杆的问题",
    wrong_guess="是不是雨刮的问题",
    no_use="这个试过了，没用啊",
    told_normal="修车师傅说这是正常的",
    with_context="2018款迈腾异响，平衡杆连杆换过了",
)
ENGLISH = SimpleNamespace(
    language="en",
    car="Accord",
    other_car="Camry",
    broad="Accord noise",
    specific="Accord shakes when braking",
    symptom="noise",
    change_car="what about the Camry?",
    shaking="Civic rough idle",
    narrowing="only on cold starts",
    tried="I already replaced the brake rotors",
    new_fault="won't start",
    first="show me the first one",
    second="the second one",
    second_solution="the second solution",
    clear_car="any car",
    vague="my car has a problem",
    uncovered="Accord onboard fridge frosts up",
    off_topic="how do I bake sourdough bread",
    price="how much?",
    brakes="Accord shakes when braking",
    can_drive="can I drive?",
    normal="that is normal",
    source="show the source",
    more="anything else?",
    back="go back",
    start_over="start over",
    help="what can you do",
    hello="hello",
    lately_tried="already did the rotors",
    guess="could it be the rotors?",
    wrong_guess="could it be the wipers?",
    no_use="tried that, didnt work",
    told_normal="mechanic says thats normal",
    with_context="2018 Accord noise. I already replaced the sway bar links",
)


@pytest.fixture(params=[CHINESE, ENGLISH], ids=["zh", "en"])
def words(request):
    return request.param


def list_solutions(chat):
    return [card.label for card in chat.blocks("solution")]


def test_a_broad_question_leads_with_demands_and_a_specific_one_with_solutions(chat, words):
    kinds = [block.type for block in chat.say(words.broad).message.blocks]
    assert kinds.index("demands") < kinds.index("solution")
    assert chat.message.language == words.language
    assert not chat.say(words.specific).blocks("demands")
    assert 1 <= len(list_solutions(chat)) <= 3


def test_buttons_lead_from_a_demand_to_the_source_thread_and_back(chat, words):
    trail = [chat.say(words.broad).text]
    for role in ("demand", "solution"):
        trail.append(chat.press(role).text)
    quote = chat.blocks("quote")[0]
    chat.press("thread")
    assert all(any(sentence in post.text for post in chat.blocks("post")) for sentence in quote.sentences)
    assert "demo" in chat.notices
    assert (chat.car, chat.topic) == (words.car, words.symptom)
    assert [chat.press("back").text, chat.say(words.back).text, chat.press("back").text] == trail[::-1]
    assert chat.say(words.back).shows("no_way_back")


def test_naming_another_car_keeps_the_question(chat, words):
    chat.say(words.broad, words.change_car)
    assert (chat.car, chat.topic) == (words.other_car, words.symptom)
    assert chat.heading.startswith(words.other_car)
    assert chat.say(words.back).car == words.car


def test_naming_another_car_keeps_an_opened_demand(chat, words):
    demand = chat.say(words.broad).buttons("demand")[0]
    chat.press(demand).say(words.change_car)
    assert chat.car == words.other_car
    assert demand.title in chat.heading


def test_a_condition_narrows_the_question(bot, chat, words):
    before = chat.say(words.shaking).turn.slots
    assert chat.say(words.narrowing).turn.slots == before
    assert bot.engine.knowledge.parse(words.narrowing).slots[0].label in chat.heading


def test_what_was_tried_is_not_offered_first(chat, words):
    best = list_solutions(chat.say(words.specific))[0]
    before = chat.turn.slots
    assert chat.say(words.tried).turn.slots == before
    assert list_solutions(chat)[0] != best


def test_a_repair_in_the_users_own_words_adds_to_the_question_even_after_a_miss(chat, words):
    best, before = list_solutions(chat.say(words.specific))[0], chat.turn.slots
    assert chat.say(words.off_topic, words.lately_tried).turn.slots == before
    assert list_solutions(chat)[0] != best


def test_a_guess_opens_that_solution_or_says_that_nobody_names_it(chat, words):
    best, before = list_solutions(chat.say(words.specific))[0], chat.turn.slots
    assert not chat.say(words.wrong_guess).heading
    assert chat.say(words.guess).heading.startswith(best)
    assert chat.say(words.back, best).heading.startswith(best)
    assert chat.turn.slots == before


def test_a_fix_that_did_not_help_gives_way_to_the_others(chat, words):
    best, before = list_solutions(chat.say(words.specific))[0], chat.turn.slots
    assert list_solutions(chat.say(words.first, words.no_use))[0] != best
    assert chat.turn.slots == before


def test_a_demand_keeps_what_was_tried_and_the_year_stays_with_its_car(bot, chat, words):
    (tried,) = bot.engine.knowledge.parse(words.with_context).tried
    label = bot.engine.knowledge.parser.reader.lexicon.label(tried, words.language)
    chat.say(words.with_context).press("related").press("demand")
    for text in (None, words.narrowing, words.change_car, words.clear_car):
        assert ("2018" in (chat.say(text) if text else chat).heading) == (chat.car == words.car)
        assert not any(card.label == label and not card.already_tried for card in chat.blocks("solution"))
        assert list_solutions(chat)[0] != label


@pytest.mark.parametrize(
    "question",
    [
        "刹车的时候刹车片异响",
        "倒车影像问题",
        "冬天座椅可以加热吗",
        "17款的空调滤芯在什么位置",
        "新车天窗异响咋回事",
        "后轮更换轴承",
        "换了减震器以后异响",
        "冬天带孩子去海边露营",
    ],
)
def test_a_question_with_a_subject_of_its_own_is_not_merged_into_the_last(chat, new_chat, question):
    alone = new_chat().say("迈腾", question).text
    assert chat.say("迈腾过减速带前轮异响", question).text == alone


def test_an_ordinal_picks_an_example_after_a_greeting_or_nothing(chat, words):
    for text in (words.hello, words.uncovered, words.hello):
        example = chat.say(text).buttons("question")[1]
        assert chat.say(words.second).text == chat.press(example).text


def test_an_ordinal_picks_an_example_of_a_pages_greeting(bot, new_chat):
    chat = new_chat(page_car="Accord", language="en")
    example = bot.engine.knowledge.suggest_questions("en", "honda-accord")[1]
    assert chat.say("the second one").text == chat.say(example).text


@pytest.mark.parametrize("name", ["Focus", "308"])
def test_a_value_that_can_only_be_a_car_is_one(bot, new_chat, name):
    car = bot.engine.knowledge.parser.cars.resolve(name).say("en")
    assert new_chat(page_car=name).say("noise").car == car
    assert new_chat().call(bot.conversations.send_command, "name_car", name).car == car
    assert new_chat().say("noise", name).car == car


def test_a_new_fault_keeps_the_car(bot, chat, words):
    chat.say(words.broad, words.new_fault)
    assert (chat.car, chat.topic) == (words.car, bot.engine.knowledge.parse(words.new_fault).topic.label)
    assert words.symptom not in chat.heading


def test_an_ordinal_opens_a_solution_even_from_another_one(chat, words):
    labels = list_solutions(chat.say(words.specific))
    assert chat.say(words.first).heading.startswith(labels[0])
    assert chat.say(words.second).heading.startswith(labels[1])


def test_on_a_broad_screen_an_ordinal_follows_the_numbers_unless_it_names_solutions(chat, words):
    demand, labels = chat.say(words.broad).buttons("demand")[1], list_solutions(chat)
    assert demand.title in chat.say(words.second).heading
    assert chat.say(words.broad, words.second_solution).heading.startswith(labels[1])


def test_the_source_can_be_asked_for(chat, words):
    assert chat.say(words.specific, words.source).blocks("post")


def test_more_shows_other_solutions_until_there_are_none(chat, words):
    seen = list_solutions(chat.say(words.specific if words is ENGLISH else words.broad))
    while chat.buttons("more"):
        seen += list_solutions(chat.say(words.more))
    assert len(seen) == len(set(seen)) > 3
    assert chat.say(words.more).shows("no_more")


def test_the_car_can_be_cleared(chat, words):
    chat.say(words.broad, words.clear_car)
    assert (chat.car, chat.topic) == (None, words.symptom)
    assert chat.say(words.new_fault).car is None


def test_a_car_alone_shows_its_most_asked_problems(chat, words):
    chat.say(words.car)
    assert (chat.car, chat.topic) == (words.car, None)
    assert not list_solutions(chat)
    assert list_solutions(chat.press("demand"))
    assert chat.say(words.other_car).blocks("demands")
    assert (chat.car, chat.topic) == (words.other_car, None)


def test_a_symptom_alone_is_answered_over_all_cars_until_one_is_named(chat, words):
    assert list_solutions(chat.say(words.symptom))
    assert chat.car is None
    assert chat.shows("name_a_car")
    chat.say(words.car)
    assert (chat.car, chat.topic) == (words.car, words.symptom)
    assert not chat.shows("name_a_car")


@pytest.mark.parametrize("question", ["X5 异响", "S7 noise"])
def test_an_ambiguous_name_gets_a_button_for_each_car(bot, chat, question):
    query = bot.engine.knowledge.parse(question)
    buttons = chat.say(question).buttons("car")
    assert len({button.title for button in buttons}) == len(query.ambiguous) > 1
    chat.press(buttons[1])
    assert (chat.car, chat.topic) == (query.ambiguous[1].say(query.language), query.topic.label)
    assert not chat.say(question).buttons("car")


def test_with_no_symptom_the_bot_asks_for_one(chat, words):
    assert chat.say(words.vague).shows("ask_symptom")
    assert not list_solutions(chat)


def test_a_condition_that_came_first_joins_the_symptom(bot, chat, words):
    assert chat.say(words.narrowing).shows("ask_symptom")
    assert bot.engine.knowledge.parse(words.narrowing).slots[0].label in chat.say(words.shaking).heading


def test_nothing_offers_a_question_ready_to_post(chat, words):
    (draft,) = chat.say(words.uncovered).blocks("draft")
    assert words.uncovered in draft.text
    assert not list_solutions(chat)


def test_an_off_topic_message_gets_no_solution_and_keeps_the_car(chat, words):
    assert not list_solutions(chat.say(words.broad, words.off_topic))
    assert chat.car == words.car
    assert list_solutions(chat.press("question"))


def test_how_much_quotes_prices_with_their_dates(chat, words):
    quotes = chat.say(words.specific, words.first, words.price).blocks("quote")
    assert quotes
    for quote in quotes:
        assert any(character.isdigit() for character in quote.sentences[0])
        assert " 202" in f" {quote.source.caption}"
    assert chat.car == words.car


def test_how_much_says_when_nobody_names_a_price(bot, chat, words):
    solutions = bot.engine.ask(words.broad).solutions
    unpriced = next(solution for solution in solutions if not bot.engine.knowledge.find_prices(solution))
    chat.say(words.broad)
    while unpriced.label not in list_solutions(chat):
        chat.press("more")
    chat.press(next(button for button in chat.buttons("solution") if button.title == unpriced.label))
    assert chat.say(words.price).shows("no_prices")


def test_how_much_before_any_question_asks_for_one(chat, words):
    assert chat.say(words.price).shows("price_needs_solution")


def test_can_i_drive_never_declares_it_safe(chat, words):
    for question in (words.new_fault, words.brakes):
        slots = chat.say(question).turn.slots
        assert chat.say(words.can_drive).shows("cannot_judge")
        assert chat.turn.slots == slots
    assert "safety" in chat.notices


def test_the_safety_line_is_on_every_screen_of_its_question(chat, words):
    for text in (
        words.brakes,
        words.normal,
        words.told_normal,
        words.first,
        words.price,
        words.source,
        words.change_car,
    ):
        assert "safety" in chat.say(text).notices, text
    assert "safety" in chat.say(words.off_topic, words.normal).notices
    assert "safety" not in chat.say(words.new_fault).notices


def test_help_keeps_the_context_and_start_over_drops_it(chat, words):
    labels = list_solutions(chat.say(words.specific))
    assert chat.say(words.help).shows("help")
    assert chat.say(words.first).heading.startswith(labels[0])
    chat.say(words.start_over)
    assert (chat.car, chat.topic) == (None, None)
    assert chat.say(words.back).shows("no_way_back")


@pytest.mark.parametrize("neutral", ["f150", "2", "ok", "P0420", "EPC"])
def test_a_message_without_a_language_keeps_the_conversations(chat, words, neutral):
    assert chat.say(words.broad, neutral).message.language == words.language


def test_the_reply_follows_the_users_language(chat):
    assert chat.say("迈腾 异响", "what about the Passat?").message.language == "en"
    assert (chat.car, chat.topic) == ("Passat", "noise")
    assert "other_language" in chat.notices
    assert chat.say("speak Chinese").car == "帕萨特"
