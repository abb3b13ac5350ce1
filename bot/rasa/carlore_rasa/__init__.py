"""What runs inside Rasa's Python 3.10. This folder is copied there, and imports nothing else of Carlore."""
