"""A buyer's frame as a view keeps it, and the follow-ups that change it."""

from dataclasses import replace

from actions.desk import Desk
from actions.views import View, Wish
from core.insights.buyers import Frame
from core.insights.buyers.frames import find_body, find_budget, find_years, is_comparing, list_aspects, mark_names
from core.insights.buyers.words import load_words
from core.language import Language
from core.query import Query
from core.text.words import fold


def keep_frame(frame: Frame) -> Wish:
    """Reduce a frame to keys, which hold in either language."""
    cars, aspects = tuple(car.key for car in frame.cars), tuple(aspect.key for aspect in frame.aspects)
    body = frame.body.key if frame.body else None
    return Wish(frame.intent, cars, aspects, frame.budget, frame.year, body, frame.used)


def restore_frame(desk: Desk, view: View, wish: Wish) -> Frame:
    """Make the frame of a view's wish. The first car is the view's, which the user may have chosen among namesakes."""
    words, language = load_words(), view.language
    keys = wish.cars if wish.intent == "recommend" else (view.car or wish.cars[0], *wish.cars[1:])
    return Frame(
        query=desk.engine.knowledge.parser.parse(view.text, language),
        intent=wish.intent,
        cars=tuple(filter(None, map(desk.engine.find_car, keys))),
        aspects=tuple(words.aspects[key].show(key, language) for key in wish.aspects if key in words.aspects),
        budget=wish.budget,
        year=wish.year,
        body=words.bodies[wish.body].show(wish.body, language) if wish.body and wish.body in words.bodies else None,
        used=wish.used,
    )


def list_terms(desk: Desk, frame: Frame, language: Language) -> list[str]:
    """Word a frame's aspects and constraints."""
    terms = (
        frame.budget and frame.budget.text,
        frame.year and str(frame.year),
        frame.used and desk.wording.say(language, "used"),
        frame.body and frame.body.name,
    )
    return [*(term for term in terms if term), *(aspect.name for aspect in frame.aspects)]


def view_wish(desk: Desk, language: Language, wish: Wish, car: str | None = None) -> View:
    """Give the view of a wish that the user has not put in so many words. `car` stays the one under discussion."""
    view = View("buying", language, car=car if wish.intent == "recommend" else wish.cars[0], wish=wish)
    frame = restore_frame(desk, view, wish)
    cars = desk.wording.say(language, "versus").join(each.say(language) for each in frame.cars)
    subject = " ".join([cars, *list_terms(desk, frame, language)]).strip()
    return replace(view, text=desk.wording.say(language, f"wish_{wish.intent}", subject=subject))


def follow_wish(desk: Desk, wish: Wish, said: Query) -> Wish | None:
    """Change a wish by a message that names another aspect, constraint or car, and nothing else."""
    parser, words = desk.engine.knowledge.parser, load_words()
    plain = mark_names(fold(said.text), parser.cars).text
    if said.codes or said.kind == "howto" or len(said.cars) > 1 or not is_comparing(plain, words, parser.reader):
        return None
    # Here a lone "8k" or "20万" is a budget.
    budget = find_budget(plain, words) or find_budget(desk.wording.say(said.language, "budget", sum=plain), words)
    aspects, body, years = list_aspects(plain, words), find_body(plain, words), find_years(plain, words)
    used = words.says("used", plain)
    if not (said.cars or aspects or years or (wish.intent == "recommend" and (budget or body or used))):
        return None
    changed = replace(wish, aspects=tuple(aspects) or wish.aspects, year=min(years, default=wish.year))
    if wish.intent == "recommend":
        changed = replace(changed, budget=budget or wish.budget, body=body or wish.body, used=used or wish.used)
    return _change_car(desk, changed, said) if said.cars else changed


def _change_car(desk: Desk, wish: Wish, said: Query) -> Wish:
    """Set a newly named car against the first, or else review it."""
    car = said.cars[0]
    if wish.intent == "recommend":
        return Wish("opinion", (car.key,), year=wish.year) if car.model else replace(wish, cars=(car.key,))
    if car.key not in wish.cars and (wish.intent == "compare" or desk.phrases.against.search(said.rest)):
        return replace(wish, intent="compare", cars=(wish.cars[0], car.key))
    return replace(wish, intent="opinion", cars=(car.key,))
