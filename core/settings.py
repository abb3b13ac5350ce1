"""The engine's settings, read from CARLORE_* environment variables."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Where Carlore keeps its state, and which encoder and weights it answers with."""

    model_config = SettingsConfigDict(env_prefix="CARLORE_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("carlore"))
    cache: Path = Field(default_factory=lambda: user_cache_path("carlore"))
    database_url: str | None = None
    redis_url: str | None = None
    encoder: str = "ibm-granite/granite-embedding-97m-multilingual-r2"
    weights: Literal["default", "paper", "no-embeddings"] = "default"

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

    @property
    def database(self) -> str:
        """The SQLAlchemy URL of the database."""
        return self.database_url or f"sqlite:///{self.home / 'carlore.db'}"
