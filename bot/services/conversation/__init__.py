"""From a message and its context to an answer."""
