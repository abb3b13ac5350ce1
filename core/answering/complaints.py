"""Complaints: which of a customer's words tell what is wrong, and which are the story and the demands around that."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from core.answering.snapshot import Snapshot
from core.classifying.binary import BinaryClassifier, learn_binary
from core.classifying.features import tidy
from core.language import HAN
from core.parsing.editing import drop_cars, note_detail
from core.parsing.reader import Reader
from core.query import Query, Urgency
from core.text.encoder import load_encoder
from core.text.words import Span, cut_words, fold, split_sentences

MOST_EMBEDDED = 6  # passages of one complaint: the others are judged by their words
PLAIN_STORY = 0.8  # a passage above this is not worth embedding, and makes its message a complaint
LEAST_STORY = 0.2  # for a passage to be left out. In doubt it stays.
LEAST_TAIL = 0.6  # the same for the end of a Chinese clause, which is cut at a guess
FORMAL_NAME = 5  # characters, as in 一汽大众探岳: such a name is half a headline, and drowns its fault
SHORTEST_TAIL = 3  # characters
LONGEST_TOLD_BYTES = 420  # of what is searched for: three or four sentences
LONGEST_GIST_BYTES, SHORT_BYTES = 220, 120  # a short message is its own gist
PLAIN_FAULT = -0.7  # for a passage to join the best one in the gist
TERM_GAIN, WANDERING = 0.3, 0.2  # a complaint names its fault early, by a part and a symptom, and then wanders
NAMELESS = 0.8  # against a passage that names neither, such as "I have a 2002 Civic"
TAIL_SHARE = 0.8  # of the best score: a tail is cut where its story begins, not where that is purest

_BETWEEN_DOTS = re.compile(r"(?:[^.]|\.(?!\.))+")
_CLAUSE = re.compile(r"(?:[^，,\s]|(?<![\u3400-\u9fff])\s|(?<=\d),(?=\d))+")


@dataclass(frozen=True, slots=True)
class Complaint:
    """A message as it is searched for. `gist` is its own words for what is wrong or asked, and blank if it has none."""

    query: Query
    gist: str
    urgency: Urgency | None


def is_short(text: str) -> bool:
    """Tell a message of one sentence or so, which has no room for a story."""
    return len(text.encode(errors="replace")) <= SHORT_BYTES


def _split_passages(text: str) -> list[Span]:
    """Find the sentences of a text and, as Chinese runs on, the clauses of its Chinese ones."""
    spans: list[Span] = []
    for start, end in split_sentences(text):
        pattern = _CLAUSE if HAN.search(text, start, end) else _BETWEEN_DOTS
        spans += [found.span() for found in pattern.finditer(text, start, end)]
    return [span for span in spans if any(map(str.isalnum, text[slice(*span)]))]


def _cut_tail(passage: str, classifier: BinaryClassifier, reader: Reader) -> str:
    """Cut off the demand that a Chinese headline runs on to after its fault, as in 天窗漏水希望厂家解决."""
    folded = fold(passage)
    named = [each for each in reader.lexicon.find(folded) if each.term.kind in ("symptom", "part")]
    if not (named and HAN.search(passage) and len(folded) == len(passage)):
        return passage
    end, has_symptom = named[-1].end, any(each.term.kind == "symptom" for each in named)
    edges = accumulate(cut_words(folded[end:]), lambda at, word: folded.find(word, at) + len(word), initial=end)
    # A part's name alone is no fault: what follows it is the complaint.
    cuts = [at for at in edges if (has_symptom or at > end) and at <= len(folded) - SHORTEST_TAIL]
    scores = classifier.score_words([folded[at:] for at in cuts], reader)
    least = max(LEAST_TAIL, TAIL_SHARE * scores.max(initial=0))
    return next((passage[:at] for at, score in zip(cuts, scores, strict=True) if score >= least), passage)


def _rate_story(snapshot: Snapshot, passages: list[str], classifier: BinaryClassifier) -> list[float]:
    reader = snapshot.parser.reader
    scores: list[float] = classifier.score_words(passages, reader).tolist()
    doubted = sorted((at for at, score in enumerate(scores) if score < PLAIN_STORY), key=scores.__getitem__)
    if snapshot.encoder and (doubted := doubted[:MOST_EMBEDDED]):
        texts = [tidy(passages[at]) for at in doubted]
        better = classifier.score(texts, load_encoder(snapshot.encoder).encode(texts), reader)
        for at, score in zip(doubted, better.tolist(), strict=True):
            scores[at] = score
    return scores


def _take(passages: list[str], places: list[int], most_bytes: int) -> str:
    """Join the first of some passages that fit, in the order in which they were written."""
    sizes = accumulate(len(passages[at].encode(errors="replace")) for at in places)
    kept = [at for at, size in zip(places, sizes, strict=True) if size <= most_bytes] or places[:1]
    texts = [passages[at] for at in sorted(kept)]
    return "".join(
        text + ("，" if HAN.match(text[-1]) else "… " if text[-1].isalnum() else " ") for text in texts
    ).strip("，… ")


def _rate_urgency(snapshot: Snapshot, said: Query, told: str) -> Urgency | None:
    """Advise a check for any fault that bears on safety, also one that is told afterwards and calls for no stop."""
    classifier = learn_binary("hazard", snapshot.settings, snapshot.index.manifest.encoder)
    encoder = load_encoder(snapshot.encoder) if snapshot.encoder else None
    is_hazard = not said.urgency and classifier.find([tidy(told)], snapshot.parser.reader, encoder)
    return "check" if is_hazard else said.urgency


def read_complaint(snapshot: Snapshot, said: Query) -> Complaint:
    """Leave the story out of a message. Its car, its urgency, and what it says was tried or is fine all still hold."""
    reader, classifier = (
        snapshot.parser.reader,
        learn_binary("story", snapshot.settings, snapshot.index.manifest.encoder),
    )
    written = [said.text[slice(*span)].strip().lstrip(".") for span in _split_passages(said.text)]
    passages = [_cut_tail(passage, classifier, reader) for passage in written]
    scores, kinds = _rate_story(snapshot, passages, classifier), list[set[str]]()
    for at, passage in enumerate(map(fold, passages)):
        kinds.append({each.term.kind for each in reader.find_terms(passage)} & {"symptom", "part"})
        scores[at] -= TERM_GAIN * len(kinds[at]) * ("symptom" in kinds[at])
        if any(code in passage for code in said.codes):
            scores[at] = min(scores[at], PLAIN_FAULT)
    told = [at for at, score in enumerate(scores) if score < LEAST_STORY]
    is_brief = is_short(said.text)
    # Where only the story names any part, as in a letter on a recall's delays, what is left tells no fault.
    if not told or (
        any(kinds) and not (is_brief or said.codes or any(kinds[at] or scores[at] <= PLAIN_FAULT for at in told))
    ):
        return Complaint(said, "", said.urgency)
    told.sort(key=lambda at: scores[at] + WANDERING * at + NAMELESS * (not kinds[at]))
    plain = [told[0], *(at for at in told[1:] if scores[at] <= PLAIN_FAULT)]
    # A Chinese clause may hold no more than when the fault comes, and is not plainly one.
    text = _take(passages, told if said.language == "zh" else plain, LONGEST_TOLD_BYTES)
    urgency = _rate_urgency(snapshot, said, text)
    gist = said.text.strip() if is_brief else _take(passages, plain, LONGEST_GIST_BYTES)
    # A question is answered best whole, with all its details.
    asks = any(reader.says("question", fold(written[at])) for at in told)
    is_formal = said.language == "zh" and len(said.text) - len(said.rest) >= FORMAL_NAME
    if asks or (passages == written and max(scores) < PLAIN_STORY and not is_formal):
        return Complaint(said, gist, urgency)
    query = snapshot.parser.parse(text, said.language)
    query = drop_cars(query) if query.cars and query.words else query
    facts = replace(said, text="", denied=frozenset(), ruled_out=said.ruled_out - query.list_keys("part"))
    query = note_detail(query, facts, reader)
    return Complaint(replace(query, cars=said.cars, ambiguous=said.ambiguous), gist, urgency)
