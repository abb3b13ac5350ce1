"""Rasa's custom actions, the moves behind them, and the screens that they reply with."""
