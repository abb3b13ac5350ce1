import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.classifying import learn_questions, load_classifier
from core.classifying.classifier import read_classifier
from core.classifying.features import Example
from core.classifying.teaching import learn
from core.errors import CarloreError
from core.index.files import load_question_classifier, replace_index
from core.settings import Settings

# None of these is among the examples.
UNSEEN = {
    "question": {
        "后轮轴承多少公里需要更换？": "question",
        "請問雨天方向盤發抖是什麼原因": "question",
        "黄山三日游，风景真美": "other",
        "提车半年作业，分享给车友": "other",
        "Why is my rear caliper sticking?": "question",
        "RADIATOR FAN WON’T TURN ON": "question",
        "Photos from my trip to the lake": "other",
        "Selling four summer tires": "other",
    },
    "sentiment": {
        "座椅很舒服，我很满意": "positive",
        "这变速箱太差了，真失望": "negative",
        "建议先检查一下保险丝": "neutral",
        "I love it, the ride is excellent": "positive",
        "Horrible gearbox, I hate it": "negative",
        "Check the fuse first": "neutral",
    },
    "intent": {
        "宝来水箱漏水怎么办": "repair",
        "奥德赛的油耗是多少": "attribute",
        "途观和奇骏哪个好": "compare",
        "预算十二万，推荐一款车": "recommend",
        "星越这车怎么样，值得买吗": "opinion",
        "My radiator is leaking, how do I fix it": "repair",
        "Tiguan vs Rogue": "compare",
        "Recommend a wagon under 20k": "recommend",
    },
}
TITLES, KINDS = list(UNSEEN["question"]), list(UNSEEN["question"].values())
PLACES = ["".join(pair) for pair in itertools.product("东南西北中上下前后", "城村镇港桥关岭湾")]


TASKS = ("question", "sentiment", "intent")


@pytest.fixture(scope="module")
def untaught(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("home"))
    return {task: load_classifier(task, settings) for task in TASKS}


@pytest.mark.parametrize("task", TASKS)
def test_untaught_classifiers_label_unseen_texts_in_both_languages(untaught, task):
    assert dict(zip(UNSEEN[task], untaught[task].predict(list(UNSEEN[task])), strict=True)) == UNSEEN[task]


def test_blank_texts_and_empty_lists_work(untaught):
    assert [untaught[task].predict(["", " \n"]) for task in TASKS] == [["other"] * 2, ["neutral"] * 2, ["other"] * 2]
    assert untaught["question"].predict([]) == []


@given(st.lists(st.text() | st.sampled_from(TITLES), max_size=4))
def test_a_label_does_not_depend_on_the_other_texts(untaught, texts):
    classifier = untaught["intent"]
    assert classifier.predict(texts) == [classifier.predict([text])[0] for text in texts]


@pytest.mark.parametrize("flags", [[], [True] * 72, [False] * 72, [True] * 71 + [False], [True, False] * 2 + [True]])
def test_few_or_one_sided_flags_leave_the_classifier_sensible(settings, flags):
    titles = [f"{place}三日游，风景真美" for place in PLACES[: len(flags)]]
    if len(set(flags)) == 2:
        titles = [
            f"{place}刹车异响" if flag else title for place, title, flag in zip(PLACES, titles, flags, strict=False)
        ]
    assert learn_questions(titles, flags, settings).predict(TITLES) == KINDS


def teach_own_habit(settings, extra=()):
    """A forum whose questions are tagged 【悬赏】 and whose chatter is tagged 【闲聊】."""
    rows = [(f"【{tag}】{place}", tag == "悬赏", "own") for place in PLACES for tag in ("悬赏", "闲聊")]
    titles, flags, sources = zip(*rows, *extra, strict=True)
    return learn_questions(titles, flags, settings, sources)


def test_flags_teach_a_forums_habits_and_leave_the_other_language_alone(settings, untaught):
    taught = teach_own_habit(settings)
    assert untaught["question"].predict(["【悬赏】老街"]) == ["other"]
    assert taught.predict(["【悬赏】老街", "【闲聊】老街"]) == ["question", "other"]
    assert (taught.models["en"].weights == untaught["question"].models["en"].weights).all()


def test_a_source_of_questions_alone_does_not_drown_one_with_both_flags(settings):
    extra = [(f"【闲聊】{place}{number}", True, "garage") for place in PLACES for number in range(20)]
    assert teach_own_habit(settings, extra).predict(["【悬赏】老街", "【闲聊】老街"]) == ["question", "other"]


def test_the_current_index_holds_the_taught_question_classifier(settings):
    with replace_index(settings.home) as folder:
        teach_own_habit(settings).save(folder / "question.npz")
    assert load_question_classifier(settings).predict(["【悬赏】老街"]) == ["question"]


def test_intents_taught_in_chinese_carry_their_labels_over_to_english(settings):
    texts = {
        "维修": ["刹车异响怎么办", "发动机漏油什么原因", "打不着火怎么修"],
        "对比": ["甲和乙哪个好", "两款车有什么区别"],
    }
    taught = learn("intent", [Example(text, label) for label in texts for text in texts[label]], settings)
    assert taught.predict(["水箱漏水怎么办", "My radiator is leaking", "Tiguan vs Rogue", ""]) == [
        "维修",
        "维修",
        "对比",
        "维修",
    ]


def test_an_operators_examples_join_ours(settings):
    path = settings.home / "examples/sentiment/positive.txt"
    path.parent.mkdir(parents=True)
    assert load_classifier("sentiment", settings).predict(["巴适"]) == ["neutral"]
    path.write_text("巴适\n巴适得板\n硬是巴适\n", "utf-8")
    assert load_classifier("sentiment", settings).predict(["巴适"]) == ["positive"]


@pytest.mark.parametrize("kept", [0, 3, 500])
def test_a_damaged_file_gets_a_clear_message(untaught, tmp_path, kept):
    path = tmp_path / "intent.npz"
    untaught["intent"].save(path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(CarloreError, match="damaged"):
        read_classifier(path)
