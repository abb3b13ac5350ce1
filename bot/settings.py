"""The settings of `carlore serve` and of its Telegram channel, read from CARLORE_* environment variables."""

import base64
import hmac
import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from core.errors import CarloreError

LogFormat = Literal["auto", "json", "text"]
LogLevel = Literal["debug", "info", "warning", "error"]

MAX_WAITING_TURNS = 64  # a few seconds of work, and room for 50 users who all write at once
MAX_DAYS = 36_500  # a century stands for "never", and far more would overflow a date
WEBHOOK_PATH = "/telegram/webhook"
SIGNING_KEY_BYTES = range(24, 65)  # as Standard Webhooks has it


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


def _decode_signing_keys(secret: SecretStr | None) -> list[bytes]:
    """Read one secret of Standard Webhooks, or several while one replaces another."""
    if secret is None:
        return []
    written = [each.removeprefix("whsec_").rstrip("=") for each in _split_list(secret.get_secret_value())]
    try:
        keys = [base64.b64decode(each + "=" * (-len(each) % 4), validate=True) for each in written]
    except ValueError:
        keys = []
    if not keys or any(len(key) not in SIGNING_KEY_BYTES for key in keys):
        line = "it must be 24 to 64 random bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)"
        raise PydanticCustomError("secret", line)
    return keys


class ServeSettings(BaseSettings):
    """Who may call the gateway and how often, what `serve` does on a schedule, and what it reports."""

    model_config = SettingsConfigDict(
        env_prefix="CARLORE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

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
    help_desk_url: SecretStr | None = None  # its user, path or query may be a credential
    help_desk_secret: SecretStr | None = None
    discourse_webhook_secret: SecretStr | None = Field(default=None, min_length=12)  # Discourse's own minimum
    discourse_reply_in: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_list)] = ()
    discourse_review: bool = True
    discourse_url: str = Field(default="", validate_default=True)

    @field_validator("discourse_url")
    @classmethod
    def _require_forum(cls, url: str, info: ValidationInfo) -> str:
        if not url and (info.data.get("discourse_webhook_secret") or info.data.get("discourse_reply_in")):
            raise PydanticCustomError("forum", "the webhook and the replies need the forum's address")
        return url

    @field_validator("help_desk_url")
    @classmethod
    def _check_help_desk_url(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            return None if url is None else SecretStr(str(HttpUrl(url.get_secret_value())))
        except ValidationError:
            raise PydanticCustomError("url", "it must look like https://desk.example.com/carlore") from None

    @field_validator("help_desk_secret")
    @classmethod
    def _check_help_desk_secret(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if "help_desk_url" in info.data and bool(info.data["help_desk_url"]) != bool(_decode_signing_keys(secret)):
            raise PydanticCustomError("pair", "set both this and CARLORE_HELP_DESK_URL, or neither")
        return secret

    @property
    def help_desk_keys(self) -> list[bytes]:
        """The keys that sign the help desk's events."""
        return _decode_signing_keys(self.help_desk_secret)


def _derive_secret(token: SecretStr | None) -> SecretStr:
    """Make a secret that every replica of a bot arrives at, and that tells nothing of the token."""
    return SecretStr(hmac.new((token or SecretStr("")).get_secret_value().encode(), b"webhook", "sha256").hexdigest())


class TelegramSettings(BaseSettings):
    """Which bot to be, and how its updates arrive."""

    model_config = SettingsConfigDict(
        env_prefix="CARLORE_TELEGRAM_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    token: SecretStr | None = None
    api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr = Field(default_factory=lambda settings: _derive_secret(settings.get("token")))
    messages_per_minute: PositiveInt = 30  # presses count too, and a quick reader makes one every few seconds
    source_groups: Annotated[frozenset[int], NoDecode] = frozenset()

    @field_validator("source_groups", mode="before")
    @classmethod
    def _split_groups(cls, groups: Any) -> Any:
        names = groups.replace(",", " ").split() if isinstance(groups, str) else list(map(str, groups))
        if not all(re.fullmatch(r"-[1-9][0-9]{0,17}", name) for name in names):
            raise ValueError("list groups' ids, such as -1001234567890. Send /id@your_bot in a group to see its id")
        return names

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        # Telegram's own examples write `bot` before the token, and it gets copied along.
        found = re.fullmatch(r"\s*(?:bot)?(\d+:[\w-]+)\s*", token.get_secret_value(), re.ASCII)
        if found is None:
            raise ValueError("this is not a bot token. Copy it whole from @BotFather: digits, a colon, then letters")
        return SecretStr(found[1])

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("Telegram takes up to 256 of A-Z, a-z, 0-9, _ and -")
        return secret

    @property
    def api_base(self) -> str:
        """The address that a token and a method are added to."""
        return f"{str(self.api_url).rstrip('/').removesuffix('/bot')}/bot"

    @property
    def webhook(self) -> str | None:
        """The route's public address, whether the setting names the site or the route."""
        if self.webhook_url is None:
            return None
        return str(self.webhook_url).rstrip("/").removesuffix(WEBHOOK_PATH) + WEBHOOK_PATH


def read_telegram_settings() -> TelegramSettings:
    """Read Telegram's settings, and name a wrong one without quoting it."""
    try:
        return TelegramSettings()
    except ValidationError as error:
        problem = error.errors()[0]
    cause = problem["msg"].removeprefix("Value error, ")
    raise CarloreError(f"CARLORE_TELEGRAM_{str(problem['loc'][0]).upper()}: {cause}.")
