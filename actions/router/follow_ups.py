"""Follow-ups: a conversation holds one problem, which each message adds to, corrects, asks about or replaces."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import get_args

from actions.context import Context
from actions.router.questions import find_question, move_question, read_lone_car
from actions.router.state import State
from actions.screens import Page, Screen
from actions.views import Change, Step, View
from core.answers import Answer, Solution
from core.engine import FollowUp, Topic, read_follow_up
from core.parsing.editing import correct_query, drop_cars, is_only_terms, note_detail
from core.query import Query
from core.text.words import fold, stem

MOST_THANKING_WORDS = 2  # as in "that fixed it, cheers"
MOST_NAMES = 2  # a text with more capitals is a title, whose capitals say nothing

# After a word of time or place, a name is a month or a town: "bought in March", "drove to Tucson".
_CAPITALISED = re.compile(
    r"(?<=[a-z] )(?<!\b(?:in|to|at) )(?<!\b(?:from|last|near) )(?<!\b(?:since|until) )[A-Z][a-z]{2,}\b"
)


@dataclass(frozen=True, slots=True)
class Problem:
    """The open question: its view, what it asks by now, and the answer on the screen."""

    view: View
    query: Query
    answer: Answer

    @property
    def solution(self) -> Solution | None:
        """The solution that "it" means: the open one, or else the first that was listed."""
        listed = (self.view.solution, *self.view.listing.solutions, *self.view.listing.leads)
        return next(filter(None, map(self.answer.find_solution, listed)), None)


def follow_up(state: State, said: Query, kinds: Sequence[FollowUp]) -> Screen | None:
    """Answer a message if it is a follow-up of one of some kinds."""
    context, view = state.context, find_question(state)
    if state.view and (reply := find_reply(context, state.view.listing.replies, said)):
        return state.show(context.add_reply(state.view, state.car, reply))
    if view is None or view.screen == "ask_car" or not any(map(str.isalnum, said.rest)):
        return None
    if state.car is None and not said.cars and read_lone_car(state, said):
        return None
    view = replace(view, language=state.language)
    problem = Problem(view, context.read_question(view), context.answer(view))
    if "detail" in kinds and (screen := _take_guess(state, problem, said)):
        return screen
    said = _read_capitalised_car(state, said)
    kind = read_follow_up(context.snapshot, said, problem.answer)
    if kind in ("detail", "correction", "aside") and _names_other_car(state, said):
        kind = "car"
    is_same_car = kind == "car" and [car.key for car in said.cars] == [state.car]
    if is_same_car or (kind == "aside" and (said.codes or said.list_keys("symptom"))):
        kind = "detail"
    # A danger is answered, and never only thanked for or waved on.
    if state.must_stop and kind not in ("new", "car", "correction"):
        kind = "detail"
    return _HANDLERS[kind](state, problem, said) if kind in kinds and kind != "new" else None


def _read_capitalised_car(state: State, said: Query) -> Query:
    """Take "Navigator" in "the work Navigator too" for a car, which in lower case would be an everyday word."""
    names = _CAPITALISED.findall(said.text)
    if len(names) > MOST_NAMES or any(car.key != state.car for car in said.cars):
        return said
    named = (state.context.snapshot.resolve_cars(name) for name in names if name.lower() in said.plain_words)
    cars = next((cars for cars in named if cars and cars[0].model), ())
    return replace(said, cars=cars[:1], ambiguous=cars if cars[1:] else ()) if cars else said


def _names_other_car(state: State, said: Query) -> bool:
    return any(car.model and car.key != state.car for car in said.cars) and state.car not in said.candidates[1:]


def find_solution(context: Context, answer: Answer, keys: set[str], *, exactly: bool = False) -> Solution | None:
    """Find the solution that names some terms or, unless `exactly`, kinds of them."""
    lexicon = context.snapshot.lexicon
    named = [
        (each, {mention.term.key for mention in lexicon.find(label)} | {label})  # a learned fix is its own key
        for each in answer.solutions
        for label in [fold(each.label)]
    ]
    exact = (each for each, own in named if keys <= own)
    general = (each for each, own in named if keys <= set().union(*map(lexicon.trace, own)))
    return next(exact if exactly else chain(exact, general), None)


def _list_fixes(said: Query) -> list[str]:
    """List the parts and repairs that a message names, the one that it says was repaired or is fine first."""
    named = (slot.key for slot in said.slots if slot.kind in ("part", "repair"))
    return list(dict.fromkeys((*sorted(said.set_aside), *named)))


def _find_named(state: State, problem: Problem, said: Query) -> list[Solution]:
    found = (find_solution(state.context, problem.answer, {key}) for key in _list_fixes(said))
    return list({each.id: each for each in found if each}.values())


def _find_by_words(state: State, problem: Problem, said: Query) -> Solution | None:
    """Find the one listed solution whose quotes share a word with "already recharged it", or else the one in hand."""
    words, reader = set(map(stem, said.plain_words)), state.context.snapshot.parser.reader
    sharing = [
        each
        for each in problem.answer.solutions
        if each.id in problem.view.listing.solutions and not problem.view.solution
        if words and words <= set(map(stem, reader.list_words(fold(" ".join(each.conclusion.sentences)))))
    ]
    return sharing[0] if len(sharing) == 1 else problem.solution


def _take_guess(state: State, problem: Problem, said: Query) -> Screen | None:
    """Open the solution that a message only names or wonders about, or say that nobody names a guess."""
    only_fixes = said.slots and all(slot.kind in ("part", "repair") for slot in said.slots)
    if not only_fixes or said.cars or problem.answer.query.kind != "fault" or not problem.answer.solutions:
        return None
    is_guess = len(said.plain_words) <= 1 and state.phrases.guess.search(said.rest)
    is_name = not (said.slots[1:] or said.tried) and is_only_terms(said, state.context.snapshot.lexicon)
    if not (is_guess or is_name):
        return None
    if solution := find_solution(state.context, problem.answer, {s.key for s in said.slots}, exactly=not is_guess):
        return state.show(problem.view.rise().descend("solution", solution=solution.id))
    page = Page(state.context, state.language)
    page.add_text("not_named", label=said.slots[0].label)
    return page.finish() if is_guess else None


def _change(state: State, problem: Problem, query: Query, line: str, words: Sequence[str] = ()) -> View:
    lead = next((each.id for each in problem.answer.solutions), None)
    change = Change(line, state.context.wording.say(state.language, "name_joint").join(words), lead)
    view = problem.view
    return state.view_question(query, state.car or "", urgency=view.urgency, replied=view.replied, change=change)


def _add_detail(state: State, problem: Problem, said: Query) -> Screen:
    """Search for a detail's terms along with the problem. One that has none, or loses the answer, is only noted."""
    context, asked, said = state.context, problem.query, drop_cars(said) if said.cars else said
    joined = context.join(asked, said, state.language)
    if said.slots:  # they may be what makes it a danger, as "from the engine bay" does with smoke
        joined = context.snapshot.rate_urgency(joined)
    new = [slot.label for slot in joined.slots if slot not in asked.slots and slot.key not in said.tried]
    new += [code.upper() for code in said.codes if code not in asked.codes]
    noted = note_detail(asked, replace(said, urgency=joined.urgency), context.snapshot.parser.reader)
    if said.set_aside and not new:
        labels = [context.snapshot.lexicon.label(key, state.language) for key in sorted(said.set_aside)]
        return state.show(_change(state, problem, replace(noted, notes=asked.notes), "solution_set_aside", labels))
    # "The fan turns" speaks against the fan, and searching for it would make it lead.
    only_solutions = len(new) <= len(_find_named(state, problem, said)) and not said.list_keys("symptom", "condition")
    if (new and (said.codes or not only_solutions)) or not problem.answer.solutions:
        screen = state.show(_change(state, problem, joined, "detail_added", new or [said.text.strip(" .。")]))
        if screen.view and screen.view.listing.solutions:
            return screen
        if said.codes and set(said.words) <= set(said.codes):  # a code alone is a question of its own
            return state.show(state.view_question(said, state.car, urgency=problem.view.urgency))
        if said.codes or not problem.answer.solutions:
            return screen
    return state.show(_change(state, problem, noted, "detail_noted"))


def _correct(state: State, problem: Problem, said: Query) -> Screen:
    joint = state.context.wording.say(state.language, "sentence_joint")
    query, labels = correct_query(problem.query, said, joint, state.context.snapshot.parser.reader)
    if not labels:
        return _add_detail(state, problem, said)
    return state.show(_change(state, problem, query, "detail_corrected", labels))


def dismiss(state: State, problem: Problem, said: Query, *, tried: bool) -> Screen:
    """Let the fixes that a message names, or else the solution in hand, step back."""
    lexicon, solutions = state.context.snapshot.lexicon, _find_named(state, problem, said)
    own = {slot.key for slot in problem.query.slots}
    labels = {key: lexicon.label(key, state.language) for key in _list_fixes(said) if key not in own}
    if not labels and (said.list_keys("condition") - own or said.denied - own):  # "it is fine on the highway"
        return _add_detail(state, problem, said)
    meant = solutions if labels else filter(None, [_find_by_words(state, problem, said)])
    if not (labels := labels | {each.key: each.label for each in meant}):
        return state.remark("no_more")
    keys = frozenset(labels)
    were_tried = keys - said.ruled_out if tried else keys & said.tried
    facts = Query("", state.language, tried=were_tried, ruled_out=keys - were_tried)
    query = note_detail(problem.query, facts, state.context.snapshot.parser.reader)
    # A solution with no fix is labelled by a post's words, which a view does not hold.
    names = [label for key, label in labels.items() if key in lexicon.terms]
    line = "solution_set_aside" if names else "quote_set_aside"
    return state.show(_change(state, problem, query, line, list(dict.fromkeys(names))))


def _report_fixed(state: State, problem: Problem, said: Query) -> Screen:
    """Record the fix that a message names, or else the solution in hand, and close the problem."""
    terms = state.context.snapshot.lexicon.terms
    named = (key for key in _list_fixes(said) if key in terms and not terms[key].broad)
    solution = next(iter(_find_named(state, problem, said)), None)
    # A story with words of its own may be of a fix that the lexicon lacks.
    meant = problem.solution if len(said.plain_words) <= MOST_THANKING_WORDS or problem.view.solution else None
    key = solution.key if solution else next(named, meant.key if meant else None)
    thanks = state.show(replace(problem.view.rise(), request="fixed", item=key))
    return replace(thanks, view=View("ask_symptom", state.language, car=state.car), car=state.car)


def _ask_about(topic: Topic | None, state: State, problem: Problem, said: Query) -> Screen:
    """Show members' words on a question about the solution that a message names, or else the one in hand."""
    if solution := next(iter(_find_named(state, problem, said)), problem.solution):
        # A question with a subject of its own, such as the warranty, is answered only in those words.
        subjects = [fold(slot.label) for slot in said.slots if slot.kind == "aspect"]
        item = (
            " ".join(subjects) if subjects and topic == "severity" else topic or " ".join(subjects or said.plain_words)
        )
        return state.show(problem.view.rise().descend("remarks", solution=solution.id, item=item))
    page = Page(state.context, state.language)
    page.add_text("cannot_judge" if topic == "severity" else "no_solution_open")
    page.add_button("person", page.say("person"), replace(problem.view, request="person"))
    return page.finish()


_HANDLERS: dict[FollowUp, Callable[[State, Problem, Query], Screen]] = {
    "detail": _add_detail,
    "correction": _correct,
    "car": lambda state, problem, said: move_question(state, problem.view, said),
    "tried": partial(dismiss, tried=True),
    "rejected": partial(dismiss, tried=False),
    "fixed": _report_fixed,
    "aside": lambda state, problem, said: state.remark("acknowledged"),
    "about": partial(_ask_about, None),
    **{topic: partial(_ask_about, topic) for topic in get_args(Topic)},
}


def find_reply(context: Context, replies: Sequence[Step], said: Query) -> Step | None:
    """Give the reply that a message is to the bot's question, be it only "cold" or a noise that was not listed."""
    trace = context.snapshot.lexicon.trace
    if (
        said.cars
        or said.denied
        or said.ruled_out
        or len(said.slots) + len(said.plain_words) != 1
        or _asks(context, said)
    ):
        return None
    if said.slots:
        offered = [trace(reply.id) for reply in replies]
        own = trace(said.slots[0].key)
        is_offered = any(own[-1] == kin[-1] and len(own) >= len(kin) for kin in offered)
        return Step(said.slots[0].key, said.slots[0].label) if is_offered else None
    return next((r for r in replies if said.plain_words[0] in context.phrases.short_replies.get(r.id, ())), None)


def _asks(context: Context, said: Query) -> bool:
    reader = context.snapshot.parser.reader
    return reader.says("question", said.rest) or context.phrases.own_question.search(said.rest) is not None
