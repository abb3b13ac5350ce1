"""What a post says of each fix: suggests it, asks about it, rules it out, or made it, and with what result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.parsing.negation import interpret
from core.parsing.reader import Clause, Reader, Sentence
from core.text.lexicon import Mention
from core.text.words import cut_words

Stance = Literal["mentioned", "suggested", "asked", "denied", "done", "found", "confirmed", "failed"]

RESULT_REACH = 2  # sentences: a result told any later is seldom about the same repair
TERSE_WORDS = 3  # for each part, and as many beside them
LIST_SLACK = 1  # words beside the parts, in a clause that only goes on with a list of them


@dataclass(frozen=True, slots=True)
class Claim:
    """A stance on a fix, from sentence `first` to sentence `last`. `fix` is None in a bare "that fixed it"."""

    fix: str | None
    stance: Stance
    first: int
    last: int


def _is_needless(clause: Clause, mention: Mention, reader: Reader) -> bool:
    needless = reader.cues["needless_after"].match(clause.after(mention))
    return bool(needless) or reader.says("needless_before", clause.before(mention))


def _was_left_alone(clause: Clause, fixes: Sequence[Mention], mention: Mention, reader: Reader) -> bool:
    """Tell whether a clause that tells of a repair names this part only as not yet repaired, or as what ails."""
    cues, text = reader.cues, clause.text
    for undone in cues["undone"].finditer(text):
        object_follows = any(cues["undone_gap"].fullmatch(text, undone.end(), fix.start) for fix in fixes)
        if (
            mention.start >= undone.end()
            if object_follows
            else cues["undone_gap"].fullmatch(text, mention.end, undone.start())
        ):
            return True
    if mention is fixes[0] or cues["done"].search(text, mention.end):
        return False
    aftermath = cues["aftermath"].search(text, fixes[0].end)
    if aftermath and aftermath.end() <= mention.start and not cues["done"].search(text, aftermath.end()):
        return True
    symptoms = (each for each in clause.mentions if each.term.kind == "symptom" and not each.denied)
    return any(cues["subject_gap"].fullmatch(text, mention.end, each.start) for each in symptoms)


def list_fixes(clause: Clause) -> list[Mention]:
    """List the fixes that a clause names, one for a compound name such as "fuel pump fuse"."""
    fixes: list[Mention] = []
    for mention in (mention for mention in clause.mentions if mention.term.is_fix):
        joined = fixes and fixes[-1].term.kind == "part" and not clause.text[fixes[-1].end : mention.start].strip(" 的")
        if not joined or not mention.term.compound:
            fixes.append(mention)
        else:
            meant = mention if mention.term.compound == "head" and not mention.term.broad else fixes[-1]
            term = mention.term if meant.term.broad else meant.term
            fixes[-1] = Mention(term, fixes[-1].start, mention.end, fixes[-1].denied or mention.denied)
    return fixes


def _only_lists(clause: Clause, reader: Reader) -> bool:
    concepts = reader.list_concepts([clause])
    fixes = sum(mention.term.is_fix for mention in clause.mentions)
    return fixes > 0 and fixes == len(clause.mentions) and len(concepts) - fixes <= LIST_SLACK


def _is_terse(sentence: Sentence, reader: Reader) -> bool:
    """Tell a reply of "tie rod", which advises it, from a sentence of stop words that names it in passing."""
    first = sentence.clauses[0]
    short = len(cut_words(first.text)) <= TERSE_WORDS * (1 + len(first.mentions))
    return len(sentence.clauses) == 1 and short and _only_lists(first, reader)


def _judge_clause(clause: Clause, reader: Reader, asking: bool, real: bool, terse: bool) -> Stance:
    if asking:
        return "asked"
    if real and reader.says("done", clause.text) and reader.says("done", reader.cues["undone"].sub(" ", clause.text)):
        return "done"
    if real and reader.says("found", clause.text):
        return "found"
    acts = any(mention.term.kind == "action" for mention in clause.mentions)
    return "suggested" if acts or terse or reader.says("blame", clause.text) else "mentioned"


def _qualifies(clause: Clause, reader: Reader) -> bool:
    """Tell whether a clause takes back the success told before it."""
    return any(reader.says(cue, clause.text) for cue in ("contrast", "question", "failure", "relapse"))


def _judge_result(clause: Clause, later: Sequence[Clause], reader: Reader) -> Stance | None:
    if reader.says("failure", clause.text):
        return "failed"
    lasting = reader.says("success", clause.text) and not reader.says("passing", clause.text)
    return "confirmed" if lasting and not any(_qualifies(other, reader) for other in later) else None


class _Story:
    """Follows a post clause by clause, tying each result to the repair told just before it."""

    def __init__(self, reader: Reader, own: bool) -> None:
        self.reader, self.own = reader, own
        self.claims: list[Claim] = []
        self.named: list[int] = []  # the claims of the last clause that named a fix
        self.waiting: list[int] = []  # the claims of repairs made, whose result is not yet told

    def hear(self, clause: Clause, number: int, stance: Stance) -> None:
        """Record the fixes that a clause names."""
        named, fixes = [], list_fixes(clause)
        for mention in fixes:
            own = stance
            if mention.denied or (stance != "asked" and _is_needless(clause, mention, self.reader)):
                own = "denied"
            elif stance == "done" and _was_left_alone(clause, fixes, mention, self.reader):
                own = "mentioned"
            else:
                named.append(len(self.claims))
            self.claims.append(Claim(mention.term.key, own, number, number))
        if stance == "done" and not fixes and (repaired := self._recall(self.named, number)):
            self._restate(repaired, "done", number)  # "it was the coil, replaced it"
            named = repaired
        if stance in ("done", "found") and named:
            together = [at for at in self.waiting if self.claims[at].last == number and at not in named]
            self.waiting = [*(together if stance == "done" else []), *named]
        self.named = named or self.named

    def conclude(self, clause: Clause, later: Sequence[Clause], number: int) -> None:
        """Apply the result that a clause reports, unless the `later` ones of its sentence take it back."""
        if self.own and self.reader.says("relapse", clause.text):
            self._restate([at for at, claim in enumerate(self.claims) if claim.stance == "confirmed"], "failed", number)
        result = _judge_result(clause, later, self.reader)
        if not result:
            return
        verdict = self.reader.says("verdict", clause.text)
        repairs = self._recall(self.waiting, number) or (self._recall(self.named, number) if verdict else [])
        if result == "failed":
            repairs = [at for at in repairs if self.claims[at].stance != "found"]
        if repairs:
            hearsay: Stance = "suggested" if result == "confirmed" else "denied"
            self._restate(repairs, result if self.own else hearsay, number)
            self.waiting, self.named = [], []
        elif self.own and not self.claims and (verdict or self.reader.says("done", clause.text)):
            self.claims.append(Claim(None, result, number, number))

    def _recall(self, claims: list[int], number: int) -> list[int]:
        return [at for at in claims if number - self.claims[at].last <= RESULT_REACH]

    def _restate(self, claims: list[int], stance: Stance, number: int) -> None:
        for at in claims:
            self.claims[at] = replace(self.claims[at], stance=stance, last=number)


def read_claims(sentences: Sequence[Sentence], reader: Reader, by_asker: bool) -> list[Claim]:
    """Read a post's claims. Only someone telling of their own car can confirm a fix or report it failed."""
    story = _Story(reader, by_asker or any(reader.says("own_car", sentence.text) for sentence in sentences))
    for number, sentence in enumerate(interpret(each, reader) for each in sentences):
        supposing = False
        stance: Stance = "mentioned"
        asks_throughout = reader.says("question_opening", sentence.text)
        terse = _is_terse(sentence, reader)
        for place, clause in enumerate(sentence.clauses):
            supposing = supposing or reader.says("supposing", clause.text)
            asking = asks_throughout or reader.says("question", clause.text)
            real = not (asking or supposing or reader.says("advising", clause.text))
            judged = _judge_clause(clause, reader, asking, real, terse)
            goes_on = stance != "done" or not reader.directions.negator.search(clause.text)
            if judged != "mentioned" or not (goes_on and _only_lists(clause, reader)):
                stance = judged
            story.hear(clause, number, stance)
            if real:
                story.conclude(clause, sentence.clauses[place + 1 :], number)
    return story.claims
