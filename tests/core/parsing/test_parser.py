import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import CarloreError
from core.query import Build
from core.text.lexicon import load_lexicon


def keys(query):
    return [slot.key for slot in query.slots]


@pytest.mark.parametrize(
    "text",
    [
        "迈腾过减速带前轮咯噔响",
        "邁騰過減速帶前輪咯噔響",
        "Ｍａｇｏｔａｎ 过坎 前轮 咯噔",
        "MAGOTAN over bumps: front wheel CLUNKS",
    ],
)
def test_every_way_of_writing_a_question_gives_the_same_slots(parser, text):
    query = parser.parse(text)
    assert [car.key for car in query.cars] == ["volkswagen-magotan"]
    assert keys(query) == ["bumps", "front_wheel", "clunk"]
    assert query.topic.key == "clunk"


@pytest.mark.parametrize("text", ["会不会影响音质", "I'm tired of this and shocked"])
def test_a_term_inside_another_word_is_no_slot(parser, text):
    assert not {"noise", "tire", "shock_absorber"} & set(keys(parser.parse(text)))


@pytest.mark.parametrize(
    "text",
    ["热车抖，冷车启动正常", "热车抖，冷车不抖", "只有热车的时候抖", "Shakes when warm, but cold starts are fine"],
)
def test_a_condition_that_is_fine_is_denied(parser, text):
    query = parser.parse(text)
    assert "cold_engine" in query.denied
    assert sorted(keys(query)) == ["shaking", "warm_engine"]


def test_asking_whether_something_is_normal_denies_nothing(parser):
    assert parser.parse("冷车启动抖动正常吗").denied == frozenset()


@pytest.mark.parametrize(
    "text",
    [
        "换了火花塞，点火线圈，还是抖",
        "Already replaced the plugs and coils, still shakes",
        "Shakes. I've tried new plugs and coils",
    ],
)
def test_what_the_asker_has_replaced_is_tried(parser, text):
    query = parser.parse(text)
    assert query.tried == {"spark_plug", "ignition_coil"}
    assert query.topic.key == "shaking"


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("15款明锐1.4T双离合顿挫", Build(2015, "1.4t", "dct")),
        ("2012 Accord 2.4L manual transmission grinds", Build(2012, "2.4", "manual")),
        ("16年的1.6自动", Build(2016, "1.6", "automatic")),
        ("2000转抖动，开了10年了", Build()),
        ("shakes at 2000 rpm, paid $1999", Build()),
    ],
)
def test_year_engine_and_gearbox_are_read(parser, text, build):
    assert parser.parse(text).build == build


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("怎么复位保养提示", "howto"),
        ("保险丝盒在哪里", "howto"),
        ("保养灯咋消", "howto"),
        ("how do i reset the oil light", "howto"),
        ("异响怎么消除", "fault"),
        ("how do I change spark plugs", "howto"),
        ("will Civic wheels fit an Accord", "howto"),
        ("刹车异响怎么处理", "fault"),
        ("报故障码p0171", "fault"),
        ("柯迪亚克油耗高", "fact"),
        ("which oil should I use", "fact"),
    ],
)
def test_the_kind_of_answer_follows_the_question(parser, text, kind):
    assert parser.parse(text).kind == kind


@pytest.mark.parametrize(
    ("text", "safety"),
    [
        ("刹车抖", True),
        ("水温高", True),
        ("airbag light is on", True),
        ("steering is heavy", True),
        ("天窗异响", False),
    ],
)
def test_brakes_steering_airbags_and_overheating_need_the_safety_line(parser, text, safety):
    assert parser.parse(text).safety is safety


def test_a_question_past_the_limit_is_refused(parser):
    with pytest.raises(CarloreError, match="100,000 characters"):
        parser.parse("抖" * 100_000)


@given(st.text(st.characters(), max_size=60))
def test_any_text_parses(parser, text):
    query = parser.parse(text)
    assert query.topic is None or query.topic in query.slots or query.codes


def test_every_label_is_read_back_as_its_own_term(reader):
    misread = [
        (term.key, language)
        for term in reader.lexicon.terms.values()
        for language in ("zh", "en")
        if [m.term for s in reader.read(term.name.say(language)) for c in s.clauses for m in c.mentions] != [term]
    ]
    assert misread == []


def test_an_operators_lexicon_overlays_ours(tmp_path):
    (tmp_path / "lexicon").mkdir()
    (tmp_path / "lexicon/parts.yml").write_text("snorkel: {zh: [涉水喉], en: [snorkel], of: intake}", "utf-8-sig")
    assert [m.term.key for m in load_lexicon(tmp_path).find("two snorkels, 火花塞")] == ["snorkel", "spark_plug"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("snorkel: {zh: [涉水喉]}", "'snorkel': en"),
        ("snorkel: {zh: [喉], en: [s], of: x}", "of: x"),
        ("a: [", "not valid YAML"),
    ],
)
def test_a_mistake_in_an_operators_lexicon_is_named(tmp_path, line, cause):
    (tmp_path / "lexicon").mkdir()
    (tmp_path / "lexicon/parts.yml").write_text(line, "utf-8")
    with pytest.raises(CarloreError, match=cause):
        load_lexicon(tmp_path)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("battery drains overnight", "dead_battery"),
        ("brake pedal goes to floor", "soft_pedal"),
        ("rpm goes up and down", "rough_idle"),
        ("window won't go up", "wont_close"),
        ("喇叭不响", "silent_horn"),
    ],
)
def test_a_fault_told_in_everyday_words_is_a_fault(parser, text, topic):
    query = parser.parse(text)
    assert (query.kind, query.topic.key) == ("fault", topic)
