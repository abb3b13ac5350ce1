"""A help desk on loopback, which checks signatures and answers as it is told."""

import base64
import hashlib
import hmac
import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = bytes(range(32))
SECRET = f"whsec_{base64.b64encode(KEY).decode()}"


@dataclass
class Call:
    path: str
    headers: Message
    body: bytes

    @property
    def event(self):
        """The body, once its signature is checked."""
        signed = f"{self.headers['webhook-id']}.{self.headers['webhook-timestamp']}.".encode() + self.body
        signature = base64.b64encode(hmac.new(KEY, signed, hashlib.sha256).digest()).decode()
        assert f"v1,{signature}" in self.headers["webhook-signature"].split(" ")
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        call = Call(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append(call)
        with suppress(OSError):
            if status := self.server.answer(call, self.wfile):
                if status < 300:
                    self.server.taken.append(call.event)
                self.send_response(status)
                self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`answer` gives a status, or writes a response itself. `taken` has the events that got a 2xx status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls, self.taken, self.url = [], [], f"http://127.0.0.1:{self.server_port}/hook"
        self.answer = lambda *_: 204
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
