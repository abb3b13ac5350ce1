"""Which members a user can really find: those with a forum's own handle, and a link to a thread that they answered."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from core.answering.snapshot import Snapshot
from core.index.postings import RowMask
from core.insights.members.experts import Expert, iter_experts
from core.insights.members.study import read_study
from core.query import Query
from core.storage.store import sample_authors
from core.threads import is_web_address

NAMES_JUDGED = 300  # of a source: enough to tell a half from a tenth
FEWEST_OF_A_SERIES = 3  # two members may be mike84 and mike91 by chance
FEWEST_OF_A_LENGTH, SAME_LENGTH, SHORTEST_TOKEN = 10, 0.9, 6  # people's names differ in length, and tokens do not
MOST_TRIED = 30  # of the best members, each of whom costs a read of the database

_SERIAL = re.compile(r"[\da-f-]*\d[\da-f-]*")
_HASH = re.compile(r"(?=[a-f]*\d+[a-f]+\d)[\da-f]{7,}$|(?=[a-f]*\d)[\da-f]{16}")
_TOKEN = re.compile(r"(?=(?:.*?[a-z]\d){3})[a-z\d+/=]{16,}")
_ALTERED = re.compile(r"\*\*|…$")  # masked or cut, by the export or by Carlore

_open_rows: WeakKeyDictionary[Snapshot, RowMask] = WeakKeyDictionary()


def is_handle(name: str) -> bool:
    """Tell whether a name could be searched for on a forum: it is whole, and neither a number nor a hash."""
    lower = name.lower()
    is_made = _HASH.search(lower.replace("-", "")) or _TOKEN.fullmatch(lower) or _ALTERED.search(name)
    return any(map(str.isalpha, name)) and not is_made


def are_handles(names: Collection[str]) -> bool:
    """Tell whether people chose most of a source's names, or a program: as hashes, in a series or all of one length."""
    stems = {name: _SERIAL.sub("#", name.lower()) for name in names}
    series = Counter(stem for stem in stems.values() if "#" in stem)
    chosen = [name for name in names if is_handle(name) and series[stems[name]] < FEWEST_OF_A_SERIES]
    lengths = Counter(len(name) for name in names if name.isascii() and len(name) >= SHORTEST_TOKEN)
    are_tokens = max(lengths.values(), default=0) >= max(FEWEST_OF_A_LENGTH, SAME_LENGTH * len(names))
    return 2 * len(chosen) > len(names) and not are_tokens


def _mark_open_answers(snapshot: Snapshot) -> RowMask:
    """Mark the study's answers in sources that store handles, once a snapshot."""
    if (marks := _open_rows.get(snapshot)) is None:
        study = read_study(snapshot.index)
        sources = [key.source for key in snapshot.index.name_threads(study.answers.row)] if study else []
        is_open = {each: are_handles(sample_authors(snapshot.store, each, NAMES_JUDGED)) for each in set(sources)}
        marks = _open_rows[snapshot] = np.array([is_open[source] for source in sources], bool)
    return marks


def _keep_reachable(experts: Iterator[Expert]) -> Iterator[Expert]:
    for expert in islice(experts, MOST_TRIED):
        linked = tuple(post for post in expert.posts if is_web_address(post.source.url))
        if linked and expert.member.is_named and is_handle(expert.member.name):
            yield replace(expert, posts=linked)


def find_reachable_experts(snapshot: Snapshot, query: Query, most: int = 3) -> tuple[Expert, ...]:
    """Find whom a user may be told to ask. The demo's members are all shown, as nobody is sent to look for them."""
    if snapshot.is_demo:
        return tuple(islice(iter_experts(snapshot, query, most), most))
    if not (among := _mark_open_answers(snapshot)).any():
        return ()
    return tuple(islice(_keep_reachable(iter_experts(snapshot, query, most, among)), most))
