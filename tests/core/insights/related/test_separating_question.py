from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from core.insights.related import find_separating_question
from core.insights.related.separating import measure_chance


def separate(engine, text):
    return find_separating_question(engine.knowledge, engine.ask(text))


def test_rival_solutions_are_told_apart_by_cold_or_warm(engine):
    question = separate(engine, "Civic shaking")
    assert (question.kind, question.about) == ("either", "shaking")
    assert [(option.label, option.thread_count, option.points_to) for option in question.options] == [
        ("cold start", 5, "carbon buildup"),
        ("warm engine", 5, "ignition coils"),
    ]


@pytest.mark.parametrize("text", ["Civic shaking", "思域 抖动"])
def test_a_reply_puts_its_solution_first_and_ends_the_asking(engine, text):
    for option in separate(engine, text).options:
        assert engine.ask(f"{text} {option.words}").solutions[0].label == option.points_to
        assert not separate(engine, f"{text} {option.words}")


@pytest.mark.parametrize("said", ["when cold", "fine when warm", "after being parked overnight"])
def test_what_the_user_has_said_is_not_asked_even_while_the_solutions_are_level(engine, said):
    answer = replace(engine.ask("Civic shaking"), query=engine.knowledge.parse(f"Civic shaking, {said}"))
    assert not find_separating_question(engine.knowledge, answer)


def test_a_clear_leader_needs_no_question(engine):
    assert len(engine.ask("Civic overheating").solutions) == 2
    assert not separate(engine, "Civic overheating")


def test_a_condition_that_both_solutions_share_is_not_asked(engine):
    assert [solution.thread_count for solution in engine.ask("Civic dead battery").solutions] == [4, 4]
    assert not separate(engine, "Civic dead battery")


def test_a_fix_that_was_tried_is_no_rival(engine):
    assert not separate(engine, "Civic shaking, I replaced the ignition coils")


def test_the_chance_agrees_with_scipys_g_test():
    table = np.array([[5.0, 1, 2], [1, 6, 0]])
    expected = chi2_contingency(table + 1e-12, correction=False, lambda_="log-likelihood").pvalue
    assert measure_chance(table) == pytest.approx(expected)
