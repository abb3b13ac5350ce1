"""The website widget: its API, its script, and the page that shows it."""
