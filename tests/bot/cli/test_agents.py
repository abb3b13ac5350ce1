"""`carlore agents`."""

import pytest
from typer.testing import CliRunner

from bot.cli.agents import commands
from bot.conversations.agents import start_session
from core.errors import CarloreError
from core.storage import open_store


def run(*arguments, password=""):
    return CliRunner().invoke(commands, ["agents", *arguments], input=password, catch_exceptions=False).output


def test_an_account_is_added_listed_changed_and_removed(settings):
    database = open_store(settings).database
    assert "carlore agents add" in run("list")
    run("add", "小王", password="ｐａｓｓ word 1\r\n")
    assert run("list").startswith("小王\t") and run("list").endswith("\toffline\n")
    assert start_session(database, "小王", "pass word 1")
    assert run("list").endswith("\tonline\n")
    run("passwd", "小王", password="pass word 2")
    assert start_session(database, "小王", "pass word 1") is None
    assert start_session(database, "小王", "pass word 2")
    run("remove", "小王")
    assert start_session(database, "小王", "pass word 2") is None


def test_a_mistake_gets_one_line(settings):
    run("add", "amy", password="long enough")
    for arguments, password, line in [
        (("add", "AMY"), "long enough", "already"),
        (("add", "<b>"), "long enough", "A name has"),
        (("add", "x" * 41), "long enough", "A name has"),
        (("add", "bo"), "", "A password has"),
        (("passwd", "amy"), "x" * 257, "A password has"),
        (("passwd", "bo"), "long enough", "no agent named 'bo'"),
        (("remove", "bo\udcff"), "", "no agent named"),
    ]:
        with pytest.raises(CarloreError, match=line):
            run(*arguments, password=password)
