"""How a thread ended: the posts in which its asker comes back to say that the problem is solved."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from core.classifying.binary import BinaryClassifier
from core.classifying.classifier import Floats
from core.files import load_mapping
from core.mining.posts import blank_quotations, is_by_asker
from core.parsing.claims import read_claims
from core.parsing.reader import Clause, Reader, Sentence
from core.text.privacy import mask_personal_details
from core.text.words import Span, split_clauses
from core.threads import Reply, Thread

LONGEST_TELLING = 3  # sentences, from a repair to its result
MOST_SENTENCES = 12  # at each end of a long post
# By its words alone, for a run of sentences to be embedded: with a word of success in it, and without.
LEAST_SCORE, LEAST_SILENT_SCORE = -0.3, 0.8
FEWEST_SILENT_WORDS = 3  # the classifier knows too little of anything shorter
LEAST_ODDS = 0.7  # two to one: a thread wrongly called solved costs more than one that is missed
REPAIR_HOURS = 24  # the sooner an asker is back, the less likely it is that anything was repaired

_SUCCESS_CUES = ("success", "verdict", "all_done")


@dataclass(frozen=True, slots=True)
class Return:
    """A later post by the asker, with the run of its sentences that sounds most like an outcome."""

    thread: Thread
    post: Reply
    sentences: Sequence[Sentence]
    telling: range
    score: float  # of the telling, by its words
    later: int  # how often the asker posts after it

    @property
    def span(self) -> Span:
        """Where the telling stands in the masked post."""
        return self.sentences[self.telling[0]].start, self.sentences[self.telling[-1]].end

    @property
    def text(self) -> str:
        """The telling, folded."""
        return _join(self.sentences, self.telling)


def _join(sentences: Sequence[Sentence], run: range) -> str:
    return " ".join(sentences[at].text for at in run)


def _list_runs(count: int) -> list[range]:
    starts = [at for at in range(count) if at < MOST_SENTENCES or at >= count - MOST_SENTENCES]
    return [range(at, at + size) for size in range(1, LONGEST_TELLING + 1) for at in starts if at + size <= count]


def list_returns(threads: Sequence[Thread], classifier: BinaryClassifier, reader: Reader) -> list[Return]:
    """List the askers' later posts whose words could tell of an outcome."""
    posts = [(thread, *each) for thread in threads for each in _read_own_posts(thread, reader)]
    runs = [(number, run) for number, (_, _, own, _) in enumerate(posts) for run in _list_runs(len(own))]
    texts = [_join(posts[number][2], run) for number, run in runs]
    best: dict[int, tuple[bool, float, range]] = {}
    for (number, run), text, score in zip(runs, texts, classifier.score_words(texts, reader).tolist(), strict=True):
        succeeds = score > LEAST_SCORE and _tells_of_success(text, reader)
        is_clear = score > LEAST_SILENT_SCORE and len(reader.list_words(text)) >= FEWEST_SILENT_WORDS
        is_clear = is_clear and not any(reader.says(cue, text) for cue in ("intending", "passing", "relapse"))
        if (succeeds or is_clear) and (number not in best or (succeeds, score) > best[number][:2]):
            best[number] = succeeds, score, run
    return [Return(*posts[number][:3], run, score, posts[number][3]) for number, (_, score, run) in best.items()]


def _tells_of_success(text: str, reader: Reader) -> bool:
    """Tell whether a clause that is no plan or question names the cause, or a success that lasts."""
    return any(
        reader.says("found", clause)
        or (any(reader.says(cue, clause) for cue in _SUCCESS_CUES) and not reader.says("passing", clause))
        for clause in split_clauses(text)
        if not any(reader.says(cue, clause) for cue in ("intending", "supposing", "question"))
    )


def _read_own_posts(thread: Thread, reader: Reader) -> Iterator[tuple[Reply, list[Sentence], int]]:
    own = [reply for reply in thread.replies if is_by_asker(reply, thread, reader)]
    for number, reply in enumerate(own, 1):
        if sentences := reader.read(blank_quotations(mask_personal_details(reply.body, reader.privacy), reader)):
            yield reply, sentences, len(own) - number


def describe_return(own: Return, meaning: float, reader: Reader) -> dict[str, float]:
    """Give the signals of an outcome. `meaning` is the telling's score with its embedding."""
    text, rest = own.text, _join(own.sentences, range(own.telling[0], len(own.sentences)))
    stances = {claim.stance for claim in read_claims(own.sentences, reader, by_asker=True)}
    asked, back = own.thread.created_at, own.post.created_at
    hours = max((back - asked).total_seconds() / 3600, 0) if asked and back and back != asked else REPAIR_HOURS
    return {
        "words": own.score,
        "meaning": meaning,
        "confirms": "confirmed" in stances,
        "reveals": reader.says("revealing", text),
        "succeeds": _tells_of_success(text, reader),
        "names_fix": any(m.term.is_fix for at in own.telling for c in own.sentences[at].clauses for m in c.mentions),
        "passes": reader.says("passing", text),
        "fails": "confirmed" not in stances and (reader.says("failure", rest) or reader.says("relapse", rest)),
        "goes_on": any(reader.says(cue, clause.text) for cue in ("contrast", "question") for clause in _list_last(own)),
        "plans": reader.says("advising", text) or reader.says("supposing", text),
        "later_posts": math.log1p(own.later),
        "haste": max(math.log((1 + REPAIR_HOURS) / (1 + hours)), 0),
    }


def _list_last(own: Return) -> Sequence[Clause]:
    """Give the clauses from the telling's last one to the end of the post."""
    later = (clause for sentence in own.sentences[own.telling[-1] + 1 :] for clause in sentence.clauses)
    return [own.sentences[own.telling[-1]].clauses[-1], *later]


@cache
def _load_weights() -> dict[str, float]:
    return load_mapping("outcome_weights.yml", None)


def rate_returns(returns: Sequence[Return], meanings: Floats, reader: Reader) -> list[float]:
    """Give the log odds that each post tells of the repair that ended its thread's problem."""
    weights = _load_weights()
    described = (describe_return(own, meaning, reader) for own, meaning in zip(returns, meanings, strict=True))
    return [weights["bias"] + sum(weights[name] * value for name, value in each.items()) for each in described]
