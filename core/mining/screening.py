"""What the encoder must read before a thread is mined: dangerous advice, mockery, and the asker's outcome.

It runs in the build's own process, which holds the one copy of the model.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.classifying.binary import Question, learn_binary
from core.mining.outcomes import LEAST_ODDS, list_returns, rate_returns
from core.mining.posts import UNSCREENED, Screening, blank_quotations
from core.parsing.reader import Reader, fold_sentences
from core.settings import Settings
from core.text.encoder import load_encoder
from core.text.privacy import mask_personal_details
from core.text.words import Span
from core.threads import Reply, Thread, ThreadKey

# Withholding a sound post costs less than offering a dangerous one.
LEAST_DANGER = -0.1
LEAST_MOCKERY = 0.2
SHORT_SENTENCE_BYTES = 60  # two such may well be one piece of advice: "Pull the fuse. Foil will do."


@dataclass(frozen=True, slots=True)
class Screener:
    """Puts threads before the classifiers."""

    settings: Settings
    reader: Reader

    def screen(self, threads: Sequence[Thread]) -> list[Screening]:
        """Screen some threads. A classifier reads only the sentences whose words could concern it."""
        posts = [(thread, post, own) for thread in threads for post in thread.posts if (own := self._read(post))]
        advice = [[text for text in _add_pairs(own) if self.reader.says("guarded", text)] for _, _, own in posts]
        dangerous = self._find("danger", advice, LEAST_DANGER)
        aimed = [[text for text in own if self.reader.says("addressing", text)] for _, _, own in posts]
        mocking = self._find("mockery", aimed, LEAST_MOCKERY)
        withheld: dict[ThreadKey, set[str]] = defaultdict(set)
        rude: dict[ThreadKey, set[str]] = defaultdict(set)
        for (thread, post, own), texts in zip(posts, advice, strict=True):
            if not dangerous.isdisjoint(texts):
                withheld[thread.key].add(thread.identify_post(post))
            if found := mocking.intersection(own):
                rude[thread.key] |= found
        outcomes = self._find_outcomes(threads)
        return [
            Screening(frozenset(withheld[key]), frozenset(rude[key]), outcomes[key])
            if key in withheld or key in rude or key in outcomes
            else UNSCREENED
            for key in (thread.key for thread in threads)
        ]

    def _read(self, post: Reply) -> list[str]:
        body = post.body and blank_quotations(mask_personal_details(post.body, self.reader.privacy), self.reader)
        return [text for _, _, text in fold_sentences(body) if text] if body else []

    def _find(self, question: Question, posts: Sequence[Sequence[str]], least: float) -> set[str]:
        if not (texts := list(dict.fromkeys(text for own in posts for text in own))):
            return set()
        encoder = self.settings.encoder
        return learn_binary(question, self.settings, encoder).find(texts, self.reader, load_encoder(encoder), least)

    def _find_outcomes(self, threads: Sequence[Thread]) -> dict[ThreadKey, dict[str, Span]]:
        outcomes: dict[ThreadKey, dict[str, Span]] = defaultdict(dict)
        if not (answered := [thread for thread in threads if thread.replies]):
            return outcomes
        classifier = learn_binary("outcome", self.settings, self.settings.encoder)
        if returns := list_returns(answered, classifier, self.reader):
            texts = [own.text for own in returns]
            meanings = classifier.score(texts, load_encoder(self.settings.encoder).encode(texts), self.reader)
            for own, odds in zip(returns, rate_returns(returns, meanings, self.reader), strict=True):
                if odds > LEAST_ODDS:
                    outcomes[own.thread.key][own.thread.identify_post(own.post)] = own.span
        return outcomes


def _add_pairs(sentences: Sequence[str]) -> list[str]:
    short = (pair for pair in pairwise(sentences) if max(len(text.encode()) for text in pair) < SHORT_SENTENCE_BYTES)
    return [*sentences, *map(" ".join, short)]
