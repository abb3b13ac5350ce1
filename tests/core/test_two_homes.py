"""Two engines in one process, whose environment names a third home."""

import json

import pytest

from core.engine import build_index, make_pin, open_engine
from core.importing import import_files
from core.insights.buyers import read_frame
from core.insights.members import describe_member, find_members
from core.insights.trends import survey_problems
from core.settings import Settings
from core.storage import open_store
from core.threads import ThreadKey

pytestmark = pytest.mark.usefixtures("settings")

CONTACT = "钉钉 wang2024"
OVERLAYS = {
    "importing/privacy.yml": "chat: [钉钉]",
    "trends/symptoms.yml": "ignored: [stalling]",
    "buyers/aspects.yml": "charisma: {label: {en: charisma}, names: [charisma]}",
}


def write_thread(number, title, day):
    reply = {"author": "bea", "body": f"Clean the throttle body, {CONTACT}", "created_at": day}
    thread = {"id": str(number), "title": title, "car": "Civic", "author": f"asker{number}", "created_at": day}
    return json.dumps(thread | {"is_question": True, "replies": [reply]})


def open_home(home, overlays, **options):
    for name, text in overlays.items():
        (home / name).parent.mkdir()
        (home / name).write_text(text, "utf-8")
    threads = [*[(f"Civic stalls at idle, {CONTACT}", "2024-01-01")] * 2, ("Civic battery is flat", "2025-01-01")]
    (path := home / "forum.jsonl").write_text("\n".join(write_thread(n, *each) for n, each in enumerate(threads)))
    store = open_store(settings := Settings(home=home, **options))
    import_files(store, [path], "forum")
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    """An engine on our own lists and settings, and one on an operator's."""
    plain = open_home(tmp_path_factory.mktemp("plain"), {})
    return plain, open_home(tmp_path_factory.mktemp("edited"), OVERLAYS, interest_intensity=0)


def test_each_home_masks_by_its_own_words(engines):
    for engine, is_shown in zip(engines, (True, False), strict=True):
        snapshot, question = engine.knowledge, f"Civic stalls at idle, {CONTACT}"
        quote = engine.ask(question).solutions[0].elements[0]
        pin = make_pin(snapshot.parse(question), snapshot.parser.reader, ["#stalling"], None, "Call in.", "amy")
        post = snapshot.read_thread(ThreadKey("forum", "0"), [1]).replies[0]
        texts = quote.key_sentences[0], quote.source.title, pin.question, post.body, snapshot.mask(question)
        assert ["wang2024" in text for text in texts] == [is_shown] * len(texts)


def test_each_home_counts_problems_by_its_own_rules(engines):
    plain, edited = ([each.label for each in survey_problems(e.knowledge, None, "en").problems] for e in engines)
    assert "stalling" in plain and "stalling" not in edited


def test_each_home_reads_buyers_by_its_own_aspects(engines):
    plain, edited = (read_frame(e.knowledge, e.knowledge.parse("Civic vs Corolla charisma")) for e in engines)
    assert not plain.aspects and [aspect.key for aspect in edited.aspects] == ["charisma"]


def test_each_home_weighs_interests_by_its_own_settings(engines):
    plain, edited = (describe_member(e.knowledge, find_members(e.knowledge, "bea")[0].id, "en") for e in engines)
    assert dict(plain.interests)["stalling"] > 0.1 > dict(edited.interests).get("stalling", 0)
