import hashlib
import json
from datetime import date

import numpy as np
import pytest
from distributed import LocalCluster
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.answer_json import describe_answer
from bot.forgetting.database import forget_thread
from core.answers import Period
from core.engine import answer_query, build_index
from core.errors import CarloreError
from core.files import find_bundled
from core.index.files import find_current_index, load_current_index
from core.mining import build, workers
from core.threads import Thread, make_id

DEMO = [json.loads(line) for line in find_bundled("data/demo/zh.jsonl").read_text("utf-8").splitlines()[:40]]


def answers(engine):
    return [describe_answer(engine.ask(question), False) for question in ("迈腾 异响", "刹车尖叫", "过减速带咯噔响")]


def test_a_small_rebuild_keeps_the_models_and_gives_the_rows_of_a_full_build(load_forum, monkeypatch):
    load_forum(*DEMO[:-2])
    with monkeypatch.context() as patch:
        patch.setattr(build, "learn_topic_map", None)
        rebuilt = load_forum(*DEMO).knowledge.index
    full = load_forum(*DEMO, full=True).knowledge.index
    assert (rebuilt.manifest.drift, full.manifest.drift) == (2, 0)
    assert rebuilt.table.equals(full.table)
    assert np.allclose(rebuilt.vectors, full.vectors, atol=0.01)


def test_the_models_are_fitted_again_once_a_thread_is_forgotten_and_its_words_are_gone(load_forum, settings):
    store = load_forum(*DEMO, {"id": "gone", "title": "异响 zyzzyva"}).store
    assert b"zyzzyva" in (find_current_index(settings.home) / "questions.txt").read_bytes()
    forget_thread(store, "gone")
    assert build_index(settings, store).manifest.drift == 0
    assert not any(b"zyzzyva" in path.read_bytes() for path in find_current_index(settings.home).iterdir())


def test_a_rebuild_finds_a_newly_catalogued_car_in_unchanged_threads(load_forum, settings):
    store = load_forum(("My Zephyrus stalls at idle",), {"title": "异响", "car": "迈腾"}).store
    store.save_catalogue([("Boreas", "Boreas", "Zephyrus")])
    rebuilt = build_index(settings, store).table["car"].to_pylist()
    assert None not in rebuilt
    assert rebuilt == build_index(settings, store, full=True).table["car"].to_pylist()


def test_local_processes_and_a_dask_cluster_give_the_answers_of_one_process(load_forum, settings, monkeypatch):
    (settings.home / "importing").mkdir(parents=True)
    (settings.home / "importing/privacy.yml").write_text("chat: [钉钉]", "utf-8")
    engine = load_forum(*DEMO, ("异响", "小连杆松了，钉钉 lao_wang88"))
    alone, table = answers(engine), engine.knowledge.index.table
    assert [b"wang88" in row["elements"] for row in table.to_pylist() if row["id"] == "t41" and row["answered"]] == [
        False
    ]
    monkeypatch.setattr(workers, "BATCH_LENGTH", 2000)
    monkeypatch.setattr(workers, "FEWEST_FOR_PROCESSES", 0)
    build_index(settings, engine.store, full=True)
    assert engine.knowledge.index.table.equals(table)
    monkeypatch.setenv("CARLORE_HOME", str(settings.home / "elsewhere"))
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        build_index(settings, engine.store, full=True, scheduler=cluster.scheduler_address)
        assert all(cluster.get_client().run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert engine.knowledge.index.table.equals(table)
    assert alone[0]["solutions"]
    assert answers(engine) == alone


def test_a_cluster_with_no_workers_is_one_clear_line(load_forum, settings, monkeypatch):
    store = load_forum(("异响",)).store
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(CarloreError, match="has no workers"),
    ):
        build_index(settings, store, scheduler=cluster.scheduler_address)


def test_a_changed_byte_in_any_file_of_the_index_is_noticed(load_forum, settings):
    load_forum(("怠速抖动", "点火线圈坏了"))
    for path in find_current_index(settings.home).iterdir():
        whole = path.read_bytes()
        path.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        with pytest.raises(CarloreError, match="damaged"):
            load_current_index(settings.home)
        path.write_bytes(whole)


def test_a_period_holds_both_its_days_and_no_thread_without_a_date(load_forum):
    times = {"点火线圈": "2024-03-01 00:00", "节气门": "2024-03-31 23:59", "火花塞": "2024-04-01", "喷油嘴": None}
    engine = load_forum(
        *({"title": "怠速抖动", "created_at": t, "replies": [f"{fix}坏了"]} for fix, t in times.items())
    )
    march = answer_query(
        engine.knowledge, engine.knowledge.parse("怠速抖动"), Period(date(2024, 3, 1), date(2024, 3, 31))
    )
    assert {solution.label for solution in march.solutions} == {"点火线圈", "节气门"}
    assert {solution.label for solution in engine.ask("怠速抖动").solutions} == set(times)


@given(st.data())
def test_a_shelf_scores_its_rows_as_the_whole_index_does(demo_engine, data):
    index = demo_engine.knowledge.index
    rows = np.array(sorted(data.draw(st.sets(st.integers(0, len(index) - 1), min_size=1, max_size=30))))
    tokens = dict.fromkeys(data.draw(st.sets(st.sampled_from(["#noise", "=clunk", "#shaking", "brake", "none"]))), 1.0)
    whole = index.questions.score_bm25(tokens, np.isin(np.arange(len(index)), rows))[rows]
    assert index.take_subset(rows).questions.score_bm25(tokens, np.ones(len(rows), bool)) == pytest.approx(whole)


@given(st.lists(st.none() | st.text(), max_size=4))
def test_an_id_hashes_the_json_of_its_parts(parts):
    assert make_id(*parts) == hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def test_a_thread_that_is_added_during_a_build_leaves_the_index_stale(load_forum, settings, monkeypatch):
    store = load_forum(("异响",)).store
    learn = build.learn_heads
    monkeypatch.setattr(build, "learn_heads", lambda s: store.save_threads([Thread("late", "抖动")]) and learn(s))
    assert build_index(settings, store).manifest.revision < store.read_revision()
