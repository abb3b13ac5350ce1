import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cars import Name, load_car_finder
from core.errors import CarloreError
from core.text.words import fold


def write_overlay(home, name, text):
    (home / "cars").mkdir()
    (home / "cars" / name).write_text(text, "utf-8")


def test_built_in_keys_are_readable_ascii(finder):
    assert [car.key for car in finder.list_cars() if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", car.key)] == []


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_built_in_car_is_found_again_by_the_name_it_says(imported_finder, finder, language):
    for car in finder.list_cars():
        said = imported_finder.get(car.key).say(language)
        assert [mention.candidates for mention in imported_finder.find(fold(said))] == [(car,)], said


@pytest.mark.parametrize(
    ("key", "model", "said"),
    [
        ("honda-accord", Name("雅阁", "Accord"), Name("雅阁", "Accord")),
        ("honda-fit", Name("飞度", "Fit"), Name("飞度", "Honda Fit")),
        ("bmw-3-series", Name("宝马3系", "3 Series"), Name("宝马3系", "BMW 3 Series")),
        ("mazda-3", Name("马自达3", "Mazda3"), Name("马自达3", "Mazda3")),
        ("land-rover-discovery", Name("发现", "Discovery"), Name("路虎发现", "Land Rover Discovery")),
    ],
)
def test_a_car_says_its_brand_only_where_needed(finder, key, model, said):
    car = finder.get(key)
    assert (car.model, Name(car.say("zh"), car.say("en"))) == (model, said)


def test_an_imported_row_merges_with_the_built_in_car(finder):
    merged = load_car_finder(None, [("本田", "东风本田", "本田CR-V"), ("大众汽车", "大众(进口)", "迈腾（进口）")])
    assert merged.list_cars() == finder.list_cars()


@pytest.mark.parametrize(
    ("value", "key"),
    [
        ("迈腾", "volkswagen-magotan"),
        ("2015 Honda Accord EX-L 2.4", "honda-accord"),
        ("发现", "land-rover-discovery"),
        ("明锐论坛", "skoda-octavia"),
        ("Focus SE", "ford-focus"),
        ("Peugeot 2008", "peugeot-2008"),
        ("2008 Honda", "honda"),
        ("Ford trucks", "ford"),
        ("Mini", "mini"),
    ],
)
def test_a_car_value_is_resolved(value, key):
    assert load_car_finder(None, car_values=[value]).resolve(value).key == key


def test_an_unknown_value_becomes_a_model():
    finder = load_car_finder(None, car_values=["2019 Zorbex", "骐珑论坛", "Honda Quillon", "Quillon"])
    zorbex, qilong, quillon = (mention.candidates[0] for mention in finder.find("zorbex, 骐珑, quillon"))
    assert (zorbex.brand, zorbex.say("en")) == (None, "Zorbex")
    assert qilong == finder.resolve("骐珑论坛")
    assert (quillon.brand_key, quillon.model.en) == ("honda", "Quillon")


def test_a_code_after_an_unknown_brand_is_not_the_known_car():
    assert load_car_finder(None, car_values=["骐珑X5"]).resolve("骐珑X5").model.zh == "骐珑X5"


def test_a_row_named_with_its_maker_or_filed_under_another_brand_merges():
    finder = load_car_finder(None, [("现代", "北京现代", "北京现代ix35"), ("长安商用", "长安商用", "长安之星")])
    assert [finder.resolve(name).key for name in ("北京现代ix35", "长安之星")] == ["hyundai-ix35", "changan-star"]


def test_junk_values_name_no_car(finder):
    junk = ["other", "其他", "N/A", "1", "", " - ", "2015", "Unknown", "General discussion", "其它车型", "???"]
    loaded = load_car_finder(None, car_values=junk)
    assert loaded.list_cars() == finder.list_cars()
    assert [loaded.resolve(value) for value in junk] == [None] * len(junk)


@pytest.mark.parametrize(
    "row",
    [("云雀", "贵航", "骐珑"), ("云雀", "贵航", "云雀Q9"), ("本田", "广汽本田", "本田ZX9"), ("Zil", "", "Zorbex")],
)
def test_a_key_survives_a_later_import(row):
    before = load_car_finder(None, car_values=[row[2]]).resolve(row[2])
    after = load_car_finder(None, [row], [row[2]]).resolve(row[2])
    assert after.key == before.key
    assert after.brand is not None


@given(st.text(max_size=30))
def test_any_value_resolves_to_a_known_car_or_none(finder, value):
    car = finder.resolve(value)
    assert car is None or finder.get(car.key) == car


def test_odd_rows_and_values_give_usable_keys():
    names = ["a~b c", "++", "(进口)", "İx", "ß 9", "\x00", "汽车", "Honda", "-", "宝马", "㈱"]
    finder = load_car_finder(None, [(brand, brand, model) for brand in names for model in names], names)
    assert all(re.fullmatch(r"[^~\s]+", car.key) and car.say("en") for car in finder.list_cars())
    assert finder.get("honda").model is None


def test_the_overlay_adds_models_and_nicknames(tmp_path):
    write_overlay(tmp_path, "catalogue.txt", "brand: 大众\nMagotan | | !大迈腾，迈小腾\nZorbex | 佐贝 | zb{1,2}0\n")
    finder = load_car_finder(tmp_path)
    keys = [mention.candidates[0].key for mention in finder.find("迈小腾 和 zb20")]
    assert keys == ["volkswagen-magotan", "volkswagen-zorbex"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("catalogue.txt", "Zorbex | 佐贝", "line 1: a `brand:` line must come first"),
        ("catalogue.txt", "brand: Zil\n | | x", "line 2: the name is missing"),
        ("catalogue.txt", "brand: Zil\nA | | " + "{1,2,3,4}" * 9, "line 2: the braces"),
        ("cues.yml", "not_cars: ['(']", "`not_cars` is broken"),
        ("cues.yml", "not_cars: word", "must be a list"),
    ],
)
def test_a_mistake_in_an_overlay_is_named(tmp_path, name, text, cause):
    write_overlay(tmp_path, name, text)
    with pytest.raises(CarloreError, match=cause):
        load_car_finder(tmp_path)
