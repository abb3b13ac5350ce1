"""Proxies in the environment: remote calls use them or fail in one line, and loopback calls never do."""

import os
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import huggingface_hub
import pytest

from bot.channels.telegram.client import NotSentError, open_client
from bot.settings import read_telegram_settings
from core.errors import CarloreError
from core.proxies import choose_proxy
from core.text.converting import Original
from tests.bot.channels.telegram.bot_api import ME, TOKEN

REMOTE = "http://telegram.invalid"  # only the stand-in proxy knows where it is
SCHEMES = ["socks5", "socks5h", "socks", "socks4"]


class Socks(socketserver.BaseRequestHandler):
    """Speaks SOCKS 5, and leads every call to the server's `target`. With none, it hangs up."""

    def handle(self):
        self.request.recv(64)
        if not self.server.target:
            return
        self.request.sendall(b"\x05\x00")
        self.request.recv(512)
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.target) as onward, ThreadPoolExecutor(1) as pool:
            pool.submit(relay, self.request, onward)
            relay(onward, self.request)


def relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.target, proxy.place = None, f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()


async def ask_name():
    async with open_client(read_telegram_settings(), TOKEN) as client:
        return (await client.get_me()).username


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_telegram_is_reached_through_a_socks_proxy(portal, api, proxy, monkeypatch, scheme):
    monkeypatch.setenv("CARLORE_TELEGRAM_API_URL", REMOTE)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.place}")
    monkeypatch.setenv("HTTPS_PROXY", f"socks4://{proxy.place}")  # of no concern to an http address
    with pytest.raises(NotSentError):
        portal.call(ask_name)
    proxy.target = ("127.0.0.1", int(api.url.rpartition(":")[2]))
    assert portal.call(ask_name) == ME["username"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_server_on_loopback_is_reached_directly(portal, api, proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.place}")
    assert portal.call(ask_name) == ME["username"]


@pytest.mark.parametrize("value", ["socks4://me:secret@127.0.0.1:1", "socks5://me:secret@127.0.0.1:port"])
def test_an_unusable_proxy_is_named_without_its_password_unless_it_is_bypassed(proxy, monkeypatch, value):
    monkeypatch.setenv("HTTP_PROXY", value)
    with pytest.raises(CarloreError, match="HTTP_PROXY") as refusal:
        choose_proxy(REMOTE)
    assert "secret" not in str(refusal.value)
    monkeypatch.setenv("NO_PROXY", "telegram.invalid")
    assert choose_proxy(REMOTE) is None


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_model_that_the_proxy_cannot_fetch_is_one_line(proxy, monkeypatch, caplog, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.place}")
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", "http://hub.invalid")
    huggingface_hub.close_session()  # it holds the proxies of its making
    try:
        with pytest.raises(CarloreError, match="socks5://host:port"):
            Original("nobody/nothing")
    finally:
        huggingface_hub.close_session()
    assert caplog.records == []
