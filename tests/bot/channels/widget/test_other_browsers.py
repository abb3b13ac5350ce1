"""One walk through the widget in Firefox and in WebKit, on a page of another origin, through real Rasa."""

import pytest

from tests.bot.channels.widget.webdriver import ENTER, ROOT, open_firefox, open_webkit

DESKTOP, PHONE = {"width": 1000, "height": 900}, {"width": 500, "height": 800}  # neither makes a much narrower window
PAGE = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><script>
    const seen = (document.documentElement.dataset.seen = "", document.documentElement.dataset);
    for (const type of ["error", "unhandledrejection", "popstate"]) addEventListener(type, () => seen.seen += type);
    history.state ?? history.replaceState({board: 7}, "");
</script><script src="{server}/widget.js" defer></script><p>A forum"""
LAST, CAST = ".log .bot:last-child", '.vote[aria-pressed="true"]'
SEEN = "document.documentElement.dataset.seen"


@pytest.mark.parametrize("open_browser", [open_firefox, open_webkit])
def test_a_visitor_asks_reads_votes_reloads_and_goes_back(open_browser, server, site, tmp_path):
    (site.folder / "walk.html").write_text(PAGE.replace("{server}", server.url))
    with open_browser(tmp_path) as browser:
        browser.send("SetWindowRect", **DESKTOP)
        browser.send("Navigate", url=f"{site.url}/walk.html")
        browser.click(".launcher")
        browser.find(".greeting")
        browser.type("textarea", f"Golf misfire <b>at idle</b>{ENTER}")
        browser.click(f"{LAST} .vote.helpful")
        assert browser.read(CAST) == "Helpful"
        browser.click(".solution .opener")
        browser.click(f"{LAST} button.link")
        assert '<img src=x onerror="window.injected=1"><b>loud</b>' in browser.read(f"{LAST} .post")
        assert (browser.count("img, b, a"), browser.run(SEEN)) == (0, "")

        shown = browser.read(".log")
        browser.send("Refresh")
        assert (browser.read(CAST), browser.read(".log")) == ("Helpful", shown)
        browser.click('[aria-label="Close"]')
        browser.find(".launcher:not([hidden])")

        browser.send("SetWindowRect", **PHONE)
        browser.wait("innerWidth <= arguments[0]", PHONE["width"])
        for close in (lambda: browser.send("Back"), lambda: browser.click('[aria-label="Close"]')):
            browser.click(".launcher:not([hidden])")
            browser.find("dialog:modal")
            browser.wait(f"{ROOT}.querySelector('dialog').offsetHeight === innerHeight")
            assert browser.run(f"{ROOT}.querySelector('dialog').offsetWidth - innerWidth") == 0
            assert browser.run(f"(each => each.scrollWidth - each.clientWidth)({ROOT}.querySelector('.scroller'))") == 0
            close()
            browser.find(".launcher:not([hidden])")
            browser.wait("JSON.stringify(history.state) === arguments[0]", '{"board":7}')
        assert (browser.run("location.href"), browser.run(SEEN)) == (f"{site.url}/walk.html", "")
