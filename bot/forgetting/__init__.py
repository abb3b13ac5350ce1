"""Forgetting a thread or a member: in the database, the chats, and the rest of the home."""
