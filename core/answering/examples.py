"""Example questions, made of the cars and symptoms that the forum has most answers on."""

from collections import Counter

from core.index.index import Index
from core.parsing.parser import Parser
from core.text.folding import Language

EXAMPLE_COUNT = 4
MOST_A_CAR = 2


def suggest_questions(index: Index, parser: Parser, language: Language, car: str | None) -> tuple[str, ...]:
    """Word the commonest answered problems, of one car if it has any, and in this language's threads if it has any."""
    pool = index.rows["answered"] & (index.rows["car"] >= 0)
    for narrower in (index.mark_cars([car or ""]), index.rows["chinese"] == (language == "zh")):
        pool = pool & narrower if (pool & narrower).any() else pool
    counts = Counter(
        (index.list_values("car")[place], term.name.say(language))
        for term in parser.reader.lexicon.terms.values()
        if term.kind == "symptom" and len(term.lineage) == 1
        for rows in [index.questions.look_up(f"#{term.key}")[0]]
        for place in index.rows["car"][rows[pool[rows]]].tolist()
    )
    used: Counter[str] = Counter()
    questions = []
    for (key, symptom), _ in counts.most_common():
        used.update([key, symptom])
        if (named := parser.cars.get(key)) and used[symptom] == 1 and (key == car or used[key] <= MOST_A_CAR):
            questions.append(f"{named.say(language)} {symptom}")
    return tuple(questions[:EXAMPLE_COUNT])
