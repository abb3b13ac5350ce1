"""What the cues find in a buyer's question: signs of its intent, and its aspects, budget, year and body type."""

import re
from dataclasses import dataclass

from core.cars import Car, CarFinder
from core.insights.buyers.replies import Budget, Frame, Intent
from core.insights.buyers.words import BuyerWords
from core.parsing.reader import Reader
from core.query import Query
from core.text.lexicon import Term
from core.text.words import fold

CAR = "§"  # stands for the name of a car

LONGEST_READ = 400  # characters: a buyer has come to the point by then
MOST_CARS = 3  # columns that fit a phone
LEEWAY = 0.15  # "around 15万" runs from about 13 to 17
CEILING_FLOOR = 0.6  # whoever says "under 10k" is not looking at cars for 3k
STRAY_WORDS = (0, 2, 5)  # the more words that no cue explains, the likelier another subject
LEAST_BUDGET, MOST_BUDGET = 500, 10_000_000

_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}
_UNITS = {"万": 10_000, "w": 10_000, "k": 1000, "grand": 1000}
_DIGIT = f"[{''.join(_DIGITS)}]"
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,8}}(?:\.\d{{1,2}})?|{_DIGIT}?十{_DIGIT}?|{_DIGIT}"
_UNIT = r"万|(?:w|k|grand)(?![a-z])"
_RANGE = rf"(?P<first>{_NUMBER})(?:{_UNIT})?(?: ?[-~—–到至]{{1,2}} ?| to )[$£€]?"
_SUM = re.compile(
    rf"(?<![\da-z.])(?P<sign>[$£€¥] ?)?(?:{_RANGE})?(?P<last>{_NUMBER})[多来几]? ?"
    rf"(?:(?P<unit>{_UNIT})|(?P<money>[$£€]|dollars|bucks))?"
)

_TROUBLE = ("symptom", "repair")
_SIGNS = ("compare", "opinion", "recommend", "owning", "any_car", "wanting", "wish", "seeking", "other_subject")


@dataclass(frozen=True, slots=True)
class Marked:
    """Folded text, and the car of each of its marks."""

    text: str
    cars: tuple[Car, ...]


def mark_names(folded: str, finder: CarFinder, *, typos: bool = False) -> Marked:
    """Replace the names of cars."""
    folded = folded.replace(CAR, " ").replace("’", "'")
    mentions = finder.find(folded, typos)
    edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(folded)]
    text = CAR.join(folded[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Marked(text, tuple(mention.candidates[0] for mention in mentions))


def is_same(named: Car, car: Car) -> bool:
    """Tell whether a name means a car: its own, its brand's, or one of its models' if the car is a brand."""
    return named.key == car.key or (named.brand_key == car.brand_key and not (named.model and car.model))


def _read_number(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", ""))
    tens, ten, ones = written.rpartition("十")
    return (10 * _DIGITS.get(tens, 1) if ten else 0) + _DIGITS.get(ones, 0)


def find_budget(folded: str, words: BuyerWords) -> Budget | None:
    """Find the first sum that is a budget, and no mileage or year."""
    for found in _SUM.finditer(folded):
        if not (found["unit"] or found["sign"] or found["money"]):
            continue
        before, after = folded[max(found.start() - 16, 0) : found.start()], folded[found.end() : found.end() + 16]
        lead, tail = words.cues["budget_before"].search(before), words.cues["budget_after"].search(after)
        if words.says("distance", after) or not (lead or tail or found["first"] or found["sign"] or found["money"]):
            continue
        unit = _UNITS.get(found["unit"], 1)
        high = _read_number(found["last"]) * unit
        text = ((lead[0] if lead else "") + found[0] + (tail[0] if tail else "")).strip(" ,")
        if not LEAST_BUDGET <= high <= MOST_BUDGET:
            continue
        if found["first"]:
            return Budget(min(_read_number(found["first"]) * unit, high), high, text)
        if words.says("ceiling", text):
            return Budget(round(CEILING_FLOOR * high), high, text)
        return Budget(round((1 - LEEWAY) * high), round((1 + LEEWAY) * high), text)
    return None


def find_years(folded: str, words: BuyerWords) -> set[int]:
    """Find the model years."""
    return {int(found[1]) if found[1] else 2000 + int(found[2]) for found in words.cues["year"].finditer(folded)}


def find_body(folded: str, words: BuyerWords) -> str | None:
    """Find the key of the one body type that a text names."""
    keys = {words.body_names.meanings[name] for name in words.body_names.pattern.findall(folded)}
    return keys.pop() if len(keys) == 1 else None


def list_aspects(folded: str, words: BuyerWords) -> list[str]:
    """List the keys of the aspects that a question names."""
    return list(dict.fromkeys(filter(None, map(words.asked.meanings.get, words.asked.pattern.findall(folded)))))


def _blank_known(marked: str, cue: str, words: BuyerWords) -> str:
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


def _list_stray_words(blanked: str, words: BuyerWords, reader: Reader) -> list[str]:
    return reader.list_words(words.cues["filler"].sub(" ", blanked))


def _find_other_subjects(blanked: str, reader: Reader, words: BuyerWords) -> list[Term]:
    return [
        mention.term
        for mention in reader.lexicon.find(blanked)
        if mention.term.kind not in ("condition", "action")
        and not words.cues["filler"].fullmatch(blanked[mention.start : mention.end])
    ]


def _names_other_subject(blanked: str, reader: Reader, words: BuyerWords) -> bool:
    """Tell whether a part, a trouble or another matter is left, which the question is then about."""
    return bool(_find_other_subjects(blanked, reader, words))


def list_uncovered(query: Query, finder: CarFinder, words: BuyerWords, reader: Reader) -> list[str]:
    """Name the parts and troubles in a question that are no aspect, so that no count of verdicts speaks to them."""
    blanked = _blank_known(mark_names(fold(query.text[:LONGEST_READ]), finder).text, "opinion", words)
    terms = [term for term in _find_other_subjects(blanked, reader, words) if term.kind in ("part", *_TROUBLE)]
    return list(dict.fromkeys(term.name.say(query.language) for term in terms))


def is_comparing(marked: str, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a text that names several cars weighs the cars themselves."""
    if CAR * 2 in marked and marked.count(CAR) == 2 and not words.says("compare", marked):
        return False  # one car, under a brand that the catalogue does not give it
    blanked = _blank_known(marked, "compare", words)
    if _names_other_subject(blanked, reader, words) or reader.says("fault", blanked):
        return False
    cued = words.says("compare", marked) or words.says("opinion", marked)
    return cued or not _list_stray_words(blanked, words, reader)


def is_asking_opinion(marked: str, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a text asks what a car itself is like, and not a part, a product or a plan."""
    if not words.says("opinion", marked) or words.says("owning", marked):
        return False
    blanked = _blank_known(marked, "opinion", words)
    if _names_other_subject(blanked, reader, words) or reader.says("fault", blanked):
        return False
    return not _list_stray_words(blanked, words, reader)


def _describes_a_car(marked: str, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a text that names no car asks for one by price, body or purpose, and speaks of nothing else."""
    if CAR in marked or not (words.says("any_car", marked) and words.says("wanting", marked)):
        return False
    if not (find_budget(marked, words) or find_body(marked, words) or words.says("wish", marked)):
        return False
    blanked = _blank_known(marked, "recommend", words)
    return not (_names_other_subject(blanked, reader, words) or words.says("other_subject", marked))


def is_asking_recommendation(marked: str, words: BuyerWords, reader: Reader) -> bool:
    """Tell whether a text asks which car to buy. The old car's troubles may stand in another clause."""
    if not (found := words.cues["recommend"].search(marked)):
        return _describes_a_car(marked, words, reader)
    clause = re.split(r"[,.?!。;]", marked[: found.start()])[-1] + re.split(r"[,.?!。;]", marked[found.start() :])[0]
    mentions = reader.lexicon.find(_blank_known(clause, "recommend", words))
    return not any(m.term.kind in _TROUBLE or (m.term.kind == "part" and not m.term.broad) for m in mentions)


def list_signs(marked: str, words: BuyerWords, reader: Reader) -> list[bool]:
    """Say which of the cues and rules hold for a text, for a classifier to weigh."""
    blanked = _blank_known(marked, "opinion", words)
    kinds = {mention.term.kind for mention in reader.lexicon.find(blanked)}
    stray = len(_list_stray_words(blanked, words, reader))
    return [
        *(words.says(cue, marked) for cue in _SIGNS),
        *(kind in kinds for kind in ("part", *_TROUBLE)),
        *(stray > most for most in STRAY_WORDS),
        _names_other_subject(blanked, reader, words),
        reader.says("fault", blanked),
        bool(find_budget(marked, words)),
        bool(find_body(marked, words)),
        bool(list_aspects(marked, words)),
        marked.count(CAR) > 1 and is_comparing(marked, words, reader),
        CAR in marked and is_asking_opinion(marked, words, reader),
        is_asking_recommendation(marked, words, reader),
    ]


def fill_frame(query: Query, intent: Intent, finder: CarFinder, words: BuyerWords) -> Frame:
    """Read the aspects and constraints of a buyer's question."""
    plain = mark_names(fold(query.text[:LONGEST_READ]), finder).text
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
