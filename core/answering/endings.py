"""How a solved thread ended, for whoever opens it."""

from collections.abc import Collection
from dataclasses import dataclass

from core.answering.findings import list_findings
from core.answering.knowledge import Knowledge
from core.text.folding import Language
from core.text.privacy.threads import MaskedPost
from core.threads import ThreadKey

LONGEST_WHOLE_POST = 400  # characters; of a longer one, only the sentences that confirm are shown


@dataclass(frozen=True, slots=True)
class Ending:
    """The post in which a thread's asker says what fixed it. `fixes` names that, as a bare "it worked" does not."""

    post: MaskedPost
    text: str
    fixes: tuple[str, ...]


def read_ending(
    knowledge: Knowledge, key: ThreadKey, language: Language, hidden: Collection[str]
) -> tuple[bool, Ending | None]:
    """Tell whether a thread is solved, and give its asker's last confirming post that is stored and not `hidden`."""
    rows = knowledge.index.find_rows([key])
    is_solved = any(element.is_outcome for notes in knowledge.index.read_notes(rows) for element in notes.elements)
    if not (hits := knowledge.read_rows(rows, language) if is_solved else []):
        return False, None
    reports = [f for f in list_findings(hits[0], hidden) if f.element.is_outcome]
    if not reports:
        return True, None
    post = max((report.post for report in reports), key=lambda post: post.number)
    own, lexicon = [report for report in reports if report.post == post], knowledge.parser.reader.lexicon
    # An opening post is mostly the question, and follows at once.
    is_whole = post.number > 0 and len(post.body) <= LONGEST_WHOLE_POST
    text = post.body if is_whole else " … ".join(dict.fromkeys(quote for report in own for quote in report.quotes))
    fixes = (lexicon.label(report.fix, language) for report in own if report.fix and report.fix in lexicon.terms)
    return True, Ending(post, text.strip(), tuple(dict.fromkeys(fixes)))
