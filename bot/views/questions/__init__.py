"""Answers to questions about films."""
