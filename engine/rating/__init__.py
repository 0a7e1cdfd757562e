"""Predicts how a viewer will rate a film, and which films they will choose."""
