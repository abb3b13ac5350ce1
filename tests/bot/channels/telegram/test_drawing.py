"""Any reply makes messages that Telegram takes, and in which a post's text is only text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from actions.replies import (
    Button,
    Cell,
    Chart,
    Citation,
    Comparison,
    Notice,
    Paragraph,
    Pinned,
    Post,
    Quote,
    Reply,
    Row,
    Series,
    SolutionCard,
)
from bot.channels.telegram.drawing import (
    ROW_WIDTH,
    Span,
    draw_keyboard,
    draw_text,
    list_clipped_choices,
    shorten_label,
    write_messages,
)
from bot.channels.telegram.reading import ButtonData, read_button_data
from core.threads import ThreadKey
from tests.bot.channels.telegram.bot_api_rules import ApiError, check_keyboard, parse_html

HEADING = Paragraph(type="heading", text="迈腾 · 异响")
SAFETY = Notice(kind="safety", text="Have it checked before driving")
LIVE_TEXTS = [
    "ask @dealer_bob",
    "问 @dealer_bob",
    "@\u0333dealer_bob",
    "/reset",
    "#广告",
    "$TSLA",
    "t.me/cheap_parts",
    "tg://resolve?domain=x",
    "ftp://example.org",
    "bob@example.org",
    "192.0.2.1",
]
MARKUP = ["<b>", "</blockquote>", '<a href="tg://user?id=1">', "&amp;", "&", "<", ">", '"', "\n", " "]

pieces = st.sampled_from([*LIVE_TEXTS, *MARKUP, "异响", "🚗", "👨‍👩‍👧‍👦", "𠮷", "@", "/", "."]) | st.text(max_size=5)
short_texts = st.lists(pieces, min_size=1, max_size=6).map("".join)
texts = st.builds(str.__mul__, short_texts, st.sampled_from([1, 1, 1, 30, 700]))
urls = st.none() | st.builds(str.__add__, st.sampled_from(["https://example.org/", "tg://", "javascript:"]), texts)


def cite(title="A thread", url=None, caption="", button=None):
    key = ThreadKey("default", "1")
    return Citation(thread=key, title=title, url=url, car=None, language="zh", caption=caption, button=button)


def make_card(label, quote):
    counts = {"thread_count": 2, "confirmed": 1, "failed": 0, "share": 0.5, "already_tried": False}
    return SolutionCard(id="s", button=1, label=label, summary="2 threads", quote=quote, **counts)


def make_buttons(*titles, role="question"):
    return tuple(Button(id=f"{n:032x}", title=title, number=n, role=role) for n, title in enumerate(titles, 1))


def show_all(*blocks):
    return [parse_html(part) for part in draw_text(Reply(language="zh", blocks=blocks))]


def show(*blocks):
    (shown,) = show_all(*blocks)
    return shown


citations = st.builds(cite, texts, urls, texts)
quotes = st.builds(Quote, sentences=st.lists(texts, min_size=1, max_size=3), steps=st.booleans(), source=citations)
blocks = st.one_of(
    st.builds(Paragraph, text=texts),
    st.builds(Post, caption=short_texts, text=texts),
    st.builds(make_card, texts, st.none() | quotes),
    citations,
    quotes,
)


@given(st.lists(blocks, max_size=6))
def test_any_reply_is_valid_messages_with_nothing_live_but_its_web_sources(blocks):
    parts = show_all(HEADING, *blocks, SAFETY)
    assert not any(part.live for part in parts)
    assert all(link.startswith("https://example.org/") for part in parts for link in part.links)
    whole = "".join(part.visible for part in parts)
    assert whole.startswith(HEADING.text)
    assert whole.endswith(SAFETY.text)


@given(st.lists(st.builds(Span, texts, st.sampled_from([None, "b", "blockquote", "pre"])), max_size=6))
def test_splitting_loses_nothing_but_blank_space(spans):
    shown = "".join(parse_html(part).visible for part in write_messages(spans))
    assert "".join(shown.split()) == "".join("".join(span.text for span in spans).replace("\u2060", "").split())


@given(short_texts)
def test_a_post_reads_as_it_was_written(text):
    post = Post(caption="Member", text=text)
    shown = show(post)
    assert shown.visible == f"Member\n{post.text}".replace("\u2060", "")
    assert set(shown.tags) <= {"i", "blockquote"}


@pytest.mark.parametrize("text", LIVE_TEXTS)
def test_what_telegram_would_make_tappable_stays_text(text):
    assert parse_html(text).live
    assert not show(Post(caption="Member", text=text)).live


@pytest.mark.parametrize(("character", "count"), [("响", 4096), ("🚗", 2048), ("&", 4096)])
def test_a_message_is_split_only_past_the_limit(character, count):
    assert show(Paragraph(type="text", text=character * count)).text == character * count
    parts = show_all(Paragraph(type="text", text=character * (count + 1)))
    assert [part.text for part in parts] == [character * count, character]


@pytest.mark.parametrize("unit", ["👨‍👩‍👧‍👦", "🇨🇳", "👍🏽", "rotors ", "换刹车片。", "a line\n"])
def test_a_split_falls_between_whole_emoji_words_and_sentences(unit):
    parts = [parse_html(part).text for part in write_messages([Span("x" + unit * 1500)])]
    assert len(parts) > 1
    assert "".join(parts).replace(unit, "") == "".join(part.replace(unit, "") for part in parts) == "x"


def test_a_label_that_cannot_be_split_is_measured_in_utf_16_units():
    assert [shorten_label(text, 6) for text in ("abcdef", "🚗🚗🚗", "🚗🚗🚗a", "a🇨🇳🇨🇳")] == [
        "abcdef",
        "🚗🚗🚗",
        "🚗🚗…",
        "a🇨🇳…",
    ]


def test_a_pin_a_chart_and_a_comparison_read_as_text():
    series = Series(button=1, label="@leak", summary="rising", values=(0, 0.1, 0.2), forecast=(0.2,))
    cells = (
        Cell(summary="9 like it", quotes=(Quote(sentences=("<b>Quiet</b>",), source=cite()),)),
        Cell(summary="few"),
    )
    shown = show(
        Pinned(label="Staff", text="Ask @dealer_bob, or see https://example.org/a?b=1&c=2.", caption="2024-05-01"),
        Chart(weeks=("a", "b", "c", "d"), series=(series,), caption="By week", forecast_label="next"),
        Comparison(columns=("Civic", "Golf"), rows=(Row(label="Noise", summary="Civic leads", cells=cells),)),
    )
    assert shown.links == ["https://example.org/a?b=1&c=2"]
    assert not any("@" in each for each in shown.live)
    assert "1. @leak · rising\n▁▅█ next █\nBy week" in shown.visible
    assert shown.visible.endswith("Noise · Civic leads\nCivic · 9 like it\n<b>Quiet</b>\nGolf · few")


def test_many_blocks_go_on_in_further_messages():
    parts = show_all(HEADING, *[Post(caption="Member", text="响" * 30)] * 300)
    assert sum(part.text.count("响" * 30) for part in parts) == 300


def test_long_addresses_stay_within_the_size_that_the_server_reads():
    parts = show_all(*[cite(url="https://example.org/?" + "&" * 900)] * 12)
    assert sum(len(part.links) for part in parts) == 12


def test_a_source_is_a_link_wherever_it_is_cited():
    source = cite(url='https://example.org/t?a=1&b="2"')
    quote = Quote(sentences=("It was the link",), source=source)
    for block in (source, quote, make_card("Sway bar link", quote)):
        assert show(block).links == [source.url]


def test_a_draft_can_be_copied_exactly():
    draft = "[Accord] rattle @ 60 km/h, see example.org"
    assert show(Paragraph(type="draft", text=draft)).text == draft


@given(st.lists(texts, min_size=1, max_size=12), st.integers(1, 2**63 - 1), st.none() | st.integers(1, 2**31 - 1))
def test_any_buttons_fit_a_phone_and_64_bytes(titles, member, topic):
    reply = Reply(language="zh", blocks=(HEADING,), buttons=make_buttons(*titles))
    keyboard = draw_keyboard(reply, member, topic)
    check_keyboard(keyboard.to_dict())
    assert all(max(cell_len(key.text) for key in row) * len(row) <= ROW_WIDTH for row in keyboard.inline_keyboard)
    read = [read_button_data(key.callback_data) for row in keyboard.inline_keyboard for key in row]
    assert read == [ButtonData(member, topic, button.id) for button in reply.buttons]


def test_short_buttons_share_a_row_and_long_ones_have_their_own():
    buttons = make_buttons("前轮", "刹车", "冷车", "天窗", "前轮过减速带的时候", role="demand")
    keyboard = draw_keyboard(Reply(language="zh", blocks=(HEADING,), buttons=buttons), 1, None)
    assert [len(row) for row in keyboard.inline_keyboard] == [3, 1, 1]


@pytest.mark.parametrize("role", ["question", "choice"])
def test_a_choice_too_long_for_its_button_is_spelt_out_in_the_text(role):
    question = "Steering wheel shakes when braking from highway speed"
    reply = Reply(language="en", blocks=(HEADING,), buttons=make_buttons(question, role=role))
    assert f"1. {question}" in parse_html(draw_text(reply, list_clipped_choices(reply))[0]).text
    assert draw_keyboard(reply, 1, None).inline_keyboard[0][0].text.startswith("1. Steering wheel")


@pytest.mark.parametrize(
    "text",
    ["", "a < b", "a & b", "<b>a", "<p>a</p>", "<b><i>a</b></i>", "响" * 4097, "🚗" * 2049],
    ids=lambda text: text[:9],
)
def test_the_stand_in_refuses_what_telegram_does_not_allow(text):
    with pytest.raises(ApiError):
        parse_html(text)


def test_the_stand_in_counts_callback_data_in_bytes():
    with pytest.raises(ApiError):
        check_keyboard({"inline_keyboard": [[{"text": "a", "callback_data": "响" * 22}]]})
