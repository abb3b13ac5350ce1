"""Quotes: which of a thread's sentences is its answer to a question."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from scipy.special import expit

from core.answering.cases import Phrasing
from core.answering.findings import Finding, Hit, list_findings
from core.answering.labels import find_value
from core.answering.meaning import Meaning
from core.answering.relevance import cover_softly, tabulate
from core.answering.weights import Linear, Signals
from core.classifying.binary import BinaryClassifier
from core.index.index import Index
from core.index.notes import Element
from core.mining.elements import BEST_POSTS
from core.mining.stances import REPORTS
from core.parsing.reader import Reader
from core.query import Query
from core.text.encoder import load_encoder
from core.text.words import fold

NORMAL = "normal"  # the lexicon's key for "nothing is wrong"
MOST_VERDICTS = 6  # sentences that the encoder reads again for one question
SHORTEST_ALONE_BYTES = 24  # a shorter sentence is quoted with the next
LONGEST_JOINED_BYTES = 330


def _is_within(inner: Element, outer: Element) -> bool:
    return inner.post == outer.post and any(start <= inner.spans[0][0] < end for start, end in outer.spans)


def is_same_quote(first: Finding, second: Finding) -> bool:
    """Tell whether two findings of one thread share a sentence."""
    return _is_within(first.element, second.element) or _is_within(second.element, first.element)


def complete_quote(finding: Finding) -> Finding:
    """Join the next sentence to one that is too short to be read alone, or that calls a thing normal and not why."""
    (start, end), body = finding.element.spans[0], finding.post.body
    wanted = SHORTEST_ALONE_BYTES * (3 if finding.fix == NORMAL else 1)
    for each in finding.hit.notes.statements:
        left, right = each.spans[0]
        follows = each.post == finding.element.post and left >= end and not body[end:left].strip(" \t\r\n，,")
        short = len(body[start:end].encode()) < wanted and len(body[start:right].encode()) <= LONGEST_JOINED_BYTES
        if follows and short and each.worth > 0.5:
            end = right
    spans = (start, end), *(span for span in finding.element.spans[1:] if span[0] >= end)
    return replace(finding, element=replace(finding.element, spans=spans))


@dataclass(frozen=True, slots=True)
class Quoter:
    """Reads threads with one question in mind."""

    query: Query
    meaning: Meaning
    index: Index
    reader: Reader
    hidden: Collection[str]
    shortcuts: BinaryClassifier | None = None  # given where the car must stop, and no advice may keep it on the road

    def list_quotes(self, hit: Hit, whole: bool = True) -> list[Finding]:
        """List a thread's elements that name a fix and, if it is read `whole`, each sentence of its best replies."""
        named = [element for element in hit.notes.elements if element.fix or element.is_outcome]
        findings = list_findings(hit, self.hidden, [*named, *(hit.notes.statements if whole else ())])
        if not self.meaning.measure:
            return findings
        return [replace(f, value=find_value(f.quotes[0], self.query, self.meaning)) for f in findings]

    def can_quote(self, hit: Hit) -> bool:
        """Tell whether a thread has an answer that is neither hidden nor gone."""
        findings = list_findings(hit, self.hidden, (*hit.notes.elements, *hit.notes.statements))
        return any(finding.is_advice if finding.fix else finding.is_answer for finding in findings)

    def measure(self, findings: Sequence[Finding]) -> Signals:
        """Measure the signals of some findings' first sentences."""
        read = [finding.hit.case.read_sentence(finding.quotes[0]) for finding in findings]
        rarity = self.index.vocabulary.weigh(self.query.language)
        coverage = cover_softly(self.query, [each.words for each in read], self.meaning, self.index, rarity)
        return tabulate(list(map(self._describe, findings, read))) | {"coverage": coverage}

    def _describe(self, finding: Finding, phrasing: Phrasing) -> dict[str, float]:
        element, worth = finding.element, min(max(finding.element.worth, 0.01), 0.99)
        stances = {other.stance for other in finding.hit.case.named.get(element.post, ()) if _is_within(element, other)}
        return {
            "worth": math.log(worth / (1 - worth)),
            "later_post": math.log1p(finding.hit.case.post_places.get(element.post, BEST_POSTS)),
            "later_sentence": math.log1p(element.place),
            "length": math.log(min(len(finding.quotes[0].encode()), LONGEST_JOINED_BYTES)),
            "accepted": finding.post.accepted,
            "by_asker": element.by_asker,
            "names_part": bool(stances),
            "advises": bool(stances & {"suggested", "done"}),
            "reports": bool(stances.intersection(REPORTS) - {"failed"}),
            "gives_value": finding.value is not None,
            "blames": phrasing.blames,
            "instructs": phrasing.instructs,
            "leads_in": phrasing.leads_in,
        }

    def rate(self, findings: Sequence[Finding], model: Linear) -> list[Finding]:
        """Give each finding the probability that its words answer, were its thread one that does."""
        findings = self._drop_shortcuts(findings, self.shortcuts) if self.shortcuts else findings
        chances = expit(model.rate(self.measure(findings))).tolist() if findings else []
        pairs = list(zip(findings, chances, strict=True))
        best = {finding.hit.row: chance for finding, chance in sorted(pairs, key=lambda pair: pair[1])}
        return [replace(finding, quality=chance, standing=chance / best[finding.hit.row]) for finding, chance in pairs]

    def _drop_shortcuts(self, findings: Sequence[Finding], classifier: BinaryClassifier) -> list[Finding]:
        """Leave out stopgaps and reassurances. Only what may be cited as a solution is worth embedding."""
        texts = {id(finding): fold(" ".join(finding.quotes)) for finding in findings}
        cited = {texts[id(finding)] for finding in findings if finding.hit.cited}
        encoder = None if self.meaning.vector is None else load_encoder(self.index.manifest.encoder)
        shortcuts = classifier.find(sorted(cited), self.reader, encoder)
        shortcuts |= classifier.find(sorted(set(texts.values()) - cited), self.reader, None)
        return [f for f in findings if texts[id(f)] not in shortcuts and f.element.normal < 0.5]

    def add_verdicts(self, findings: Sequence[Finding]) -> list[Finding]:
        """Name `NORMAL` as the fix of the sentences which both their wording and their embedding say so of."""
        if self.meaning.vector is None or self.shortcuts:
            return list(findings)
        likely = (f for f in findings if not f.fix and f.element.normal > 0.3 and not f.element.by_asker and f.quality)
        if not (doubted := sorted(likely, key=lambda f: -f.hit.chance * f.quality)[:MOST_VERDICTS]):
            return list(findings)
        vectors = load_encoder(self.index.manifest.encoder).encode([fold(f.quotes[0]) for f in doubted])
        chances = self.index.heads.rate_labels("sentence", vectors)[NORMAL]
        sure = [f for f, chance in zip(doubted, chances, strict=True) if chance + f.element.normal > 1.1]
        return [*findings, *(replace(finding, fix=NORMAL) for finding in sure)]
