"""A forum's API key, which is given in the environment for one address and kept for later syncs."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from core.errors import CarloreError
from core.importing.records import name_site, normalise_site
from core.importing.secrets import keep_secret, read_secret
from core.proxies import is_loopback

URL, KEY, USERNAME = (f"CARLORE_DISCOURSE_{name}" for name in ("URL", "API_KEY", "API_USERNAME"))


@dataclass(frozen=True, slots=True)
class Login:
    """A key, and the user whom it acts as."""

    username: str
    key: str = field(repr=False)


def name_front_page(url: str) -> str:
    """Spell a forum's address one way, and refuse that of a topic, a category or a tag."""
    site = re.sub(r"/(?:latest|top|categories)(?:\.json)?$", "", normalise_site(url))
    if re.search(r"/(?:t|c|tag)/", name_site(site)):
        raise CarloreError(f"{site} is one part of a forum: import the address of its front page.")
    return site


def find_login(home: Path | None, site: str) -> Login | None:
    """Give the environment's key if it is this forum's, or else the one kept for this very address."""
    url, key, username = (os.environ.get(name, "").strip() for name in (URL, KEY, USERNAME))
    if key and not url:
        raise CarloreError(f"Set {URL} to the forum that {KEY} belongs to, so that no other is sent the key.")
    if not key or name_front_page(url) != site:
        return Login(*json.loads(kept)) if (kept := read_secret(home, site)) else None
    # An HTTP library quotes a header that it refuses.
    if not re.fullmatch(r"[!-~]+", key):
        raise CarloreError(f"{KEY} holds a space or a character that no key has: copy it again.")
    if not re.fullmatch(r"[\w.-]+", username):
        raise CarloreError(f"Set {USERNAME} to the name of the user whom the key acts as, with no @.")
    if site.startswith("http://") and not is_loopback(urlsplit(site).hostname or ""):
        raise CarloreError(f"{site} would be sent the key unencrypted: use its https:// address.")
    return Login(username, key)


def keep_login(home: Path | None, site: str, login: Login) -> None:
    """Keep a key that the forum has accepted."""
    keep_secret(home, site, json.dumps([login.username, login.key]))
