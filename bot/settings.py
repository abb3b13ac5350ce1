"""The settings of `carlore serve`, read from CARLORE_* environment variables."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AnyHttpUrl, BeforeValidator, Field, IPvAnyNetwork, PositiveInt, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

LogFormat = Literal["auto", "json", "text"]
LogLevel = Literal["debug", "info", "warning", "error"]

MAX_WAITING_TURNS = 64  # a few seconds of work, and room for 50 users who all write at once
MAX_DAYS = 36_500  # a century stands for "never", and far more would overflow a date


def _split_list(value: Any) -> Any:
    """Read `a,b`, `a b` and `["a", "b"]` alike."""
    if not isinstance(value, str):
        return value
    listed = value.strip()[1:-1] if value.strip().startswith("[") else value
    return re.findall(r"""[^\s,;，"']+""", listed)


def _name_origin(address: str) -> str:
    """Spell a site's address as a browser does in its Origin header."""
    if address == "*":
        return address
    try:
        url = AnyHttpUrl(address)
    except ValidationError:
        url = None
    if url is None or "*" in address:
        line = "{address} is not one site's address, such as https://forum.example.com"
        raise PydanticCustomError("origin", line, {"address": repr(address)})
    port = "" if url.port == {"http": 80, "https": 443}[url.scheme] else f":{url.port}"
    return f"{url.scheme}://{url.host}{port}"


Origin = Annotated[str, AfterValidator(_name_origin)]


class ServeSettings(BaseSettings):
    """Who may call the gateway and how often, what `serve` does on a schedule, and what it reports."""

    model_config = SettingsConfigDict(env_prefix="CARLORE_", env_ignore_empty=True, frozen=True)

    # With none, only pages on loopback may call: otherwise any site that the operator visits could read their forum.
    allowed_origins: Annotated[tuple[Origin, ...], NoDecode, BeforeValidator(_split_list)] = ()
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_split_list)] = Field(
        default="127.0.0.1,::1"
    )
    messages_per_minute: PositiveInt = 180  # of one conversation: room for a script, and far above any typist
    sessions_per_minute: PositiveInt = 120  # of one address: a whole office can start at once
    requests_per_minute: PositiveInt = 900  # of one address: that office in mid-conversation
    keep_days: float = Field(default=30, gt=0, le=MAX_DAYS)
    refresh_minutes: float = Field(default=0, ge=0, allow_inf_nan=False)
    max_waiting_turns: int = Field(default=MAX_WAITING_TURNS, ge=0)
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    log_format: LogFormat = "auto"
    log_level: LogLevel = "info"
