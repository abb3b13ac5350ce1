"""A live Discourse forum, through its JSON API."""
