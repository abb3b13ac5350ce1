import json
import random
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli.tune import commands
from core.answering.weights import WEIGHTS, MatchWeights, Weights, apply_tuned, load_weights, locate_tuned, save_tuned
from core.engine import open_engine
from core.errors import CarloreError
from core.settings import Settings
from core.storage.forgetting import forget_thread
from core.tuning.cases import find_cases, pose_cases
from core.tuning.replay import record_cases
from core.tuning.search import search_by_bats
from core.tuning.trial import judge_ratings, rate_answer, rate_weights

PLACES = "school office market airport harbour stadium library hospital farm beach cinema bakery".split()  # noqa: SIM905
PEOPLE = "sister uncle neighbour boss teacher dentist cousin landlord coach plumber".split()  # noqa: SIM905


def tune(*words):
    return CliRunner().invoke(commands, words, catch_exceptions=False).stdout


def solve(title, fix):
    return {"title": title, "replies": [{"body": f"Replace the {fix}.", "author": "helper", "accepted": True}]}


def write_engines(count):
    """A forum in which the engine's size decides the fix, which the default weights make little of."""
    stories = [f"near the {place}, says my {person}" for place in PLACES for person in PEOPLE]
    random.Random(0).shuffle(stories)
    builds = [("1.5T", "ignition coils")] * 4 + [("2.0T", "engine mounts")]
    return [
        solve(f"Civic {builds[n % 5][0]} shaking {story}", builds[n % 5][1]) for n, story in enumerate(stories[:count])
    ]


def test_weights_that_win_are_kept_then_not_won_over_again_and_can_be_undone(load_forum, settings):
    load_forum(*write_engines(104))
    report = tune()
    assert "and are kept" in report, report
    kept = open_engine(settings).knowledge.weights
    assert kept.match.same_build / kept.match.spread > MatchWeights().same_build / MatchWeights().spread
    assert "nothing changes" in tune()
    assert "would be removed" in tune("--undo", "--dry-run")
    assert load_weights(settings) == kept
    assert "removed" in tune("--undo")
    assert load_weights(settings) == Weights()
    assert "no tuned weights" in tune("--undo")


def test_a_replay_ranks_as_the_engine_does(load_forum):
    knowledge = load_forum(*write_engines(15)).knowledge
    cases = find_cases(knowledge, 100)
    replay, means = record_cases(knowledge, cases, lambda _: None), set()
    for weights in (Weights(), apply_tuned({"same_build": 0.32, "spread": 0.125, "flattening": 0.3})):
        ratings = rate_weights(knowledge, cases, weights, lambda _: None)
        assert replay.rate(weights.match) == pytest.approx(ratings)
        means.add(ratings.mean())
    assert len(means) == 2


def test_neither_a_thread_nor_its_repost_answers_it(load_forum):
    lone = solve("Civic sunroof leaks water in the rain", "weatherstripping")
    knowledge = load_forum(lone, lone, *write_engines(3)).knowledge
    (case,) = (case for case in find_cases(knowledge, 100) if "weatherstrip" in case.fixes)
    ((_, without),) = pose_cases(knowledge, [case])
    assert (rate_answer(knowledge, case), rate_answer(without, case)) == (1, 0)
    assert record_cases(knowledge, [case], lambda _: None).rate(MatchWeights()).tolist() == [0]


def test_only_stored_threads_solved_by_a_fix_that_the_question_lacks_count_and_too_few_are_refused(load_forum):
    report = {"body": "Replaced the fuel pump and that fixed it.", "author": "asker"}
    engine = load_forum(
        solve("Civic overheating", "thermostat"),
        ("Civic stalling", "Clean the throttle body.", report),
        ("Civic misfire", "Replace the spark plugs."),
        solve("Civic won't start, is it the starter?", "starter"),
        solve("Civic squeal", "serpentine belt"),
    )
    forget_thread(engine.store, "t5")
    assert {case.fixes for case in find_cases(engine.knowledge, 100)} == {
        frozenset([f]) for f in ("thermostat", "fuel_pump")
    }
    with pytest.raises(CarloreError, match="needs 100 solved threads, and this forum has 2"):
        tune()


@pytest.mark.parametrize(
    ("words", "weights", "message"),
    [((), "default", "no threads to tune on"), (("--threads", "-1"), "default", "at least 100"), ((), "paper", "Only")],
)
def test_what_cannot_be_tuned_gets_one_line(settings, monkeypatch, words, weights, message):
    monkeypatch.setenv("CARLORE_WEIGHTS", weights)
    with pytest.raises(CarloreError, match=message):
        tune(*words)


def test_a_gain_wins_only_beyond_chance():
    before = np.tile([1, 0.5, 0], 30)
    lucky, better = before.copy(), before.copy()
    lucky[[1, 4, 7, 0]], better[1:40:3] = [1, 1, 1, 0.5], 1
    assert lucky.mean() > before.mean()
    assert [judge_ratings(before, after).is_win for after in (before, lucky, better)] == [False, False, True]
    assert not judge_ratings(better, before).is_win


def test_the_bats_find_a_peak_and_the_same_one_each_time():
    def rate(weights):
        return -abs(weights["embedding"] - 2) - abs(weights["spread"] - 0.25)

    found = search_by_bats(rate)
    assert (found["embedding"], found["spread"]) == pytest.approx((2, 0.25), abs=0.05)
    assert search_by_bats(rate) == found


def test_named_weights_ignore_the_tuned_ones(tmp_path):
    save_tuned(tmp_path, {"embedding": 2.0})
    assert load_weights(Settings(home=tmp_path)).match == replace(MatchWeights(), embedding=2)
    assert load_weights(Settings(home=tmp_path, weights="paper")) == WEIGHTS["paper"]


@pytest.mark.parametrize("text", ["", "[]", '{"spread": NaN}', *map(json.dumps, [{"spread": 0}, {"other": 1}])])
def test_a_damaged_file_names_its_cure(settings, text):
    settings.home.mkdir()
    locate_tuned(settings.home).write_text(text)
    with pytest.raises(CarloreError, match="tune --undo"):
        load_weights(settings)
    tune("--undo")
    assert load_weights(settings) == Weights()
