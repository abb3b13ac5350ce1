"""Takes a channel's message to Rasa and brings back the reply: guards, buttons, turn-taking and the transcript."""

import asyncio
import logging
import re
import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Any, Literal, TypedDict, Unpack

from actions.answer_view import lead_with_stop, word_stop
from actions.context import Context
from actions.custom import describe_findings
from actions.outbox import Outbox, Outgoing
from actions.replies import Notice, NoticeKind, Reply, Slots, clean_text
from actions.wording import Wording
from bot.conversations import transcript
from bot.conversations.handover import LEAVE, Handover
from bot.conversations.queue import TURNS_AT_ONCE, BusyError, TurnQueue
from bot.conversations.store import (
    AlreadyStoredError,
    ButtonRecord,
    Conversation,
    ConversationStore,
    RetryKey,
    claim_reply,
)
from bot.conversations.tickets import OpenState
from bot.conversations.transcript import Message, Turn, unpack_message
from bot.monitoring import Outage, Tally, count_turn
from bot.rasa.process import RasaServer, RasaUnavailableError
from core.errors import CarloreError
from core.language import HAN, Language, detect_language
from core.query import MAX_QUESTION_LENGTH, Query
from core.storage.database import DatabaseFaultError
from core.storage.tables import read_clock

MAX_MESSAGE_LENGTH = MAX_QUESTION_LENGTH
MAX_LISTED_MESSAGES = 200
TURN_TIMEOUT_SECONDS = 8.0  # many times a usual turn, and about as long as a person waits

Command = Literal["greet", "help", "start_over", "name_car", "clear_car", "list_problems"]

# Longer numbers are cars (308), years or prices.
_BUTTON_NUMBER = re.compile(r"\[?([0-9]{1,2})[.\]。、]?")
_SLASH_COMMAND = re.compile(r"/[a-z_]+(@[\w.]+)?\s*(\{.*\})?", re.IGNORECASE | re.DOTALL | re.ASCII)
_BUTTON_ID = re.compile(r"[0-9a-f]{1,32}")

logger = logging.getLogger(__name__)


class Setting(TypedDict, total=False):
    """What a channel knows of a message's surroundings."""

    language: Language | None  # to use until the user shows theirs
    page_car: str | None  # the car of the page that the user writes from, and "" for a page without one
    address: str | None  # where the channel can send an agent's reply; it is kept only while a ticket is open
    retry_key: RetryKey | None  # a message that comes again with it gets its first turn, unless that one failed


@dataclass(frozen=True, slots=True)
class _Visit:
    """A conversation whose turn it is. `language` is its own, or else the channel's default.

    `parsed` is its typed message as parsed, with the context that parsed it. Every later step uses those two.
    """

    conversation: Conversation
    language: Language | None
    page_car: str | None
    deadline: float
    handover: OpenState | None
    history: list[dict[str, Any]]
    address: str | None
    retry_key: RetryKey | None
    tally: Tally
    parsed: tuple[Context, Query] | None = None

    @property
    def must_stop(self) -> bool:
        """Whether its message calls for the warning to stop, which then leads whatever the reply is."""
        return self.parsed is not None and self.parsed[1].urgency == "stop"


class ConversationService:
    """A channel names a conversation by its own name and a key of its choice, which is stored only as a hash.

    Bad input and a failure of Rasa get a reply, not an exception. A turn that raises BusyError or DatabaseFaultError
    has changed nothing. While a ticket is open, messages go to the staff and not to Rasa. Use the service from the
    event loop that opened it.
    """

    def __init__(
        self,
        store: ConversationStore,
        rasa: RasaServer,
        outbox: Outbox,
        wording: Wording,
        handover: Handover,
        queue: TurnQueue,
        take_context: Callable[[], Context],
    ) -> None:
        self.store, self.wording, self.handover = store, wording, handover
        self.timeout, self.hands_over = TURN_TIMEOUT_SECONDS, True
        self._rasa, self._outbox, self._take_context = rasa, outbox, take_context
        self._spare_places = asyncio.Semaphore(TURNS_AT_ONCE)  # for judging messages that found no place for a turn
        self.queue, self.outage = queue, Outage("database")

    async def open(self, channel: str, key: str) -> Conversation:
        """Start a conversation, unless it exists. Sending to a new key does so too."""
        return await asyncio.to_thread(self.store.open, channel, key)

    async def find(self, channel: str, key: str) -> Conversation | None:
        """Find a conversation without starting one."""
        return await asyncio.to_thread(self.store.find, channel, key)

    async def send_text(self, channel: str, key: str, text: str, **setting: Unpack[Setting]) -> Turn:
        """Answer typed text. A bare number presses that button of the last message that had buttons."""
        try:
            return await self._take_turn(channel, key, setting, partial(self._answer_text, text))
        except BusyError as error:
            if not self._spare_places.locked():
                async with self._spare_places:
                    if await self.must_stop(text):
                        error.warning = word_stop(self.wording, _guess_language(setting.get("language"), text))
            raise

    async def must_stop(self, text: str) -> bool:
        """Tell whether a message calls for the warning to stop."""
        parsed = await asyncio.to_thread(self._parse, text)
        return parsed is not None and parsed[1].urgency == "stop"

    def _parse(self, text: str) -> tuple[Context, Query] | None:
        """Take the turn's one snapshot, and parse its message. An engine that fails holds up no message."""
        try:
            context = self._take_context()
            return context, context.snapshot.parse(clean_text(text[:MAX_MESSAGE_LENGTH]))
        except CarloreError as error:
            logger.warning("A message could not be parsed: %s", error)
            return None

    def _read_control(self, car: str, language: Language) -> tuple[Context, Query]:
        """Take the snapshot for a button or a command, whose only words may be a car's name."""
        context = self._take_context()
        return context, context.read_car(car, language)

    async def press_button(self, channel: str, key: str, button_id: str, **setting: Unpack[Setting]) -> Turn:
        """Show what a button stands for. One that was not shown in this conversation has expired."""
        return await self._take_turn(channel, key, setting, partial(self._answer_press, button_id))

    async def has_button(self, channel: str, key: str, button_id: str) -> bool:
        """Tell whether a button is this conversation's, without taking a turn."""
        conversation = await self.find(channel, key)
        return bool(conversation and await self._find_button(conversation, button_id))

    async def send_command(
        self, channel: str, key: str, command: Command, car: str = "", **setting: Unpack[Setting]
    ) -> Turn:
        """Take a turn for a channel's own control, such as Telegram's /reset. `car` is the name for `name_car`."""
        return await self._take_turn(channel, key, setting, partial(self._answer_command, command, car))

    async def claim_reply(self, channel: str, key: str, retry_key: RetryKey) -> bool:
        """Tell a channel that is about to push its reply to a message whether it is the first to do so."""
        conversation = await self.open(channel, key)
        return await asyncio.to_thread(claim_reply, self.store.database, conversation.id, retry_key)

    async def end_handover(self, channel: str, key: str) -> None:
        """Close a conversation's ticket if it has one, after any turn under way, which may yet open one."""
        async with self.queue.admit((channel, key), self.timeout):
            conversation = await self.find(channel, key)
            if conversation and await self.read_handover(conversation.id):
                await asyncio.to_thread(self.handover.leave, conversation, None)

    async def read_handover(self, conversation_id: str) -> OpenState | None:
        """Give the state of a conversation's open ticket."""
        return await asyncio.to_thread(transcript.read_handover, self.store, conversation_id)

    async def list_messages(self, channel: str, key: str, after: int = 0) -> list[Message]:
        """List up to MAX_LISTED_MESSAGES of a conversation's messages that follow an id, the user's too."""
        conversation = await self.find(channel, key)
        if conversation is None:
            return []
        records = await asyncio.to_thread(self.store.list_messages, conversation, after, MAX_LISTED_MESSAGES)
        return [unpack_message(record) for record in records]

    async def delete_older_than(self, age: timedelta) -> int:
        """Delete older messages, and idle conversations from Rasa's tracker store too. Count those conversations."""
        time = read_clock() - age
        # Rasa's side goes first: after a crash between the two, the next run still knows whom to delete.
        idle = await asyncio.to_thread(self.store.list_idle, time)
        await asyncio.to_thread(self._rasa.trackers.delete_conversations, idle)
        return await asyncio.to_thread(self.store.delete_before, time)

    async def _take_turn(
        self, channel: str, key: str, setting: Setting, answer: Callable[[_Visit], Awaitable[Turn]]
    ) -> Turn:
        """Wait for a conversation's turn, and answer a message unless its retry key has had an answer."""
        read = partial(transcript.read_state, self.store, channel, key, setting.get("retry_key"))
        with count_turn(channel) as tally:
            try:
                async with self.queue.admit((channel, key), self.timeout) as deadline:
                    while (standing := await asyncio.to_thread(read)).earlier is None:
                        with suppress(AlreadyStoredError):  # by a replica that shares no lock with this one
                            return await answer(_make_visit(standing, setting, deadline, tally))
                    tally.outcome = "repeated"
                    return standing.earlier
            except BusyError:
                tally.outcome = "busy"
                raise
            except DatabaseFaultError as error:
                self.outage.begin(str(error))
                raise

    async def _answer_text(self, text: str, visit: _Visit) -> Turn:
        number = _BUTTON_NUMBER.fullmatch(unicodedata.normalize("NFKC", clean_text(text[:MAX_MESSAGE_LENGTH])))
        visit = visit if number else replace(visit, parsed=await asyncio.to_thread(self._parse, text))
        if len(text) > MAX_MESSAGE_LENGTH:
            spoken = _guess_language(visit.language, text[:MAX_MESSAGE_LENGTH])
            return await self._decline(visit, None, "refused", "too_long", spoken)
        text = clean_text(text)
        if all(unicodedata.category(character)[0] in "CZ" for character in text):
            return await self._decline(visit, None, "refused", "blank")
        if visit.handover:
            warning = self._word_warning(_guess_language(visit.language, text)) if visit.must_stop else None
            pass_on = partial(self.handover.pass_on, visit.conversation, text, visit.address, visit.retry_key, warning)
            if turn := await asyncio.to_thread(pass_on):
                return turn
            visit = replace(visit, handover=None)
        if number:
            buttons = await asyncio.to_thread(self.store.list_latest_buttons, visit.conversation)
            if button := next((button for button in buttons if button.number == int(number[1])), None):
                return await self._press(visit, button)
            return await self._decline(visit, text, "refused", "no_such_item" if buttons else "ask_first")
        if _SLASH_COMMAND.fullmatch(text):
            return await self._decline(visit, text, "refused", "no_commands")
        if visit.parsed is None:
            visit.tally.outcome = "failed"
            return await self._decline(visit, text, "error", "unavailable", _guess_language(visit.language, text))
        # Rasa obeys a message that starts with a slash.
        return await self._converse(visit, text, re.sub("^/", "／", text))

    async def _answer_press(self, button_id: str, visit: _Visit) -> Turn:
        if button := await self._find_button(visit.conversation, button_id):
            return await self._press(visit, button)
        return await self._decline(visit, None, "expired", "expired")

    async def _answer_command(self, command: Command, car: str, visit: _Visit) -> Turn:
        if visit.handover and command == "start_over":
            await asyncio.to_thread(self.handover.leave, visit.conversation, None)
            visit = replace(visit, handover=None)
        return await self._converse(visit, None, f"/{command}", car=clean_text(car[:MAX_MESSAGE_LENGTH]))

    async def _find_button(self, conversation: Conversation, button_id: str) -> ButtonRecord | None:
        if not _BUTTON_ID.fullmatch(button_id):
            return None
        return await asyncio.to_thread(self.store.find_button, conversation, button_id)

    async def _press(self, visit: _Visit, button: ButtonRecord) -> Turn:
        if button.target == LEAVE:
            return await asyncio.to_thread(self.handover.leave, visit.conversation, button.title, visit.retry_key)
        return await self._converse(visit, button.title, "/press", pressed=button.target)

    async def _converse(self, visit: _Visit, said: str | None, text: str, car: str = "", pressed: Any = None) -> Turn:
        if visit.handover:
            return await self._record(visit, None, self.handover.word_refusal(visit.language or "en", "paused"))
        try:
            async with asyncio.timeout_at(visit.deadline):
                outgoing = await self._call_rasa(visit, text, car, pressed)
        except (RasaUnavailableError, TimeoutError) as error:
            logger.warning("Rasa gave no reply: %s.", str(error) or "it took too long")
            visit.tally.outcome = "failed"
            # A button's title may be a thread's, and with no reply to cite that thread it could not be forgotten.
            kept = None if pressed else said
            return await self._decline(visit, kept, "error", "unavailable", _guess_language(visit.language, said or ""))
        slots, turns, language = outgoing.slots, visit.conversation.turns + 1, outgoing.reply.language
        after = replace(visit.conversation, language=language, car=slots.car, topic=slots.topic, turns=turns)
        must_stop = visit.must_stop or outgoing.reply.says_stop
        if outgoing.request == "person":
            if self.hands_over:
                warning = self._word_warning(language) if must_stop else None
                return await asyncio.to_thread(
                    self.handover.ask_for_person, after, said, outgoing.asked, visit.address, visit.retry_key, warning
                )
            outgoing = replace(outgoing, reply=self.handover.word_refusal(language, "not_here"))
        if must_stop:
            outgoing = replace(outgoing, reply=lead_with_stop(self.wording, outgoing.reply))
        return await asyncio.to_thread(
            transcript.record_turn, self.store, after, said, outgoing, visit.retry_key, pressed=bool(pressed)
        )

    async def _call_rasa(self, visit: _Visit, text: str, car: str, pressed: Any) -> Outgoing:
        parsed = visit.parsed or await asyncio.to_thread(self._read_control, car, visit.language or "en")
        # By the number, Rasa knows to undo a turn that it took and that we then failed to store.
        standing = {"number": visit.conversation.turns, "history": visit.history}
        with self._outbox.expect(*parsed) as turn:
            metadata = {"turn": turn.id, "language": visit.language, "page_car": visit.page_car, "pressed": pressed}
            findings = describe_findings(turn.said, turn.context.phrases)
            uttered = await self._rasa.send(visit.conversation.id, text, findings, metadata | standing)
        if turn.outgoing is None or not any(each.get("custom") == {"reply": turn.id} for each in uttered):
            raise RasaUnavailableError("its action failed")
        return turn.outgoing

    def _word_warning(self, language: Language) -> Reply:
        """Word the warning to stop as a message of its own, since a channel draws a handover's lines as asides."""
        return Reply(language=language, blocks=(word_stop(self.wording, language),))

    async def _decline(
        self, visit: _Visit, said: str | None, kind: NoticeKind, line: str, language: Language | None = None
    ) -> Turn:
        language = language or visit.language or "en"
        notice = Notice(kind=kind, text=self.wording.say(language, line, limit=f"{MAX_MESSAGE_LENGTH:,}"))
        return await self._record(visit, said, Reply(language=language, blocks=(notice,)))

    async def _record(self, visit: _Visit, said: str | None, reply: Reply) -> Turn:
        """Store a turn that changes nothing of the conversation."""
        outgoing = Outgoing(lead_with_stop(self.wording, reply) if visit.must_stop else reply, {}, Slots())
        turn = await asyncio.to_thread(
            transcript.record_turn, self.store, visit.conversation, said, outgoing, visit.retry_key
        )
        return turn.model_copy(update={"handover": visit.handover})


def _make_visit(standing: transcript.ConversationState, setting: Setting, deadline: float, tally: Tally) -> _Visit:
    page_car = setting.get("page_car")
    return _Visit(
        standing.conversation,
        standing.conversation.language or setting.get("language"),
        page_car and clean_text(page_car[:MAX_MESSAGE_LENGTH]),
        deadline,
        standing.handover,
        standing.history,
        setting.get("address"),
        setting.get("retry_key"),
        tally,
    )


def _guess_language(spoken: Language | None, text: str) -> Language:
    """Tell the language of a text that the parser has not seen, going by the conversation unless it is a phrase."""
    return detect_language(text) if HAN.search(text) or len(text.split()) > 2 else spoken or "en"
