import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli.classify import commands
from core.classifying import load_classifier
from core.classifying.features import Example
from core.classifying.teaching import learn
from core.errors import CarloreError
from core.importing.labelled import read_labelled
from core.text.encoder import Encoder, load_encoder


def run(*words, stdin=None):
    return CliRunner().invoke(commands, list(map(str, words)), input=stdin)


def analyze(stdin):
    return [json.loads(line) for line in run("analyze", stdin=stdin).stdout.split("\n") if line]


def write(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "labels.csv"
    path.write_text(text, encoding)
    return path


def test_analyze_answers_every_line_on_an_empty_home(settings):
    first, blank, broken, last = analyze("迈腾刹车异响怎么办？\r\n\n".encode() + b"\xff\nI love my Camry")
    assert (first["cars"][0]["model"], first["is_question"], first["intent"]) == ("迈腾", True, "repair")
    assert blank == {"cars": [], "is_question": False, "sentiment": "neutral", "intent": "other"}
    assert broken["cars"] == []
    assert (last["cars"][0]["model"], last["sentiment"]) == ("Camry", "positive")


def test_an_overlong_line_is_refused_without_shifting_the_others(settings):
    result = run("analyze", stdin="响" * 50_000 + "\n迈腾\n")
    long, short = map(json.loads, result.stdout.splitlines())
    assert "limit" in long["error"]
    assert (short["cars"][0]["model"], result.exit_code) == ("迈腾", 1)


def test_analyze_answers_a_line_while_the_pipe_is_still_open(settings):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "analyze"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
        ThreadPoolExecutor() as pool,
    ):
        try:
            process.stdin.write(b"Why won't it start?\n")
            process.stdin.flush()
            assert json.loads(pool.submit(process.stdout.readline).result(120))["is_question"] is True
        finally:
            process.stdin.close()


def test_taught_intents_replace_ours(settings, tmp_path):
    path = write(
        tmp_path,
        "text,intent\n预约保养,Booking\n我想预约,booking\n预约周六,Booking\n开发票,Billing\n发票抬头,Billing\n,\n空,\n",
    )
    assert "Rows skipped for lack of a text or a label: 1" in run("train", "intent", path).stderr
    results = analyze("能预约吗\n要发票\nhello\n\n")
    assert [result["intent"] for result in results[:2]] == ["Booking", "Billing"]
    assert {result["intent"] for result in results} == {"Booking", "Billing"}


def test_a_large_file_trains_the_encoder_head_which_knows_words_it_never_saw(settings, tmp_path):
    words = {"food": ["rice", "soup", "bread", "cheese", "noodles"], "animal": ["dog", "cat", "horse", "lion", "wolf"]}
    rows = [f"{word} {number},{label}" for label in words for word in words[label] for number in range(20)]
    assert run("train", "intent", write(tmp_path, "\n".join(["text,intent", *rows]))).exit_code == 0
    classifier, unseen = load_classifier("intent", settings), ["pasta", "tiger", "pizza", "elephant"]
    assert classifier.predict(unseen) == ["food", "animal", "food", "animal"]
    assert len(set(classifier.predict(unseen, quick=True))) == 1


def test_a_classifier_from_a_file_that_names_no_pooling_predicts_on_mean_pooled_vectors(settings, monkeypatch):
    examples = [Example(f"{word} {n}", word) for word in ("rice", "wolf") for n in range(100)]
    taught = learn("intent", examples, settings, partial(load_encoder(settings.encoder).encode, role="mean"))
    taught.save(path := settings.home / "classifiers" / "intent.npz")
    with np.load(path) as file:
        arrays = dict(file)
    np.savez(path, **arrays | {"about": json.dumps(json.loads(str(arrays["about"]))[:3])})
    roles, encode = [], Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda self, texts, role: roles.append(role) or encode(self, texts, role=role)
    )
    assert load_classifier("intent", settings).predict(["rice", "wolf"]) == ["rice", "wolf"]
    assert roles == ["mean"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("text,sentiment\n这辆车很好开,positive\n油耗实在太高,negative\n", "utf-8-sig"),
        ("Export\n\nSentiment;Text\n POSITIVE ;这辆车很好开\n;\nNeg;油耗实在太高\n", "utf-16"),
        ("内容,情感\n这辆车很好开,正面\n油耗实在太高,负面\n", "gb18030"),
        ("content\tlabel\n这辆车很好开\t1\n油耗实在太高\t-1\n", "utf-8"),
    ],
)
def test_tables_are_read_as_people_save_them(settings, tmp_path, text, encoding):
    examples, _ = read_labelled(write(tmp_path, text, encoding), "sentiment", settings.home)
    assert [(e.text, e.label) for e in examples] == [("这辆车很好开", "positive"), ("油耗实在太高", "negative")]


@pytest.mark.parametrize(
    ("task", "text", "cause"),
    [
        ("sentiment", "text,sentiment\ngood,positive\nbad,angry\n", "line 3: 'angry'"),
        ("sentiment", "text,sentiment\ngood,1\nbad,0\n", "line 2: '1'"),
        ("sentiment", "text,mood\ngood,positive\n", "no column named 'sentiment'"),
        ("intent", "text,intent\n", "at least two labels"),
        ("intent", "text,intent\na,x\nb,X\n", "at least two labels"),
        ("intent", "text,intent\n" + "".join(f"a,{n}\n" for n in range(101)), "101 different intents"),
    ],
)
def test_a_bad_table_is_refused_and_what_was_taught_stays(settings, tmp_path, task, text, cause):
    kept = settings.home / "classifiers" / f"{task}.npz"
    kept.parent.mkdir(parents=True)
    kept.write_bytes(b"earlier")
    error = run("train", task, write(tmp_path, text)).exception
    assert isinstance(error, CarloreError)
    assert cause in str(error)
    assert kept.read_bytes() == b"earlier"
