import pytest

from core.errors import CarloreError
from core.mining.rows import take_notes
from core.parsing.reader import load_reader
from core.threads import Reply, Thread


def keys(query):
    return {slot.key for slot in query.slots}


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("故障灯不亮", "warning_light"),
        ("没亮故障灯", "warning_light"),
        ("发动机故障灯没有亮过", "check_engine_light"),
        ("the light is not on", "warning_light"),
        ("check engine light is off", "check_engine_light"),
        ("the CEL never came on", "check_engine_light"),
        ("水温不高", "overheating"),
        ("temp gauge is normal", "overheating"),
        ("it isn't overheating", "overheating"),
        ("I don't hear any rattle", "rattle"),
        ("no codes", "stored_code"),
        ("没有异响和抖动", "noise shaking"),
        ("neither smoke nor leaks", "smoke leak"),
        ("no smoke, leaks or noises", "smoke leak noise"),
    ],
)
def test_a_negated_symptom_is_denied_and_no_slot(parser, text, denied):
    query = parser.parse(text)
    assert (query.denied, keys(query), query.urgency) == (set(denied.split()), set(), None)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("打不着", "no_start"),
        ("没有异响不制冷", "no_cold_air"),
        ("won't stop shaking", "shaking"),
        ("can't stop without shaking", "shaking"),
        ("check engine light won't go off", "check_engine_light"),
        ("there was no rattle until today", "rattle"),
        ("不是很响", "noise"),
        ("响不响", "noise"),
        ("烧不烧机油", "burning_oil"),
        ("水温正常吗", "temperature_gauge"),
        ("水温高不高", "overheating"),
        ("热车就不响了", "noise"),
        ("刹车灯不亮", "no_light"),
        ("大灯没亮", "no_light"),
        ("the headlight doesn't come on", "no_light"),
        ("音响不响", "no_sound"),
        ("the alternator will not charge", "not_charging"),
        ("发动机漏油无语了", "oil_leak"),
    ],
)
def test_a_negator_that_denies_nothing_leaves_the_fault(parser, text, key):
    assert key in keys(parser.parse(text))


@pytest.mark.parametrize(
    ("text", "key", "opposite"),
    [
        ("机油液位越来越高", "oil_dilution", "low_oil"),
        ("the oil level is too high", "overfilled", "low_oil"),
        ("机油液位太低", "low_oil", "overfilled"),
        ("how do I check the oil level", "oil_level", "low_oil"),
        ("水温有点低", "running_cold", "overheating"),
        ("coolant temp keeps climbing", "overheating", "running_cold"),
        ("电压太高", "high_voltage", "dead_battery"),
        ("idle is way too high", "high_idle", "low_idle"),
        ("tire pressure keeps dropping", "low_tire_pressure", "high_tire_pressure"),
        ("刹车踏板变得很硬", "hard_pedal", "soft_pedal"),
        ("steering feels very light", "light_steering", "heavy_steering"),
        ("the heater isn't getting hot", "no_heat", "no_cold_air"),
    ],
)
def test_a_term_follows_the_direction_that_the_text_gives(parser, text, key, opposite):
    assert keys(parser.parse(text)) & {key, opposite} == {key}


@pytest.mark.parametrize(
    ("text", "tried", "ruled_out"),
    [
        ("刹车没问题", "", "brakes"),
        ("brakes are fine", "", "brakes"),
        ("no brake issues", "", "brakes"),
        ("火花塞，点火线圈都没问题，还是抖", "", "spark_plug ignition_coil"),
        ("checked the plugs and coils, still shakes", "", "spark_plug ignition_coil"),
        ("neither the battery nor the alternator", "", "battery alternator"),
        ("换了火花塞，检查了电瓶，没问题", "spark_plug", "battery"),
        ("换了火花塞没换点火线圈还是抖", "spark_plug", ""),
        ("换了轮胎后方向盘抖", "tire", ""),
        ("changed the oil and now the brakes squeal", "engine_oil", ""),
        ("checked the plugs and they were black", "", ""),
    ],
)
def test_a_repair_that_was_made_is_apart_from_a_part_that_is_fine(parser, text, tried, ruled_out):
    query = parser.parse(text)
    assert (query.tried, query.ruled_out) == (set(tried.split()), set(ruled_out.split()))
    assert not keys(query) & query.ruled_out


@pytest.mark.parametrize("text", ["刹车没问题吧", "刹车不太正常", "刹车不抖但是很软", "the car does not brake"])
def test_brakes_in_doubt_keep_the_safety_line(parser, text):
    assert parser.parse(text).urgency == "check"


def test_a_part_that_is_fine_is_not_searched_for_and_raises_no_safety_line(parser):
    query = parser.parse("the brakes are fine and the sunroof rattles")
    assert (query.urgency, "brakes" in query.words) == (None, False)


def test_a_solution_that_is_ruled_out_comes_last_and_is_not_called_tried(demo_engine):
    question = "steering wheel shakes when braking"
    assert demo_engine.ask(question).solutions[0].label == "brake rotors"
    solutions = demo_engine.ask(f"{question}, the rotors are fine").solutions
    assert solutions[-1].label == "brake rotors"
    assert not any(solution.already_tried for solution in solutions)


def test_a_thread_holds_no_denied_symptom_and_no_vote_for_a_denied_part(reader):
    reply = Reply(body="It is neither the battery nor the alternator. Make sure that the fuel filter is not clogged.")
    notes, _ = take_notes(Thread(id="1", title="Stalls, check engine light is not on", replies=(reply,)), reader)
    assert (notes.terms, notes.denied) == (("stalling",), ("check_engine_light",))
    assert {element.fix for element in notes.elements} & {"battery", "alternator", "fuel_filter"} == {"fuel_filter"}


def test_an_operator_adds_a_quantity_and_is_told_of_a_mistake(tmp_path):
    (tmp_path / "lexicon").mkdir()
    file = tmp_path / "lexicon/directions.yml"
    file.write_text("boost: {names: [boost], low: power_loss}", "utf-8")
    assert [mention.term.key for mention in load_reader(tmp_path).find_terms("boost is low")] == ["power_loss"]
    file.write_text("boost: {names: [boost], low: nonsense}", "utf-8")
    with pytest.raises(CarloreError, match="'boost': 'nonsense'"):
        load_reader(tmp_path)
