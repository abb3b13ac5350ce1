import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.words import fold


def find_keys(finder, text, typos=True):
    return [" ".join(car.key for car in mention.candidates) for mention in finder.find(fold(text), typos)]


@pytest.mark.parametrize(
    ("key", "texts"),
    {
        "volkswagen-magotan": ["迈腾异响", "邁騰", "MAGOTAN", "B8迈腾", "迈腾b8", "迈腾1.8t", "大众的新迈腾"],
        "volkswagen-passat": ["帕萨特", "vw passat"],
        "volkswagen-santana": ["普桑", "桑塔纳轿车"],
        "volkswagen-tiguan": ["途观led大灯"],
        "volkswagen-tiguan-l": ["途观L异响"],
        "volkswagen-bora": ["宝来到了保养期"],
        "honda-cr-v": ["crv", "CR-V", "cr v", "ＣＲ－Ｖ", "本田crv抖动", "two CRVs"],
        "honda-accord": ["my accord's brakes", "2015accord", "hondaaccord", "Accord LX 2.4L"],
        "honda-civic": ["civics", "十代思域"],
        "ford-f-150": ["f150", "F 150"],
        "bmw-3-series": ["宝马三系", "328i", "BMW 3-series", "宝马320Li"],
        "mercedes-benz-c-class": ["c300", "merc c class", "奔驰C200L"],
        "mazda-3": ["mazda3", "Mazda 3 2010", "马自达3天窗异响"],
        "mazda-6": ["马六", "马自达六"],
        "toyota-highlander": ["大汉油耗"],
        "skoda-kodiaq": ["大熊异响"],
        "chevrolet-corvette": ["vette"],
        "haval-h6": ["哈弗h61.5t", "长城H6", "哈佛H6"],
        "tesla-model-s": ["model s"],
        "chevrolet": ["chevy", "Chevy spark plugs"],
        "volkswagen": ["一汽大众的售后", "VW"],
        "lexus": ["my lexus is leaking"],
        "mazda": ["马自达3万公里保养", "mazda 6 speed gearbox", "马自达4S店"],
        "honda": ["本田里程表不走", "these Honda mats don't fit"],
        "zotye": ["众泰X5"],
    }.items(),
)
def test_a_car_is_found_as_people_type_it(imported_finder, key, texts):
    assert {text: find_keys(imported_finder, text) for text in texts} == {text: [key] for text in texts}


@pytest.mark.parametrize("name", ["一汽大众迈腾", "honda accord", "上汽通用五菱宏光", "一汽-大众奥迪q3"])
def test_maker_brand_and_model_are_one_mention(finder, name):
    [mention] = finder.find(f"问 {name} 异响")
    assert (mention.start, mention.end) == (2, 2 + len(name))


def test_mentions_come_in_text_order(finder):
    assert find_keys(finder, "Camry or 雅阁, not BMW") == ["toyota-camry", "honda-accord", "bmw"]


@pytest.mark.parametrize(
    "text",
    [
        *["里程", "我的里程不准", "发现", "300元", "2000元", "阳光", "大众化", "快速派送", "时间长安全吗", "4S", "D档"],
        *["2019款四驱", "B级车", "希望解决", "电动汽车", "doesn't fit", "the edge of the rotor", "my pilot bearing"],
        *["focus on", "abc4", "5W-30 ACEA A3/B4", "225/45 R17", "P0300", "EA888", "H7 bulb", "M6 bolt", "v6"],
        *["my seat", "my tank", "newer models", "it's 5 years old", "a 4 door", "is 250 too much", "for d"],
        *["record", "civil", "accordion", "according", "vice versa", "minivan", "xenon lights", "won't start"],
        *["my 3 kids", "0.01 volt", "https://example.com/a6/camry", "一动就响"],
    ],
)
def test_everyday_words_are_not_cars(imported_finder, text):
    assert find_keys(imported_finder, text) == []


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("my fit", ["honda-fit"]),
        ("2012 focus", ["ford-focus"]),
        ("2017 bolt", ["chevrolet-bolt"]),
        ("I have a Honda, it's a Fit", ["honda", "honda-fit"]),
        ("路虎发现漏油", ["land-rover-discovery"]),
        ("16款阳光", ["nissan-sunny"]),
        ("阳光车主", ["nissan-sunny"]),
        ("本田里程", ["里程"]),
        ("云雀希望", ["希望"]),
        ("骐珑异响", ["骐珑"]),
    ],
)
def test_a_sign_makes_a_doubtful_name_a_car(imported_finder, text, keys):
    assert find_keys(imported_finder, text) == keys


def test_a_brand_that_has_its_model_vouches_for_no_other(finder):
    assert find_keys(finder, "Honda Accord seat covers fit badly") == ["honda-accord"]


@pytest.mark.parametrize(("text", "likeliest"), [("X5异响", "bmw-x5"), ("H6", "haval-h6"), ("my 3 is loud", "mazda-3")])
def test_a_shared_name_gives_several_candidates(finder, text, likeliest):
    [mention] = finder.find(fold(text))
    assert len(mention.candidates) > 1
    assert likeliest in [car.key for car in mention.candidates[:2]]


def test_a_brand_elsewhere_or_a_usual_meaning_settles_a_shared_name(finder):
    assert find_keys(finder, "X5异响，陆风的") == ["landwind-x5", "landwind"]
    assert find_keys(finder, "A3异响") == ["audi-a3"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("迈滕异响", "volkswagen-magotan"),
        ("帕萨持异响", "volkswagen-passat"),
        ("帕沙特异响", "volkswagen-passat"),
        ("Acord", "honda-accord"),
        ("toyota corrolla", "toyota-corolla"),
    ],
)
def test_typos_are_found_only_when_asked_for(finder, text, key):
    assert find_keys(finder, text) == [key]
    assert key not in find_keys(finder, text, typos=False)


@pytest.mark.parametrize("text", ["凯立德导航", "固特威补胎液", "凯美的"])
def test_another_name_or_a_common_word_is_no_typo_of_a_car(finder, text):
    assert find_keys(finder, text) == []


PIECES = ["迈腾", "大众", "宝马", "honda", "fit", "my ", "x5", "3", "系", "2012", " ", "-", ".", "s", "'", "发现", "\n"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_mentions_are_ordered_spans_of_known_cars(finder, text):
    folded, end = fold(text), 0
    for mention in finder.find(folded):
        assert end <= mention.start < mention.end <= len(folded)
        assert mention.candidates
        assert all(finder.get(car.key) == car for car in mention.candidates)
        end = mention.end
