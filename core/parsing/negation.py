"""Which terms a sentence denies: symptoms that are absent, conditions under which all is well, parts that are fine."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.parsing.reader import Clause, Reader, Sentence
from core.text.lexicon import Mention

WARNING_LIGHT, ANY_LIGHT, NO_LIGHT = "warning_light", "lights", "no_light"
CONDITION_REACH = 3  # characters between a condition and what is said of it
LONGEST_ITEM = 6  # words in the clause that ends a list


def _follows(cue: str, clause: Clause, mention: Mention, reader: Reader) -> re.Match[str] | None:
    return reader.cues[cue].match(clause.text, mention.end)


def _joins(cue: str, clause: Clause, first: Mention, second: Mention, reader: Reader) -> bool:
    return reader.cues[cue].fullmatch(clause.text, first.end, second.start) is not None


def _can_be_absent(mention: Mention) -> bool:
    return mention.term.kind == "symptom" or mention.term.flaw


def _is_asked(clause: Clause, mention: Mention, reader: Reader) -> bool:
    """Tell whether a clause asks if a term holds, as 响不响 and "is it not the battery?" do."""
    pairs = reader.directions.either_way.finditer(clause.text, max(mention.start - 3, 0))
    if any(pair.start() < mention.start < pair.end() for pair in pairs):
        return True
    if _follows("doubt_after", clause, mention, reader) or reader.says("question_opening", clause.text):
        return True
    return reader.says("doubt_before", clause.text[: mention.end])


def _is_negated(clause: Clause, mention: Mention, reader: Reader) -> bool:
    before = clause.before(mention)
    if not reader.says("absent_before", before) or reader.says("no_denial_before", before):
        return False
    return not (reader.says("passes_before", before) and _follows("passes_after", clause, mention, reader))


def _darken_lights(clause: Clause, reader: Reader) -> Clause:
    """Deny each warning light that is dark, together with the words that would be a fault in another lamp."""
    mentions: list[Mention] = []
    for mention in clause.mentions:
        if mentions and mention.start < mentions[-1].end:
            continue
        bare = mention.term.key == ANY_LIGHT and clause.text[mention.start].isascii()
        bare = bare and reader.says("bare_light_before", clause.before(mention))
        bare = bare and not clause.text[: mention.end].endswith("s")  # "the lights" are the headlights
        is_warning = bare or WARNING_LIGHT in mention.term.lineage
        if is_warning and (dark := _follows("unlit_after", clause, mention, reader)):
            term = reader.lexicon.terms[WARNING_LIGHT] if bare else mention.term
            mention = Mention(term, mention.start, dark.end(), denied=True)
        elif WARNING_LIGHT in mention.term.lineage and mentions and _is_dark_before(mentions[-1], mention):
            mention = Mention(mention.term, mentions.pop().start, mention.end, denied=True)
        mentions.append(mention)
    return Clause(clause.text, tuple(mentions))


def _is_dark_before(first: Mention, light: Mention) -> bool:
    return first.term.key == NO_LIGHT and first.end == light.start


def _goes_on(clause: Clause, reader: Reader) -> bool:
    return reader.says("same_subject", clause.text) and not any(each.term.kind == "part" for each in clause.mentions)


def _find_absent(clause: Clause, later: Sequence[Clause], reader: Reader) -> set[Mention]:
    """Find the symptoms and flaws that are negated, alone or in a list, and the parts that they are said of."""
    absent: set[Mention] = set()
    governed = False  # a negator reaches the last mention
    if any(reader.says("lapse", each.text) for each in later):
        return absent
    if not any(_can_be_absent(each) or _follows("trouble_after", clause, each, reader) for each in clause.mentions):
        return absent
    for last, mention in zip((None, *clause.mentions), clause.mentions, strict=False):
        listed = bool(last and governed and _joins("or_gap", clause, last, mention, reader))
        listed = listed and not reader.directions.negator.search(clause.text[mention.start : mention.end])
        # "No engine noise": the negator reaches over a part to its symptom.
        reached = bool(last and governed and last.term.is_fix and not clause.text[last.end : mention.start].strip())
        is_named = mention.term.kind in ("symptom", "part", "repair")
        governed = is_named and (mention.denied or listed or reached or _is_negated(clause, mention, reader))
        if _can_be_absent(mention):
            if governed or _follows("absent_after", clause, mention, reader):
                absent.update([mention, last] if listed and last else [mention])
        elif governed and (_follows("trouble_after", clause, mention, reader) or (listed and last in absent)):
            absent.add(mention)
    if absent and not reader.says("done", clause.text) and not any(_goes_on(each, reader) for each in later):
        for part, symptom in pairwise(clause.mentions):
            is_subject = part.term.kind == "part" and _joins("subject_gap", clause, part, symptom, reader)
            if is_subject and symptom in absent and all(m in absent for m in clause.mentions if _can_be_absent(m)):
                absent.add(part)
    return absent


def _find_fine(clause: Clause, later: Sequence[Clause], reader: Reader) -> set[Mention]:
    """Find the fixes that are said to be fine or no cause, or were checked with nothing found."""
    fixes = [mention for mention in clause.mentions if mention.term.is_fix]
    if not fixes:
        return set()
    cleared = bool(later) and reader.says("found_fine", later[0].text)
    if cleared and _is_list(clause, reader):
        return set(fixes)

    def is_clean(mention: Mention) -> bool:
        rest = " ".join((clause.text[mention.end :], *(each.text for each in later)))
        nothing_found = cleared or not reader.says("finding", rest)
        return nothing_found and not mention.term.flaw and not reader.says("question", clause.text)

    leading = {m for m in fixes if reader.says("denied_before", clause.before(m))}
    checked = {m for m in fixes if reader.says("checked_before", clause.before(m)) and is_clean(m)}
    trailing = {m for m in fixes if _follows("checked_after", clause, m, reader) and is_clean(m)}
    # What is fine only when cold is not fine.
    if not any(mention.term.kind == "condition" for mention in clause.mentions):
        trailing |= {m for m in fixes if _follows("denied_after", clause, m, reader)}
    for first, second in pairwise(fixes):
        if first in leading and _joins("or_gap", clause, first, second, reader):
            leading.add(second)
        if first in checked and _joins("and_gap", clause, first, second, reader) and is_clean(second):
            checked.add(second)
    for second, first in pairwise(reversed(fixes)):
        repaired = reader.says("done", clause.before(first))
        if second in trailing and not repaired and _joins("and_gap", clause, first, second, reader):
            trailing.add(first)
    return leading | checked | trailing


def _find_harmless(clause: Clause, absent: set[Mention], reader: Reader) -> set[Mention]:
    """Find the conditions that are negated, or under which all is well."""
    conditions = [mention for mention in clause.mentions if mention.term.kind == "condition"]
    if not conditions or reader.says("question", clause.text):
        return set()
    symptoms = [mention for mention in clause.mentions if mention.term.kind == "symptom"]
    well = absent.issuperset(symptoms) and (bool(symptoms) or reader.says("all_is_well", clause.text))
    if well or reader.says("goes_away", clause.text):
        return set(conditions)
    quiet = {a for a, b in pairwise(clause.mentions) if b in absent and b.start - a.end <= CONDITION_REACH}
    quiet |= {m for m in conditions if _follows("all_is_well", clause, m, reader)}
    return {m for m in conditions if m in quiet or _is_negated(clause, m, reader)}


def _is_list(clause: Clause, reader: Reader) -> bool:
    """Tell whether a clause holds nothing but terms of one sort, as an item between two commas does."""
    concepts = reader.list_concepts([clause])
    sorts = {mention.term.is_fix for mention in clause.mentions}
    return len(sorts) == 1 and len(concepts) == len(clause.mentions) and not reader.says("done", clause.text)


def _spread(clauses: Sequence[Clause], denied: Sequence[set[Mention]], reader: Reader) -> None:
    """Carry a denial over the commas of a list: "no smoke, leaks or noise", "plugs, coils and leads are fine"."""
    for at, clause in enumerate(clauses):
        if not denied[at]:
            continue
        if clause.mentions[-1] in denied[at] and _is_negated(clause, clause.mentions[-1], reader):
            for end in range(at + 1, len(clauses)):
                if reader.says("list_end", clauses[end].text) and len(clauses[end].text.split()) <= LONGEST_ITEM:
                    for place in range(at + 1, end + 1):
                        denied[place].update(filter(_can_be_absent, clauses[place].mentions))
                if not _is_list(clauses[end], reader) or reader.says("list_end", clauses[end].text):
                    break
        first = clause.mentions[0]
        if first in denied[at] and first.term.is_fix and reader.says("list_verdict", clause.text):
            for place in reversed(range(at)):
                if not (_is_list(clauses[place], reader) and clauses[place].mentions[0].term.is_fix):
                    break
                denied[place].update(clauses[place].mentions)


def _read_directions(clause: Clause, reader: Reader) -> Clause:
    """Read a clause's directions, unless it only asks whether a quantity is fine."""
    told = Clause(clause.text, tuple(reader.directions.apply(clause.text, clause.mentions)))
    return clause if any(each.denied and _is_asked(told, each, reader) for each in told.mentions) else told


def interpret(sentence: Sentence, reader: Reader) -> Sentence:
    """Give a sentence with its directions read as terms, and each term that it denies marked so."""
    clauses = [_read_directions(clause, reader) for clause in sentence.clauses]
    if any(clause.mentions for clause in clauses) and reader.says("may_deny", sentence.text):
        clauses = [_darken_lights(clause, reader) for clause in clauses]
        denied = []
        for at, clause in enumerate(clauses):
            later = clauses[at + 1 : at + 2]
            found = _find_absent(clause, later, reader) | _find_fine(clause, later, reader)
            found = {mention for mention in found if mention.denied or not _is_asked(clause, mention, reader)}
            denied.append(found | _find_harmless(clause, found, reader))
        _spread(clauses, denied, reader)
        clauses = [
            Clause(clause.text, tuple(replace(m, denied=True) if m in own else m for m in clause.mentions))
            for clause, own in zip(clauses, denied, strict=True)
        ]
    return Sentence(sentence.start, sentence.end, sentence.text, tuple(clauses))
