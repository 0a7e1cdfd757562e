"""Ratings, imports and lists."""
