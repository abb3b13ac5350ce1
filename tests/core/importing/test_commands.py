import json
import signal
import subprocess
import sys

from typer import Typer
from typer.testing import CliRunner

from bot.cli import register_commands
from core.importing import import_files

KILL_WHILE_SAVING = """
import os, signal, sys
from pathlib import Path
from sqlalchemy import event
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store

store = open_store(Settings())

@event.listens_for(store.database, "commit")
def kill(connection):
    os.kill(os.getpid(), signal.SIGKILL)

import_files(store, [Path(sys.argv[1])])
"""


def run(*arguments):
    register_commands(app := Typer())
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_dry_run_shows_the_mapping_and_threads_as_inert_text(store, write):
    path = write("a.csv", "编号,Betreff,\x1b[2Jx\n1,迈腾异响,a\n2,,")
    result = run("import", path, "--dry-run", "--map", "title=Betreff")
    assert "title=Betreff, id=编号; not read:" in result.stdout
    assert "1: 迈腾异响" in result.stdout
    assert "1 added, 0 updated, 0 unchanged, 1 skipped" in result.stdout
    assert "(no title or text): line 3" in result.stderr
    assert "\x1b" not in result.output
    assert (store.has_threads(), store.read_revision()) == (False, 0)


def test_what_is_forgotten_is_skipped_by_the_next_import_and_not_exported(store, write):
    path = write(
        "a.jsonl", [{"id": 1, "title": "a"}, {"id": 2, "title": "异响", "replies": [{"body": "b", "author": "bo"}]}]
    )
    run("import", path, "--source", "cars")
    assert run("forget", "--thread", "1").stdout == "Forgot 1 thread and 0 replies.\n"
    assert run("forget", "--author", "bo").stdout == "Forgot 0 threads and 1 reply.\n"
    again = run("import", path, "--source", "cars")
    assert again.stdout == "Threads: 0 added, 0 updated, 1 unchanged, 1 skipped. Replies: 0 kept, 1 skipped.\n"
    assert json.loads(run("export").stdout) == {"id": "2", "title": "异响", "source": "cars", "body": "", "replies": []}


def test_a_kill_loses_nothing_and_the_next_run_finishes(store, write, load):
    before = load("old.jsonl", [{"id": 0, "title": "noise", "replies": ["old"]}])
    # More than SQLite keeps in memory, so that the kill leaves uncommitted pages on disk.
    path = write("new.jsonl", [{"id": n, "title": "noise", "replies": ["new " * 1000]} for n in range(1200)])
    assert subprocess.run([sys.executable, "-c", KILL_WHILE_SAVING, path]).returncode == -signal.SIGKILL
    assert list(store.iter_threads()) == before
    report = import_files(store, [path])
    assert (report.added, report.updated) == (1199, 1)
