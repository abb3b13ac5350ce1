"""One request to the console: who makes it, in which language, and how it is answered."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import Engine as Database

from bot.console.cars import find_car, offer_cars
from bot.console.cookies import NOTE, make_csrf_token, set_cookie
from bot.console.site import ROOT, STATIC, Site, link
from bot.conversations import Bot
from core.cars import Car
from core.text.folding import Language

if TYPE_CHECKING:
    from core.engine import Engine

NOTE_SECONDS = 30  # a redirect is followed well within this


@dataclass(frozen=True, slots=True)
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
        return find_car(self.engine.knowledge, value, self.language)

    def offer_cars(self) -> Mapping[str, Car]:
        """Name the cars that the picker offers."""
        return offer_cars(self.engine.knowledge, self.language)

    def count_badges(self) -> dict[str, int]:
        """Count what waits behind each link of the navigation that has a badge."""
        return {entry.path: entry.badge(self) for _, entry in self.site.navigation if entry.badge}

    def render(self, template: str, /, *, status: int = HTTPStatus.OK, **values: Any) -> Response:
        """Answer with a page. It reads the database, so an `async def` route calls it in a thread."""
        noted = self.request.cookies.get(NOTE, "")
        line = self.site.words.lines[self.language].get(noted, "")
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
