"""Salted hashes of a text's runs of letters, which find them again in any markup, case, spacing or script."""

import hashlib
import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.text.words import fold

# Stored fingerprints depend on this file's spelling and hashing: after a change, they match nothing.
RUN_BYTES = 18  # six Chinese characters, or some four English words
RECORD = np.dtype([("hash", "<u8"), ("since", "<i8"), ("grade", "u1")])
UNDATED = np.iinfo(np.int64).min
_SIEVE_BITS = 24  # a table of 16 MB, which spares nearly every run the search among a million records

Hashes = NDArray[np.uint64]
Records = NDArray[Any]

PAUSES = frozenset('\n.,;:!?。、"“”「」『』()[]<>')  # as NFKC spells them
_QUOTE_TAG = r"\[/?quote\b[^\]\n]{0,300}\]|</?(?:block)?quote\b[^<>]{0,300}>"
_MARKUP = re.compile(
    rf"(?P<pause>{_QUOTE_TAG}|</?(?:br|p|div|li)\b[^<>]{{0,300}}>)"
    r"|\[/?(?:[bius*]|url|img|color|size|font|code|list|center|align|email|spoiler)(?:[=: ][^\]\n]{0,300})?\]"
    r"|</?[a-z]\w{0,20}(?:\s+[\w-]+=[^<>]{0,300})?\s?/?>|(?P<entity>&#?\w{2,8};)",
    re.IGNORECASE,
)


class Grade(IntEnum):
    """What it tells to meet a run again."""

    UNKNOWN = 0
    COMMON = 1  # others wrote it too
    PLAIN = 2
    TELLING = 3  # it holds a word that hardly anyone else uses


class _Letters(dict[int, str]):
    """Spells each character as its plain letters or digits, as a line end if it is a pause, or as nothing."""

    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKD", fold(chr(code)))
        self[code] = "\n" if PAUSES.intersection(folded) else "".join(filter(str.isalnum, folded))
        return self[code]


_LETTERS = _Letters()


def blank_markup(text: str) -> str:
    """Overwrite tags and entities with what they show, so that offsets hold."""

    def blank(found: re.Match[str]) -> str:
        shown = "\n" if found["pause"] else html.unescape(found[0]) if found["entity"] else ""
        return shown.ljust(len(found[0]))

    return _MARKUP.sub(blank, text) if "[" in text or "<" in text or "&" in text else text


def spell_clauses(text: str) -> list[bytes]:
    """Give the letters and digits of each stretch between two pauses."""
    return blank_markup(text).translate(_LETTERS).encode().split()


def spell(text: str) -> bytes:
    """Give a text's letters and digits."""
    return b"".join(spell_clauses(text))


def locate_letters(blanked: str) -> NDArray[np.intp]:
    """Give, for each byte of a text's spelling, the place of the character that it comes from."""
    return np.repeat(np.arange(len(blanked)), np.fromiter(map(_count_bytes, blanked), np.intp, len(blanked)))


@cache
def _count_bytes(character: str) -> int:
    return len(_LETTERS[ord(character)].strip().encode())


def count_seconds(time: datetime | None) -> int:
    """Give a time as a record holds it."""
    return int((time - datetime.min).total_seconds()) if time else UNDATED


@cache
def _draw_keys(salt: str) -> Hashes:
    keys: Hashes = np.frombuffer(hashlib.blake2b(salt.encode(), digest_size=24).digest(), "<u8") | np.uint64(1)
    return keys


def _hash_windows(letters: bytes, step: int, salt: str) -> Hashes:
    count = max((len(letters) - RUN_BYTES) // step + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset, key in zip((0, 8, RUN_BYTES - 8), _draw_keys(salt), strict=True) if count else ():
        hashes += np.ndarray(count, "<u8", letters, offset, (step,))
        hashes *= key
        hashes ^= hashes >> np.uint64(32)
    return hashes


def hash_runs(letters: bytes, salt: str) -> Hashes:
    """Hash the run that starts at each byte."""
    return _hash_windows(letters, 1, salt)


def hash_short(clauses: Iterable[bytes], salt: str) -> Hashes:
    """Hash, whole, each of some clauses that are shorter than a run."""
    return _hash_windows(b"".join([clause.ljust(RUN_BYTES) for clause in clauses]), RUN_BYTES, salt)


def _line_up(clauses: Sequence[bytes]) -> bytes:
    """Set a text's short clauses after its letters, since each call of numpy costs more than a post's letters do."""
    return b"".join([*clauses, *[clause.ljust(RUN_BYTES) for clause in clauses if len(clause) < RUN_BYTES]])


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """The hashes of forgotten runs, sorted, each with its grade and the time when it was first written."""

    salt: str
    records: Records

    @staticmethod
    def gather(salt: str, parts: Iterable[Records]) -> "Fingerprints":
        """Join records, keeping the earliest of those that share a hash."""
        records = np.concatenate([np.zeros(0, RECORD), *parts])
        records = records[np.lexsort((-records["grade"].astype(int), records["since"], records["hash"]))]
        return Fingerprints(salt, records[np.unique(records["hash"], return_index=True)[1]])

    def __len__(self) -> int:
        return len(self.records)

    @cached_property
    def _hashes(self) -> Hashes:
        return np.ascontiguousarray(self.records["hash"])

    @cached_property
    def _sieve(self) -> NDArray[np.bool_]:
        sieve = np.zeros(2**_SIEVE_BITS, bool)
        sieve[self._hashes >> np.uint64(64 - _SIEVE_BITS)] = True
        return sieve

    def look_up(self, hashes: Hashes) -> tuple[NDArray[np.intp], Records]:
        """Give the places of the hashes that are known, and their records."""
        likely = self._sieve[hashes >> np.uint64(64 - _SIEVE_BITS)].nonzero()[0]
        if not len(likely):
            return likely, self.records[:0]
        places = np.minimum(self._hashes.searchsorted(hashes[likely]), len(self) - 1)
        known = self._hashes[places] == hashes[likely]
        return likely[known], self.records[places[known]]

    def grade_text(self, text: str) -> tuple[NDArray[np.uint8], bool]:
        """Give the grades of a text's known runs, and tell whether it has a short clause that is telling."""
        clauses = spell_clauses(text)
        places, records = self.look_up(hash_runs(_line_up(clauses), self.salt))
        of_runs = places <= sum(map(len, clauses)) - RUN_BYTES
        return records["grade"][of_runs], Grade.TELLING in records["grade"][~of_runs].tolist()

    def find_holders(self, texts: Iterable[Sequence[bytes]]) -> set[int]:
        """Give the places of the texts, each as its clauses, in which `grade_text` can find anything."""
        lines = list(map(_line_up, texts))
        places, _ = self.look_up(hash_runs(b"".join(lines), self.salt))
        return set(np.cumsum(list(map(len, lines))).searchsorted(places, "right").tolist())
