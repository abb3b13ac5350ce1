"""The queue of turns."""

import asyncio

import pytest

from bot.conversations.queue import TURNS_AT_ONCE, BusyError, TurnQueue


def test_a_turn_that_waits_too_long_is_busy_and_frees_its_place_in_the_queue():
    async def crowd():
        queue, done = TurnQueue(None), asyncio.Event()
        queue.max_waiting = 1

        async def take_turn(conversation, seconds=60):
            async with queue.admit(conversation, seconds):
                await done.wait()

        # One sender's backlog takes no more than its one place.
        turns = [asyncio.create_task(take_turn(each)) for each in [*range(TURNS_AT_ONCE), 0, 0, 0]]
        await asyncio.sleep(0)
        with pytest.raises(BusyError):
            await take_turn("impatient", 0.01)
        turns.append(asyncio.create_task(take_turn("patient")))
        await asyncio.sleep(0)
        done.set()
        await asyncio.gather(*turns)

    asyncio.run(crowd())
