"""Sends what a handover leaves in the database: an agent's replies, and the news of a ticket."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Engine
from telegram.error import RetryAfter, TelegramError

from actions.wording import Wording
from bot.channels.telegram.answering import CHANNEL
from bot.channels.telegram.client import Sender, read_pause, was_not_delivered
from bot.channels.telegram.drawing import draw_keyboard, draw_staff_text, draw_text
from bot.channels.telegram.reading import Speaker, read_address
from bot.conversations import deliveries
from bot.conversations.deliveries import Delivery
from bot.conversations.transcript import Message, unpack_message
from bot.monitoring import Outage
from core.storage.database import DatabaseFaultError

LOOK_SECONDS = 1.0  # also Telegram's own pace for one chat
UNREACHABLE_PAUSE = timedelta(seconds=5)

logger = logging.getLogger(__name__)


class Deliverer:
    """Runs from the moment it is made. Several may share a database: each message is taken by one.

    A long message goes a part at a time, so that a pause or a restart between two parts repeats neither.
    """

    def __init__(self, database: Engine, outage: Outage, sender: Sender, wording: Wording) -> None:
        self._database, self._outage, self._sender, self._wording = database, outage, sender, wording
        self._closing = asyncio.Event()
        self._running = asyncio.create_task(self._run())

    async def close(self, patience: float) -> None:
        """Take no more messages, and give those in hand some seconds to arrive."""
        self._closing.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._running, patience)

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as sends:
            while not self._closing.is_set():
                for delivery in await self._take():
                    sends.create_task(self._deliver(delivery))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), LOOK_SECONDS)

    async def _take(self) -> list[Delivery]:
        try:
            return await asyncio.to_thread(deliveries.take_deliveries, self._database, CHANNEL)
        except DatabaseFaultError as error:
            self._outage.begin(str(error))
            return []

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            (speaker, reply_to), message = read_address(delivery.address), unpack_message(delivery.message)
            parts = self._draw(message, speaker)[delivery.parts_sent :]
            is_last = len(parts) == 1
            keyboard = (
                draw_keyboard(message, speaker.member, speaker.topic) if is_last and not speaker.is_anonymous else None
            )
            try:
                # One try: the database, and not this process, remembers to try again.
                await self._sender.send_part(speaker, parts[0], keyboard, reply_to, patience=0)
            except TelegramError as error:
                await asyncio.to_thread(self._settle_failure, delivery, error)
            else:
                settle = deliveries.finish_delivery if is_last else deliveries.advance_delivery
                await asyncio.to_thread(settle, self._database, delivery)
        except Exception:
            logger.exception("A handover's message could not be sent to Telegram.")

    def _draw(self, message: Message, speaker: Speaker) -> list[str]:
        if message.sender != "agent":
            return draw_text(message)
        footer = self._wording.say(message.language, "reply_to_staff") if speaker.in_group else ""
        return draw_staff_text(self._wording.say(message.language, "staff"), message.text, footer)

    def _settle_failure(self, delivery: Delivery, error: TelegramError) -> None:
        if was_not_delivered(error):
            pause = read_pause(error) if isinstance(error, RetryAfter) else UNREACHABLE_PAUSE
            deliveries.put_off_delivery(self._database, delivery, pause)
        else:
            logger.warning("A handover's message may not have reached Telegram: %s", error)
            deliveries.fail_delivery(self._database, delivery)
