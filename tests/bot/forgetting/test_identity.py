"""Members are known by their id, and a thread with a made id by what an edit leaves."""

from dataclasses import replace
from datetime import datetime

import pytest

from bot.forgetting.database import ForgetCounts, forget_author, forget_thread
from core.errors import CarloreError
from core.storage import open_store
from core.threads import Reply, Thread, make_id


def make_thread(*writers, source="club"):
    replies = (Reply(f"Reply {n}", f"r{n}", name, author_id=own) for n, (name, own) in enumerate(writers))
    return Thread("1", "Rough idle", source, replies=tuple(replies))


def list_writers(store):
    return [(reply.author, reply.author_id) for thread in store.iter_threads() for reply in thread.replies]


@pytest.fixture
def store(settings):
    return open_store(settings)


def test_a_shared_name_is_refused_with_the_choices_and_an_id_picks_one(store):
    store.save_threads([make_thread(("Sam", "u1"), ("sam", "u2"), ("Sam", None))])
    with pytest.raises(CarloreError, match=r"several members.*--author 'id:u1' --source 'club'.*--author 'id:u2'"):
        forget_author(store, "Sam")
    counts = forget_author(store, "u1")
    assert (counts.replies, [author.id for author in counts.doubtful]) == (1, [None])
    assert forget_author(store, "id:u1") == ForgetCounts(0, 0)
    store.save_threads([make_thread(("Samuel", "u1"), ("sam", "u2"), ("Sam", None))])
    assert list_writers(store) == [("sam", "u2"), ("Sam", None)]
    forget_author(store, "name:Sam")
    store.save_threads([make_thread(("Samuel", "u1"), ("sam", "u2"), ("Sam", None))])
    assert list_writers(store) == [("sam", "u2")]


def test_a_member_goes_under_every_name_and_a_later_namesake_survives_a_repeat(store):
    store.save_threads([make_thread(("Sam", "u1"), ("Sammy", "u1"), ("Sammy", None), ("guest", "u1"), ("guest", None))])
    assert forget_author(store, "sam").replies == 4
    assert forget_author(store, "sam") == ForgetCounts(0, 0)
    store.save_threads([replace(make_thread(("Mr S", "u1"), ("Sam", None), ("Sam", "u9")), id="2")])
    with pytest.raises(CarloreError, match=r"forgotten already.*id:u9"):
        forget_author(store, "sam")
    assert list_writers(store) == [("guest", None), ("Sam", "u9")]


def test_a_member_stored_by_name_stays_out_when_an_import_brings_ids(store):
    store.save_threads([make_thread(("Sam", None), ("Kim", None))])
    forget_author(store, "Sam")
    store.save_threads([make_thread(("Renamed", "u1"), ("Kim", "u2"), ("Sam", "u1"))])
    assert list_writers(store) == [("Kim", "u2")]


def test_an_id_means_one_member_of_one_source(store):
    store.save_threads([make_thread(("Sam", "7"), ("7", "8")), make_thread(("Kim", "7"), source="other")])
    for given, source in (("id:7", None), ("7", "club")):
        with pytest.raises(CarloreError, match="several members"):
            forget_author(store, given, source)
    forget_author(store, "id:7", "club")
    store.save_threads([make_thread(("Kim", "7"), source="other")])
    assert list_writers(store) == [("7", "8"), ("Kim", "7")]


def test_a_thread_with_a_made_id_stays_forgotten_through_edits_and_takes_no_other(store):
    def make(title, body, author="pia", **more):
        return Thread(make_id(title, body, author), title, body=body, author=author, **more)

    form, story = "Please give the make, model, mileage and gearbox below.", "It began outside Numbat Crescent."
    gone = [
        make("Golf judders uphill", story, created_at=datetime(2024, 5, 1)),
        make("高尔夫上坡抖动", form),
        make("Polo will not lock", "The fob blinks and nothing else happens.", None),
    ]
    stay = [make("Wipers stop halfway", form), make("Golf judders uphill", form, "ray")]
    store.save_threads([*gone, *stay, make("Golf judders uphill (SOLVED)", story)])
    assert [forget_thread(store, thread.id).threads for thread in gone] == [2, 1, 1]
    edits = [
        make("[Solved] Golf judders uphill", f"{story} Edit: it was the coil."),
        make("It was the coil!", story),
        make("Golf judders uphill", "Never mind."),
        make("【已解决】高尔夫上坡抖动", form),
        make("Polo will not lock - solved", "The fob blinks and nothing else happens. Update: flat cell.", None),
    ]
    stay += [
        make("Horn is silent", form),
        make("Golf judders uphill", "Again, a year on.", created_at=datetime(2025, 5, 1)),
        make("Polo will not lock", "Only the boot does.", None),
    ]
    store.save_threads([*edits, *stay])
    assert set(store.iter_threads()) == set(stay)
