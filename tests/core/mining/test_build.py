import json
import os
import select
import signal
import socket
import subprocess
import sys
import time

import pytest

from bot.channels.answer_json import describe_answer
from bot.forgetting.database import forget_author, forget_thread
from core.engine import build_index, open_engine
from core.errors import CarloreError
from core.files import find_bundled
from core.importing import import_files
from core.index.files import find_current_index
from core.index.topic_map import learn_topic_map
from core.insights.status import read_status
from core.storage import open_store
from core.text.encoder import load_encoder
from core.threads import Thread

IDLE = [("怠速抖动", "点火线圈坏了"), ("怠速时抖动", {"body": "清洗节气门", "author": "demo-z01"})]
CARLORE = [sys.executable, "-c", "from bot.cli import main; main()"]


def labels(answer):
    return sorted(solution.label for solution in answer.solutions)


def carlore(*arguments, stdin=""):
    return subprocess.run([*CARLORE, *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False)


def test_two_full_builds_and_a_rebuild_give_the_same_answers(load_forum):
    threads = [json.loads(line) for line in find_bundled("data/demo/zh.jsonl").read_text("utf-8").splitlines()[:30]]
    answers = [
        [describe_answer(engine.ask(question), False) for question in ("迈腾 异响", "刹车尖叫")]
        for full in (True, True, False)
        for engine in [load_forum(*threads, full=full)]
    ]
    assert answers[0][0]["solutions"]
    assert answers[0] == answers[1] == answers[2]


def test_a_rebuild_mines_and_embeds_only_what_changed(load_forum, monkeypatch):
    from core.mining import embeddings, rows

    load_forum(*IDLE)
    mined, take_notes = [], rows.take_notes
    monkeypatch.setattr(rows, "take_notes", lambda thread, *rest: mined.append(thread.id) or take_notes(thread, *rest))
    embedded, encode = [], embeddings._encode
    monkeypatch.setattr(embeddings, "_encode", lambda texts, *rest: embedded.extend(texts) or encode(texts, *rest))
    engine = load_forum(IDLE[0], ("怠速时抖动", "火花塞坏了"))
    assert mined == ["t2"]
    assert set(embedded) == {"怠速时抖动", "火花塞坏了", "火花塞"}
    assert labels(engine.ask("怠速抖动")) == ["火花塞", "点火线圈"]


def test_an_open_engine_picks_up_a_new_build(load_forum):
    engine = load_forum(IDLE[0])
    load_forum(*IDLE)
    assert labels(engine.ask("怠速抖动")) == ["点火线圈", "节气门"]


def test_a_failed_build_leaves_the_index_as_it_was(load_forum, settings):
    engine = load_forum(*IDLE)
    before = find_current_index(settings.home)
    with pytest.raises(CarloreError, match="Cannot load the encoder"):
        build_index(settings.model_copy(update={"encoder": str(settings.home / "no" / "model")}), engine.store)
    assert list((settings.home / "index").glob("build-*")) == [before]
    assert labels(open_engine(settings).ask("怠速抖动")) == ["点火线圈", "节气门"]


def test_a_killed_build_loses_nothing_and_the_next_one_finishes(load_forum, settings):
    store = load_forum(*IDLE).store
    store.save_threads([Thread("more", "怠速抖动", body="更新：换了火花塞就好了")])
    with subprocess.Popen([*CARLORE, "build"], stderr=subprocess.DEVNULL) as building:
        while len(list((settings.home / "index").glob("build-*"))) < 2 and building.poll() is None:
            time.sleep(0.02)
        os.kill(building.pid, signal.SIGKILL)
    assert labels(open_engine(settings).ask("怠速抖动")) == ["点火线圈", "节气门"]
    build_index(settings, store)
    assert labels(open_engine(settings).ask("怠速抖动")) == ["火花塞", "点火线圈", "节气门"]


def test_a_damaged_index_says_so_and_a_build_mends_it(load_forum, settings):
    store = load_forum(*IDLE).store
    (find_current_index(settings.home) / "questions.npz").write_bytes(b"junk")
    with pytest.raises(CarloreError, match="damaged: run `carlore build`"):
        open_engine(settings)
    build_index(settings, store)
    assert open_engine(settings).ask("怠速抖动").status == "answered"


def test_forgotten_posts_leave_answers_and_demands_with_no_build(load_forum):
    engine = load_forum(*IDLE, ("怠速有点抖动", "机脚坏了"))
    assert len(engine.ask("抖动").demands[0].questions) == 3
    forget_author(engine.store, "demo-z01")
    forget_thread(engine.store, "t3")
    assert labels(engine.ask("怠速抖动")) == ["点火线圈"]
    assert [key.id for key in engine.ask("抖动").demands[0].questions] == ["t1", "t2"]


def test_imported_threads_never_fall_back_on_the_demo(settings, tmp_path):
    (tmp_path / "one.jsonl").write_text('{"id": "1", "title": "hello"}')
    import_files(open_store(settings), [tmp_path / "one.jsonl"])
    with pytest.raises(CarloreError, match="run `carlore build`"):
        open_engine(settings)


def test_building_an_empty_home_is_one_clear_line(settings):
    done = carlore("build")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "carlore import" in done.stderr


def test_ask_gives_one_json_line_for_each_line_even_a_bad_one(load_forum):
    load_forum(*IDLE)
    done = carlore("--weights", "no-embeddings", "ask", "--json", stdin="怠速抖动\n\n" + "抖" * 100_000 + "\n抖动\n")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["status"] for answer in answers] == ["answered", "nothing", "nothing", "answered"]
    assert "limit is 4,096" in answers[2]["error"]
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_status_tells_when_the_index_is_stale(load_forum):
    store = load_forum({"title": "异响", "car": "迈腾", "replies": ["小连杆松了"]}).store
    fresh = json.loads(carlore("status", "--json").stdout)
    store.save_threads([Thread("more", "异响")])
    assert (fresh["index"], fresh["threads"], fresh["replies"]) == ("current", 1, 1)
    assert fresh["cars"] == [{"car": "迈腾", "threads": 1, "questions": 1, "answered": 1}]
    assert "stale" in carlore("status").stdout


def test_help_loads_no_heavy_library():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from bot.cli import main; main()"
    loaded = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True).stdout
    assert "typer" in loaded.split()
    assert not {"torch", "gensim", "rasa_sdk", "sklearn", "sqlalchemy", "pydantic"} & set(loaded.split())


def test_the_topic_map_keeps_apart_what_is_never_asked_together():
    topic_map = learn_topic_map([["brakes", "squeal"]] * 15 + [["battery", "no_start"]] * 14)
    assert set(topic_map.find_topic(["squeal"])[:2]) == {"brakes", "squeal"}
    assert set(topic_map.find_topic(["battery"])[:2]) == {"battery", "no_start"}


def test_another_versions_index_is_stale_and_is_built_again_when_it_is_needed(load_forum, settings, capsys):
    load_forum(*IDLE)
    listing = find_current_index(settings.home) / "checksums.json"
    listing.write_text(json.dumps(json.loads(listing.read_text()) | {"format": 1}))
    assert read_status(settings).index == "stale"
    assert labels(open_engine(settings).ask("怠速抖动")) == ["点火线圈", "节气门"]
    assert "built again" in capsys.readouterr().err
    assert read_status(settings).index == "current"


def test_a_cached_encoder_loads_with_no_call_to_the_hub(settings):
    load_encoder(settings.encoder)
    script = f"from core.text.encoder import load_encoder; print(load_encoder({settings.encoder!r}).details.size)"
    with socket.create_server(("127.0.0.1", 0)) as hub:
        variables = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        done = subprocess.run(
            [sys.executable, "-c", script], env=variables, capture_output=True, timeout=100, check=True
        )
        assert select.select([hub], [], [], 0)[0] == []
    assert int(done.stdout) > 0
