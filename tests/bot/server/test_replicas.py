"""Two `carlore serve` processes on one PostgreSQL, one Redis and one home. The test that kills one comes last."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import httpx
import psycopg
import pytest

from actions.wording import load_wording
from bot.console.app import find_pages
from bot.console.visit import SESSION, link
from bot.conversations.agents import add_agent, remove_agent, start_session
from bot.conversations.handover import Handover
from bot.conversations.store import ConversationStore
from bot.conversations.tickets import list_open_tickets
from bot.forgetting.database import forget_thread
from core.importing import import_files
from core.settings import Settings
from core.storage import Store, open_store
from tests.bot.channels.telegram.bot_api import TOKEN, BotApi
from tests.bot.channels.telegram.conftest import Person
from tests.bot.channels.widget.conftest import Visitor
from tests.bot.conftest import FIRST_FIX, QUESTION, build_forum
from tests.bot.server.conftest import Watched, assert_no_database
from tests.help_desk import SECRET, Receiver

SESSIONS_PER_MINUTE = 4


@dataclass
class Fleet:
    settings: Settings
    store: Store
    telegram: BotApi
    help_desk: Receiver
    replicas: list

    def list_leaders(self, job):
        alive = [each for each in self.replicas if each.process.poll() is None]
        return [each for each in alive if each.measure("carlore_duty", duty=job)]


class Roamer(Visitor):
    """A visitor whose every request goes to the other replica."""

    def __init__(self, replicas):
        self._urls = [each.url for each in replicas]
        super().__init__(self._urls[0])

    def build_request(self, *arguments, **options):
        self._urls.reverse()
        self.base_url = self._urls[0]
        return super().build_request(*arguments, **options)


@pytest.fixture(scope="module")
def started(tmp_path_factory, postgres, redis_server):
    home, telegram, help_desk = tmp_path_factory.mktemp("replicas") / "home", BotApi(), Receiver()
    settings = build_forum(Settings(home=home, database_url=postgres.create_database()))
    telegram.listen()
    variables = {
        "CARLORE_DATABASE_URL": settings.database_url,
        "CARLORE_HELP_DESK_SECRET": SECRET,
        "CARLORE_HELP_DESK_URL": help_desk.url,
        "CARLORE_REDIS_URL": redis_server.url,
        "CARLORE_REFRESH_MINUTES": "0.02",
        "CARLORE_SESSIONS_PER_MINUTE": str(SESSIONS_PER_MINUTE),
        "CARLORE_TELEGRAM_API_URL": telegram.url,
        "CARLORE_TELEGRAM_TOKEN": TOKEN,
    }
    fleet = Fleet(settings, open_store(settings), telegram, help_desk, [Watched(home, **variables) for _ in range(2)])
    yield fleet
    for replica in fleet.replicas:
        replica.stop()
    telegram.close()
    help_desk.close()
    fleet.store.database.dispose()


@pytest.fixture
def fleet(started):
    for replica in started.replicas:
        replica.wait_for_health()
    return started


@pytest.fixture
def roamer(fleet):
    with closing(Roamer(fleet.replicas)) as roamer:
        yield roamer


def test_one_conversation_alternates_between_two_replicas(fleet, roamer):
    before = [each.measure("carlore_turns_total") for each in fleet.replicas]
    answer = roamer.say(QUESTION)
    assert FIRST_FIX in roamer.say("the first one")["text"]
    assert roamer.turn(text="what about the Golf?")["slots"]["car"] == "Golf"
    button = next(each for each in answer["buttons"] if each["role"] == "solution")
    assert FIRST_FIX in roamer.turn(button=button["id"])["messages"][0]["text"]
    assert len(roamer.list_messages()) == 8
    assert [each.measure("carlore_turns_total") for each in fleet.replicas] == [count + 2 for count in before]
    assert list(fleet.settings.home.glob("*.db")) == []


def send_to_both(fleet, visitor, keys):
    def send(place):
        url, headers = f"{fleet.replicas[place % 2].url}/api/messages", {"Idempotency-Key": keys[place]}
        return visitor.post(url, json={"text": QUESTION}, headers=headers).raise_for_status().json()

    with ThreadPoolExecutor(len(keys)) as pool:
        return list(pool.map(send, range(len(keys))))


def test_messages_sent_to_both_at_once_take_turns(fleet, roamer):
    send_to_both(fleet, roamer, "abcdef")
    assert ConversationStore(fleet.store.database).find("web", roamer.token).turns == 6
    assert [message["sender"] for message in roamer.list_messages()] == ["user", "bot"] * 6


def test_a_retry_on_the_other_replica_takes_no_second_turn(fleet, roamer):
    first, second = send_to_both(fleet, roamer, "aa")
    assert first == second
    assert len(roamer.list_messages()) == 2


def test_a_rate_counts_both_replicas(roamer, redis_server):
    responses = [roamer.post("/api/sessions") for _ in range(SESSIONS_PER_MINUTE + 1)]
    assert [each.status_code for each in responses] == [200] * (SESSIONS_PER_MINUTE - 1) + [429, 429]
    assert 1 <= int(responses[-1].headers["Retry-After"]) <= 60
    assert roamer.headers["X-Forwarded-For"].encode() not in b"".join(redis_server.client.keys())


@pytest.fixture
def agent(fleet):
    database = fleet.store.database
    add_agent(database, "amy", "correct horse")
    cookies = {SESSION: start_session(database, "amy", "correct horse")}
    with httpx.Client(cookies=cookies, trust_env=False, timeout=60, follow_redirects=True) as client:
        yield client
    remove_agent(database, "amy")


def test_a_ticket_and_every_page_of_the_console_work_on_either_replica(fleet, roamer, agent):
    helpful = next(each for each in roamer.say(QUESTION)["buttons"] if each["role"] == "helpful")
    roamer.turn(button=helpful["id"])
    roamer.say("Accord sunroof leaks")
    assert roamer.turn(text="talk to a person")["handover"] == "waiting"
    paths = [link(entry.path) for page in find_pages() for entry in page.navigation if page.name != "replies"]
    for place, path in enumerate(paths):
        page = agent.get(fleet.replicas[place % 2].url + path)
        assert (page.status_code, page.url.path.startswith(path)) == (200, True), path
    (ticket,) = list_open_tickets(fleet.store.database)
    handover = Handover(fleet.store.database, load_wording(None, "handover"))
    handover.claim(ticket.id, "amy")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda key: handover.reply(ticket.id, "amy", "Bring it in on Monday.", key), "kk"))
    assert [each["text"] for each in roamer.list_messages() if each["sender"] == "agent"] == ["Bring it in on Monday."]
    assert roamer.turn(text="I will")["messages"] == []
    handover.hand_back(ticket.id, "amy")
    assert FIRST_FIX in roamer.say(QUESTION)["text"]
    (leader,) = fleet.replicas[0].wait_for(lambda: fleet.list_leaders("help_desk"))
    leader.wait_for(lambda: leader.measure("carlore_help_desk_events_total", outcome="delivered") == 4)
    told = [call.event for call in fleet.help_desk.calls]
    assert [each["type"] for each in told] == ["ticket.opened", "ticket.message", "ticket.message", "ticket.closed"]
    assert told[0]["data"]["ticket"]["car"] == "Accord" and roamer.token not in str(told)


def test_one_replica_rebuilds_and_both_follow_an_import_and_a_forget(fleet, roamer, tmp_path):
    title, fix = "Camry battery drains overnight, why?", "Replace the alternator."
    (tmp_path / "new.jsonl").write_text(json.dumps({"id": "new", "title": title, "replies": [{"body": fix}]}))
    import_files(fleet.store, [tmp_path / "new.jsonl"])
    for replica in fleet.replicas:
        replica.wait_for(lambda: replica.count_logged("Answering from the new index"))  # noqa: B023
    assert sorted(each.count_logged("building a new index") for each in fleet.replicas) == [0, 1]
    assert all(fix in roamer.say(title)["text"] for _ in fleet.replicas)
    forget_thread(fleet.store, "new")
    assert not any(fix in roamer.say(title)["text"] for _ in fleet.replicas)
    assert not any(fix in message["text"] for message in roamer.list_messages())


def test_a_locked_table_refuses_a_turn_which_changes_nothing(fleet, roamer):
    roamer.say(QUESTION)
    with psycopg.connect(fleet.settings.database_url) as holder:
        holder.execute("LOCK TABLE messages IN EXCLUSIVE MODE")
        assert_no_database(roamer.post("/api/messages", json={"text": "迈腾 异响"}))
    assert FIRST_FIX in roamer.say("the first one")["text"]


def test_a_stopped_database_is_said_and_everything_goes_on_when_it_is_back(fleet, roamer, postgres, agent):
    roamer.say(QUESTION)
    person = Person(fleet.telegram)
    postgres.stop()
    try:
        for replica in fleet.replicas:
            assert_no_database(roamer.post("/api/messages", json={"text": "迈腾 异响"}))
            replica.wait_for(lambda: replica.read_health() == 503 and not fleet.list_leaders("telegram"))  # noqa: B023
            page = agent.get(f"{replica.url}/console")
            assert (page.status_code, "database" in page.text) == (503, True)
        person.write(QUESTION)
    finally:
        postgres.start()
    for replica in fleet.replicas:
        replica.wait_for_health()
        assert replica.count_logged("Cannot use the database")
        assert not re.search("p@ss|p%40ss", replica.err.read_text())
    assert FIRST_FIX in roamer.say("the first one")["text"]
    assert FIRST_FIX in fleet.telegram.wait(lambda: person.inbox)[0].text


def test_turns_and_rates_go_on_without_redis(fleet, roamer, redis_server):
    roamer.say(QUESTION)
    redis_server.stop()
    try:
        assert FIRST_FIX in roamer.say("the first one")["text"]
        first, second = send_to_both(fleet, roamer, "aa")
        assert (first, len(roamer.list_messages())) == (second, 6)
        assert 429 in [roamer.post("/api/sessions").status_code for _ in range(2 * SESSIONS_PER_MINUTE + 2)]
        assert [each.count_logged("Cannot use Redis") for each in fleet.replicas] == [1, 1]
    finally:
        redis_server.start()
    for replica in fleet.replicas:
        replica.wait_for(lambda: roamer.list_messages() and replica.measure("carlore_up", part="redis"))  # noqa: B023


def test_one_replica_polls_telegram_and_the_other_takes_over_when_it_is_killed(fleet):
    (poller,) = fleet.replicas[0].wait_for(lambda: fleet.list_leaders("telegram"))
    (other,) = (each for each in fleet.replicas if each is not poller)
    person, taken = Person(fleet.telegram), other.measure("carlore_turns_total", channel="telegram")
    person.say(QUESTION)
    assert other.measure("carlore_turns_total", channel="telegram") == taken
    poller.process.kill()
    assert FIRST_FIX in person.say("the first one").text
    other.wait_for(lambda: fleet.list_leaders("telegram") == fleet.list_leaders("refresh") == [other])
    other.wait_for(lambda: fleet.list_leaders("help_desk") == [other])
    assert len(person.inbox) == 2
