"""Calling outside services."""
