"""What the bot says to a vote, and to a user who asks for a person. The conversation service acts on both."""

from dataclasses import replace

from actions.screens.page import Page, Screen
from actions.views import View

_WAYS_ON = ("more", "related")


def draw_request(page: Page, view: View, shown: Screen) -> Screen:
    """Take a request about the screen `shown`, which stays the open one."""
    if view.request == "person":
        page.add_text("person_asked")
    elif shown.asked is None:
        return page.expire()
    elif view.request == "helpful":
        page.add_text("voted_helpful")
    else:
        page.add_text("voted_unhelpful")
        for button in shown.reply.buttons:
            if button.role in _WAYS_ON:
                page.add_button(button.role, button.title, shown.targets[button.id])
        page.add_button("person", page.say("person"), replace(view, request="person"))
    return replace(page.finish(), asked=shown.asked and replace(shown.asked, fresh=False), request=view.request)
