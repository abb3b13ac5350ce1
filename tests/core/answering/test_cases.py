from dataclasses import replace

import numpy as np

from core.answering import cases
from core.threads import ThreadKey

THREADS = [(f"Brakes squeal at {speed} mph", "Replace the brake pads.", "Clean the rotors.") for speed in (10, 20, 30)]


def test_a_thread_is_read_once_until_the_forum_changes(load_forum):
    snapshot, rows = load_forum(*THREADS).knowledge, np.arange(3)
    first = snapshot.cases.read(rows)
    assert snapshot.cases.read(rows[1:]) == {1: first[1], 2: first[2]}

    (edited,) = snapshot.store.read_threads([first[0].thread.key]).values()
    snapshot.store.save_threads([replace(edited, replies=edited.replies[1:]), ThreadKey(edited.source, "t2")])
    later = snapshot.cases.read(rows)
    assert sorted(later) == [0, 2]
    assert [reply.body for reply in later[0].thread.replies] == ["Clean the rotors."]


def test_threads_that_find_no_room_are_read_all_the_same(load_forum, monkeypatch):
    snapshot, rows = load_forum(*THREADS).knowledge, np.arange(3)
    size = snapshot.cases.read(rows)[0].estimate_bytes()
    for room in (size, size - 1):
        monkeypatch.setattr(cases, "KEPT_BYTES", room)
        reader = replace(snapshot).cases
        first, again = reader.read(rows), reader.read(rows)
        assert [again[row].thread.title for row in rows] == [title for title, *_ in THREADS]
        assert sum(first[row] is again[row] for row in rows) == (room == size)
