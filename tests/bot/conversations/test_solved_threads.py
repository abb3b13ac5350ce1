"""How solved threads and their owners' reports are shown."""

from types import SimpleNamespace

import pytest

from actions.answer_view import word_counts
from actions.wording import load_wording


def test_a_solved_thread_is_marked_and_opens_with_its_ending_before_all_its_posts(chat):
    chat.say("迈腾过减速带咯噔响", "第一个")
    quote = next(quote for quote in chat.blocks("quote") if quote.source.solved)
    assert quote.source.caption.startswith("该帖已解决")
    chat.say(str(quote.source.button))
    ending, opening, *replies = chat.blocks("post")
    assert chat.blocks("citation")[0].solved
    assert (ending.ending, opening.ending, opening.caption) == (True, False, "楼主")
    assert "平衡杆连杆" in ending.caption
    assert ending.text in [reply.text for reply in replies]


@pytest.mark.parametrize(
    ("threads", "confirmed", "failed", "words"),
    [
        (1, 1, 0, "one member's suggestion, confirmed by the owner"),
        (1, 2, 0, "1 thread, 2 owners confirmed the fix"),
        (1, 1, 1, "1 thread, 1 owner confirmed the fix, 1 tried it without success"),
        (2, 3, 0, "2 threads, 3 owners confirmed the fix"),
    ],
)
def test_owners_are_counted_even_within_one_thread(demo_engine, threads, confirmed, failed, words):
    solution = SimpleNamespace(thread_count=threads, confirmed=confirmed, failed=failed)
    assert ", ".join(word_counts(load_wording(None), demo_engine.knowledge.parse("Accord shakes"), solution)) == words
