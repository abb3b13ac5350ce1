"""Look up a customer's question."""

from fastapi import APIRouter, Response

from bot.console import Entry, Visiting

router = APIRouter()
navigation = (Entry("/lookup", "title", order=0, icon="search"),)


@router.get("/lookup")
def show_lookup(visit: Visiting) -> Response:
    """Show the lookup screen."""
    return visit.render("base.html")
