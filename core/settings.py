"""The engine's settings, read from CARLORE_* environment variables."""

from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import CarloreError


class Settings(BaseSettings):
    """Where Carlore keeps its state, which encoder and weights it answers with, and how interests fade."""

    model_config = SettingsConfigDict(env_prefix="CARLORE_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("carlore"))
    cache: Path = Field(default_factory=lambda: user_cache_path("carlore"))
    database_url: str | None = None
    redis_url: str | None = None
    encoder: str = "ibm-granite/granite-embedding-97m-multilingual-r2"
    weights: Literal["default", "paper", "no-embeddings"] = "default"
    interest_half_life_weeks: float = Field(default=1.75, gt=0, allow_inf_nan=False)
    interest_intensity: float = Field(default=0.6, ge=0, le=1)  # plain frequency's share of an interest's weight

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

    @field_validator("interest_half_life_weeks", "interest_intensity", mode="wrap")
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
