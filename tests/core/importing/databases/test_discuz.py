"""Discuz! on a real MariaDB, in GBK. The schema has its names and types, and the posts are model-written."""

import pytest

from core.errors import CarloreError
from tests.core.importing.databases.running_forum import SITE, RunningForum

SCHEMA = """
SET default_storage_engine = MyISAM;
CREATE TABLE pre_common_setting (skey VARCHAR(255) PRIMARY KEY, svalue TEXT NOT NULL);
CREATE TABLE pre_common_usergroup (groupid SMALLINT UNSIGNED PRIMARY KEY, allowvisit TINYINT(1) NOT NULL);
CREATE TABLE pre_common_usergroup_field (groupid SMALLINT UNSIGNED PRIMARY KEY, readaccess TINYINT UNSIGNED NOT NULL);
CREATE TABLE pre_common_member (uid MEDIUMINT UNSIGNED PRIMARY KEY, password CHAR(32) NOT NULL DEFAULT '',
    status TINYINT(1) NOT NULL DEFAULT 0, groupid SMALLINT UNSIGNED NOT NULL);
CREATE TABLE pre_forum_forum (fid MEDIUMINT UNSIGNED PRIMARY KEY, fup MEDIUMINT UNSIGNED NOT NULL,
    type ENUM('group', 'forum', 'sub') NOT NULL, name CHAR(50) NOT NULL, status TINYINT(1) NOT NULL,
    level SMALLINT NOT NULL DEFAULT 0);
CREATE TABLE pre_forum_forumfield (fid MEDIUMINT UNSIGNED PRIMARY KEY, password VARCHAR(12) NOT NULL DEFAULT '',
    formulaperm TEXT NOT NULL, viewperm TEXT NOT NULL, jointype TINYINT(1) NOT NULL DEFAULT 0,
    gviewperm TINYINT(1) UNSIGNED NOT NULL DEFAULT 0, price MEDIUMINT UNSIGNED NOT NULL DEFAULT 0);
CREATE TABLE pre_forum_threadclass (typeid MEDIUMINT UNSIGNED PRIMARY KEY, fid MEDIUMINT UNSIGNED NOT NULL,
    name VARCHAR(255) NOT NULL);
CREATE TABLE pre_forum_hotreply_number (pid INT UNSIGNED PRIMARY KEY, support SMALLINT UNSIGNED NOT NULL);
CREATE TABLE pre_forum_thread (tid MEDIUMINT UNSIGNED PRIMARY KEY, fid MEDIUMINT UNSIGNED NOT NULL,
    posttableid SMALLINT UNSIGNED NOT NULL DEFAULT 0, typeid SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    readperm TINYINT UNSIGNED NOT NULL DEFAULT 0, price SMALLINT NOT NULL DEFAULT 0, subject CHAR(80) NOT NULL,
    dateline INT UNSIGNED NOT NULL, displayorder TINYINT(1) NOT NULL DEFAULT 0, special TINYINT(1) NOT NULL DEFAULT 0,
    closed MEDIUMINT UNSIGNED NOT NULL DEFAULT 0, status SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    hidden SMALLINT UNSIGNED NOT NULL DEFAULT 0, KEY (fid, displayorder));
CREATE TABLE pre_forum_post (pid INT UNSIGNED NOT NULL UNIQUE, tid MEDIUMINT UNSIGNED NOT NULL,
    first TINYINT(1) NOT NULL, author VARCHAR(15) NOT NULL, authorid MEDIUMINT UNSIGNED NOT NULL,
    dateline INT UNSIGNED NOT NULL, message MEDIUMTEXT NOT NULL, invisible TINYINT(1) NOT NULL DEFAULT 0,
    anonymous TINYINT(1) NOT NULL DEFAULT 0, status INT NOT NULL DEFAULT 0, KEY (tid, invisible, dateline));
CREATE TABLE pre_forum_post_1 LIKE pre_forum_post;
INSERT pre_common_usergroup VALUES (7, 1), (10, 1);
INSERT pre_common_usergroup_field VALUES (7, 1), (10, 10);
INSERT pre_common_member (uid, groupid) VALUES (1, 10);
INSERT pre_common_setting VALUES ('bannedmessages', '1'), ('groupstatus', '1'), ('threadhidethreshold', '5');
"""
START = 1_700_000_000
RECIPE = [
    *("forum_forum", "forum_forumfield", "forum_thread", "forum_threadclass", "forum_post"),
    *("common_usergroup", "common_usergroup_field", "common_member (uid, groupid, status)"),
]


def spell_rule(formula="", message="", medal="N;", users="", more=""):
    """Spell a board's `formulaperm` as PHP does on a GBK forum."""
    formula, message, users = (f's:{len(text.encode("gbk"))}:"{text}";' for text in (formula, message, users))
    rest = f's:7:"message";{message}s:5:"medal";{medal}s:5:"users";{users}{more}'
    return f"a:{5 + bool(more)}:{{i:0;{formula}i:1;{formula}{rest}}}"


class Discuz(RunningForum):
    def add_board(self, fid, name="维修保养", fup=0, kind="forum", status=1, **fields):
        self.insert("forum_forum", fid=fid, fup=fup, type=kind, name=name, status=status)
        self.insert("forum_forumfield", fid=fid, **{"viewperm": "", "formulaperm": spell_rule()} | fields)

    def add_thread(self, tid, fid, *texts, table="forum_thread", **row):
        """Add a thread whose posts have the ids 100 * tid, 100 * tid + 1 and so on."""
        self.insert(table, tid=tid, fid=fid, **{"subject": f"异响 {tid}", "dateline": START + tid * 1000} | row)
        for pid, text in enumerate(texts, tid * 100):
            self.add_post(pid, text, "forum_post_1" if row.get("posttableid") else "forum_post")

    def add_post(self, pid, text, table="forum_post", **row):
        row = {"author": "老王", "authorid": 1, "dateline": START + pid * 10, "first": pid % 100 == 0} | row
        self.insert(table, pid=pid, tid=pid // 100, message=text, **row)


@pytest.fixture
def forum(mariadb, store, settings):
    forum = Discuz(mariadb, store, settings.home, "pre_", SCHEMA, "gbk")
    forum.add_board(1)
    yield forum
    forum.close()


def test_a_reward_thread_comes_with_its_link_type_and_best_answer(forum):
    forum.insert("forum_threadclass", typeid=3, fid=1, name='<font color="red">卡罗拉</font>')
    forum.add_thread(
        7, 1, "冷车[b]异响[/b]&#128557;{:1_1:}", subject="&quot;吱吱&quot;响", typeid=3, special=3, price=-20
    )
    forum.add_post(701, "我的也响", anonymous=1)
    forum.add_post(702, "换皮带就好了[attach]9[/attach]", dateline=START + 7001)
    forum.insert("forum_hotreply_number", pid=702, support=4)
    forum.add_thread(8, 1, "悬赏还没结", special=3, price=20)
    forum.add_post(801, "路过", dateline=START + 8001, author="", authorid=0)

    assert "Discuz!, with the table prefix 'pre_'" in forum.sync().mappings[0]
    thread, unsolved = forum.export().values()
    fix, anonymous = thread["replies"]
    assert thread["url"] == f"{SITE}/forum.php?mod=viewthread&tid=7"
    assert (thread["title"], thread["body"], thread["is_question"]) == ('"吱吱"响', "冷车异响😭\n[卡罗拉]", True)
    assert "卡罗拉" in thread["car"]
    assert (fix["body"], fix["accepted"], fix["score"], fix["author"]) == ("换皮带就好了", True, 4, "老王")
    assert (anonymous["body"], anonymous["accepted"]) == ("我的也响", False)
    assert not unsolved["replies"][0]["accepted"]
    assert {"author", "author_id"}.isdisjoint(anonymous | unsolved["replies"][0])


def test_no_thread_or_post_that_a_guest_cannot_read_is_exported(forum):
    forum.add_thread(1, 1, "置顶", "公开", displayorder=2, readperm=1, closed=1, hidden=4)
    forum.add_thread(2, 1, "回帖仅作者可见", "SECRET", status=34)
    unread = [{"displayorder": n} for n in (-1, -2, -3, -4)] + [{"readperm": 2}, {"price": 5}, {"closed": 2}]
    for tid, row in enumerate([*unread, {"hidden": 5}], 3):
        forum.add_thread(tid, 1, "SECRET", "SECRET", **row)
    for pid, row in enumerate([{"invisible": n} for n in (-1, -2, -3, -5)] + [{"status": 1}, {"status": 1025}], 110):
        forum.add_post(pid, "SECRET", **row)
    forum.add_thread(20, 1, "", "楼主被屏蔽了", closed=21)
    forum.add_post(2000, "SECRET", status=1)
    forum.sync()
    assert forum.list_texts() == {1: ["置顶", "公开"], 2: ["回帖仅作者可见"], 20: ["", "楼主被屏蔽了"]}


def test_hidden_text_and_quoted_posts_are_left_out(forum):
    header = "[url=forum.php?mod=redirect&goto=findpost&pid=9][color=#999999]老李 发表于 2023-1-1[/color][/url]"
    cases = {
        "方法：[hide]SECRET[/hide]": "方法：",
        "[HIDE=d7,100]SECRET[/HIDE]积分": "积分",
        "没关[hide]SECRET": "没关",
        "[quote]引用[hide]SECRET[/quote]": "> 引用",
        "[free]试读[/free]": "试读",
        f"[quote][size=2]{header}[/size]\nSECRET[/quote]\n电脑回复": "电脑回复",
        "[quote][color=#999999]老李 发表于 2023-1-1[/color]\n[color=#999999]SECRET[/color][/quote]手机回复": "手机回复",
        "[quote]手册说五千公里[/quote]": "> 手册说五千公里",
    }
    forum.add_thread(1, 1, *cases, "SECRET[password]SECRET[/password]SECRET", "SECRET[PASSWORD]SECRET")
    forum.add_thread(2, 1, "[password]SECRET[/password]SECRET", "密码是多少")
    forum.sync()
    assert forum.list_texts() == {1: list(cases.values()), 2: ["", "密码是多少"]}


def test_posts_of_banned_members_are_left_out_where_the_forum_hides_them(forum):
    forum.run("""
        INSERT pre_common_member (uid, groupid, status) VALUES (2, 4, 0), (3, 5, 0), (4, 10, -1);
        CREATE TABLE pre_common_member_archive LIKE pre_common_member;
        INSERT pre_common_member_archive (uid, groupid) VALUES (6, 10), (7, 4)""")
    forum.add_thread(1, 1, "提问")
    for uid, text in enumerate(("禁言", "禁止访问", "锁定", "已删除", "久未登录", "归档且禁言"), 2):
        forum.add_post(100 + uid, text, authorid=uid)
    forum.sync()
    assert forum.list_texts() == {1: ["提问", "久未登录"]}
    forum.insert("common_setting", skey="bannedmessages", svalue="6")
    forum.sync()
    assert len(forum.list_texts()[1]) == 7
    forum.grant_only(*RECIPE)
    forum.sync()
    assert forum.list_texts() == {1: ["提问"]}


def test_each_lock_closes_a_board_with_its_reason(forum):
    rule, group = "it asks for a formula, a medal or a name", "it is a group that is not known to be public"
    cases = [
        ({"viewperm": "\t1\t7\tv1\t"}, None),
        ({"formulaperm": ""}, None),
        ({"formulaperm": spell_rule(message='请先<a href="x">登录</a>', more='s:8:"viewtype";s:1:"0";')}, None),
        ({"status": 3, "kind": "sub", "gviewperm": 1}, None),
        ({"viewperm": "\t17\t70\tv7\t"}, "guests may not read it"),
        ({"viewperm": "\t7\t_formula[g7 and v1]\t"}, "its readers are chosen by a rule"),
        ({"password": "口令"}, "it has a password"),
        ({"price": 10}, "it has a price"),
        ({"status": 0}, "it is hidden"),
        ({"fup": 10, "kind": "sub"}, "it stands in 维修保养, which is closed"),
        ({"formulaperm": spell_rule(formula="posts > 10", message="不够")}, rule),
        ({"formulaperm": spell_rule(users="老王", message="不够")}, rule),
        ({"formulaperm": spell_rule(medal='a:1:{i:0;s:1:"3";}')}, rule),
        ({"formulaperm": spell_rule(more='s:8:"viewtype";s:1:"1";')}, rule),
        ({"formulaperm": spell_rule()[:-9]}, rule),
        ({"status": 3, "kind": "sub"}, group),
        ({"status": 3, "kind": "sub", "gviewperm": 1, "jointype": -1}, group),
        ({}, "its permissions are missing"),
    ]
    for fid, (row, _) in enumerate(cases, 2):
        forum.add_board(fid, **row)
        forum.add_thread(fid, fid, "内容")
    forum.run(f"DELETE FROM pre_forum_forumfield WHERE fid = {len(cases) + 1}")
    assert forum.list_closed() == {fid: reason for fid, (_, reason) in enumerate(cases, 2) if reason}
    forum.sync()
    assert forum.export().keys() == {2, 3, 4, 5}
    forum.insert("common_setting", skey="groupstatus", svalue="0")
    assert forum.list_closed()[5] == group


def test_the_guests_group_decides_where_a_board_does_not(forum):
    forum.add_board(2, "[b]车型[/b]", kind="group")
    forum.add_board(3, '<font color="red">思域</font>', fup=2, viewperm="\t7\t")
    forum.add_thread(1, 1, "内容")
    forum.add_thread(3, 3, "内容")
    forum.insert("common_usergroup_field", groupid=7, readaccess=0)
    forum.sync()
    assert forum.export().keys() == {3}
    assert "In:  board 3, 思域: 1 thread" in forum.sync(dry_run=True).mappings
    forum.insert("common_usergroup", groupid=7, allowvisit=0)
    assert forum.list_closed() == dict.fromkeys((1, 2, 3), "guests may not visit the forum")


def test_shards_and_archives_are_read_and_a_withheld_shard_loses_nothing(forum):
    forum.run("""
        DROP TABLE pre_forum_hotreply_number;
        ALTER TABLE pre_forum_thread DROP hidden;
        ALTER TABLE pre_forum_forumfield DROP price;
        CREATE TABLE pre_forum_thread_1 LIKE pre_forum_thread;
        CREATE TABLE pre_forum_thread_moderate (id INT UNSIGNED)""")
    forum.add_thread(1, 1, "主表")
    forum.add_thread(2, 1, "分表", posttableid=1)
    forum.add_post(201, "SECRET, left behind by the split")
    forum.add_thread(3, 1, "存档", table="forum_thread_1", posttableid=1, special=3, price=-5)
    forum.add_post(301, "最佳答案", "forum_post_1", dateline=START + 3001)
    forum.add_thread(4, 1, "SECRET", table="forum_thread_1", displayorder=-1)
    forum.sync()
    assert forum.export()[3]["replies"][0]["accepted"]
    forum.grant_only(*RECIPE, "forum_thread_1")
    with pytest.raises(CarloreError, match="pre_forum_post_1"):
        forum.sync()
    assert forum.list_texts() == {1: ["主表"], 2: ["分表"], 3: ["存档", "最佳答案"]}


def test_a_second_sync_follows_every_change(forum):
    forum.add_board(2)
    forum.add_board(3, viewperm="\t10\t")
    for tid, fid in enumerate((1, 1, 1, 1, 1, 1, 2, 3, 1), 1):
        forum.add_thread(tid, fid, f"问{tid}", f"答{tid}")
    forum.sync()
    forum.add_post(102, "新回复")
    forum.add_thread(10, 1, "新主题")
    forum.add_thread(11, 1, closed=4)
    forum.run("""
        UPDATE pre_forum_post SET message = '改过[hide]答2[/hide]' WHERE pid = 201;
        UPDATE pre_forum_post SET invisible = -5 WHERE pid = 101;
        UPDATE pre_forum_thread SET displayorder = -1 WHERE tid = 3;
        UPDATE pre_forum_thread SET fid = 3 WHERE tid = 4;
        UPDATE pre_forum_thread SET fid = 1 WHERE tid = 8;
        UPDATE pre_forum_post SET tid = 5, first = 0 WHERE tid = 6;
        DELETE FROM pre_forum_thread WHERE tid = 6;
        UPDATE pre_forum_forumfield SET password = 'x' WHERE fid = 2""")

    assert forum.sync().unchanged == 1
    assert forum.list_texts() == {
        1: ["问1", "新回复"],
        2: ["问2", "改过"],
        5: ["问5", "答5", "问6", "答6"],
        8: ["问8", "答8"],
        9: ["问9", "答9"],
        10: ["新主题"],
    }
