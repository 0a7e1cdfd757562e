"""The conversations, a module each."""
