"""The packed dictionaries say what their libraries say."""

import random

import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st
from pypinyin import lazy_pinyin

from core.text.dictionaries import (
    Dictionary,
    count_chinese,
    list_everyday_words,
    list_readings,
    measure_english_share,
    pack_entries,
    rate_english,
    read_names_aloud,
)

WORDS = st.text("ab \n\0ýþÿ车", max_size=4)
NAMES, READINGS = ["空调", "调节器"], [["kong", "tiao"], ["tiao", "jie", "qi"]]


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(WORDS, WORDS), st.lists(WORDS))
def test_a_dictionary_gives_what_a_dict_gives(entries, others):
    packed = Dictionary(pack_entries(entries))
    for word in [*entries, *others, "\ud800"]:
        assert packed.look_up(word) == entries.get(word, "")


def test_english_words_are_rated_as_wordfreq_rates_them():
    listed, shares = list(wordfreq.get_frequency_dict("en")), wordfreq.get_frequency_dict("en", "small")
    for word in [*random.Random(0).sample(listed, 3000), "won't", "y'all", "camry's", "p0301", "brakng", ""]:
        assert rate_english(word) == wordfreq.zipf_frequency(word, "en")
        assert measure_english_share(word) == shares.get(word, 0)
    assert list_everyday_words("q") == [word for word in shares if word.startswith("q")]


def test_characters_are_read_as_pypinyin_reads_them():
    for character in map(chr, range(0x3400, 0xA000, 7)):
        assert list_readings(character)[0] == lazy_pinyin(character)[0]
    assert set(list_readings("调")) >= {"diao", "tiao"}


def test_chinese_words_are_counted_whole():
    assert count_chinese("汽车") > count_chinese("刹车") > count_chinese("车刹刹") == 0


@pytest.mark.parametrize("kept_bytes", [0, 3, 200])
def test_a_damaged_dictionary_is_made_again(tmp_path, monkeypatch, kept_bytes):
    monkeypatch.setenv("CARLORE_CACHE", str(tmp_path))
    read_names_aloud(NAMES)
    (path,) = tmp_path.rglob("*.npz")
    whole = path.read_bytes()
    path.write_bytes(whole[:kept_bytes])
    assert read_names_aloud(NAMES) == READINGS
    assert path.stat().st_size == len(whole)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARLORE_CACHE", str(tmp_path / "file"))
    assert read_names_aloud(NAMES) == READINGS
