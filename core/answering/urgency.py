"""Whether a message tells of something that the driver must stop for."""

import numpy as np

from core.answering.meaning import embed_question, embed_text
from core.classifying.binary import BinaryClassifier
from core.parsing.editing import mend_text
from core.parsing.reader import Reader
from core.query import Query
from core.text.words import fold, split_sentences

CALM_SCORE = -0.7  # by its words alone: a sentence below this is not worth embedding
MOST_SUSPECTS = 2  # sentences of a long message
CONTEXT = 2  # sentences on each side, which may say that it was years ago, or only the exhaust


def rate_danger(text: str, classifier: BinaryClassifier, reader: Reader, encoder: str | None) -> float:
    """Score a message or, in a long one, its most alarming sentence: alone, and among its neighbours."""
    spans = split_sentences(text)
    if len(spans) < 2 and encoder:
        return float(classifier.score([text], embed_question(text, encoder)[None], reader)[0])
    scores, best = classifier.score_words([text[start:end] for start, end in spans], reader), -1.0
    for at in np.argsort(-scores)[:MOST_SUSPECTS].tolist():
        if scores[at] > CALM_SCORE:
            near = spans[max(at - CONTEXT, 0) : at + CONTEXT + 1]
            texts = [fold(text[slice(*spans[at])]), fold(text[near[0][0] : near[-1][1]])]
            vectors = np.array([embed_text(" ".join(each.split()), encoder) for each in texts]) if encoder else None
            both = (
                classifier.score_words(texts, reader) if vectors is None else classifier.score(texts, vectors, reader)
            )
            best = max(best, float(both.mean()))
    return best


def must_stop(query: Query, classifier: BinaryClassifier, reader: Reader, encoder: str | None) -> bool:
    """Tell whether a message calls for the warning to stop, which one that only says what is fine never does."""
    if not query.words and (query.denied or query.ruled_out):
        return False
    return any(map(str.isalpha, query.text)) and rate_danger(mend_text(query), classifier, reader, encoder) > 0
