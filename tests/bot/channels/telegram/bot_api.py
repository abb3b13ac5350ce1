"""A stand-in Bot API server on loopback, which keeps Telegram's rules and can be told to fail."""

import itertools
import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from tests.bot.channels.telegram.bot_api_rules import ApiError, Parsed, check_commands, check_keyboard, parse_html

SECRET = "AAStandInSecret_never-in-a-log-012345"
TOKEN = f"4242:{SECRET}"
ME = {"id": 4242, "is_bot": True, "first_name": "Carlore", "username": "carlore_bot"}
PATIENCE_SECONDS = 60
TEXT_PARAMETERS = {"text", "callback_query_id", "url", "secret_token", "parse_mode", "language_code", "action"}


class DroppedConnection(Exception):
    pass


@dataclass
class Sent:
    """One of the bot's messages, as it stands now."""

    id: int
    chat: int
    topic: int | None
    reply_to: int | None
    content: Parsed
    markup: dict
    edits: int = 0

    @property
    def text(self):
        return self.content.visible

    @property
    def buttons(self):
        return [button for row in self.markup.get("inline_keyboard", []) for button in row]


@dataclass
class Call:
    method: str
    values: dict
    time: float = field(default_factory=time.monotonic)


class BotApi:
    def __init__(self):
        self.calls, self.sent, self.updates, self.broken_rules = [], [], [], []
        self.answers, self.menus, self.topics, self.webhook = {}, {}, set(), None
        self.history = []  # every update, acknowledged or not
        self.moved, self.deleted = {}, set()  # supergroups by their former ids, and the ids of deleted messages
        self.ids = itertools.count(1)
        self._faults, self._changed, self._closed = [], threading.Condition(), False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.api, self._server.request_queue_size, self._listening = self, 128, False
        self._server.server_bind()
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def listen(self):
        """Until this is called, the port is held and connections to it are refused."""
        self._server.server_activate()
        self._listening = True
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._listening:
            self._server.shutdown()
        self._server.server_close()

    def push(self, update):
        update = {"update_id": next(self.ids), **update}
        with self._changed:
            self.updates.append(update)
            self.history.append(update)
            self._changed.notify_all()
        return update

    def fail(self, method, fault, *, chat=None):
        """Have the next such call go to `fault(work, path)`, where `work()` does what was asked."""
        self._faults.append((method, chat, fault))

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < deadline, f"still waiting, after {[call.method for call in self.calls][-9:]}"
            time.sleep(0.005)
        return found

    def list_calls(self, method):
        return [call for call in self.calls if call.method == method]

    def take_call(self, path, values):
        token, method = unquote(path).removeprefix("/bot").rsplit("/", 1)
        if token != TOKEN:
            raise ApiError("Unauthorized", 401)

        def work():
            if new_id := self.moved.get(values.get("chat_id")):
                raise ApiError("Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=new_id)
            with self._changed:
                return getattr(self, "_" + re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", method))(**values)

        with self._changed:
            self.calls.append(Call(method, values))
            due = [each for each in self._faults if each[0] == method and each[1] in (None, values.get("chat_id"))]
            if due:
                self._faults.remove(due[0])
        return due[0][2](work, path) if due else work()

    def _get_me(self):
        return ME

    def _set_my_commands(self, commands, language_code=""):
        check_commands(commands)
        self.menus[language_code] = {each["command"]: each["description"] for each in commands}
        return True

    def _set_webhook(self, url, secret_token, allowed_updates):
        if not url.startswith("https://"):
            raise ApiError("Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token):
            raise ApiError("Bad Request: secret token contains unallowed characters")
        self.webhook = (url, secret_token)
        return True

    def _delete_webhook(self):
        self.webhook = None
        return True

    def _get_updates(self, offset=0, limit=100, timeout=0, allowed_updates=()):
        if self.webhook:
            raise ApiError("Conflict: can't use getUpdates method while webhook is active", 409)
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        self._changed.wait_for(lambda: self.updates or self._closed, timeout)
        return self.updates[:limit]

    def _send_message(self, chat_id, message_thread_id=None, reply_parameters=None, **content):
        if message_thread_id and (chat_id, message_thread_id) not in self.topics:
            raise ApiError("Bad Request: message thread not found")
        reply_to = reply_parameters and reply_parameters["message_id"]
        if reply_to in self.deleted:
            if not reply_parameters.get("allow_sending_without_reply"):
                raise ApiError("Bad Request: message to be replied not found")
            reply_to = None
        self.sent.append(Sent(next(self.ids), chat_id, message_thread_id, reply_to, *self._read_content(**content)))
        return self._describe(self.sent[-1])

    def _edit_message_text(self, chat_id, message_id, **content):
        message = next((each for each in self.sent if (each.chat, each.id) == (chat_id, message_id)), None)
        if message is None or message_id in self.deleted:
            raise ApiError("Bad Request: message to edit not found")
        new = self._read_content(**content)
        if new == (message.content, message.markup):
            raise ApiError("Bad Request: message is not modified: the new content is the same as the current one")
        message.content, message.markup = new
        message.edits += 1
        return self._describe(message)

    def _edit_message_reply_markup(self, chat_id, message_id, reply_markup):
        (message,) = (each for each in self.sent if (each.chat, each.id) == (chat_id, message_id))
        check_keyboard(reply_markup)
        if reply_markup == message.markup:
            raise ApiError("Bad Request: message is not modified: the new content is the same as the current one")
        message.markup = reply_markup
        message.edits += 1
        return self._describe(message)

    def _answer_callback_query(self, callback_query_id, text="", show_alert=False):
        if callback_query_id in self.answers:
            raise ApiError("Bad Request: query is too old and response timeout expired or query ID is invalid")
        if len(text.encode("utf-16-le")) // 2 > 200:
            raise ApiError("Bad Request: MESSAGE_TOO_LONG")
        self.answers[callback_query_id] = text
        return True

    def _send_chat_action(self, chat_id, action, message_thread_id=None):
        return True

    def _read_content(self, text, parse_mode, link_preview_options, reply_markup=None):
        try:
            if parse_mode != "HTML" or link_preview_options != {"is_disabled": True}:
                raise ApiError("Bad Request: this stand-in takes only HTML without previews")
            check_keyboard(reply_markup or {})
            return parse_html(text), reply_markup or {}
        except ApiError as error:
            self.broken_rules.append(str(error))
            raise

    def _describe(self, message):
        chat = {"id": message.chat, "type": "private" if message.chat > 0 else "supergroup"}
        return {"message_id": message.id, "date": int(time.time()), "chat": chat, "from": ME, "text": message.text}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        values = {name: value if name in TEXT_PARAMETERS else json.loads(value) for name, value in form}
        try:
            result = self.server.api.take_call(self.path, values)
            response = result if isinstance(result, bytes) else _write_response(200, ok=True, result=result)
        except ApiError as error:
            details = {"error_code": error.status, "description": str(error), "parameters": error.parameters}
            response = _write_response(error.status, ok=False, **details)
        except DroppedConnection:
            return
        with suppress(ConnectionError):
            self.wfile.write(response)


def _write_response(status, **values):
    body = json.dumps(values).encode()
    return f"HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


def refuse(description, status=400, **parameters):
    def fault(work, path):
        raise ApiError(description, status, **parameters)

    return fault


def drop_before(work, path):
    raise DroppedConnection


def drop_after(work, path):
    work()
    raise DroppedConnection


def hold_until(event):
    def fault(work, path):
        event.wait(PATIENCE_SECONDS)
        return work()

    return fault
