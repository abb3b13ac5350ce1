"""What the bot says to a vote, a fixed problem or a request for a person. The conversation service acts on them."""

from dataclasses import replace

from actions.replies import ButtonRole
from actions.screens.page import Page, Screen
from actions.views import View
from core.insights.members import find_reachable_experts
from core.insights.related import find_related

_WAYS_ON = ("more", "choice", "related")


def draw_request(page: Page, view: View, shown: Screen) -> Screen:
    """Take a request about the screen `shown`, which stays the open one."""
    if view.request == "person":
        page.add_text("person_asked")
    elif shown.asked is None:
        return page.expire()
    elif view.request == "fixed":
        _thank_for_fix(page, view)
        return replace(page.finish(), asked=replace(shown.asked, fresh=False, fixed_by=view.item), request="fixed")
    elif view.request == "helpful":
        page.add_text("voted_helpful")
    else:
        page.add_text("voted_unhelpful")
        for title, (role, target) in _list_ways_on(page, shown).items():
            page.add_button(role, title, target)
        page.add_button("person", page.say("person"), replace(view, request="person"))
    return replace(page.finish(), asked=shown.asked and replace(shown.asked, fresh=False), request=view.request)


def _thank_for_fix(page: Page, view: View) -> None:
    """Name the fix that is recorded, which is the view's `item`, and offer the others that the user has seen."""
    answer = page.context.answer(view)
    seen = [
        each for each in (*answer.solutions, *answer.leads) if each.id in (*view.listing.solutions, *view.listing.leads)
    ]
    if view.item:
        named = (each.label for each in (*answer.solutions, *answer.leads) if each.key == view.item)
        page.add_text("fix_recorded", label=next(named, page.snapshot.lexicon.label(view.item, page.language)))
    else:
        page.add_text("fixed")
    if others := [each for each in seen if each.key != view.item and not each.already_tried]:
        page.add_text("other_fix", "hint")
    for each in others:
        page.add_button("choice", each.label, replace(view, item=each.key))


def _list_ways_on(page: Page, shown: Screen) -> dict[str, tuple[ButtonRole, View]]:
    """Give, by title, the screen's own ways on, and those that it had no room for."""
    ways = {each.title: (each.role, shown.targets[each.id]) for each in shown.reply.buttons if each.role in _WAYS_ON}
    if shown.view and shown.view.screen == "answer":
        snapshot, answer = page.snapshot, page.context.answer(shown.view)
        ways.pop(page.say("check_too"), None)
        if find_related(snapshot, answer):
            ways[page.say("check_too")] = "related", shown.view.descend("checks")
        if answer.status != "nothing" and find_reachable_experts(snapshot, answer.query, 1):
            ways[page.say("experts")] = "related", shown.view.descend("experts")
    return ways
