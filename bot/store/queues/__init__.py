"""What waits to be handled or sent, and who may do it."""
