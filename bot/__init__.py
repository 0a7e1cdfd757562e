"""Talks and remembers."""
