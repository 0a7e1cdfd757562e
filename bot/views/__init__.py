"""The text, buttons and pictures of each conversation."""
