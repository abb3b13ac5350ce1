"""The channel's settings, from CARLORE_TELEGRAM_* environment variables, and its menu."""

import hmac
import re

from pydantic import Field, HttpUrl, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from telegram import BotCommand
from telegram.constants import BotCommandLimit

from actions.wording import Wording
from bot.channels.telegram.drawing import shorten_label
from bot.channels.telegram.reading import COMMANDS
from core.errors import CarloreError
from core.language import Language

WEBHOOK_PATH = "/telegram/webhook"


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


def read_settings() -> TelegramSettings:
    """Read the settings, and name a wrong one without quoting it."""
    try:
        return TelegramSettings()
    except ValidationError as error:
        problem = error.errors()[0]
    cause = problem["msg"].removeprefix("Value error, ")
    raise CarloreError(f"CARLORE_TELEGRAM_{str(problem['loc'][0]).upper()}: {cause}.")


def list_menu(wording: Wording, language: Language) -> list[BotCommand]:
    """List the commands with what each does."""
    limit = BotCommandLimit.MAX_DESCRIPTION
    return [BotCommand(name, shorten_label(wording.say(language, f"menu_{name}"), limit)) for name in COMMANDS]
