"""What is remembered of each fetched topic, and when to fetch it again."""

from dataclasses import dataclass
from datetime import datetime

from core.importing.discourse.client import Json
from core.storage import Store
from core.storage.store import read_versions
from core.threads import make_id

# Hiding a post, moving the solution mark and most edits change nothing in the list, so every topic is read again:
# after this share of the time for which it had been quiet, since such changes mostly follow a post.
QUIET_SHARE = 0.1
SOONEST_SECONDS, LATEST_SECONDS = 15 * 60, 7 * 86_400

_LISTED_FIELDS = (
    *("title", "bumped_at", "last_posted_at", "posts_count", "highest_post_number"),
    *("has_accepted_answer", "like_count", "tags", "category_id", "visible"),
)


@dataclass(frozen=True, slots=True)
class Version:
    """How the list showed a topic, when it was fetched, and whether every member may read it."""

    listing: str
    fetched_at: int = 0
    is_open: bool = False

    def spell(self) -> str:
        """Fit it into the 32 characters that are stored."""
        return f"{self.listing} {self.fetched_at} {self.is_open:d}"

    def rate_staleness(self, listed: Json, now: float) -> float:
        """Give the time since the fetch, in units of the time after which the next is due."""
        active_at = datetime.fromisoformat(listed["bumped_at"]).timestamp() if listed.get("bumped_at") else 0
        due = min(max(QUIET_SHARE * (self.fetched_at - active_at), SOONEST_SECONDS), LATEST_SECONDS)
        return (now - self.fetched_at) / due


def hash_listing(listed: Json) -> str:
    """Hash what the list of topics shows of a change."""
    return make_id(*(str(listed.get(name)) for name in _LISTED_FIELDS))


def load_versions(store: Store, source: str) -> dict[str, Version]:
    """Read the version of each fetched topic. One that an earlier release stored matches no listing."""
    parts = ((key, spelled.split(" ")) for key, spelled in read_versions(store, source).items())
    return {key: Version(own[0], int(own[1]), own[2] == "1") if own[1:] else Version("") for key, own in parts}
