"""Saving and restoring the whole store."""
