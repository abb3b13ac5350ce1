"""The terminal as a channel."""

import io
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from anyio.from_thread import start_blocking_portal
from rich.console import Console
from rich.text import Text

from actions.plain_text import lay_out
from actions.replies import Block, Notice
from bot.channels import read_language_tag
from bot.conversations import MAX_MESSAGE_LENGTH, Bot, Message, Turn, open_bot
from core.language import Language
from core.settings import Settings

CHANNEL = "terminal"
TURN_TIMEOUT_SECONDS = 20  # a pipe cannot try again, and one user holds up nobody

_STYLES = {"heading": "bold", "hint": "dim", "draft": "italic", "safety": "bold red", "demo": "dim", "error": "red"}
_NUMBERED = ("demands", "solution", "quote", "citation", "checks", "chart", "comparison")


def run_chat(settings: Settings, *, as_json: bool) -> None:
    """Talk until standard input ends. The bot has a thread of its own, so that Ctrl-C reaches the prompt."""
    console = Console(highlight=False, soft_wrap=True)
    interactive = sys.stdin.isatty() and not as_json
    key, language = secrets.token_hex(16), find_locale_language()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(open_bot(settings)) as bot:
        bot.conversations.timeout, bot.conversations.hands_over = TURN_TIMEOUT_SECONDS, False
        if interactive:
            greeting = portal.call(partial(bot.conversations.send_command, CHANNEL, key, "greet", language=language))
            console.print("", draw_message(greeting.messages[0]), sep="\n")
            console.print(Text(bot.conversations.wording.say(language, "terminal_hint"), "dim"))
        for line in _prompt_lines() if interactive else _read_lines():
            turn = portal.call(_take_turn, bot, key, line, language)
            if as_json:
                print(turn.model_dump_json(), flush=True)
            else:
                console.print("", *map(draw_message, turn.messages), sep="\n")


def find_locale_language() -> Language:
    """Give the language to speak until the user has shown theirs."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return read_language_tag(locale)


def draw_message(message: Message) -> Text:
    """Style a message's plain text, and list below it the buttons that it does not number."""
    drawn = Text()
    for gap, block, text in lay_out(message):
        drawn += Text(gap) + _style_block(block, text)
    loose = message.list_loose_buttons()
    joint = "\n" if any(button.role == "question" for button in loose) else "  "
    if loose:
        drawn += Text("\n" if joint == "\n" else "\n\n")
        drawn += Text(joint).join(Text.assemble((f"[{each.number}] ", "bold cyan"), each.title) for each in loose)
    return drawn


async def _take_turn(bot: Bot, key: str, line: str, language: Language) -> Turn:
    if not bot.rasa.is_alive:
        await bot.rasa.restart()
    return await bot.conversations.send_text(CHANNEL, key, line, language=language)


def _style_block(block: Block, text: str) -> Text:
    style = _STYLES.get(block.kind, "yellow") if isinstance(block, Notice) else _STYLES.get(block.type, "")
    styled = Text(text, style)
    if block.type in _NUMBERED:
        styled.highlight_regex(r"(?m)^\d+\.", "bold cyan")
        styled.highlight_regex(r"(?m)(?<=”) — [^“”\n]*$|^ +— .*", "dim")
    elif block.type == "pinned":
        styled.highlight_regex(r"\A.*", "bold green")
    elif block.type == "post":
        styled.highlight_regex(r"\A.*", "bold green" if block.ending else "dim")
    return styled


def _prompt_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing and history)
    with suppress(EOFError):
        while True:
            yield input("\n> ")
    print()


def _read_lines() -> Iterator[str]:
    """Read lines, keeping no more of one than it takes to see that it is too long."""
    limit = MAX_MESSAGE_LENGTH + len("\r\n")
    while line := sys.stdin.readline(limit):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(limit)
        yield line.removesuffix("\n").removesuffix("\r")
