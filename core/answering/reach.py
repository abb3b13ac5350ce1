"""How far a message reaches: not to cars at all, or over a whole system of one."""

from core.encoder import Vectors
from core.lexicon import Lexicon, Term
from core.mining.subject import is_about_cars
from core.parsing.query import Query
from core.parsing.reader import Reader

MOST_WORDS = 15  # a longer question may well tell of a fault in words that the lexicon lacks


def is_off_topic(query: Query, vector: Vectors | None, car_axis: list[float], reader: Reader) -> bool:
    """Tell whether a message is about something else. One made of our terms alone is not."""
    if query.cars or query.codes or reader.says("about_a_car", query.rest):
        return False
    if reader.says("other_machine", query.rest):
        return True
    if vector is None or not query.plain_words:
        return False
    terms = (reader.lexicon.terms.get(slot.key) for slot in query.slots)
    parts = sum(0.5 if term.broad else 1 for term in terms if term and term.is_fix)
    return not is_about_cars(vector, car_axis, parts)


def is_broad(query: Query, lexicon: Lexicon) -> bool:
    """Tell whether a question names one symptom or one system, and little else."""
    terms = [lexicon.terms.get(slot.key) for slot in query.slots]
    alone = len(terms) == 1 and len(query.plain_words) <= 1 and not query.codes
    return alone and (query.kind == "fault" or bool(terms[0] and terms[0].broad))


def list_worded_subjects(query: Query, lexicon: Lexicon) -> list[Term]:
    """List a short question's subjects if no part answers any of them, as with discounts or comfort."""
    if query.kind == "fault" or len(query.words) > MOST_WORDS:
        return []
    subjects = [lexicon.terms.get(slot.key) for slot in query.slots if slot.kind != "condition"]
    worded = [term for term in subjects if term and term.in_words]
    return worded if len(worded) == len(subjects) else []
