"""A lookup as its address spells it: the customer's words, the agent's edits to the chips, and the filters."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import Depends, Query

from actions.replies import clean_text
from bot.console.visit import link

MOST_EDITS = 40


@dataclass(frozen=True, slots=True)
class Search:
    """The parameters of a lookup. `drop` holds keys that are cut from the words, and `add` further words."""

    q: str = ""
    car: str = ""
    drop: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    demand: str = ""
    since: str = ""
    until: str = ""
    tab: str = ""

    def link(self, path: str = "/lookup", /, **changes: object) -> str:
        """Give the address of this lookup with some changes."""
        return link(path, **asdict(self) | changes)

    def list_fields(self, **changes: object) -> list[tuple[str, object]]:
        """List the hidden fields that carry this lookup, with some changes, through a form."""
        fields = asdict(self) | changes
        return [(name, one) for name, v in fields.items() for one in (v if isinstance(v, tuple) else (v,)) if one]


async def read_search(
    q: str = "",
    car: str = "",
    drop: Annotated[tuple[str, ...], Query(max_length=MOST_EDITS)] = (),
    add: Annotated[tuple[str, ...], Query(max_length=MOST_EDITS)] = (),
    demand: str = "",
    since: str = "",
    until: str = "",
    tab: str = "",
) -> Search:
    """Read a search from a request's address."""
    drop, add = (tuple(dict.fromkeys(filter(None, map(clean_text, each)))) for each in (drop, add))
    return Search(clean_text(q), clean_text(car), drop, add, clean_text(demand), since, until, tab)


Searching = Annotated[Search, Depends(read_search)]
