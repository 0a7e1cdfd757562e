"""What is kept about each person."""
