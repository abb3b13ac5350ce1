"""Whether a question is a buyer's, and what it asks. Cues decide, so the intent classifier's labels do not matter."""

import re

from core.answering.knowledge import Knowledge
from core.buyers.constraints import find_body, find_budget, find_years
from core.buyers.naming import CAR, mark_names
from core.buyers.replies import Frame, Intent
from core.buyers.words import Words, load_words
from core.parsing.query import Query
from core.parsing.reader import Reader
from core.text.folding import fold

LONGEST_READ = 400  # characters: a buyer has come to the point by then
MOST_CARS = 3  # columns that fit a phone
_TROUBLE = ("symptom", "repair")


def list_aspects(folded: str, words: Words) -> list[str]:
    """List the keys of the aspects that a question names."""
    return list(dict.fromkeys(filter(None, map(words.asked.meanings.get, words.asked.pattern.findall(folded)))))


def _blank_known(marked: str, cue: str, words: Words) -> str:
    """Blank out the aspects, the constraints and the words that do the asking."""
    if budget := find_budget(marked, words):
        marked = marked.replace(budget.text, " ")
    if cue == "opinion":
        # A cue that spans a sentence would swallow what it is about.
        marked = words.cues[cue].sub(lambda found: found[0] if CAR in found[0] else " ", marked)
    marked = words.asked.pattern.sub(lambda found: " " if words.asked.meanings[found[0]] else found[0], marked)
    for pattern in (words.cues["year"], words.cues["used"], words.body_names.pattern):
        marked = pattern.sub(" ", marked)
    return marked


def _list_stray_words(blanked: str, words: Words, reader: Reader) -> list[str]:
    return reader.list_words(words.cues["filler"].sub(" ", blanked))


def _names_other_subject(blanked: str, reader: Reader, words: Words) -> bool:
    """Tell whether a part, a trouble or another matter is left, which the question is then about."""
    return any(
        mention.term.kind not in ("condition", "action")
        and not words.cues["filler"].fullmatch(blanked[mention.start : mention.end])
        for mention in reader.lexicon.find(blanked)
    )


def is_comparing(marked: str, words: Words, reader: Reader) -> bool:
    """Tell whether a text that names several cars weighs the cars themselves."""
    if CAR * 2 in marked and marked.count(CAR) == 2 and not words.says("compare", marked):
        return False  # one car, under a brand that the catalogue does not give it
    blanked = _blank_known(marked, "compare", words)
    if _names_other_subject(blanked, reader, words) or reader.says("fault", blanked):
        return False
    cued = words.says("compare", marked) or words.says("opinion", marked)
    return cued or not _list_stray_words(blanked, words, reader)


def is_asking_opinion(marked: str, words: Words, reader: Reader) -> bool:
    """Tell whether a text asks what a car itself is like, and not a part, a product or a plan."""
    if not words.says("opinion", marked) or words.says("owning", marked):
        return False
    blanked = _blank_known(marked, "opinion", words)
    if _names_other_subject(blanked, reader, words) or reader.says("fault", blanked):
        return False
    return not _list_stray_words(blanked, words, reader)


def _describes_a_car(marked: str, words: Words, reader: Reader) -> bool:
    """Tell whether a text that names no car asks for one by price, body or purpose, and speaks of nothing else."""
    if CAR in marked or not (words.says("any_car", marked) and words.says("wanting", marked)):
        return False
    if not (find_budget(marked, words) or find_body(marked, words) or words.says("wish", marked)):
        return False
    blanked = _blank_known(marked, "recommend", words)
    return not (_names_other_subject(blanked, reader, words) or words.says("other_subject", marked))


def is_asking_recommendation(marked: str, words: Words, reader: Reader) -> bool:
    """Tell whether a text asks which car to buy. The old car's troubles may stand in another clause."""
    if not (found := words.cues["recommend"].search(marked)):
        return _describes_a_car(marked, words, reader)
    clause = re.split(r"[,.?!。;]", marked[: found.start()])[-1] + re.split(r"[,.?!。;]", marked[found.start() :])[0]
    mentions = reader.lexicon.find(_blank_known(clause, "recommend", words))
    return not any(m.term.kind in _TROUBLE or (m.term.kind == "part" and not m.term.broad) for m in mentions)


def _judge_intent(knowledge: Knowledge, query: Query, folded: str, words: Words) -> Intent | None:
    reader = knowledge.parser.reader
    if query.codes or query.kind == "howto":
        return None
    may_ask_opinion = query.cars and words.says("opinion", folded)
    if not (len(query.cars) > 1 or may_ask_opinion or words.says("recommend", folded) or words.says("any_car", folded)):
        return None
    marked = mark_names(folded, knowledge.parser.cars, typos=True).text
    if len(query.cars) > 1 and is_comparing(marked, words, reader):
        return "compare"
    if is_asking_recommendation(marked, words, reader):
        return "recommend"
    return "opinion" if len(query.cars) == 1 and is_asking_opinion(marked, words, reader) else None


def read_frame(knowledge: Knowledge, query: Query) -> Frame | None:
    """Read a buyer's question into a frame. Any other question gives None."""
    words, folded = load_words(), fold(query.text[:LONGEST_READ]).replace("’", "'")
    if not (intent := _judge_intent(knowledge, query, folded, words)):
        return None
    plain = mark_names(folded, knowledge.parser.cars).text
    years, body = find_years(plain, words), find_body(plain, words)
    return Frame(
        query=query,
        intent=intent,
        cars=query.cars[:MOST_CARS],
        aspects=tuple(words.aspects[key].show(key, query.language) for key in list_aspects(plain, words)),
        budget=find_budget(plain, words),
        year=min(years) if len(years) == 1 else None,
        body=words.bodies[body].show(body, query.language) if body else None,
        used=words.says("used", plain),
    )
