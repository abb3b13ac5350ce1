"""Answers on the demo forum."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.answer_json import describe_answer
from core.engine import open_engine
from core.errors import CarloreError


def labels(answer):
    return [solution.label for solution in answer.solutions]


def test_a_broad_question_leads_with_its_sub_problems(demo_engine):
    answer = demo_engine.ask("迈腾 异响")
    supports = [demand.support for demand in answer.demands]
    assert (answer.status, answer.scope, answer.broad) == ("answered", "model", True)
    assert {"颠簸", "前轮", "刹车"} <= {demand.subtopics[-1] for demand in answer.demands[:5]}
    assert supports == sorted(supports, reverse=True)
    assert labels(answer)[0] == "平衡杆连杆"


def test_support_is_a_share_of_the_cars_questions_on_the_topic(demo_engine):
    sizes = {round(len(demand.questions) / demand.support) for demand in demo_engine.ask("迈腾 异响").demands}
    (asked,) = (demand for demand in demo_engine.ask("迈腾").demands if demand.subtopics == ("异响",))
    assert sizes == {len(asked.questions)}


def test_a_demand_opens_by_its_id_alone(demo_engine):
    (brakes,) = (demand for demand in demo_engine.ask("迈腾 异响").demands if demand.subtopics[-1] == "刹车")
    answer = demo_engine.ask(demand=brakes.id)
    assert (answer.scope, answer.broad, answer.query.language) == ("model", False, "zh")
    assert "刹车片" in labels(answer)[:2]


def test_a_made_up_demand_id_is_refused(demo_engine):
    with pytest.raises(CarloreError, match="no demand id"):
        demo_engine.ask(demand="42")


@pytest.mark.parametrize(
    ("question", "fix"),
    [
        ("迈腾过减速带前轮咯噔响", "平衡杆连杆"),
        ("Accord shakes when braking", "brake rotors"),
        ("冷车启动抖动怎么办", "积碳"),
    ],
)
def test_a_specific_question_leads_with_the_fix_that_members_confirm(demo_engine, question, fix):
    answer = demo_engine.ask(question)
    assert not answer.broad
    assert labels(answer)[0] == fix
    assert 2 <= answer.solutions[0].confirmed <= answer.solutions[0].thread_count


def test_a_fault_is_answered_from_other_cars_and_says_so(demo_engine):
    answer = demo_engine.ask("Civic shakes when braking")
    assert (answer.scope, labels(answer)[0]) == ("all", "brake rotors")


def test_what_the_user_has_replaced_comes_last(demo_engine):
    answer = demo_engine.ask("Accord shakes when braking, I already replaced the rotors")
    assert [s.label for s in answer.solutions if s.already_tried] == labels(answer)[-1:] == ["brake rotors"]


def test_fuel_use_gets_owners_figures(demo_engine):
    solutions = demo_engine.ask("迈腾油耗多少").solutions
    assert len(solutions) > 1
    assert all(re.match(r"\d", each.label) for each in solutions[:2])


def test_a_how_to_gets_one_posts_steps_in_order(demo_engine):
    best = demo_engine.ask("how do I change spark plugs").solutions[0]
    (element,) = best.elements
    (post,) = (
        p.body
        for p in demo_engine.knowledge.read_thread(element.source.key).replies
        if element.key_sentences[0] in p.body
    )
    places = [post.index(step) for step in element.key_sentences]
    assert len(places) >= 4
    assert places == sorted(places)


def test_a_fault_code_matches_only_itself(demo_engine):
    assert demo_engine.ask("P0420").status == "answered"
    assert demo_engine.ask("P0421").solutions == ()


@pytest.mark.parametrize(
    "question",
    [
        "红烧肉怎么做",
        "will it rain tomorrow",
        "洗衣机抖动",
        "the stairs creak at night",
        "",
        "???",
    ],
)
def test_what_is_off_the_subject_gets_nothing(demo_engine, question):
    answer = demo_engine.ask(question)
    assert (answer.status, answer.solutions, answer.demands) == ("nothing", (), ())


@pytest.mark.parametrize("question", ["天窗冒烟", "my seat belt is on fire"])
def test_what_no_thread_answers_gets_no_solution(demo_engine, question):
    assert demo_engine.ask(question).solutions == ()


def test_prices_are_quoted_for_their_own_fix(demo_engine):
    prices = demo_engine.knowledge.find_prices(demo_engine.ask("Accord shakes when braking").solutions[0])
    assert len(prices) >= 2
    assert all("$" in price.sentence and price.created_at for price in prices)


def test_a_question_on_a_parts_price_gets_what_members_paid(demo_engine):
    (solution,) = demo_engine.ask("how much does a starter cost").solutions
    assert all("$" in sentence for sentence in solution.conclusion.sentences)


@pytest.mark.parametrize("question", ["how do I change spark plugs on an Accord", "which oil for an Accord"])
def test_steps_and_facts_stay_with_the_models_own_thread(demo_engine, question):
    answer = demo_engine.ask(question)
    assert (answer.scope, answer.thread_count) == ("model", 1)


def test_an_opened_demand_remembers_what_was_tried(demo_engine):
    question = "迈腾异响，换了小连杆还是响"
    opened = demo_engine.ask(question, demand=demo_engine.ask(question).demands[0].id)
    assert [solution.label for solution in opened.solutions if solution.already_tried] == ["平衡杆连杆"]


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_example_question_is_answered(demo_engine, language):
    examples = demo_engine.knowledge.suggest_questions(language)
    assert len(examples) >= 3
    assert {demo_engine.ask(example).status for example in examples} == {"answered"}


@pytest.mark.parametrize("weights", ["paper", "no-embeddings"])
def test_every_setting_of_the_weights_answers(demo_engine, demo_settings, weights):
    answer = open_engine(demo_settings.model_copy(update={"weights": weights})).ask("迈腾 异响")
    assert answer.demands
    assert "平衡杆连杆" in labels(answer)


def test_the_json_has_the_contracts_fields(demo_engine):
    described = describe_answer(demo_engine.ask("迈腾 异响"), demo_engine.knowledge.is_demo)
    solution = described["solutions"][0]
    assert described["cars"] == [{"brand": "大众", "maker": "一汽-大众", "model": "迈腾"}]
    assert described["demo"] is True
    assert 0 < described["confidence"] < 1
    assert set(described["similar"][0]) >= {"thread_id", "title", "car", "passage"}
    assert set(described["demands"][0]) == {"id", "topic", "subtopics", "support", "question_ids"}
    assert set(solution) >= {"id", "label", "thread_count", "confirmed", "failed", "conclusion", "elements"}
    assert set(solution["conclusion"]) == {"sentiment", "keywords", "sentences"}
    assert set(solution["elements"][0]) >= {"id", "thread_id", "title", "url", "key_sentences"}


WORDS = [
    "迈腾",
    "Accord",
    "朗逸",
    "异响",
    "shakes",
    "冷车",
    "braking",
    "刹车",
    "油耗",
    "oil",
    "怎么换",
    "火花塞",
    "won't start",
    "P0171",
]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join))
def test_quotes_stand_in_cited_threads_and_counts_are_of_distinct_threads(demo_engine, question):
    answer = demo_engine.ask(question)
    assert len({label.casefold() for label in labels(answer)}) == len(answer.solutions)
    assert len({solution.id for solution in answer.solutions}) == len(answer.solutions)
    assert 0 <= answer.confidence <= 1
    assert (answer.status == "answered") == bool(answer.solutions) != answer.loose or not answer.similar
    assert len(answer.similar) <= 3
    assert len(answer.leads) <= max(3 - len(answer.solutions), 0)
    assert not any(lead.confirmed for lead in answer.leads)
    for solution in (*answer.solutions, *answer.leads):
        assert solution.conclusion.sentences[0] in solution.elements[0].key_sentences
        cited = {element.source.key for element in solution.elements}
        posts = [post.body for key in cited for post in demo_engine.knowledge.read_thread(key).posts]
        assert max(solution.confirmed, solution.failed) <= solution.thread_count == len(cited)
        assert solution.conclusion.sentences
        assert all(any(sentence in post for post in posts) for sentence in solution.conclusion.sentences)
