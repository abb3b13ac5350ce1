"""What the forum tells beyond one question: related needs, members, trends and buyers."""
