"""What the evaluating commands print and draw."""
