"""Whom the chat may name, on a model-written forum that is imported under several kinds of names."""

import hashlib
import uuid

import pytest

from actions.screens import draw_view
from actions.views import View
from actions.wording import load_wording
from core.engine import build_index, open_engine
from core.insights.members import find_experts, find_reachable_experts
from core.insights.members.reaching import are_handles, is_handle
from core.settings import Settings
from core.storage import open_store
from core.threads import Reply, Thread
from tests.core.insights.members.forum import BATTERY_ANSWERS, BRAKE_ANSWERS, PHONE
from tests.screens import make_context

HANDLES = [
    "mike1987",
    "mike84",
    "Ed",
    "deadbeef",
    "E46_330i",
    "B5S4",
    "2jz4life",
    "老司机",
    "风中的明锐88",
    "Dave Decca",
]
DIGESTS = [hashlib.sha256(bytes(number)).hexdigest() for number in range(40)]
STALL_ANSWERS = ("Clean the throttle body.", "Replace the idle air control valve.")
LEAK_ANSWERS = ("Replace the water pump.", "The radiator is cracked, so replace it.")


def list_threads(source, title, answers, authors, url="https://forum.example/{}"):
    return [
        Thread(f"{title}{n}{m}", title, source, url=url and url.format(n), replies=(reply,))
        for m, author in enumerate(authors)
        for n, body in enumerate(answers)
        for reply in [Reply(f"{body} Mine took {len(title) + m} days.", **author)]
    ]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("reaching"))
    unfindable = [{"author": f"tel {PHONE}"}, {"author": DIGESTS[0]}, {"author_id": "k-seven"}]
    threads = [
        *list_threads("club", "Brakes squeal", BRAKE_ANSWERS, unfindable),
        *list_threads("club", "Brakes squeal a bit", BRAKE_ANSWERS[:2], [{"author": name} for name in HANDLES[:4]]),
        *list_threads("series", "Battery is dead", BATTERY_ANSWERS, [{"author": f"guest_{n}"} for n in range(3)]),
        *list_threads("unlinked", "Stalls at idle", STALL_ANSWERS, [{"author": "bea"}], url=None),
        *list_threads("scripted", "Coolant leak", LEAK_ANSWERS, [{"author": "bob"}], url="javascript:{}"),
    ]
    (store := open_store(settings)).save_threads(threads)
    build_index(settings, store)
    return open_engine(settings)


def draw(engine, text, screen="experts"):
    return draw_view(make_context(engine), View("answer", "en", text).descend(screen)).reply


def list_texts(reply):
    return [block.text for block in reply.blocks if block.type in ("text", "hint")]


@pytest.mark.parametrize("name", HANDLES)
def test_a_name_that_a_person_chose_is_a_handle(name):
    assert is_handle(name)


@pytest.mark.parametrize(
    "name", ["", "48213", DIGESTS[1], "m_3fa9c21b", str(uuid.UUID(DIGESTS[2][:32])), "x7Kq2Lm9Zp4Rt8Vw", "tel ***"]
)
def test_a_number_a_hash_and_a_masked_name_are_none(name):
    assert not is_handle(name)


@pytest.mark.parametrize(
    "names",
    [
        [f"z{digest[:7]}" for digest in DIGESTS],
        [f"{role}-T{number}" for number in range(20) for role in ("asker", "helper")],
        [f"网友{number}" for number in range(5)],
        [digest[:10].translate(str.maketrans("0123456789", "ghjkmnpqrs")) for digest in DIGESTS],
        [],
    ],
)
def test_a_source_of_generated_names_is_known_by_their_shape(names):
    assert not are_handles(names)
    assert not are_handles([*names, "AutoModerator"] if names else [])


def test_some_default_names_do_not_make_a_source_generated():
    assert are_handles([*HANDLES, "user101", "user2077", "user39"])


def test_the_chat_names_the_best_members_who_have_a_handle_each_with_a_link(engine):
    query = engine.knowledge.parse("brakes squeal")
    reply = draw(engine, query.text)

    names = [expert.member.name for expert in find_reachable_experts(engine.knowledge, query)]

    assert find_experts(engine.knowledge, query)[0].member.name not in HANDLES
    assert len(names) == 3 and set(names) <= set(HANDLES)
    assert [text.partition(" · ")[0] for text in list_texts(reply)[:3]] == names
    assert [citation.url[:8] for citation in reply.list_citations()] == ["https://"] * 3
    assert len([block for block in reply.blocks if block.type == "quote"]) == 3


@pytest.mark.parametrize("text", ["dead battery", "stalls at idle", "coolant leak"])
def test_with_a_pseudonym_or_no_link_the_chat_knows_of_nobody_and_the_console_still_does(engine, text):
    reply = draw(engine, text)

    assert find_experts(engine.knowledge, engine.knowledge.parse(text))[0].answered
    assert list_texts(reply) == [load_wording(None).say("en", "no_experts")]
    assert "person" in {button.role for button in reply.buttons}


@pytest.mark.parametrize(("text", "is_offered"), [("brakes squeal", True), ("dead battery", False)])
def test_the_button_is_offered_only_where_somebody_can_be_reached(engine, text, is_offered):
    titles = [button.title for button in draw(engine, text, "checks").buttons]

    assert (load_wording(None).say("en", "experts") in titles) == is_offered


def test_the_demo_shows_its_members_and_says_that_they_are_made_up(demo_engine):
    *members, hint = list_texts(draw(demo_engine, "brakes squeal"))

    assert (len(members), hint) == (3, load_wording(None).say("en", "experts_demo_hint"))
