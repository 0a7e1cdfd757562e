"""Who is coming, and what they need."""
