"""Carries events in and replies out, for Telegram and the terminal."""
