"""Praise that is no owner's opinion: sellers' and sponsored posts, slogans, and text that several members pasted."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz, process

from core.insights.buyers.reading import Passage, Remark
from core.insights.buyers.replies import Sentiment
from core.insights.buyers.words import OVERALL, BuyerWords
from core.mining.posts import identify_member, is_by_asker
from core.parsing.reader import Reader
from core.text.words import fold

SHORTEST_COPY_BYTES = 36  # twelve characters or eight words: two owners hit on the same shorter sentence by chance
COPY_LIKENESS = 90  # percent, which allows for a changed word or an added cheer
STRING_OF_VIRTUES, VIRTUES_IN_TITLE = 3, 2  # aspects praised in one breath


def is_paid(passage: Passage, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a post's writer sells cars or was rewarded, by their name, the post, or the thread they opened."""
    post, thread = passage.post, passage.thread
    is_opener = passage.is_opening or is_by_asker(post, thread, reader)
    texts = {post.body, *((thread.title, thread.body) if is_opener else ())}
    return words.says("seller_name", fold(post.author or "")) or any(words.says("paid", fold(text)) for text in texts)


def is_slogan(marked: str, verdicts: Mapping[str, Sentiment], words: BuyerWords, *, is_title: bool) -> bool:
    """Tell whether a sentence is all praise, as a prize entry's title, a brochure or a bare string of virtues is."""
    if set(verdicts.values()) != {"positive"}:
        return False
    is_string = len(verdicts.keys() - {OVERALL}) >= (VIRTUES_IN_TITLE if is_title else STRING_OF_VIRTUES)
    is_entry = is_title and words.says("showpiece", marked)
    return is_entry or words.says("brochure", marked) or (is_string and not words.says("lived", marked))


def drop_pasted_praise(remarks: Sequence[Remark], reader: Reader) -> list[Remark]:
    """Leave out every copy of a praise that stands, all but word for word, under several names."""
    praises = [
        (remark, letters, identify_member(remark.passage.post, reader) or remark.passage.row)
        for remark in remarks
        if remark.sentiment == "positive"
        and len((letters := re.sub(r"[\W_]", "", fold(remark.sentence))).encode()) >= SHORTEST_COPY_BYTES
    ]
    texts, pasted = [letters for _, letters, _ in praises], set()
    for remark, letters, writer in praises:
        copies = process.extract_iter(letters, texts, scorer=fuzz.ratio, score_cutoff=COPY_LIKENESS)
        # Within one thread, a copy is a reply that quotes the post above it.
        if any(praises[at][2] != writer and praises[at][0].passage.row != remark.passage.row for *_, at in copies):
            pasted.add(remark)
    return [remark for remark in remarks if remark not in pasted]
