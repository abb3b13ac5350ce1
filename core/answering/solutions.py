"""Knowledge solutions: clusters of elements, ranked by their votes and labelled, or for a how-to, passages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answering.conclusions import average_sentiment, choose_keywords, weigh_sentences
from core.answering.findings import LEADING_STANDING, Finding
from core.answering.labels import excerpt_answer, shorten_label
from core.answering.quotes import complete_quote
from core.answering.similarity import Features, cluster_elements
from core.answering.votes import count_votes, name_voter
from core.answering.weights import SimilarityWeights
from core.answers import Conclusion, Solution
from core.parsing.reader import Reader
from core.query import Query
from core.text.lexicon import Lexicon
from core.threads import make_id

MOST_SOLUTIONS = 12
LEAST_VOTES = 0.04  # of the best solution's
BREADTH = 0.2  # a power of the thread count: many threads that list a fix among others outrank one that is sure
LEADING_SHARE = 0.75  # of the likeliest thread's probability, for another to be quoted first in its place
CLOSE_NAME_VOTES = 0.4  # of a loose name's, for the close one to stand in its place and not be dropped for it
MOST_CLUSTERED = 120  # elements whose similarity is computed, since the matrix is quadratic
MOST_UNNAMED = 24
MOST_QUOTED = 8  # elements that a conclusion draws on
SENTENCE_COUNT = 3
IMPORTANCE = 0.1  # of eq. 19 beside an element's vote, in choosing the sentences: alone it favours the shortest

MOST_PASSAGES = 5
FIRST_STEP = 0.75  # of the best sentence's quality: what comes before the first such is a preamble


@dataclass(frozen=True, slots=True)
class Cluster:
    """The cited findings of one solution, strongest first, and the votes of all its findings."""

    fix: str | None
    findings: list[Finding]
    votes: float


def _strength(finding: Finding) -> float:
    return finding.vote * finding.hit.chance


def _list_concepts(raw: str, reader: Reader) -> list[str]:
    return reader.list_concepts(clause for sentence in reader.read(raw) for clause in sentence.clauses)


def describe_finding(finding: Finding, reader: Reader) -> Features:
    """Give the fields of a finding that similarity and conclusions work on."""
    return Features(
        title=finding.hit.notes.title_tokens,
        topic=[f"#{key}" for key in finding.hit.case.topic],
        sentiment=finding.element.sentiment,
        keywords=finding.element.keywords,
        key_sentences=_list_concepts("\n".join(finding.quotes), reader),
        fix=finding.fix,
    )


def _cluster(findings: Sequence[Finding], reader: Reader, weights: SimilarityWeights) -> list[Cluster]:
    """Cluster the findings, name each cluster by its strongest fix, and join those of one name or one value."""
    groups: dict[str | int, list[Finding]] = defaultdict(list)
    named, unnamed = list[Finding](), list[Finding]()
    for finding in sorted(findings, key=_strength, reverse=True):
        if finding.value:
            groups[finding.value.key].append(finding)
        elif finding.fix and (weights.fix_decides or not finding.hit.cited):
            groups[finding.fix].append(finding)
        else:
            (named if finding.fix else unnamed).append(finding)
    compared = (unnamed[:MOST_UNNAMED] + named)[:MOST_CLUSTERED]
    for number, members in enumerate(cluster_elements([describe_finding(f, reader) for f in compared], weights)):
        theirs = sorted((compared[member] for member in members), key=_strength, reverse=True)
        groups[next((f.fix for f in theirs if f.fix), number)] += theirs
    clusters = []
    for name, found in groups.items():
        cited = [finding for finding in found if finding.hit.cited]
        if any(finding.is_advice or not finding.fix for finding in cited) and count_votes(cited) > 0:
            fix = name if isinstance(name, str) and not cited[0].value else None
            clusters.append(Cluster(fix, cited, count_votes(found) * _count_threads(cited) ** BREADTH))
    return clusters


def _find_close_name(cluster: Cluster, ranked: Sequence[Cluster], lexicon: Lexicon) -> Cluster:
    """Find the cluster that a loose name stands for, as "bearing" does for the wheel bearing, or else give its own."""
    term = lexicon.terms.get(cluster.fix or "")
    if not term or not (term.broad or term.catch_all or term.compound):
        return cluster
    return next((other for other in ranked if other.fix and term.key in lexicon.trace(other.fix)[1:]), cluster)


def _can_lead(finding: Finding, best: float) -> bool:
    clear = finding.standing >= LEADING_STANDING or finding.element.stance == "confirmed"
    return (finding.is_advice or not finding.fix) and clear and finding.hit.chance >= LEADING_SHARE * best


def _stands_alone(finding: Finding) -> bool:
    return finding.value is not None or finding.element.is_outcome


def _rank(clusters: Sequence[Cluster], query: Query, lexicon: Lexicon, best: float) -> list[Cluster]:
    """Order the clusters by votes. A loose name and its close one share a place, and those set aside come last.

    The first is one that the likeliest threads give, since the answer's confidence is that of its first quote.
    """
    ranked = sorted((cluster for cluster in clusters if cluster.votes > 0), key=lambda cluster: -cluster.votes)
    kept: dict[int, Cluster] = {}
    for cluster in ranked:
        meant = _find_close_name(cluster, ranked, lexicon)
        if meant is cluster or not lexicon.terms[cluster.fix or ""].broad:
            kept.setdefault(id(meant), meant if meant.votes >= CLOSE_NAME_VOTES * cluster.votes else cluster)
    listed = list(kept.values())
    untried = (cluster for cluster in (*listed, *ranked) if cluster.fix not in query.set_aside)
    first = next((cluster for cluster in untried if any(_can_lead(f, best) for f in cluster.findings)), None)
    # Beside fixes, values and outcomes, a bare quote stands only where it leads.
    labelled = [cluster for cluster in listed if cluster.fix or _stands_alone(cluster.findings[0])] or listed
    others = [each for each in labelled if each is not first and each.votes >= LEAST_VOTES * ranked[0].votes]
    return sorted(
        [*filter(None, [first]), *others][:MOST_SOLUTIONS], key=lambda cluster: cluster.fix in query.set_aside
    )


def _pick_elements(findings: Sequence[Finding], reader: Reader) -> list[Finding]:
    """Keep each thread's strongest guess and each member's report, where "that fixed it" follows what it means."""
    picked: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda finding: (not finding.element.names_fix, not finding.is_advice)):
        outcome = finding.show().outcome
        voter = None if outcome == "suggested" else name_voter(finding, reader)
        picked.setdefault((finding.hit.thread.key, outcome, voter), finding)
    return [complete_quote(finding) for finding in picked.values()]


def _weigh_report(finding: Finding) -> int:
    return (finding.element.stance == "confirmed") + finding.element.is_outcome


def _conclude(findings: Sequence[Finding], query: Query, reader: Reader, best: float) -> tuple[Conclusion, Finding]:
    """Draw a conclusion, and give the finding that its first sentence comes from."""
    stated = sorted((f for f in findings if f.vote > 0 and f.element.names_fix), key=lambda f: not _can_lead(f, best))
    quoted = stated[:MOST_QUOTED] or list(findings[:1])
    features = [describe_finding(finding, reader) for finding in quoted]
    keywords = choose_keywords(features)
    importance = weigh_sentences([feature.key_sentences for feature in features], keywords)
    order = sorted(
        zip(quoted, importance, strict=True),
        key=lambda pair: (
            not pair[0].is_advice and pair[0].fix is not None,
            not _can_lead(pair[0], best),
            -pair[0].hit.chance * (pair[0].quality + _weigh_report(pair[0]) + IMPORTANCE * pair[1]),
        ),
    )
    sentences = tuple(dict.fromkeys(finding.quotes[0] for finding, _ in order))[:SENTENCE_COUNT]
    labels = tuple(reader.lexicon.label(word.removeprefix("#"), query.language) for word in keywords)
    return Conclusion(average_sentiment(features), labels, sentences), order[0][0]


def _count_threads(findings: Sequence[Finding]) -> int:
    return len({finding.hit.thread.key for finding in findings})


def _count_members(findings: Sequence[Finding], stance: str, reader: Reader) -> int:
    return len({name_voter(finding, reader) for finding in findings if finding.element.stance == stance})


def _name(cluster: Cluster, lead: Finding, query: Query, reader: Reader) -> tuple[str, str]:
    """Give a solution its id and its label: its fix, else its value, else the start of its quote."""
    if cluster.fix:
        return make_id("fix", cluster.fix), reader.lexicon.label(cluster.fix, query.language)
    if lead.value:
        return make_id("value", lead.value.key), lead.value.written
    return lead.id, excerpt_answer(lead.quotes[0], reader)


def describe_cluster(cluster: Cluster, query: Query, reader: Reader, best: float = 0) -> Solution:
    """Count, label and conclude a cluster. `best` is the probability of the likeliest thread that is cited."""
    findings = _pick_elements(cluster.findings, reader)
    conclusion, lead = _conclude(findings, query, reader, best)
    about_fix = [
        finding for finding in findings if finding.fix == cluster.fix and (cluster.fix or finding.element.is_outcome)
    ]
    return Solution(
        *_name(cluster, lead, query, reader),
        thread_count=_count_threads(findings),
        confirmed=_count_members(about_fix, "confirmed", reader),
        failed=_count_members(about_fix, "failed", reader),
        already_tried=cluster.fix in query.tried,
        conclusion=conclusion,
        elements=tuple(finding.show() for finding in sorted(findings, key=lambda finding: finding is not lead)),
        fix=cluster.fix,
    )


def find_solutions(
    findings: Sequence[Finding], query: Query, reader: Reader, weights: SimilarityWeights
) -> tuple[Solution, ...]:
    """Turn voted findings into a supply: the solutions, best first, no two with one label."""
    solutions: dict[str, Solution] = {}
    clusters = _cluster(findings, reader, weights)
    best = max((finding.hit.chance for cluster in clusters for finding in cluster.findings), default=0)
    for cluster in _rank(clusters, query, reader.lexicon, best):
        solution = describe_cluster(cluster, query, reader, best)
        solutions.setdefault(solution.label.casefold(), solution)
    return tuple(solutions.values())


def _quote_passage(sentences: Sequence[Finding], query: Query, reader: Reader) -> Solution:
    best = max(sentences, key=lambda finding: finding.quality)
    own = [finding for finding in sentences if finding.element.post == best.element.post]
    steps_first = (
        place for place, f in enumerate(own) if f.quality >= FIRST_STEP * best.quality and f.element.worth > 0.5
    )
    first = next(steps_first, own.index(best))
    steps = tuple(f.quotes[0] for f in own[first:] if f is own[first] or f.is_answer)
    keywords = tuple(reader.lexicon.label(word.removeprefix("#"), query.language) for word in best.element.keywords)
    return Solution(
        id=best.element.post,
        label=shorten_label(best.hit.source.title),
        thread_count=1,
        confirmed=0,
        failed=0,
        already_tried=False,
        conclusion=Conclusion(best.element.sentiment, keywords, steps),
        elements=(replace(best.show(), id=best.element.post, key_sentences=steps),),
    )


def find_passages(threads: Sequence[Sequence[Finding]], query: Query, reader: Reader) -> tuple[Solution, ...]:
    """Quote the best post of each of the likeliest threads, with its sentences in order."""
    stated = ([finding for finding in findings if not finding.fix] for findings in threads)
    by_title: dict[str, Solution] = {}
    for sentences in filter(None, stated):
        passage = _quote_passage(sentences, query, reader)
        by_title.setdefault(passage.label, passage)
    return tuple(by_title.values())[:MOST_PASSAGES]
