"""Places and ways to travel."""
