"""The console's pages. Each module or package here that has a `router` is one, and is found by itself.

    from bot.console import Entry, Visiting

    router = APIRouter()                                    # its paths go under /console
    navigation = (Entry("/gaps", "title", order=30, icon="gap", badge=count_gaps),)   # optional

    @router.get("/gaps")
    def show_gaps(visit: Visiting, car: str = "") -> Response:   # a plain `def` runs off the event loop
        return visit.render("gaps.html", gaps=rank_gaps(visit.database, visit.find_car(car)))

A page named NAME has these files:

- `templates/NAME.html` extends `base.html`, fills the blocks `title` and `content` (and `head`, for shared files),
  and imports `ui.html` for icons, bars, times, empty states and the car picker. It sees `visit`, `language`, `t`
  and `link("/gaps", car=key)`. Filters: `number`, `percent`, `day`, and `web_address` for a post's URL.
  A stored thread is at `link("/thread", source=key.source, thread=key.id)`.
- `data/wording/console/NAME.yml` has the same lines under `en:` and `zh:`. `t("line", count=2)` and `visit.say` read
  that file and then `base.yml`; `t("other.line")` reads another. Where `count` is 1, `line_one` comes first.
- `static/NAME.css` and `static/NAME.js` are linked if they exist. The content security policy allows no inline script,
  handler or `style` attribute: draw with classes and SVG attributes. `static/console.css` lists the shared classes.

The gate lets only a signed-in agent reach a route, and refuses any method but GET without the CSRF token: put
`{{ ui.csrf() }}` in a form, or call `Console.post(url, fields)` from a script. Answer a form with `visit.redirect`.
A `CarloreError` or an `HTTPException` becomes an error page.
"""
