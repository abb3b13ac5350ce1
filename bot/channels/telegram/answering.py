"""Takes a request or a press to the conversation service, and its reply to the chat."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from telegram import BotCommand, ForceReply
from telegram.constants import BotCommandLimit

from actions.replies import Notice, Reply
from actions.wording import Wording
from bot.channels.telegram.client import Sender
from bot.channels.telegram.drawing import (
    VOTE_SIGNS,
    Span,
    draw_keyboard,
    draw_text,
    list_clipped_choices,
    mark_vote,
    shorten_label,
    write_messages,
)
from bot.channels.telegram.moves import Moves
from bot.channels.telegram.reading import COMMANDS, Press, Request, Speaker, write_address
from bot.conversations import MAX_MESSAGE_LENGTH, Bot, Command, Setting, Turn
from bot.conversations.queue import BusyError
from core.language import HAN, Language
from core.storage.database import DatabaseFaultError

CHANNEL = "telegram"
# A turn's time limit starts when the service gets it. So a backlog waits here, and leaves Rasa time for the website.
MAX_TURNS_AT_ONCE = 4

_SERVICE_COMMANDS: dict[str | None, Command] = {"start": "greet", "help": "help", "reset": "start_over"}


class Answerer:
    """Gives each request one reply, and each press one edit, however often and wherever its update arrives."""

    def __init__(self, bot: Bot, sender: Sender, wording: Wording, moves: Moves) -> None:
        self._service, self._engine, self._sender, self._wording = bot.conversations, bot.engine, sender, wording
        self.moves, self._turns = moves, asyncio.Semaphore(MAX_TURNS_AT_ONCE)

    async def answer_request(self, request: Request) -> None:
        """Answer a message or a command."""
        async with self._apologise_for_faults(request.speaker, _guess_language(request), request.message_id):
            await self._answer_request(replace(request, speaker=await self.moves.trace(request.speaker)))

    async def _answer_request(self, request: Request) -> None:
        if request.is_wordless:
            await self._remark(request, "text_only")
        elif (
            request.command not in (None, "ask", "car") and request.text and await self._service.must_stop(request.text)
        ):
            await self._converse(replace(request, command=None))  # as in "/help my brakes have gone"
        elif request.command == "cancel" and await self._has_ticket(request.speaker):
            await self._converse(replace(request, text="/cancel"))
        elif request.command in _SERVICE_COMMANDS:
            await self._converse(request, _SERVICE_COMMANDS[request.command])
        elif request.command == "car":
            await self._choose_car(request)
        elif request.command == "id" and request.speaker.in_group:
            await self._remark(request, "group_id", id=request.speaker.chat)
        elif request.command not in (None, "ask"):
            await self._remark(request, "unknown_command")
        elif request.text:
            await self._converse(request)
        else:
            await self._remark(request, "ask_what", asks=True)

    async def answer_press(self, press: Press) -> None:
        """Show what a button stands for in place of its message. A failure, a vote or a handover leaves it standing."""
        async with self._apologise_for_faults(press.speaker, press.language, press.message_id):
            await self._answer_press(replace(press, speaker=await self.moves.trace(press.speaker)))

    async def _answer_press(self, press: Press) -> None:
        speaker, message_id = press.speaker, press.message_id
        setting = Setting(
            language=press.language, address=write_address(speaker, message_id), retry_key=press.retry_key
        )
        ask = partial(self._service.press_button, CHANNEL, speaker.key, press.button_id, **setting)
        turn = await self._take_turn(speaker, ask)
        if not await self._claim_reply(press):
            return
        if press.keyboard and turn.request in VOTE_SIGNS:
            await self._sender.edit_keyboard(speaker, mark_vote(press.keyboard, press.button_id), message_id)
        for reply in turn.messages:
            parts = draw_text(reply, list_clipped_choices(reply))
            keyboard = draw_keyboard(reply, speaker.member, speaker.topic)
            is_notice = not reply.buttons and all(isinstance(block, Notice) for block in reply.blocks)
            # Another fix takes the place of the recorded one, and so of the message that names it.
            if turn.request not in (None, "fixed") or is_notice:
                await self._sender.send(speaker, parts, keyboard, message_id)
            else:
                await self._sender.edit(speaker, parts, keyboard, message_id)

    async def ask_to_wait(self, request: Request) -> None:
        """Say that messages come too fast."""
        await self._remark(replace(request, speaker=await self.moves.trace(request.speaker)), "too_fast")

    async def _remark(self, request: Request, line: str, *, asks: bool = False, **values: object) -> None:
        """Say a line of the channel's own. If it `asks`, the member's next message in a group is a reply to it."""
        language = await self.find_language(request.speaker, _guess_language(request))
        parts = write_messages([Span(self._wording.say(language, line, **values), live=True)])
        markup = ForceReply(selective=True) if asks and request.speaker.in_group else None
        if await self._claim_reply(request):
            await self._sender.send(request.speaker, parts, markup, request.message_id)

    async def find_language(self, speaker: Speaker, default: Language | None) -> Language:
        """Give the language of a speaker's conversation."""
        conversation = await self._service.find(CHANNEL, (await self.moves.trace(speaker)).key)
        return (conversation and conversation.language) or default or "en"

    @asynccontextmanager
    async def _apologise_for_faults(
        self, speaker: Speaker, language: Language | None, reply_to: int
    ) -> AsyncIterator[None]:
        try:
            yield
        except (BusyError, DatabaseFaultError) as error:
            language, warning = language or "en", error.warning if isinstance(error, BusyError) else None
            apology = Notice(kind="error", text=self._service.wording.say(language, "unavailable"))
            reply = Reply(language=language, blocks=(warning, apology) if warning else (apology,))
            await self._sender.send(speaker, draw_text(reply), None, reply_to)

    async def _claim_reply(self, update: Request | Press) -> bool:
        return await self._service.claim_reply(CHANNEL, update.speaker.key, update.retry_key)

    async def _has_ticket(self, speaker: Speaker) -> bool:
        conversation = await self._service.find(CHANNEL, speaker.key)
        return bool(conversation and await self._service.read_handover(conversation.id))

    async def _choose_car(self, request: Request) -> None:
        name = request.text[:MAX_MESSAGE_LENGTH]
        any_car = {word for lines in self._wording.lines.values() for word in lines["any_car"].casefold().split("|")}
        if not name:
            conversation = await self._service.find(CHANNEL, request.speaker.key)
            car = conversation and conversation.car
            await self._remark(request, "current_car" if car else "which_car", asks=not car, car=car)
        elif name.casefold() in map(str.strip, any_car):
            await self._converse(request, "clear_car")
        elif await asyncio.to_thread(lambda: self._engine.knowledge.resolve_cars(name)):
            await self._converse(request, "name_car", name)
        elif await self._service.must_stop(name):
            await self._converse(request)
        else:
            await self._remark(request, "unknown_car")

    async def _converse(self, request: Request, command: Command | None = None, car: str = "") -> None:
        speaker, service = request.speaker, self._service
        address = write_address(speaker, request.message_id)
        setting = Setting(language=request.language, address=address, retry_key=request.retry_key)
        if command:
            ask = partial(service.send_command, CHANNEL, speaker.key, command, car, **setting)
        else:
            ask = partial(service.send_text, CHANNEL, speaker.key, request.text, **setting)
        turn = await self._take_turn(speaker, ask)
        if not await self._claim_reply(request):
            return
        for reply in turn.messages:
            guide = self._write_guide(request, reply)
            # A press names the person behind an anonymous member, and so cannot be told from a stranger's.
            if speaker.is_anonymous:
                footer = self._wording.say(reply.language, "reply_with_number") if reply.buttons else ""
                parts, keyboard = draw_text(reply, reply.list_loose_buttons(), guide, footer), None
            else:
                parts = draw_text(reply, list_clipped_choices(reply), guide)
                keyboard = draw_keyboard(reply, speaker.member, speaker.topic)
            await self._sender.send(speaker, parts, keyboard, request.message_id)

    async def _take_turn(self, speaker: Speaker, ask: Callable[[], Awaitable[Turn]]) -> Turn:
        async with self._sender.show_typing(speaker), self._turns:
            return await ask()

    def _write_guide(self, request: Request, reply: Reply) -> str:
        lines = []
        if request.command == "help":
            lines += [f"/{each.command} – {each.description}" for each in list_menu(self._wording, reply.language)]
        if request.command in ("start", "help") and request.speaker.in_group:
            lines.append(self._wording.say(reply.language, "in_groups"))
        return "\n".join(lines)


def list_menu(wording: Wording, language: Language) -> list[BotCommand]:
    """List the commands with what each does."""
    limit = BotCommandLimit.MAX_DESCRIPTION
    return [BotCommand(name, shorten_label(wording.say(language, f"menu_{name}"), limit)) for name in COMMANDS]


def _guess_language(request: Request) -> Language | None:
    return "zh" if HAN.search(request.text) else request.language
