"""Reading an operator's tables."""
