"""How fast interests fade, read from CARLORE_* environment variables."""

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import CarloreError


class InterestSettings(BaseSettings):
    """The half-life of an interest, and the share of its weight that comes from plain frequency."""

    model_config = SettingsConfigDict(env_prefix="CARLORE_", env_ignore_empty=True, frozen=True)

    interest_half_life_weeks: float = Field(default=1.75, gt=0, allow_inf_nan=False)
    interest_intensity: float = Field(default=0.6, ge=0, le=1)


def load_interest_settings() -> InterestSettings:
    """Read the settings, and name a bad one in one line."""
    try:
        return InterestSettings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"CARLORE_{str(problem['loc'][0]).upper()}"
        raise CarloreError(f"{name} cannot be {problem['input']!r}: {problem['msg']}.") from error
