"""Answers to a request."""
