"""New queries from old ones. Follow-ups and the console's chips edit a `Query`, so no text is parsed twice."""

import re
from collections.abc import Collection
from dataclasses import astuple, replace

from core.language import Language
from core.parsing.problem import list_codes, strip_build
from core.parsing.reader import Reader
from core.query import MAX_QUESTION_LENGTH, Build, Kind, Query, Slot, Urgency
from core.text.lexicon import Lexicon
from core.text.words import fold

HEADLINE_LENGTH = 100  # characters; a "how do I" any later is an aside in the story of a fault
MOST_NOTES, LONGEST_NOTE = 8, 200  # each button stores them
MOST_CORRECTIONS = 32  # of a whole conversation, for the same reason
TOPIC_ORDER = ("symptom", "part", "aspect", "repair", "condition")


def settle_query(query: Query, reader: Reader) -> Query:
    """Work out what follows from a query's slots: its kind, its topic, and whether the car needs a check."""
    terms = (reader.lexicon.terms.get(slot.key) for slot in query.slots)
    urgency: Urgency | None = "check" if any(term and term.safety for term in terms) else None
    return replace(
        query,
        kind=_judge_kind(query, reader),
        topic=_choose_topic(query),
        urgency="stop" if query.urgency == "stop" else urgency,
    )


def _judge_kind(query: Query, reader: Reader) -> Kind:
    lexicon, headline = reader.lexicon, query.rest[:HEADLINE_LENGTH]
    # A symptom of an aspect, such as high fuel use, is first of all a question of what others get.
    roots = (lexicon.terms.get(lexicon.trace(key)[-1]) for key in query.list_keys("symptom"))
    troubled = query.codes or any(not root or root.kind == "symptom" for root in roots)
    if reader.says("howto", headline) and (not troubled or reader.says("howto_despite_symptom", headline)):
        return "howto"
    return "fault" if troubled or reader.says("fault", query.rest) else "fact"


def _choose_topic(query: Query) -> Slot | None:
    if query.codes:
        return Slot("code", query.codes[0], query.codes[0].upper())
    return min(query.slots, key=lambda slot: (slot.key in query.tried, TOPIC_ORDER.index(slot.kind)), default=None)


def mend_text(query: Query) -> str:
    """Give a query's text with its typos mended, for the steps that read the whole of it."""
    if not query.corrections:
        return query.text
    meant = dict(query.corrections)
    typos = "|".join(rf"(?<![a-z]){typo}(?![a-z])" if typo.isascii() else typo for typo in meant)
    return re.sub(typos, lambda found: meant[found[0]], fold(query.text))


def compose_query(text: str, language: Language, reader: Reader) -> Query:
    """Make a query of Carlore's own words, such as labels, which name their terms plainly and deny none."""
    rest, codes = fold(text), list_codes(fold(text), reader)
    clauses = [clause for sentence in reader.read(rest) for clause in sentence.clauses]
    terms = {mention.term.key: mention.term for clause in clauses for mention in clause.mentions}
    slots = tuple(Slot(t.kind, t.key, t.name.say(language)) for t in terms.values() if t.kind != "action")
    words, concepts = reader.list_words(strip_build(rest)), set(reader.list_concepts(clauses)).difference(codes)
    query = Query(
        text,
        language,
        rest=rest,
        words=tuple(words) or tuple(slot.label for slot in slots),
        plain_words=tuple(word for word in dict.fromkeys(words) if word in concepts),
        slots=slots,
        codes=codes,
    )
    return settle_query(query, reader)


def join_texts(joint: str, first: str, last: str) -> str:
    """Make one question of two texts. Past the limit of length, the last is kept whole."""
    room = MAX_QUESTION_LENGTH - len(joint) - len(last)
    return f"{first[:room]}{joint}{last}" if first and last and room > 0 else last[:MAX_QUESTION_LENGTH] or first


def join_queries(first: Query, last: Query, joint: str, reader: Reader) -> Query:
    """Add what one message says to another, as if both stood in one text with `joint` between them."""
    troubled, tried = first.troubled | last.troubled, first.tried | last.tried
    fine = (first.ruled_out | last.ruled_out) - troubled
    slots = {slot.key: slot for slot in (*first.slots, *last.slots) if slot.key not in fine}
    joined = Query(
        text=join_texts(joint, first.text, last.text),
        language=last.language,
        cars=tuple(dict.fromkeys((*first.cars, *last.cars))),
        ambiguous=first.ambiguous if first.cars else last.ambiguous,
        rest=join_texts(fold(joint), first.rest, last.rest),
        words=(*first.words, *last.words)[-MAX_QUESTION_LENGTH:],
        plain_words=tuple(dict.fromkeys((*first.plain_words, *last.plain_words)))[-MAX_QUESTION_LENGTH:],
        slots=tuple(slots.values()),
        denied=(first.denied | last.denied).difference(slots),
        tried=tried,
        ruled_out=fine - tried,
        troubled=troubled,
        codes=tuple(dict.fromkeys((*first.codes, *last.codes))),
        build=Build(*(one or other for one, other in zip(astuple(first.build), astuple(last.build), strict=True))),
        notes=(*first.notes, *last.notes)[-MOST_NOTES:],
        corrections=tuple(dict((*first.corrections, *last.corrections)).items())[-MOST_CORRECTIONS:],
        urgency="stop" if "stop" in (first.urgency, last.urgency) else None,
    )
    return relabel_query(settle_query(joined, reader), last.language, reader)


def note_detail(query: Query, detail: Query, reader: Reader) -> Query:
    """Keep a detail beside a question without searching for it. What it says was tried, or is not so, still holds."""
    facts = Query(
        "",
        query.language,
        denied=detail.denied,
        tried=detail.tried,
        ruled_out=detail.ruled_out,
        build=detail.build,
        urgency=detail.urgency,
        notes=(detail.text[:LONGEST_NOTE],) if detail.text else (),
    )
    noted = join_queries(query, facts, "", reader)
    return replace(noted, urgency=noted.urgency or detail.urgency)


def correct_query(query: Query, said: Query, joint: str, reader: Reader) -> tuple[Query, list[str]]:
    """Put a correction's terms in the place of those that it names again, or else of their kinds, and name them."""
    lexicon, held = reader.lexicon, {slot.key: slot.kind for slot in query.slots}
    denied = said.denied | said.ruled_out
    new = [slot for slot in said.slots if slot.key not in held]
    named = (*denied, *(slot.key for slot in said.slots if slot.key in held and slot.kind in {n.kind for n in new}))
    wrong = {key for key in held for each in named if each in lexicon.trace(key)}
    # A word as broad as "noise" adds nothing to a clunk.
    new = [slot for slot in new if not any(slot.key in lexicon.trace(key) for key in held.keys() - wrong)]
    wrong = wrong or {key for key, kind in held.items() if any(slot.kind == kind for slot in new)}
    wrong |= {term.opposite for key in wrong if (term := lexicon.terms.get(key)) and term.opposite}
    labels = [slot.label for slot in new]
    corrected = join_queries(
        drop_keys(query, wrong, reader), compose_query(", ".join(labels), said.language, reader), joint, reader
    )
    return (corrected, labels) if new and corrected.topic else (query, [])


def drop_keys(query: Query, keys: Collection[str], reader: Reader) -> Query:
    """Take some terms and codes out of a query, with the words that name them."""
    if not keys:
        return query
    text, rest = (_cut_keys(fold(each), keys, reader) for each in (mend_text(query), query.rest))
    left = set(reader.list_words(rest))
    slots = tuple(slot for slot in query.slots if slot.key not in keys)
    edited = replace(
        query,
        text=text,
        rest=rest,
        words=tuple(word for word in query.words if word in left) or tuple(slot.label for slot in slots),
        plain_words=tuple(word for word in query.plain_words if word in left),
        slots=slots,
        denied=query.denied.difference(keys),
        tried=query.tried.difference(keys),
        ruled_out=query.ruled_out.difference(keys),
        codes=tuple(code for code in query.codes if code not in keys),
    )
    return settle_query(edited, reader)


def _cut_keys(folded: str, keys: Collection[str], reader: Reader) -> str:
    for mention in reversed(reader.find_terms(folded)):
        if mention.term.key in keys:
            folded = f"{folded[: mention.start]} {folded[mention.end :]}"
    for key in keys:
        if key not in reader.lexicon.terms:
            folded = folded.replace(key, " ")
    return folded[:MAX_QUESTION_LENGTH]


def drop_build(query: Query) -> Query:
    """Take the year and the engine out of a query."""
    text, rest = strip_build(fold(query.text)).strip(), strip_build(query.rest).strip()
    return replace(query, text=text, rest=rest, build=Build(gearbox=query.build.gearbox))


def drop_cars(query: Query) -> Query:
    """Take the cars out of a query, and their names out of its text."""
    return replace(query, text=query.rest, cars=(), ambiguous=())


def list_asides(query: Query, reader: Reader) -> list[str]:
    """List the clauses that tell what was tried, ruled out or denied, or which gearbox the car has."""
    keys, gearbox = query.set_aside | query.denied, query.build.gearbox
    clauses = (clause.text for sentence in reader.read(query.rest) for clause in sentence.clauses)
    return [
        text
        for text in dict.fromkeys(clauses)
        if any(each.term.key in keys for each in reader.find_terms(text))
        or (gearbox and reader.says(f"gearbox_{gearbox}", text))
    ]


def is_only_terms(query: Query, lexicon: Lexicon) -> bool:
    """Tell whether a text is the names of terms and nothing else, not even a "too" or a "new"."""
    named = "".join(query.rest[mention.start : mention.end] for mention in lexicon.find(query.rest))
    return sum(map(str.isalnum, named)) == sum(map(str.isalnum, query.rest.removeprefix("the ")))


def relabel_query(query: Query, language: Language, reader: Reader) -> Query:
    """Give a query its labels in a language. The words that it is searched by stay."""

    def relabel(slot: Slot) -> Slot:
        term = reader.lexicon.terms.get(slot.key)
        return replace(slot, label=term.name.say(language)) if term else slot

    topic = query.topic and relabel(query.topic)
    return replace(query, language=language, slots=tuple(map(relabel, query.slots)), topic=topic)


def translate_query(query: Query, language: Language, reader: Reader) -> Query:
    """Put a question's terms into another language's words. Those that the lexicon lacks stay as they are."""
    terms = (reader.lexicon.terms.get(slot.key) for slot in query.slots)
    rest = " ".join([*(fold(term.name.say(language)) for term in terms if term), *query.plain_words, *query.codes])
    return replace(query, rest=rest, words=tuple(reader.list_words(rest)))
