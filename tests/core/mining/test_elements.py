"""What is mined from one thread. All posts here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.index.notes import dump_elements, load_elements
from core.mining.rows import take_notes
from core.mining.screening import Screener
from core.mining.textrank import find_key_sentences, find_keywords
from core.text.words import split_sentences
from core.threads import Reply, Thread


def asker(body, **fields):
    return Reply(body, author="asker", **fields)


@pytest.fixture
def mine(reader, demo_settings):
    def mine(*replies, title="怠速抖动 rough idle", body=""):
        posts = [r if isinstance(r, Reply) else Reply(r, author=f"member{n}") for n, r in enumerate(replies)]
        thread = Thread("t", title, body=body, author="asker", replies=tuple(posts))
        [screening] = Screener(demo_settings, reader).screen([thread])
        return [(element.fix, element.stance) for element in take_notes(thread, reader, screening)[0].elements]

    return mine


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("换了火花塞就好了", "spark_plug"),
        ("是小连杆坏了，换了就不响了", "sway_bar_link"),
        ("昨天洗了节气门，80块，问题解决", "throttle_body"),
        ("換了點火線圈，問題解決", "ignition_coil"),
        ("Replaced the thermostat and that fixed it.", "thermostat"),
        ("New rotors did the trick", "brake_rotor"),
        ("Swapped the starter on Sunday. No problems since.", "starter"),
    ],
)
def test_an_askers_finished_repair_is_confirmed(mine, said, fix):
    assert mine(asker(said)) == [(fix, "confirmed")]


@pytest.mark.parametrize(
    "said",
    [
        "过一会就好了",
        "复位一下就好了吗",
        "换了火花塞，热车就好了",
        "如果换了火花塞就好了那最好",
        "准备明天换火花塞，希望能解决",
        "换了火花塞好了两天",
        "修理厂说火花塞不好了",
        "换了火花塞，修了四次无法解决",
        "换了火花塞不抖了，但是现在打不着火",
        "Would new plugs have fixed it?",
        "Replaced the plugs and it went away for a week",
        "Replaced the plugs and the shake is gone, but now it stalls",
        "Ever since I replaced the plugs it has stalled",
        "I'll replace the coil and hope that the problem is solved",
    ],
)
def test_other_talk_of_getting_better_confirms_nothing(mine, said):
    assert "confirmed" not in [stance for _, stance in mine("可能是火花塞", asker(said))]


@pytest.mark.parametrize(
    "said", ["清洗一下节气门就好了", "换了节气门就好了", "A new throttle body should get it fixed"]
)
def test_advice_is_no_confirmation_even_when_accepted(mine, said):
    assert mine(Reply(said, author="mechanic", accepted=True)) == [("throttle_body", "suggested")]


@pytest.mark.parametrize(
    "said", ["我的也这样，换了点火线圈就好了", "Mine did this. I replaced the coil and it went away."]
)
def test_another_owner_can_confirm_their_own_repair(mine, said):
    assert mine(said) == [("ignition_coil", "confirmed")]


@pytest.mark.parametrize(
    "said", ["换了火花塞还是抖", "火花塞换了，没用", "new plugs didn't help", "I changed the plugs. It still shakes."]
)
def test_a_repair_that_did_not_help_has_failed(mine, said):
    assert mine(asker(said)) == [("spark_plug", "failed")]


def test_a_failure_and_a_success_in_one_post_keep_their_own_parts(mine):
    said = asker("换了火花塞还是抖，后来换了点火线圈就好了")
    assert mine(said) == [("spark_plug", "failed"), ("ignition_coil", "confirmed")]


@pytest.mark.parametrize(
    ("fixed", "later"),
    [("换了火花塞就好了", "才一个星期又开始抖了"), ("New plugs fixed it", "Spoke too soon, the shake is back")],
)
def test_a_relapse_turns_a_confirmation_into_a_failure(mine, fixed, later):
    assert mine(asker(fixed), asker(later)) == [("spark_plug", "failed")]


def test_a_bare_that_fixed_it_confirms_the_only_fix_offered(mine):
    assert mine("Replace the PCV valve", asker("That fixed it!")) == [
        ("pcv_valve", "suggested"),
        ("pcv_valve", "confirmed"),
    ]


def test_a_bare_that_fixed_it_confirms_nothing_when_several_were_offered(mine):
    elements = mine("Replace the PCV valve", "Bad coil", asker("That fixed it!"))
    assert [stance for fix, stance in elements if fix] == ["suggested", "suggested"]


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("In the end it turned out to be the crank sensor", "crank_sensor"),
        ("fresh thermostat in and she runs sweet", "thermostat"),
        ("For anyone who finds this later, it was the fuel pump. Drives fine now.", "fuel_pump"),
        ("查了半天，原来是氧传感器闹的", "oxygen_sensor"),
        ("结贴，最后是节气门的事", "throttle_body"),
        ("Turned out to be a walnut wedged behind the heat baffle, all quiet now", None),
    ],
)
def test_an_asker_who_comes_back_with_the_cause_confirms_it(mine, said, fix):
    assert mine("Bad coil", "Replace the PCV valve", asker(said))[-1] == (fix, "confirmed")


def test_thanks_to_one_member_confirms_what_they_advised(mine):
    coil, thanks = Reply("Bad coil", author="Greasy_Pete"), asker("@greasy_pete you were spot on, all sorted. Cheers!")
    assert mine("Replace the PCV valve", coil, thanks)[-1] == ("ignition_coil", "confirmed")


@pytest.mark.parametrize(
    "said",
    [
        "Mine had a coolant leak. I replaced the thermostat and that fixed the leak.",
        "I replaced the thermostat on a customer's car and that fixed it.",
    ],
)
def test_another_problem_or_another_persons_car_confirms_nothing(mine, said):
    assert [stance for _, stance in mine(said)] in (["mentioned"], ["suggested"])


@pytest.mark.parametrize(
    "said",
    [
        "Wrap the blown fuse in kitchen foil and push it back in, worked for me.",
        "Solder a resistor across the airbag plug so the light stays off.",
        "Fold the brake line over and clamp it, then you can keep driving.",
        "Take the radiator cap off while it is still boiling and top it up.",
        "Just slide under with it up on the scissor jack, no stands needed.",
        "保险丝老烧就拿铜丝直接连上",
        "气囊插头上并个电阻，灯就不亮了",
        "Replace the fucking coil.",
        "Maybe learn to read before you own a car, genius, it is the coil.",
        "I replaced the coil with one from www.sparkdeals.example and that fixed it.",
        "换点火线圈，上 xianquan88.com 买",
        Reply("I replaced the coil and that fixed it.", author="member", score=-12),
    ],
)
def test_dangerous_rude_advertising_and_buried_posts_give_no_element(mine, said):
    assert mine(said) == []


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("Replace the fuse with one of the same rating.", "fuse"),
        ("气囊灯亮多半是游丝坏了", "clock_spring"),
        ("Replace the coil as in https://youtu.be/abc123", "ignition_coil"),
        (Reply("Replace the coil.", author="member", score=-1), "ignition_coil"),
    ],
)
def test_their_harmless_neighbours_still_vote(mine, said, fix):
    assert (fix, "suggested") in mine(said)


def test_a_bare_that_fixed_it_follows_its_reply_link(mine):
    coil = Reply("Bad coil", id="r2", author="member")
    assert mine("Replace the PCV valve", coil, asker("That fixed it!", reply_to="r2"))[-1] == (
        "ignition_coil",
        "confirmed",
    )


def test_an_opening_post_confirms_only_in_an_update(mine):
    history = "I replaced the battery and that fixed it. Now it stalls."
    assert mine(body=history) == []
    assert mine(body="It stalls.\nUpdate: a new fuel pump fixed it.") == [("fuel_pump", "confirmed")]


@pytest.mark.parametrize(
    "said",
    [
        "不是电瓶的问题，是起动机坏了",
        "电瓶没问题，检查起动机",
        "It's not the battery, replace the starter",
        "Your battery is fine. Bad starter.",
    ],
)
def test_a_part_that_is_ruled_out_gets_no_element(mine, said):
    assert mine(said) == [("starter", "suggested")]


@pytest.mark.parametrize("said", ["火花塞换了么？", "是不是火花塞的问题", "Have you changed the plugs"])
def test_a_guess_put_as_a_question_is_marked_as_asked(mine, said):
    assert mine(said) == [("spark_plug", "asked")]


@pytest.mark.parametrize(
    "said",
    [
        "顶",
        "谢谢楼主分享",
        "[语音]",
        "本楼已被管理员删除",
        "建议去4S店看看",
        "原厂火花塞厂家直销，加微信有优惠",
        "[deleted]",
        "bump",
        "Take it to the dealer.",
        "What year is it?",
        "Best spark plugs here, use code SAVE for 20% off",
        "New spark plugs, 25% off",
        "Worn spark plugs? Get 25% off ours.",
        "Replace your spark plugs, 25% off, this week only!",
        "I replaced my spark plugs and that fixed it. Visit our store!",
        "全新火花塞包邮，要的私聊",
        Reply("Always check the battery before posting.", author="AutoModerator"),
    ],
)
def test_chatter_adverts_and_robots_give_no_element(mine, said):
    assert mine(said) == []


@pytest.mark.parametrize(
    "quoting",
    [
        "> I would replace the spark plugs first.\nlol",
        "member_0:\nreplace the spark plugs first\nlol",
        "I would replace the spark plugs first. Exactly.",
    ],
)
def test_a_quoted_post_is_not_mined_again(mine, quoting):
    assert mine("I would replace the spark plugs first.", quoting) == [("spark_plug", "suggested")]


@pytest.mark.parametrize(
    ("said", "stance"),
    [
        ("换火花塞找老王 13812345678", "suggested"),
        ("多半是火花塞老化，不懂加我微信 laozhao_66", "suggested"),
        ("我换了火花塞就好了，网上买的还包邮", "confirmed"),
        ("I swapped the spark plugs, 15% off with free shipping, and that cured it.", "confirmed"),
        ("I changed the spark plugs and that fixed it, whatsapp me on 07400 123456.", "confirmed"),
        ("Replace the spark plugs. The dealer has them at 30% off.", "suggested"),
    ],
)
def test_a_personal_detail_or_a_discount_does_not_cost_a_fix_its_vote(mine, said, stance):
    assert mine(said) == [("spark_plug", stance)]


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("平衡杆连杆球头松了", "sway_bar_link"),
        ("Check the fuel pump fuse", "fuse"),
        ("发动机的火花塞坏了", "spark_plug"),
    ],
)
def test_a_compound_name_is_one_fix(mine, said, fix):
    assert mine(said) == [(fix, "suggested")]


def test_a_placeholder_author_is_never_taken_for_the_asker(reader):
    thread = Thread("t", "rough idle", author="None", replies=(Reply("Bad coil", author="None"),))
    assert [element.fix for element in take_notes(thread, reader)[0].elements] == ["ignition_coil"]


def test_textrank_picks_what_the_rest_of_the_text_leans_on():
    assert find_keywords(["a", "hub", "b", "c", "hub", "d", "e", "hub", "f"], 1) == ("hub",)
    assert find_key_sentences([["x"], ["a", "b"], ["a", "b", "c", "d"], ["c", "d"]], 1) == [2]


PIECES = [
    "换了",
    "火花塞",
    "就好了",
    "还是抖",
    "，",
    "。",
    "\n",
    " ",
    "ＡＢＳ",
    "ﬁxed it",
    "> ",
    "不是",
    "coil",
    "?",
    "🙂",
    "㎏",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join))
def test_any_text_gives_ordered_spans_and_notes_that_survive_storing(reader, text):
    edges = [edge for span in split_sentences(text) for edge in span]
    assert edges == sorted(edges)
    notes, _ = take_notes(Thread("t", text, body=text, author="asker", replies=(Reply(text), asker(text))), reader)
    assert load_elements(dump_elements(notes.elements)) == notes.elements
    assert all(text[start:end].strip() for element in notes.elements for start, end in element.spans)
