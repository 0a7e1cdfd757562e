"""Titles, people and cinemas."""
