"""The public HTTP gateway: the API, the widget, and the page that shows it."""
