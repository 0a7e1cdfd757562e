"""A person's plans, their journeys, and news of changes."""
