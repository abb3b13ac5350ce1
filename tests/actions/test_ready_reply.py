"""Complaints and the replies to them, on the demo forum. The complaints are model-written."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st

from actions.answer_view import view_answer
from actions.ready_reply import LEAST_CONFIDENCE, MOST_CAUSES, ReplyWriter, load_reply_wording
from core.engine import answer_query, read_complaint

SHAKE = "Accord shakes when braking"
RAMBLE = (
    "I bought my Honda Accord from you in 2019 and have always had it serviced on time. "
    "The steering wheel shakes when braking. "
    "I have been to the dealer three times and nobody calls me back. I already replaced the brake pads. "
    "This could have caused an accident with my children in the car. I want a refund, or I will contact my lawyer."
)


@pytest.fixture(scope="module")
def snapshot(demo_engine):
    return demo_engine.knowledge


def write(snapshot, text, home=None, **changes):
    complaint, wording = read_complaint(snapshot, snapshot.parse(text)), load_reply_wording(home)
    answer = replace(answer_query(snapshot, complaint.query), **changes)
    return ReplyWriter(
        snapshot, wording, answer, view_answer(wording, answer), complaint.gist, complaint.urgency
    ).write()


def test_a_rambling_complaint_is_searched_by_its_fault_and_keeps_its_car_and_repairs(snapshot):
    complaint = read_complaint(snapshot, snapshot.parse(RAMBLE))
    assert complaint.gist.startswith("The steering wheel shakes when braking.")
    assert "lawyer" not in complaint.query.text
    assert "after an accident" not in [slot.label for slot in complaint.query.slots]
    assert [car.key for car in complaint.query.cars] == ["honda-accord"]
    assert complaint.query.tried == snapshot.parse("I already replaced the brake pads").tried != set()


def test_a_headline_loses_its_demand_and_a_question_stays_whole(snapshot):
    assert read_complaint(snapshot, snapshot.parse("迈腾过减速带异响要求厂家给个说法")).query.text == "过减速带异响"
    asked = snapshot.parse("The dealer was no help at all. Why does my Accord shake when braking?")
    assert read_complaint(snapshot, asked).query == asked


@pytest.mark.parametrize(
    ("text", "urgency"),
    [
        ("Last month the van lost all drive twice on the ring road.", "check"),
        ("The paint on the roof is peeling.", None),
    ],
)
def test_a_hazard_that_is_told_afterwards_still_gets_a_warning(snapshot, text, urgency):
    assert bool(read_complaint(snapshot, snapshot.parse(text)).urgency) == bool(urgency)


def test_a_reply_has_its_parts_in_a_letters_order(snapshot):
    reply = write(snapshot, RAMBLE)
    marks = ["Hello", "safety", "shakes when braking", "1. Brake rotors", "Source:", "?\n", "Kind regards"]
    places = [reply.text.index(mark, reply.text.index("Source:") if mark == "?\n" else 0) for mark in marks]
    assert places == sorted(places)
    assert 1 <= len(reply.chosen) <= MOST_CAUSES
    assert "Brake pads" not in reply.text


def test_at_low_confidence_a_reply_names_no_cause_and_asks_for_details(snapshot):
    reply = write(snapshot, SHAKE, confidence=LEAST_CONFIDENCE - 0.01)
    assert reply.items
    assert "rotors" not in reply.text.lower()
    assert "Could you tell us your car's current mileage" in reply.text
    assert reply.heading.startswith("We cannot be sure")


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("The salesman promised two free services and now the dealer refuses to honour that.", "dealer's name"),
        ("4S店收了定金不退还，销售一直推脱", "经销商的名称"),
    ],
)
def test_a_grievance_gets_no_repair_advice(snapshot, text, asked):
    reply = write(snapshot, text)
    assert (reply.chosen, asked in reply.text) == ((), True)


def test_a_complaint_in_capitals_is_not_shouted_back(snapshot):
    reply = write(snapshot, "MY HONDA CR-V SHAKES WHEN I BRAKE. THE A/C IS WEAK")
    assert "“My Honda CR-V shakes when I brake. The A/C is weak”" in reply.text


def test_an_operator_words_the_closing(snapshot, tmp_path):
    (file := tmp_path / "wording/console/lookup.yml").parent.mkdir(parents=True)
    file.write_text("en:\n  reply_closing: Yours, the workshop\n")
    assert "Yours, the workshop" in write(snapshot, SHAKE, tmp_path).closing


@trials(max_examples=20)
@given(
    st.lists(
        st.sampled_from(["漏水", "天窗", "，", " ", "...", "İ", "要求解决", "P0420", "SHAKES", ".", "\n", "㈱"]),
        max_size=9,
    )
)
def test_any_words_get_a_reply_that_greets_and_closes(snapshot, pieces):
    text = write(snapshot, "".join(pieces)).text
    assert text.startswith(("Hello", "您好"))
    assert "Customer Service" in text or "客户服务中心" in text
