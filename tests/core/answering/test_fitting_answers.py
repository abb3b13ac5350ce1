"""The answer fits the question, each on a forum of a few model-written threads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.answer_json import describe_answer
from core.answering.labels import find_value
from core.answering.meaning import Meaning
from core.storage.curation import hide_quote
from core.threads import ThreadKey

OTHERS = [
    ("Rough idle when cold", "Clean the throttle body."),
    ("Battery flat every morning", "You have a parasitic draw, pull fuses until it stops."),
    ("Grinding when braking", "Your brake pads are worn down to the metal."),
    ("怠速抖动", "点火线圈坏了"),
    ("刹车异响", "刹车片磨完了，换刹车片"),
]


def labels(answer):
    return [solution.label for solution in answer.solutions]


def cited(answer):
    return {element.source.key.id for solution in answer.solutions for element in solution.elements}


def test_values_are_the_labels_and_those_that_agree_are_one_solution(load_forum):
    engine = load_forum(
        ("明锐多久保养一次", "我都是一万公里保养一次，换机油机滤"),
        ("明锐保养多久做一次", "手册上写的10000公里，到了就换机油"),
        ("明锐一般多久保养", "市区开得多，5000公里就去换机油"),
        *OTHERS,
    )
    first, second = engine.ask("明锐多久保养一次啊").solutions
    assert (first.label in ("一万公里", "10000公里"), first.thread_count) == (True, 2)
    assert (second.label, second.thread_count) == ("5000公里", 1)


def read_value(parser, measure, sentence):
    meaning = Meaning(None, {}, {}, 0, parser.reader.measures[measure])
    return find_value(sentence, parser.parse("?"), meaning)


@pytest.mark.parametrize(
    ("measure", "sentence", "label"),
    [
        ("pressure", "1.6L的冷车打2.3到2.5就行", "2.3–2.5"),
        ("pressure", "I run 34 psi all round.", "34 psi"),
        ("interval", "19款的，超过五六年就该换", "五六年"),
        ("interval", "Every 60k miles or so.", "60k miles"),
        ("oil_grade", "Use 5W-30, the cap says so.", "5w-30"),
        ("money", "Paid $180 to $220 fitted.", "$180–$220"),
        ("money", "开了三万公里，三元催化和火花塞一块换", None),
    ],
)
def test_a_value_is_found_as_members_write_it(parser, measure, sentence, label):
    value = read_value(parser, measure, sentence)
    assert (value and value.written) == label


@given(st.integers(1, 9), st.integers(1, 9))
def test_spellings_of_a_distance_agree_only_when_the_distances_do(parser, one, other):
    def list_keys(n):
        spellings = f"{n}万公里", f"{n}0000km", f"{n}0,000 km", f"{n}w公里", f"{'一两三四五六七八九'[n - 1]}万公里"
        return {read_value(parser, "distance", spelling).key for spelling in spellings}

    assert len(list_keys(one)) == 1
    assert (list_keys(one) == list_keys(other)) == (one == other)


@pytest.mark.parametrize(
    ("title", "reply"),
    [
        ("What oil does a {} take?", "It takes 5W-30 synthetic, eight quarts with the filter."),
        ("How do I reset the service light on a {}?", "Hold the trip button, then turn the ignition on."),
    ],
)
def test_what_differs_by_model_never_crosses_models(load_forum, title, reply):
    engine = load_forum((title.format("Land Cruiser"), reply), *OTHERS)
    assert cited(engine.ask(title.format("Land Cruiser").lower() + " thanks")) == {"t1"}
    other = engine.ask(title.format("Corolla"))
    assert (other.status, other.leads, other.similar[0].source.key.id) == ("unanswered", (), "t1")


def test_what_members_call_normal_is_labelled_so_with_the_reason_and_its_denial_is_not(load_forum):
    engine = load_forum(
        ("Water dripping from the tailpipe", "Nothing to worry about. It is just condensation from a cold exhaust."),
        ("Coolant dripping from the radiator", "That is not normal at all, replace the radiator."),
        *OTHERS,
    )
    best = engine.ask("water drips out of my tailpipe").solutions[0]
    assert best.label == "Members say this is normal"
    assert "condensation" in best.conclusion.sentences[0]
    assert labels(engine.ask("radiator is dripping coolant"))[0] != best.label


def test_words_that_the_lexicon_lacks_are_answered_and_the_quote_leads_over_a_passing_mention(load_forum):
    reply = "Pack the trunnion with EP90 and the graunching goes away. I did mine the same week as my battery."
    engine = load_forum(("Graunching trunnion on the nearside", reply), *OTHERS)
    assert labels(engine.ask("trunnion is graunching")) == ["Pack the trunnion with EP90 and the graunching goes away"]


def test_the_other_language_answers_only_where_it_clearly_does_and_knows_the_model(load_forum):
    clunk = [(f"迈腾过减速带咯噔响{end}", "平衡杆连杆松了，换小连杆就好") for end in ("", "怎么办", "是什么问题")]
    engine = load_forum(*clunk, *OTHERS)
    answer = engine.ask("Magotan clunks over bumps")
    assert (answer.scope, labels(answer)) == ("model", ["sway bar link"])
    assert [engine.ask(question).solutions for question in ("Civic clunks over bumps", "Magotan squeaks")] == [(), ()]


def test_a_repair_of_another_problem_is_not_counted_as_confirmed(load_forum):
    def fixed(title):
        return title, {"body": "Replaced the spark plugs and that fixed it.", "author": "asker"}

    engine = load_forum(fixed("Engine misfires under load"), fixed("Poor mileage since the winter"), *OTHERS)
    best = engine.ask("misfire under load").solutions[0]
    assert (best.label, best.thread_count, best.confirmed) == ("spark plugs", 1, 1)


def test_a_threads_own_title_finds_it_whatever_it_is_about(load_forum):
    titles = ["Does anyone know what this is?", "Summer barbecue at the lake", "Lost dog near the clubhouse"]
    engine = load_forum((titles[0], "A bracket from the heat shield."), (titles[1], "Bring charcoal."), (titles[2],))
    for number, title in enumerate(titles, 1):
        answer = engine.ask(title)
        assert f"t{number}" in cited(answer) | {each.source.key.id for each in answer.similar}


def test_a_hidden_post_is_no_passage_and_no_lead(load_forum):
    engine = load_forum(("Clunk over bumps", "Replace the sway bar links."), *OTHERS)
    question = "rattle over bumps from the dashboard"
    assert "sway bar" in str(describe_answer(engine.ask(question), False))
    thread = engine.knowledge.read_thread(ThreadKey("default", "t1"))
    hide_quote(engine.store.database, thread.identify_post(thread.replies[0]), thread.key, "agent")
    assert "sway bar" not in str(describe_answer(engine.ask(question), False))


def test_confidence_falls_as_the_question_moves_away_from_the_forum(load_forum):
    engine = load_forum(*OTHERS)
    questions = "brakes make a grinding noise", "brake pedal feels soft", "sunroof drain is blocked"
    near, further, far = (engine.ask(question).confidence for question in questions)
    assert near > engine.knowledge.weights.fit.threshold > further >= far
