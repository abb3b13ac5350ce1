"""Messages put straight into a conversation, without a turn."""

from bot.conversations.store import write_turn


def add_messages(chats, conversation, messages):
    with chats.database.begin() as connection:
        return write_turn(connection, conversation, messages)
