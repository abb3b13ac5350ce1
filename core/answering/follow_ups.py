"""What a next message does to the open problem, and members' words on a question about one of its solutions."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from core.answering.candidates import mark_same_title, take_best
from core.answering.findings import Finding, Hit, list_findings
from core.answering.meaning import embed_question
from core.answering.snapshot import Snapshot
from core.answers import Answer, Evidence, Solution
from core.classifying.features import tidy
from core.classifying.follow_ups import FollowUp, Topic, describe_texts, learn_labeller
from core.classifying.heads import whiten
from core.language import LANGUAGES
from core.parsing.editing import is_only_terms, mend_text
from core.query import Query
from core.text.encoder import load_encoder
from core.text.lexicon import Lexicon
from core.text.words import fold, stem

# A message is a new question if it sounds like one by more than these signs add up to. They were chosen on
# `benchmarks/follow_ups.py --tuning`.
NEAR_MEANING = 1.3  # times the whitened cosine of the message and the problem
SAME_SUBJECT = 0.3  # it names a term of the problem, or a neighbour of one
NAMES_SOLUTION = 0.5
OTHER_SYMPTOM = -0.35
ASKS_AFRESH = -0.7  # it names the same car again, with a symptom
KNOWN_TITLE = -1.0  # it is the title of a thread, which a follow-up as plain as "which side is it" may be by chance

MOST_THREADS = 24  # that name a fix, beside its solution's own
MOST_READ = 16  # sentences that the encoder reads for one question
MOST_REMARKS = 3
LEAST_SCORE = 0.3  # well inside the classifier's line: a wrong quote costs more than none


def _list_subjects(query: Query, lexicon: Lexicon) -> set[str]:
    keys = {slot.key for slot in query.slots if slot.kind != "condition"} | query.denied | query.ruled_out
    near = (other for key in keys if key in lexicon.terms for other in lexicon.terms[key].neighbours)
    return {kin for key in (*keys, *near) for kin in lexicon.trace(key)}


def _list_symptoms(query: Query, lexicon: Lexicon) -> set[str]:
    return {lexicon.trace(key)[-1] for key in query.list_keys("symptom")}


def _measure_bond(snapshot: Snapshot, said: Query, answer: Answer) -> float:
    """Add up the signs that a message belongs to an answered problem."""
    problem, lexicon, cosine = answer.query, snapshot.lexicon, 0.0
    if (encoder := snapshot.encoder) and problem.text:
        vectors = np.array([embed_question(mend_text(each), encoder) for each in (said, problem)])
        of_questions, _ = snapshot.index.vocabulary.spreads[LANGUAGES.index(problem.language)]
        cosine = float(np.dot(*whiten(vectors, of_questions)))
    named = {slot.key for slot in said.slots} | said.ruled_out
    fixes = (each.fix for each in (*answer.solutions, *answer.leads) if each.fix)
    return (
        NEAR_MEANING * cosine
        + SAME_SUBJECT * (not _list_subjects(said, lexicon).isdisjoint(_list_subjects(problem, lexicon)))
        + NAMES_SOLUTION * any(not named.isdisjoint(lexicon.trace(fix)) for fix in fixes)
        + OTHER_SYMPTOM * bool(_list_symptoms(said, lexicon) - _list_symptoms(problem, lexicon))
        + ASKS_AFRESH * bool(said.cars and said.cars == problem.cars and said.list_keys("symptom"))
        + KNOWN_TITLE * bool(mark_same_title(said, snapshot.index, snapshot.parser.reader).any())
    )


def _is_first_message(said: Query, problem: Query, lexicon: Lexicon) -> bool:
    """Tell a bare symptom that is new, or stands beside the same car's name, as a conversation's first message does."""
    if said.plain_words or not said.list_keys("symptom"):
        return False
    if said.cars:
        return said.cars == problem.cars
    return is_only_terms(said, lexicon) and bool(_list_symptoms(said, lexicon) - _list_symptoms(problem, lexicon))


def _ends_in_symptom(said: Query, lexicon: Lexicon) -> bool:
    """Tell a repair after which a symptom stands, with no word that could say that it has gone."""
    last = lexicon.find(said.rest)[-1:]
    ends = any(each.term.key in said.list_keys("symptom") and each.end == len(said.rest) for each in last)
    return ends and not said.plain_words


def read_follow_up(snapshot: Snapshot, said: Query, answer: Answer) -> FollowUp:
    """Tell what a message does to an answered problem."""
    if _is_first_message(said, answer.query, snapshot.lexicon):
        return "new"
    encoder = snapshot.encoder
    labeller = learn_labeller("message", snapshot.settings, snapshot.index.manifest.encoder)
    vectors = embed_question(mend_text(said), encoder)[None] if encoder else None
    described = describe_texts([said.text], snapshot.parser.cars)
    scores = {label: float(own[0]) for label, own in labeller.score(*described, vectors).items()}
    new = scores.pop("new")
    if not said.cars:
        del scores["car"]
    if said.list_keys("part") and is_only_terms(said, snapshot.lexicon):  # names alone ask nothing
        del scores["about"]
    if _ends_in_symptom(said, snapshot.lexicon):
        del scores["fixed"]
    best = max(scores, key=scores.__getitem__)
    return "new" if new - scores[best] > _measure_bond(snapshot, said, answer) else cast(FollowUp, best)


def _read_threads(snapshot: Snapshot, query: Query, solution: Solution) -> list[Hit]:
    """Read a solution's threads, then those of the others that name its fix which are nearest to the question."""
    index, subset = snapshot.index, snapshot.index.answered
    rows = index.find_rows({each.source.key for each in solution.elements}).tolist()
    if solution.fix and query.topic:
        among = subset.answers.mark(f"#{solution.fix}") & (subset.rows["chinese"] == (query.language == "zh"))
        likeness = 1 + subset.questions.score_bm25({slot.token: 1 for slot in query.slots}, among)
        rows += subset.ids[take_best(likeness, among & subset.questions.mark(query.topic.token), MOST_THREADS)].tolist()
    return snapshot.read_rows(dict.fromkeys(rows), query.language, query.cars)


def _list_sentences(snapshot: Snapshot, hit: Hit, solution: Solution) -> list[Finding]:
    """List the sentences that are about a solution: one that names its fix, and those after it that name no other."""
    lexicon, hidden, fix = snapshot.lexicon, snapshot.curation.hidden, solution.fix
    quoted = {each.id for each in solution.elements}
    advice = [f for f in list_findings(hit, hidden) if (f.fix == fix if fix else f.id in quoted)]
    posts, kept, is_on = {f.element.post for f in advice}, [], dict[str, bool]()
    for finding in list_findings(hit, hidden, (each for each in hit.notes.statements if each.post in posts)):
        terms = (mention.term for mention in lexicon.find(fold(finding.quotes[0])))
        named = {term.key for term in terms if term.is_fix and not term.broad}
        post = finding.element.post
        if fix and named:
            is_on[post] = any(lexicon.are_kin(fix, key) for key in named)
        if is_on.get(post, not fix):
            kept.append(finding)
    return kept


def _rate_topic(snapshot: Snapshot, texts: Sequence[str], topic: Topic) -> dict[str, float]:
    """Score the sentences that may be on a topic, having the encoder read only the likeliest by their words."""
    labeller, cars = learn_labeller("reply", snapshot.settings, snapshot.index.manifest.encoder), snapshot.parser.cars
    scores = labeller.score(*describe_texts(texts, cars))[topic]
    if encoder := snapshot.encoder:
        texts = [texts[at] for at in np.argsort(-scores, kind="stable")[:MOST_READ]]
        vectors = load_encoder(encoder).encode(list(map(tidy, texts)))
        scores = labeller.score(*describe_texts(texts, cars), vectors)[topic]
    return dict(zip(texts, scores.tolist(), strict=True))


def _rate_words(snapshot: Snapshot, texts: Sequence[str], words: Collection[str]) -> dict[str, float]:
    """Give 1 to each sentence that holds all of some words."""
    stems, list_words = set(map(stem, words)), snapshot.parser.reader.list_words
    return {text: 1 for text in texts if stems and stems <= set(map(stem, list_words(fold(text))))}


def find_remarks(
    snapshot: Snapshot, query: Query, solution: Solution, topic: Topic | None, words: Collection[str] = ()
) -> tuple[Evidence, ...]:
    """Quote what members say of a solution on a topic or, with none, in some words. Each thread speaks once."""
    hits = _read_threads(snapshot, query, solution)
    found = {f.quotes[0]: f for hit in reversed(hits) for f in reversed(_list_sentences(snapshot, hit, solution))}
    if topic == "where":  # a part's place differs by model
        own = {each.source.key for each in solution.elements}
        found = {text: f for text, f in found.items() if f.hit.same_model or f.hit.thread.key in own}
    if topic == "severity" and (fix := solution.fix):  # "just keep an eye on it" may be said of anything
        lexicon = snapshot.lexicon
        found = {t: f for t, f in found.items() if any(lexicon.are_kin(fix, m.term.key) for m in lexicon.find(fold(t)))}
    if not found:
        return ()
    texts = list(reversed(found))
    scores = _rate_topic(snapshot, texts, topic) if topic else _rate_words(snapshot, texts, words)
    best = sorted((text for text, score in scores.items() if score > LEAST_SCORE), key=lambda text: -scores[text])
    by_thread = {found[text].hit.row: found[text] for text in reversed(best)}
    chosen = sorted(by_thread.values(), key=lambda finding: -scores[finding.quotes[0]])[:MOST_REMARKS]
    return tuple(replace(finding.show(), outcome="suggested") for finding in chosen)
