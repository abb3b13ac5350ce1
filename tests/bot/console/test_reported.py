"""What users told the bot fixed a problem, on the Look up page."""

from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import delete

from bot.conversations import feedback
from tests.bot.channels.widget.conftest import Visitor

SHAKE = "Accord shakes when braking"


def test_reported_fixes_are_counted_by_conversation_for_their_car_and_apart_from_the_solutions(bot_console):
    agent = bot_console.sign_in()

    def read(question, selector):
        page = LexborHTMLParser(agent.get("/console/lookup", params={"q": question}).text)
        return [" ".join(node.text().split()) for node in page.css(selector)]

    with bot_console.database.begin() as connection:
        connection.execute(delete(feedback.fixes))
    solutions = read(SHAKE, ".solution > header")
    assert solutions and read(SHAKE, ".reported") == []
    for repeats in (1, 2):
        user = Visitor(bot_console.url)
        for text in (SHAKE, "that fixed it") * repeats:
            user.say(text)
        user.close()

    assert read(SHAKE, ".reported .tag") == [f"{bot_console.engine.ask(SHAKE).solutions[0].label} · 2"]
    assert read(SHAKE, ".solution > header") == solutions
    assert read("Camry shakes when braking", ".reported") == read("Accord battery is dead", ".reported") == []
