from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import CarloreError
from core.importing.markup import convert_to_text
from core.importing.values import parse_count, parse_time
from core.threads import make_title


@pytest.mark.parametrize(
    "text",
    [
        "2019-04-18 19:08",
        "2019-04-18T19:08:00.000Z",
        "2019/4/18 19:08",
        "2019.4.18 19:08",
        "2019年4月18日 19时08分",
        "2019年4月18日 下午7:08",
        "２０１９-０４-１８ １９:０８",
        "18/04/2019 19:08",
        "4/18/19 7:08 PM",
        "Thu, 18 Apr 2019 19:08:00 GMT",
        "Apr 19 2019 03:08:00 GMT+0800",
        "20190418190800",
        "1555614480",
        "1555614480000",
        "43573.797222",
    ],
)
def test_usual_spellings_give_one_time(text):
    assert parse_time(text, lambda: None) == datetime(2019, 4, 18, 19, 8)


@pytest.mark.parametrize(
    "text", ["yesterday", "19:08", "April 18", "2019", "2019-13-01", "31/31/2019", "9" * 30, "19-04-18"]
)
def test_a_time_is_never_guessed(text):
    with pytest.raises(ValueError, match=r"not a date|two ways"):
        parse_time(text, lambda: None)


@pytest.mark.parametrize(
    "text", ["November 2003", "Nov 2003", "2003-11", "2003/11", "2003.11", "200311", "2003年11月", "11/2003"]
)
def test_a_month_alone_is_its_first_day(text):
    assert parse_time(text, lambda: None) == datetime(2003, 11, 1)


@given(st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)), st.booleans(), st.sampled_from("/-"))
def test_either_order_of_day_and_month_reads_back(time, day_first, separator):
    text = time.strftime(separator.join(["%d", "%m", "%Y"] if day_first else ["%m", "%d", "%Y"]) + " %H:%M:%S")
    assert parse_time(text, lambda: day_first) == time.replace(microsecond=0)


def test_the_file_or_an_option_settles_an_ambiguous_date(load):
    table = "id,title,date\n1,a,01/02/2024\n"
    with pytest.raises(CarloreError, match=r"line 2: .*--day-first or --month-first"):
        load("a.csv", table)
    assert load("a.csv", table, day_first=False)[0].created_at == datetime(2024, 1, 2)
    assert load("a.csv", table + "2,b,31/01/2024")[0].created_at == datetime(2024, 2, 1)
    assert load("a.csv", table + "2,b,1/31/2024")[0].created_at == datetime(2024, 1, 2)


@pytest.mark.parametrize(
    "text", ["1200", "1,200", "1.200", "1\u00a0200", "1200.0", "1.2E+03", "1.2k", "0.12万", "１２００"]
)
def test_usual_spellings_give_one_count(text):
    assert parse_count(text, {"k": 1000, "万": 10_000}) == 1200


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("a < b and c > d, R&D <grin>  ?x=1&copy=2", "a < b and c > d, R&D <grin>  ?x=1&copy=2"),
        ("&quot;90&#176;&amp;quot; &lt;b&gt; &nosuch;", '"90°" <b> &nosuch;'),
        ("<p>Check the\n <b>PCV</b> valve.</p><ul><li>one<li>two</ul>", "Check the PCV valve.\none\ntwo"),
        ("<b>bold</b> if a < b\nnext line", "bold if a < b\nnext line"),
        ("<pre>P0300\nP0171</pre><script>x()</script>", "P0300\nP0171"),
        ("<blockquote><p>one</p><blockquote>two</blockquote>three</blockquote>mine", "> one\n> two\n> three\nmine"),
        ('<aside class="quote"><div>bo:</div><blockquote>his</blockquote></aside><p>mine</p>', "mine"),
        ('<div class="bbcode_quote">his</div>mine', "> his\nmine"),
        ("[solved] a[i] and [b] stay", "[solved] a[i] and [b] stay"),
        ("[solved] [B]New[/B] [url=https://a.example]coil[/url][img]a.png[/img]{:2_31:}", "[solved] New coil"),
        ("[list][*]one[*]two[/list][glow=red]three[/glow]", "one\ntwo\nthree"),
        ("[QUOTE=O'Neil;12]his [quote]hers[/quote][/QUOTE]it's mine", "it's mine"),
        ('[quote="bo [TDI]":1x9k2m]his[/quote:1x9k2m][b:1x9k2m]mine[/b:1x9k2m]', "mine"),
        ("[i=s] 本帖最后由 甲 编辑 [/i]\n[quote]手册说\n两年[/quote]我换了", "> 手册说\n> 两年\n我换了"),
        ("mine[quote=bo]never closed", "mine\n> never closed"),
        ("<t>a &lt; b<br/>\nnext</t>", "a < b\nnext"),
        (
            '<r><QUOTE author="bo"><s>[quote=bo]</s>his<e>[/quote]</e></QUOTE><I><s>[i]</s>mine<e>[/i]</e></I></r>',
            "mine",
        ),
    ],
)
def test_markup_becomes_text_and_plain_text_stays(written, text):
    assert convert_to_text(written) == text


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("> quoted words here\nHi. My 1.8 stalls at idle. Why?", "Hi. My 1.8 stalls at idle."),
        ("异响\n过减速带的时候", "异响"),
        ("brake " * 50, "brake " * 19 + "brake"),
    ],
)
def test_a_missing_title_is_the_first_sentence(body, title):
    assert make_title(body) == title
