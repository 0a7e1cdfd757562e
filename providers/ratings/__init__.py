"""Reads files of ratings and films, and gathers the starter data."""
