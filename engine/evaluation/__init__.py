"""Measures the models on held-out data."""
