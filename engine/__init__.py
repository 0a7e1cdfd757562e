"""Decides what to offer. Knows no Telegram, HTTP or database, and takes the time as an argument."""
