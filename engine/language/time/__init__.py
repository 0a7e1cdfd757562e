"""Days, clock times and lengths of time."""
