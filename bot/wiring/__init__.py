"""Builds providers and models from the settings, once."""
