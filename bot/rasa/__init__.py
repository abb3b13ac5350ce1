"""Rasa in its own environment and process, and the private listener that it calls back."""
