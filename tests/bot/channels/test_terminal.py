"""`carlore chat`."""

import json
import os
import subprocess
import sys

import psutil

from bot.channels.terminal import draw_message

CHAT = [sys.executable, "-c", "from bot.cli import main; main()", "chat", "--json"]


def test_a_pipe_gets_one_json_line_a_line_and_a_killed_chat_leaves_no_process(bot, chat, demo_settings):
    lines = ["\ufeff迈腾 异响\r".encode(), b"1", b"", b"x" * 100_000, b"\xff\xfe", "那帕萨特呢\u2028".encode()]
    variables = os.environ | {"CARLORE_HOME": str(demo_settings.home)}
    with subprocess.Popen(CHAT, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.stdin.write(b"\n".join([*lines, b""]))
            process.stdin.flush()
            turns = [json.loads(process.stdout.readline()) for _ in lines]
            children = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
        assert process.stdout.read() == b""

    messages = [turn["messages"][0] for turn in turns]
    assert turns[0]["slots"] == {"car": "迈腾", "topic": "异响"}
    assert messages[0]["buttons"][0]["title"] in messages[1]["text"].splitlines()[0]
    assert [message["blocks"][0].get("kind") for message in messages[2:4]] == ["refused", "refused"]
    assert turns[-1]["slots"] == {"car": "帕萨特", "topic": "异响"}
    rasa = children[-1]
    assert not psutil.wait_procs([rasa], 20)[1]


def test_the_terminal_shows_each_buttons_number_once(chat):
    for text in ("迈腾 异响", "6", "怎么用"):
        drawn = draw_message(chat.say(text).message).plain
        for button in chat.message.buttons:
            assert (
                drawn.count(f"{button.number}. {button.title}") + drawn.count(f"[{button.number}] {button.title}") == 1
            )


def test_markup_stays_text(chat):
    assert "[bold]zorblat[/bold]" in draw_message(chat.say("[bold]zorblat[/bold]").message).plain
