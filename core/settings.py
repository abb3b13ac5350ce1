"""The engine's settings, read from CARLORE_* environment variables."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import CarloreError

MOST_READER_SECONDS = 60  # a proxy or a browser in front gives up at about this


class Settings(BaseSettings):
    """Where Carlore keeps its state, which encoder, weights and reader it answers with, and how interests fade."""

    model_config = SettingsConfigDict(
        env_prefix="CARLORE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    home: Path = Field(default_factory=lambda: user_data_path("carlore"))
    cache: Path = Field(default_factory=lambda: user_cache_path("carlore"))
    database_url: str | None = None
    redis_url: str | None = None
    encoder: str = "ibm-granite/granite-embedding-97m-multilingual-r2"
    weights: Literal["default", "paper", "no-embeddings"] = "default"
    interest_half_life_weeks: float = Field(default=1.75, gt=0, allow_inf_nan=False)
    interest_intensity: float = Field(default=0.6, ge=0, le=1)  # plain frequency's share of an interest's weight
    reader_url: str | None = None
    reader_model: str | None = None
    reader_key: SecretStr | None = None
    reader_seconds: float = Field(default=4, gt=0, le=MOST_READER_SECONDS)

    @field_validator("home", "cache")
    @classmethod
    def _make_absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        try:
            if url is None or ((parts := urlsplit(url)).scheme in ("redis", "rediss") and parts.port != 0):
                return url
        except ValueError:
            pass
        raise PydanticCustomError("redis_url", "must look like redis://:password@host:6379/0, or rediss:// for TLS")

    @field_validator("reader_url")
    @classmethod
    def _check_reader_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        with suppress(ValueError):
            # A password or a query could hold a key, and addresses are logged.
            if re.fullmatch(r"https?://[^\s@?#]+", url) and (parts := urlsplit(url)).hostname and parts.port != 0:
                return url.rstrip("/").removesuffix("/chat/completions")
        raise PydanticCustomError("reader_url", "must look like http://127.0.0.1:8080/v1, with no password or query")

    @field_validator("reader_model")
    @classmethod
    def _require_reader_model(cls, model: str | None, info: ValidationInfo) -> str | None:
        if info.data.get("reader_url") and not model:
            raise PydanticCustomError("reader_model", "must name a model, since CARLORE_READER_URL is set")
        return model

    @field_validator("reader_key")
    @classmethod
    def _check_reader_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[!-~]+", key.get_secret_value().strip()):
            raise PydanticCustomError("reader_key", "must be one word of ASCII letters, digits and signs")
        return key and SecretStr(key.get_secret_value().strip())

    @field_validator("interest_half_life_weeks", "interest_intensity", "reader_seconds", mode="wrap")
    @classmethod
    def _name_bad_number(cls, value: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return check(value)
        except ValidationError as error:
            name = f"CARLORE_{info.field_name}".upper()
            raise CarloreError(f"{name} cannot be {value!r}: {error.errors()[0]['msg']}.") from error

    @property
    def database(self) -> str:
        """The SQLAlchemy URL of the database."""
        return self.database_url or f"sqlite:///{self.home / 'carlore.db'}"
