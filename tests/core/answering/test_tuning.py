import json
import random

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from typer.testing import CliRunner

from bot.cli.tune import commands
from bot.forgetting.database import forget_thread
from core.answering.evaluation import Case, Outcome, ask_cases, find_cases, read_cases, sum_up
from core.answering.method import gather_field, read_question
from core.answering.tuning import MOST_CHANCE, adjust_fit, choose_threshold, fit_linear, measure_chance, record_lessons
from core.answering.weights import Linear, load_built_in, load_weights, locate_tuned, save_tuned
from core.engine import open_engine
from core.errors import CarloreError
from core.settings import Settings

PLACES = "school office market airport harbour stadium library hospital farm beach cinema bakery".split()  # noqa: SIM905
PEOPLE = "sister uncle neighbour boss teacher dentist cousin landlord coach plumber".split()  # noqa: SIM905
FAULTS = {"shaking at idle": "engine mounts", "overheating": "thermostat", "grinding when braking": "brake pads"}
BUILT_IN = load_built_in()
FINGERPRINT = np.array(BUILT_IN["default"].encoder)


def run(*words):
    return CliRunner().invoke(commands, list(map(str, words)), catch_exceptions=False).stdout


def solve(title, fix):
    return {"title": title, "replies": [{"body": f"Replace the {fix}.", "author": "helper", "accepted": True}]}


@pytest.fixture
def graded(load_forum, tmp_path):
    """A forum of three faults, and 105 graded questions of which a third have no answer."""
    load_forum(*(solve(f"Civic {fault}", fix) for fault, fix in FAULTS.items()))
    stories = [f"near the {place}, says my {person}" for place in PLACES for person in PEOPLE]
    random.Random(0).shuffle(stories)
    asked = [("shaking at idle", "t1"), ("overheating", "t2"), ("window will not close", None)]
    lines = (
        {"text": f"Civic {fault} {story}", "grades": {"t1": 0, "t2": 0, "t3": 0} | ({thread: 2} if thread else {})}
        for story, (fault, thread) in zip(stories, asked * 35, strict=False)
    )
    (path := tmp_path / "graded.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def test_weights_that_win_are_kept_then_not_won_over_again_and_can_be_undone(graded, settings):
    save_tuned(settings.home, silent := BUILT_IN["default"].model_copy(update={"threshold": 1}))
    assert "would be kept" in run("tune", graded, "--dry-run")
    assert load_weights(settings, FINGERPRINT).fit == silent
    assert "and are kept" in run("tune", graded)
    assert open_engine(settings).ask("Civic overheating near the zoo, says my aunt").solutions[0].label == "thermostat"
    assert "nothing changes" in run("tune", graded)
    assert "would be removed" in run("tune", "--undo", "--dry-run")
    assert "are removed" in run("tune", "--undo")
    assert load_weights(settings, FINGERPRINT).fit == BUILT_IN["default"]
    assert "no tuned weights" in run("tune", "--undo")


def test_evaluation_sets_answers_out_of_fold_beside_a_search_that_never_declines(graded, settings):
    save_tuned(settings.home, BUILT_IN["default"].model_copy(update={"threshold": 1}))
    report = json.loads(run("evaluate", graded, "--folds", 2, "--json"))["en"]
    assert (report["bm25"]["answered"], report["bm25"]["precision"]) == (105, pytest.approx(2 / 3))
    assert (report["carlore"]["answered"], report["carlore"]["f1"]) == (70, 1)
    assert [report["by_share"][share]["precision"] for share in ("50%", "100%")] == [1, pytest.approx(2 / 3)]


def test_solved_threads_are_asked_of_a_forum_without_them_and_their_reposts(load_forum):
    lone = solve("Civic sunroof leaks water in the rain", "weatherstripping")
    pair = solve("Civic overheating in traffic", "thermostat"), solve("My Civic overheats when idling", "thermostat")
    snapshot = load_forum(lone, lone, *pair).knowledge
    outcomes = ask_cases(snapshot, find_cases(snapshot, 100))
    assert sorted((o.case.query.topic.key == "overheating", o.leads_well) for o in outcomes) == [
        (False, False),
        (True, True),
        (True, True),
    ]
    assert all(word in run("evaluate") for word in ("English", "BM25", "precision", "fault"))


def test_a_fit_to_guessed_grades_answers_no_more_questions_than_the_one_in_use(graded, settings):
    snapshot, former = open_engine(settings).knowledge, BUILT_IN["default"]
    lessons = record_lessons(snapshot, read_cases(snapshot, [graded])[:30])
    eager = former.model_copy(update={"relevance": former.relevance.model_copy(update={"bias": 9}), "threshold": 0})
    adjusted = adjust_fit(eager, former, lessons)
    assert (adjusted.relevance.bias, adjusted.threshold) == (pytest.approx(former.relevance.bias), former.threshold)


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
    assert {case.query.text for case in find_cases(engine.knowledge, 100)} == {"Civic overheating", "Civic stalling"}
    with pytest.raises(CarloreError, match="needs 100 solved threads, and this forum has 2"):
        run("tune")


def test_a_bad_file_of_grades_gets_its_line_and_its_cause(load_forum, tmp_path):
    load_forum(solve("Civic overheating", "thermostat"))
    for text, message in [
        ('\n{"text": "hot", "grades": {"t1": 3}}', "line 2: grades.t1"),
        ("text,grades", "line 1: the line: Invalid JSON"),
        ('{"text": "hot", "grades": {"t9": 2}}', "No thread that is graded 2"),
        ('{"own_thread": "t9", "grades": {"t1": 2}}', "has no text"),
    ]:
        (path := tmp_path / "graded.jsonl").write_text(text)
        with pytest.raises(CarloreError, match=message):
            run("evaluate", path)


@pytest.mark.parametrize(
    ("words", "weights", "message"),
    [((), "default", "no threads to tune on"), (("--threads", "-1"), "default", "at least 100"), ((), "paper", "Only")],
)
def test_what_cannot_be_tuned_gets_one_line(settings, monkeypatch, words, weights, message):
    monkeypatch.setenv("CARLORE_WEIGHTS", weights)
    with pytest.raises(CarloreError, match=message):
        run("tune", *words)


def outcome(answered, *grades, answerable=True):
    return Outcome(Case(None, "fault", [], [1] * answerable, []), answered, 0, grades)


def test_the_figures_count_answers_and_the_questions_that_have_one():
    outcomes = [outcome(True, 2), outcome(True, 1, 2), outcome(True, -1, answerable=False), outcome(False, 2)]
    figures = sum_up([*outcomes, outcome(False, 0), outcome(False, answerable=False)])
    assert (figures.precision, figures.recall, figures.f1) == (1 / 3, 1 / 4, 2 / 7)
    assert (figures.unrelated, figures.reach, figures.quote) == (1 / 3, 3 / 4, None)


def test_a_gain_wins_only_beyond_chance_and_declining_beats_a_wrong_answer():
    right, wrong, declined = outcome(True, 2), outcome(True, 0), outcome(False, 0)
    before = [right, wrong] * 20
    runs = before, [right] * 4 + before[4:], [right] * 40, [right, declined] * 20, [declined] * 40
    assert [measure_chance(before, after) < MOST_CHANCE for after in runs] == [False, False, True, True, False]


def test_the_fit_agrees_with_scikit_learn_and_stays_where_it_started_under_a_heavy_penalty():
    rng = np.random.default_rng(0)
    inputs = rng.normal(3, (1, 10), (500, 2))
    targets = (inputs @ (1, -0.1) + rng.logistic(size=500) > 3).astype(float)
    signals, start = [{"a": inputs[:, 0], "b": inputs[:, 1]}], Linear(bias=0, weights={"a": -1, "b": 0.5})
    ours, peer = fit_linear(signals, targets, start, 0), LogisticRegression(C=1e9).fit(inputs, targets)
    assert ours.rate(signals[0]) == pytest.approx(peer.decision_function(inputs), abs=0.02)
    assert fit_linear(signals, targets, start, 1e7).weights == pytest.approx(start.weights, abs=0.001)


def test_the_threshold_parts_right_answers_from_wrong_ones():
    confidences = np.linspace(0, 1, 200)
    assert choose_threshold(confidences, confidences > 0.6, 80) == pytest.approx(0.6, abs=0.03)


def test_named_weights_ignore_the_tuned_ones(tmp_path):
    save_tuned(tmp_path, tuned := BUILT_IN["default"].model_copy(update={"threshold": 0.9}))
    assert load_weights(Settings(home=tmp_path), FINGERPRINT).fit == tuned
    assert load_weights(Settings(home=tmp_path, weights="paper"), FINGERPRINT).fit == BUILT_IN["paper"]


def test_the_built_in_weights_know_their_encoder_and_give_way_for_another(demo_engine, tmp_path):
    assert demo_engine.knowledge.weights.fit == BUILT_IN["default"]
    save_tuned(tmp_path, BUILT_IN["default"])
    assert load_weights(Settings(home=tmp_path), -FINGERPRINT).fit == BUILT_IN["no-embeddings"]


def test_the_built_in_weights_are_of_the_signals_that_are_measured(demo_engine):
    snapshot = demo_engine.knowledge
    quoter = read_question(snapshot, demo_engine.knowledge.parse("Accord shakes when braking"))
    field = gather_field(snapshot, quoter.query, quoter.meaning, snapshot.stored, "en")
    assert {*BUILT_IN["default"].relevance.weights, *BUILT_IN["paper"].relevance.weights} == set(field.signals)
    assert set(BUILT_IN["default"].quote.weights) == set(quoter.measure(quoter.list_quotes(field.hits[0])))


def test_weights_of_the_released_kind_are_set_aside_with_a_notice(tmp_path, capsys):
    locate_tuned(tmp_path).write_text(released := '{"embedding": 2.0, "spread": 0.4}')
    assert load_weights(Settings(home=tmp_path), FINGERPRINT).fit == BUILT_IN["default"]
    assert "set aside" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("weights.old.json", released)]


@pytest.mark.parametrize("text", ["", "[]", '{"relevance": {"bias": NaN}}'])
def test_a_damaged_file_names_its_cure(settings, text):
    settings.home.mkdir()
    locate_tuned(settings.home).write_text(text)
    with pytest.raises(CarloreError, match="tune --undo"):
        load_weights(settings, FINGERPRINT)
    run("tune", "--undo")
    assert load_weights(settings, FINGERPRINT).fit == BUILT_IN["default"]
