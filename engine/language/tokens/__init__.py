"""A message as words, and patterns over them."""
