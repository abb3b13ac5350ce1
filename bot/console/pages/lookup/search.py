"""A lookup as its address spells it: the customer's words, the agent's edits to the chips, and the filters."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import Depends, Query

from actions.replies import clean_text
from bot.console.visit import link

MOST_EDITS = 40


@dataclass(frozen=True, slots=True)
class Search:
    """The parameters of a lookup. `drop` holds keys that are cut from the words, and `add` further words.

    `tried` and `denied` hold the agent's words for what the customer has tried, and for what is not so.
    """

    q: str = ""
    car: str = ""
    drop: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    demand: str = ""
    since: str = ""
    until: str = ""
    tab: str = ""
    repair: str = ""  # set where the agent says that the words are no buyer's question
    cut: str = ""  # how many characters the browser left off the end of the words
    case: str = ""  # tells two customers with the same words apart, so that each has a reply of their own

    def link(self, path: str = "/lookup", /, **changes: object) -> str:
        """Give the address of this lookup with some changes."""
        return link(path, **asdict(self) | changes)

    def list_fields(self, **changes: object) -> list[tuple[str, object]]:
        """List the hidden fields that carry this lookup, with some changes, through a form."""
        fields = asdict(self) | changes
        return [(name, one) for name, v in fields.items() for one in (v if isinstance(v, tuple) else (v,)) if one]


Edits = Annotated[tuple[str, ...], Query(max_length=MOST_EDITS)]


async def read_search(
    q: str = "",
    car: str = "",
    drop: Edits = (),
    add: Edits = (),
    tried: Edits = (),
    denied: Edits = (),
    demand: str = "",
    since: str = "",
    until: str = "",
    tab: str = "",
    repair: str = "",
    cut: Annotated[str, Query(pattern=r"^[0-9]{0,9}$")] = "",
    case: Annotated[str, Query(pattern=r"^[0-9a-f]{0,32}$")] = "",
) -> Search:
    """Read a search from a request's address."""
    edits = (drop, add, tried, denied)
    drop, add, tried, denied = (tuple(dict.fromkeys(filter(None, map(clean_text, each)))) for each in edits)
    q, car, demand = map(clean_text, (q, car, demand))
    return Search(q, car, drop, add, tried, denied, demand, since, until, tab, repair, cut, case)


Searching = Annotated[Search, Depends(read_search)]
