"""Looks through what is on, without picking. Travel times here are estimates, so nothing waits for a router."""
