"""A forum's categories, and which of them are imported."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from urllib.parse import unquote

from core.errors import CarloreError
from core.importing.discourse.client import Client, Json
from core.importing.discourse.login import KEY

_PARENT = "parent_category_id"


@dataclass(frozen=True, slots=True)
class Category:
    """A category. `about` is the id of the topic that describes it, and `restricted` is true in any doubt."""

    id: int
    name: str
    slug: str
    restricted: bool
    topic_count: int
    about: str


def list_categories(client: Client) -> dict[int, Category]:
    """List the categories that we may read. A guest is shown no restricted one, and so can do without the list."""
    site = client.get("/site.json", {}) or {}
    listed = {int(each["id"]): each for each in site.get("categories") or ()}
    if site.get("lazy_load_categories"):
        listed |= {int(each["id"]): each for each in _walk(client, {}, set())}
    if client.login and not listed:
        raise CarloreError(f"{client.site} does not say which categories are restricted: let {KEY} read /site.json.")

    def is_restricted(key: int | None) -> bool:
        own = listed.get(key or 0, {})
        return key is not None and (own.get("read_restricted") is not False or is_restricted(own.get(_PARENT)))

    return {
        key: Category(
            id=key,
            name=each["name"],
            slug=unquote(each.get("slug") or ""),
            restricted=bool(client.login) and is_restricted(key),
            topic_count=each.get("topic_count") or 0,
            about=(each.get("topic_url") or "").rpartition("/")[2],
        )
        for key, each in listed.items()
    }


def _walk(client: Client, query: Json, seen: set[int]) -> Iterator[Json]:
    """Page through the categories of a forum that has too many to send at once."""
    for page in count(1):
        answer = client.get("/categories.json", query | {"page": page})
        if answer is None:
            raise CarloreError(f"{client.site} does not list its categories.")
        own = (each for each in answer["category_list"]["categories"] if each.get(_PARENT) == query.get(_PARENT))
        if not (new := [each for each in own if each["id"] not in seen]):
            return
        seen.update(each["id"] for each in new)
        for each in new:
            yield each
            if each.get("subcategory_ids") or each.get("has_children"):
                yield from _walk(client, {_PARENT: each["id"]}, seen)


def find_categories(categories: Mapping[int, Category], names: Iterable[str]) -> list[int]:
    """Find the one category that each id, slug or name stands for."""
    found = []
    for name in names:
        keys = [key for key in categories if str(key) == name] or [
            key for key, each in categories.items() if name.casefold() in (each.name.casefold(), each.slug.casefold())
        ]
        if len(keys) > 1:
            raise CarloreError(f"Several categories are called {name!r}: give one of the ids {keys}.")
        if not keys:
            raise CarloreError(f"The forum shows Carlore no category {name!r}. A restricted one needs {KEY}.")
        found += keys
    return found
