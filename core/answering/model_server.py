"""A language model behind an OpenAI-compatible address, asked for one short reply within a time limit."""

import asyncio
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, ValidationError

from core.answers import Fallback
from core.settings import Settings

if TYPE_CHECKING:
    import httpx

MOST_REPLY_BYTES = 64 * 1024  # a reply of ids is under 1 KB, so this leaves room for a model's reasoning
MOST_TOKENS = 256
# Some servers know no schemas, and reasoning models refuse the other two fields.
FORMS = (("response_format", "temperature", "max_tokens"), ("temperature", "max_tokens"), ("response_format",))
# How servers refuse a field.
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.INTERNAL_SERVER_ERROR)


class ModelError(Exception):
    """The model gave no usable reply. The message quotes nothing that was sent or received, which may hold the key."""

    def __init__(self, fault: Fallback, cause: str) -> None:
        super().__init__(cause)
        self.fault = fault


class _Message(BaseModel):
    content: str


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


async def _read_completion(response: "httpx.Response") -> str:
    body = bytearray()
    async for chunk in response.aiter_raw():  # never unpacked, since a small body can unpack to any size
        body += chunk
        if len(body) > MOST_REPLY_BYTES:
            raise ModelError("oversized", f"its reply is over {MOST_REPLY_BYTES:,} bytes")
    try:
        return _Completion.model_validate_json(body).choices[0].message.content
    except ValidationError:
        raise ModelError("malformed", "its reply is no chat completion") from None


class ModelServer:
    """Asks for chat completions, in the form that the server last took. It follows no redirect."""

    def __init__(self, settings: Settings) -> None:
        import httpx

        from core.proxies import choose_proxy

        self._url = f"{settings.reader_url}/chat/completions"
        self._model, self._key, self._seconds = settings.reader_model, settings.reader_key, settings.reader_seconds
        self._proxy, self._tls = choose_proxy(self._url), httpx.create_ssl_context()
        self._form: tuple[str, ...] = FORMS[0]

    def complete(self, instructions: str, text: str, schema: Mapping[str, Any]) -> str:
        """Give the model's reply to a text, or raise a `ModelError` by the time limit."""
        reply: Future[str] = Future()

        def call() -> None:
            try:
                reply.set_result(asyncio.run(asyncio.wait_for(self._post(instructions, text, schema), self._seconds)))
            except Exception as error:
                reply.set_exception(error)

        # httpx limits each read and not their sum, so the call is a task that can be cancelled. It has a thread of its
        # own because the look-up of a host's name cannot.
        threading.Thread(target=call, name="reader", daemon=True).start()
        try:
            return reply.result(self._seconds)
        except ModelError:
            raise
        except TimeoutError:
            raise ModelError("slow", f"it took over {self._seconds:g} s (CARLORE_READER_SECONDS)") from None
        except Exception as error:  # a proxy's or TLS's errors are not all httpx's own
            raise ModelError("failed", f"the connection failed ({type(error).__name__})") from None

    async def _post(self, instructions: str, text: str, schema: Mapping[str, Any]) -> str:
        import httpx

        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        by_schema = {"type": "json_schema", "json_schema": {"name": "choice", "strict": True, "schema": schema}}
        options = {"response_format": by_schema, "temperature": 0, "max_tokens": MOST_TOKENS}
        headers = {"User-Agent": "Carlore", "Accept-Encoding": "identity"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key.get_secret_value()}"
        transport = httpx.AsyncHTTPTransport(verify=self._tls, proxy=self._proxy)
        async with httpx.AsyncClient(transport=transport, headers=headers, timeout=None) as client:
            clearly_refused = True
            for form in dict.fromkeys((self._form, *FORMS)):
                body = {"model": self._model, "messages": messages} | {name: options[name] for name in form}
                async with client.stream("POST", self._url, json=body) as response:
                    if response.is_success:
                        self._form = form if clearly_refused else self._form
                        return await _read_completion(response)
                if response.status_code not in _REFUSALS:
                    break
                clearly_refused &= response.is_client_error  # a server's error may pass, and must not cost the schema
        raise ModelError("failed", f"it answered with HTTP {response.status_code}")
