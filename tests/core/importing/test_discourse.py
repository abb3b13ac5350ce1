import time
from types import SimpleNamespace

import pytest

from bot.forgetting.database import forget_thread
from core.errors import CarloreError
from core.importing import ImportOptions, sync_forum, sync_live_forums
from core.importing.discourse import client, sync
from core.threads import BOT_MARK
from tests.discourse import BELOW_MUTED, CARS, KEY, MUTED, STAFF, give_key, run_forum

DAY = 86_400


@pytest.fixture
def forum(monkeypatch):
    with run_forum(monkeypatch) as forum:
        forum.add(1, "Rattle", "Rattle", *(f"reply {n}" for n in range(45)), days_old=1)
        forum.add(2, "Stall", days_old=20)
        forum.add(3, "Leak", days_old=300)
        yield forum


@pytest.fixture
def run(store, forum, settings):
    """Import as the command does, and give the stored threads by their ids."""

    def run(*boards, **options):
        run.report = sync_forum(store, forum.url, options=ImportOptions(home=settings.home, boards=boards, **options))
        return {int(thread.id): thread for thread in store.iter_threads()}

    return run


def list_bodies(thread):
    return [reply.body for reply in thread.replies]


def test_every_page_and_post_is_fetched(store, forum):
    forum.add(4, "Chat", "Chat", *(f"word {n}" for n in range(70)))
    assert sync_forum(store, f"{forum.url}/latest").added == 4
    thread, *_, endless = store.iter_threads()
    assert (thread.source, thread.url) == (forum.url.removeprefix("http://"), f"{forum.url}/t/s/1")
    assert list_bodies(thread) == [f"reply {n}" for n in range(45)]
    assert list_bodies(endless) == [f"word {n}" for n in range(70)]


@pytest.mark.parametrize("lazy", [False, True])
def test_muted_categories_are_read_without_their_descriptions(forum, run, lazy):
    forum.lazy, forum.categories[MUTED]["topic_url"] = lazy, "/t/about-old-cars/6"
    forum.add(4, "Choke", category_id=MUTED)
    forum.add(5, "Door", category_id=BELOW_MUTED)
    forum.add(6, "About old cars", category_id=MUTED)
    assert list(run()) == [1, 2, 3, 4, 5]
    forum.fetched()
    assert (len(run()), forum.fetched()) == (5, [])


def test_a_later_sync_fetches_changes_and_drops_what_was_deleted_or_forgotten(store, forum):
    forum.add(4, "Private")
    sync_forum(store, forum.url, "cars")
    forget_thread(store, "4")
    forum.reply(2, "Fuel pump")
    forum.reply(4, "More")
    del forum.topics[3]
    forum.fetched()
    report = sync_live_forums(store)[forum.url]
    assert (report.added, report.updated, report.unchanged, report.removed) == (0, 1, 1, 1)
    assert forum.fetched() == [2, 3]
    assert [thread.key for thread in store.iter_threads()] == [("cars", "1"), ("cars", "2")]


def test_likes_and_tags_arrive_with_the_next_sync(forum, run):
    run()
    forum.topics[1]["like_count"], forum.topics[1]["posts"][1]["actions_summary"] = 2, [{"id": 2, "count": 2}]
    forum.topics[2]["tags"] = [{"id": 1, "name": "civic"}]
    threads = run()
    assert (threads[1].replies[0].score, threads[2].body) == (2, "Stall\n[civic]")


def test_what_the_list_does_not_show_arrives_sooner_in_a_livelier_topic(forum, run, monkeypatch):
    posts = forum.topics[1]["posts"]
    posts[2]["accepted_answer"] = True
    run()
    posts[1]["hidden"], posts[2]["accepted_answer"], posts[3]["accepted_answer"] = True, False, True
    forum.fetched()
    for days, due in [(0, []), (0.2, [1]), (2.1, [1, 2]), (7.1, [1, 2, 3])]:
        monkeypatch.setattr(sync, "time", SimpleNamespace(time=lambda days=days: time.time() + days * DAY))
        threads = run()
        assert (forum.fetched(), run.report.unchanged + run.report.updated) == (due, 3)
    assert [(reply.body, reply.accepted) for reply in threads[1].replies[:2]] == [("reply 1", False), ("reply 2", True)]
    run(replace=True)
    assert forum.fetched() == [1, 2, 3]


def test_staff_replies_are_kept_and_the_forums_notices_are_not(forum, run):
    forum.reply(2, "Clean the throttle", post_type=2)
    forum.reply(2, "2 posts were split", post_type=2, action_code="split_topic")
    forum.reply(2, "Closed after 30 days", post_type=2, user_id=-1)
    forum.reply(2, "Pinned", post_type=3)
    assert list_bodies(run()[2]) == ["Clean the throttle"]


@pytest.mark.parametrize("faults", [[(500,)] * client.MAX_ATTEMPTS, [(302, ("Location", "/login"))], [(400,)]])
def test_a_topic_that_fails_is_kept_and_stops_no_other(forum, run, faults):
    run()
    forum.reply(1, "new")
    forum.reply(2, "Fuel pump")
    forum.faults["/t/1.json"] = list(faults)
    threads = run()
    assert (len(threads[1].replies), list_bodies(threads[2])) == (45, ["Fuel pump"])
    assert "Topic 1 is left for the next sync" in run.report.warnings[0]
    assert len(run()[1].replies) == 46


def test_a_redirect_is_followed_only_to_the_same_topic(forum, run):
    run()
    forum.faults["/t/1.json"] = [(301, ("Location", f"{forum.url}/t/rattle/1.json"))]
    forum.faults["/t/2.json"] = [(301, ("Location", f"{forum.url}/t/leak/3"))]
    assert list(run(replace=True)) == [1, 3]
    assert ("/t/rattle/1.json" in forum.requests, "/t/leak/3.json" in forum.requests) == (True, False)


def test_a_rate_limit_is_waited_out(store, forum):
    forum.faults["/t/2.json"] = [(429, ("Retry-After", "7"))]
    assert sync_forum(store, forum.url).added == 3
    assert sorted(set(forum.waits)) == [client.PAUSE_SECONDS, 7]


@pytest.mark.parametrize("faults", [[(503,)] * client.MAX_ATTEMPTS, [(429, ("Retry-After", "86400"))]])
def test_an_interrupted_sync_goes_on_where_it_stopped(store, forum, faults):
    forum.faults["/t/2.json"] = list(faults)
    with pytest.raises(CarloreError, match="run the import again"):
        sync_forum(store, forum.url)
    assert sync_forum(store, forum.url).added == 2
    assert forum.requests.count("/t/1.json") == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [((404,), "not a Discourse forum"), ((200,), "does not answer as"), ((302, ("Location", "/login")), "/login")],
)
def test_a_site_that_is_no_open_forum_is_named_and_costs_no_threads(store, forum, fault, message):
    sync_forum(store, forum.url)
    forum.faults["/latest.json"] = [fault]
    assert message in str(sync_live_forums(store)[forum.url])
    assert store.count_threads() == 3
    assert "/login" not in forum.requests


def test_a_source_can_move_with_its_forum_but_not_to_another(store, forum):
    sync_forum(store, forum.url, "cars")
    assert sync_forum(store, f"{forum.url}/moved", "cars").unchanged == 3
    assert list(sync_live_forums(store)) == [f"{forum.url}/moved"]
    forum.topics.clear()
    forum.add(1, "Sourdough")
    with pytest.raises(CarloreError, match="holds another forum"):
        sync_forum(store, f"{forum.url}/baking", "cars")


def test_a_dry_run_neither_stores_nor_remembers(store, forum, run, settings, monkeypatch):
    give_key(monkeypatch, forum.url)
    assert (run(dry_run=True), len(run.report.sample), sync_live_forums(store)) == ({}, 3, {})
    assert not (settings.home / "secrets").exists()


@pytest.mark.parametrize("lazy", [False, True])
def test_an_admins_key_brings_in_only_what_every_member_reads(store, forum, run, settings, monkeypatch, lazy):
    forum.login_required, forum.lazy = True, lazy
    forum.add(4, "Bans", category_id=STAFF)
    forum.add(5, "Unlisted", visible=False)
    forum.reply(2, "He is a troll", post_type=4)
    forum.reply(2, "Spam", hidden=True)
    with pytest.raises(CarloreError, match="CARLORE_DISCOURSE_API_KEY"):
        run()
    give_key(monkeypatch, forum.url)
    threads = run()
    assert (list(threads), threads[2].replies) == ([1, 2, 3], ())
    assert run.report.warnings[0].endswith("Staff room")
    assert list(run("staff room")) == [1, 2, 3, 4]

    monkeypatch.delenv("CARLORE_DISCOURSE_API_KEY")
    forum.topics[2] |= {"archetype": "private_message", "category_id": None}
    forum.topics[3]["deleted_at"] = "2026-01-01T00:00:00Z"
    assert sync_live_forums(store, ImportOptions(home=settings.home))[forum.url].removed == 2
    assert [thread.id for thread in store.iter_threads()] == ["1", "4"]
    holders = [path for path in settings.home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert [(path.parent.name, path.stat().st_mode & 0o77) for path in holders] == [("secrets", 0)]
    forum.categories[CARS]["read_restricted"] = True
    assert list(run(str(STAFF))) == [4]
    with pytest.raises(CarloreError, match="no category 'Nope'"):
        run("Nope")


def test_a_key_that_is_revoked_during_a_sync_costs_no_threads(store, forum, run, monkeypatch):
    give_key(monkeypatch, forum.url)
    run()
    fetch = client.Client.fetch_topic
    monkeypatch.setattr(client.Client, "fetch_topic", lambda *a, **k: setattr(forum, "key", "new") or fetch(*a, **k))
    with pytest.raises(CarloreError, match="does not let the key"):
        run(replace=True)
    assert store.count_threads() == 3


def test_a_key_goes_to_no_other_forum_and_into_no_error(forum, run, monkeypatch):
    give_key(monkeypatch, f"{forum.url}/other")
    run()
    assert set(forum.keys) == {None}
    for url, key, fault in [("", KEY, None), (forum.url, f"{KEY}\nx", None), (forum.url, KEY, ("Location", f"/{KEY}"))]:
        give_key(monkeypatch, url, key)
        forum.faults["/latest.json"] = [(302, fault)] if fault else []
        with pytest.raises(CarloreError) as raised:
            run()
        assert KEY not in str(raised.value)


def test_the_bots_posts_are_no_evidence_in_any_import(forum, run, load):
    said = f"<p><em>{BOT_MARK} — An automatic reply.</em></p><p>Fuel pump</p>"
    forum.reply(2, said, accepted_answer=True)
    forum.reply(2, f'<aside class="quote"><blockquote>{said}</blockquote></aside><p>Thanks</p>')
    thread = run()[2]
    assert (list_bodies(thread), thread.reply_count) == (["Thanks"], 1)
    bodies = [said, f"*{BOT_MARK} — An automatic reply.*\n\nFuel pump", f'[quote="bot, post:2"]{said}[/quote]Thanks']
    lines = [{"id": "9", "title": "Stall", "replies": [{"body": body} for body in bodies]}]
    assert list_bodies(load("posts.jsonl", lines)[-1]) == ["Thanks"]
