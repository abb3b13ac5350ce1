"""The parser that `ask`, `analyze` and Rasa's entity extractor share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.cars import Car, CarFinder, CarMention
from core.errors import CarloreError
from core.language import Language, detect_language
from core.parsing.claims import read_claims
from core.parsing.editing import settle_query
from core.parsing.problem import describe_problem, strip_build
from core.parsing.reader import Reader
from core.parsing.tagger import Tagger
from core.parsing.typos import Speller, apply_corrections
from core.query import MAX_QUESTION_LENGTH, Query, Slot
from core.text.words import fold


@dataclass(frozen=True)
class Parser:
    """Finds a question's cars and slots."""

    reader: Reader
    cars: CarFinder
    tagger: Tagger
    speller: Speller

    def parse(self, text: str, language: Language | None = None) -> Query:
        """Parse a question. Labels are in `language`, or else in the question's own."""
        if len(text) > MAX_QUESTION_LENGTH:
            raise CarloreError(f"The question has {len(text):,} characters, and the limit is {MAX_QUESTION_LENGTH:,}.")
        language = language or detect_language(text)
        folded = fold(text)
        mentions = self.cars.find(folded)
        cars = _list_cars(mentions)
        # Two cars are compared, and then their names are what to search for.
        rest, corrections = self._read_rest(folded, mentions, keep_cars=sum(bool(car.model) for car in cars) > 1)
        sentences = self.reader.read(rest)
        problem = describe_problem(sentences, self.reader)
        claims = read_claims(sentences, self.reader, by_asker=True)
        tried = frozenset(claim.fix for claim in claims if claim.fix and claim.stance in ("done", "failed"))
        terms = [self.reader.lexicon.terms[key] for key in problem.terms]
        slots = tuple(Slot(term.kind, term.key, term.name.say(language)) for term in terms if term.kind != "action")
        stated = " ".join(clause.text for clause in problem.clauses)
        tagged = {
            stated[span.start : span.end]: span.kind for span in self.tagger.tag(stated, about_car=bool(mentions))
        }
        slots += tuple(Slot(kind, name, name) for name, kind in tagged.items() if self.reader.list_words(name))
        words = self.reader.list_words(strip_build(stated))
        concepts = set(self.reader.list_concepts(problem.clauses))
        first = next((mention for mention in mentions if mention.candidates[0].model), None)
        query = Query(
            text=text,
            language=language,
            cars=cars,
            ambiguous=first.candidates if first and len(first.candidates) > 1 else (),
            rest=rest,
            words=tuple(words) or tuple(slot.label for slot in slots),
            plain_words=tuple(word for word in dict.fromkeys(words) if word in concepts and word not in problem.codes),
            slots=slots,
            denied=frozenset(problem.denied),
            tried=tried,
            ruled_out=frozenset(problem.ruled_out) - tried,
            troubled=problem.troubled,
            codes=problem.codes,
            build=problem.build,
            corrections=corrections,
        )
        return settle_query(query, self.reader)

    def _read_rest(
        self, folded: str, mentions: Sequence[CarMention], keep_cars: bool
    ) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Give the text around the cars' names with its typos mended, and each typo with what it stands for."""
        edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(folded)]
        pieces = [folded[start:end] for start, end in pairwise(edges)]
        typos: dict[str, str] = {}
        for at in range(0, len(pieces), 2):  # the cars are at the odd places
            corrections = self.speller.find(pieces[at])
            typos |= {pieces[at][each.start : each.end]: each.meant for each in corrections}
            pieces[at] = apply_corrections(pieces[at], corrections)
        rest = "".join(pieces) if keep_cars else " ".join(piece.strip(" ") for piece in pieces[::2]).strip()
        return rest, tuple(typos.items())


def _list_cars(mentions: Sequence[CarMention]) -> tuple[Car, ...]:
    """List each car once, without a brand whose model is named too."""
    cars = dict.fromkeys(mention.candidates[0] for mention in mentions)
    with_model = {car.brand_key for car in cars if car.model}
    return tuple(car for car in cars if car.model or car.brand_key not in with_model)
