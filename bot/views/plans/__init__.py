"""Plans, alone or in a group."""
