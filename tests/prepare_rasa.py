"""Installs and trains Rasa into the cache, ahead of the tests that start it. They meet any failure again."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rasa.environment import ensure_environment, ensure_model
from core.settings import Settings


async def prepare(settings):
    await ensure_model(await ensure_environment(settings), settings)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        asyncio.run(prepare(Settings(home=Path(home))))
