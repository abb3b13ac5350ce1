"""What a build learns of a forum's members: their answers, influence and communities, and its threads' reliability."""

from dataclasses import dataclass

from core.index.index import Index
from core.index.postings import Rows
from core.index.table import Columns
from core.lexicon import Lexicon
from core.members.answers import (
    Answers,
    Ids,
    Values,
    collect_answers,
    find_advertisers,
    mark_sound_replies,
    read_elements,
)
from core.members.communities import find_communities, keep_communities
from core.members.graph import draw_graph
from core.members.influence import measure_influence
from core.members.reliability import measure_reliability


@dataclass(frozen=True, slots=True)
class Study:
    """`members` are those of the reply graph, sorted. `reliability` follows the answered rows."""

    answers: Answers
    members: Ids
    influence: Values
    communities: Rows
    advertisers: Ids
    reliability: Values


def study_members(index: Index, lexicon: Lexicon, earlier: Columns | None) -> Columns:
    """Learn from a new index, keeping the communities of an `earlier` study."""
    advertisers, reading = find_advertisers(index.posts), read_elements(index)
    sound = mark_sound_replies(index.posts, advertisers)
    answers = collect_answers(index, reading, sound)
    graph = draw_graph(index.posts, sound, answers)
    influence = measure_influence(graph, answers)
    if earlier and len(earlier["members"]):
        communities = keep_communities(graph, earlier["members"], earlier["communities"])
    else:
        communities = find_communities(graph)
    of_answers = influence[graph.members.searchsorted(answers.member)]
    return {f"answer_{name}": column for name, column in answers._asdict().items()} | {
        "members": graph.members,
        "influence": influence,
        "communities": communities,
        "advertisers": advertisers,
        "reliability": measure_reliability(index, reading.solved, answers, of_answers, advertisers),
    }


def read_study(index: Index) -> Study | None:
    """Give an index's study, or None if it was built without one."""
    if not (arrays := index.studies.get("members")):
        return None
    answers = Answers(*(arrays[f"answer_{name}"] for name in Answers._fields))
    names = "members", "influence", "communities", "advertisers", "reliability"
    return Study(answers, *(arrays[name] for name in names))
