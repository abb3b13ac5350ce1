"""Fits the ranking weights to a forum's own solved threads."""
