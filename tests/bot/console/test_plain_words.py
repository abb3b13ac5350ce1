"""The console speaks an agent's words, and not those of the method."""

import re

import pytest

from core.language import LANGUAGES
from tests.bot.channels.widget.conftest import Visitor

OURS = re.compile(
    r"pagerank|centrality|中心度|\belements?\b|元素|知识元"
    r"|(?:negative|neutral|positive|负面|中性|正面)\s*\d\.\d"
    r"|\b(?:eqs?\.?|equations?)\s*\(?\d|(?:公式|(?<![一-鿿])式)\s*[(（]?\d|§",
    re.IGNORECASE,
)
# Also what is folded away, and what only a tooltip or a screen reader tells.
READ_ALL = """() => [document.documentElement.textContent, ...["title", "aria-label", "placeholder", "alt"].flatMap(
    (name) => [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name)))].join("\\n")"""
ASKED = {
    "en": ("Accord shakes when braking", "Accord", "Camry", "Accord vs Camry"),
    "zh": ("迈腾过减速带前轮咯噔响", "迈腾", "雅阁", "迈腾和雅阁哪个好"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_page_uses_the_methods_words(browser, bot_console, language):
    question, car, other, choice = ASKED[language]
    page, found, seen = bot_console.visit(browser, f"/console/tickets?lang={language}"), {}, set()
    user = Visitor(bot_console.url)
    user.say("the horn doesn't work")
    user.say("talk to a person")
    user.close()

    def read(address):
        assert page.goto(address).ok, address
        assert page.locator("html").get_attribute("lang").startswith(language)
        if words := OURS.findall(page.evaluate(READ_ALL)):
            found[address] = sorted(set(words))
        return page.locator("a[href^='/console/']").evaluate_all("all => all.map((a) => a.getAttribute('href'))")

    waiting = [
        *(f"/console/lookup?q={text}" for text in (question, car, f"{question}&tab=graph")),
        f"/console/buyers?q={choice}",
        f"/console/cars?car={car}",
        f"/console/cars/compare?car={car}&other={other}",
        f"/console/members?topic={question}",
        "/console/curation?tab=hidden",
    ]
    # One page of each kind that any of these links to is read too, so a new page is found by itself.
    while waiting:
        for address in read(waiting.pop()):
            kind = re.sub(r"/[^/]*\d[^/]*$", "/ID", re.split("[?#]", address)[0])
            if kind not in seen and "." not in kind and "lang=" not in address:
                seen.add(kind)
                waiting.append(address)
    page.context.clear_cookies()
    read(f"/console/login?lang={language}")

    assert {"/console/gaps", "/console/thread", "/console/members/ID", "/console/tickets/ID"} <= seen
    assert found == {}
