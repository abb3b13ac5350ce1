"""What holds for any platform's database, shown on vBulletin's. The posts are model-written."""

import subprocess
import sys
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from bot.backup import back_up
from core.errors import CarloreError
from core.importing import ImportOptions, sync_forum, sync_live_forums
from core.importing.databases import reader
from core.importing.databases.connecting import PASSWORD_VARIABLE, name_address, open_forum, parse_address
from tests.core.importing.databases.test_vbulletin import SCHEMA, Forum

SITE = "https://club.example"


@pytest.fixture
def forum(mariadb, store, settings):
    forum = Forum(mariadb, store, settings.home, "utf8mb4")
    forum.board(1, title_clean="8th Gen Accord")
    forum.board(2, title_clean="Brakes", parentid=1)
    forum.board(3, title_clean="Staff room", rights=0)
    for number in (1, 2, 3):
        forum.thread(number, number)
    yield forum
    forum.close()


def run_import(*arguments):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "import", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_dry_run_lists_the_boards_and_stores_nothing(forum, settings):
    shown = run_import(forum.url, "--site", SITE, "--dry-run").stdout
    assert "In:  board 2, Brakes: 1 thread" in shown
    assert "Out: board 3, Staff room: 1 thread (guests may not see it)" in shown
    assert (forum.export(), sync_live_forums(forum.store)) == ({}, {})
    assert not (settings.home / "secrets").exists()


def test_a_board_stands_for_its_car_also_in_the_boards_within(forum):
    forum.sync()
    assert [thread["car"] for thread in forum.export().values()] == ["Accord", "Accord"]


def test_the_schedule_keeps_the_password_and_the_named_boards_until_an_import_names_none(forum, settings):
    forum.sync(boards=("staff ROOM",))
    forum.post(3, "A later reply")
    (report,) = sync_live_forums(forum.store, ImportOptions(home=settings.home)).values()
    assert (report.updated, report.unchanged) == (1, 2)
    assert forum.sync(boards=()).removed == 1
    with pytest.raises(CarloreError, match="'Lounge' is no board"):
        forum.sync(boards=("Lounge",))


def test_the_password_is_in_no_output_database_or_backup(forum, mariadb, settings, monkeypatch, tmp_path):
    monkeypatch.setenv(PASSWORD_VARIABLE, mariadb.password)
    done = run_import(name_address(parse_address(forum.url)), "--site", SITE)
    assert "2 added" in done.stdout
    back_up(settings, tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as backup:
        held = [(done.stdout + done.stderr).encode(), *map(backup.read, backup.namelist())]
    assert not any(b"w0rd" in each for each in (*held, *(path.read_bytes() for path in settings.home.glob("*.db*"))))
    assert [path.stat().st_mode & 0o777 for path in (settings.home / "secrets").iterdir()] == [0o600]


@given(st.text("ab@/:#?&=+ 密", min_size=1).map(lambda text: f"S{text}S"))
def test_any_pasted_password_is_read_whole_and_never_named(password):
    url = parse_address(f"mysql://reader:{password}@db.example:3307/forum?prefix=vb_")
    assert (url.password, name_address(url)) == (password, "mysql://reader@db.example:3307/forum?prefix=vb_")


def test_each_fault_is_one_line_without_the_password_and_loses_nothing(forum, mariadb, store):
    forum.sync()
    for url, cause in (
        (mariadb.locate(forum.name, "wr0ng"), "Access denied"),
        (mariadb.locate(mariadb.create_database()), "no tables .* of a platform that Carlore knows"),
        (mariadb.locate("absent"), "Unknown database"),
        ("oracle://reader:wr0ng@127.0.0.1/forum", "must look like mysql://"),
        ("mysql://reader:wr0ng@127.0.0.1:port/forum", "must look like mysql://"),
    ):
        with pytest.raises(CarloreError, match=cause) as refusal:
            sync_forum(store, url, "club", ImportOptions(site=SITE))
        assert not any(part in str(refusal.value) for part in ("\n", "wr0ng", "w0rd"))
    assert list(forum.export()) == [1, 2]
    with pytest.raises(CarloreError, match="add --site"):
        sync_forum(store, mariadb.locate("absent"))


def test_a_dropped_connection_keeps_what_was_read_and_the_next_sync_goes_on(forum, mariadb, monkeypatch):
    forum.sync()
    forum.post(1, "First change")
    forum.post(2, "Second change")
    record = reader.record_versions

    def record_and_drop(*arguments):
        record(*arguments)
        mariadb.run(None, "KILL USER reader")

    with monkeypatch.context() as patch, pytest.raises(CarloreError, match="What was read is kept"):
        patch.setattr(reader, "POSTS_A_BATCH", 1)
        patch.setattr(reader, "record_versions", record_and_drop)
        forum.sync()
    assert [len(thread["replies"]) for thread in forum.export().values()] == [1, 0]
    assert (forum.sync().updated, [len(thread["replies"]) for thread in forum.export().values()]) == (1, [1, 1])


def test_a_second_sync_moves_only_the_changed_threads_text(forum, mariadb):
    def count_sent():
        before = int(mariadb.run(None, "SHOW GLOBAL STATUS LIKE 'Bytes_sent'")[0][1])
        forum.sync()
        return int(mariadb.run(None, "SHOW GLOBAL STATUS LIKE 'Bytes_sent'")[0][1]) - before

    forum.post(1, "A long story. " * 12_000)
    first = count_sent()
    forum.post(2, "A short one.")
    assert count_sent() < first - 150_000
    assert forum.export()[2]["replies"][0]["body"] == "A short one."


def test_the_server_refuses_a_write_even_from_a_user_who_may_write(forum, mariadb):
    mariadb.run(None, f"GRANT ALL ON {forum.name}.* TO owner@'127.0.0.1' IDENTIFIED BY 'hush'")
    url = parse_address(f"mysql://owner:hush@127.0.0.1:{mariadb.port}/{forum.name}")
    with pytest.raises(CarloreError, match="READ ONLY"), open_forum(url) as (_, schema):
        schema.connection.execute(text("DELETE FROM post"))


def test_two_forums_in_one_database_are_told_apart_and_neither_replaces_the_other(forum, store):
    forum.sync()
    forum.run(SCHEMA.replace("TABLE ", "TABLE old_").replace("INTO ", "INTO old_"))
    with pytest.raises(CarloreError, match=r"several forums.*\?prefix=old_"):
        forum.sync()
    with pytest.raises(CarloreError, match="holds another forum"):
        sync_forum(store, f"{forum.url}?prefix=old_", "club", ImportOptions(site=SITE))
    assert sync_forum(store, f"{forum.url}?prefix=none", "club", ImportOptions(site=f"{SITE}/forum")).unchanged == 2


def test_a_post_past_the_limit_is_left_out_and_stops_nothing(forum):
    number = forum.post(1, "x" * 200_001)
    assert f"post {number} is left out" in forum.sync().list_skips()[0]
    assert list(forum.export()) == [1, 2]
