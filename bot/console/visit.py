"""What every page shares, and one request to the console: who makes it, in which language, and how it is answered."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sqlalchemy import Engine as Database

from actions.replies import keep_web_address
from actions.wording import Wording, load_wording
from bot.channels.discourse import Replier
from bot.conversations import Bot
from core.cars import Car
from core.files import find_bundled
from core.language import LANGUAGES, Language

if TYPE_CHECKING:
    from core.engine import Engine, Snapshot


ROOT = "/console"
STATIC = Path(__file__).with_name("static")
SECTIONS = {"serve": 0, "study": 40, "improve": 80}  # each heading, and the lowest order under it

SESSION, LANGUAGE, NOTE = "carlore_session", "carlore_language", "carlore_note"  # cookies
NOTE_SECONDS = 30  # a redirect is followed well within this

MOST_OFFERED = 400  # cars in the picker: any other can be typed
MAX_NAME_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Entry:
    """A link in the navigation, worded by a line of its page. `badge` is called every few seconds: keep it quick."""

    path: str
    line: str
    order: int
    icon: str = "page"  # one of those in `templates/ui.html`
    badge: "Callable[[Visit], int] | None" = None
    shown: "Callable[[Visit], bool]" = lambda _: True

    @property
    def section(self) -> str:
        """The heading that the link stands under."""
        return [name for name, lowest in SECTIONS.items() if lowest <= self.order][-1]


@dataclass(frozen=True, slots=True)
class Words:
    """The lines of every page, named `PAGE.LINE`."""

    wording: Wording

    def find(self, page: str, name: str) -> str | None:
        """Give a line's full name: the page's own, a shared one, or one that names its page."""
        return next(
            (full for full in (f"{page}.{name}", f"base.{name}", name) if full in self.wording.lines["en"]), None
        )

    def say(self, language: Language, page: str, name: str, /, **values: object) -> str:
        """Fill in a line, with the thousands of its `count` set apart."""
        count = values.get("count")
        grouped = {"count": f"{count:,}"} if type(count) is int and count > 1 else {}
        return self.wording.say(language, self.find(page, name) or f"{page}.{name}", **values | grouped)


def load_words(home: Path | None) -> Words:
    """Load the lines of `wording/console/`."""
    files = sorted(find_bundled("data/wording/console").glob("*.yml"))
    pages = {file.stem: load_wording(home, f"console/{file.stem}").lines for file in files}
    lines = {
        language: {f"{page}.{name}": line for page, own in pages.items() for name, line in own[language].items()}
        for language in LANGUAGES
    }
    return Words(Wording(lines))


@dataclass(slots=True)
class Site:
    """The console's parts. `engine` and `bot` are None while Carlore starts."""

    templates: Environment
    words: Words
    bot_wording: Wording
    reply_wording: Wording
    navigation: Sequence[tuple[str, Entry]]  # each with the name of its page
    engine: "Engine | None" = None
    bot: Bot | None = None
    replier: Replier | None = None  # while replies on a forum are turned on


def link(path: str, /, **query: object) -> str:
    """Give the address of a console path, leaving out blank parameters and repeating those that are lists."""
    given = {name: value for name, value in query.items() if value is not None and value != ""}
    return f"{ROOT}{path}?{urlencode(given, doseq=True, errors='replace')}".removesuffix("?")


@cache
def make_templates() -> Environment:
    """Compile the templates, so that no first visit has to. Every value is escaped and an unknown name is an error."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["link"] = link
    templates.filters.update(number="{:,}".format, percent=_write_percent, day=_write_day, web_address=keep_web_address)
    for name in templates.list_templates():
        templates.get_template(name)
    return templates


def _write_percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _write_day(day: date | None) -> str:
    return day.isoformat()[:10] if day else ""


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    """Set a cookie that only the console gets and no script can read."""
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, path=ROOT, secure=secure, httponly=True, samesite="lax")


def make_csrf_token(session_token: str) -> str:
    """Derive the forms' token from the session's, so that every replica knows it and it gives that one not away."""
    return hashlib.sha256(f"csrf {session_token}".encode(errors="surrogatepass")).hexdigest()


@cached(LRUCache(4), key=lambda snapshot, language: (snapshot.build_id, language), lock=threading.Lock())
def offer_cars(snapshot: "Snapshot", language: Language) -> Mapping[str, Car]:
    """Name the forum's models and then their brands, those with the most threads first."""
    threads = snapshot.count_threads_by_car()
    offered: dict[str, Car] = {}
    for car, _ in sorted(threads.most_common(MOST_OFFERED), key=lambda pair: not pair[0].model):
        offered.setdefault(car.say(language), car)
    return offered


def find_car(snapshot: "Snapshot", value: str, language: Language) -> Car | None:
    """Find a car by an offered name, its key, or any name that the parser knows."""
    value, cars = value.strip(), snapshot.parser.cars
    if not value or len(value) > MAX_NAME_LENGTH:
        return None
    return offer_cars(snapshot, language).get(value) or cars.get(value) or cars.resolve(value)


@dataclass(frozen=True)
class Visit:
    """A request that has passed the gate. `agent` is a name, and blank only before signing in."""

    request: Request
    site: Site
    language: Language
    token: str
    agent: str = ""
    page: str = "base"

    @property
    def engine(self) -> "Engine":
        """The engine that the bot answers from."""
        if self.site.engine is None:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE)
        return self.site.engine

    @cached_property
    def snapshot(self) -> "Snapshot":
        """The forum as it stands for this whole request."""
        return self.engine.knowledge

    @property
    def bot(self) -> Bot:
        """The running bot. Its coroutines need an `async def` route."""
        if self.site.bot is None:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE)
        return self.site.bot

    @property
    def database(self) -> Database:
        """The home's database, with the conversations' tables. It is never the demo's."""
        return self.engine.store.database

    @property
    def csrf_token(self) -> str:
        """What a form must send back."""
        return make_csrf_token(self.token)

    @property
    def here(self) -> str:
        """This view's address."""
        return f"{self.request.url.path}?{self.request.url.query}".removesuffix("?")

    def vary(self, **changes: object) -> str:
        """Give this view's address with some parameters changed, or left out where blank."""
        given = self.request.query_params
        return link(self.request.url.path.removeprefix(ROOT), **{name: given.getlist(name) for name in given} | changes)

    def say(self, name: str, /, **values: object) -> str:
        """Fill in a line of this page's wording."""
        return self.site.words.say(self.language, self.page, name, **values)

    def find_car(self, value: str) -> Car | None:
        """Find the car of a key or of what was typed into the picker. A blank or unknown one is None."""
        return find_car(self.snapshot, value, self.language)

    def offer_cars(self) -> Mapping[str, Car]:
        """Name the cars that the picker offers."""
        return offer_cars(self.snapshot, self.language)

    @property
    def navigation(self) -> list[tuple[str, Entry]]:
        """The links of the pages that are turned on, each with the name of its page."""
        return [(page, entry) for page, entry in self.site.navigation if entry.shown(self)]

    def count_badges(self) -> dict[str, int]:
        """Count what waits behind each link of the navigation that has a badge."""
        return {entry.path: entry.badge(self) for _, entry in self.navigation if entry.badge}

    def render(self, template: str, /, *, status: int = HTTPStatus.OK, **values: Any) -> Response:
        """Answer with a page. It reads the database, so an `async def` route calls it in a thread."""
        noted = self.request.cookies.get(NOTE, "")
        line = self.site.words.wording.lines[self.language].get(noted, "")
        assets = [name for kind in ("css", "js") if (STATIC / (name := f"{self.page}.{kind}")).is_file()]
        shared = {"visit": self, "language": self.language, "t": self.say, "shell_note": line, "shell_assets": assets}
        html = self.site.templates.get_template(template).render(shared | values)
        response = HTMLResponse(html.encode(errors="replace"), status)
        if noted:
            set_cookie(self.request, response, NOTE, "", 0)
        return response

    def redirect(self, address: str, note: str = "") -> Response:
        """Send the browser to a console address, where the line `note` says what was done. Any other leads home."""
        is_ours = address.startswith(f"{ROOT}/") and address.isprintable() and "\\" not in address
        response = RedirectResponse(address if is_ours else ROOT, HTTPStatus.SEE_OTHER)
        if note and (full := self.site.words.find(self.page, note)):
            set_cookie(self.request, response, NOTE, full, NOTE_SECONDS)
        return response


async def get_visit(request: Request) -> Visit:
    """Give the visit that the gate has admitted."""
    visit: Visit = request.state.visit
    return visit


Visiting = Annotated[Visit, Depends(get_visit)]
