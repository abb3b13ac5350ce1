"""Quotations of forgotten words go, and what others wrote themselves stays."""

from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.forgetting.database import forget_author, forget_thread
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import hide_quote, read_curation
from core.threads import Reply, Thread

EN = "My cousin in Bilbyford swapped the idler pulley and the squeal stopped."
ZH = "我在鸸鹋巷的小店换了惰轮，之后就再也没响过。"
PLAIN = "Drain the sump while it is warm, then refill slowly with synthetic oil and watch the dipstick overnight."
COMMON = ("I have the same problem with my car.", "Have you checked the battery terminals?", "清洗一下节气门就好了。")
JAN, FEB, MAR = (datetime(2024, month, 1, 9) for month in (1, 2, 3))
SAID = tuple(Reply(text, author="vera", created_at=FEB) for text in (EN, ZH, PLAIN, *COMMON, "Belt."))
ORIGIN = Thread("origin", "Squeal from the engine", author="al", created_at=JAN, replies=SAID)

QUOTING = {
    f"> {EN}\nMine too.": "Mine too.",
    f"&gt; {EN}\n\nMine too.": "Mine too.",
    f'[quote="vera" post_id=7]{EN}[/quote] Mine too.': "Mine too.",
    f"[QUOTE=someone;12]{EN.replace('idler', '[b]idler[/b]')}[/QUOTE]\nMine too.": "Mine too.",
    f'<r><QUOTE author="x"><s>[quote=x]</s>{EN}<e>[/quote]</e></QUOTE>Mine too.</r>': "<r>Mine too.</r>",
    f"[quote=bo][quote=vera]{EN}[/quote]Lucky you.[/quote]Mine too.": "[quote=bo]Lucky you.[/quote]Mine too.",
    "[quote=vera]Words that she has since edited away.[/quote]Mine too.": "Mine too.",
    f"vera wrote:\n{EN}\n\nMine too.": "Mine too.",
    f"Vera said: {EN} Mine too.": "Mine too.",
    "On 1 Feb 24, vera wrote:\n> My cousin in Bilbyford swapped the\n> idler pulley and the squeal stopped.\nOK": "OK",
    f"{EN.upper()} Mine too.": "Mine too.",
    f"As I read here, “{EN}” So I did.": "As I read here, So I did.",
    f"{EN} {COMMON[1]} Belt.": f"{COMMON[1]} Belt.",
    f"vera:\n{PLAIN}\nBelt.": "Belt.",
    "> in Bilbyford\nWhere is that?": "Where is that?",
    "Someone's cousin in Bilbyford swapped the idler, I hear.": "Someone's I hear.",
    f"{PLAIN}\nI did just that.": "I did just that.",
    "> refill slowly with synthetic oil\nWhich grade?": "Which grade?",
    f"vera 发表于 2024-2-1 09:00\n{ZH}\n多少钱？": "多少钱？",
    "引用 3楼 vera 的回复：\n我在鸸鹋巷的小店换了惰 ...\n\n多少钱？": "多少钱？",
    "我在鴯鶓巷的小店換了惰輪,之後就再也沒響過 多少钱？": "多少钱？",
    f"> {COMMON[0]}\nWhich year?": "Which year?",
}


def make_quoters(name):
    """Put each quotation in a thread of its own, once as the opening post and once as a reply."""
    return [
        Thread(f"{name}{n}", "Noise", body=text, author="cy", created_at=MAR, replies=(Reply(text, created_at=MAR),))
        for n, text in enumerate(QUOTING)
    ]


def read_texts(store, thread):
    return [post.body for post in store.read_threads([thread.key])[thread.key].posts]


@pytest.fixture(scope="module")
def forgotten(tmp_path_factory):
    store = open_store(Settings(home=tmp_path_factory.mktemp("forgotten")))
    store.save_threads([ORIGIN, *make_quoters("stored")])
    forget_author(store, "vera")
    return store


def test_stored_quotations_go_from_any_thread_in_any_markup(forgotten):
    assert [read_texts(forgotten, each) for each in make_quoters("stored")] == [[own] * 2 for own in QUOTING.values()]


def test_no_import_brings_them_back_even_in_new_threads(forgotten):
    assert forgotten.save_threads([ORIGIN, *make_quoters("stored")], dry_run=True).updated == 0
    kept = map(forgotten.read_tombstones().filter_thread, make_quoters("new"))
    assert [thread.body for thread in kept] == list(QUOTING.values())


@pytest.mark.parametrize("thread_id", ["origin", "another"])
def test_a_sentence_that_anyone_might_write_stays(forgotten, thread_id):
    texts = (
        *COMMON,
        "Belt.",
        'It said "I have the same problem" twice.',
        "I drove to Bilbyford.",
        f"> {COMMON[1]}\nNo.",
    )
    thread = Thread(thread_id, "Noise", replies=tuple(Reply(text, author="cy", created_at=MAR) for text in texts))
    assert forgotten.read_tombstones().filter_thread(thread) == thread


def test_an_older_post_that_is_imported_later_stays(forgotten):
    older = Thread("older", "Oil change", body=PLAIN, author="bob", created_at=JAN)
    assert forgotten.read_tombstones().filter_thread(older) == older


@given(
    words=st.integers(0, 3).flatmap(lambda start: st.integers(start + 5, 12).map(lambda end: EN.split()[start:end])),
    frame=st.sampled_from(["> {}\n", "[quote]{}[/quote]", "<blockquote>{}</blockquote>", "zed wrote:\n{}\n\n", "{}\n"]),
    gap=st.sampled_from([" ", "  ", "\u00a0", "&nbsp;", " [i]"]),
    case=st.sampled_from([str.lower, str.upper, str]),
    own=st.sampled_from(["Worth a try.", "谢谢，我去看看。", "No 🙂"]),
)
def test_any_piece_in_any_dress_goes_and_the_quoters_words_stay(forgotten, words, frame, gap, case, own):
    tombstones = forgotten.read_tombstones()
    kept = tombstones.filter_thread(Thread("new", "Noise", body=frame.format(gap.join(map(case, words))) + own))
    assert kept.body == own
    assert tombstones.filter_thread(kept) == kept


@given(
    st.lists(
        st.sampled_from([EN, ZH, "[quote=vera]", "[/quote]", "> ", "\n", "x wrote:", "&amp;", "ﬃ", "“", "é"])
        | st.text(max_size=3)
    )
)
def test_broken_markup_never_shelters_the_words(forgotten, pieces):
    kept = forgotten.read_tombstones().filter_thread(Thread("new", "Noise", body=" ".join(pieces)))
    assert "Bilbyford" not in kept.body and "鸸鹋" not in kept.body


@pytest.mark.parametrize("dated", [True, False])
def test_a_forgotten_member_who_quoted_bob_leaves_bobs_posts(settings, dated):
    def say(text, author, time):
        return Reply(text, author=author, created_at=time if dated else None)

    store, carl = open_store(settings), say(f"> {EN}\nBob is right.", "carl", MAR)
    here = Thread("1", "Squeal", replies=(say(EN, "bob", JAN), say(f"{EN} Thanks!", "vera", FEB), carl))
    elsewhere = Thread("2", "Oil", replies=(say(PLAIN, "bob", JAN), say(f"先说结论。{ZH}", "bob", JAN)))
    hers = Thread(
        "3", "Oil", replies=(say(f"{PLAIN} So I read.", "vera", FEB), say(f"[quote]{ZH}[/quote]好", "vera", FEB))
    )
    store.save_threads([here, elsewhere, hers])
    forget_author(store, "vera")
    expected = [replace(here, replies=(here.replies[0], carl)), elsewhere, replace(hers, replies=())]
    assert list(store.iter_threads()) == expected
    assert store.save_threads([here, elsewhere, hers]).unchanged == 3


def test_a_forgotten_threads_quotations_go_and_its_template_and_a_hidden_post_stay_so(settings):
    store = open_store(settings)
    others = [Thread(f"t{n}", f"Fault {n}", body=PLAIN, author=f"m{n}") for n in range(3)]
    quoter = Thread(
        "q", EN, replies=(Reply(f"> {ZH}\nBuy from my shop.", author="cy"), Reply(f"{ZH}求地址", author="di"))
    )
    store.save_threads(
        [Thread("gone", "Squeal", body=f"{PLAIN}\n\n{EN} Why?", replies=(Reply(f"{ZH}真的。"),)), quoter, *others]
    )
    hide_quote(store.database, quoter.identify_post(quoter.replies[0]), quoter.key, "amy")
    forget_thread(store, "gone")
    kept, *rest = store.iter_threads()
    assert (kept.title, [reply.body for reply in kept.replies], rest) == ("…", ["Buy from my shop.", "求地址"], others)
    assert kept.identify_post(kept.replies[0]) in read_curation(store.database).hidden
