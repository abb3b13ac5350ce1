"""How common words are and how characters sound, by jieba, wordfreq and pypinyin.

Those libraries' own tables take 150 MB and most of a second to load, so each is packed once into the cache.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from core.caching import cache_arrays
from core.files import read_text
from core.language import HAN
from core.settings import Settings
from core.threads import make_id

WORDS_A_BUCKET = 8  # more are slower to search, and fewer take more memory
KEPT_WORDS = 8192  # looked up lately, since a text is read in many overlapping pieces

_BUCKET_END, _ENTRY_START, _WORD_END = b"\xfd", b"\xfe", b"\xff"  # UTF-8 has none of these bytes
_ONE_WORD = re.compile(r"[a-z]+(?:'(?:s|t|d|m|ll|re|ve))?")  # wordfreq splits none of these


class Dictionary:
    """A hash table of short texts in a few strings of bytes, a tenth of the size of a dict."""

    def __init__(self, packed: bytes) -> None:
        self._buckets = packed.split(_BUCKET_END)

    def look_up(self, word: str) -> str:
        """Give a word's entry, which is empty for an unknown word."""
        key = _make_key(word)
        bucket = self._buckets[crc32(key) % len(self._buckets)]
        return bucket.partition(key)[2].partition(_ENTRY_START)[0].decode()


def _make_key(word: str) -> bytes:
    return _ENTRY_START + word.encode("utf-8", "surrogatepass") + _WORD_END


def pack_entries(entries: Mapping[str, object]) -> bytes:
    """Write what a `Dictionary` reads, with each entry as text."""
    buckets = [bytearray() for _ in range(len(entries) // WORDS_A_BUCKET + 1)]
    for word, entry in entries.items():
        key = _make_key(word)
        buckets[crc32(key) % len(buckets)] += key + str(entry).encode()
    return _BUCKET_END.join(buckets)


def _load(library: str, list_entries: Callable[..., Mapping[str, object]], *words: str) -> Dictionary:
    """Load a dictionary, which is made once for each version of its library, of this file and of the given words."""

    def pack() -> dict[str, Any]:
        return {"packed": np.frombuffer(pack_entries(list_entries(*words)), np.uint8)}

    name = make_id(list_entries.__name__, version(library), read_text(Path(__file__)), *words)
    try:
        # No home has a say in these, so the place is that of the process, which may be a worker on another machine.
        arrays = cache_arrays(Settings().cache / "dictionaries" / f"{name}.npz", pack)
    except OSError:  # the cache is read-only or full
        arrays = pack()
    return Dictionary(arrays["packed"].tobytes())


_load_whole = cache(_load)


def _list_chinese_counts() -> dict[str, str]:
    fields = read_text(Path(str(distribution("jieba").locate_file("jieba/dict.txt")))).split()
    return dict(zip(fields[::3], fields[1::3], strict=True))


def _list_english_shares() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")


def _list_english_by_initial() -> dict[str, str]:
    groups = defaultdict(list)
    for word in _list_english_shares():
        groups[word[0]].append(word)
    return {initial: "\n".join(words) for initial, words in groups.items()}


def _list_english_ratings() -> dict[str, float]:
    from wordfreq import get_frequency_list, zipf_frequency

    ratings: dict[str, float] = {}
    for equally_common in get_frequency_list("en"):
        if words := list(filter(_ONE_WORD.fullmatch, equally_common)):
            ratings |= dict.fromkeys(words, zipf_frequency(words[0], "en"))
    return ratings


def _list_character_readings() -> dict[str, str]:
    from pypinyin import Style, pinyin

    characters = filter(HAN.match, map(chr, range(2**16)))
    return {each: " ".join(pinyin(each, style=Style.NORMAL, heteronym=True)[0]) for each in characters}


def _list_name_readings(*names: str) -> dict[str, str]:
    from pypinyin import lazy_pinyin

    return {name: " ".join(lazy_pinyin(name)) for name in names}


@lru_cache(KEPT_WORDS)
def count_chinese(word: str) -> int:
    """Count a word in jieba's corpus."""
    return int(_load_whole("jieba", _list_chinese_counts).look_up(word) or 0)


@lru_cache(KEPT_WORDS)
def measure_english_share(word: str) -> float:
    """Give a word's share of running English text, or 0 if that is under one in a million."""
    return float(_load_whole("wordfreq", _list_english_shares).look_up(word) or 0)


def list_everyday_words(initial: str) -> list[str]:
    """List the English words of some initial that have such a share."""
    return _load_whole("wordfreq", _list_english_by_initial).look_up(initial).splitlines()


@lru_cache(KEPT_WORDS)
def rate_english(word: str) -> float:
    """Give a word's frequency on the Zipf scale, or 0 if English lacks it."""
    if _ONE_WORD.fullmatch(word):
        return float(_load_whole("wordfreq", _list_english_ratings).look_up(word) or 0)
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")


@lru_cache(KEPT_WORDS)
def list_readings(character: str) -> tuple[str, ...]:
    """List a Chinese character's readings in pinyin without tones, the usual one first."""
    return tuple(_load_whole("pypinyin", _list_character_readings).look_up(character).split())


def read_names_aloud(names: Sequence[str]) -> list[list[str]]:
    """Give the syllables of each of the lexicon's Chinese names. They are cached, so pass no text of a post."""
    readings = _load("pypinyin", _list_name_readings, *names)
    return [readings.look_up(name).split() for name in names]
