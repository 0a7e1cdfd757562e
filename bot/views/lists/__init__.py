"""Lists of what is on."""
