"""Rasa's custom actions, the router behind them, and the screens that they reply with."""
