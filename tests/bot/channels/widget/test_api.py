"""The API of a real `carlore serve`, with its default limits."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.conversations import MAX_MESSAGE_LENGTH
from bot.server.guards import MAX_BODY_BYTES
from bot.settings import ServeSettings

QUESTION = "Accord shakes when braking"
JSON = {"Content-Type": "application/json"}


def list_kinds(message):
    return [block.get("kind", block["type"]) for block in message["blocks"]]


def test_a_question_gets_solutions_whose_buttons_open(visitor):
    turn = visitor.turn(text=QUESTION)
    assert turn["slots"]["car"] == "Accord"
    button = turn["messages"][0]["buttons"][0]
    assert "rotors" in button["title"]
    assert "Replace the front brake rotors" in visitor.turn(button=button["id"])["messages"][0]["text"]


def test_the_transcript_holds_both_sides_and_goes_on_after_an_id(visitor):
    first, second = visitor.say(QUESTION), visitor.say("thanks")
    assert [each["text"] for each in visitor.list_messages()] == [QUESTION, first["text"], "thanks", second["text"]]
    assert [each["sender"] for each in visitor.list_messages(after=first["id"])] == ["user", "bot"]
    assert visitor.list_messages(after=second["id"]) == []


def test_a_session_sees_no_message_car_or_button_of_another(new_visitor):
    one, other = new_visitor(), new_visitor()
    button = one.say(QUESTION, key="same")["buttons"][0]
    assert other.list_messages() == []
    turn = other.turn(button=button["id"], key="same")
    assert (list_kinds(turn["messages"][0]), turn["slots"]["car"]) == (["expired"], None)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer made-up", "Basic {token}", "Bearer {token}x", "Bearer é"])
def test_a_token_that_the_server_did_not_issue_opens_nothing(visitor, header):
    headers = {"Authorization": header.format(token=visitor.token).encode()}
    for _ in range(2):
        assert visitor.post("/api/messages", json={"text": QUESTION}, headers=headers).status_code == 401
        assert visitor.get("/api/messages", headers=headers).json()["error"] == "unknown_session"


def test_tokens_are_not_stored(server, visitor):
    visitor.say(QUESTION)
    dump = ""
    for path in server.home.glob("*.db"):
        if path.name != "trackers.db":  # Rasa's copy of the question must not pass for the transcript
            with closing(sqlite3.connect(path)) as database:
                dump += "".join(database.iterdump())
    assert QUESTION in dump
    assert visitor.token not in dump


@pytest.mark.parametrize("text", ["/restart", " /start_over", '/clear_car{"car": "Golf"}', "/session_start"])
def test_a_typed_command_is_only_text(visitor, text):
    visitor.say(QUESTION)
    visitor.say(text)
    assert visitor.turn(text="thanks")["slots"]["car"] == "Accord"


def test_the_pages_car_completes_a_question_and_picks_the_examples(visitor):
    for car, fix in (("迈腾", "平衡杆连杆"), ("朗逸", "刹车片")):
        turn = visitor.turn(text="异响", car=car)
        assert (turn["slots"]["car"], fix in turn["messages"][0]["text"]) == (car, True)
        welcome = visitor.get("/api/welcome", params={"language": "zh", "car": car}).json()
        assert (welcome["questions"], welcome["demo_notice"]) == ([f"{car} 异响"], None)


@pytest.mark.parametrize(("board", "car"), [("Focus", "Ford Focus"), (" accord forum ", "Accord"), ("Off topic", None)])
def test_a_boards_name_is_read_as_a_car_even_if_it_is_an_everyday_word(visitor, board, car):
    assert visitor.turn(text="shakes when braking", car=board)["slots"]["car"] == car


def test_a_message_sent_again_with_its_key_takes_one_turn(visitor):
    with ThreadPoolExecutor(3) as pool:
        replies = [*pool.map(lambda _: visitor.say(QUESTION, key="k"), range(3)), visitor.say(QUESTION, key="k")]
    assert len({reply["id"] for reply in replies}) == 1
    assert len(visitor.list_messages()) == 2
    visitor.say(QUESTION, key="another")
    assert len(visitor.list_messages()) == 4


def test_the_longest_message_is_taken_in_any_spelling_and_a_longer_one_is_refused(visitor):
    def send(length):
        return visitor.post("/api/messages", content=json.dumps({"text": "🚗" * length}), headers=JSON)

    assert send(MAX_MESSAGE_LENGTH).status_code == 200
    refused = send(MAX_MESSAGE_LENGTH + 1)
    assert (refused.status_code, f"{MAX_MESSAGE_LENGTH:,}" in refused.json()["detail"]) == (413, True)


def test_the_body_limit_holds_with_and_without_a_stated_length(visitor):
    body = b'{"text": "thanks"}'.ljust(MAX_BODY_BYTES)
    assert visitor.post("/api/messages", content=iter([body[:9], body[9:]]), headers=JSON).status_code == 200
    for content in (body + b" ", iter([body, b" "]), iter([body] * 50)):
        assert visitor.post("/api/messages", content=content, headers=JSON).json()["error"] == "too_large"


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"{}", b"null", b"\xff\xfe\xfd", b'{"text": 5}', b'{"text": "a", "button": "b"}'),
        *(b'{"text": "a", "language": "\\ud800"}', b'{"text": ' + b"9" * 5000 + b"}", b"[" * 50_000),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_body_gets_one_line(visitor, body):
    response = visitor.post("/api/messages", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert response.json()["error"] == "bad_request"
    assert 0 < len(response.json()["detail"]) < 120


def test_json_sent_as_a_form_is_told_its_mistake(visitor):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "application/json" in visitor.post("/api/messages", content='{"text": "a"}', headers=headers).text


@pytest.mark.parametrize("after", ["-1", "x", "9" * 30])
def test_an_impossible_message_id_is_named(visitor, after):
    assert visitor.get("/api/messages", params={"after": after}).json()["detail"].startswith("after: ")


ANY_TEXT = st.text(st.characters() | st.sampled_from("\0\ud800/{}1迈"), max_size=12)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(field=st.sampled_from(["text", "button"]), value=ANY_TEXT, car=ANY_TEXT)
def test_any_text_gets_a_turn_or_a_refusal(visitor, field, value, car):
    response = visitor.post("/api/messages", content=json.dumps({field: value, "car": car}), headers=JSON)
    assert response.status_code in (200, 422)
    assert response.status_code == 422 or "error" not in list_kinds(response.json()["messages"][0])


def count_until_refused(send):
    count, response = next((n, response) for n in range(2000) if (response := send()).status_code != 200)
    assert (response.status_code, response.json()["error"], response.headers["Retry-After"]) == (429, "too_many", "1")
    return count


def test_a_flood_of_messages_stops_only_its_own_session(new_visitor):
    flooder, colleague = new_visitor(), new_visitor()
    colleague.headers["X-Forwarded-For"] = flooder.headers["X-Forwarded-For"]
    count = count_until_refused(lambda: flooder.post("/api/messages", json={"text": ""}))
    assert count >= ServeSettings().messages_per_minute
    assert "solution" in list_kinds(colleague.say(QUESTION))


def test_a_flood_of_sessions_stops_only_its_own_address(visitor, new_visitor):
    assert count_until_refused(lambda: visitor.post("/api/sessions")) >= ServeSettings().sessions_per_minute - 1
    assert "solution" in list_kinds(new_visitor().say(QUESTION))
