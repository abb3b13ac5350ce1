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


@pytest.mark.parametrize("stray", ["don’t", "café", "90°C £40"])
@pytest.mark.parametrize("title", ["It’s loud", "Citroën", "异响", "迈腾过减速带异响"])
def test_utf8_with_stray_windows_bytes_is_refused(load, title, stray):
    with pytest.raises(CarloreError, match=r"line 40[23]: .*encoding.*UTF-8"):
        load("a.csv", f"{ENGLISH}x,{title}\n".encode() + f"y,{stray}\n".encode("cp1252"))


def test_rows_carry_the_line_that_they_start_on(write):
    path = write("a.csv", 'text\n\n"it’s\n90°"\nCitroën'.encode("cp1252"))
    assert [(line, row["text"]) for line, row in read_table(path, COLUMNS, [])] == [(3, "it’s\n90°"), (5, "Citroën")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("words;label\na;b", "line 1: no column named 'text' among 'words, label'"),
        ('text,label\na,b\n"open,c\nd,e', "line 3: a quotation mark is not closed"),
        ("text,label\none, two,c", "line 2: 3 cells under 2 headers"),
        (b"\xd0\xcf\x11\xe0 old", r"save it as \.xlsx"),
        (save_workbook([["text"], ["a"]])[:-40], r"not a readable \.xlsx"),
    ],
    ids=["column", "quote", "cells", "xls", "truncated"],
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
        "主题ID,楼层,标题,内容,作者\n1,3楼,Rattle,Fixed,al\n1,沙发,Rattle,Heat shield,bo\n1,楼主,Rattle,At idle,al",
        "id,title,body,author\n1,Rattle,At idle,al\n1,,Heat shield,bo\n1,Re: Rattle,Fixed,al",
        "id,title,body,author,answer,answer author\n1,Rattle,At idle,al,Heat shield,bo\n1,Rattle,At idle,al,Fixed,al",
        'id,title,body,author,replies\n1,Rattle,At idle,al,"[{""body"":""Heat shield"",""author"":""bo""},'
        '{""body"":""Fixed"",""author"":""al""}]"',
    ],
)
def test_each_layout_of_posts_gives_the_same_thread(load, table):
    assert load("a.csv", table) == [THREAD]


def test_the_earliest_post_opens_a_thread(load):
    [thread] = load("a.csv", "topic id,title,text,date\n1,t,second,2024-01-02\n1,t,first,2024-01-01")
    assert (thread.body, thread.replies) == ("first", (Reply("second", created_at=datetime(2024, 1, 2)),))


def test_parent_ids_chain_posts_into_a_thread(load):
    [thread] = load("a.csv", "id,parent_id,title,text\n3,2.0,,Fixed\n1,NULL,Rattle,At idle\n２,1,,Heat shield")
    assert (thread.id, thread.title) == ("1", "Rattle")
    assert thread.replies == (Reply("Fixed", "3", reply_to="2"), Reply("Heat shield", "2", reply_to="1"))


def test_a_table_of_replies_joins_its_threads_or_stands_alone(store, write, load):
    replies = write("replies.csv", "thread_id,author,body\n1,bo,Heat shield\n1,al,Fixed\n2,cy,No start\n2,bo,Battery")
    threads = write("threads.csv", "id,title,body,author\n1,Rattle,At idle,al")
    alone = Thread("2", "No start", body="No start", author="cy", replies=(Reply("Battery", author="bo"),))
    for paths in ([replies, threads], [replies], [threads]):
        import_files(store, paths)
        assert list(store.iter_threads()) == [THREAD, alone]


def test_a_dialogue_is_split_by_speaker_and_its_report_is_accepted(load):
    [thread] = load("a.csv", "QID,Question,Dialogue,Report\nQ1,抖动,技师说：冷车|热车？|车主说：冷车,清洗节气门")
    assert (thread.author, thread.is_question) == ("owner-Q1", True)
    assert thread.replies == (
        Reply("冷车|热车？", author="mechanic-Q1"),
        Reply("冷车", author="owner-Q1"),
        Reply("清洗节气门", author="mechanic-Q1", accepted=True),
    )
