"""Knowledge solutions: clusters of elements, ranked by their votes and given a label and a conclusion."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answering.clustering import cluster_elements
from core.answering.conclusions import average_sentiment, choose_keywords, weigh_sentences
from core.answering.findings import Finding
from core.answering.labels import excerpt_answer
from core.answering.relevance import is_precise
from core.answering.similarity import Features
from core.answering.votes import count_votes
from core.answering.weights import SimilarityWeights
from core.answers import Conclusion, Solution
from core.lexicon import Lexicon
from core.mining.stances import FUEL_FIGURES, REPORTS
from core.parsing.query import Query
from core.parsing.reader import Reader
from core.text.folding import fold
from core.threads import make_id

MOST_SOLUTIONS = 12
LEAST_VOTES = 0.04  # of the best solution's
BREADTH = 0.1  # a power of the thread count: many threads that list a fix among others outrank one that is sure
PRECISE_BREADTH = 0.4  # the same for a few keywords, which every cited thread fits about as well
CLOSE_NAME_VOTES = 0.4  # of a loose name's, for the close one to stand in its place and not be dropped for it
MOST_CLUSTERED = 120  # elements whose similarity is computed, since the matrix is quadratic
MOST_UNNAMED = 24
MOST_QUOTED = 8  # elements that a conclusion draws on
SENTENCE_COUNT = 3
QUOTE_BYTES = (24, 90)
UNPOINTED = 0.6
IMPORTANCE = 0.3  # of eq. 19 beside an element's vote, in choosing the sentences: alone it favours the shortest


@dataclass(frozen=True, slots=True)
class Cluster:
    """The cited findings of one solution, strongest first, and the votes of all its findings."""

    fix: str | None
    findings: list[Finding]
    votes: float


def _strength(finding: Finding) -> float:
    return finding.vote * finding.hit.voter.relevance


def _list_concepts(raw: str, reader: Reader) -> list[str]:
    return reader.list_concepts(clause for sentence in reader.read(raw) for clause in sentence.clauses)


def describe_finding(finding: Finding, reader: Reader) -> Features:
    """Give the fields of a finding that similarity and conclusions work on."""
    return Features(
        title=finding.hit.notes.title_tokens,
        topic=[f"#{key}" for key in finding.hit.topic],
        sentiment=finding.element.sentiment,
        keywords=finding.element.keywords,
        key_sentences=_list_concepts("\n".join(finding.quotes), reader),
        fix=finding.fix,
    )


def _cluster(findings: Sequence[Finding], reader: Reader, weights: SimilarityWeights, breadth: float) -> list[Cluster]:
    """Cluster the findings, name each cluster by its strongest fix, and join those of one name."""
    findings = sorted(findings, key=_strength, reverse=True)
    named, unnamed = [f for f in findings if f.fix], [f for f in findings if not f.fix][:MOST_UNNAMED]
    groups: dict[str | int, list[Finding]] = defaultdict(list)
    if weights.fix_decides:
        for finding in named:
            groups[finding.fix or ""].append(finding)
        named = []
    compared = (unnamed + named)[:MOST_CLUSTERED]
    for number, members in enumerate(cluster_elements([describe_finding(f, reader) for f in compared], weights)):
        theirs = sorted((compared[member] for member in members), key=_strength, reverse=True)
        groups[next((f.fix for f in theirs if f.fix), number)] += theirs
    return [
        Cluster(name if isinstance(name, str) else None, cited, count_votes(found) * _count_threads(cited) ** breadth)
        for name, found in groups.items()
        if count_votes(cited := [finding for finding in found if finding.hit.voter.cited]) > 0
    ]


def _unname_lone_fixes(findings: Sequence[Finding]) -> list[Finding]:
    """For a question of fact, show a part that one thread alone names as that member's answer, in their words."""
    threads = Counter(fix for fix, _ in {(finding.fix, finding.hit.thread.key) for finding in findings})
    lone = {fix for fix, count in threads.items() if count == 1 and fix != FUEL_FIGURES}
    told = (f for f in findings if f.fix not in lone or f.is_statement)
    kept = (replace(f, fix=None) if f.fix in lone and f.hit.voter.alike else f for f in told)
    return list({(finding.element.post, finding.fix): finding for finding in kept}.values())


def _find_close_name(cluster: Cluster, ranked: Sequence[Cluster], lexicon: Lexicon) -> Cluster:
    """Find the cluster that a loose name stands for, as "bearing" does for the wheel bearing, or else give its own."""
    term = lexicon.terms.get(cluster.fix or "")
    if not term or not (term.broad or term.catch_all or term.compound):
        return cluster
    return next((other for other in ranked if other.fix and term.key in lexicon.trace(other.fix)[1:]), cluster)


def _rank(clusters: Sequence[Cluster], query: Query, lexicon: Lexicon) -> list[Cluster]:
    """Order the clusters by votes. A loose name and its close one share a place, and tried fixes come last."""
    ranked = sorted((cluster for cluster in clusters if cluster.votes > 0), key=lambda cluster: -cluster.votes)
    ranked = [cluster for cluster in ranked if cluster.votes >= LEAST_VOTES * ranked[0].votes]
    kept: dict[int, Cluster] = {}
    for cluster in ranked:
        meant = _find_close_name(cluster, ranked, lexicon)
        if meant is cluster or not lexicon.terms[cluster.fix or ""].broad:
            kept.setdefault(id(meant), meant if meant.votes >= CLOSE_NAME_VOTES * cluster.votes else cluster)
    return sorted(list(kept.values())[:MOST_SOLUTIONS], key=lambda cluster: cluster.fix in query.tried)


def _pick_elements(findings: Sequence[Finding]) -> list[Finding]:
    """Keep each thread's strongest element for each outcome, where a bare "that fixed it" follows what it means."""
    picked: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda finding: not finding.element.names_fix):
        picked.setdefault((finding.hit.thread.key, finding.show().outcome), finding)
    return list(picked.values())


def _rate_quote(finding: Finding, reader: Reader) -> float:
    """Give 1 to a line or two that lays blame or reports a result, and less to a bare word or a paragraph."""
    quote = finding.quotes[0]
    size, (shortest, longest) = len(quote.encode()), QUOTE_BYTES
    pointed = finding.element.stance in REPORTS or finding.fix == FUEL_FIGURES or reader.says("blame", fold(quote))
    return min(size / shortest, 1, longest / size) * (1 if pointed else UNPOINTED)


def _conclude(findings: Sequence[Finding], query: Query, reader: Reader) -> tuple[Conclusion, Finding]:
    """Draw a conclusion, and give the finding that its first sentence comes from."""
    quoted = [f for f in findings if f.vote > 0 and f.element.names_fix][:MOST_QUOTED] or list(findings[:1])
    features = [describe_finding(finding, reader) for finding in quoted]
    keywords = choose_keywords(features)
    importance = weigh_sentences([feature.key_sentences for feature in features], keywords)
    strongest = max(abs(_strength(finding)) for finding in quoted)
    order = sorted(
        zip(quoted, importance, strict=True),
        key=lambda pair: (
            pair[0].hit.source.language != query.language,
            not pair[0].is_statement,
            reader.says("coarse", fold(pair[0].quotes[0])),
            -(_strength(pair[0]) / strongest + IMPORTANCE * pair[1]) * _rate_quote(pair[0], reader),
        ),
    )
    sentences = tuple(dict.fromkeys(finding.quotes[0] for finding, _ in order))[:SENTENCE_COUNT]
    labels = tuple(reader.lexicon.label(word.removeprefix("#"), query.language) for word in keywords)
    return Conclusion(average_sentiment(features), labels, sentences), order[0][0]


def _count_threads(findings: Sequence[Finding], stance: str | None = None) -> int:
    return len({finding.hit.thread.key for finding in findings if stance in (None, finding.element.stance)})


def _describe(cluster: Cluster, query: Query, reader: Reader) -> Solution:
    findings = _pick_elements(cluster.findings)
    conclusion, lead = _conclude(findings, query, reader)
    about_fix = [finding for finding in findings if cluster.fix and finding.fix == cluster.fix]
    return Solution(
        id=make_id("fix", cluster.fix) if cluster.fix else lead.id,
        label=(
            reader.lexicon.label(cluster.fix, query.language)
            if cluster.fix
            else excerpt_answer(conclusion.sentences[0], reader)
        ),
        thread_count=_count_threads(findings),
        confirmed=_count_threads(about_fix, "confirmed"),
        failed=_count_threads(about_fix, "failed"),
        already_tried=cluster.fix in query.tried,
        conclusion=conclusion,
        elements=tuple(finding.show() for finding in sorted(findings, key=lambda finding: finding is not lead)),
    )


def find_solutions(
    findings: Sequence[Finding], query: Query, reader: Reader, weights: SimilarityWeights
) -> tuple[Solution, ...]:
    """Turn voted findings into a supply: the solutions, best first, no two with one label."""
    solutions: dict[str, Solution] = {}
    if query.kind == "fact":
        findings = _unname_lone_fixes(findings)
    breadth = PRECISE_BREADTH if is_precise(query) else BREADTH
    for cluster in _rank(_cluster(findings, reader, weights, breadth), query, reader.lexicon):
        solution = _describe(cluster, query, reader)
        solutions.setdefault(solution.label.casefold(), solution)
    return tuple(solutions.values())
