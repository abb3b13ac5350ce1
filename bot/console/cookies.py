"""The console's cookies, and the token that guards its forms."""

import hashlib

from starlette.requests import Request
from starlette.responses import Response

from bot.console.site import ROOT

SESSION, LANGUAGE, NOTE = "carlore_session", "carlore_language", "carlore_note"


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    """Set a cookie that only the console gets and no script can read."""
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, path=ROOT, secure=secure, httponly=True, samesite="lax")


def make_csrf_token(session_token: str) -> str:
    """Derive the forms' token from the session's, so that every replica knows it and it gives that one not away."""
    return hashlib.sha256(f"csrf {session_token}".encode(errors="surrogatepass")).hexdigest()
