from datetime import date

import numpy as np
import pytest
from scipy import sparse

from core.answers import Period
from core.errors import CarloreError
from core.insights.trends import Counted, compare_problems, find_passage, survey_problems, weigh_topics
from core.insights.trends.leading import _drop_passing, choose_timeline
from core.insights.trends.problems import Mentions, Problem
from core.insights.trends.rules import read_rules


def test_the_rules_name_only_terms_of_the_lexicon(forum):
    rules = read_rules(None)
    assert rules.placed | rules.vague | rules.ignored <= forum.knowledge.parser.reader.lexicon.terms.keys()


def test_an_operators_list_replaces_ours_and_a_mistake_in_it_is_named(tmp_path):
    (overlay := tmp_path / "trends" / "symptoms.yml").parent.mkdir()
    overlay.write_text("ignored: [stalling]")
    assert (read_rules(tmp_path).ignored, read_rules(tmp_path).vague) == ({"stalling"}, read_rules(None).vague)
    for mistake, name in (("ignored: stalling", "ignored"), ("ignore: [stalling]", "ignore")):
        overlay.write_text(mistake)
        with pytest.raises(CarloreError, match=f"symptoms.yml, {name}:"):
            read_rules(tmp_path)


def test_problems_are_ranked_by_askers_and_followed_by_month(forum, car):
    overview = survey_problems(forum.knowledge, car("Civic"), "en")
    assert [(p.label, p.count) for p in overview.problems] == [("stalling", 28), ("no heat", 9), ("overheating", 6)]
    assert overview.timeline.labels == [f"2024-0{month}" for month in range(1, 8)]
    assert overview.problems[1].series == pytest.approx([1 / 21, 0, 0, 0, 0, 4 / 29, 4 / 20])


def test_a_member_counts_once_a_month(forum, car):
    assert [problem.count for problem in survey_problems(forum.knowledge, car("Camry"), "en").problems] == [2]


def test_a_problems_places_stand_under_it(forum, car):
    (noise,) = survey_problems(forum.knowledge, car("Golf"), "zh").problems
    assert (noise.label, noise.count) == ("异响", 15)
    assert [(detail.label, detail.count) for detail in noise.details] == [("天窗异响", 8), ("刹车异响", 7)]


def test_a_place_that_is_named_only_beside_a_commoner_one_is_left_out():
    problems = Problem("slipping", "transmission"), Problem("slipping", "lights"), Problem("slipping", "clutch")
    marks = sparse.csc_array([[1, 1, 0], [1, 1, 0], [1, 0, 1], [0, 0, 1], [0, 0, 1]])
    assert _drop_passing(Mentions(problems, marks), [0, 2, 1]) == [0, 2]


def test_a_listed_thread_shows_the_sentence_for_which_it_is_counted(forum):
    body, lexicon = "I bought it in May. Now it clunks over bumps! What next?", forum.knowledge.lexicon
    assert find_passage(body, Counted(problem=Problem("noise")), lexicon) == "Now it clunks over bumps!"
    assert find_passage(body, Counted(), lexicon) == body


def test_a_period_narrows_the_counts(forum, car):
    overview = survey_problems(forum.knowledge, car("Civic"), "en", Period(date(2024, 2, 1), date(2024, 2, 29)))
    assert [(problem.label, problem.share) for problem in overview.problems] == [("stalling", 0.2)]


def test_threads_without_dates_are_ranked_but_not_followed(forum, car):
    overview = survey_problems(forum.knowledge, car("F-150"), "en")
    assert (overview.days, overview.timeline.labels, overview.problems[0].count) == (None, [], 12)


def test_a_quiet_board_is_followed_by_quarter_with_gaps_where_too_few_asked():
    months = [f"2023-{month:02}" for month in (1, 2, 3, 4, 5, 6)] * 2
    months += ["2023-08", *["2023-11", "2024-02", "2026-01"] * 5]
    timeline = choose_timeline(np.array(months, "M8[M]").astype("M8[D]"))
    assert (timeline.labels, timeline.drawn) == (
        ["2023 Q1", "2023 Q2", "2023 Q3", "2023 Q4", "2024 Q1"],
        (True, True, False, True, True),
    )


def test_two_cars_are_compared_by_share_and_only_clear_differences_are_marked(forum, car):
    comparison = compare_problems(forum.knowledge, (car("Camry"), car("Civic")), "en")
    problems = {problem.label: problem for problem in comparison.problems}
    assert (problems["stalling"].shares, problems["stalling"].higher) == ((0, 28 / 155), 1)
    assert (problems["no heat"].counts, problems["no heat"].higher) == ((2, 9), None)


def test_a_model_can_be_set_beside_its_own_brand(forum, car):
    comparison = compare_problems(forum.knowledge, (car("Golf"), car("Volkswagen")), "en")
    assert {problem.label: problem.counts for problem in comparison.problems} == {"jerking": (0, 52), "noise": (15, 15)}


def test_a_car_with_too_few_askers_is_not_compared(forum, car):
    comparison = compare_problems(forum.knowledge, (car("Civic"), car("Accord")), "en")
    assert (comparison.too_few, comparison.problems) == (True, ())


def test_the_topic_map_is_weighed_by_a_cars_own_questions(demo_engine):
    def list_words(name):
        topics = weigh_topics(demo_engine.knowledge, demo_engine.knowledge.parse(name).cars[0], "en")
        assert len({topic.words[0].label for topic in topics}) == len(topics) > 1
        return {word.label for topic in topics for word in topic.words}

    assert "no heat" in list_words("Civic") - list_words("Magotan")
