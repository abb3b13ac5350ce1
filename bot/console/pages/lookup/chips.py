"""What the parser read in the customer's words, as chips that an agent can change or remove."""

from dataclasses import dataclass, replace

from bot.console.pages.lookup.asking import BUILD, Lookup, cut_words
from bot.console.pages.lookup.search import Search
from core.parsing.parser import Parser
from core.parsing.query import Query


@dataclass(frozen=True, slots=True)
class Chip:
    """A slot, and the search that is left without it. `kind` names a line of the wording."""

    kind: str
    label: str
    without: Search


def _list_read(query: Query, parser: Parser) -> dict[str, tuple[str, str]]:
    """Give the kind and label of each thing in a question, by the key that drops it."""
    lexicon = parser.reader.lexicon
    read = {slot.key: (slot.kind, slot.label) for slot in query.slots}
    read |= {code: ("code", code.upper()) for code in query.codes}
    read |= {key: ("tried", lexicon.label(key, query.language)) for key in sorted(query.tried) if key in lexicon.terms}
    read |= {key: ("denied", lexicon.label(key, query.language)) for key in sorted(query.denied | query.ruled_out)}
    if build := " ".join(str(each).upper() for each in (query.build.year, query.build.engine) if each):
        read[BUILD] = ("build", build)
    return read


def list_chips(lookup: Lookup, parser: Parser) -> list[Chip]:
    """List the chips of the customer's words, then the agent's own. An open demand stands for them all."""
    search, language = lookup.search, lookup.answer.query.language
    if search.demand:
        query = lookup.answer.query
        return [
            Chip("demand", " · ".join(slot.label for slot in query.slots) or query.text, replace(search, demand=""))
        ]
    own = {words: _list_read(parser.parse(words, language), parser) for words in search.add}
    read = _list_read(parser.parse(cut_words(search, parser.reader), language), parser)
    chips = [
        Chip(kind, label, replace(search, drop=(*search.drop, key)))
        for key, (kind, label) in read.items()
        if not any(key in theirs for theirs in own.values())
    ]
    for words, theirs in own.items():
        kind = next(iter(theirs.values()))[0] if len(theirs) == 1 else "words"
        dropped = (*search.drop, *(key for key in theirs if key in read))
        chips.append(Chip(kind, words, replace(search, drop=dropped, add=tuple(w for w in search.add if w != words))))
    return chips
