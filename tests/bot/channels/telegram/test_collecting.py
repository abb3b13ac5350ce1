"""A group as a source, with model-written talk."""

import json
import threading
from contextlib import contextmanager
from datetime import timedelta
from types import SimpleNamespace

import pytest
from fastapi import FastAPI

from bot.channels.telegram import run_telegram
from bot.channels.telegram.talk import find_own_id
from bot.forgetting.database import forget_author, forget_thread
from bot.settings import read_telegram_settings
from core.engine import Engine
from core.errors import CarloreError
from core.importing import ImportOptions, import_files
from core.settings import Settings
from core.storage import open_store
from core.storage.database import begin_writing
from tests.bot.channels.telegram.bot_api import ME, drop_after, hold_until, refuse

PHOTO = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
QUESTION, ANSWER, THANKS = "My Accord judders under braking", "Have the discs skimmed", "That cured it"


@pytest.fixture
def group(group):
    return group | {"id": group["id"] - 10**12, "username": "owners"}


@pytest.fixture
def store(settings):
    return open_store(settings)


@pytest.fixture
def collecting(portal, bot, api, settings, store, group, monkeypatch):
    """Runs the channel with a forum of the test's own. When the block ends, all that was written is saved."""
    engine = SimpleNamespace(store=store, knowledge=bot.engine.knowledge, keep_talk=Engine(settings, store).keep_talk)
    own = SimpleNamespace(settings=bot.settings, conversations=bot.conversations, engine=engine)

    @contextmanager
    def collecting(groups=group["id"], *, told=True):
        monkeypatch.setenv("CARLORE_TELEGRAM_SOURCE_GROUPS", str(groups))
        with portal.wrap_async_context_manager(run_telegram(own, FastAPI(), read_telegram_settings())):
            api.wait(lambda: api.sent or not told)
            yield
            api.wait(lambda: not api.updates)

    return collecting


@pytest.fixture
def ann(new_person, group):
    return new_person(group)


@pytest.fixture
def bob(new_person, group):
    return new_person(group)


def post(person, text=None, to=None, **fields):
    replied = {"reply_to_message": {name: to[name] for name in to if name != "reply_to_message"}} if to else {}
    return person.write(text, **replied, **fields)["message"]


def edit(api, message, text, delay=5):
    api.push({"edited_message": message | {"text": text, "edit_date": message["date"] + delay}})


def list_talk(store):
    return sorted([post.body for post in thread.posts] for thread in store.iter_threads())


def test_only_a_named_group_is_kept_and_only_after_its_one_notice(api, collecting, store, ann, new_person, group, line):
    early = post(ann, "Said before the notice")
    with collecting():
        post(ann, QUESTION)
        edit(api, early, "Said before the notice, and edited")
        post(ann, "A reply to it", early)
        post(new_person(group | {"id": group["id"] - 10**6}), "Another group's talk")
    with collecting():
        post(ann, "After a restart")
    (notice,) = api.sent
    assert all(line(language, "group_notice") in notice.text.replace("\u2060", "") for language in ("en", "zh"))
    assert list_talk(store) == [["A reply to it"], ["After a restart"], [QUESTION]]
    with collecting(""):
        post(ann, "While it is off")
    with collecting():
        api.wait(lambda: len(api.sent) == 2)
    assert store.count_threads() == 3


@pytest.mark.parametrize("fault", [refuse("Forbidden: bot is not a member", 403), drop_after])
def test_nothing_is_kept_until_a_notice_is_known_to_be_sent(api, collecting, store, ann, fault, monkeypatch):
    api.fail("sendMessage", fault)
    with collecting(told=False):
        api.wait(lambda: api.list_calls("sendMessage"))
        post(ann, "Not yet")
    monkeypatch.setattr("bot.channels.telegram.notices.RETRY_PAUSE", timedelta())
    count = len(api.sent)
    with collecting():
        api.wait(lambda: api.sent[count:])
        post(ann, QUESTION)
    assert list_talk(store) == [[QUESTION]]


@pytest.mark.parametrize("restarts", [False, True])
def test_an_export_gives_the_same_threads(api, collecting, store, ann, bob, group, tmp_path, restarts):
    quoted = [{"type": "blockquote", "offset": 3, "length": 7}]
    with collecting():
        asked = post(ann, caption=QUESTION, photo=PHOTO)
        photo = post(bob, to=asked, photo=PHOTO, message_thread_id=asked["message_id"])
        if not restarts:
            reply = post(bob, "🚗 judders skim", photo, entities=quoted)
    with collecting():
        if restarts:
            reply = post(bob, "🚗 judders skim", photo, entities=quoted, message_thread_id=asked["message_id"])
        thanks = post(ann, "Thanks", reply)
        edit(api, thanks, THANKS, 9)
        edit(api, thanks, "An older edit that comes late")
        answer = post(bob, "Bot's words", asked, **{"from": ME})
        command, to_bot = post(bob, "/ban@other_bot", asked), post(ann, "/help@other_bot", answer)
    with collecting():
        api.push({"edited_message": reply | {"edit_date": reply["date"] + 3}})

    def export(message, text, **fields):
        parent = message.get("reply_to_message", {}).get("message_id")
        sender = {"from": "Member", "from_id": f"user{message['from']['id']}", "date_unixtime": str(message["date"])}
        return {"id": message["message_id"], "reply_to_message_id": parent, "text": text, **sender, **fields}

    messages = [
        export(asked, QUESTION),
        export(photo, ""),
        export(
            reply, ["🚗 ", {"type": "blockquote", "text": "judders"}, " skim"], edited_unixtime=str(reply["date"] + 3)
        ),
        export(thanks, THANKS, edited_unixtime=str(thanks["date"] + 9)),
        export(answer, "Bot's words", inline_bot_buttons=[[]]),
        export(command, "/ban@other_bot"),
        export(to_bot, "Words to the bot"),
    ]
    (path := tmp_path / "result.json").write_text(json.dumps({"id": find_own_id(group["id"]), "messages": messages}))
    other, options = open_store(Settings(home=tmp_path / "other")), ImportOptions(site="https://t.me/owners")
    import_files(other, [path], None, options)
    assert list_talk(store) == [[QUESTION, "🚗 \n> judders\n skim", THANKS]]
    assert list(store.iter_threads()) == list(other.iter_threads())
    assert import_files(store, [path], None, options).unchanged == 1


def test_bots_commands_and_talk_with_the_bot_are_no_evidence(collecting, store, ann, bob, group):
    other_bot = ME | {"id": 99, "username": "other_bot"}
    with collecting():
        asked = post(ann, QUESTION)
        post(bob, "A bot's advice", asked, **{"from": other_bot})
        post(bob, "Inline advice", asked, via_bot=other_bot)
        post(bob, "Our own answer", asked, forward_origin={"type": "user", "date": 1, "sender_user": ME})
        post(bob, "/rules", asked)
        post(bob, "Not to be saved", asked, has_protected_content=True)
        told = ann.say("/id@carlore_bot")
        assert str(group["id"]) in told.text
        ann.reply(told, "thanks")
        ann.say("@carlore_bot hello")
        post(bob, ANSWER, asked, sender_chat=group, **{"from": other_bot})
    (thread,) = store.iter_threads()
    assert [(reply.body, reply.author, reply.author_id) for reply in thread.replies] == [
        (ANSWER, "Owners", f"channel{find_own_id(group['id'])}")
    ]


def test_a_topics_questions_are_threads_of_their_own(api, collecting, store, new_person, group):
    member = new_person(group, topic=1)
    with collecting():
        asked = post(member, QUESTION)
        post(member, "Horn is dead")
        answer = post(member, ANSWER, asked)
        regretted = post(member, "Sell it", asked)
    with collecting():
        edit(api, asked, "Solved: it was the discs")
        edit(api, regretted, "[deleted]")
        post(member, THANKS, answer)
    assert list_talk(store) == [["Horn is dead"], ["Solved: it was the discs", ANSWER, THANKS]]


@pytest.mark.parametrize("by_author", [False, True])
def test_what_is_forgotten_stays_out(api, collecting, store, ann, bob, by_author):
    with collecting():
        asked = post(ann, QUESTION)
        answer = post(bob, ANSWER, asked)
        thanks = post(bob, THANKS, answer)
        other = post(bob, "Horn is dead")
        advice = post(ann, "Look at fuse twelve", other)
    if by_author:
        forget_author(store, f"user{ann.id}", None)
    else:
        forget_thread(store, str(asked["message_id"]), None)
    with collecting():
        for message in (thanks, asked, advice):
            edit(api, message, message["text"] + "!")
        post(bob, "Me too", asked)
        post(bob, "And me", thanks, message_thread_id=asked["message_id"])
    assert list_talk(store) == [["Horn is dead", *([] if by_author else ["Look at fuse twelve!"])]]


def test_a_group_goes_on_as_a_supergroup_without_those_forgotten(api, collecting, store, ann, bob, new_person, group):
    basic = {"id": group["id"] + 10**12, "type": "group"}
    before = new_person(basic, id=ann.id)
    with collecting(basic["id"]):
        post(before, "Forget me")
        post(new_person(basic), QUESTION)
    forget_author(store, f"user{ann.id}", None)
    with collecting(basic["id"]):
        before.write(migrate_to_chat_id=group["id"])
        post(ann, "Forget me here too")
        later = post(bob, "Horn is dead")
    own_id = find_own_id(group["id"])
    assert [(thread.source, thread.url) for thread in store.iter_threads()] == [
        (f"telegram-{own_id}", f"https://t.me/owners/{later['message_id']}"),
        (f"telegram-{own_id}-live", None),
    ]
    assert len(api.sent) == 1


def test_answers_wait_neither_for_an_import_nor_for_a_notice(api, collecting, store, ann, person, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.collecting.SAVE_SECONDS", 0.01)
    api.fail("sendMessage", hold_until(sent := threading.Event()), chat=ann.chat["id"])
    with collecting(told=False):
        assert person.say("/help").text
        sent.set()
        api.wait(lambda: ann.inbox)
        with begin_writing(store.database):
            for number in range(150):
                post(ann, f"Remark {number}")
            assert person.say("/help").text
    assert store.count_threads() == 150


def test_a_group_is_named_by_its_id(monkeypatch):
    monkeypatch.setenv("CARLORE_TELEGRAM_SOURCE_GROUPS", "-1001, -1002")
    assert read_telegram_settings().source_groups == {-1001, -1002}
    monkeypatch.setenv("CARLORE_TELEGRAM_SOURCE_GROUPS", "@owners")
    with pytest.raises(CarloreError, match="SOURCE_GROUPS: list groups' ids"):
        read_telegram_settings()
