"""Studies: what a build learns from the forum as a whole, for the features beyond a question's answer.

A study is a seeded function from the new index to plain arrays, which `Index.studies` holds under its name. It is
given its arrays of the last build when few threads have changed, and may then keep what is slow to fit.
"""

from collections.abc import Callable

from core.index.index import Columns, Index
from core.insights.members.study import study_members
from core.insights.related.graph import study_related
from core.progress import show_step
from core.text.lexicon import Lexicon

Study = Callable[[Index, Lexicon, Columns | None], Columns]

STUDIES: dict[str, Study] = {"related": study_related, "members": study_members}


def make_studies(index: Index, lexicon: Lexicon, previous: Index | None) -> dict[str, Columns]:
    """Run every study."""
    made = {}
    for name, study in STUDIES.items():
        with show_step(f"Study: {name}"):
            made[name] = study(index, lexicon, previous.studies.get(name) if previous else None)
    return made
