"""Settings, linked accounts and privacy."""
