"""A reply's buttons as an inline keyboard that can be read on a phone, and what a press sends back."""

import re
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from actions.replies import Button, Reply

ROW_WIDTH = 36  # Latin letters across a narrow phone; a Chinese character or an emoji takes two
BUTTON_MARGIN = 3
MAX_BUTTONS_A_ROW = 3
VOTE_SIGNS = {"helpful": "👍", "unhelpful": "👎"}

_CHOSEN = " ✓"
_DATA = re.compile(r"([0-9]{1,19}):([0-9]{0,10}):([0-9a-f]{1,32})")  # 63 bytes at most


@dataclass(frozen=True, slots=True)
class ButtonData:
    """Whose button it is. It names the topic too, which Telegram leaves out of a press on an old message."""

    member: int
    topic: int | None
    button_id: str

    def write(self) -> str:
        """Give the callback data, whose length does not depend on any text."""
        return f"{self.member}:{self.topic or ''}:{self.button_id}"


def read_button_data(data: str | None) -> ButtonData | None:
    """Read callback data, which a user's app can set to anything."""
    found = _DATA.fullmatch(data or "")
    return ButtonData(int(found[1]), int(found[2]) if found[2] else None, found[3]) if found else None


def list_clipped_choices(reply: Reply) -> list[Button]:
    """List the questions or cars on offer if one is too long for its button, so that the text can spell them out."""
    choices = [button for button in reply.list_loose_buttons() if button.role in ("question", "car")]
    return choices if any(_clip(button.title) != button.title for button in choices) else []


def draw_keyboard(reply: Reply, member: int, topic: int | None) -> InlineKeyboardMarkup | None:
    """Lay out the items that the text numbers, and below them the ways to move on."""
    clipped = list_clipped_choices(reply)
    plain = [button for button in reply.list_loose_buttons() if button not in clipped]
    rows: list[list[InlineKeyboardButton]] = []
    group = None
    for button in reply.buttons:
        sign = VOTE_SIGNS.get(button.role)
        prefix = f"{sign} " if sign else "" if button in plain else f"{button.number}. "
        label = _clip(prefix + button.title) or str(button.number)
        key = InlineKeyboardButton(label, callback_data=ButtonData(member, topic, button.id).write())
        previous, group = group, "vote" if sign else "plain" if button in plain else button.role
        if group == previous and _fits([*rows[-1], key]):
            rows[-1].append(key)
        else:
            rows.append([key])
    return InlineKeyboardMarkup(rows) if rows else None


def mark_vote(keyboard: InlineKeyboardMarkup, button_id: str) -> InlineKeyboardMarkup:
    """Tick the vote that was pressed, and no other."""

    def mark(key: InlineKeyboardButton) -> InlineKeyboardButton:
        chosen = str(key.callback_data).endswith(f":{button_id}")
        return InlineKeyboardButton(key.text.removesuffix(_CHOSEN) + _CHOSEN * chosen, callback_data=key.callback_data)

    return InlineKeyboardMarkup([[mark(key) for key in row] for row in keyboard.inline_keyboard])


def _fits(row: list[InlineKeyboardButton]) -> bool:
    """Telegram gives each button of a row the same width, so the widest decides."""
    widest = max(cell_len(key.text) for key in row) + BUTTON_MARGIN
    return len(row) <= MAX_BUTTONS_A_ROW and widest * len(row) <= ROW_WIDTH


def _clip(label: str) -> str:
    room = ROW_WIDTH - BUTTON_MARGIN
    return label if cell_len(label) <= room else f"{set_cell_size(label, room - 1).rstrip()}…"
