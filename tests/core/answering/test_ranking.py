"""Votes and matching, each on a forum of a few model-written threads."""

import bm25s
import numpy as np
import pyarrow as pa
import pytest

from core.index.postings import Postings
from core.storage.curation import hide_quote
from core.threads import ThreadKey


def labels(answer):
    return [solution.label for solution in answer.solutions]


def test_two_fixes_in_one_thread_are_two_solutions_and_a_thread_counts_once(load_forum):
    engine = load_forum(("怠速抖动", "火花塞坏了", "换火花塞试试", "清洗节气门"))
    assert [(s.label, s.thread_count) for s in engine.ask("怠速抖动").solutions] == [("火花塞", 1), ("节气门", 1)]


def test_votes_rise_from_a_checklist_through_a_guess_to_a_finished_repair_and_a_question_is_no_solution(load_forum):
    engine = load_forum(
        ("怠速抖动", "检查喷油嘴、氧传感器、碳罐、汽油泵、三元催化、空气滤芯"),
        ("怠速抖动", "火花塞换了么？"),
        ("怠速抖动", "点火线圈坏了"),
        ("怠速抖动", {"body": "机脚坏了", "accepted": True}),
        ("怠速抖动", {"body": "洗了节气门就好了", "author": "asker"}),
    )
    found = labels(engine.ask("怠速抖动"))
    assert found[:3] == ["节气门", "发动机机脚", "点火线圈"]
    assert not any("火花塞" in label for label in found)


def test_a_failed_repair_is_counted_and_lowers_its_fix(load_forum):
    engine = load_forum(
        ("Rough idle", "Bad spark plugs", {"body": "New plugs didn't help", "author": "asker"}),
        ("Rough idle", "Bad spark plugs"),
        ("Rough idle", "Bad coil"),
        ("Rough idle", "Bad coil"),
    )
    solutions = engine.ask("rough idle").solutions
    assert [(s.label, s.thread_count, s.failed) for s in solutions] == [("ignition coils", 2, 0), ("spark plugs", 2, 1)]


def test_a_thread_that_denies_the_condition_is_no_evidence(load_forum):
    engine = load_forum(("热车抖，冷车启动正常", "点火线圈坏了"), ("冷车启动抖动", "清洗积碳"))
    assert labels(engine.ask("冷车启动抖动")) == ["积碳"]
    assert labels(engine.ask("热车抖动")) == ["点火线圈"]


def test_the_same_year_and_engine_are_preferred_and_each_quote_names_its_car(load_forum):
    engine = load_forum(("12款迈腾1.8T怠速抖动", "油气分离器坏了"), ("19款迈腾1.4T怠速抖动", "点火线圈坏了"))
    old, new = engine.ask("2012款迈腾1.8T怠速抖动"), engine.ask("2019款迈腾1.4T怠速抖动")
    assert (labels(old)[0], labels(new)[0]) == ("油气分离器", "点火线圈")
    assert old.solutions[0].elements[0].source.car == "2012 迈腾 1.8T"


def test_a_fix_that_the_lexicon_lacks_is_learned_from_several_threads(load_forum):
    engine = load_forum(
        ("Rough idle", "Replace the tumble gate coupler."),
        ("Idle is rough", "You have a bad tumble gate coupler on the back."),
        ("Rough idle again", "Replace the flux plate."),
    )
    best = engine.ask("rough idle").solutions[0]
    assert (best.label, best.thread_count) == ("tumble gate coupler", 2)


def test_like_answers_to_a_question_of_fact_are_one_solution(load_forum):
    engine = load_forum(
        ("迈腾加92还是95", "必须加95号汽油"),
        ("迈腾加92还是95好", "必须加95号汽油才行"),
        ("迈腾到底加92还是95", "看油箱盖内侧的标签"),
    )
    best = engine.ask("迈腾加92还是95").solutions[0]
    assert "95" in best.label
    assert best.thread_count == 2


def test_questions_without_answers_are_shown_as_that(load_forum):
    engine = load_forum({"title": "博越天窗异响", "reply_count": 7}, {"title": "博越刹车异响"})
    answer = engine.ask("博越天窗异响")
    assert answer.status == "unanswered"
    first = answer.similar[0]
    assert (first.source.title, first.source.unstored_replies, first.passage) == ("博越天窗异响", 7, None)
    assert (answer.loose, answer.confidence) == (True, 0)


def test_bm25_agrees_with_bm25s():
    corpus = [["noise", "noise", "wheel"], ["wheel", "brake", "pad", "worn"], ["noise"], ["oil", "leak"]]
    peer = bm25s.BM25(method="lucene")
    peer.index(corpus, show_progress=False)
    postings = Postings.count((pa.chunked_array([[*corpus, ["noise"] * 9]]), 1))
    ours = postings.score_bm25({"noise": 1, "wheel": 1}, np.arange(5) < 4)
    assert ours[:4] == pytest.approx(peer.get_scores(["noise", "wheel"]), rel=1e-5)


def test_the_oil_is_no_fix_for_burning_oil_and_lends_no_votes_to_a_kind_of_it(load_forum):
    threads = [("烧机油", "机油的问题"), ("烧机油严重", "先换机油"), ("又烧机油了", "换机油试试，油气分离器坏了")]
    engine = load_forum(*threads, ("烧机油怎么办", "油气分离器坏了"), ("有点烧机油", "用的半合成机油吗？"))
    labels = [solution.label for solution in engine.ask("烧机油").solutions]
    assert labels[0] == "油气分离器"
    assert "机油" not in labels


def test_the_price_in_a_hidden_post_is_not_quoted(load_forum):
    engine = load_forum(
        ("怠速抖动", "点火线圈坏了。换点火线圈花了300元"), ("怠速时抖动", "点火线圈坏了，换点火线圈要450元")
    )
    thread = engine.knowledge.read_thread(ThreadKey("default", "t1"))
    hide_quote(engine.store.database, thread.identify_post(thread.replies[0]), thread.key, "agent")
    thread_prices = engine.knowledge.find_prices(engine.ask("怠速抖动").solutions[0])
    assert [price.source.key.id for price in thread_prices] == ["t2"]
    assert [element.source.key.id for element in engine.ask("点火线圈多少钱").solutions[0].elements] == ["t2"]


def test_a_question_on_discounts_gets_this_models_words_and_never_a_part_or_another_models(load_forum):
    own = {"title": "迈腾优惠多少", "replies": ["本地优惠两万八，另外送车膜"]}
    engine = load_forum(own, {"title": "明锐优惠多少", "replies": ["现在优惠三万，送脚垫"]})
    assert [solution.label for solution in engine.ask("迈腾优惠").solutions] == ["两万八"]
    assert engine.ask("思域优惠").solutions == ()


def test_a_quote_with_swearing_leads_only_where_no_other_will_do(load_forum):
    coarse = {"body": "Your brake rotors are warped to shit, replace them.", "accepted": True, "score": 40}
    engine = load_forum(("Shakes when braking", coarse), ("It shakes when braking", "Maybe the rotors are warped."))
    assert engine.ask("shakes when braking").solutions[0].conclusion.sentences[0] == "Maybe the rotors are warped."
