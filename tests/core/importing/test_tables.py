import csv
import io
import tempfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import CarloreError
from core.importing import import_files, read_table, tables
from core.threads import Reply, Thread

COLUMNS = {"text": ["内容"], "label": [], "note": []}
CELL = st.text('迈腾异响冷车抖动 abc,;|\t"\n', max_size=12).map(lambda text: f"发动机{text}正常")
THREAD = Thread(
    "1", "Rattle", body="At idle", author="al", replies=(Reply("Heat shield", author="bo"), Reply("Fixed", author="al"))
)


def save_workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@given(
    rows=st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4),
    header=st.sampled_from([("text", "label"), (" TEXT ", "Label:"), ("内容", "ＬＡＢＥＬ")]),
    above=st.sampled_from([[], [["论坛导出, 2024"], []], [["Exported", "today"], ["text"]]]),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
)
def test_a_table_reads_the_same_however_it_is_saved(rows, header, above, separator, line_end, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([*above, header, [], *rows, ["", ""], header])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.csv")
        path.write_bytes(text.getvalue().replace("\n", line_end).encode(encoding))
        read = [row for _, row in read_table(path, COLUMNS, ["text", "label"])]
    assert read == [{"text": text, "label": label, "note": ""} for text, label in rows]


def test_traditional_chinese_is_read_from_big5(load):
    assert load("a.csv", "id,title\n1,冷車啟動抖動怎麼辦".encode("big5")) == [Thread("1", "冷車啟動抖動怎麼辦")]


ENGLISH = "id,title\n" + "".join(f"{n},The engine stalls when it is cold and the light is on\n" for n in range(400))


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("异响", "gb18030"), ("朗逸 烧机油", "gb18030"), ("冷車抖動怎麼辦", "big5"), ("It’s a Citroën, 90°C", "cp1252")],
)
def test_a_few_characters_in_an_english_file_decide_its_encoding(load, title, encoding):
    assert load("a.csv", f'{ENGLISH}x,"{title}"'.encode(encoding))[-1] == Thread("x", title)


def test_utf8_with_stray_windows_bytes_is_refused(load):
    text = "id,title\n" + "".join(f"{n},It’s loud when it’s cold\n" for n in range(50))
    with pytest.raises(CarloreError, match=r"line 52: .*encoding.*UTF-8"):
        load("a.csv", text.encode() + "y,café\n".encode("cp1252"))


def test_rows_carry_the_line_that_they_start_on(write):
    path = write("a.csv", 'text\n\n"it’s\n90°"\nCitroën'.encode("cp1252"))
    assert [(line, row["text"]) for line, row in read_table(path, COLUMNS, [])] == [(3, "it’s\n90°"), (5, "Citroën")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("words;label\na;b", "line 1: no column named 'text' among 'words, label'"),
        ('text,label\na,b\n"open,c\nd,e', "line 3: a quotation mark is not closed"),
        ("text,label\none, two,c", "line 2: 3 cells under 2 headers"),
        ("al,May 2004,The clutch slips in third gear\nbo,May 2004,Worn", "line 1: the table has no header row"),
        (b"\xd0\xcf\x11\xe0 old", r"save it as \.xlsx"),
        (save_workbook([["text"], ["a"]])[:-40], r"not a readable \.xlsx"),
    ],
    ids=["column", "quote", "cells", "headless", "xls", "truncated"],
)
def test_a_table_that_could_be_misread_is_refused(write, content, message):
    with pytest.raises(CarloreError, match=message):
        list(read_table(write("a.csv", content), COLUMNS, ["text"]))


def test_every_sheet_with_a_header_is_read(load):
    first = [
        ["本月投诉"],
        [],
        ["编号", "标题", "品牌", "车系", "发帖时间"],
        [12.0, "异响", "大众", "迈腾", datetime(2024, 1, 2)],
    ]
    second = [["id", "Description", "Make", "Model"], [13, "THE BRAKES FAILED. TWICE.", "BMW", "BMW X1"]]
    assert load("a.xlsx", save_workbook(first, [["Notes"]], second)) == [
        Thread("12", "异响", car="大众 迈腾", created_at=datetime(2024, 1, 2)),
        Thread("13", "THE BRAKES FAILED.", body="THE BRAKES FAILED. TWICE.", car="BMW X1"),
    ]


def test_a_workbook_that_unpacks_too_large_is_refused(load, monkeypatch):
    monkeypatch.setattr(tables, "MAX_DOCUMENT_LENGTH", 1000)
    with pytest.raises(CarloreError, match="past the limit"):
        load("a.xlsx", save_workbook([["title"], ["a"]]))


def test_map_names_and_drops_columns(load):
    table = "id,Betreff,title,score\n1,Rattle,Mr,high"
    assert load("a.csv", table, columns={"title": "betreff", "score": ""}) == [Thread("1", "Rattle")]
    for columns, message in [({"title": "Titel"}, "no column named 'Titel'"), ({"titel": "a"}, "no field 'titel'")]:
        with pytest.raises(CarloreError, match=message):
            load("a.csv", table, columns=columns)


def test_rows_without_ids_keep_their_identity_when_reordered(load):
    threads = load("a.csv", "标题\n异响\n抖动")
    assert load("a.csv", "标题\n抖动\n异响") == threads
    assert len(threads) == 2


@pytest.mark.parametrize(
    "table",
    [
        "thread_id,title,content,user\n1,Rattle,At idle,al\n1,Rattle,Heat shield,bo\n1,Rattle,Fixed,al",
        "id,title,body,author\n1,Rattle,At idle,al\n1,,Heat shield,bo\n1,Re: Rattle,Fixed,al",
        "id,title,body,author,answer,answer author\n1,Rattle,At idle,al,Heat shield,bo\n1,Rattle,At idle,al,Fixed,al",
        'id,title,body,author,replies\n1,Rattle,At idle,al,"[{""body"":""Heat shield"",""author"":""bo""},'
        '{""body"":""Fixed"",""author"":""al""}]"',
    ],
)
def test_each_layout_of_posts_gives_the_same_thread(load, table):
    assert load("a.csv", table) == [THREAD]


def test_named_floors_come_before_numbered_ones(load):
    [thread] = load("a.csv", "主题ID,楼层,标题,内容\n1,3楼,异响,好了\n1,沙发,异响,隔热板\n1,楼主,异响,怠速时")
    assert [post.body for post in thread.posts] == ["怠速时", "隔热板", "好了"]


def test_the_earliest_post_opens_a_thread(load):
    [thread] = load("a.csv", "topic id,title,text,date\n1,t,second,2024-01-02\n1,t,first,2024-01-01")
    assert (thread.body, thread.replies) == ("first", (Reply("second", created_at=datetime(2024, 1, 2)),))


def test_parent_ids_chain_posts_into_a_thread(load):
    [thread] = load("a.csv", "id,parent_id,title,text\n3,2.0,,Fixed\n1,NULL,Rattle,At idle\n２,1,,Heat shield")
    assert (thread.id, thread.title) == ("1", "Rattle")
    assert thread.replies == (Reply("Heat shield", "2"), Reply("Fixed", "3", reply_to="2"))


def test_a_table_of_replies_joins_its_threads_or_stands_alone(store, write, load):
    replies = write("replies.csv", "thread_id,author,body\n1,bo,Heat shield\n1,al,Fixed\n2,cy,No start\n2,bo,Battery")
    threads = write("threads.csv", "id,title,body,author\n1,Rattle,At idle,al")
    alone = Thread(
        "2", "No start", body="No start", author="cy", orphaned=True, replies=(Reply("Battery", author="bo"),)
    )
    for paths in ([replies, threads], [replies], [threads]):
        import_files(store, paths)
        assert list(store.iter_threads()) == [THREAD, alone]


@pytest.mark.parametrize(
    ("posts", "comments"),
    [
        (
            "id,title,selftext,score\nk7q2x,Hum,,3\nk7q3y,Squeal,,1",
            "post_id,body\nk7q2x,Tyres\nk7q2x,Bearing\nk7q3y,Belt",
        ),
        (
            "id,title\nk7q2x,Hum\nk7q3y,Squeal",
            "id,link_id,parent_id,body\nc1,t3_k7q2x,t3_k7q2x,Tyres\nc2,t3_k7q2x,c1,Bearing\nc3,t3_k7q3y,t3_k7q3y,Belt",
        ),
        (
            "note_id,title,desc\n1,Hum,At speed\n2,Squeal,",
            "comment_id,parent_comment_id,content,note_id\n7,,Tyres,1\n8,7,Bearing,1\n9,,Belt,2",
        ),
        ("post_id,title\n1,Hum\n2,Squeal", "comment_id,post_id,comment\n7,1,Tyres\n8,1,Bearing\n9,2,Belt"),
    ],
)
@pytest.mark.parametrize("steps", [[(0, 1)], [(1, 0)], [(0,), (1,)], [(1,), (0,), (1,)]])
def test_posts_and_comments_in_two_files_join_in_any_order(store, write, posts, comments, steps):
    paths = write("posts.csv", posts), write("comments.csv", comments)
    for step in steps:
        import_files(store, [paths[at] for at in step])
    threads = [(thread.title, [reply.body for reply in thread.replies]) for thread in store.iter_threads()]
    assert threads == [("Hum", ["Tyres", "Bearing"]), ("Squeal", ["Belt"])]


def test_merged_cells_stand_in_each_of_their_rows_however_they_are_saved(load):
    rows = [[7, "异响", "前轮"], [None, None, "查球头"], [8, "抖动", "冷车"]]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [[], [None, "本月"], [None, "thread_id", "title", "body"], *([None, *row] for row in rows)]:
        book.active.append(row)
    for span in ("B2:D2", "B4:B5", "C4:C5"):
        book.active.merge_cells(span)
    book.save(file)
    assert [[post.body for post in t.posts] for t in load("a.xlsx", file.getvalue())] == [["前轮", "查球头"], ["冷车"]]
    threads = load("a.csv", "问题,回复\n异响,查球头\n,查胶套\n抖动,洗节气门", "saved")
    assert sorted((t.title, len(t.replies)) for t in threads if t.source == "saved") == [("异响", 2), ("抖动", 1)]


@pytest.mark.parametrize(
    "table",
    [
        "id,title\n4.56789E+17,a",
        "id;title\n4,56789E+17;a",
        "id,title\n456789012345678000,a\n456789012345679000,b",
        save_workbook([["id", "title"], [456789012345678912, "a"]]),
    ],
    ids=["exponent", "comma", "zeros", "workbook"],
)
def test_rounded_ids_are_refused(load, table):
    with pytest.raises(CarloreError, match=r"line 2: .*a spreadsheet has rounded the id"):
        load("a.csv", table)


def test_ids_that_kept_their_digits_are_read(load):
    ids = ["3.17E+02", "12e34", "456789012345678000", "456789012345678912"]
    threads = load("a.csv", "id,title\n" + "".join(f"{name},a\n" for name in ids))
    assert {thread.id for thread in threads} == {"317", *ids[1:]}


def test_text_that_is_not_read_is_never_silent(store, write):
    prose = "It only does it when the engine is cold."
    first = [["x", prose], ["id", "title", "board", "Verlauf"], [1, "Hum", "Chassis and brakes", prose]]
    warnings = import_files(store, [write("a.xlsx", save_workbook(first, [[2, prose]]))]).list_skips()
    assert len(warnings) == 3
    for part, warning in zip(["above the header", "'Verlauf' holds text", "no known header"], warnings, strict=True):
        assert part in warning


def test_a_stray_far_cell_is_refused(load, monkeypatch):
    monkeypatch.setattr(tables, "MAX_SHEET_CELLS", 100)
    with pytest.raises(CarloreError, match="clear any stray value"):
        load("a.xlsx", save_workbook([["title"], ["a"], [None] * 50 + ["x"]]))


def test_a_dialogue_is_split_by_speaker_and_its_report_is_accepted(load):
    [thread] = load("a.csv", "QID,Question,Dialogue,Report\nQ1,抖动,技师说：冷车|热车？|车主说：冷车,清洗节气门")
    assert (thread.author, thread.is_question) == ("owner-Q1", True)
    assert thread.replies == (
        Reply("冷车|热车？", author="mechanic-Q1"),
        Reply("冷车", author="owner-Q1"),
        Reply("清洗节气门", author="mechanic-Q1", accepted=True),
    )
