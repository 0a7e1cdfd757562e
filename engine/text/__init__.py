"""Text handling that several parts share."""
