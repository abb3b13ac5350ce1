"""Candidates: the few threads that BM25 or the embeddings put near a question (§2.4.1)."""

import numpy as np

from core.answering.meaning import Meaning
from core.index.index import Index
from core.index.notes import hash_title
from core.index.postings import Postings, RowMask, Rows, Scores
from core.language import Language
from core.parsing.reader import Reader
from core.query import Query
from core.text.lexicon import Lexicon
from core.text.words import stem

BY_MEANING, BY_WORDS = 24, 12
OF_THE_MODEL = 6  # more by each, since the asked model's threads may be few among many like them
LIKE_QUESTIONS = 8
SAME_TITLES = 3
ALL_ROWS = slice(None)


def list_tokens(query: Query, lexicon: Lexicon) -> list[str]:
    """List the tokens that a question is searched by: its words, its terms under any name, and its fault codes."""
    terms = (slot.token for slot in query.slots if slot.key in lexicon.terms)
    return list(dict.fromkeys([*map(stem, query.words), *terms, *(f"@{code}" for code in query.codes)]))


def mark_same_title(query: Query, index: Index, reader: Reader, rows: Rows | slice = ALL_ROWS) -> RowMask:
    """Mark the rows whose title a message is, which a search box would find whatever they are about."""
    asked, titles = hash_title(query.text, reader.privacy), index.rows["title"][rows]
    return titles == np.uint64(asked) if asked else np.zeros(len(titles), bool)


def take_best(scores: Scores, among: RowMask, count: int) -> Rows:
    """Give the places of the best scores above 0, the best first."""
    places = np.flatnonzero(among & (scores > 0))
    if len(places) > count:
        places = np.sort(places[np.argpartition(-scores[places], count)[:count]])
    return places[np.argsort(-scores[places], kind="stable")]


def score_words(tokens: list[str], fields: tuple[Postings, ...], among: RowMask) -> Scores:
    """Add up the BM25 scores of some fields."""
    scores: Scores = np.sum([field.score_bm25(dict.fromkeys(tokens, 1), among) for field in fields], axis=0)
    return scores


def _add_own(found: list[Rows], scores: list[Scores], among: RowMask, same_model: RowMask, same_title: RowMask) -> Rows:
    """Join what was found with the best threads of the asked model, and those whose title is the question."""
    own = (take_best(each, among & same_model, OF_THE_MODEL) for each in scores)
    return np.unique(np.concatenate([*found, *own, np.flatnonzero(among & same_title)[:SAME_TITLES]]))


def find_candidates(
    query: Query, meaning: Meaning, index: Index, reader: Reader, among: RowMask, model: RowMask, language: Language
) -> Rows:
    """Find candidates in one language. `among` and `model`, for the asked model, mark answered rows."""
    subset = index.answered
    among = among & (subset.rows["chinese"] == (language == "zh"))
    scores = [score_words(list_tokens(query, reader.lexicon), (subset.questions, subset.answers), among)]
    counts = [BY_WORDS + BY_MEANING]
    if meaning.vector is not None:
        scores.append(2 + index.add_cosines(meaning.vector, language))  # kept above 0
        counts = [BY_WORDS, BY_MEANING]
    found = [take_best(each, among, count) for each, count in zip(scores, counts, strict=True)]
    same_title = mark_same_title(query, index, reader, subset.ids)
    return subset.ids[_add_own(found, scores, among, model, same_title)]


def find_like_questions(query: Query, index: Index, reader: Reader, among: RowMask, model: RowMask) -> Rows:
    """Find rows with no stored answer, which have no embedding and are found by their words alone."""
    among = among & ~index.rows["answered"]
    scores = score_words(list_tokens(query, reader.lexicon), (index.questions,), among)
    found = take_best(scores, among, LIKE_QUESTIONS)
    return _add_own([found], [scores], among, model, mark_same_title(query, index, reader))
