"""What is wanted and what is refused."""
